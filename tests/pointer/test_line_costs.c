/* A long line of input costs in proportion to its length. */
#include "stage.h"
#include "tests/support/work.h"

enum {
    CLICKS = 4000
};

static void feed_clicks(void)
{
    stage_open((upk_pointer_desc){0}, 0, AT_ONCE);
    stage.things[0] = (upk_sprite){1, {0, 0, 9, 9}};
    take_steps();
    for (int i = 0; i < CLICKS; i++) {
        assert_ok(upk_pointer_feed(stage.pointer, &(upk_input){UPK_INPUT_DOWN}));
        assert_ok(upk_pointer_feed(stage.pointer, &(upk_input){UPK_INPUT_UP}));
    }
    assert_ok(upk_pointer_feed(stage.pointer, &(upk_input){UPK_INPUT_AWAY}));
}

static int count_clicks(void)
{
    int clicks = 0;
    for (const upk_event *event; (event = upk_pointer_next_event(stage.pointer));)
        clicks += event->type == UPK_EVENT_CLICK && event->hit.id == 1;
    return clicks;
}

/* Under the tickets from 1 on. */
static void defer_all(void)
{
    for (upk_ticket ticket = 1; upk_pointer_next_question(stage.pointer); ticket++)
        assert_ok(upk_pointer_defer(stage.pointer, ticket));
}

TEST(clicks_that_are_answered_at_once_each_cost_the_same)
{
    feed_clicks();
    stage_frame();
    assert_int_equal(count_clicks(), CLICKS);
    assert_in_range(take_work().items, CLICKS, 60 * CLICKS);
}

TEST(clicks_that_are_answered_late_and_in_any_order_each_cost_the_same)
{
    feed_clicks();
    defer_all();
    upk_patch patch = {{0, 0, 1, 1}, .ids = {&stage.things[0].id}};
    assert_ok(upk_patch_pick(&patch, &(upk_view){1, 1}, &(upk_query){0}, stage.result));
    for (upk_ticket i = 0; i < CLICKS; i++)
        assert_ok(upk_pointer_answer(stage.pointer, 1 + i * 7 % CLICKS, stage.result));
    assert_int_equal(count_clicks(), CLICKS);
    assert_in_range(take_work().items, CLICKS, 60 * CLICKS);
}

TEST(a_frame_of_waiting_does_not_walk_the_line)
{
    feed_clicks();
    defer_all();
    stage_frame();
    take_steps();
    stage_frame();
    assert_in_range(take_steps(), 0, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_that_are_answered_at_once_each_cost_the_same),
        cmocka_unit_test(clicks_that_are_answered_late_and_in_any_order_each_cost_the_same),
        cmocka_unit_test(a_frame_of_waiting_does_not_walk_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, stage_close);
}
