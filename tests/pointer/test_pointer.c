/* Each behaviour of the pointer, as the story that its events tell. */
#include "stage.h"

#include <stdio.h>

/* 1 lies alone, 2 to 4 are a stack with 4 on top, 5 lies alone, and a blocker lies below 1. */
static const upk_vec2 on_1 = {5, 5}, on_stack = {25, 5}, on_5 = {25, 25}, on_blocker = {5, 25},
                      on_nothing = {44, 44};

static void open_scene(upk_pointer_desc desc, int lateness)
{
    static const upk_sprite things[] = {{1, {0, 0, 10, 10}},   {2, {20, 0, 10, 10}},
                                        {3, {20, 0, 10, 10}},  {4, {20, 0, 10, 10}},
                                        {5, {20, 20, 10, 10}}, {UPK_BLOCKER, {0, 20, 10, 10}}};
    stage_open(desc, 0, lateness);
    memcpy(stage.things, things, sizeof things);
}

static int set_up(void **state)
{
    (void)state;
    open_scene((upk_pointer_desc){0}, AT_ONCE);
    return 0;
}

static void feed(upk_input input)
{
    input.time = stage.time;
    assert_ok(upk_pointer_feed(stage.pointer, &input));
}

static void move(upk_vec2 at)
{
    feed((upk_input){UPK_INPUT_MOVE, .at = at});
}

static void down(upk_vec2 at)
{
    feed((upk_input){UPK_INPUT_DOWN, .at = at});
}

static void up(upk_vec2 at)
{
    feed((upk_input){UPK_INPUT_UP, .at = at});
}

static void click_after(double seconds, upk_vec2 at)
{
    stage.time += seconds;
    down(at);
    up(at);
}

static void settle(void)
{
    for (int i = 0; i < 24; i++)
        stage_frame();
}

/* Along a row where there is nothing. */
static void tap_after(double seconds, upk_device device, double from, double to)
{
    stage.time += seconds;
    feed((upk_input){UPK_INPUT_DOWN, .at = {from, 44}, .device = device});
    feed((upk_input){UPK_INPUT_UP, .at = {to, 44}, .device = device});
}

static void assert_blocker_at(const upk_hit *blocker, int x, int y)
{
    assert_true(blocker->id == UPK_BLOCKER);
    assert_true(blocker->pixel.x == x && blocker->pixel.y == y);
    assert_true((blocker->exact | blocker->estimated) & UPK_FIELD_POSITION);
    assert_near(blocker->position.x, x + 0.5, 1e-6);
    assert_near(blocker->position.y, y + 0.5, 1e-6);
}

/* Questions of one purpose get no answer: they are left, or deferred for ever. */
static void neglect_frame(upk_purpose purpose, bool deferred)
{
    static upk_ticket ticket = 1000;
    for (upk_question *question; (question = upk_pointer_next_question(stage.pointer));) {
        if (question->purpose != purpose)
            stage_answer(&question->query);
        else if (deferred)
            assert_ok(upk_pointer_defer(stage.pointer, ++ticket));
    }
}

static upk_event last_read;

static char told[1024];

static void tell(const char *before, int number)
{
    size_t length = strlen(told);
    snprintf(told + length, sizeof told - length, "%s%.0d", before, number); /* 0 is left out */
}

static void tell_event(const upk_event *event)
{
    static const char *const names[] = {"",      "enter",  "leave", "press", "release",
                                        "click", "double", "start", "drag",  "drop",
                                        "box",   "lasso",  "cancel"};
    tell(*told ? " " : "", 0);
    tell(names[event->type], (int)event->hit.id);
    if (event->onto.id)
        tell(">", (int)event->onto.id);
    for (size_t i = 0; i < event->id_count && !event->hit.id; i++)
        tell(",", (int)event->ids[i]);
    if (event->cursor)
        tell("@", event->cursor);
    last_read = *event;
}

/* The unread events whose types are in a set. */
static const char *story(unsigned types)
{
    told[0] = 0;
    for (const upk_event *event; (event = upk_pointer_next_event(stage.pointer));)
        if (types >> event->type & 1)
            tell_event(event);
    return told;
}

#define HOVERS (1U << UPK_EVENT_ENTER | 1U << UPK_EVENT_LEAVE)
#define CLICKS (1U << UPK_EVENT_CLICK | 1U << UPK_EVENT_DOUBLE_CLICK)
#define assert_story(types, wanted) assert_string_equal((settle(), story(types)), wanted)

static upk_gesture choose_this(void *user, const upk_event *press)
{
    assert_int_equal(press->type, UPK_EVENT_PRESS);
    return *(const upk_gesture *)user;
}

static void open_scene_for(upk_gesture gesture)
{
    static upk_gesture chosen;
    chosen = gesture;
    open_scene((upk_pointer_desc){.choose = choose_this, .user = &chosen}, AT_ONCE);
}

TEST(hovering_enters_and_leaves_whether_the_cursor_or_the_scene_moves)
{
    move(on_1);
    assert_story(~0U, "enter1");
    move(on_5);
    assert_story(~0U, "leave1 enter5");
    stage.things[0].rect = stage.things[4].rect;
    stage.things[4].id = UPK_NONE;
    assert_story(~0U, "leave5 enter1");
    assert_int_equal(upk_pointer_cursor(stage.pointer, 0)->hover.id, 1);
    feed((upk_input){UPK_INPUT_AWAY});
    assert_story(~0U, "leave1");
}

TEST(a_hover_that_lands_after_the_cursor_has_gone_enters_nothing)
{
    stage.lateness = 3;
    move(on_1);
    stage_frame();
    feed((upk_input){UPK_INPUT_AWAY});
    assert_story(~0U, "");
}

TEST(a_click_keeps_the_target_of_its_press)
{
    down((upk_vec2){9, 5});
    stage_frame();
    stage.things[0].id = 9;
    feed((upk_input){UPK_INPUT_UP, .at = {12, 5}, .modifiers = 6});
    assert_story(~HOVERS, "press1 release1 click1");
    assert_true(last_read.id_count == 1 && last_read.ids[0] == 1 && last_read.modifiers == 6);
    assert_true(last_read.from.x == 9 && last_read.at.x == 12);
}

TEST(a_click_on_a_blocker_names_nothing_and_says_so)
{
    click_after(1, on_blocker);
    assert_story(~0U, "press release click");
    assert_true(last_read.blocked && last_read.id_count == 0);
}

TEST(a_quick_click_waits_for_its_own_answer_and_not_the_hovers)
{
    stage.lateness = 4;
    move(on_1);
    assert_story(~0U, "enter1");
    click_after(1, on_5);
    move(on_stack);
    stage_frame();
    assert_string_equal(story(~0U), "");
    assert_story(~0U, "leave1 enter5 press5 release5 click5 leave5 enter4");
}

TEST(more_clicks_than_the_ring_holds_all_come_in_order)
{
    stage.lateness = 2;
    for (int i = 0; i < 8; i++)
        click_after(1, i % 2 ? on_5 : on_1);
    assert_story(CLICKS, "click1 click5 click1 click5 click1 click5 click1 click5");
}

TEST(a_double_click_is_two_quick_clicks_on_one_thing_in_one_place)
{
    for (int i = 0; i < 3; i++)
        click_after(0.1, on_1);
    assert_story(CLICKS, "click1 click1 double1 click1");
    click_after(0.5, on_1);
    click_after(0.1, (upk_vec2){9, 9});
    click_after(0.1, (upk_vec2){11, 9});
    assert_story(CLICKS, "click1 click1 click");
}

TEST(time_that_runs_backwards_or_is_nan_makes_only_single_clicks)
{
    click_after(10, on_1);
    click_after(-0.1, on_1);
    click_after(0, on_1);
    click_after(NAN, on_1);
    assert_story(CLICKS, "click1 click1 click1 click1");
}

TEST(slow_clicks_cycle_through_a_stack_and_a_drag_takes_the_one_last_clicked)
{
    open_scene((upk_pointer_desc){.cycle = true}, 2);
    stage.through = true;
    for (int i = 0; i < 5; i++)
        click_after(1, on_stack);
    click_after(0.1, on_stack);
    assert_story(CLICKS, "click4 click3 click2 click4 click3 click3 double3");
    assert_true(last_read.rank == 1 && last_read.hit_count == 3);
    down(on_stack);
    up(on_5);
    click_after(1, on_stack);
    assert_story(CLICKS | 1U << UPK_EVENT_DROP, "drop3>5 click4");
}

TEST(without_cycling_every_click_names_the_top)
{
    stage.through = true;
    click_after(1, on_stack);
    click_after(1, on_stack);
    assert_story(CLICKS, "click4 click4");
}

TEST(a_drag_hovers_and_drops_on_what_is_under_the_dragged_thing)
{
    down(on_1);
    stage_frame();
    stage.things[6] = (upk_sprite){1, stage.things[4].rect};
    move(on_5);
    assert_story(~0U, "enter1 press1 leave1 start1 drag1 enter5");
    const upk_cursor *cursor = upk_pointer_cursor(stage.pointer, 0);
    assert_true(cursor->gesture == UPK_GESTURE_DRAG && cursor->dragged == 1);
    up((upk_vec2){26, 26});
    assert_story(~HOVERS, "drag1 release1 drop1>5");
    assert_int_equal(cursor->gesture, UPK_GESTURE_NONE);
}

TEST(a_drag_from_nothing_is_a_box_and_two_unread_boxes_keep_their_own_ids)
{
    down(on_nothing);
    up(on_stack);
    down((upk_vec2){15, 15});
    up(on_1);
    assert_story(~HOVERS, "press release box,4,5 press release box,1");
}

TEST(a_lasso_holds_what_it_goes_round_however_long_it_grows)
{
    open_scene_for(UPK_GESTURE_LASSO);
    down(on_1);
    stage_frame();
    for (int i = 0; i < UPK_MAX_LASSO_POINTS + 9; i++)
        move((upk_vec2){34 + i % 2, 5});
    move((upk_vec2){35, 15});
    assert_in_range(upk_pointer_cursor(stage.pointer, 0)->point_count, 4, UPK_MAX_LASSO_POINTS);
    up((upk_vec2){5, 15});
    assert_story(~HOVERS, "press1 release lasso,1,4");
}

TEST(a_press_that_may_not_move_is_cancelled_when_it_does)
{
    open_scene_for(UPK_GESTURE_NONE);
    down(on_1);
    move(on_5);
    up(on_1);
    assert_story(~HOVERS, "press1 cancel1");
}

TEST(fingers_keep_their_own_targets_and_all_get_to_hover)
{
    stage.lateness = 0;
    feed((upk_input){UPK_INPUT_DOWN, 1, on_1});
    feed((upk_input){UPK_INPUT_DOWN, 15, on_5});
    feed((upk_input){UPK_INPUT_MOVE, 1, on_stack});
    feed((upk_input){UPK_INPUT_UP, 15, on_5});
    feed((upk_input){UPK_INPUT_MOVE, 15, on_1});
    assert_story(~HOVERS, "press1@1 press5@15 start1@1 drag1@1 release5@15 click5@15");
    assert_int_equal(upk_pointer_cursor(stage.pointer, 1)->hover.id, 4);
    assert_int_equal(upk_pointer_cursor(stage.pointer, 15)->hover.id, 1);
}

TEST(stray_releases_and_second_buttons_are_ignored_and_a_second_press_cancels_the_first)
{
    up(on_1);
    down(on_1);
    feed((upk_input){UPK_INPUT_DOWN, .at = on_1, .button = 1});
    feed((upk_input){UPK_INPUT_UP, .at = on_1, .button = 1});
    click_after(1, on_5);
    up(on_5);
    assert_story(~HOVERS, "press1 cancel1 press5 release5 click5");
}

TEST(losing_the_focus_cancels_drags_but_not_the_clicks_before_it)
{
    stage.lateness = 3;
    click_after(1, on_5);
    down(on_1);
    move(on_5);
    feed((upk_input){UPK_INPUT_DOWN, 2, on_stack});
    feed((upk_input){UPK_INPUT_ABORT});
    up(on_5);
    assert_story(~HOVERS, "press5 release5 click5 press1 start1 drag1 press4@2 cancel1 cancel4@2");
}

TEST(a_lost_answer_cancels_with_its_cause_and_the_next_click_works)
{
    stage.lateness = 1;
    down(on_1);
    assert_story(~HOVERS, "press1");
    stage.fate = UPK_CONTEXT_LOST;
    up(on_5);
    click_after(1, on_5);
    assert_story(~HOVERS, "start1 drag1 cancel1 cancel");
    assert_status(last_read.cause, UPK_CONTEXT_LOST);
    stage.fate = UPK_OK;
    click_after(1, on_5);
    assert_story(~HOVERS, "press5 release5 click5");
}

TEST(a_question_that_the_queue_refuses_cancels)
{
    click_after(1, on_1);
    upk_pointer_next_question(stage.pointer)->query.radius = -1;
    assert_status(upk_pointer_send(stage.pointer, stage.queue), UPK_BAD_RADIUS);
    assert_story(~HOVERS, "cancel");
    assert_status(last_read.cause, UPK_BAD_RADIUS);
}

TEST(an_answer_that_never_comes_holds_up_input_only_so_long)
{
    click_after(1, on_1);
    click_after(1, on_5);
    assert_int_equal(upk_pointer_next_question(stage.pointer)->purpose, UPK_FOR_PRESS);
    assert_ok(upk_pointer_defer(stage.pointer, 77));
    assert_true(upk_pointer_recall(stage.pointer, 77)->query.at.x == on_1.x);
    assert_story(~0U, "");
    for (int i = 0; i < 256; i++)
        stage_frame();
    assert_story(~HOVERS, "cancel press5 release5 click5");
    assert_null(upk_pointer_recall(stage.pointer, 77));
    assert_status(upk_pointer_answer(stage.pointer, 77, stage.result), UPK_UNKNOWN_TICKET);
    assert_story(~0U, "");
}

TEST(a_ticket_that_is_used_again_never_answers_its_old_question)
{
    click_after(1, on_1);
    click_after(1, on_5);
    for (int i = 0; i < 2; i++) {
        assert_non_null(upk_pointer_next_question(stage.pointer));
        assert_ok(upk_pointer_defer(stage.pointer, 1));
    }
    assert_true(upk_pointer_recall(stage.pointer, 1)->query.at.x == on_5.x);
    assert_story(~HOVERS, "cancel");
}

TEST(deleting_a_dragged_thing_cancels_the_drag)
{
    down(on_1);
    move(on_5);
    assert_story(~HOVERS, "press1 start1 drag1");
    move(on_stack);
    upk_pointer_forget(stage.pointer, 1);
    up(on_stack);
    assert_story(~HOVERS, "cancel1");
}

TEST(a_click_on_a_thing_deleted_meanwhile_does_not_fall_to_the_one_behind)
{
    stage.lateness = 2;
    stage.through = true;
    click_after(1, on_stack);
    stage_frame();
    stage.things[3].id = UPK_NONE;
    upk_queue_forget(stage.queue, 4);
    upk_pointer_forget(stage.pointer, 4);
    assert_story(~HOVERS, "cancel");
}

TEST(an_answer_that_waits_in_line_goes_stale_too)
{
    click_after(1, on_1);
    click_after(1, on_5);
    assert_non_null(upk_pointer_next_question(stage.pointer));
    assert_ok(upk_pointer_defer(stage.pointer, 77));
    stage_frame();
    upk_pointer_forget(stage.pointer, 5);
    assert_ok(upk_pointer_answer(stage.pointer, 77, NULL));
    assert_story(~HOVERS, "cancel cancel");
}

TEST(unread_events_stop_naming_a_deleted_thing)
{
    click_after(1, on_5);
    down(on_1);
    up(on_5);
    down(on_nothing);
    up(on_stack);
    settle();
    upk_pointer_forget(stage.pointer, 5);
    assert_string_equal(story(~0U), "cancel5 enter1 press1 leave1 start1 drag1 release1 cancel1 "
                                    "press release box,4 enter4");
    upk_pointer_forget(stage.pointer, 4);
    assert_string_equal(story(~0U), "leave4");
}

TEST(a_box_keeps_its_unread_press_when_the_thing_that_it_began_on_is_deleted)
{
    open_scene_for(UPK_GESTURE_RECT);
    down(on_1);
    up(on_5);
    down(on_1);
    move(on_nothing);
    settle();
    upk_pointer_forget(stage.pointer, 1);
    assert_string_equal(story(~HOVERS), "press release box,4,5 press");
}

TEST(an_unread_click_that_cycles_is_cancelled_with_the_thing_that_was_pressed)
{
    open_scene((upk_pointer_desc){.cycle = true}, AT_ONCE);
    stage.through = true;
    click_after(1, on_stack);
    assert_story(CLICKS, "click4");
    click_after(1, on_stack);
    click_after(1, on_5);
    settle();
    upk_pointer_forget(stage.pointer, 4);
    assert_string_equal(story(~HOVERS), "cancel3 press5 release5 click5");
}

TEST(a_click_a_hover_and_a_drop_on_a_blocker_each_say_where)
{
    for (int lateness = AT_ONCE; lateness <= 2; lateness++) {
        open_scene((upk_pointer_desc){0}, lateness);
        const upk_hit *hovered = &upk_pointer_cursor(stage.pointer, 0)->blocker;
        click_after(1, on_blocker);
        move((upk_vec2){8, 22});
        assert_story(CLICKS, "click");
        assert_blocker_at(&last_read.blocker, 5, 25);
        assert_blocker_at(hovered, 8, 22);

        down(on_1);
        assert_story(~HOVERS, "press1");
        assert_true(last_read.blocker.id == UPK_NONE && hovered->id == UPK_NONE);
        move((upk_vec2){2, 27});
        assert_story(~HOVERS, "start1 drag1");
        assert_blocker_at(hovered, 2, 27);
        up((upk_vec2){3, 28});
        assert_story(~HOVERS, "drag1 release1 drop1");
        assert_blocker_at(&last_read.blocker, 3, 28);
        assert_false(last_read.blocked);

        feed((upk_input){UPK_INPUT_AWAY});
        assert_int_equal(hovered->id, UPK_NONE);
    }
}

TEST(a_blocker_keeps_its_place_while_its_answer_waits_in_line)
{
    click_after(1, on_1);
    click_after(1, on_blocker);
    assert_non_null(upk_pointer_next_question(stage.pointer));
    assert_ok(upk_pointer_defer(stage.pointer, 77));
    stage_frame();
    click_after(1, on_5);
    stage_frame();
    assert_ok(upk_pointer_answer(stage.pointer, 77, NULL));
    while (upk_pointer_next_event(stage.pointer)->type != UPK_EVENT_RELEASE) {
    }
    assert_blocker_at(&upk_pointer_next_event(stage.pointer)->blocker, 5, 25);
}

TEST(cancelling_one_touch_makes_no_click_and_leaves_the_others_alone)
{
    stage.lateness = 2;
    feed((upk_input){UPK_INPUT_DOWN, 1, on_1});
    feed((upk_input){UPK_INPUT_DOWN, 2, on_stack});
    feed((upk_input){UPK_INPUT_CANCEL, 2, {NAN, NAN}});
    feed((upk_input){UPK_INPUT_UP, 2, on_stack});
    feed((upk_input){UPK_INPUT_CANCEL, 3});
    feed((upk_input){UPK_INPUT_UP, 1, on_5});
    assert_story(~HOVERS, "press1@1 press4@2 cancel4@2 start1@1 drag1@1 release1@1 drop1>5@1");
    feed((upk_input){UPK_INPUT_DOWN, 2, on_1});
    feed((upk_input){UPK_INPUT_CANCEL, 2});
    feed((upk_input){UPK_INPUT_DOWN, 2, on_5, .button = 1});
    assert_story(~HOVERS, "press1@2 cancel1@2 press5@2");
}

TEST(each_device_has_its_own_slack_for_a_press_and_for_a_second_click)
{
    static const struct {
        upk_pointer_desc desc;
        upk_device device;
        double press, second;
    } limits[] = {{{0}, UPK_DEVICE_MOUSE, 4, 4},
                  {{0}, UPK_DEVICE_PEN, 8, 20},
                  {{0}, UPK_DEVICE_TOUCH, 12, 36},
                  {{.slack = 2}, UPK_DEVICE_TOUCH, 6, 18},
                  {{.touch_slack = 10}, UPK_DEVICE_TOUCH, 10, 30},
                  {{.touch_slack = 10, .double_tap_slack = 11}, UPK_DEVICE_TOUCH, 10, 11},
                  {{.touch_slack = 10, .double_tap_slack = 11}, UPK_DEVICE_MOUSE, 4, 4}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        open_scene(limits[i].desc, AT_ONCE);
        upk_device device = limits[i].device;
        tap_after(1, device, 0, limits[i].press);
        tap_after(0.1, device, limits[i].second, limits[i].second);
        assert_story(CLICKS, "click click double");
        tap_after(1, device, 0, 0);
        tap_after(0.1, device, limits[i].second + 0.5, limits[i].second + 0.5);
        tap_after(1, device, 0, limits[i].press + 0.5);
        assert_story(CLICKS | 1U << UPK_EVENT_RECT, "click click box");
    }
}

TEST(a_question_names_its_device_and_two_devices_make_no_double_click)
{
    tap_after(1, UPK_DEVICE_MOUSE, 0, 0);
    tap_after(0.1, UPK_DEVICE_TOUCH, 0, 0);
    assert_story(CLICKS, "click click");
    assert_int_equal(upk_pointer_next_question(stage.pointer)->device, UPK_DEVICE_TOUCH);
}

TEST(ten_lost_answers_hold_up_input_no_longer_than_one)
{
    for (int deferred = 0; deferred < 2; deferred++) {
        open_scene((upk_pointer_desc){0}, AT_ONCE);
        for (int i = 0; i < 10; i++)
            click_after(1, on_1);
        for (int frame = 0; frame < 255; frame++)
            neglect_frame(UPK_FOR_PRESS, deferred);
        assert_string_equal(story(~HOVERS), "");
        click_after(1, on_5);
        neglect_frame(UPK_FOR_PRESS, false);
        stage_frame();
        assert_string_equal(story(~HOVERS), "cancel cancel cancel cancel cancel cancel cancel "
                                            "cancel cancel cancel press5 release5 click5");
    }
}

TEST(lost_drops_behind_a_lost_one_each_wait_only_a_moment)
{
    for (int i = 0; i < 3; i++) {
        down(on_1);
        up(on_5);
    }
    for (int frame = 0; frame < 256 + 16 + 15; frame++)
        neglect_frame(UPK_FOR_DROP, true);
    assert_string_equal(story(1U << UPK_EVENT_CANCEL), "cancel1 cancel1");
    neglect_frame(UPK_FOR_DROP, true);
    assert_string_equal(story(1U << UPK_EVENT_CANCEL), "cancel1");
}

TEST(a_line_that_moves_loses_nothing_however_slow_it_is)
{
    stage.lateness = 200;
    for (int i = 0; i < 3; i++) {
        down(on_1);
        up(on_5);
    }
    feed((upk_input){UPK_INPUT_AWAY});
    for (int frame = 0; frame < 1000; frame++)
        stage_frame();
    assert_story(1U << UPK_EVENT_DROP | 1U << UPK_EVENT_CANCEL, "drop1>5 drop1>5 drop1>5");
}

TEST(bad_input_is_refused_and_changes_nothing)
{
    upk_pointer *pointer = stage.pointer, *other;
    down(on_1);
    assert_status(upk_pointer_feed(pointer, &(upk_input){.at = {NAN, 0}}), UPK_BAD_COORDINATE);
    assert_status(upk_pointer_feed(pointer, &(upk_input){.cursor = 16}), UPK_BAD_CURSOR);
    assert_status(upk_pointer_feed(pointer, &(upk_input){.cursor = -1}), UPK_BAD_CURSOR);
    assert_status(upk_pointer_feed(pointer, &(upk_input){(upk_input_type)9}), UPK_BAD_ENUM);
    assert_status(upk_pointer_feed(pointer, &(upk_input){.device = (upk_device)3}), UPK_BAD_ENUM);
    assert_status(upk_pointer_create(&(upk_pointer_desc){.touch_slack = -1}, &other),
                  UPK_BAD_CLICK_LIMIT);
    assert_status(upk_pointer_create(&(upk_pointer_desc){.double_tap_slack = NAN}, &other),
                  UPK_BAD_CLICK_LIMIT);
    assert_status(upk_pointer_feed(pointer, NULL), UPK_NULL_ARGUMENT);
    assert_status(upk_pointer_answer(pointer, 0, stage.result), UPK_NO_QUESTION);
    assert_status(upk_pointer_answer(pointer, 5, stage.result), UPK_UNKNOWN_TICKET);
    assert_status(upk_pointer_answer(NULL, 5, stage.result), UPK_NULL_ARGUMENT);
    assert_status(upk_pointer_send(pointer, stage.queue), UPK_NO_QUESTION);
    assert_status(upk_pointer_defer(pointer, 1), UPK_NO_QUESTION);
    assert_status(upk_pointer_create(&(upk_pointer_desc){NAN}, &other), UPK_BAD_CLICK_LIMIT);
    assert_int_equal(upk_pointer_cursor(pointer, 99)->hover.id, UPK_NONE);
    up(on_1);
    assert_story(~0U, "enter1 press1 release1 click1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            hovering_enters_and_leaves_whether_the_cursor_or_the_scene_moves, set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_hover_that_lands_after_the_cursor_has_gone_enters_nothing,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_click_keeps_the_target_of_its_press, set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_click_on_a_blocker_names_nothing_and_says_so, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(a_quick_click_waits_for_its_own_answer_and_not_the_hovers,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(more_clicks_than_the_ring_holds_all_come_in_order, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(
            a_double_click_is_two_quick_clicks_on_one_thing_in_one_place, set_up, stage_close),
        cmocka_unit_test_setup_teardown(time_that_runs_backwards_or_is_nan_makes_only_single_clicks,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(
            slow_clicks_cycle_through_a_stack_and_a_drag_takes_the_one_last_clicked, set_up,
            stage_close),
        cmocka_unit_test_setup_teardown(without_cycling_every_click_names_the_top, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(a_drag_hovers_and_drops_on_what_is_under_the_dragged_thing,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(
            a_drag_from_nothing_is_a_box_and_two_unread_boxes_keep_their_own_ids, set_up,
            stage_close),
        cmocka_unit_test_setup_teardown(a_lasso_holds_what_it_goes_round_however_long_it_grows,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_press_that_may_not_move_is_cancelled_when_it_does, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(fingers_keep_their_own_targets_and_all_get_to_hover, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(
            stray_releases_and_second_buttons_are_ignored_and_a_second_press_cancels_the_first,
            set_up, stage_close),
        cmocka_unit_test_setup_teardown(losing_the_focus_cancels_drags_but_not_the_clicks_before_it,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(
            a_lost_answer_cancels_with_its_cause_and_the_next_click_works, set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_question_that_the_queue_refuses_cancels, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(an_answer_that_never_comes_holds_up_input_only_so_long,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_ticket_that_is_used_again_never_answers_its_old_question,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(deleting_a_dragged_thing_cancels_the_drag, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(
            a_click_on_a_thing_deleted_meanwhile_does_not_fall_to_the_one_behind, set_up,
            stage_close),
        cmocka_unit_test_setup_teardown(an_answer_that_waits_in_line_goes_stale_too, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(unread_events_stop_naming_a_deleted_thing, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(
            a_box_keeps_its_unread_press_when_the_thing_that_it_began_on_is_deleted, set_up,
            stage_close),
        cmocka_unit_test_setup_teardown(
            an_unread_click_that_cycles_is_cancelled_with_the_thing_that_was_pressed, set_up,
            stage_close),
        cmocka_unit_test_setup_teardown(a_click_a_hover_and_a_drop_on_a_blocker_each_say_where,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_blocker_keeps_its_place_while_its_answer_waits_in_line,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(
            cancelling_one_touch_makes_no_click_and_leaves_the_others_alone, set_up, stage_close),
        cmocka_unit_test_setup_teardown(
            each_device_has_its_own_slack_for_a_press_and_for_a_second_click, set_up, stage_close),
        cmocka_unit_test_setup_teardown(
            a_question_names_its_device_and_two_devices_make_no_double_click, set_up, stage_close),
        cmocka_unit_test_setup_teardown(ten_lost_answers_hold_up_input_no_longer_than_one, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(lost_drops_behind_a_lost_one_each_wait_only_a_moment,
                                        set_up, stage_close),
        cmocka_unit_test_setup_teardown(a_line_that_moves_loses_nothing_however_slow_it_is, set_up,
                                        stage_close),
        cmocka_unit_test_setup_teardown(bad_input_is_refused_and_changes_nothing, set_up,
                                        stage_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
