#include "queue/copy.h"

#include <string.h>

void upk_query_copy_free(upk_query_copy *copy, const upk_allocator *allocator)
{
    UPK_FREE(allocator, copy->points);
    upk_selection_destroy(copy->ignored);
}

static bool copy_ignored(upk_query_copy *copy, const upk_selection *ignored,
                         const upk_allocator *allocator)
{
    return (copy->ignored || !upk_selection_create(allocator, &copy->ignored)) &&
           !upk_selection_apply(copy->ignored, UPK_SELECT_REPLACE, upk_selection_ids(ignored),
                                upk_selection_count(ignored));
}

bool upk_query_copy_set(upk_query_copy *copy, const upk_query *query,
                        const upk_allocator *allocator)
{
    size_t point_count = query->shape == UPK_SHAPE_LASSO ? query->point_count : 0;
    if (!UPK_RESERVE(allocator, copy->points, point_count))
        return false;
    copy->query.points = copy->points.at;
    if (query->ignored && !copy_ignored(copy, query->ignored, allocator))
        return false;
    if (point_count)
        memmove(copy->points.at, query->points, point_count * sizeof *query->points);
    copy->points.count = point_count;
    copy->query = *query;
    copy->query.points = copy->points.at;
    copy->query.ignored = query->ignored ? copy->ignored : NULL;
    return true;
}

bool upk_query_copy_serves(const upk_query_copy *copy, const upk_query *query)
{
    const upk_query *drawn = &copy->query;
    size_t count = upk_selection_count(query->ignored);
    bool same = query->layers == drawn->layers && query->ignore == drawn->ignore &&
                query->blocker_layers == drawn->blocker_layers && query->only == drawn->only &&
                count == upk_selection_count(drawn->ignored);
    for (size_t i = 0; same && i < count; i++)
        same = upk_selection_has(drawn->ignored, upk_selection_ids(query->ignored)[i]);
    return same && (drawn->through || !query->through);
}
