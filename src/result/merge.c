/* Merging works like any other method: it passes the hits of both results to the collector. */
#include "result/collector.h"

#include "base/maths.h"
#include "region/query.h"
#include "result/elements.h"

/* Its items are numbered from the front's first hit to the back's last, and then the blocker. */
typedef struct merged_hits {
    const upk_result *result;
    const upk_hit *front, *back;
    size_t front_count, count;
    upk_hit blocker;
} merged_hits;

static const upk_hit *merged_hit(const merged_hits *hits, size_t item)
{
    if (item < hits->front_count)
        return &hits->front[item];
    return item < hits->count ? &hits->back[item - hits->front_count] : &hits->blocker;
}

static void describe_merged(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    *hit = *merged_hit(method, candidate->item);
}

/* Reuses each hit's priority, since the application's callback has already been called, perhaps
 * some frames ago. */
static int known_priority(void *user, upk_id id)
{
    const merged_hits *hits = user;
    return merged_hit(hits, upk_collect_find(hits->result, id)->item)->priority;
}

/* Merges results that have only ids. Those hold no priorities, so the callback is called again. */
static upk_status merge_ids(upk_result *result, const upk_query *query, const upk_result *back)
{
    upk_query bare = *query;
    bare.find = UPK_FIND_IDS;
    const upk_ids lists[2] = {result->ids, back->ids};
    upk_collect_begin(result, &bare);
    for (const upk_ids *list = lists; list < lists + 2; list++)
        for (size_t i = 0; i < list->count; i++)
            upk_collect(result, &(upk_candidate){list->at[i]});
    return upk_collect_end(result, describe_merged, &(merged_hits){0});
}

/* Begins again, with the elements and crossings of both answers. */
static void begin_merge(upk_result *result, const upk_query *ranking, const upk_result *back)
{
    size_t runs = result->runs.count, numbers = result->numbers.count,
           crossings = result->crossings.count;
    upk_collect_begin(result, ranking);
    result->runs.count = runs;
    result->numbers.count = numbers;
    result->crossings.count = crossings;
    for (size_t i = 0; i < back->runs.count; i++) {
        const upk_run_of_elements *run = &back->runs.at[i];
        uint32_t *to = upk_collect_elements(result, run->elements, run->size);
        if (to)
            memcpy(to, run->elements.numbers, run->size * sizeof *to);
    }
    for (size_t i = 0; i < back->crossings.count; i++)
        if (!UPK_PUSH(&result->allocator, result->crossings, back->crossings.at[i]))
            result->out_of_memory = true;
}

static upk_status merge_hits(upk_result *result, const upk_query *query, const upk_result *back)
{
    if (result->ids.count > result->hits.count || back->ids.count > back->hits.count)
        return upk_query_is_area(query) ? merge_ids(result, query, back) : UPK_UNSUPPORTED;
    size_t front_count = result->hits.count;
    upk_hit *front = upk_result_scratch(result, UPK_SCRATCH_HITS, front_count, sizeof *front);
    if (!front)
        return UPK_NO_MEMORY;
    if (front_count)
        memcpy(front, result->hits.at, front_count * sizeof *front);
    merged_hits hits = {
        result, front, back->hits.at, front_count, front_count + back->hits.count, back->blocker};

    upk_query ranking = *query;
    ranking.priority = known_priority;
    ranking.user = &hits;
    begin_merge(result, &ranking, back);
    for (uint32_t item = 0; item <= hits.count; item++) {
        const upk_hit *hit = merged_hit(&hits, item);
        upk_collect(result, &(upk_candidate){hit->id, hit->offset, .depth = item, .item = item});
    }
    upk_status status = upk_collect_end(result, describe_merged, &hits);
    result->covered = back->covered;
    return status;
}

upk_status upk_result_merge(upk_result *result, const upk_query *query, const upk_result *back)
{
    upk_status status = result && back ? upk_query_check(query) : UPK_NULL_ARGUMENT;
    if (status)
        return upk_result_fail(result, status);

    upk_ending ending = result->ending;
    bool hidden = result->covered && !query->through && !upk_query_is_area(query);
    if (ending.outcome == UPK_OUTCOME_ANSWERED && !hidden && back != result) {
        ending.outcome = back->ending.outcome;
        ending.cause = back->ending.cause;
        ending.age = UPK_MAX(ending.age, back->ending.age);
        ending.stale |= back->ending.stale;
        if (ending.outcome == UPK_OUTCOME_ANSWERED) {
            ending.cause = merge_hits(result, query, back);
            ending.outcome = ending.cause ? UPK_OUTCOME_LOST : UPK_OUTCOME_ANSWERED;
        }
        if (ending.outcome != UPK_OUTCOME_ANSWERED)
            upk_result_fail(result, ending.cause);
    }
    if (!ending.ticket) {
        ending.ticket = back->ending.ticket;
        ending.hover |= back->ending.hover;
    }
    result->ending = ending;
    return ending.cause;
}
