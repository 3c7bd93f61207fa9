/* The events that wait to be read. */
#ifndef UPK_POINTER_EVENTS_H
#define UPK_POINTER_EVENTS_H

#include "pointer/pointer.h"

/* Room for the events of one step, and beyond them for all that forgetting could add, which
 * therefore cannot fail. */
bool upk_pointer_make_room(upk_pointer *pointer);

/* Needs that room. `about` gives all but the type and the cursor's part. */
upk_unread *upk_emit(upk_pointer *pointer, const upk_track *track, upk_event_type type,
                     const upk_event *about);

#endif
