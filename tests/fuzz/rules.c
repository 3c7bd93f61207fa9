#include "fuzz.h"

#include <math.h>
#include <stdio.h>

/* The rules that compare hits with each other look at this many. */
enum {
    COMPARED = 64
};

void fuzz_fail(const char *fact, const char *file, int line)
{
    fprintf(stderr, "%s:%d: it is not so that %s\n", file, line, fact);
    abort();
}

static bool is_finite(upk_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static void check_fields(const upk_hit *hit)
{
    REQUIRE(!(hit->exact & hit->estimated));
    REQUIRE(hit->offset >= 0);
    REQUIRE(isfinite(hit->distance));
    REQUIRE(is_finite(hit->position));
    REQUIRE(is_finite(hit->normal));
}

static size_t rank_of(upk_id id)
{
    size_t rank = 0;
    while (rank < upk_result_count(fuzz_result) && upk_result_ids(fuzz_result)[rank] != id)
        rank++;
    return rank;
}

static void check_second_outputs(const upk_query *query)
{
    const upk_elements *run;
    const upk_hit *crossing;
    size_t count = upk_result_count(fuzz_result), width = query->find == UPK_FIND_EDGES ? 2 : 1;
    for (size_t i = 0; i < COMPARED && (run = upk_result_elements(fuzz_result, i)); i++) {
        REQUIRE(run->count && rank_of(run->id) < count);
        for (size_t j = width; j < width * run->count; j += width)
            REQUIRE(run->numbers[j - width] + (width == 1) <= run->numbers[j]);
    }
    for (size_t i = 0; i < COMPARED && (crossing = upk_result_crossing(fuzz_result, i)); i++) {
        REQUIRE(rank_of(crossing->id) < count);
        check_fields(crossing);
    }
}

void fuzz_check(const upk_query *query, upk_status status, bool (*exists)(upk_id id))
{
    size_t count = upk_result_count(fuzz_result);
    const upk_hit *blocker = upk_result_blocker(fuzz_result);
    REQUIRE(upk_result_ending(fuzz_result)->cause == status);
    REQUIRE(!status || (!count && !blocker));
    REQUIRE(!query->max_hits || count <= query->max_hits);
    if (blocker)
        check_fields(blocker);
    check_second_outputs(query);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(exists(upk_result_ids(fuzz_result)[i]));
        if (query->find == UPK_FIND_IDS)
            continue;
        const upk_hit *hit = upk_result_hit(fuzz_result, i);
        const upk_hit *better = upk_result_hit(fuzz_result, i ? i - 1 : 0);
        REQUIRE(hit->id == upk_result_ids(fuzz_result)[i] && hit->id != query->ignore);
        REQUIRE(i >= COMPARED || rank_of(hit->id) == i);
        REQUIRE(better->priority > hit->priority ||
                (better->priority == hit->priority &&
                 (better->offset <= hit->offset || query->frontmost)));
        check_fields(hit);
    }
}

uint64_t fuzz_digest(void)
{
    uint64_t digest = upk_result_blocker(fuzz_result) != NULL;
    for (size_t i = 0; i < upk_result_count(fuzz_result); i++)
        digest = digest * 1000003 + upk_result_ids(fuzz_result)[i];
    return digest;
}

void fuzz_pick(upk_status (*pick)(const upk_query *query), upk_query query,
               bool (*exists)(upk_id id))
{
    fuzz_check(&query, pick(&query), exists);
    upk_id found[COMPARED];
    size_t count = 0;
    for (; count < COMPARED && count < upk_result_count(fuzz_result); count++)
        found[count] = upk_result_ids(fuzz_result)[count];
    if (!count || query.find == UPK_FIND_SNAP) /* where another kind may then win */
        return;

    query.through = true;
    query.any = query.top_priority = false;
    query.max_hits = 0;
    upk_status status = pick(&query);
    fuzz_check(&query, status, exists);
    for (size_t i = 0; i < count && !status; i++)
        REQUIRE(rank_of(found[i]) < upk_result_count(fuzz_result));
}
