/* Leads a probe to the instances that it may meet. A thin one meets only surfaces, and a beam meets
 * lines and points too. */
#ifndef UPK_SCENE_RAY_H
#define UPK_SCENE_RAY_H

#include "scene/search.h"

typedef struct upk_found {
    uint32_t slot; /* or UPK_NO_SLOT */
    upk_contact contact;
} upk_found;

/* What is in front on one level; for a query with `any`, whatever is found first. */
bool upk_find_first(const upk_search *search, const upk_probe *probe, int level, upk_found *found);

/* The same on both levels. */
static inline bool upk_find_first_of_all(const upk_search *search, const upk_probe *probe,
                                         upk_found *found)
{
    bool any_on_top = search->scene->index.used_groups & upk_low_bits(UPK_MAIN_LEVEL);
    return (any_on_top && upk_find_first(search, probe, UPK_TOP_LEVEL, found)) ||
           upk_find_first(search, probe, UPK_MAIN_LEVEL, found);
}

/* Offers the first contact with each instance, as at that pixel. */
void upk_collect_along(const upk_search *search, const upk_probe *probe, upk_ivec2 pixel);

/* Visits each admitted instance that the probe may meet. */
void upk_visit_along(const upk_search *search, const upk_probe *probe,
                     void (*visit)(void *context, uint32_t slot), void *context);

#endif
