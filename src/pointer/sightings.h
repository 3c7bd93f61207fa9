/* Remembers what each cursor recently hovered over, for `forgive_time`. */
#ifndef UPK_POINTER_SIGHTINGS_H
#define UPK_POINTER_SIGHTINGS_H

#include "pointer/pointer.h"

/* Notes the best hit of a hover's answer, in whatever order answers come. */
void upk_sightings_add(upk_pointer *pointer, const upk_input_step *hover, const upk_hit *hit);

/* Among the sightings close enough to a press in time and distance, the one of highest priority,
 * and then the newest. NULL if there is none. */
const upk_sighting *upk_sightings_best(const upk_pointer *pointer, const upk_input_step *press);

/* Whether a hover that could forgive a press has yet to be answered. */
bool upk_sightings_pending(const upk_pointer *pointer, const upk_input_step *press);

void upk_sightings_forget(upk_pointer *pointer, upk_id id);

#endif
