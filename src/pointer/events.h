/* The events that wait to be read. */
#ifndef UPK_POINTER_EVENTS_H
#define UPK_POINTER_EVENTS_H

#include "pointer/pointer.h"

/* Reserves memory for the events of one step, and for any that upk_pointer_forget could add
 * afterwards, so that it cannot fail. */
bool upk_pointer_make_room(upk_pointer *pointer);

/* Adds an event, in the memory reserved above. `about` supplies all its fields except the type and
 * those that come from the cursor. */
upk_unread *upk_emit(upk_pointer *pointer, const upk_track *track, upk_event_type type,
                     const upk_event *about);

#endif
