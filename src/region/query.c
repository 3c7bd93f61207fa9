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

/* A point is the default, so it is what a query with a forgotten shape would be taken for. */
static bool has_another_shape(const upk_query *query)
{
    upk_vec3 aim = query->ray.direction;
    return query->to.x != 0 || query->to.y != 0 || query->point_count || aim.x != 0 || aim.y != 0 ||
           aim.z != 0;
}

upk_status upk_query_check(const upk_query *query)
{
    if (!query)
        return UPK_NULL_ARGUMENT;
    bool area = upk_query_is_area(query);
    if (!upk_is_sane(query->radius) || query->radius < 0 || (area && query->radius > 0))
        return UPK_BAD_RADIUS;
    if ((query->inside && !area) || (query->tiny && !(area && query->through)) ||
        (query->any && (query->shape != UPK_SHAPE_RAY || query->through)))
        return UPK_UNSUPPORTED;

    switch (query->shape) {
    case UPK_SHAPE_POINT:
        if (has_another_shape(query))
            return UPK_WRONG_SHAPE;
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

upk_status upk_query_check_pixels(const upk_query *query)
{
    upk_status status = upk_query_check(query);
    if (!status && (query->shape == UPK_SHAPE_RAY || query->inside || query->tiny))
        return UPK_UNSUPPORTED;
    return status;
}
