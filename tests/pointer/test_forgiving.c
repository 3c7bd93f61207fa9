/* Presses that go to what the cursor was just over. Each story is played at once and late. */
#include "stage.h"

#include <math.h>
#include <stdio.h>

enum {
    HOUSE = 1,
    UNIT,
    OTHER_UNIT,
    RING = 3 /* enough for every hover at the lateness of these stories */
};

#define FRAME (1.0 / 64)

static const upk_vec2 spot = {20, 20};
static const upk_pointer_desc forgiving = {.forgive_time = 8 * FRAME};
static int lateness;
static upk_device device;
static upk_event last_read;

static int units_first(void *user, upk_id id)
{
    (void)user;
    return id >= UNIT;
}

static void feed(upk_input_type type, upk_vec2 at)
{
    upk_input input = {type, .at = at, .time = stage.time, .device = device};
    assert_ok(upk_pointer_feed(stage.pointer, &input));
}

static void open_with(upk_pointer_desc desc)
{
    stage_open(desc, RING, lateness);
    stage.priority = units_first;
    device = UPK_DEVICE_MOUSE;
    feed(UPK_INPUT_MOVE, spot);
}

/* Only this lies under the spot, for so many frames. */
static void show(upk_id id, int frames)
{
    stage.things[1] = (upk_sprite){id, {18, 18, 4, 4}};
    for (int i = 0; i < frames; i++) {
        feed(UPK_INPUT_TICK, spot);
        stage_frame();
        stage.time += FRAME;
    }
}

static void click(upk_vec2 at)
{
    feed(UPK_INPUT_DOWN, at);
    feed(UPK_INPUT_UP, at);
    show(stage.things[1].id, 1);
}

/* The events but for hovers, with a star on those that are forgiven. No time passes. */
static const char *story(void)
{
    static const char *const names[] = {"",      "",       "",      "press", "release",
                                        "click", "double", "start", "drag",  "drop",
                                        "box",   "lasso",  "cancel"};
    static char told[256];
    for (int i = 0; i < 12; i++)
        stage_frame();
    told[0] = 0;
    for (const upk_event *event; (event = upk_pointer_next_event(stage.pointer));) {
        if (event->type <= UPK_EVENT_LEAVE || event->type == UPK_EVENT_RELEASE)
            continue;
        size_t length = strlen(told);
        snprintf(told + length, sizeof told - length, "%s%s%.0d%s", length ? " " : "",
                 names[event->type], (int)event->hit.id, event->forgiven ? "*" : "");
        last_read = *event;
    }
    return told;
}

/* A unit stands under the still cursor for a second, and has then been gone so many frames. */
static void pass_by(upk_pointer_desc desc, upk_id then, int frames)
{
    open_with(desc);
    show(UNIT, 64);
    show(then, frames - 1);
}

#define TAKEN "press2* click2*"
#define MISSED "press click"

TEST(a_miss_goes_to_what_was_hovered_until_the_time_is_up)
{
    for (int frames = 1; frames <= 9; frames++) {
        pass_by(forgiving, UPK_NONE, frames);
        click(spot);
        assert_string_equal(story(), frames <= 8 ? TAKEN : MISSED);
    }
}

TEST(nothing_is_forgiven_unless_a_time_is_set)
{
    pass_by((upk_pointer_desc){.slack = 25}, UPK_NONE, 1);
    click(spot);
    assert_string_equal(story(), MISSED);

    open_with((upk_pointer_desc){0});
    show(UNIT, 1);
    click(spot);
    show(UPK_NONE, 1);
    click(spot);
    assert_string_equal(story(), "press2 click2 " MISSED);
}

TEST(a_blocker_or_a_lower_priority_gives_way_and_an_equal_does_not)
{
    pass_by(forgiving, UPK_BLOCKER, 4);
    click(spot);
    assert_string_equal(story(), TAKEN);
    assert_true(last_read.blocked && last_read.blocker.id == UPK_BLOCKER);
    assert_true(last_read.id_count == 1 && last_read.hit_count == 1);

    pass_by(forgiving, HOUSE, 4);
    click(spot);
    assert_string_equal(story(), TAKEN);
    assert_int_equal(upk_pointer_cursor(stage.pointer, 0)->hover.id, HOUSE);

    pass_by(forgiving, OTHER_UNIT, 1);
    click(spot);
    assert_string_equal(story(), "press3 click3");
}

TEST(of_several_hovers_the_highest_priority_wins_and_then_the_latest)
{
    static const struct {
        upk_id second;
        int frames;
        const char *told;
    } cases[] = {
        {HOUSE, 3, TAKEN}, {HOUSE, 9, "press1* click1*"}, {OTHER_UNIT, 3, "press3* click3*"}};
    for (int i = 0; i < 3; i++) {
        pass_by(forgiving, cases[i].second, cases[i].frames);
        show(UPK_NONE, 1);
        click(spot);
        assert_string_equal(story(), cases[i].told);
    }
}

TEST(a_cursor_that_has_moved_past_the_slack_is_not_forgiven)
{
    for (int beyond = 0; beyond < 2; beyond++) {
        pass_by(forgiving, UPK_NONE, 2);
        click((upk_vec2){spot.x + 8 + beyond, spot.y});
        assert_string_equal(story(), beyond ? MISSED : TAKEN);

        pass_by((upk_pointer_desc){.forgive_time = 1, .slack = 10}, UPK_NONE, 2);
        click((upk_vec2){spot.x, spot.y + 20 + beyond});
        assert_string_equal(story(), beyond ? MISSED : TAKEN);
    }
}

TEST(without_ticks_or_with_a_clock_that_does_not_advance_nothing_is_forgiven)
{
    static const double times[] = {1, 0, -FRAME, NAN, FRAME};
    for (int i = 0; i < 5; i++) {
        open_with(forgiving);
        show(UNIT, 0);
        stage_frame();
        show(UPK_NONE, 0);
        stage.time = times[i];
        click(spot);
        assert_string_equal(story(), i == 4 ? TAKEN : MISSED);
    }
}

TEST(leaving_the_window_or_losing_the_focus_clears_the_hovers)
{
    for (upk_input_type type = UPK_INPUT_AWAY; type <= UPK_INPUT_ABORT; type++) {
        pass_by(forgiving, UPK_NONE, 1);
        feed(type, spot);
        click(spot);
        assert_string_equal(story(), MISSED);
    }
}

TEST(a_pen_is_forgiven_but_not_a_finger_nor_another_device_than_the_one_that_hovered)
{
    for (upk_device hovers = 0; hovers <= UPK_DEVICE_PEN; hovers++) {
        for (upk_device presses = 0; presses <= UPK_DEVICE_PEN; presses++) {
            open_with(forgiving);
            device = hovers;
            feed(UPK_INPUT_MOVE, spot);
            show(UNIT, 2);
            show(UPK_NONE, 1);
            device = presses;
            click(spot);
            assert_string_equal(story(),
                                hovers == presses && hovers != UPK_DEVICE_TOUCH ? TAKEN : MISSED);
        }
    }
    open_with(forgiving);
    device = UPK_DEVICE_TOUCH;
    show(UNIT, 1);
    click(spot);
    show(UPK_NONE, 1);
    click(spot);
    assert_string_equal(story(), "press2 click2 " MISSED);
}

TEST(hovers_after_a_press_or_during_an_earlier_one_do_not_count)
{
    pass_by(forgiving, UPK_NONE, 2);
    click(spot);
    show(OTHER_UNIT, 4);
    assert_string_equal(story(), TAKEN);

    pass_by((upk_pointer_desc){.double_time = -1, .forgive_time = 1}, UNIT, 1);
    feed(UPK_INPUT_DOWN, spot);
    show(UNIT, 2);
    feed(UPK_INPUT_UP, spot);
    show(UPK_NONE, 1);
    click(spot);
    assert_string_equal(story(), "press2 click2 " MISSED);
}

TEST(a_double_click_stays_with_its_first_target)
{
    pass_by(forgiving, UPK_NONE, 2);
    click(spot);
    show(UPK_NONE, 16);
    click(spot);
    assert_string_equal(story(), TAKEN " " TAKEN " double2*");

    open_with(forgiving);
    show(HOUSE, 1);
    click(spot);
    show(UNIT, 2);
    show(HOUSE, 1);
    click(spot);
    assert_string_equal(story(), "press1 click1 press1 click1 double1");
}

TEST(a_unit_that_passes_does_not_break_into_a_cycle)
{
    for (int cycle = 0; cycle < 2; cycle++) {
        open_with((upk_pointer_desc){.cycle = cycle, .forgive_time = 1});
        show(HOUSE, 1);
        click(spot);
        show(UNIT, 64);
        show(HOUSE, 1);
        click(spot);
        assert_string_equal(story(),
                            cycle ? "press1 click1 press1 click1" : "press1 click1 " TAKEN);
    }
}

static void press_and_move(upk_id then)
{
    pass_by(forgiving, then, 2);
    feed(UPK_INPUT_DOWN, spot);
    feed(UPK_INPUT_UP, (upk_vec2){40, 40});
}

TEST(a_press_that_moves_drags_or_boxes_as_if_it_had_not_been_forgiven)
{
    press_and_move(UPK_NONE);
    assert_string_equal(story(), "press2* box");
    press_and_move(HOUSE);
    assert_string_equal(story(), "press2* start1 drag1 drop1");
    assert_int_equal(last_read.hit_count, 1);

    press_and_move(HOUSE);
    show(HOUSE, 12);
    upk_pointer_forget(stage.pointer, UNIT);
    assert_string_equal(story(), "press start1 drag1 drop1");
}

static void forget(upk_id id)
{
    upk_pointer_forget(stage.pointer, id);
    upk_queue_forget(stage.queue, id);
}

TEST(a_forgotten_thing_gets_no_click_and_neither_does_an_older_hover)
{
    pass_by(forgiving, OTHER_UNIT, 2);
    show(UPK_NONE, 3);
    forget(OTHER_UNIT);
    click(spot);
    assert_string_equal(story(), MISSED);

    /* Late, the hover is still on its way, and has the house behind the unit. */
    open_with(forgiving);
    stage.through = true;
    stage.things[0] = (upk_sprite){HOUSE, {18, 18, 4, 4}};
    show(UNIT, 1);
    forget(UNIT);
    stage.things[0].id = stage.things[1].id = UPK_NONE;
    click(spot);
    assert_string_equal(story(), MISSED);
}

TEST(forgetting_cancels_a_forgiven_press_and_leaves_nothing_to_drag)
{
    pass_by(forgiving, UPK_NONE, 4);
    click(spot);
    forget(UNIT);
    assert_string_equal(story(), lateness == AT_ONCE ? "cancel2*" : "cancel");

    pass_by(forgiving, HOUSE, 2);
    feed(UPK_INPUT_DOWN, spot);
    assert_string_equal(story(), "press2*");
    show(UPK_NONE, 0);
    forget(HOUSE);
    feed(UPK_INPUT_UP, (upk_vec2){40, 40});
    assert_string_equal(story(), "box");
}

TEST(a_press_waits_four_frames_for_an_earlier_hover_and_then_goes_on_without_it)
{
    for (int frames = 3; frames <= 5; frames++) {
        open_with(forgiving);
        assert_non_null(upk_pointer_next_question(stage.pointer));
        assert_ok(upk_pointer_defer(stage.pointer, 1000));
        stage.time += FRAME;
        feed(UPK_INPUT_DOWN, spot);
        stage_answer(&upk_pointer_next_question(stage.pointer)->query);
        show(UPK_NONE, frames);
        upk_fragment fragment = {{UNIT}};
        upk_patch patch = {{0, 0, 1, 1}, .fragments = &fragment, .fragment_count = 1};
        assert_ok(upk_patch_pick(&patch, &(upk_view){1, 1}, &(upk_query){0}, stage.result));
        assert_ok(upk_pointer_answer(stage.pointer, 1000, stage.result));
        feed(UPK_INPUT_UP, spot);
        assert_string_equal(story(), frames <= 4 ? TAKEN : MISSED);
    }
}

TEST(limits_that_are_negative_or_nan_are_refused_by_name)
{
    static const upk_pointer_desc bad[] = {{.forgive_time = -1}, {.forgive_time = NAN}};
    for (int i = 0; i < 2; i++) {
        upk_pointer *pointer;
        upk_status status = upk_pointer_create(&bad[i], &pointer);
        assert_status(status, UPK_BAD_CLICK_LIMIT);
        assert_non_null(strstr(upk_status_text(status), "forgive_time"));
    }
}

#define STORY(name) cmocka_unit_test_teardown(name, stage_close)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORY(a_miss_goes_to_what_was_hovered_until_the_time_is_up),
        STORY(nothing_is_forgiven_unless_a_time_is_set),
        STORY(a_blocker_or_a_lower_priority_gives_way_and_an_equal_does_not),
        STORY(of_several_hovers_the_highest_priority_wins_and_then_the_latest),
        STORY(a_cursor_that_has_moved_past_the_slack_is_not_forgiven),
        STORY(without_ticks_or_with_a_clock_that_does_not_advance_nothing_is_forgiven),
        STORY(leaving_the_window_or_losing_the_focus_clears_the_hovers),
        STORY(a_pen_is_forgiven_but_not_a_finger_nor_another_device_than_the_one_that_hovered),
        STORY(hovers_after_a_press_or_during_an_earlier_one_do_not_count),
        STORY(a_double_click_stays_with_its_first_target),
        STORY(a_unit_that_passes_does_not_break_into_a_cycle),
        STORY(a_press_that_moves_drags_or_boxes_as_if_it_had_not_been_forgiven),
        STORY(a_forgotten_thing_gets_no_click_and_neither_does_an_older_hover),
        STORY(forgetting_cancels_a_forgiven_press_and_leaves_nothing_to_drag),
        STORY(a_press_waits_four_frames_for_an_earlier_hover_and_then_goes_on_without_it),
        STORY(limits_that_are_negative_or_nan_are_refused_by_name),
    };
    lateness = AT_ONCE;
    int failed = cmocka_run_group_tests_name("at once", tests, NULL, NULL);
    lateness = 1;
    return failed + cmocka_run_group_tests_name("late", tests, NULL, NULL);
}
