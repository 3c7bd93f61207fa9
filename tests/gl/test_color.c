#include "tests/gl/world.h"

static const upk_gl_desc colors = {.method = UPK_GL_COLOR};
static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};

TEST(every_shape_agrees_with_the_geometry_whatever_state_was_left_on)
{
    world w;
    world_open(&w, colors, NULL);
    drawing_scatter(&w.drawing, 1);
    bool positions = driver_is_at_least(0, 30);
    assert_int_equal(upk_gl_get_info(w.gl)->positions, positions);
    world_check_random_queries(&w, 2, 48, false, positions ? UPK_FIELD_POSITION : 0);
    assert_ok(upk_gl_self_test_wait(&w.desc, NULL));
    world_close(&w);
}

/* As a program without framebuffer objects has its window: a target that the picker must borrow. */
static void bind_window(GLenum format, int width, int height)
{
    GLuint framebuffer, images[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, images);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, images[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, images[i]);
    }
    driver_replace("glGenFramebuffers", NULL);
}

/* Gives each of the first `count` pixels of a 256-pixel square its own id, by scissored clears. */
static upk_status fill_pixels(upk_gl *gl, int count)
{
    upk_status status = UPK_OK;
    snapshot before = snapshot_take();
    assert_ok(
        upk_queue_request(upk_gl_queue(gl), &(upk_query){UPK_SHAPE_RECT, .to = {256, 256}}, NULL));
    while (upk_gl_next_pass(gl, &(upk_view){256, 256})) {
        for (int i = 0; i < count && !status; i++) {
            float color[3];
            status = upk_gl_color(gl, (upk_id)i + 0x01000001, color);
            glScissor(i % 256, 255 - i / 256, 1, 1);
            glClearColor(color[0], color[1], color[2], 1);
            glClear(GL_COLOR_BUFFER_BIT);
        }
    }
    assert_ok(upk_queue_wait(upk_gl_queue(gl), result));
    snapshot_assert_unchanged(&before);
    return status;
}

static void GLAPIENTRY make_no_image(GLenum target, GLint level, GLint inner, GLsizei width,
                                     GLsizei height, GLint border, GLenum format, GLenum type,
                                     const void *pixels)
{
    glTexImage2D(target, level, inner, 0 * width, 0 * height, border, format, type, pixels);
}

TEST(a_565_target_holds_65535_ids_and_refuses_one_more)
{
    if (driver->fixed)
        bind_window(GL_RGB565, 256, 256);
    else if (!driver_is_at_least(0, 30))
        driver_replace("glTexImage2D", (upk_gl_function)make_no_image);
    bool narrow = driver->fixed || !driver_is_at_least(0, 30);

    world w;
    world_open(&w, colors, NULL);
    hostile_set();
    size_t count = narrow ? 65535 : 2000;
    assert_ok(fill_pixels(w.gl, (int)count));
    assert_int_equal(upk_result_count(result), count);
    for (size_t i = 0; i < count; i++) {
        const upk_hit *hit = hit_at(result, i);
        assert_int_equal(hit->id, 0x01000001 + hit->pixel.y * 256 + hit->pixel.x);
    }
    if (narrow) {
        assert_status(fill_pixels(w.gl, 65536), UPK_TOO_MANY_IDS);
        assert_status(upk_result_ending(result)->cause, UPK_TOO_MANY_IDS);
    }
    world_close(&w);
}

static const GLubyte *GLAPIENTRY list_no_extension(GLenum name)
{
    return name == GL_EXTENSIONS ? (const GLubyte *)"" : glGetString(name);
}

/* Mesa cannot draw to a stencil that is apart from depth, so this ends with none. */
TEST(a_driver_without_packed_depth_and_stencil_still_picks)
{
    driver_replace("glGetString", (upk_gl_function)list_no_extension);
    if (driver->fixed)
        bind_window(GL_RGBA8, SCREEN_WIDTH, SCREEN_HEIGHT);
    world w;
    world_open(&w, colors, NULL);
    w.drawing.quads = (quad[]){quad_facing(1, 1, -5), quad_facing(2, 1, -9)};
    w.drawing.count = 2;
    assert_ok(upk_queue_request(w.queue, &middle, NULL));
    while (upk_gl_next_pass(w.gl, &w.drawing.view))
        world_draw(&w);
    assert_ok(upk_queue_wait(w.queue, result));
    assert_ids(result, 1);
    world_close(&w);
}

static void draw_sprite(upk_gl *gl, upk_id id, float left)
{
    float color[3];
    assert_ok(upk_gl_color(gl, id, color));
    glColor3fv(color);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        float u = i == 1 || i == 2 ? 1.0F : 0;
        glTexCoord2f(u, 0);
        glVertex2f(left + u, i < 2 ? -1.0F : 1.0F);
    }
    glEnd();
}

static void check_fixed_function_sprites(void)
{
    for (int borrowed = 0; borrowed < 2 && driver->fixed; borrowed++) {
        if (borrowed)
            bind_window(GL_SRGB8_ALPHA8, 8, 8);
        world w;
        world_open(&w, colors, NULL);
        const uint8_t texels[4][4] = {
            {9, 99, 200, 255}, {255, 0, 0, 229}, {0, 0, 0, 230}, {1, 2, 3, 0}};
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        for (GLenum unit = 0; unit < 2; unit++) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glEnable(GL_TEXTURE_2D);
        }
        hostile_set();
        const upk_id wanted[] = {7, 8, 7, 8, 0, 0};
        for (int x = 0; x < 6; x++) {
            snapshot before = snapshot_take();
            assert_ok(upk_queue_request(w.queue, &(upk_query){.at = {x, 3}}, NULL));
            while (upk_gl_next_pass(w.gl, &(upk_view){8, 8})) {
                draw_sprite(w.gl, 8, -0.75F);
                draw_sprite(w.gl, 7, -1);
            }
            assert_ok(upk_queue_wait(w.queue, result));
            snapshot_assert_unchanged(&before);
            assert_ok(upk_result_ending(result)->cause);
            assert_int_equal(upk_result_count(result) ? hit_at(result, 0)->id : 0, wanted[x]);
        }
        world_close(&w);
    }
}

TEST(fixed_function_sprites_count_where_their_own_texture_is_above_nine_tenths)
{
    check_fixed_function_sprites();
}

static void GLAPIENTRY get_no_profile(GLenum name, GLint *values)
{
    glGetIntegerv(name, values);
    if (name == GL_CONTEXT_PROFILE_MASK)
        *values = 0;
}

/* In a core context, a call of the fixed functions would be a GL error. */
TEST(a_context_that_names_no_profile_has_its_fixed_functions_set_only_if_it_has_them)
{
    driver_replace("glGetIntegerv", (upk_gl_function)get_no_profile);
    assert_ok(upk_gl_self_test_wait(&(upk_gl_desc){driver_loader, UPK_GL_COLOR}, NULL));
    check_fixed_function_sprites();
}

static bool depth_was_read;

static void GLAPIENTRY note_depth_read(GLint x, GLint y, GLsizei width, GLsizei height,
                                       GLenum format, GLenum type, void *pixels)
{
    depth_was_read |= format == GL_DEPTH_COMPONENT;
    glReadPixels(x, y, width, height, format, type, pixels);
}

/* Mesa waits for the frame in such a read, where it does not for colours. */
TEST(depth_is_read_as_it_is_only_by_a_picker_that_says_that_it_waits)
{
    driver_replace("glReadPixels", (upk_gl_function)note_depth_read);
    for (int borrowed = 0; borrowed <= driver->fixed; borrowed++) {
        if (borrowed)
            bind_window(GL_RGBA8, SCREEN_WIDTH, SCREEN_HEIGHT);
        world w;
        world_open(&w, colors, NULL);
        w.drawing.quads = (quad[]){quad_facing(1, 1, -5)};
        w.drawing.count = 1;
        depth_was_read = false;
        world_pick(&w, middle);
        const upk_gl_info *info = upk_gl_get_info(w.gl);
        assert_int_equal(info->points_wait, borrowed || strstr(driver->renderer, "pipe"));
        assert_true(info->points_wait || !depth_was_read);
        assert_near(hit_at(result, 0)->position.z, info->positions ? -5 : 0, 1e-4);
        world_close(&w);
    }
}

TEST(without_fences_the_answer_waits_out_the_ring_and_the_picker_says_that_it_may_block)
{
    driver_replace("glFenceSync", NULL);
    world w;
    world_open(&w, colors, NULL);
    w.drawing.quads = (quad[]){quad_facing(1, 1, -5)};
    w.drawing.count = 1;
    assert_true(upk_gl_get_info(w.gl)->points_wait);
    world_pick(&w, middle);
    assert_ids(result, 1);
    assert_int_equal(upk_result_ending(result)->age, driver_is_at_least(0, 30) ? 2 : 1);
    world_close(&w);
}

TEST(a_colour_that_was_never_given_is_an_error_and_not_a_wrong_id)
{
    world w;
    float color[3];
    world_open(&w, colors, NULL);
    hostile_set();
    snapshot before = snapshot_take();
    assert_status(upk_gl_color(w.gl, 1, color), UPK_NO_PASS);
    assert_ok(upk_queue_request(w.queue, &middle, NULL));
    while (upk_gl_next_pass(w.gl, &w.drawing.view)) {
        for (upk_id id = 1; id < 1000; id++)
            assert_ok(upk_gl_color(w.gl, id, color));
        glClearColor(color[0] + (color[0] < 0.5F ? 1.0F : -1.0F) / 255, color[1], color[2], 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    assert_ok(upk_queue_wait(w.queue, result));
    snapshot_assert_unchanged(&before);
    assert_status(upk_result_ending(result)->cause, UPK_UNKNOWN_COLOR);
    world_close(&w);
}

TEST(a_ray_is_not_stretched_by_the_depth_clamp_of_the_frame)
{
    if (driver->gles_version)
        return;
    const quad quads[] = {quad_facing(1, 9, -5), quad_facing(2, 9, -9)};
    world w;
    world_open(&w, (upk_gl_desc){.method = UPK_GL_COLOR, .rays = true}, NULL);
    w.drawing.quads = quads;
    w.drawing.count = COUNT_OF(quads);
    glEnable(GL_DEPTH_CLAMP);
    world_pick(&w, (upk_query){UPK_SHAPE_RAY, .ray = {{0, 1, -7}, {0, 0, -1}}});
    assert_ids(result, 2);
    assert_true(glIsEnabled(GL_DEPTH_CLAMP));
    world_close(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            every_shape_agrees_with_the_geometry_whatever_state_was_left_on, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(a_565_target_holds_65535_ids_and_refuses_one_more,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(a_driver_without_packed_depth_and_stencil_still_picks,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            fixed_function_sprites_count_where_their_own_texture_is_above_nine_tenths,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_context_that_names_no_profile_has_its_fixed_functions_set_only_if_it_has_them,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            depth_is_read_as_it_is_only_by_a_picker_that_says_that_it_waits, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            without_fences_the_answer_waits_out_the_ring_and_the_picker_says_that_it_may_block,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_colour_that_was_never_given_is_an_error_and_not_a_wrong_id, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(a_ray_is_not_stretched_by_the_depth_clamp_of_the_frame,
                                        driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
