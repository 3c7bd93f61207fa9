/* Meshes of triangles.
 *
 * The corners are projected along the ray, which hits the triangle if the projection contains the
 * origin. A vertex projects identically in every triangle that uses it, and a shared edge's edge
 * function differs only in sign between its two triangles, so no ray slips between them at any
 * scale. See Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013). */
#include "shapes/triangles.h"

#include "simd/simd.h"

enum {
    WAITING_BACKS = 256
};

uint32_t upk_compute_triangles(const upk_shape_data *mesh, const uint32_t *items, uint64_t which,
                               upk_triangle_batch *batch)
{
    uint32_t count = 0;
    for (; which; which &= which - 1)
        batch->primitives[count++] = items[upk_lowest_bit(which)];
    upk_vec3 corners[3 * UPK_TREE_BATCH];
    upk_compute_corners(mesh, batch->primitives, count, corners);
    for (uint32_t i = 0; i < 3 * count; i++) {
        batch->computed[i][0] = (float)corners[i].x;
        batch->computed[i][1] = (float)corners[i].y;
        batch->computed[i][2] = (float)corners[i].z;
    }
    for (uint32_t i = 0; i < count + UPK_SPARE_LANES; i++)
        for (uint32_t corner = 0; corner < 3; corner++)
            batch->corners[corner][i] = batch->computed[3 * UPK_MIN(i, count - 1) + corner];
    return count;
}

typedef struct mesh_cast {
    const upk_placed *placed;
    const upk_probe *probe;
    upk_row u, v, t;       /* the probe's planes, in the mesh's space */
    double t_from;         /* the t at which the local parameter s is 0 */
    double s_for_t;        /* s per unit of t; INFINITY if the instance is flat */
    double end, local_end; /* how far to look: a t, and an s */
    bool any, found;
    upk_contact *best;
} mesh_cast;

/* Converts t to the local line's parameter s, biased in the direction `outwards` by more than the
 * rounding error. */
static inline double local_parameter(const mesh_cast *cast, double t, double outwards)
{
    double t_from = cast->t_from;
    double s = (t - t_from + outwards * 1e-14 * (fabs(t) + fabs(t_from))) * cast->s_for_t;
    return fabs(s) < INFINITY ? s : outwards * INFINITY;
}

static UPK_INLINE void judge_in_batch(mesh_cast *cast, const upk_triangle_batch *batch,
                                      uint32_t place, upk_vec3 areas)
{
    upk_triangle triangle;
    if (!upk_read_from_batch(cast->placed, batch, place, &triangle) ||
        !upk_judge_triangle(cast->placed, cast->probe, &cast->t, &triangle, areas, cast->end,
                            cast->found, cast->best))
        return;
    cast->found = true;
    cast->end = cast->best->t;
    cast->local_end = local_parameter(cast, cast->end, 1);
}

/* The triangles of a batch on screen. */
typedef double by_triangle[UPK_TREE_BATCH];
typedef struct projected_batch {
    by_triangle x[3], y[3], w[3], t[3]; /* of each corner */
    /* Each triangle's screen bounds, as counts of the raster's columns and rows: those up to its
     * right and bottom, and those from its left and top onwards. Only the integer parts matter. */
    by_triangle to_right, to_bottom, from_left, from_top;
    by_triangle nearest;
    by_triangle extent;  /* the largest of its local coordinates */
    uint64_t behind_eye; /* a bit for each that extends behind the eye, so may cover any pixel */
    uint64_t backs;      /* a bit for each that has a back face's winding */
} projected_batch;

#define UPK_KERNELS "shapes/triangles_kernels.h"
#include "simd/each_width.h"

static bool cast_at_swept(void *context, const uint32_t *items, uint32_t count)
{
    return UPK_DISPATCH(cast_triangles)(context, items, ((uint64_t)1 << count) - 1) > -INFINITY;
}

static bool box_is_before_end(void *context, const upk_box *box)
{
    const mesh_cast *cast = context;
    return upk_box_begins_by(box, cast->t, cast->end);
}

/* For a mesh that has no up-to-date BVH to cast a ray through, such as a skinned one. */
static UPK_OUT_OF_LINE void cast_by_sweep(mesh_cast *cast)
{
    upk_sweep sweep = {.forward = cast->t.n, box_is_before_end, cast_at_swept, cast};
    upk_probe_planes(cast->probe, cast->end, sweep.planes);
    for (int i = 0; i < UPK_SWEEP_PLANES; i++)
        sweep.planes[i] = upk_placed_row(cast->placed, sweep.planes[i]);
    cast->placed->shape->kind->sweep_primitives(cast->placed, &sweep);
}

/* Takes the probe into the mesh's space. False if the mesh is seen edge on. */
static UPK_INLINE bool localise_cast(mesh_cast *cast, upk_tree_ray *ray)
{
    const upk_placed *placed = cast->placed;
    const upk_probe *probe = cast->probe;
    if (placed->upright) { /* a short cut, so the traversal can start without cross products */
        ray->from = upk_sub(probe->line.from, placed->columns[3]);
        ray->along = probe->line.along;
        cast->u = upk_placed_row(placed, probe->u);
        cast->v = upk_placed_row(placed, probe->v);
        cast->t = upk_placed_row(placed, probe->t);
        cast->t_from = 0;
        cast->s_for_t = 1;
        return true;
    }
    upk_local_line local;
    if (!upk_local_line_init(&local, placed, probe))
        return false;
    ray->from = local.from;
    ray->along = local.along;
    cast->u = local.u;
    cast->v = local.v;
    cast->t = local.t;
    cast->t_from = local.t_from;
    cast->s_for_t = 1 / local.t_rate;
    return true;
}

bool upk_triangles_cast(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                        upk_contact *contact)
{
    /* Field by field, since clearing or copying these structs would stall the traversal. */
    mesh_cast cast;
    upk_tree_ray ray;
    cast.placed = placed;
    cast.probe = probe;
    if (!localise_cast(&cast, &ray))
        return false;
    cast.end = end;
    cast.any = any;
    cast.found = false;
    cast.best = contact;
    ray.start = local_parameter(&cast, probe->start, -1);
    ray.end = cast.local_end = local_parameter(&cast, end, 1);
    ray.visit = UPK_DISPATCH(cast_triangles);
    ray.context = &cast;

    const upk_shape_data *mesh = placed->shape;
    if (!mesh->computed && !mesh->desc.no_tree)
        upk_static_cast(&mesh->tree, &ray);
    else if (mesh->kind->cast_primitives)
        mesh->kind->cast_primitives(mesh, &ray);
    else
        cast_by_sweep(&cast);
    return cast.found;
}

/* Where the probe meets the triangle's plane, moved into the triangle if it is outside. */
void upk_triangles_locate(const upk_placed *placed, const upk_probe *probe, uint32_t primitive,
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

typedef struct triangle_drawing {
    upk_primitive triangle; /* first, so that complete_triangle can find the rest */
    upk_mesh_drawing mesh;
    double front;                   /* the sign of a front face's winding */
    double slack, slack_for_extent; /* upper bounds on a triangle's slack */

    /* Back faces are drawn after front faces, which in a closed mesh hide them. */
    uint32_t backs[WAITING_BACKS], back_count;
    upk_footprint back_footprints[WAITING_BACKS];
} triangle_drawing;

static bool complete_triangle(upk_primitive *triangle)
{
    const upk_mesh_drawing *drawing = &((triangle_drawing *)triangle)->mesh;
    upk_vec3 corners[3];
    upk_read_corners(drawing->placed->shape, triangle->sample.primitive, corners);
    return upk_complete_triangle(drawing->placed, drawing->lens, drawing->raster->camera, corners,
                                 triangle);
}

static inline upk_footprint footprint_of_triangle(const upk_mesh_drawing *drawing,
                                                  const projected_batch *batch, uint32_t i)
{
    upk_irect rect = drawing->raster->rect;
    if (!(batch->behind_eye >> i & 1)) {
        int x = rect.width - (int)batch->from_left[i], y = rect.height - (int)batch->from_top[i];
        rect = (upk_irect){rect.x + x, rect.y + y, (int)batch->to_right[i] - x,
                           (int)batch->to_bottom[i] - y};
    }
    return (upk_footprint){rect, batch->nearest[i]};
}

static bool draw_from_batch(triangle_drawing *it, const projected_batch *batch, uint32_t i,
                            uint32_t primitive)
{
    upk_footprint footprint = footprint_of_triangle(&it->mesh, batch, i);
    if (!upk_raster_shows(it->mesh.raster, footprint))
        return true;
    UPK_UNROLL
    for (int corner = 0; corner < 3; corner++)
        it->triangle.corners[corner] = (upk_projected){batch->x[corner][i], batch->y[corner][i], 0,
                                                       batch->w[corner][i], batch->t[corner][i]};
    it->triangle.sample.primitive = primitive;
    it->triangle.sample.slack = it->slack + it->slack_for_extent * batch->extent[i];
    return upk_draw_triangle(it->mesh.raster, &it->triangle, footprint.rect);
}

static bool draw_batch(triangle_drawing *it, const uint32_t *items, uint32_t count, bool backs_wait)
{
    upk_triangle_batch corners;
    projected_batch batch;
    upk_gather_triangles(it->mesh.placed->shape, items, ((uint64_t)1 << count) - 1, &corners);
    uint64_t near = UPK_DISPATCH(project_triangles)(&corners, count, &it->mesh, it->front, &batch);
    uint64_t backs = backs_wait ? near & batch.backs : 0;
    for (uint64_t left = near ^ backs; left; left &= left - 1)
        if (!draw_from_batch(it, &batch, (uint32_t)upk_lowest_bit(left),
                             items[upk_lowest_bit(left)]))
            return false;
    for (; backs; backs &= backs - 1) {
        uint32_t i = (uint32_t)upk_lowest_bit(backs);
        it->back_footprints[it->back_count] = footprint_of_triangle(&it->mesh, &batch, i);
        it->backs[it->back_count++] = items[i];
    }
    return true;
}

static bool draw_backs(triangle_drawing *it)
{
    uint32_t showing = 0;
    for (uint32_t i = 0; i < it->back_count; i++) {
        it->backs[showing] = it->backs[i];
        showing += upk_raster_shows(it->mesh.raster, it->back_footprints[i]);
    }
    it->back_count = 0;
    for (uint32_t first = 0; first < showing; first += UPK_TREE_BATCH)
        if (!draw_batch(it, it->backs + first, UPK_MIN(showing - first, (uint32_t)UPK_TREE_BATCH),
                        false))
            return false;
    return true;
}

static bool draw_triangles(void *context, const uint32_t *items, uint32_t count)
{
    triangle_drawing *it = context;
    return draw_batch(it, items, count, it->mesh.raster->limits.at != NULL) &&
           (it->back_count + UPK_TREE_BATCH <= WAITING_BACKS || draw_backs(it));
}

bool upk_triangles_rasterise(const upk_placed *placed, const upk_lens *lens, upk_raster *raster)
{
    triangle_drawing it; /* not cleared, since the list is long */
    it.triangle = (upk_primitive){
        .keeps = upk_mesh_has_holes(placed) ? upk_mesh_keeps : NULL, placed, complete_triangle};
    it.mesh = upk_mesh_start_drawing(placed, lens, raster);
    it.front = -upk_dot(upk_cross(lens->x.n, lens->y.n), lens->t.n);
    it.slack = UPK_MOST_SLANT * upk_taxicab_length(placed->rounding);
    it.slack_for_extent =
        UPK_MOST_SLANT * upk_taxicab_length(upk_sub(
                             upk_placed_rounding(placed, (upk_vec3){1, 1, 1}), placed->rounding));
    it.back_count = 0;
    return upk_mesh_rasterise(&it.mesh, draw_triangles, &it) && draw_backs(&it);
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
    .refit_vertices = upk_mesh_refit_vertices,
    .cast = upk_triangles_cast,
    .cast_packet = upk_triangles_cast_packet,
    .sweep = upk_mesh_sweep,
    .rasterise = upk_triangles_rasterise,
    .find_any_point = upk_mesh_find_any_point,
    .is_within = upk_mesh_is_within,
    .locate = upk_triangles_locate,
    .describe = upk_mesh_describe,
    .sweep_primitives = upk_mesh_sweep_primitives,
    .read_vertices = upk_mesh_read_vertices,
    .read_positions = upk_mesh_read_positions,
};
