/* Validates a query, and decides the role of each id in it: a hit, a blocker or ignored. */
#ifndef UPK_REGION_QUERY_H
#define UPK_REGION_QUERY_H

#include <underpick/query.h>

/* The checks that every picking method applies to a query. */
upk_status upk_query_check(const upk_query *query);
upk_status upk_ray_check(const upk_ray *ray);

/* Flags for the extra abilities that a pixel-based method may have. */
enum {
    UPK_KNOWS_SHAPES = 1 << 0, /* `inside` and `centres` */
    UPK_KNOWS_FACES = 1 << 1,
    UPK_KNOWS_RAYS = 1 << 2 /* rays, but not beams */
};

/* upk_query_check for a pixel-based method. It also refuses a query that needs geometry, or an
 * ability that is not in `abilities`. */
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

/* Whether the query ignores an id, whatever its layers. */
static inline bool upk_query_ignores(const upk_query *query, upk_id id)
{
    return id == UPK_NONE || id == query->ignore ||
           (query->ignored && upk_selection_has(query->ignored, id));
}

/* Whether the query filters at all. If not, upk_role_in returns every id unchanged. */
static inline bool upk_query_gives_roles(const upk_query *query)
{
    return query->layers || query->blocker_layers || query->ignore || query->ignored ||
           query->only || query->through;
}

/* The body of upk_query_role. Returns the id, UPK_BLOCKER or UPK_NONE. A see-through query has no
 * blockers, so there they become UPK_NONE. */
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
