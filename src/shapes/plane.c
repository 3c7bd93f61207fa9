/* The infinite plane y = 0. */
#include "base/checks.h"
#include "shapes/analytic.h"
#include "shapes/closest.h"

static upk_vec3 normal_of_plane(const upk_placed *placed)
{
    return upk_cross(placed->columns[2], placed->columns[0]);
}

/* Rounding in the transform tilts the plane, so the error grows with the distance from its
 * origin. */
static double slack_of_plane(const upk_placed *placed, upk_vec3 point, upk_vec3 along)
{
    const upk_vec3 *c = placed->columns;
    upk_vec3 normal = normal_of_plane(placed), out = upk_sub(point, c[3]);
    double per_square = 1 / upk_dot(normal, normal);
    upk_vec3 own = {upk_dot(upk_cross(c[2], out), normal) * per_square, 0,
                    upk_dot(upk_cross(out, c[0]), normal) * per_square};
    return upk_slack_along(upk_placed_rounding(placed, upk_abs(own)), normal, along);
}

static bool cast_at_plane(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                          upk_contact *contact)
{
    (void)any;
    UPK_COUNT(primitives, 1);
    upk_vec3 normal = normal_of_plane(placed), along = probe->line.along;
    double rate = upk_dot(normal, along);
    if (!(rate * rate > 1e-30 * upk_dot(normal, normal) * upk_dot(along, along)) ||
        upk_placed_culls(placed, normal, along))
        return false;
    double t = upk_dot(normal, upk_sub(placed->columns[3], probe->line.from)) / rate;
    upk_vec3 point = upk_probe_point(probe, t);
    if (!(t >= probe->start && t <= end && upk_clip_leaves(placed, point)))
        return false;
    *contact = (upk_contact){t, slack_of_plane(placed, point, along), .point = point, normal};
    return true;
}

static void find_closest_on_plane(const void *placed, upk_vec3 centre, upk_contact *contact)
{
    const upk_placed *plane = placed;
    upk_vec3 normal = normal_of_plane(plane);
    contact->point =
        upk_step(centre, normal,
                 -upk_dot(upk_sub(centre, plane->columns[3]), normal) / upk_dot(normal, normal));
}

static bool sweep_at_plane(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                           upk_contact *contact)
{
    (void)any;
    upk_vec3 normal = normal_of_plane(placed), along = probe->line.along;
    if (upk_length(normal) == 0 || upk_placed_culls(placed, normal, along) ||
        !upk_advance_ball(probe, end, find_closest_on_plane, placed, contact))
        return false;
    contact->slack += slack_of_plane(placed, contact->point, along);
    return true;
}

static upk_status init_plane(upk_shape_data *plane, const upk_allocator *allocator,
                             size_t *bad_entry) /* NOLINT(readability-non-const-parameter) */
{
    (void)allocator, (void)bad_entry;
    return upk_analytic_init(plane, (upk_vec3){0}, 0);
}

const upk_shape_kind upk_plane_kind = {
    .dimension = UPK_SURFACES,
    .endless = true,
    .init = init_plane,
    .cast = cast_at_plane,
    .sweep = sweep_at_plane,
    .rasterise = upk_analytic_rasterise,
    .find_any_point = upk_analytic_find_any_point,
    .is_within = upk_analytic_is_within,
    .locate = upk_analytic_locate,
};
