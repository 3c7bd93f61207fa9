/* Shapes that the application's callback intersects. */
#include "base/checks.h"
#include "shapes/analytic.h"

/* Handles both rays and beams. The callback is always given the probe's whole range, so that what
 * else was hit cannot change its answer. */
static bool meet_custom(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                        upk_contact *contact)
{
    (void)any;
    UPK_COUNT(primitives, 1);
    const upk_shape_data *shape = placed->shape;
    upk_local_line line;
    bool seen = upk_local_line_init(&line, placed, probe), invertible = seen && line.t_rate > 0;
    if (seen && probe->radius == 0 && upk_length(line.from) > shape->radius)
        return false;
    double length = upk_length(probe->line.along);
    upk_vec3 unit = upk_scale(probe->line.along, 1 / length);

    /* If a hit is clipped away, the callback is called again from just beyond it. */
    double start = probe->start;
    for (int tries = 0; tries < 64 && start < probe->end; tries++) {
        upk_vec3 from = upk_probe_point(probe, start);
        upk_custom_ray ray = {placed->id,
                              {upk_add(placed->base, from), unit, (probe->end - start) * length},
                              .radius = probe->radius};
        if (invertible)
            ray.local =
                (upk_ray){upk_step(line.from, line.along, (start - line.t_from) / line.t_rate),
                          upk_scale(line.along, 1 / (line.t_rate * length)), ray.world.range};
        double distance = NAN;
        upk_vec3 normal = {0}, facing = {0};
        if (!shape->desc.intersect(shape->desc.user, &ray, &distance, &normal) ||
            !(distance >= 0 && distance <= ray.world.range && distance < INFINITY))
            return false;
        upk_vec3 rounding = upk_placed_rounding(placed, shape->half_size);
        *contact = (upk_contact){
            start + distance / length,
            upk_slack_along(rounding, upk_face(normal, unit, &facing) ? facing : unit, unit)};
        contact->point = upk_step(upk_step(from, unit, distance), facing, -probe->radius);
        contact->normal = facing;
        if (upk_clip_leaves(placed, contact->point))
            return end == probe->end || contact->t <= end;
        start = contact->t + 1e-7 * (fabs(contact->t) + distance / length);
    }
    return false;
}

static upk_status init_custom(upk_shape_data *shape, const upk_allocator *allocator,
                              size_t *bad_entry) /* NOLINT(readability-non-const-parameter) */
{
    (void)allocator, (void)bad_entry;
    upk_status status = upk_analytic_init(shape, shape->desc.half_size, 0);
    return status || shape->desc.intersect ? status : UPK_NULL_ARGUMENT;
}

const upk_shape_kind upk_custom_kind = {
    .dimension = UPK_SURFACES,
    .sideless = true,
    .init = init_custom,
    .cast = meet_custom,
    .sweep = meet_custom,
    .rasterise = upk_analytic_rasterise,
    .find_any_point = upk_analytic_find_any_point,
    .is_within = upk_analytic_is_within,
    .locate = upk_analytic_locate,
};
