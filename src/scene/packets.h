/* Casts many rays by gathering those that run close together into packets. */
#ifndef UPK_SCENE_PACKETS_H
#define UPK_SCENE_PACKETS_H

#include "scene/search.h"

/* Gives a checked ray of the search's query its first hit, with no collector in between. */
void upk_cast_straight(upk_search *search, const upk_ray *ray, upk_hit *hit);

/* Does the same for each ray, in an order of its own. False if a ray is bad or a pick has failed,
 * which leaves the hits in any state. */
bool upk_cast_in_packets(upk_search *search, const upk_ray *rays, uint32_t count, upk_hit *hits);

#endif
