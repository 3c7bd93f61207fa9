#include "result/collector.h"

#include "result/elements.h"

#include <limits.h>

upk_status upk_collect_begin_screen(upk_result *result, const upk_view *view,
                                    const upk_query *query, const upk_camera **camera,
                                    upk_region *region)
{
    if (!result)
        return UPK_NULL_ARGUMENT;
    *camera = &result->memo.camera;
    upk_status status = upk_camera_recall(&result->memo, view);
    if (!status)
        status = upk_region_init(region, *camera, query, &result->allocator, &result->region_bits);
    if (!status)
        upk_collect_begin(result, query);
    return status;
}

const upk_candidate *upk_collect_find(const upk_result *result, upk_id id)
{
    return upk_table_find(&result->candidates, id);
}

static bool add_candidate(upk_result *result, const upk_candidate *candidate)
{
    if (!upk_table_reserve(&result->allocator, &result->candidates, 1))
        return false;
    *(upk_candidate *)upk_table_put(&result->candidates, candidate->id) = *candidate;
    return true;
}

/* Ties go to the first pixel in reading order, so the answer does not depend on the order in which
 * candidates arrive. */
bool upk_collect_prefers(const upk_query *query, const upk_candidate *a, const upk_candidate *b)
{
    if (a->offset != b->offset && !(query->frontmost && a->depth != b->depth))
        return a->offset < b->offset;
    if (a->depth != b->depth)
        return a->depth < b->depth;
    return a->pixel.y != b->pixel.y ? a->pixel.y < b->pixel.y : a->pixel.x < b->pixel.x;
}

void upk_collect(upk_result *result, const upk_candidate *candidate)
{
    const upk_query *query = result->query;
    bool area = upk_query_is_area(query);
    if (candidate->id == UPK_NONE || candidate->id == query->ignore || result->out_of_memory)
        return;
    if (candidate->id == UPK_BLOCKER &&
        (area || query->through || (query->shape == UPK_SHAPE_POINT && candidate->offset > 0)))
        return;

    result->covered |= candidate->offset == 0 || candidate->id == UPK_BLOCKER;
    upk_candidate *held = upk_table_find(&result->candidates, candidate->id);
    if (!held)
        result->out_of_memory = !add_candidate(result, candidate);
    else if (!area && upk_collect_prefers(query, candidate, held))
        *held = *candidate;
}

bool upk_collect_drop(upk_result *result, upk_id id)
{
    upk_candidate *held = id != UPK_NONE ? upk_table_find(&result->candidates, id) : NULL;
    if (held)
        held->id = UPK_NONE;
    return held != NULL;
}

static uint64_t priority_key(int priority)
{
    return (uint64_t)((int64_t)INT_MAX - priority);
}

static int priority_of_key(uint64_t key)
{
    return (int)(INT_MAX - (int64_t)key);
}

/* A series of stable sorts, from the least significant key to the most. Afterwards each item's key
 * is that of its priority. */
static void rank_candidates(const upk_result *result, upk_sort_item *order, size_t count)
{
    const upk_query *query = result->query;
    const upk_candidate *candidates = result->candidates.items;
    bool any_order = upk_query_finds_only_ids(query) && !query->max_hits;
    if (!any_order)
        upk_sort(order, count);
    for (int pass = 0; pass < 2 && count > 1 && !upk_query_is_area(query); pass++) {
        bool by_depth = pass == query->frontmost;
        for (size_t i = 0; i < count; i++) {
            const upk_candidate *it = &candidates[order[i].index];
            order[i].key = upk_sort_key(by_depth ? it->depth : it->offset);
        }
        upk_sort(order, count);
    }
    for (size_t i = 0; i < count; i++) {
        upk_id id = candidates[order[i].index].id;
        order[i].key = priority_key(query->priority ? query->priority(query->user, id) : 0);
    }
    if (query->priority)
        upk_sort(order, count);
}

static size_t cut_ranking(const upk_query *query, const upk_sort_item *order, size_t count)
{
    if (query->max_hits && count > query->max_hits)
        count = query->max_hits;
    while (query->top_priority && count && order[count - 1].key != order[0].key)
        count--;
    return count;
}

static void start_hit(upk_hit *hit, const upk_candidate *candidate, int priority)
{
    static const upk_hit zeros; /* copying this is faster than x86's `rep stos` */
    *hit = zeros;
    hit->id = candidate->id;
    hit->priority = priority;
    hit->offset = candidate->offset;
}

upk_hit *upk_collect_only(upk_result *result, upk_id id)
{
    const upk_query *query = result->query;
    bool blocks = id == UPK_BLOCKER;
    if (result->out_of_memory || !UPK_RESERVE(&result->allocator, result->hits, 1) ||
        !UPK_RESERVE(&result->allocator, result->ids, 1)) {
        upk_result_fail(result, UPK_NO_MEMORY);
        return NULL;
    }
    upk_hit *hit = blocks ? &result->blocker : result->hits.at;
    start_hit(hit, &(upk_candidate){id},
              query->priority && !blocks ? query->priority(query->user, id) : 0);
    result->ids.at[0] = id;
    result->ids.count = result->hits.count = !blocks;
    result->covered = true;
    return hit;
}

upk_status upk_collect_end(upk_result *result, upk_describe *describe, const void *method)
{
    if (result->out_of_memory ||
        !UPK_RESERVE(&result->allocator, result->order, 2 * result->candidates.count))
        return upk_result_fail(result, UPK_NO_MEMORY);

    const upk_candidate *candidates = result->candidates.items;
    upk_sort_item *order = result->order.at;
    size_t count = 0;
    for (uint32_t i = 0; i < result->candidates.count; i++) {
        const upk_candidate *candidate = &candidates[i];
        if (candidate->id == UPK_BLOCKER) {
            start_hit(&result->blocker, candidate, 0);
            describe(method, candidate, &result->blocker);
        } else if (candidate->id != UPK_NONE) {
            order[count++] = (upk_sort_item){candidate->id, i};
        }
    }
    rank_candidates(result, order, count);
    count = cut_ranking(result->query, order, count);

    size_t hit_count = upk_query_finds_only_ids(result->query) ? 0 : count;
    if (!UPK_RESERVE(&result->allocator, result->ids, result->ids.count + count) ||
        !UPK_RESERVE(&result->allocator, result->hits, hit_count))
        return upk_result_fail(result, UPK_NO_MEMORY);
    for (size_t i = 0; i < count; i++)
        result->ids.at[result->ids.count++] = candidates[order[i].index].id;
    for (size_t i = 0; i < hit_count; i++) {
        const upk_candidate *candidate = &candidates[order[i].index];
        start_hit(&result->hits.at[i], candidate, priority_of_key(order[i].key));
        describe(method, candidate, &result->hits.at[i]);
    }
    result->hits.count = hit_count;
    return result->runs.count || result->crossings.count ? upk_keep_outputs_of_hits(result)
                                                         : UPK_OK;
}
