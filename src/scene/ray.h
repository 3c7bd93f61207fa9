/* Traverses the index with a probe. A ray with no radius hits only surfaces, and a beam also hits
 * lines and points. */
#ifndef UPK_SCENE_RAY_H
#define UPK_SCENE_RAY_H

#include "scene/contest.h"

typedef struct upk_found {
    uint32_t slot; /* or UPK_NO_SLOT */
    upk_contact contact;
} upk_found;

typedef struct upk_probe_cast {
    const upk_search *search;
    const upk_probe *probe;
    double limit;     /* no box that begins beyond this t matters */
    upk_found *found; /* NULL to visit every instance instead */
    void (*visit)(void *context, uint32_t slot);
    void *context;
} upk_probe_cast;

/* How far beyond the current limit a finite instance could still have a point that ties. */
static inline double upk_room_for_ties(const upk_placed *placed)
{
    upk_vec3 extent = upk_add(upk_abs(placed->shape->centre), placed->shape->half_size);
    return UPK_MOST_SLANT * upk_taxicab_length(upk_placed_rounding(placed, extent));
}

/* This and upk_meet_instance update `found` and `limit`: with a given contact, or by testing an
 * instance. */
static inline void upk_keep_if_in_front(upk_probe_cast *cast, uint32_t slot,
                                        const upk_contact *contact)
{
    upk_found *found = cast->found;
    if (found->slot != UPK_NO_SLOT) {
        const upk_contact *held = &found->contact;
        if (!upk_beats(cast->search,
                       (upk_contender){contact->t, contact->slack, slot, contact->primitive},
                       (upk_contender){held->t, held->slack, found->slot, held->primitive}))
            return;
    }
    if (contact != &found->contact)
        found->contact = *contact;
    found->slot = slot;
    double limit = upk_tie_limit(contact->t, contact->slack);
    cast->limit = cast->search->query->any ? -INFINITY : UPK_MIN(limit, cast->probe->end);
}
void upk_meet_instance(upk_probe_cast *cast, uint32_t slot);

static inline bool upk_has_any_on_top(const upk_search *search)
{
    return search->scene->index.used_groups & upk_low_bits(UPK_MAIN_LEVEL);
}

/* Finds the frontmost contact on one level, or with `any`, whichever is found first. */
bool upk_find_first(const upk_search *search, const upk_probe *probe, int level, upk_found *found);

/* The same on both levels. */
static inline bool upk_find_first_of_all(const upk_search *search, const upk_probe *probe,
                                         upk_found *found)
{
    return (upk_has_any_on_top(search) && upk_find_first(search, probe, UPK_TOP_LEVEL, found)) ||
           upk_find_first(search, probe, UPK_MAIN_LEVEL, found);
}

/* Gives the collector the first contact with each instance, as a hit at that pixel. */
void upk_collect_along(const upk_search *search, const upk_probe *probe, upk_ivec2 pixel);

/* Visits each admitted instance that the probe may meet. */
void upk_visit_along(const upk_search *search, const upk_probe *probe,
                     void (*visit)(void *context, uint32_t slot), void *context);

#endif
