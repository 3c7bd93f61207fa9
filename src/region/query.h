#ifndef UPK_REGION_QUERY_H
#define UPK_REGION_QUERY_H

#include <underpick/query.h>

/* Finds what is wrong with a query for any method. */
upk_status upk_query_check(const upk_query *query);
upk_status upk_ray_check(const upk_ray *ray);

/* What a method that knows only pixels may be able to do besides, a bit each. */
enum {
    UPK_KNOWS_SHAPES = 1 << 0, /* `inside` and `centres` */
    UPK_KNOWS_FACES = 1 << 1,
    UPK_KNOWS_RAYS = 1 << 2 /* but not beams */
};

/* upk_query_check for such a method: it also refuses what needs geometry. */
upk_status upk_query_check_pixels(const upk_query *query, unsigned abilities);

static inline bool upk_query_is_area(const upk_query *query)
{
    return query->shape != UPK_SHAPE_POINT && query->shape != UPK_SHAPE_RAY;
}

static inline bool upk_query_finds_only_ids(const upk_query *query)
{
    return query->find == UPK_FIND_IDS && upk_query_is_area(query);
}

static inline bool upk_query_finds_elements(const upk_query *query)
{
    return query->find >= UPK_FIND_VERTICES && query->find <= UPK_FIND_FACES;
}

/* Whether an id takes no part at all, on whatever layer. */
static inline bool upk_query_ignores(const upk_query *query, upk_id id)
{
    return id == UPK_NONE || id == query->ignore ||
           (query->ignored && upk_selection_has(query->ignored, id));
}

/* If not, upk_role_in gives every id back. */
static inline bool upk_query_gives_roles(const upk_query *query)
{
    return query->layers || query->blocker_layers || query->ignore || query->ignored ||
           query->only || query->through;
}

/* upk_query_role, but a see-through query leaves blockers out. */
static inline upk_id upk_role_in(const upk_query *query, upk_id id, uint32_t layers)
{
    layers = layers ? layers : 1;
    bool blocks = layers & query->blocker_layers;
    if (upk_query_ignores(query, id) || (query->layers && !(query->layers & layers) && !blocks))
        return UPK_NONE;
    if (blocks || id == UPK_BLOCKER || (query->only && id != query->only))
        return query->through ? UPK_NONE : UPK_BLOCKER;
    return id;
}

#endif
