#include "scene/ray.h"

#include "tree/cast.h"

/* How far along the probe to search an instance: as far as any part of it could tie with the
 * current hit. */
static double end_within(const upk_probe_cast *cast, const upk_placed *placed)
{
    if (cast->limit == cast->probe->end || placed->shape->kind->endless)
        return cast->probe->end;
    return UPK_MIN(cast->limit + upk_room_for_ties(placed), cast->probe->end);
}

static bool meet_placed(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                        upk_contact *contact)
{
    const upk_shape_kind *kind = placed->shape->kind;
    return (probe->radius > 0 ? kind->sweep : kind->cast)(placed, probe, end, any, contact);
}

void upk_meet_instance(upk_probe_cast *cast, uint32_t slot)
{
    const upk_search *search = cast->search;
    const upk_probe *probe = cast->probe;
    if (cast->limit == -INFINITY || !upk_search_admits(search, slot))
        return;
    if (!cast->found) {
        cast->visit(cast->context, slot);
        return;
    }
    upk_placed placed;
    upk_place_on_probe(&placed, search, slot, probe);

    /* The first contact is written straight into `found`, since there is seldom a second. */
    upk_contact own, *contact = cast->found->slot == UPK_NO_SLOT ? &cast->found->contact : &own;
    if (meet_placed(&placed, probe, end_within(cast, &placed), search->query->any, contact))
        upk_keep_if_in_front(cast, slot, contact);
}

static double visit_along_ray(void *context, const uint32_t *slot, uint64_t which)
{
    (void)which;
    upk_probe_cast *cast = context;
    upk_meet_instance(cast, *slot);
    return cast->limit;
}

static bool visit_swept(void *context, const uint32_t *slots, uint32_t count)
{
    upk_probe_cast *cast = context;
    for (uint32_t i = 0; i < count; i++)
        upk_meet_instance(cast, slots[i]);
    return cast->limit > -INFINITY;
}

static bool box_is_before_limit(void *context, const upk_box *box)
{
    const upk_probe_cast *cast = context;
    return upk_least_in_box(cast->probe->t, upk_box_centre(box), upk_box_half_size(box)) <=
           cast->limit + cast->probe->radius;
}

static upk_sweep sweep_of_probe(upk_probe_cast *cast)
{
    const upk_probe *probe = cast->probe;
    upk_sweep sweep = {probe->base, .forward = probe->t.n, box_is_before_limit, visit_swept, cast};
    upk_probe_planes(probe, probe->end, sweep.planes);
    return sweep;
}

static void cast_on_level(upk_probe_cast *cast, int level)
{
    const upk_search *search = cast->search;
    const upk_probe *probe = cast->probe;
    if (probe->radius > 0) {
        upk_sweep sweep = sweep_of_probe(cast);
        upk_search_sweep(search, (UPK_SURFACE_GROUPS | UPK_STROKE_GROUPS) << level, &sweep);
        return;
    }

    const upk_group *groups = search->scene->index.groups + level;
    visit_swept(cast, groups[UPK_ENDLESS_GROUP].queue.at, groups[UPK_ENDLESS_GROUP].count);
    const upk_dynamic_tree *tree = &groups[UPK_SURFACE_GROUP].tree;
    /* A single instance tests its own box anyway, and faster than the tree would. */
    if (upk_dynamic_count(tree) == 1)
        upk_meet_instance(cast, tree->nodes.at->links[0] ^ UPK_ITEM_LINK);
    else
        upk_dynamic_cast(tree,
                         &(upk_tree_ray){upk_add(probe->base, probe->line.from), probe->line.along,
                                         probe->start, cast->limit, visit_along_ray, cast});
    uint32_t sized = (UPK_SURFACE_GROUPS & UPK_SIZED_GROUPS) << level;
    if (search->nearby_count || search->scene->index.used_groups & sized) {
        upk_sweep sweep = sweep_of_probe(cast);
        upk_search_sweep_nearby(search, 1U << (level + UPK_SURFACE_GROUP), &sweep);
        upk_search_sweep(search, sized, &sweep);
    }
}

bool upk_find_first(const upk_search *search, const upk_probe *probe, int level, upk_found *found)
{
    found->slot = UPK_NO_SLOT;
    cast_on_level(&(upk_probe_cast){search, probe, probe->end, found}, level);
    return found->slot != UPK_NO_SLOT;
}

void upk_visit_along(const upk_search *search, const upk_probe *probe,
                     void (*visit)(void *context, uint32_t slot), void *context)
{
    upk_probe_cast cast = {search, probe, probe->end, NULL, visit, context};
    cast_on_level(&cast, UPK_TOP_LEVEL);
    cast_on_level(&cast, UPK_MAIN_LEVEL);
}

typedef struct probe_offer {
    const upk_search *search;
    const upk_probe *probe;
    upk_ivec2 pixel;
} probe_offer;

static void offer_first_contact(void *context, uint32_t slot)
{
    const probe_offer *it = context;
    upk_placed placed;
    upk_contact contact;
    upk_place_on_probe(&placed, it->search, slot, it->probe);
    if (meet_placed(&placed, it->probe, it->probe->end, false, &contact))
        upk_collect(it->search->result,
                    &(upk_candidate){placed.id, 0, contact.t, it->pixel, slot, contact.primitive});
}

void upk_collect_along(const upk_search *search, const upk_probe *probe, upk_ivec2 pixel)
{
    upk_visit_along(search, probe, offer_first_contact, &(probe_offer){search, probe, pixel});
}
