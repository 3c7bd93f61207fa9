/* What goes into a pointer and what comes out. */
#include "pointer/pointer.h"

#include "base/maths.h"

enum {
    MOST_EVENTS_OF_A_STEP = UPK_MAX_CURSORS, /* an abort */
    MOST_EVENTS_OF_FORGETTING = 2 * UPK_MAX_CURSORS
};

upk_status upk_pointer_create(const upk_pointer_desc *desc, upk_pointer **pointer)
{
    if (!pointer)
        return UPK_NULL_ARGUMENT;
    *pointer = NULL;
    upk_pointer_desc settings = desc ? *desc : (upk_pointer_desc){0};
    if (!(settings.slack >= 0 && !isnan(settings.double_time)))
        return UPK_BAD_CLICK_LIMIT;
    if (settings.slack == 0)
        settings.slack = 4;
    if (settings.double_time == 0)
        settings.double_time = 0.4;

    *pointer = upk_allocate(&settings.allocator, sizeof **pointer);
    if (!*pointer)
        return UPK_NO_MEMORY;
    (*pointer)->desc = settings;
    (*pointer)->frame = 1;
    return UPK_OK;
}

void upk_pointer_destroy(upk_pointer *pointer)
{
    if (!pointer)
        return;
    const upk_allocator *allocator = &pointer->desc.allocator;
    for (int i = 0; i < UPK_MAX_CURSORS; i++)
        UPK_FREE(allocator, pointer->tracks[i].lasso);
    UPK_FREE(allocator, pointer->steps);
    UPK_FREE(allocator, pointer->hits);
    UPK_FREE(allocator, pointer->events);
    UPK_FREE(allocator, pointer->ids);
    upk_release(allocator, pointer, sizeof *pointer);
}

bool upk_pointer_make_room(upk_pointer *pointer)
{
    if (pointer->events_read == pointer->events.count)
        pointer->events_read = pointer->events.count = 0;
    return UPK_RESERVE(&pointer->desc.allocator, pointer->events,
                       pointer->events.count + MOST_EVENTS_OF_A_STEP + MOST_EVENTS_OF_FORGETTING);
}

/* Input */

static bool has_place(const upk_input *input)
{
    return input->type != UPK_INPUT_AWAY && input->type != UPK_INPUT_ABORT;
}

static upk_status check_input(const upk_input *input)
{
    if ((unsigned)input->type > UPK_INPUT_ABORT)
        return UPK_BAD_ENUM;
    if (input->cursor < 0 || input->cursor >= UPK_MAX_CURSORS)
        return UPK_BAD_CURSOR;
    return !has_place(input) || upk_is_sane2(input->at) ? UPK_OK : UPK_BAD_COORDINATE;
}

static void add_step(upk_pointer *pointer, upk_input input, upk_input_type type)
{
    input.type = type;
    upk_input_step *step = &pointer->steps.at[pointer->steps.count++];
    *step = (upk_input_step){.serial = ++pointer->serial, .input = input};
    if (type == UPK_INPUT_DOWN) {
        step->asking = UPK_TO_ASK;
        step->question = upk_question_at(&input, UPK_FOR_PRESS, UPK_NONE);
    }
}

/* A button that is ignored still says where the cursor is. A release moves there first, so that a
 * flick with no move in between is a drag. */
static void feed_placed(upk_pointer *pointer, upk_track *track, const upk_input *input)
{
    bool same_button = track->holds && input->button == track->held_button;
    bool press = input->type == UPK_INPUT_DOWN && (!track->holds || same_button);
    bool moved = input->at.x != track->fed.at.x || input->at.y != track->fed.at.y;
    if (press) {
        add_step(pointer, *input, UPK_INPUT_DOWN);
        track->holds = true;
        track->held_button = input->button;
    } else if (moved || !track->present) {
        add_step(pointer, *input, UPK_INPUT_MOVE);
    }
    if (input->type == UPK_INPUT_UP && same_button) {
        add_step(pointer, *input, UPK_INPUT_UP);
        track->holds = false;
    }
    track->fed = *input;
    track->present = true;
}

upk_status upk_pointer_feed(upk_pointer *pointer, const upk_input *input)
{
    upk_status status = pointer && input ? check_input(input) : UPK_NULL_ARGUMENT;
    if (status)
        return status;
    if (!UPK_RESERVE(&pointer->desc.allocator, pointer->steps, pointer->steps.count + 2))
        return UPK_NO_MEMORY;
    pointer->in_hand = NULL;

    upk_track *track = &pointer->tracks[input->cursor];
    if (has_place(input))
        feed_placed(pointer, track, input);
    else
        add_step(pointer, *input, input->type);
    if (input->type == UPK_INPUT_AWAY)
        track->present = false;
    if (input->type == UPK_INPUT_ABORT)
        for (int i = 0; i < UPK_MAX_CURSORS; i++)
            pointer->tracks[i].holds = false;
    upk_pointer_advance(pointer);
    return UPK_OK;
}

/* Output */

const upk_event *upk_pointer_next_event(upk_pointer *pointer)
{
    if (!pointer || pointer->events_read == pointer->events.count)
        return NULL;
    const upk_unread *unread = &pointer->events.at[pointer->events_read++];
    upk_event *event = &pointer->current;
    *event = unread->event;
    if (event->id_count)
        event->ids = event->hit.id ? &event->hit.id : pointer->ids.at + unread->first_id;
    return event;
}

const upk_cursor *upk_pointer_cursor(const upk_pointer *pointer, int cursor)
{
    static const upk_cursor absent;
    bool known = pointer && cursor >= 0 && cursor < UPK_MAX_CURSORS;
    return known ? &pointer->tracks[cursor].shown : &absent;
}

/* Forgetting */

static size_t drop_id(upk_id *ids, size_t count, upk_id id)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (ids[i] != id)
            ids[kept++] = ids[i];
    return kept;
}

/* The cursors whose latest ENTER, and whose latest RELEASE, was taken out: a bit each. */
typedef struct censored_cursors {
    uint32_t unentered, unreleased;
} censored_cursors;

/* Whether an unread PRESS went on without its target, as a box or a lasso. */
static bool press_became_area(const upk_pointer *pointer, const upk_unread *press)
{
    const upk_unread *end = pointer->events.at + pointer->events.count;
    for (const upk_unread *next = press + 1; next < end; next++)
        if (next->event.cursor == press->event.cursor && next->event.type > UPK_EVENT_LEAVE)
            return next->event.hit.id == UPK_NONE;
    return true;
}

/* Rewrites an unread event so that it does not lead to the id. False if it has to go. */
static bool censor_event(upk_pointer *pointer, upk_unread *unread, upk_id id,
                         censored_cursors *cursors)
{
    upk_event *event = &unread->event;
    uint32_t cursor = 1U << event->cursor;
    if (event->id_count && !event->hit.id)
        event->id_count = drop_id(pointer->ids.at + unread->first_id, event->id_count, id);
    /* A click that cycles names another thing than its press did, and still goes with it. */
    bool orphan = event->type == UPK_EVENT_CLICK && cursors->unreleased & cursor;
    if (event->type > UPK_EVENT_LEAVE)
        cursors->unreleased &= ~cursor;
    if (event->hit.id != id && event->onto.id != id && !orphan)
        return true;

    switch (event->type) {
    case UPK_EVENT_ENTER:
        cursors->unentered |= cursor;
        return false;
    case UPK_EVENT_LEAVE:
        return !(cursors->unentered & cursor);
    case UPK_EVENT_PRESS:
        event->hit = (upk_hit){0};
        event->rank = event->hit_count = 0;
        return press_became_area(pointer, unread);
    case UPK_EVENT_RELEASE:
        cursors->unreleased |= cursor;
        return false;
    case UPK_EVENT_CLICK:
    case UPK_EVENT_DROP:
    case UPK_EVENT_CANCEL:
        event->type = UPK_EVENT_CANCEL;
        event->onto = (upk_hit){0};
        event->id_count = 0;
        return true;
    default:
        return false;
    }
}

static void censor_events(upk_pointer *pointer, upk_id id)
{
    censored_cursors cursors = {0};
    size_t kept = pointer->events_read;
    for (size_t i = kept; i < pointer->events.count; i++)
        if (censor_event(pointer, &pointer->events.at[i], id, &cursors))
            pointer->events.at[kept++] = pointer->events.at[i];
    pointer->events.count = kept;
}

static void forget_in_track(upk_pointer *pointer, upk_track *track, upk_id id)
{
    if (track->pressed && track->press.hit.id == id)
        upk_track_cancel(pointer, track, UPK_OK);
    if (track->shown.hover.id == id)
        upk_track_hover(pointer, track, NULL);
    if (track->to_click.id == id) {
        track->to_click = track->press.hit;
        track->rank_to_click = track->press.rank;
    }
    if (track->last_click.id == id)
        track->last_click.valid = false;
}

void upk_pointer_forget(upk_pointer *pointer, upk_id id)
{
    if (!pointer || id == UPK_NONE)
        return;
    for (int i = 0; i < UPK_MAX_CURSORS; i++)
        forget_in_track(pointer, &pointer->tracks[i], id);
    censor_events(pointer, id);

    /* An answer that waits in line has gone stale. */
    for (size_t i = 0; i < pointer->steps.count; i++) {
        upk_input_step *step = &pointer->steps.at[i];
        if (step->question.purpose == UPK_FOR_AREA && step->count)
            step->count = drop_id(pointer->ids.at + step->first, step->count, id);
        else
            for (size_t rank = 0; rank < step->count; rank++)
                step->lost |= pointer->hits.at[step->first + rank].id == id;
    }
}
