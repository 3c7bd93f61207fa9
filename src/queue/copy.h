/* A query that outlives the call that it came in. */
#ifndef UPK_QUEUE_COPY_H
#define UPK_QUEUE_COPY_H

#include <underpick/query.h>

#include "base/memory.h"

/* All zeros is an empty one. It keeps its memory from one query to the next. */
typedef struct upk_query_copy {
    upk_query query; /* which points to the rest */
    UPK_ARRAY(upk_vec2) points;
    upk_selection *ignored;
} upk_query_copy;

void upk_query_copy_free(upk_query_copy *copy, const upk_allocator *allocator);

/* False, and it still holds the query before, if memory ran out. */
bool upk_query_copy_set(upk_query_copy *copy, const upk_query *query,
                        const upk_allocator *allocator);

/* Whether what was drawn for the copy is what would be drawn for another query. */
bool upk_query_copy_serves(const upk_query_copy *copy, const upk_query *query);

#endif
