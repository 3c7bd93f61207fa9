/* Finds every place where a ray passes through a surface.
 *
 * The ray is cast again from just beyond each crossing, so a crossing on a shared edge counts once.
 * Front and back faces are cast separately, so where two closed meshes touch, both the exit and the
 * entry are found. */
#include "scene/crossings.h"

#include "result/elements.h"
#include "scene/hits.h"

typedef struct crossing_search {
    const upk_search *search;
    upk_probe probe;
} crossing_search;

static void cross_faces(const crossing_search *it, uint32_t slot, const upk_placed *placed)
{
    upk_result *result = it->search->result;
    upk_probe probe = it->probe;
    upk_found found = {slot};
    while (!result->out_of_memory &&
           placed->shape->kind->cast(placed, &probe, probe.end, false, &found.contact)) {
        upk_hit hit = {placed->id, .exit = placed->culled == UPK_FRONTS};
        upk_describe_found(it->search, &probe, &found, &hit);
        result->out_of_memory = !UPK_PUSH(&result->allocator, result->crossings, hit);
        double t = found.contact.t;
        probe.start = nextafter(t + found.contact.slack + 0x1p-44 * fabs(t), INFINITY);
        if (placed->shape->kind->sideless)
            return;
    }
}

static bool is_a_hit(const upk_result *result, upk_id id)
{
    return result->candidates.count ? upk_collect_find(result, id) != NULL : id == *result->ids.at;
}

static void cross_instance(void *context, uint32_t slot)
{
    const crossing_search *it = context;
    const upk_search *search = it->search;
    if (!upk_search_wants(search, slot) || !is_a_hit(search->result, upk_search_role(search, slot)))
        return;
    upk_placed placed;
    upk_place_on_probe(&placed, search, slot, &it->probe);
    placed.culled = UPK_BACKS;
    cross_faces(it, slot, &placed);
    placed.culled = UPK_FRONTS;
    if (!placed.shape->kind->sideless)
        cross_faces(it, slot, &placed);
}

/* Sorts from front to back. At equal distances, the exit from one closed mesh comes before the
 * entry into the next, but an object with no thickness is entered before it is left. */
static bool sort_crossings(upk_result *result)
{
    size_t count = result->crossings.count, room = result->crossings.capacity;
    upk_sort_item *order = upk_result_scratch(result, UPK_SCRATCH_ORDER, room, 2 * sizeof *order);
    upk_hit *hits = upk_result_scratch(result, UPK_SCRATCH_HITS, room, sizeof *hits);
    if (!order || !hits)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = result->crossings.at[i];
        order[i] = (upk_sort_item){upk_sort_key(hits[i].distance), i};
    }
    upk_sort(order, count);
    ptrdiff_t shells = 0; /* how many closed meshes the ray is inside */
    for (size_t i = 0; i < count; i++) {
        upk_sort_item *pair = order + i;
        if (i + 1 < count && hits[pair[0].index].exit != (shells > 0) &&
            hits[pair[1].index].exit == (shells > 0) &&
            upk_depths_tie(hits[pair[0].index].distance, hits[pair[1].index].distance, 0)) {
            upk_sort_item first = pair[1];
            pair[1] = pair[0];
            pair[0] = first;
        }
        result->crossings.at[i] = hits[pair->index];
        shells += hits[pair->index].exit ? -1 : 1;
    }
    return true;
}

upk_status upk_add_crossings(const upk_search *search)
{
    upk_result *result = search->result;
    if (!result->hits.count)
        return UPK_OK;
    crossing_search it = {search};
    if (search->camera)
        upk_probe_of_pixel(&it.probe, search->camera, result->hits.at->pixel);
    else
        upk_probe_of_ray(&it.probe, &search->query->ray, 0);
    /* Ending the pick has overwritten the list of nearby instances, so it is made again. */
    upk_search again = *search;
    it.search = &again;
    if (search->camera)
        upk_search_near_pixels(&again, (upk_irect){(int)it.probe.at.x, (int)it.probe.at.y, 1, 1});
    else
        upk_search_near_probe(&again, &it.probe);
    upk_visit_along(&again, &it.probe, cross_instance, &it);
    if (result->out_of_memory || !sort_crossings(result))
        return upk_result_fail(result, UPK_NO_MEMORY);
    return result->candidates.count ? upk_keep_outputs_of_hits(result) : UPK_OK;
}
