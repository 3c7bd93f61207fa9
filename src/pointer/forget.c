/* Removes a deleted object from the cursors, the unread events and the answers that wait in the
 * line. */
#include "pointer/gestures.h"
#include "pointer/sightings.h"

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

/* Whether the gesture of an unread PRESS continued without its target: as a box, a lasso, or a drag
 * of something else after a forgiven press. */
static bool press_outlived_target(const upk_pointer *pointer, const upk_unread *press, upk_id id)
{
    const upk_unread *end = pointer->events.at + pointer->events.count;
    for (const upk_unread *next = press + 1; next < end; next++)
        if (next->event.cursor == press->event.cursor && next->event.type > UPK_EVENT_LEAVE)
            return next->event.hit.id != id;
    return true;
}

/* Rewrites an unread event so that it no longer refers to the id. False if the event must be
 * removed. */
static bool censor_event(upk_pointer *pointer, upk_unread *unread, upk_id id,
                         censored_cursors *cursors)
{
    upk_event *event = &unread->event;
    uint32_t cursor = 1U << event->cursor;
    if (event->id_count && !event->hit.id)
        event->id_count = drop_id(pointer->ids.at + unread->first_id, event->id_count, id);
    /* With `cycle`, a click names a different object from its press, but must still be removed with
     * it. */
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
        event->forgiven = false;
        return press_outlived_target(pointer, unread, id);
    case UPK_EVENT_RELEASE:
        cursors->unreleased |= cursor;
        return false;
    case UPK_EVENT_CLICK:
    case UPK_EVENT_DROP:
    case UPK_EVENT_CANCEL:
        if (event->type == UPK_EVENT_DROP) {
            event->blocker = (upk_hit){0};
            event->blocked = false;
        }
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
    if (track->found.id == id)
        track->found = (upk_hit){0};
    if (track->last_click.hit.id == id)
        track->last_click.valid = false;
}

void upk_pointer_forget(upk_pointer *pointer, upk_id id)
{
    if (!pointer || id == UPK_NONE)
        return;
    for (int i = 0; i < UPK_MAX_CURSORS; i++)
        forget_in_track(pointer, &pointer->tracks[i], id);
    censor_events(pointer, id);
    upk_sightings_forget(pointer, id);

    /* Answers that wait in the line are now stale if they name the id. */
    for (size_t i = pointer->line.front; i < pointer->line.steps.count; i++) {
        upk_input_step *step = &pointer->line.steps.at[i];
        if (step->question.purpose == UPK_FOR_AREA && step->count)
            step->count = drop_id(pointer->ids.at + step->first, step->count, id);
        else
            for (size_t rank = 0; rank < step->count; rank++)
                step->lost |= pointer->hits.at[step->first + rank].id == id;
    }
}
