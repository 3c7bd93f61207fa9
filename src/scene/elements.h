/* Picks of vertices, edges and faces. The search's `least_corners` must be set. */
#ifndef UPK_SCENE_ELEMENTS_H
#define UPK_SCENE_ELEMENTS_H

#include "region/outline.h"
#include "scene/search.h"

/* False if there are instances that the query could mean, and none has such elements. */
bool upk_has_such_elements(const upk_search *search);

/* All of an area's pick. */
upk_status upk_pick_elements_in_area(upk_search *search);

/* nearest.c: all of a point's pick, whose hits are the nearest spots of one kind. */
upk_status upk_pick_nearest_spots(upk_search *search, upk_snap_kind kind);

/* faces.c: puts the slot and the primitive of each face that a pixel shows in the result's `pairs`.
 * With `inside`, only those that are wholly in the outline. */
void upk_pair_faces_shown(const upk_search *search, const upk_region *region,
                          const upk_outline *outline);

#endif
