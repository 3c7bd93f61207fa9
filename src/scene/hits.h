/* Turns a pick's contacts into hits. */
#ifndef UPK_SCENE_HITS_H
#define UPK_SCENE_HITS_H

#include "scene/ray.h"

/* Fills in the fields of a hit that follow `offset`. */
void upk_describe_found(const upk_search *search, const upk_probe *probe, const upk_found *found,
                        upk_hit *hit);

/* Ends a pick whose candidates hold a slot in `item`, a primitive in `part`, and t in `depth`.
 * `probe` is the ray that they all lie on, or NULL if each lies on the ray through its own
 * pixel. */
upk_status upk_end_search(const upk_search *search, const upk_probe *probe);

#endif
