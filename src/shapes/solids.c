/* Boxes, spheres and capsules. All are closed: a ray that only grazes one hits it. */
#include "base/checks.h"
#include "shapes/analytic.h"
#include "shapes/closest.h"
#include "shapes/facets.h"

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

/* The face through which a line enters or leaves a box, along one axis. */
static uint32_t face_of_box(upk_vec3 axis, upk_vec3 along, bool leaves)
{
    return (axis.x != 0 ? 0U : axis.y != 0 ? 2U : 4U) + ((upk_dot(axis, along) > 0) == leaves);
}

/* Makes a contact of the span's entry, or if the probe cannot stop there, of its exit. */
static bool meet_span(const upk_placed *placed, const upk_probe *probe, double end,
                      const upk_local_line *line, const solid_span *span, upk_contact *contact)
{
    UPK_COUNT(primitives, 1);
    for (int side = 0; side < 2 && span->s[0] <= span->s[1]; side++) {
        if (placed->culled & (side ? UPK_BACKS : UPK_FRONTS))
            continue;
        double t = line->t_from + span->s[side] * line->t_rate;
        upk_vec3 point = upk_probe_point(probe, t);
        if (fabs(t) < INFINITY && t >= probe->start && t <= end && upk_clip_leaves(placed, point)) {
            upk_vec3 normal = upk_placed_normal(placed, span->normals[side]);
            upk_vec3 rounding = upk_placed_rounding(placed, placed->shape->half_size);
            *contact = (upk_contact){t, upk_slack_along(rounding, normal, probe->line.along),
                                     .point = point, normal};
            if (placed->shape->corner_count)
                contact->primitive = face_of_box(span->normals[side], line->along, side);
            return true;
        }
    }
    return false;
}

static bool cast_at_box(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                        upk_contact *contact)
{
    (void)any;
    upk_local_line line;
    if (!upk_local_line_init(&line, placed, probe))
        return false;
    upk_local_line_normalise(&line);
    solid_span span = cross_box(&line, placed->shape->desc.half_size);
    return meet_span(placed, probe, end, &line, &span, contact);
}

static bool cast_at_capsule(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                            upk_contact *contact)
{
    (void)any;
    const upk_geometry_desc *desc = &placed->shape->desc;
    upk_local_line line;
    if (!upk_local_line_init(&line, placed, probe))
        return false;
    upk_local_line_normalise(&line);
    solid_span span = desc->half_size.y > 0 ? cross_capsule(&line, desc->half_size.y, desc->radius)
                                            : cross_round(line.from, line.along, desc->radius);
    return meet_span(placed, probe, end, &line, &span, contact);
}

static void find_closest_on_solid(const void *placed, upk_vec3 centre, upk_contact *contact)
{
    contact->point = upk_closest_on_solid(placed, centre);
}

static bool sweep_at_solid(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                           upk_contact *contact)
{
    (void)any;
    if (!upk_advance_ball(probe, end, find_closest_on_solid, placed, contact))
        return false;
    contact->slack += upk_slack_along(upk_placed_rounding(placed, placed->shape->half_size),
                                      contact->normal, probe->line.along);
    return true;
}

/* Each solid is a box expanded by a radius. A sphere's box is a point, and a capsule's is a line
 * segment. */
static upk_status init_solid(upk_shape_data *solid, const upk_allocator *allocator,
                             size_t *bad_entry) /* NOLINT(readability-non-const-parameter) */
{
    (void)allocator, (void)bad_entry;
    const upk_geometry_desc *desc = &solid->desc;
    if (desc->type == UPK_GEOMETRY_BOX) {
        solid->corner_count = 4;
        solid->primitive_count = 6;
        solid->desc.vertex_count = 8;
        return upk_analytic_init(solid, desc->half_size, 0);
    }
    double half_length = desc->type == UPK_GEOMETRY_CAPSULE ? desc->half_size.y : 0;
    return upk_analytic_init(solid, (upk_vec3){0, half_length, 0}, desc->radius);
}

/* The elements of a box */

static const uint32_t all_box_faces[6] = {0, 1, 2, 3, 4, 5};

static bool sweep_box_faces(const upk_placed *placed, const upk_sweep *sweep)
{
    (void)placed;
    return sweep->visit(sweep->context, all_box_faces, 6);
}

static void read_box_vertices(const upk_shape_data *box, const uint32_t *faces, uint32_t count,
                              uint32_t *vertices)
{
    static const uint32_t of_face[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                           {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    (void)box;
    UPK_COUNT(primitives, count);
    for (size_t i = 0; i < count; i++)
        memcpy(vertices + 4 * i, of_face[faces[i]], sizeof *of_face);
}

static void read_box_positions(const upk_shape_data *box, const uint32_t *vertices, uint32_t count,
                               upk_vec3 *positions)
{
    upk_vec3 half = box->desc.half_size;
    for (uint32_t i = 0; i < count; i++)
        positions[i] =
            (upk_vec3){vertices[i] & 1 ? half.x : -half.x, vertices[i] & 2 ? half.y : -half.y,
                       vertices[i] & 4 ? half.z : -half.z};
}

/* When testing spots for occlusion, a box is drawn as faces, so that its own corners and edges are
 * treated as a mesh's would be. */
static bool rasterise_box(const upk_placed *placed, const upk_lens *lens, upk_raster *raster)
{
    if (!raster->places)
        return upk_analytic_rasterise(placed, lens, raster);
    upk_facet facets[6];
    upk_read_facets(placed, all_box_faces, 6, facets);
    for (int i = 0; i < 6; i++)
        if (!upk_draw_facet(placed, lens, raster, &facets[i]))
            return false;
    return true;
}

#define SOLID_KIND                                                                                 \
    .dimension = UPK_SURFACES, .init = init_solid, .sweep = sweep_at_solid,                        \
    .find_any_point = upk_analytic_find_any_point, .is_within = upk_analytic_is_within,            \
    .locate = upk_analytic_locate

const upk_shape_kind upk_box_kind = {
    SOLID_KIND,
    .cast = cast_at_box,
    .rasterise = rasterise_box,
    .sweep_primitives = sweep_box_faces,
    .read_vertices = read_box_vertices,
    .read_positions = read_box_positions,
};

const upk_shape_kind upk_round_kind = {
    SOLID_KIND,
    .cast = cast_at_capsule,
    .rasterise = upk_analytic_rasterise,
};
