/* Picks of vertices, edges and faces. The search's `least_corners` must be set. */
#ifndef UPK_SCENE_ELEMENTS_H
#define UPK_SCENE_ELEMENTS_H

#include "region/outline.h"
#include "scene/search.h"

/* False if the query considers some instances, but none of them has the wanted kind of element. */
bool upk_has_such_elements(const upk_search *search);

/* Runs a whole pick for an area. */
upk_status upk_pick_elements_in_area(upk_search *search);

/* nearest.c: runs a whole pick for a point. Each hit is an object's nearest spot of that kind. */
upk_status upk_pick_nearest_spots(upk_search *search, upk_snap_kind kind);

/* faces.c: adds a (slot, primitive) pair to the result's `pairs` for each face that is visible at a
 * pixel of the region. With `inside`, only for faces that are wholly inside the outline. */
void upk_pair_faces_shown(const upk_search *search, const upk_region *region,
                          const upk_outline *outline);

#endif
