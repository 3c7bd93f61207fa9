#include "result/collector.h"

upk_status upk_result_create(const upk_allocator *allocator, upk_result **result)
{
    if (!result)
        return UPK_NULL_ARGUMENT;
    *result = upk_allocate(allocator, sizeof **result);
    if (!*result)
        return UPK_NO_MEMORY;
    if (allocator)
        (*result)->allocator = *allocator;
    (*result)->candidates.item_size = sizeof(upk_candidate);
    (*result)->pairs.item_size = (*result)->pairs_seen.item_size = sizeof(uint64_t);
    upk_result_fail(*result, UPK_NOT_YET);
    return UPK_OK;
}

void upk_result_destroy(upk_result *result)
{
    if (!result)
        return;
    const upk_allocator *allocator = &result->allocator;
    UPK_FREE(allocator, result->ids);
    UPK_FREE(allocator, result->hits);
    UPK_FREE(allocator, result->runs);
    UPK_FREE(allocator, result->numbers);
    UPK_FREE(allocator, result->crossings);
    upk_table_free(allocator, &result->candidates);
    UPK_FREE(allocator, result->order);
    UPK_FREE(allocator, result->region_bits);
    for (size_t i = 0; i < UPK_COUNT_OF(result->scratch); i++)
        UPK_FREE(allocator, result->scratch[i]);
    upk_marks_free(allocator, &result->seen);
    upk_marks_free(allocator, &result->taken);
    upk_table_free(allocator, &result->pairs);
    upk_table_free(allocator, &result->pairs_seen);
    upk_table_free(allocator, &result->edges);
    upk_table_free(allocator, &result->scanned);
    if (result->annex)
        result->destroy_annex(result->annex);
    upk_release(allocator, result, sizeof *result);
}

size_t upk_result_count(const upk_result *result)
{
    return result ? result->ids.count : 0;
}

const upk_hit *upk_result_hit(const upk_result *result, size_t rank)
{
    return result && rank < result->hits.count ? &result->hits.at[rank] : NULL;
}

upk_id upk_result_id(const upk_result *result)
{
    return upk_result_count(result) ? result->ids.at[0] : UPK_NONE;
}

const upk_id *upk_result_ids(const upk_result *result)
{
    return result ? result->ids.at : NULL;
}

const upk_elements *upk_result_elements(const upk_result *result, size_t index)
{
    return result && index < result->runs.count ? &result->runs.at[index].elements : NULL;
}

const upk_hit *upk_result_crossing(const upk_result *result, size_t index)
{
    return result && index < result->crossings.count ? &result->crossings.at[index] : NULL;
}

const upk_hit *upk_result_blocker(const upk_result *result)
{
    return result && result->blocker.id == UPK_BLOCKER ? &result->blocker : NULL;
}

const upk_ending *upk_result_ending(const upk_result *result)
{
    static const upk_ending no_result = {.outcome = UPK_OUTCOME_LOST, .cause = UPK_NULL_ARGUMENT};
    return result ? &result->ending : &no_result;
}

upk_status upk_result_fail(upk_result *result, upk_status cause)
{
    if (result) {
        result->ending = (upk_ending){.outcome = UPK_OUTCOME_LOST, .cause = cause};
        upk_result_clear(result);
    }
    return cause;
}

void *upk_result_scratch(upk_result *result, upk_scratch which, size_t count, size_t item_size)
{
    upk_bytes *bytes = &result->scratch[which];
    if (count < SIZE_MAX / item_size &&
        UPK_RESERVE(&result->allocator, *bytes, count * item_size + 1))
        return bytes->at;
    result->out_of_memory = true;
    return NULL;
}
