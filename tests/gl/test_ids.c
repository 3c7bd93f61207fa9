/* The small pass, by each route that the driver has. */
#include "common/program.h"
#include "tests/gl/world.h"

static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};

static int route_count(void)
{
    return driver->storage ? 2 : 1;
}

static upk_gl_desc route(int index)
{
    return (upk_gl_desc){.route = index ? UPK_GL_ROUTE_STORAGE : UPK_GL_ROUTE_PBO};
}

static uint32_t all_fields(const world *w)
{
    return UPK_FIELD_POSITION | UPK_FIELD_NORMAL |
           (upk_gl_get_info(w->gl)->primitives ? UPK_FIELD_PRIMITIVE : 0);
}

TEST(every_hit_of_a_point_has_a_normal_whether_it_is_seen_or_seen_through)
{
    for (int i = 0; i < 2 * route_count(); i++) {
        world w;
        upk_gl_desc desc = route(i / 2);
        desc.through = i / 2;
        world_open(&w, desc, NULL);
        drawing_scatter(&w.drawing, (uint64_t)i);
        if (i % 2)
            w.drawing.projection = orthographic(18, 14, -5, 60, UPK_CLIP_GL, false);
        world_check_random_queries(&w, (uint64_t)i, 32, desc.through, all_fields(&w));
        world_close(&w);
    }
}

/* Asks for a see-through box from the top left. Returns the bytes of storage that its last pass
 * had, and counts its passes. */
static GLint storage_of_box(world *w, upk_vec2 to, int *passes)
{
    GLint size = 0;
    assert_ok(
        upk_queue_request(w->queue, &(upk_query){UPK_SHAPE_RECT, .to = to, .through = true}, NULL));
    *passes = 0;
    do {
        for (; upk_gl_next_pass(w->gl, &w->drawing.view); ++*passes) {
            glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_SIZE, 0, &size);
            world_draw(w);
        }
    } while (upk_queue_wait(w->queue, result) == UPK_NOT_DRAWN);
    return size;
}

TEST(the_storage_of_a_see_through_box_follows_its_size_and_the_recent_ones)
{
    if (!driver->storage)
        return;
    static quad quads[SCREEN_WIDTH * SCREEN_HEIGHT];
    const upk_vec2 small = {8, 8}, whole = {SCREEN_WIDTH, SCREEN_HEIGHT};
    world w;
    world_open(&w, (upk_gl_desc){.through = true}, NULL);
    w.drawing.projection = orthographic(SCREEN_WIDTH, SCREEN_HEIGHT, 0, 9, UPK_CLIP_GL, false);
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        quads[i] = quad_on_pixels(&w.drawing, (upk_id)i + 1,
                                  (upk_irect){i % SCREEN_WIDTH, i / SCREEN_WIDTH, 1, 1}, -5);
    w.drawing.quads = quads;
    w.drawing.count = COUNT_OF(quads);

    int passes;
    GLint least = storage_of_box(&w, small, &passes);
    assert_true(storage_of_box(&w, whole, &passes) > least);
    assert_int_equal(passes, 2);
    assert_int_equal(storage_of_box(&w, small, &passes), least);
    assert_int_equal(upk_result_count(result), 64);
    storage_of_box(&w, whole, &passes);
    assert_int_equal(passes, 1);
    assert_int_equal(upk_result_count(result), COUNT_OF(quads));

    w.drawing.count = 1;
    for (int i = 0; i < 20; i++)
        storage_of_box(&w, whole, &passes);
    assert_int_equal(storage_of_box(&w, whole, &passes), least);
    world_close(&w);
}

TEST(ids_that_look_like_nans_return_whole_and_upk_none_hides_nothing)
{
    const upk_id ids[] = {0x7FC00001FFC00000, UPK_BLOCKER - 1};
    for (int i = 0; i < route_count(); i++) {
        world w;
        world_open(&w, route(i), NULL);
        for (size_t j = 0; j < COUNT_OF(ids); j++) {
            const quad quads[] = {quad_facing(9, 1, -5), quad_facing(ids[j], 1, -5),
                                  quad_facing(UPK_NONE, 1, -2)};
            w.drawing.quads = quads;
            w.drawing.count = COUNT_OF(quads);
            world_pick(&w, middle);
            assert_ids(result, ids[j]);
        }
        world_close(&w);
    }
}

TEST(the_pair_in_glsl_is_the_pair_in_c)
{
    world w;
    world_open(&w, route(0), "#define WRITE upk_write(upk_id_pair(id.y, id.x))");
    for (uint32_t instance = UINT32_MAX; instance != 1; instance++) {
        w.drawing.quads = (quad[]){quad_facing(instance, 1, -5)};
        w.drawing.count = 1;
        world_pick(&w, middle);
        assert_ids(result, upk_id_pair(0, instance));
    }
    world_close(&w);
}

TEST(the_corner_pixels_of_a_scaled_split_screen_are_read_and_their_neighbours_are_not)
{
    for (int i = 0; i < 2 * route_count(); i++) {
        world w;
        world_open(&w, route(i / 2), NULL);
        /* A world unit is a pixel of the viewport, and one pixel is drawn in two of its corners. */
        w.drawing.projection = orthographic(40, 30, 0, 9, UPK_CLIP_GL, false);
        w.drawing.view.window = (upk_vec2){SCREEN_WIDTH * 2, SCREEN_HEIGHT * 2};
        w.drawing.view.viewport = (upk_irect){50, 10, 40, 30};
        w.drawing.view.flipped_y = i % 2;
        matrix upright = w.drawing.projection;
        w.drawing.view.projection = upright.m;
        w.drawing.projection.m[5] *= i % 2 ? -1 : 1;
        w.drawing.quads =
            (quad[]){{1, {-20, 14, -1}, {1}, {0, 1}}, {2, {19, -15, -1}, {1}, {0, 1}}};
        w.drawing.count = 2;
        world_pick(&w, (upk_query){.at = {101.9, 21.9}});
        assert_ids(result, 1);
        assert_vec3(hit_at(result, 0)->position, -19.5, 14.5, -1, 1e-4);
        world_pick(&w, (upk_query){.at = {178, 78}});
        assert_ids(result, 2);
        const upk_vec2 beside[] = {{99.9, 21}, {101, 22}, {102, 21}, {178, 77.9}, {178, 80}};
        for (size_t j = 0; j < COUNT_OF(beside); j++) {
            world_pick(&w, (upk_query){.at = beside[j]});
            assert_miss(result);
        }
        world_close(&w);
    }
}

static double decode_logarithm(void *user, double depth)
{
    (void)user;
    return pow(1e6, depth);
}

TEST(a_far_plane_keeps_its_place_with_standard_and_with_logarithmic_depth)
{
    for (int i = 0; i < 2 * route_count(); i++) {
        world w;
        world_open(&w, route(i / 2),
                   i % 2 ? "#define WRITE float d = -log(gl_FragCoord.w) / log(1e6); gl_FragDepth "
                           "= d; upk_write(id, d)"
                         : NULL);
        w.drawing.projection = perspective(60, 1, 0.01, 1e6, UPK_CLIP_GL, false);
        w.drawing.view.decode_depth = i % 2 ? decode_logarithm : NULL;
        w.drawing.quads = (quad[]){quad_facing(1, 500, -1000)};
        w.drawing.count = 1;
        world_pick(&w, middle);
        assert_near(hit_at(result, 0)->position.z, -1000, 0.5);
        assert_vec3(hit_at(result, 0)->normal, 0, 0, 1, 0.01);
        world_close(&w);
    }
}

static const upk_hit *pick_within_depth_range(world *w, upk_query query, float most)
{
    assert_ok(upk_queue_request(w->queue, &query, NULL));
    while (upk_gl_next_pass(w->gl, &w->drawing.view)) {
        glDepthRangef(0.25F, most);
        world_draw(w);
    }
    assert_ok(upk_queue_wait(w->queue, result));
    assert_ids(result, 1);
    return hit_at(result, 0);
}

TEST(a_gizmo_in_a_narrow_depth_range_keeps_its_place_and_in_an_empty_one_claims_none)
{
    const upk_query box = {UPK_SHAPE_RECT, middle.at, {middle.at.x + 1, middle.at.y + 1}};
    for (int through = 0; through <= driver->storage; through++) {
        world w;
        world_open(&w, (upk_gl_desc){.through = through}, NULL);
        w.drawing.projection = orthographic(SCREEN_WIDTH, SCREEN_HEIGHT, 0, 20, UPK_CLIP_GL, false);
        w.drawing.quads = (quad[]){{1, {-3, -3, -8}, {6, 0, 6}, {0, 6}}};
        w.drawing.count = 1;
        const upk_hit *hit = pick_within_depth_range(&w, middle, 0.26F);
        assert_vec3(hit->position, 0.5, -0.5, -4.5, 1e-3);
        assert_vec3(hit->normal, -sqrt(0.5), 0, sqrt(0.5), 1e-2);
        assert_near(pick_within_depth_range(&w, box, 0.26F)->position.z, -4.5, 1e-3);
        hit = pick_within_depth_range(&w, middle, 0.25F);
        assert_false((hit->exact | hit->estimated) & (UPK_FIELD_POSITION | UPK_FIELD_NORMAL));
        world_close(&w);
    }
}

TEST(clip_control_is_followed_and_a_view_that_disagrees_is_refused)
{
    world w;
    world_open(&w, route(0), NULL);
    drawing_scatter(&w.drawing, 8);
    w.drawing.view.clip = UPK_CLIP_D3D;
    w.drawing.view.reversed_z = true;
    w.drawing.projection = perspective(60, 1.3, 1, INFINITY, UPK_CLIP_D3D, true);
    world_pick(&w, middle);
    assert_status(upk_result_ending(result)->cause, UPK_WRONG_CLIP);
    for (int upper = 0; upper < 2 && driver_is_at_least(45, 99); upper++) {
        glClipControl(upper ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        world_check_random_queries(&w, 9, 16, false, all_fields(&w));
    }
    world_close(&w);
}

static bool lost;

static void GLAPIENTRY get_unless_lost(GLenum name, GLint *values)
{
    if (!lost)
        glGetIntegerv(name, values);
}

TEST(a_lost_context_loses_its_tickets_though_its_fences_signal_and_then_can_be_restored)
{
    driver_replace("glGetIntegerv", (upk_gl_function)get_unless_lost);
    for (int i = 0; i < 2 * route_count(); i++) {
        world w;
        world_open(&w, route(i / 2), NULL);
        w.drawing.quads = (quad[]){quad_facing(1, 1, -5)};
        w.drawing.count = 1;
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        world_run(&w);
        glFinish();
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        lost = true;
        if (i % 2)
            upk_gl_context_lost(w.gl);
        assert_null(upk_gl_next_pass(w.gl, &w.drawing.view));
        for (int ticket = 0; ticket < 2; ticket++) {
            assert_ok(upk_queue_poll(w.queue, result));
            assert_status(upk_result_ending(result)->cause, UPK_CONTEXT_LOST);
        }
        lost = false;
        upk_gl_context_lost(w.gl);
        world_pick(&w, middle);
        assert_ids(result, 1);
        world_close(&w);
    }
}

TEST(drawing_that_is_sent_elsewhere_loses_its_ticket_and_the_next_is_answered)
{
    world w;
    world_open(&w,
               (upk_gl_desc){.route = driver->storage ? UPK_GL_ROUTE_STORAGE : UPK_GL_ROUTE_PBO},
               NULL);
    w.drawing.quads = (quad[]){quad_facing(1, 1, -5)};
    w.drawing.count = 1;
    for (int fault = 0; fault < (driver->storage ? 3 : 2); fault++) {
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        while (upk_gl_next_pass(w.gl, &w.drawing.view)) {
            if (fault == 0)
                glViewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
            else if (fault == 1)
                glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
            else
                glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, 0);
        }
        assert_ok(upk_queue_wait(w.queue, result));
        assert_status(upk_result_ending(result)->cause, UPK_PASS_DISTURBED);
    }
    world_pick(&w, middle);
    assert_ids(result, 1);
    world_close(&w);
}

TEST(mesa_takes_a_see_through_shader_of_version_330)
{
    if (!driver->storage || driver->gles_version)
        return;
    world w;
    world_open(&w, (upk_gl_desc){.through = true}, NULL);
    assert_true(
        program_create(&(program_desc){"#version 330", .preamble = upk_gl_glsl(w.gl),
                                       .vertex = "void main() { gl_Position = vec4(0.0); }",
                                       .fragment = "void main() { upk_write(UPK_BLOCKER); }"}));
    world_close(&w);
}

TEST(the_default_route_is_never_storage_and_says_where_it_waits)
{
    for (int through = 0; through <= driver->storage; through++) {
        world w;
        world_open(&w, (upk_gl_desc){.through = through}, NULL);
        assert_int_equal(upk_gl_get_info(w.gl)->route, UPK_GL_ROUTE_PBO);
        assert_int_equal(upk_gl_get_info(w.gl)->points_wait,
                         strstr(driver->renderer, "pipe") != NULL);
        world_close(&w);
    }
}

TEST(a_missing_feature_is_named_when_the_picker_is_made)
{
    upk_gl *gl;
    assert_status(upk_gl_create(&(upk_gl_desc){0}, &gl), UPK_NULL_ARGUMENT);
    assert_status(
        upk_gl_create(&(upk_gl_desc){driver_loader, .through = true, .binding = 9999}, &gl),
        driver->storage ? UPK_BAD_BINDING : UPK_NO_STORAGE);
    driver_replace("glBindBufferRange", NULL);
    assert_status(upk_gl_create(&(upk_gl_desc){driver_loader, .route = UPK_GL_ROUTE_STORAGE}, &gl),
                  UPK_NO_STORAGE);
    driver_replace("glClearBufferuiv", NULL);
    assert_status(upk_gl_create(&(upk_gl_desc){driver_loader}, &gl), UPK_OLD_DRIVER);
    driver_replace("glGetString", NULL);
    assert_status(upk_gl_create(&(upk_gl_desc){driver_loader}, &gl), UPK_NO_CONTEXT);
    assert_null(gl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            every_hit_of_a_point_has_a_normal_whether_it_is_seen_or_seen_through, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            the_storage_of_a_see_through_box_follows_its_size_and_the_recent_ones, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            ids_that_look_like_nans_return_whole_and_upk_none_hides_nothing, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(the_pair_in_glsl_is_the_pair_in_c, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(
            the_corner_pixels_of_a_scaled_split_screen_are_read_and_their_neighbours_are_not,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_far_plane_keeps_its_place_with_standard_and_with_logarithmic_depth, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_gizmo_in_a_narrow_depth_range_keeps_its_place_and_in_an_empty_one_claims_none,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            clip_control_is_followed_and_a_view_that_disagrees_is_refused, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_lost_context_loses_its_tickets_though_its_fences_signal_and_then_can_be_restored,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            drawing_that_is_sent_elsewhere_loses_its_ticket_and_the_next_is_answered, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(mesa_takes_a_see_through_shader_of_version_330,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(the_default_route_is_never_storage_and_says_where_it_waits,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(a_missing_feature_is_named_when_the_picker_is_made,
                                        driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
