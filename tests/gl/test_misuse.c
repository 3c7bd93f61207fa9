/* Calls that belong to another method than the picker's. */
#include "tests/gl/world.h"

TEST(a_call_of_the_wrong_method_is_named_and_leaves_no_ticket_waiting)
{
    world w;
    float color[3];
    world_open(&w, (upk_gl_desc){0}, NULL);
    assert_status(upk_gl_capture(w.gl, &w.drawing.view, &w.source), UPK_WRONG_METHOD);
    assert_status(upk_gl_color(w.gl, 1, color), UPK_WRONG_METHOD);
    world_close(&w);

    world_open(&w, (upk_gl_desc){.method = UPK_GL_CAPTURE}, "#define SOURCE uvec4(id, 0u, 0u)");
    assert_ok(upk_queue_request(w.queue, &(upk_query){.at = {1, 1}}, NULL));
    assert_null(upk_gl_next_pass(w.gl, &w.drawing.view));
    assert_ok(upk_queue_poll(w.queue, result));
    assert_status(upk_result_ending(result)->cause, UPK_WRONG_METHOD);
    world_close(&w);
}

TEST(a_filtered_query_is_refused_unless_the_drawing_is_said_to_filter)
{
    for (int filters = 0; filters < 2; filters++) {
        world w;
        world_open(&w, (upk_gl_desc){.filters = filters}, NULL);
        upk_status wanted = filters ? UPK_OK : UPK_NO_FILTERS;
        assert_status(upk_queue_request(w.queue, &(upk_query){.ignore = 3}, NULL), wanted);
        assert_status(upk_queue_hover(w.queue, &(upk_query){.layers = 2}, NULL), wanted);
        world_close(&w);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_call_of_the_wrong_method_is_named_and_leaves_no_ticket_waiting, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_filtered_query_is_refused_unless_the_drawing_is_said_to_filter, driver_set_up,
            driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
