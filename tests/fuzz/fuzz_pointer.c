/* Any input to a pointer, answered early, late or never, with its events applied to a selection.
 * Presses and their ends take turns, and so do enters and leaves. */
#include "back_end.h"

enum {
    CURSORS = 3
};

#define TICK 0.125 /* seconds */

static struct {
    bool pressed;
    upk_id entered;
} cursors[UPK_MAX_CURSORS];

static bool forgives;
static double now;
static upk_pointer *pointer;
static upk_selection *selection;
static upk_queue *queue;
static const upk_view view = {24, 24};

static upk_gesture choose(void *user, const upk_event *press)
{
    (void)user;
    REQUIRE(press->type == UPK_EVENT_PRESS && !press->forgiven);
    return (upk_gesture)fuzz_enum(4);
}

static void select_ids(const upk_id *ids, size_t count)
{
    upk_select how = (upk_select)fuzz_enum(4);
    size_t before = upk_selection_count(selection);
    upk_status status = upk_selection_apply(selection, how, ids, count);
    REQUIRE(!status || upk_selection_count(selection) == before);
    const upk_id *held = upk_selection_ids(selection);
    for (size_t i = 0; i < upk_selection_count(selection); i++) {
        REQUIRE(fuzz_was_given(held[i]) && upk_selection_has(selection, held[i]));
        for (size_t j = 0; j < i; j++)
            REQUIRE(held[j] != held[i]);
    }
}

/* Only a press that has not moved is forgiven, and only when that was asked for. */
static void check_forgiven(const upk_event *event)
{
    REQUIRE(forgives && event->hit.id && event->rank == 0 && event->hit_count > 0);
    REQUIRE((event->type >= UPK_EVENT_PRESS && event->type <= UPK_EVENT_DOUBLE_CLICK) ||
            event->type == UPK_EVENT_CANCEL);
}

static void follow(const upk_event *event)
{
    REQUIRE(event->cursor >= 0 && event->cursor < CURSORS);
    REQUIRE(event->hit.id == UPK_NONE || fuzz_was_given(event->hit.id));
    REQUIRE(event->onto.id == UPK_NONE || fuzz_was_given(event->onto.id));
    REQUIRE(event->blocker.id == UPK_NONE || event->blocker.id == UPK_BLOCKER);
    if (event->type != UPK_EVENT_DROP)
        REQUIRE(event->blocked == (event->blocker.id == UPK_BLOCKER));
    if (event->forgiven)
        check_forgiven(event);
    bool *pressed = &cursors[event->cursor].pressed;
    upk_id *entered = &cursors[event->cursor].entered;
    switch (event->type) {
    case UPK_EVENT_ENTER:
        REQUIRE(!*entered && event->hit.id);
        *entered = event->hit.id;
        break;
    case UPK_EVENT_LEAVE:
        REQUIRE(*entered == event->hit.id);
        *entered = UPK_NONE;
        break;
    case UPK_EVENT_PRESS:
        REQUIRE(!*pressed);
        *pressed = true;
        break;
    case UPK_EVENT_RELEASE:
    case UPK_EVENT_DRAG_START:
    case UPK_EVENT_DRAG:
        REQUIRE(*pressed);
        break;
    default:
        REQUIRE(*pressed || event->type == UPK_EVENT_CANCEL ||
                event->type == UPK_EVENT_DOUBLE_CLICK);
        *pressed = false;
        select_ids(event->ids, event->id_count);
    }
}

static int rank_by_id(void *user, upk_id id)
{
    (void)user;
    return (int)(id % 3);
}

static void answer_at_once(upk_query query)
{
    upk_fragment fragments[3];
    for (int i = 0; i < 3; i++) {
        upk_id id = fuzz_id();
        fragments[i] = (upk_fragment){{(uint32_t)id, (uint32_t)(id >> 32)}};
    }
    upk_patch patch = {{0, 0, 1, 1}, .fragments = fragments, (size_t)fuzz_below(4)};
    query = (upk_query){
        .through = fuzz_flag(), .ignore = query.ignore, .priority = forgives ? rank_by_id : NULL};
    upk_patch_pick(&patch, &view, &query, fuzz_result);
    upk_pointer_answer(pointer, 0, fuzz_rarely() ? NULL : fuzz_result);
}

static void run_frame(void)
{
    if (forgives)
        upk_pointer_feed(pointer, &(upk_input){UPK_INPUT_TICK, .time = now += TICK});
    while (!upk_queue_poll(queue, fuzz_result))
        upk_pointer_answer(pointer, upk_result_ending(fuzz_result)->ticket, fuzz_result);
    for (upk_question *question; (question = upk_pointer_next_question(pointer));) {
        int choice = fuzz_below(8);
        if (choice < 4)
            answer_at_once(question->query);
        else if (choice < 7)
            upk_pointer_send(pointer, queue);
        else if (fuzz_flag())
            upk_pointer_defer(pointer, (upk_ticket)fuzz_int());
    }
    back_end_draw(queue, &view);
}

/* For long enough that questions are given up. */
static void neglect_questions(void)
{
    for (int frames = 100 + fuzz_below(200); frames > 0; frames--)
        while (upk_pointer_next_question(pointer)) {
        }
}

static void read_events(void)
{
    for (const upk_event *event; !fuzz_rarely() && (event = upk_pointer_next_event(pointer));)
        follow(event);
}

static void feed_input(void)
{
    upk_input input = {(upk_input_type)(fuzz_rarely() ? fuzz_enum(7) : fuzz_below(3))};
    input.cursor = fuzz_rarely() ? fuzz_below(CURSORS + 1) - 1 : 0;
    input.button = fuzz_rarely();
    /* Forgiving takes a steady hand and clock, which noise would hardly ever give. */
    bool steady = forgives && !fuzz_rarely();
    input.at = steady ? (upk_vec2){fuzz_below(6), 0} : fuzz_vec2();
    input.time = steady ? now += TICK : fuzz_number();
    input.device = steady ? UPK_DEVICE_MOUSE : (upk_device)fuzz_enum(3);
    upk_pointer_feed(pointer, &input);
}

static void call(void)
{
    int choice = fuzz_below(16);
    if (choice < 8) {
        feed_input();
    } else if (choice == 8 && fuzz_rarely()) {
        neglect_questions();
    } else if (choice < 11) {
        run_frame();
    } else if (choice < 14) {
        read_events();
    } else if (choice == 14) {
        upk_id id = fuzz_id();
        upk_pointer_forget(pointer, id);
        back_end_forget(queue, id);
    } else {
        select_ids(upk_selection_ids(selection), upk_selection_count(selection));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_begin(data, size);
    memset(cursors, 0, sizeof cursors);
    upk_pointer_desc desc = {fuzz_number(), fuzz_number(), fuzz_flag(), fuzz_flag() ? choose : NULL,
                             .allocator = fuzz_allocator};
    if (fuzz_flag()) {
        desc.touch_slack = fuzz_number();
        desc.double_tap_slack = fuzz_number();
    }
    if (fuzz_flag())
        desc.forgive_time = fuzz_number();
    forgives = desc.forgive_time > 0;
    now = 0;
    upk_pointer_create(&desc, &pointer);
    REQUIRE(!pointer || desc.forgive_time >= 0);
    upk_selection_create(&fuzz_allocator, &selection);
    queue = back_end_open();
    while (pointer && selection && queue && fuzz_more())
        call();
    upk_queue_destroy(queue);
    upk_selection_destroy(selection);
    upk_pointer_destroy(pointer);
    fuzz_end();
    return 0;
}
