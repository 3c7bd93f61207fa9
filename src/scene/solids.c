/* Thin rays against boxes, spheres, capsules, planes and custom shapes. All are closed: a ray that
 * only grazes one hits it. */
#include "scene/ray.h"

/* Where the local line enters a convex solid and where it leaves, with the normals there. */
typedef struct solid_span {
    double s[2];
    upk_vec3 normals[2];
} solid_span;

static const solid_span no_span = {{INFINITY, -INFINITY}};

/* Narrows a span to where a coordinate is between -half and half. */
static void cut_to_slab(solid_span *span, upk_vec3 axis, const upk_local_line *line, double half)
{
    double from = upk_dot(axis, line->from), rate = upk_dot(axis, line->along);
    if (fabs(rate) < 1e-15) {
        if (fabs(from) > half * (1 + 1e-15))
            *span = no_span;
        return;
    }
    double in = -from / rate - half / fabs(rate), out = -from / rate + half / fabs(rate);
    if (in > span->s[0]) {
        span->s[0] = in;
        span->normals[0] = axis;
    }
    if (out < span->s[1]) {
        span->s[1] = out;
        span->normals[1] = axis;
    }
}

static solid_span cross_box(const upk_local_line *line, upk_vec3 size)
{
    solid_span span = {{-INFINITY, INFINITY}};
    cut_to_slab(&span, (upk_vec3){1, 0, 0}, line, size.x);
    cut_to_slab(&span, (upk_vec3){0, 1, 0}, line, size.y);
    cut_to_slab(&span, (upk_vec3){0, 0, 1}, line, size.z);
    return span;
}

/* Where from + s * along is within `radius` of the origin. */
static solid_span cross_round(upk_vec3 from, upk_vec3 along, double radius)
{
    double square = upk_dot(along, along);
    if (square < 1e-30)
        return no_span;
    double middle = -upk_dot(from, along) / square;
    upk_vec3 nearest = upk_step(from, along, middle);
    double half = sqrt((radius * radius - upk_dot(nearest, nearest)) / square);
    if (!(half >= 0))
        return no_span;
    return (solid_span){{middle - half, middle + half},
                        {upk_step(nearest, along, -half), upk_step(nearest, along, half)}};
}

static solid_span cross_capsule(const upk_local_line *line, double half, double radius)
{
    upk_vec3 from = line->from, along = line->along;
    solid_span span =
        cross_round((upk_vec3){from.x, 0, from.z}, (upk_vec3){along.x, 0, along.z}, radius);
    for (int side = 0; side < 2; side++)
        if (!(fabs(from.y + span.s[side] * along.y) <= half))
            span.s[side] = no_span.s[side];
    for (int end = -1; end <= 1; end += 2) {
        solid_span cap = cross_round(upk_sub(from, (upk_vec3){0, end * half, 0}), along, radius);
        for (int side = 0; side < 2; side++) {
            if (side ? cap.s[1] > span.s[1] : cap.s[0] < span.s[0]) {
                span.s[side] = cap.s[side];
                span.normals[side] = cap.normals[side];
            }
        }
    }
    return span;
}

/* A plane is entered from its front, and left through its back. */
static solid_span cross_plane(const upk_local_line *line)
{
    solid_span span = {{-INFINITY, INFINITY}, {{0, 1, 0}, {0, 1, 0}}};
    if (fabs(line->along.y) > 1e-15)
        span.s[line->along.y > 0] = -line->from.y / line->along.y;
    return span;
}

static bool meet_custom(const upk_placed *placed, const upk_probe *probe, double radius,
                        upk_contact *contact)
{
    upk_local_line line;
    bool seen = upk_local_line_init(&line, placed, probe), invertible = seen && line.t_rate > 0;
    double length = probe->length;
    upk_vec3 unit = upk_scale(probe->line.along, 1 / length);
    /* A clipped hit is passed, and the shape asked again from just beyond it. */
    double start = probe->start;
    for (int tries = 0; tries < 64 && start < probe->end; tries++) {
        upk_vec3 from = upk_step(probe->line.from, probe->line.along, start);
        upk_custom_ray ray = {placed->id,
                              {upk_add(placed->base, from), unit, (probe->end - start) * length},
                              .radius = radius};
        if (invertible)
            ray.local =
                (upk_ray){upk_step(line.from, line.along, (start - line.t_from) / line.t_rate),
                          upk_scale(line.along, 1 / (line.t_rate * length)), ray.world.range};
        double distance = NAN;
        upk_vec3 normal = {0}, facing = {0};
        if (!placed->shape->desc.intersect(placed->shape->desc.user, &ray, &distance, &normal) ||
            !(distance >= 0 && distance <= ray.world.range && distance < INFINITY))
            return false;
        upk_face(normal, unit, &facing);
        *contact = (upk_contact){start + distance / length,
                                 .point = upk_step(upk_step(from, unit, distance), facing, -radius),
                                 facing};
        if (upk_clip_leaves(placed, contact->point))
            return true;
        start = contact->t + 1e-7 * (fabs(contact->t) + distance / length);
    }
    return false;
}

bool upk_meet_solid(const upk_placed *placed, const upk_probe *probe, double radius,
                    upk_contact *contact)
{
    const upk_geometry_desc *desc = &placed->shape->desc;
    upk_local_line line;
    if (desc->type == UPK_GEOMETRY_CUSTOM)
        return meet_custom(placed, probe, radius, contact);
    if (!upk_local_line_init(&line, placed, probe))
        return false;

    solid_span span = desc->type == UPK_GEOMETRY_BOX ? cross_box(&line, desc->half_size)
                      : desc->type == UPK_GEOMETRY_PLANE
                          ? cross_plane(&line)
                          : cross_capsule(&line, desc->half_size.y, desc->radius);
    for (int side = 0; side < (desc->cull_back_faces ? 1 : 2) && span.s[0] <= span.s[1]; side++) {
        double t = line.t_from + span.s[side] * line.t_rate;
        upk_vec3 point = upk_step(probe->line.from, probe->line.along, t);
        if (fabs(t) < INFINITY && t >= probe->start && t <= probe->end &&
            upk_clip_leaves(placed, point)) {
            *contact =
                (upk_contact){t, .point = point, upk_placed_normal(placed, span.normals[side])};
            return true;
        }
    }
    return false;
}

upk_vec3 upk_solid_support(const upk_placed *placed, upk_vec3 direction)
{
    const upk_geometry_desc *desc = &placed->shape->desc;
    upk_vec3 local = upk_placed_row(placed, (upk_row){direction}).n;
    upk_vec3 corner = {copysign(desc->half_size.x, local.x), copysign(desc->half_size.y, local.y),
                       copysign(desc->half_size.z, local.z)};
    double length = upk_length(local);
    return upk_placed_point(placed,
                            upk_step(corner, local, length > 0 ? desc->radius / length : 0));
}
