/* Meshes of triangles.
 *
 * A ray projects the corners along itself, and hits the triangle if it then holds the origin. A
 * corner projects the same in each triangle that has it, and an edge's function only changes sign
 * between its two triangles, so no ray slips between them, at any scale. See Woop, Benthin and
 * Wald, "Watertight Ray/Triangle Intersection" (2013). */
#include "base/checks.h"
#include "shapes/mesh.h"
#include "simd/simd.h"
#include "tree/cast.h"

typedef struct mesh_cast {
    const upk_placed *placed;
    const upk_probe *probe;
    upk_local_line local;
    double s_for_t;        /* along the local line; INFINITY if the instance is flattened */
    double end, local_end; /* how far to look: a t, and an s */
    bool any, found;
    upk_contact *best;
} mesh_cast;

/* The s at which the local line has a t, pushed `outwards` by more than the rounding in it. */
static inline double local_parameter(const mesh_cast *cast, double t, double outwards)
{
    double t_from = cast->local.t_from;
    double s = (t - t_from + outwards * 1e-14 * (fabs(t) + fabs(t_from))) * cast->s_for_t;
    return fabs(s) < INFINITY ? s : outwards * INFINITY;
}

/* `areas` are twice those across from each corner, as the ray sees them. */
static UPK_INLINE void judge_triangle(mesh_cast *cast, uint32_t primitive,
                                      const upk_vec3 corners[3], upk_vec3 areas)
{
    const upk_placed *placed = cast->placed;
    upk_vec3 along = cast->probe->line.along, normal;
    double sum = areas.x + areas.y + areas.z;
    if (sum == 0)
        return;
    upk_vec2 weights = {areas.y / sum, areas.z / sum};
    upk_vec3 own = upk_blend(corners, weights);
    double t = upk_row_at(cast->local.t, own);
    if (!(t >= cast->probe->start && t <= cast->end) ||
        (cast->found && t == cast->end && primitive > cast->best->primitive) ||
        !upk_triangle_normal(placed, corners, &normal) || upk_placed_culls(placed, normal, along) ||
        (upk_mesh_has_holes(placed) && !upk_mesh_keeps(placed, primitive, weights)))
        return;
    *cast->best =
        (upk_contact){t,
                      upk_slack_along(upk_corners_rounding(placed, corners), normal, along),
                      primitive,
                      weights,
                      upk_placed_point(placed, own),
                      normal,
                      UPK_MIN(UPK_MIN(weights.x, weights.y), 1 - weights.x - weights.y) < 1e-6};
    cast->found = true;
    cast->end = t;
    cast->local_end = local_parameter(cast, t, 1);
}

/* Each has room for a whole number of vectors. */
typedef struct screen_bounds {
    double left[UPK_TREE_BATCH], right[UPK_TREE_BATCH], top[UPK_TREE_BATCH], bottom[UPK_TREE_BATCH];
    double least_w[UPK_TREE_BATCH], nearest[UPK_TREE_BATCH];
} screen_bounds;
_Static_assert(UPK_TREE_BATCH % 4 == 0, "a vector has up to four doubles");

#define UPK_KERNELS "shapes/triangles_kernels.h"
#include "simd/each_width.h"

static bool cast_at_triangles(const upk_placed *placed, const upk_probe *probe, double end,
                              bool any, upk_contact *contact)
{
    mesh_cast cast; /* not cleared, since all of it is set */
    if (!upk_local_line_init(&cast.local, placed, probe))
        return false;
    cast.placed = placed;
    cast.probe = probe;
    cast.s_for_t = 1 / cast.local.t_rate;
    cast.end = end;
    cast.local_end = local_parameter(&cast, end, 1);
    cast.any = any;
    cast.found = false;
    cast.best = contact;
    upk_static_cast(&placed->shape->tree,
                    &(upk_tree_ray){cast.local.from, cast.local.along,
                                    local_parameter(&cast, probe->start, -1), cast.local_end,
                                    UPK_DISPATCH(cast_triangles), &cast});
    return cast.found;
}

/* Where the probe meets the triangle's plane, moved into the triangle if it is outside. */
static void locate_on_triangle(const upk_placed *placed, const upk_probe *probe, uint32_t primitive,
                               upk_contact *contact)
{
    upk_row u_plane = upk_placed_row(placed, probe->u), v_plane = upk_placed_row(placed, probe->v);
    upk_vec3 corners[3];
    upk_read_corners(placed->shape, primitive, corners);
    double u[3], v[3], areas[3], sum = 0;
    UPK_UNROLL
    for (int i = 0; i < 3; i++) {
        u[i] = upk_row_at(u_plane, corners[i]);
        v[i] = upk_row_at(v_plane, corners[i]);
    }
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        areas[i] = u[(i + 1) % 3] * v[(i + 2) % 3] - v[(i + 1) % 3] * u[(i + 2) % 3];
    double sign = copysign(1, areas[0] + areas[1] + areas[2]);
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        sum += areas[i] = UPK_MAX(sign * areas[i], 0.0);

    contact->primitive = primitive;
    contact->weights = sum > 0 ? (upk_vec2){areas[1] / sum, areas[2] / sum} : (upk_vec2){0};
    contact->point = upk_placed_point(placed, upk_blend(corners, contact->weights));
    contact->t = upk_row_at(probe->t, contact->point);
    upk_triangle_normal(placed, corners, &contact->normal);
    contact->slack =
        upk_slack_along(upk_corners_rounding(placed, corners), contact->normal, probe->line.along);
}

static bool draw_one_triangle(const upk_mesh_drawing *drawing, uint32_t primitive, upk_irect rect)
{
    const upk_placed *placed = drawing->placed;
    const upk_camera *camera = drawing->raster->camera;
    upk_vec3 corners[3], normal;
    upk_read_corners(placed->shape, primitive, corners);
    if (!upk_triangle_normal(placed, corners, &normal))
        return true;
    if (placed->shape->desc.cull_back_faces &&
        upk_placed_culls(placed, normal,
                         camera->perspective
                             ? upk_sub(upk_placed_point(placed, corners[0]), camera->sight.from)
                             : camera->sight.along))
        return true;

    upk_vec3 rounding = upk_corners_rounding(placed, corners);
    upk_primitive triangle;
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = upk_project(drawing->lens, corners[i]);
    triangle.sample = (upk_sample){.slack = UPK_MOST_SLANT * upk_taxicab_length(rounding),
                                   .primitive = primitive};
    upk_narrow_normal(normal, triangle.sample.normal);
    triangle.plane_rounding = upk_dot(upk_abs(normal), rounding);
    triangle.keeps = upk_mesh_has_holes(placed) ? upk_mesh_keeps : NULL;
    triangle.user = placed;
    return upk_draw_triangle(drawing->raster, &triangle, rect);
}

static bool draw_triangles(void *context, const uint32_t *items, uint32_t count)
{
    UPK_COUNT(primitives, count);
    const upk_mesh_drawing *drawing = context;
    const upk_raster *raster = drawing->raster;
    screen_bounds bounds;
    UPK_DISPATCH(bound_on_screen)(drawing->placed->shape, drawing->lens, items, count, &bounds);
    for (uint32_t i = 0; i < count; i++) {
        /* One that reaches behind the eye may be anywhere on screen. */
        upk_footprint footprint = {raster->rect, bounds.nearest[i]};
        if (bounds.least_w[i] > 0)
            footprint.rect = upk_centres_between(
                raster->rect, (upk_vec2){bounds.left[i], bounds.top[i]},
                (upk_vec2){bounds.right[i], bounds.bottom[i]}, drawing->margin + UPK_PIXEL_MARGIN);
        if (upk_raster_shows(raster, footprint) &&
            !draw_one_triangle(drawing, items[i], footprint.rect))
            return false;
    }
    return true;
}

static bool rasterise_triangles(const upk_placed *placed, const upk_lens *lens, upk_raster *raster)
{
    return upk_mesh_rasterise(placed, lens, raster, draw_triangles);
}

static upk_status init_triangles(upk_shape_data *mesh, const upk_allocator *allocator,
                                 size_t *bad_entry)
{
    mesh->corner_count = 3;
    return upk_mesh_init(mesh, allocator, bad_entry);
}

const upk_shape_kind upk_triangles_kind = {
    .dimension = UPK_SURFACES,
    .takes_cut_outs = true,
    .init = init_triangles,
    .refit = upk_mesh_refit,
    .cast = cast_at_triangles,
    .sweep = upk_mesh_sweep,
    .rasterise = rasterise_triangles,
    .find_any_point = upk_mesh_find_any_point,
    .is_within = upk_mesh_is_within,
    .locate = locate_on_triangle,
    .describe = upk_mesh_describe,
};
