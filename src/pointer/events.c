#include "pointer/events.h"

#include "base/checks.h"

enum {
    MOST_EVENTS_OF_A_STEP = UPK_MAX_CURSORS, /* an ABORT cancels every cursor */
    MOST_EVENTS_OF_FORGETTING = 2 * UPK_MAX_CURSORS
};

bool upk_pointer_make_room(upk_pointer *pointer)
{
    if (pointer->events_read == pointer->events.count)
        pointer->events_read = pointer->events_with_ids = pointer->events.count = 0;
    return UPK_RESERVE(&pointer->desc.allocator, pointer->events,
                       pointer->events.count + MOST_EVENTS_OF_A_STEP + MOST_EVENTS_OF_FORGETTING);
}

upk_unread *upk_emit(upk_pointer *pointer, const upk_track *track, upk_event_type type,
                     const upk_event *about)
{
    UPK_ASSERT(pointer->events.count < pointer->events.capacity);
    upk_unread *unread = &pointer->events.at[pointer->events.count++];
    *unread = (upk_unread){*about, 0};
    unread->event.type = type;
    unread->event.cursor = (int)(track - pointer->tracks);
    unread->event.modifiers = track->taken.modifiers;
    unread->event.time = track->taken.time;
    unread->event.at = track->taken.at;
    return unread;
}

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
