/* Seeded random input, played against answers that come at once, late, or without memory. */
#include "stage.h"

enum {
    FRAMES = 300,
    MAX_RECORDS = 8000,
    CURSORS = 3
};

/* All of an event that does not tell how late it was. */
typedef struct record {
    double type, cursor, button, modifiers, time, at[2], from[2];
    double id, rank, hit_count, blocked, blocker[2], onto, count, digest, cause, forgiven;
} record;

typedef struct transcript {
    record records[MAX_RECORDS];
    size_t count;
    bool pressed[CURSORS];
    upk_id entered[CURSORS];
} transcript;

static upk_gesture choose_by_modifiers(void *user, const upk_event *press)
{
    (void)user;
    return (upk_gesture)press->modifiers;
}

/* Enters and leaves pair up, and so do presses and their ends. */
static void check_grammar(transcript *seen, const upk_event *event)
{
    upk_event_type type = event->type;
    bool *pressed = &seen->pressed[event->cursor];
    upk_id *entered = &seen->entered[event->cursor];
    if (type == UPK_EVENT_ENTER || type == UPK_EVENT_LEAVE) {
        assert_int_equal(*entered, type == UPK_EVENT_ENTER ? UPK_NONE : event->hit.id);
        *entered = type == UPK_EVENT_ENTER ? event->hit.id : UPK_NONE;
        return;
    }
    if (!event->cause)
        assert_int_equal(*pressed, type != UPK_EVENT_PRESS && type != UPK_EVENT_DOUBLE_CLICK);
    *pressed = type == UPK_EVENT_PRESS || type == UPK_EVENT_RELEASE ||
               type == UPK_EVENT_DRAG_START || type == UPK_EVENT_DRAG;
}

static void read_events(transcript *seen)
{
    for (const upk_event *event; (event = upk_pointer_next_event(stage.pointer));) {
        check_grammar(seen, event);
        if (event->type == UPK_EVENT_ENTER || event->type == UPK_EVENT_LEAVE)
            continue;
        uint32_t digest = 0;
        for (size_t i = 0; i < event->id_count; i++)
            digest = 31 * digest + (uint32_t)event->ids[i];
        assert_in_range(seen->count, 0, MAX_RECORDS - 1);
        seen->records[seen->count++] = (record){event->type,
                                                event->cursor,
                                                event->button,
                                                event->modifiers,
                                                event->time,
                                                {event->at.x, event->at.y},
                                                {event->from.x, event->from.y},
                                                (double)event->hit.id,
                                                (double)event->rank,
                                                (double)event->hit_count,
                                                event->blocked,
                                                {event->blocker.pixel.x, event->blocker.pixel.y},
                                                (double)event->onto.id,
                                                (double)event->id_count,
                                                digest,
                                                event->cause,
                                                event->forgiven};
    }
}

static void scatter_things(uint64_t *seed)
{
    for (int i = 0; i < MAX_THINGS; i++)
        stage.things[i] = (upk_sprite){
            i == 7 ? UPK_BLOCKER : (upk_id)i + 1,
            {(float)random_below(seed, 28), (float)random_below(seed, 28),
             (float)(4 + random_below(seed, 30)), (float)(4 + random_below(seed, 30))}};
}

/* Stray releases, second buttons, places off screen and time that runs backwards all occur. */
static void feed_random_input(uint64_t *seed, upk_vec2 places[CURSORS])
{
    int cursor = random_below(seed, 3) ? 0 : random_below(seed, CURSORS);
    int luck = random_below(seed, 100);
    upk_input input = {
        .cursor = cursor, .button = !random_below(seed, 8), .device = (upk_device)cursor};
    input.type = luck < 25   ? UPK_INPUT_MOVE
                 : luck < 55 ? UPK_INPUT_DOWN
                 : luck < 94 ? UPK_INPUT_UP
                 : luck < 96 ? UPK_INPUT_CANCEL
                 : luck < 99 ? UPK_INPUT_AWAY
                             : UPK_INPUT_ABORT;
    if (luck < 20) {
        places[cursor].x = random_between(seed, -4, STAGE_SIZE + 4);
        places[cursor].y = random_between(seed, -4, STAGE_SIZE + 4);
    }
    input.at = places[cursor];
    input.modifiers = (uint32_t)random_below(seed, 4);
    input.time = stage.time += random_between(seed, -0.02F, 0.2F);
    upk_status status = upk_pointer_feed(stage.pointer, &input);
    assert_ok(status == UPK_NO_MEMORY ? upk_pointer_feed(stage.pointer, &input) : status);
}

static void play(uint64_t seed, transcript *seen)
{
    upk_vec2 places[CURSORS] = {{0, 0}};
    memset(seen, 0, sizeof *seen);
    stage.through = seed % 2;
    scatter_things(&seed);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int inputs = random_below(&seed, 4); inputs > 0; inputs--)
            feed_random_input(&seed, places);
        stage_frame();
        read_events(seen);
    }
    assert_ok(upk_pointer_feed(stage.pointer, &(upk_input){UPK_INPUT_ABORT}));
    for (int cursor = 0; cursor < CURSORS; cursor++)
        assert_ok(upk_pointer_feed(stage.pointer, &(upk_input){UPK_INPUT_AWAY, cursor}));
    for (int frame = 0; frame < 4 * FRAMES; frame++) {
        stage_frame();
        read_events(seen);
    }
    for (int cursor = 0; cursor < CURSORS; cursor++)
        assert_false(seen->pressed[cursor] || seen->entered[cursor]);
}

static const upk_pointer_desc desc = {.cycle = true, .choose = choose_by_modifiers};
static transcript prompt, late;

TEST(answers_up_to_five_frames_late_give_the_same_events_as_answers_at_once)
{
    size_t counts[UPK_EVENT_CANCEL + 1] = {0}, cycled = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        stage_open(desc, 0, AT_ONCE);
        play(seed, &prompt);
        for (size_t i = 0; i < prompt.count; i++) {
            counts[(int)prompt.records[i].type]++;
            cycled += prompt.records[i].rank > 0;
        }
        for (int variant = 0; variant < 3; variant++) {
            stage_open(desc, 1 + (int)(seed % 3), variant ? 4 : 0);
            stage.jitter = variant == 2 ? seed : 0;
            play(seed, &late);
            assert_int_equal(late.count, prompt.count);
            assert_memory_equal(late.records, prompt.records, prompt.count * sizeof(record));
        }
    }
    for (int type = UPK_EVENT_PRESS; type <= UPK_EVENT_CANCEL; type++)
        assert_true(counts[type] > 50);
    assert_true(cycled > 50);
}

static int rank_by_id(void *user, upk_id id)
{
    (void)user;
    return (int)(id % 3);
}

/* Things jump about under a still cursor, which clicks now and then. */
static void play_among_movers(uint64_t seed, transcript *seen)
{
    memset(seen, 0, sizeof *seen);
    stage.priority = rank_by_id;
    for (int frame = 0; frame < FRAMES + 20; frame++) {
        if (!random_below(&seed, 3))
            scatter_things(&seed);
        upk_input input = {UPK_INPUT_TICK, .at = {8, 8}, .time = frame / 30.0};
        assert_ok(upk_pointer_feed(stage.pointer, &input));
        if (frame < FRAMES && !random_below(&seed, 3)) {
            input.type = (upk_input_type)random_below(&seed, UPK_INPUT_UP + 1);
            assert_ok(upk_pointer_feed(stage.pointer, &input));
        }
        stage_frame();
        read_events(seen);
    }
}

TEST(late_answers_forgive_the_same_presses_while_the_ring_has_room_for_every_hover)
{
    size_t forgiven = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        upk_pointer_desc forgiving = {.cycle = seed % 2, .forgive_time = 0.2};
        stage_open(forgiving, 0, AT_ONCE);
        play_among_movers(seed, &prompt);
        for (size_t i = 0; i < prompt.count; i++)
            forgiven += prompt.records[i].forgiven > 0;
        for (int variant = 0; variant < 4; variant++) {
            stage_open(forgiving, 3, variant < 3 ? variant : 2);
            stage.jitter = variant == 3 ? seed : 0;
            play_among_movers(seed, &late);
            assert_int_equal(late.count, prompt.count);
            assert_memory_equal(late.records, prompt.records, prompt.count * sizeof(record));
        }
    }
    assert_true(forgiven > 200);
}

TEST(a_press_in_line_picks_from_the_frame_in_which_it_came)
{
    stage_open(desc, 0, 4);
    for (upk_id id = 1; id <= 3; id++) {
        stage.things[0] = (upk_sprite){id, {0, 0, 9, 9}};
        assert_ok(upk_pointer_feed(stage.pointer, &(upk_input){UPK_INPUT_DOWN}));
        assert_ok(upk_pointer_feed(stage.pointer, &(upk_input){UPK_INPUT_UP}));
        stage_frame();
    }
    for (int frame = 0; frame < 5; frame++)
        stage_frame();
    upk_id wanted = 1;
    for (const upk_event *event; (event = upk_pointer_next_event(stage.pointer));)
        if (event->type == UPK_EVENT_CLICK)
            assert_true(event->hit.id == wanted++ && event->age == 5);
    assert_int_equal(wanted, 4);
}

TEST(a_pointer_that_has_grown_allocates_nothing)
{
    stage_open(desc, 0, 2);
    play(5, &late);
    play(5, &late);
    size_t allocations = stage.books.allocations;
    for (int round = 0; round < 5; round++)
        play(5, &late);
    assert_int_equal(stage.books.allocations, allocations);
}

TEST(each_allocation_may_fail_and_leave_no_press_stuck)
{
    upk_pointer *pointer;
    ledger books = {.fail_at = 1};
    upk_pointer_desc starved = {.allocator = ledger_allocator(&books)};
    assert_status(upk_pointer_create(&starved, &pointer), UPK_NO_MEMORY);

    for (size_t fail_at = 2;; fail_at++) {
        stage_open(desc, 0, 1);
        stage.books.fail_at = fail_at;
        play(3, &late);
        assert_true(late.count > 100);
        if (stage.books.allocations < fail_at)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            answers_up_to_five_frames_late_give_the_same_events_as_answers_at_once, NULL,
            stage_close),
        cmocka_unit_test_setup_teardown(
            late_answers_forgive_the_same_presses_while_the_ring_has_room_for_every_hover, NULL,
            stage_close),
        cmocka_unit_test_setup_teardown(a_press_in_line_picks_from_the_frame_in_which_it_came, NULL,
                                        stage_close),
        cmocka_unit_test_setup_teardown(a_pointer_that_has_grown_allocates_nothing, NULL,
                                        stage_close),
        cmocka_unit_test_setup_teardown(each_allocation_may_fail_and_leave_no_press_stuck, NULL,
                                        stage_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
