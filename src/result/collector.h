/* The collector is the only code that filters, merges, ranks and limits hits. A method calls
 * upk_collect_begin, passes each *candidate* that it finds to upk_collect, and calls
 * upk_collect_end. Only the candidates that survive are turned into full hits. */
#ifndef UPK_RESULT_COLLECTOR_H
#define UPK_RESULT_COLLECTOR_H

#include <underpick/result.h>

#include "base/marks.h"
#include "base/sort.h"
#include "base/table.h"
#include "region/region.h"

typedef struct upk_candidate {
    upk_id id;
    double offset;
    double depth; /* any measure in which less is nearer */
    upk_ivec2 pixel;
    uint32_t item, part; /* for the method, to identify what it found */
} upk_candidate;

/* Fills in the fields of a hit that follow `offset`. They start as zeros. */
typedef void upk_describe(const void *method, const upk_candidate *candidate, upk_hit *hit);

/* A result's working memory, by use. Each buffer is kept from one pick to the next. */
typedef enum upk_scratch {
    UPK_SCRATCH_NEARBY,      /* the things that a scan finds near the query */
    UPK_SCRATCH_BOUNDS,      /* their bounds */
    UPK_SCRATCH_ORDER,       /* whatever is being sorted */
    UPK_SCRATCH_PIXELS,      /* what is known of each pixel */
    UPK_SCRATCH_HITS,        /* a copy of the hits, while they are merged */
    UPK_SCRATCH_LASSO,       /* a lasso's exact outline */
    UPK_SCRATCH_SPOTS,       /* places on elements, while they wait to be tested */
    UPK_SCRATCH_CODES,       /* a byte for each vertex of a mesh that is scanned */
    UPK_SCRATCH_INNER_CODES, /* the same for a scan within that one */
    UPK_SCRATCH_RAYS,        /* the order in which many rays are cast */
    UPK_SCRATCH_PACKET,      /* those that are cast together */
    UPK_SCRATCH_COUNT
} upk_scratch;

/* The elements of one instance. */
typedef struct upk_run_of_elements {
    upk_elements elements;
    size_t first, size; /* within the result's numbers */
} upk_run_of_elements;

struct upk_result {
    upk_allocator allocator;
    upk_ending ending;
    upk_ids ids;
    UPK_ARRAY(upk_hit) hits; /* one for each id, or none */
    UPK_ARRAY(upk_run_of_elements) runs;
    upk_words numbers;
    UPK_ARRAY(upk_hit) crossings;
    upk_hit blocker; /* none unless its id is UPK_BLOCKER */
    bool covered;    /* something was hit directly, even if it was later dropped */

    /* While collecting. */
    const upk_query *query;
    upk_table candidates; /* the best upk_candidate of each id */
    UPK_ARRAY(upk_sort_item) order;
    bool out_of_memory;

    /* Working memory, lent to the method. */
    upk_camera_memo memo;
    upk_words region_bits;
    upk_bytes scratch[UPK_SCRATCH_COUNT];
    upk_marks seen, taken;       /* of one instance's elements; empty between picks */
    upk_table pairs, pairs_seen; /* of two 32-bit numbers each */
    upk_table scanned;           /* meshes with no tree; empty between picks */
    upk_status failure;          /* an error that the method met during the pick */
    /* Whatever else the method keeps from one pick to the next. */
    void *annex;
    void (*destroy_annex)(void *annex);
    upk_table edges; /* the method sets the size of its items */
};

static inline void upk_result_clear(upk_result *result)
{
    result->ids.count = result->hits.count = result->crossings.count = 0;
    result->runs.count = result->numbers.count = 0;
    result->blocker.id = UPK_NONE;
    result->covered = false;
}

/* Leaves no hits, and an ending with that cause, which it returns. `result` may be NULL. */
upk_status upk_result_fail(upk_result *result, upk_status cause);

/* Room for `count` items, with any content. NULL if memory ran out, and the pick will then fail. */
void *upk_result_scratch(upk_result *result, upk_scratch which, size_t count, size_t item_size);

/* The query must already have been validated, and must stay valid until the pick ends. */
static inline void upk_collect_begin(upk_result *result, const upk_query *query)
{
    result->query = query;
    result->ending = (upk_ending){.outcome = UPK_OUTCOME_ANSWERED};
    upk_result_clear(result);
    upk_table_clear(&result->candidates);
    result->out_of_memory = false;
    result->failure = UPK_OK;
}

/* For a validated point or area query: checks the view, computes the camera and the region of
 * pixels, and begins collecting. */
upk_status upk_collect_begin_screen(upk_result *result, const upk_view *view,
                                    const upk_query *query, const upk_camera **camera,
                                    upk_region *region);

/* Occlusion is the method's job: without `through`, it passes only what is visible. */
void upk_collect(upk_result *result, const upk_candidate *candidate);

/* Whether ids that are known to come only once may go straight into `ids`. */
static inline bool upk_takes_bare_ids(const upk_query *query)
{
    return query->find == UPK_FIND_IDS && !query->priority && !query->max_hits;
}

/* Whether one candidate ranks before another of the same id. */
bool upk_collect_prefers(const upk_query *query, const upk_candidate *a, const upk_candidate *b);

/* The best candidate so far of an id, or NULL. */
const upk_candidate *upk_collect_find(const upk_result *result, upk_id id);

/* Removes an id from the answer, and returns whether it was there. upk_collect may not be called
 * after this. */
bool upk_collect_drop(upk_result *result, upk_id id);

/* A short cut for a point or a ray that hit one object directly, and has collected no candidates.
 * Ends the pick, and returns the hit for the caller to fill in, or NULL if memory ran out. */
upk_hit *upk_collect_only(upk_result *result, upk_id id);

upk_status upk_collect_end(upk_result *result, upk_describe *describe, const void *method);

#endif
