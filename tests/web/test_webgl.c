/* What only WebGL does. Nothing here waits, so the browser must have no warning to give. */
#include "tests/gl/world.h"
#include "tests/web/driver.h"

static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};

static void open_with_quad(world *w, upk_gl_method method)
{
    static quad one;
    one = quad_facing(7, 1, -5);
    world_open(w, (upk_gl_desc){.method = method},
               method == UPK_GL_CAPTURE ? "#define SOURCE uvec4(id, 0u, 0u)" : NULL);
    w->drawing.quads = &one;
    w->drawing.count = 1;
    if (method == UPK_GL_CAPTURE)
        world_make_source(w, GL_RG32UI, GL_DEPTH_COMPONENT24, 0, true);
}

TEST(an_answer_never_comes_in_the_tick_that_asked_and_has_its_depth_from_a_colour_channel)
{
    for (upk_gl_method method = UPK_GL_PASS; method <= UPK_GL_COLOR; method++) {
        world w;
        open_with_quad(&w, method);
        const upk_gl_info *info = upk_gl_get_info(w.gl);
        assert_false(info->points_wait || info->areas_wait || info->primitives);
        assert_true(info->positions);

        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        world_run(&w);
        glFinish();
        assert_status(upk_queue_poll(w.queue, result), UPK_NOT_YET);
        while (upk_queue_poll(w.queue, result) == UPK_NOT_YET)
            driver_finish_frame();
        assert_ids(result, 7);
        assert_near(hit_at(result, 0)->position.z, -5, 1e-3);
        world_close(&w);
    }
}

TEST(a_hover_and_a_click_each_frame_are_all_answered_from_reused_buffers)
{
    for (upk_gl_method method = UPK_GL_PASS; method <= UPK_GL_COLOR; method++) {
        world w;
        open_with_quad(&w, method);
        for (int answers = 0; answers < 20; driver_finish_frame()) {
            while (upk_queue_poll(w.queue, result) == UPK_OK) {
                if (upk_result_ending(result)->outcome == UPK_OUTCOME_SUPERSEDED)
                    continue;
                assert_ids(result, 7);
                answers++;
            }
            upk_status status = upk_queue_request(w.queue, &middle, NULL);
            assert_true(status == UPK_OK || status == UPK_BUSY);
            assert_ok(upk_queue_hover(w.queue, &middle, NULL));
            world_run(&w);
        }
        world_close(&w);
    }
}

static void run_without_drawing(world *w)
{
    if (w->desc.method == UPK_GL_CAPTURE)
        assert_status(upk_gl_capture(w->gl, &w->drawing.view, &w->source), UPK_CONTEXT_LOST);
    else
        assert_null(upk_gl_next_pass(w->gl, &w->drawing.view));
}

static void assert_tickets_lost(world *w, int count)
{
    for (int ticket = 0; ticket < count; ticket++) {
        assert_ok(upk_queue_poll(w->queue, result));
        assert_int_equal(upk_result_ending(result)->outcome, UPK_OUTCOME_LOST);
        assert_status(upk_result_ending(result)->cause, UPK_CONTEXT_LOST);
    }
    assert_status(upk_queue_poll(w->queue, result), UPK_IDLE);
}

TEST(a_lost_context_ends_every_ticket_told_or_not_and_the_picker_goes_on_once_it_is_restored)
{
    for (int i = 0; i < 6; i++) {
        world w, fresh;
        bool told = i % 2;
        open_with_quad(&w, (upk_gl_method)(i / 2));
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        assert_ok(upk_queue_hover(w.queue, &middle, NULL));
        world_run(&w);
        assert_ok(upk_queue_request(w.queue, &middle, NULL));

        driver_lose_context();
        if (told)
            upk_gl_context_lost(w.gl);
        else
            run_without_drawing(&w);
        assert_tickets_lost(&w, 3);
        upk_gl *refused;
        assert_status(upk_gl_create(&w.desc, &refused), UPK_NO_CONTEXT);
        upk_gl_context_lost(w.gl);

        driver_restore_context();
        open_with_quad(&fresh, w.desc.method);
        upk_gl_destroy(fresh.gl);
        fresh.gl = w.gl;
        fresh.queue = w.queue;
        world_pick(&fresh, middle);
        assert_ids(result, 7);
        world_close(&fresh);
    }
}

TEST(a_context_lost_in_the_middle_of_a_pass_loses_its_ticket)
{
    world w;
    open_with_quad(&w, UPK_GL_PASS);
    assert_ok(upk_queue_request(w.queue, &middle, NULL));
    assert_non_null(upk_gl_next_pass(w.gl, &w.drawing.view));
    world_draw(&w);
    driver_lose_context();
    run_without_drawing(&w);
    assert_tickets_lost(&w, 1);
    upk_gl_destroy(w.gl);
    driver_restore_context();
}

TEST(a_loader_without_get_buffer_sub_data_still_picks_and_the_picker_says_that_it_waits)
{
    world w;
    driver_replace("glGetBufferSubData", NULL);
    open_with_quad(&w, UPK_GL_PASS);
    assert_true(upk_gl_get_info(w.gl)->points_wait);
    world_pick(&w, middle);
    assert_ids(result, 7);
    world_close(&w);
}

TEST(a_picker_that_saves_no_state_still_notices_a_lost_context)
{
    world_always_reset_state();
    for (upk_gl_method method = UPK_GL_PASS; method <= UPK_GL_COLOR; method++) {
        world w;
        open_with_quad(&w, method);
        world_pick(&w, middle);
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        world_run(&w);
        assert_ok(upk_queue_request(w.queue, &middle, NULL));

        driver_lose_context();
        if (method == UPK_GL_CAPTURE)
            upk_gl_capture(w.gl, &w.drawing.view, &w.source);
        while (method != UPK_GL_CAPTURE && upk_gl_next_pass(w.gl, &w.drawing.view))
            continue;
        assert_tickets_lost(&w, 2);
        upk_gl_context_lost(w.gl);
        upk_gl_destroy(w.gl);
        driver_restore_context();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            an_answer_never_comes_in_the_tick_that_asked_and_has_its_depth_from_a_colour_channel,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_hover_and_a_click_each_frame_are_all_answered_from_reused_buffers, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_lost_context_ends_every_ticket_told_or_not_and_the_picker_goes_on_once_it_is_restored,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(a_context_lost_in_the_middle_of_a_pass_loses_its_ticket,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_loader_without_get_buffer_sub_data_still_picks_and_the_picker_says_that_it_waits,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(a_picker_that_saves_no_state_still_notices_a_lost_context,
                                        driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
