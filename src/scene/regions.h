/* Queries of more than one pixel. */
#ifndef UPK_SCENE_REGIONS_H
#define UPK_SCENE_REGIONS_H

#include "scene/search.h"

/* An id is *settled* once no other pixel could change its hit: in an area, as soon as it is found,
 * and around a point, if it was found within a smaller radius that has been searched already. */
static inline bool upk_is_settled(const upk_search *search, uint32_t slot, double searched)
{
    upk_id id = upk_search_role(search, slot);
    const upk_candidate *found = upk_collect_find(search->result, id);
    return id == UPK_BLOCKER || (found && found->offset <= searched);
}

/* These give the collector the objects that are visible in a region, or all that are in it.
 * `searched` is the smaller radius described above, 0 for an area, or negative if nothing is
 * settled. */
void upk_collect_visible(const upk_search *search, const upk_region *region, double searched);
void upk_collect_through(const upk_search *search, const upk_region *region, uint32_t groups,
                         double searched);

/* Drops the ids that are not wholly inside an area. */
void upk_drop_partial(const upk_search *search, const upk_region *region);

/* Drops the ids that have no instance whose centre is in the area. */
void upk_drop_off_centre(const upk_search *search, const upk_region *region);

/* Runs a whole pick that has both `through` and `centres`. */
upk_status upk_pick_centres(upk_search *search, const upk_region *region);

#endif
