/* Casts many rays by gathering those that run close together into packets. */
#ifndef UPK_SCENE_PACKETS_H
#define UPK_SCENE_PACKETS_H

#include "scene/search.h"

/* Writes the first hit of one valid ray, with the search's query, bypassing the collector. */
void upk_cast_straight(upk_search *search, const upk_ray *ray, upk_hit *hit);

/* The same for many rays, in any order. False if a ray is invalid or a pick has failed, which
 * leaves `hits` undefined. */
bool upk_cast_in_packets(upk_search *search, const upk_ray *rays, uint32_t count, upk_hit *hits);

#endif
