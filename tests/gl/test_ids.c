/* The small pass, by each route that the driver has. */
#include "tests/gl/world.h"

static const upk_query middle = {.at = {WORLD_WIDTH / 2.0, WORLD_HEIGHT / 2.0}};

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

TEST(every_shape_agrees_with_the_geometry_under_every_camera)
{
    for (int i = 0; i < 4 * route_count(); i++) {
        world w;
        world_open(&w, route(i / 4), NULL);
        world_scatter(&w, (uint64_t)i);
        w.view.reversed_z = i & 1;
        w.projection = i & 2 ? orthographic(18, 14, -5, 60, UPK_CLIP_GL, i & 1)
                             : perspective(60, 1.3, 1, INFINITY, UPK_CLIP_GL, i & 1);
        world_check_random_queries(&w, (uint64_t)i, 32, false, all_fields(&w));
        world_close(&w);
    }
}

TEST(a_see_through_query_finds_hidden_things_or_is_refused_at_the_start)
{
    world w;
    upk_gl_desc desc = {driver_loader, .through = true, .binding = 2};
    if (!driver->storage) {
        assert_status(upk_gl_create(&desc, &w.gl), UPK_NO_STORAGE);
        return;
    }
    desc.route =
        UPK_GL_ROUTE_PBO; /* so that the same shader also draws passes that store nothing */
    world_open(&w, desc, NULL);
    world_scatter(&w, 5);
    world_check_random_queries(&w, 6, 48, true, all_fields(&w));
    world_check_random_queries(&w, 7, 8, false, all_fields(&w));
    world_close(&w);
}

TEST(thousands_of_things_at_one_place_overflow_the_buffer_and_are_all_found)
{
    enum {
        COUNT = 6000
    };
    static quad quads[COUNT];
    for (int i = 0; i < COUNT; i++) /* ids that differ in one word only, or in one bit */
        quads[i] = quad_facing(i % 2 ? (upk_id)i << 31 | 1 : (upk_id)i / 2 + 1, 0.2F,
                               -5 - (float)i / 1000);
    for (int area = 0; area < 2 && driver->storage; area++) {
        world w;
        world_open(&w, (upk_gl_desc){.through = true}, NULL);
        w.quads = quads;
        w.count = COUNT;
        world_pick(
            &w, (upk_query){
                    area ? UPK_SHAPE_RECT : UPK_SHAPE_POINT, middle.at, {0, 0}, .through = true});
        assert_int_equal(upk_result_count(result), COUNT);
        for (size_t i = 0; i < COUNT && !area; i++)
            assert_int_equal(hit_at(result, i)->id, quads[i].id);
        world_close(&w);
    }
}

TEST(ids_return_whole_and_the_last_drawn_wins_a_tie)
{
    const upk_id ids[] = {
        1, 70000, (1 << 23) + 1, 0x01000001, 0x80000005, 0x7FC00001FFC00000, UPK_BLOCKER - 1};
    for (int i = 0; i < route_count(); i++) {
        world w;
        world_open(&w, route(i), NULL);
        for (size_t j = 0; j < COUNT_OF(ids); j++) {
            const quad quads[] = {quad_facing(9, 1, -5), quad_facing(ids[j], 1, -5),
                                  quad_facing(UPK_NONE, 1, -2)};
            w.quads = quads;
            w.count = COUNT_OF(quads);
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
        w.quads = (quad[]){quad_facing(instance, 1, -5)};
        w.count = 1;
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
        w.projection = orthographic(40, 30, 0, 9, UPK_CLIP_GL, false);
        w.view.window = (upk_vec2){WORLD_WIDTH * 2, WORLD_HEIGHT * 2};
        w.view.viewport = (upk_irect){50, 10, 40, 30};
        w.view.flipped_y = i % 2;
        matrix upright = w.projection;
        w.view.projection = upright.m;
        w.projection.m[5] *= i % 2 ? -1 : 1;
        w.quads = (quad[]){{1, {-20, 14, -1}, {1}, {0, 1}}, {2, {19, -15, -1}, {1}, {0, 1}}};
        w.count = 2;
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
        w.projection = perspective(60, 1, 0.01, 1e6, UPK_CLIP_GL, false);
        w.view.decode_depth = i % 2 ? decode_logarithm : NULL;
        w.quads = (quad[]){quad_facing(1, 500, -1000)};
        w.count = 1;
        world_pick(&w, middle);
        assert_near(hit_at(result, 0)->position.z, -1000, 0.5);
        assert_vec3(hit_at(result, 0)->normal, 0, 0, 1, 0.01);
        world_close(&w);
    }
}

TEST(clip_control_is_followed_and_a_view_that_disagrees_is_refused)
{
    world w;
    world_open(&w, route(0), NULL);
    world_scatter(&w, 8);
    w.view.clip = UPK_CLIP_D3D;
    w.view.reversed_z = true;
    w.projection = perspective(60, 1.3, 1, INFINITY, UPK_CLIP_D3D, true);
    world_pick(&w, middle);
    assert_status(upk_result_ending(result)->cause, UPK_WRONG_CLIP);
    for (int upper = 0; upper < 2 && driver_is_at_least(45, 99); upper++) {
        glClipControl(upper ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        world_check_random_queries(&w, 9, 16, false, all_fields(&w));
    }
    world_close(&w);
}

TEST(a_peek_follows_the_pointer_and_steady_frames_allocate_nothing)
{
    for (int i = 0; i < route_count(); i++) {
        world w;
        ledger books = {0};
        upk_gl_desc desc = route(i);
        desc.queue.allocator = ledger_allocator(&books);
        world_open(&w, desc, NULL);
        w.quads = (quad[]){quad_facing(1, 99, -9), {2, {0, -9, -5}, {9}, {0, 18}}};
        w.count = 2;
        size_t warm = 0;
        for (int frame = 0; frame < 12; frame++) {
            assert_ok(upk_queue_hover(w.queue, &(upk_query){.at = {30 + frame, 35}}, NULL));
            world_run(&w);
            assert_ok(upk_queue_wait(w.queue, result));
            assert_ids(result, 1);
            assert_ok(upk_queue_peek(w.queue, &w.view, &(upk_query){.at = {50, 30}}, result));
            assert_ids(result, 2);
            assert_near(hit_at(result, 0)->position.z, -5, 1e-4);
            warm = frame < 5 ? books.allocations : warm;
        }
        assert_int_equal(books.allocations, warm);
        world_close(&w);
        assert_int_equal(books.bytes, 0);
    }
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
        w.quads = (quad[]){quad_facing(1, 1, -5)};
        w.count = 1;
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        world_run(&w);
        glFinish();
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        lost = true;
        if (i % 2)
            upk_gl_context_lost(w.gl);
        assert_null(upk_gl_next_pass(w.gl, &w.view));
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
    w.quads = (quad[]){quad_facing(1, 1, -5)};
    w.count = 1;
    for (int fault = 0; fault < (driver->storage ? 3 : 2); fault++) {
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        while (upk_gl_next_pass(w.gl, &w.view)) {
            if (fault == 0)
                glViewport(0, 0, WORLD_WIDTH, WORLD_HEIGHT);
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
        cmocka_unit_test_setup_teardown(every_shape_agrees_with_the_geometry_under_every_camera,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_see_through_query_finds_hidden_things_or_is_refused_at_the_start, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            thousands_of_things_at_one_place_overflow_the_buffer_and_are_all_found, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(ids_return_whole_and_the_last_drawn_wins_a_tie,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(the_pair_in_glsl_is_the_pair_in_c, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(
            the_corner_pixels_of_a_scaled_split_screen_are_read_and_their_neighbours_are_not,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_far_plane_keeps_its_place_with_standard_and_with_logarithmic_depth, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            clip_control_is_followed_and_a_view_that_disagrees_is_refused, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_peek_follows_the_pointer_and_steady_frames_allocate_nothing, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_lost_context_loses_its_tickets_though_its_fences_signal_and_then_can_be_restored,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            drawing_that_is_sent_elsewhere_loses_its_ticket_and_the_next_is_answered, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(a_missing_feature_is_named_when_the_picker_is_made,
                                        driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
