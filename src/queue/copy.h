/* A deep copy of a query, which outlives the call that passed it in. */
#ifndef UPK_QUEUE_COPY_H
#define UPK_QUEUE_COPY_H

#include <underpick/query.h>

#include "base/memory.h"

/* All zeros is an empty one. It keeps its memory from one query to the next. */
typedef struct upk_query_copy {
    upk_query query; /* its pointers refer to the fields below */
    UPK_ARRAY(upk_vec2) points;
    upk_selection *ignored;
} upk_query_copy;

void upk_query_copy_free(upk_query_copy *copy, const upk_allocator *allocator);

/* False if memory ran out, in which case the copy still holds its previous query. */
bool upk_query_copy_set(upk_query_copy *copy, const upk_query *query,
                        const upk_allocator *allocator);

/* Whether pixels that were drawn for the copy can also answer another query. */
bool upk_query_copy_serves(const upk_query_copy *copy, const upk_query *query);

#endif
