/* Checks the fields of a query, and whether they make sense together. */
#include "region/query.h"

#include "base/maths.h"

static upk_status check_lasso(const upk_query *query)
{
    if (query->point_count > UPK_MAX_LASSO_POINTS || (query->point_count && !query->points))
        return UPK_BAD_LASSO;
    for (size_t i = 0; i < query->point_count; i++)
        if (!upk_is_sane2(query->points[i]))
            return UPK_BAD_COORDINATE;
    return UPK_OK;
}

upk_status upk_ray_check(const upk_ray *ray)
{
    if (!upk_is_sane3(ray->origin) || !upk_is_sane3(ray->direction))
        return UPK_BAD_COORDINATE;
    return upk_dot(ray->direction, ray->direction) > 0 && ray->range >= 0 ? UPK_OK : UPK_BAD_RAY;
}

/* Whether fields of another shape are set. A point is the default, so a query whose `shape` was
 * forgotten would otherwise pass as a point. */
static inline bool has_another_shape(const upk_query *query)
{
    upk_vec3 aim = query->ray.direction;
    return query->to.x != 0 || query->to.y != 0 || query->point_count || aim.x != 0 || aim.y != 0 ||
           aim.z != 0;
}

/* Whether each flag goes with the shape, and with the others. */
static bool flags_agree(const upk_query *query)
{
    bool area = upk_query_is_area(query);
    return !((query->inside && !area) || (query->centres && query->inside) ||
             (query->tiny && !(area && query->through)) ||
             (query->any && (query->shape != UPK_SHAPE_RAY || query->through)));
}

static upk_status check_find(const upk_query *query)
{
    if (query->find == UPK_FIND_SNAP ? !query->snaps || query->snaps >= 2 * UPK_SNAP_SURFACE
                                     : query->snaps != 0)
        return UPK_BAD_SNAPS;
    bool area = upk_query_is_area(query);
    switch (query->find) {
    case UPK_FIND_THINGS:
    case UPK_FIND_IDS:
        return UPK_OK;
    case UPK_FIND_VERTICES:
    case UPK_FIND_EDGES:
    case UPK_FIND_FACES:
        return query->shape != UPK_SHAPE_RAY ? UPK_OK : UPK_UNSUPPORTED;
    case UPK_FIND_SNAP:
        if (!(query->crease <= 180))
            return UPK_BAD_CREASE;
        return query->shape == UPK_SHAPE_POINT ? UPK_OK : UPK_UNSUPPORTED;
    case UPK_FIND_CROSSINGS:
        return !area && query->radius == 0 && !query->any ? UPK_OK : UPK_UNSUPPORTED;
    }
    return UPK_BAD_ENUM;
}

/* Whether it is a valid point with no radius and no options that need checking, as most are. */
static inline bool is_plain_point(const upk_query *query)
{
    return query && query->shape == UPK_SHAPE_POINT && query->radius == 0 &&
           query->find == UPK_FIND_THINGS && !query->snaps && !query->inside && !query->tiny &&
           !query->any && !has_another_shape(query) && upk_is_sane2(query->at);
}

static UPK_OUT_OF_LINE upk_status check_any_query(const upk_query *query)
{
    if (!query)
        return UPK_NULL_ARGUMENT;
    bool has_corners = query->shape == UPK_SHAPE_RECT || query->shape == UPK_SHAPE_LASSO;
    if (!upk_is_sane(query->radius) || query->radius < 0 || (has_corners && query->radius > 0))
        return UPK_BAD_RADIUS;
    upk_status status = flags_agree(query) ? check_find(query) : UPK_UNSUPPORTED;
    if (status)
        return status;

    switch (query->shape) {
    case UPK_SHAPE_POINT:
        if (has_another_shape(query))
            return UPK_WRONG_SHAPE;
        return upk_is_sane2(query->at) ? UPK_OK : UPK_BAD_COORDINATE;
    case UPK_SHAPE_BRUSH:
        return upk_is_sane2(query->at) ? UPK_OK : UPK_BAD_COORDINATE;
    case UPK_SHAPE_RECT:
        return upk_is_sane2(query->at) && upk_is_sane2(query->to) ? UPK_OK : UPK_BAD_COORDINATE;
    case UPK_SHAPE_LASSO:
        return check_lasso(query);
    case UPK_SHAPE_RAY:
        return upk_ray_check(&query->ray);
    }
    return UPK_BAD_ENUM;
}

upk_status upk_query_check(const upk_query *query)
{
    return is_plain_point(query) ? UPK_OK : check_any_query(query);
}

upk_status upk_query_check_pixels(const upk_query *query, unsigned abilities)
{
    if (is_plain_point(query))
        return UPK_OK;
    upk_status status = check_any_query(query);
    if (status)
        return status;
    bool can_find = query->find <= UPK_FIND_IDS || (query->find == UPK_FIND_FACES &&
                                                    abilities & UPK_KNOWS_FACES && !query->through);
    bool needs_shapes = query->inside || (query->centres && upk_query_is_area(query));
    bool can_aim =
        query->shape != UPK_SHAPE_RAY || (abilities & UPK_KNOWS_RAYS && query->radius == 0);
    return can_find && can_aim && !query->tiny && (!needs_shapes || abilities & UPK_KNOWS_SHAPES)
               ? UPK_OK
               : UPK_UNSUPPORTED;
}

upk_id upk_query_role(const upk_query *query, upk_id id, uint32_t layers)
{
    return query ? upk_role_in(query, id, layers) : id;
}
