#ifndef UPK_REGION_QUERY_H
#define UPK_REGION_QUERY_H

#include <underpick/query.h>

/* Finds what is wrong with a query for any method. */
upk_status upk_query_check(const upk_query *query);
upk_status upk_ray_check(const upk_ray *ray);

/* The same, for a method that knows only pixels: it also refuses what needs geometry. */
upk_status upk_query_check_pixels(const upk_query *query);

static inline bool upk_query_is_area(const upk_query *query)
{
    return query->shape == UPK_SHAPE_RECT || query->shape == UPK_SHAPE_LASSO;
}

/* Whether a thing takes part at all, to answer or to hide. `layers` of 0 means the first layer. */
static inline bool upk_query_admits(const upk_query *query, upk_id id, uint32_t layers)
{
    return id != UPK_NONE && id != query->ignore &&
           (!query->layers || (query->layers & (layers ? layers : 1)));
}

#endif
