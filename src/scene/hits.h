/* Works what a pick has found into hits. */
#ifndef UPK_SCENE_HITS_H
#define UPK_SCENE_HITS_H

#include "scene/ray.h"

/* Fills in all of a hit that comes after its offset. */
void upk_describe_found(const upk_search *search, const upk_probe *probe, const upk_found *found,
                        upk_hit *hit);

/* Ends a pick whose candidates have a slot as their item, a primitive as their part, and t as their
 * depth. `probe` is the ray that all are on, or NULL if each is on its own pixel's. */
upk_status upk_end_search(const upk_search *search, const upk_probe *probe);

#endif
