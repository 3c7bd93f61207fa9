/* Turns steps into events. Nothing here depends on when an answer came, except through the
 * sightings. Call upk_pointer_make_room before each of these. */
#ifndef UPK_POINTER_GESTURES_H
#define UPK_POINTER_GESTURES_H

#include "pointer/pointer.h"

/* A step that has a question must already have been answered or lost. */
void upk_take_step(upk_pointer *pointer, const upk_input_step *step);

/* `hit` may be NULL. */
void upk_track_hover(upk_pointer *pointer, upk_track *track, const upk_hit *hit);

void upk_track_cancel(upk_pointer *pointer, upk_track *track, upk_status cause);

#endif
