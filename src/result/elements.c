#include "result/elements.h"

uint32_t *upk_collect_elements(upk_result *result, upk_elements elements, size_t size)
{
    upk_run_of_elements run = {elements, result->numbers.count, size};
    if (!UPK_RESERVE(&result->allocator, result->numbers, run.first + size) ||
        !UPK_PUSH(&result->allocator, result->runs, run)) {
        result->out_of_memory = true;
        return NULL;
    }
    result->numbers.count += size;
    return result->numbers.at + run.first;
}

upk_status upk_give_element_of_hit(upk_result *result)
{
    if (!result->hits.count)
        return UPK_OK;
    const upk_hit *hit = result->hits.at;
    upk_find kind = result->query->find;
    size_t size = kind == UPK_FIND_EDGES ? 2 : 1;
    uint32_t *numbers =
        upk_collect_elements(result, (upk_elements){hit->id, hit->instance, NULL, 1}, size);
    if (!numbers)
        return upk_result_fail(result, UPK_NO_MEMORY);
    memcpy(numbers, kind == UPK_FIND_FACES ? &hit->primitive : hit->vertices,
           size * sizeof *numbers);
    result->runs.at->elements.numbers = numbers;
    return UPK_OK;
}

bool upk_collect_pair(upk_result *result, uint64_t pair)
{
    size_t known = result->pairs.count;
    if (upk_table_reserve(&result->allocator, &result->pairs, 1))
        upk_table_put(&result->pairs, pair);
    else
        result->out_of_memory = true;
    return result->pairs.count > known;
}

const upk_sort_item *upk_sort_pairs(upk_result *result, size_t *count)
{
    const uint64_t *pairs = result->pairs.items;
    upk_sort_item *sorted =
        upk_result_scratch(result, UPK_SCRATCH_ORDER, result->pairs.capacity, 2 * sizeof *sorted);
    *count = sorted ? result->pairs.count : 0;
    upk_table_clear(&result->pairs);
    for (size_t i = 0; i < *count; i++)
        sorted[i] = (upk_sort_item){pairs[i]};
    upk_sort(sorted, *count);
    return sorted;
}

size_t upk_collect_run_of_pairs(upk_result *result, upk_elements elements,
                                const upk_sort_item *pairs, size_t count, uint32_t offset)
{
    size_t size = 1;
    while (size < count && pairs[size].key >> 32 == pairs->key >> 32)
        size++;
    elements.count = size;
    uint32_t *numbers = upk_collect_elements(result, elements, size);
    for (size_t i = 0; numbers && i < size; i++)
        numbers[i] = offset + (uint32_t)pairs[i].key;
    return size;
}

/* From here on a candidate's depth is its hit's rank, or infinite if it was cut. */
static void note_ranks(upk_result *result)
{
    for (size_t i = 0; i < result->candidates.count; i++)
        ((upk_candidate *)upk_table_item(&result->candidates, i))->depth = INFINITY;
    for (size_t rank = 0; rank < result->ids.count; rank++)
        ((upk_candidate *)upk_table_find(&result->candidates, result->ids.at[rank]))->depth =
            (double)rank;
}

static double rank_of_id(const upk_result *result, upk_id id)
{
    const upk_candidate *candidate = upk_collect_find(result, id);
    return candidate ? candidate->depth : INFINITY;
}

static bool keep_runs_of_hits(upk_result *result)
{
    size_t room = result->runs.capacity, count = 0;
    upk_sort_item *order = upk_result_scratch(result, UPK_SCRATCH_ORDER, room, 2 * sizeof *order);
    upk_run_of_elements *runs = upk_result_scratch(result, UPK_SCRATCH_BOUNDS, room, sizeof *runs);
    if (!order || !runs)
        return false;
    bool area = upk_query_is_area(result->query);
    for (uint32_t i = 0; i < result->runs.count; i++) {
        runs[i] = result->runs.at[i];
        runs[i].elements.numbers = result->numbers.at + runs[i].first;
        double rank = rank_of_id(result, runs[i].elements.id);
        if (area ? rank < INFINITY : rank == 0 && !count)
            order[count++] = (upk_sort_item){
                upk_pair_of((uint32_t)rank, (uint32_t)runs[i].elements.instance), i};
    }
    upk_sort(order, count);
    for (size_t i = 0; i < count; i++)
        result->runs.at[i] = runs[order[i].index];
    result->runs.count = count;
    return true;
}

upk_status upk_keep_outputs_of_hits(upk_result *result)
{
    note_ranks(result);
    size_t kept = 0;
    for (size_t i = 0; i < result->crossings.count; i++)
        if (rank_of_id(result, result->crossings.at[i].id) < INFINITY)
            result->crossings.at[kept++] = result->crossings.at[i];
    result->crossings.count = kept;
    return keep_runs_of_hits(result) ? UPK_OK : upk_result_fail(result, UPK_NO_MEMORY);
}
