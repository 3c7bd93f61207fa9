/* The queries that are the same for triangles, lines and points. */
#include "shapes/mesh.h"

#include "base/checks.h"
#include "shapes/closest.h"
#include "shapes/scan.h"
#include "shapes/skin.h"

/* Cut-outs and hits */

static upk_vec2 blend_uvs(const upk_shape_data *mesh, uint32_t primitive, upk_vec2 weights)
{
    upk_vec3 uvs[3] = {0};
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        const float *uv =
            (const float *)((const char *)mesh->desc.uvs +
                            upk_vertex_index(mesh, primitive, i) * mesh->desc.uv_stride);
        uvs[i] = (upk_vec3){uv[0], uv[1]};
    }
    upk_vec3 uv = upk_blend(uvs, weights);
    return (upk_vec2){uv.x, uv.y};
}

static int wrap_to_texel(double coordinate, upk_wrap wrap, int size)
{
    if (wrap == UPK_WRAP_REPEAT)
        coordinate -= floor(coordinate);
    else if (wrap == UPK_WRAP_MIRROR)
        coordinate = 1 - fabs(coordinate - 2 * floor(coordinate / 2) - 1);
    return upk_clamp_to_int(coordinate * size, 0, size - 1);
}

bool upk_mesh_keeps(const void *placed, uint32_t primitive, upk_vec2 weights)
{
    const upk_placed *it = placed;
    const upk_shape_data *mesh = it->shape;
    const upk_geometry_desc *desc = &mesh->desc;
    if (it->clip_set_count) {
        upk_vec3 corners[3];
        upk_read_corners(mesh, primitive, corners);
        if (!upk_clip_leaves(it, upk_placed_point(it, upk_blend(corners, weights))))
            return false;
    }
    if (desc->mask) {
        upk_vec2 uv = blend_uvs(mesh, primitive, weights);
        if (!upk_masks_test(mesh->masks, desc->mask,
                            wrap_to_texel(uv.x, desc->wrap_u, mesh->mask_size.x),
                            wrap_to_texel(uv.y, desc->wrap_v, mesh->mask_size.y)))
            return false;
    }
    return !desc->keep || desc->keep(desc->user, primitive, weights);
}

void upk_mesh_describe(const upk_shape_data *mesh, const upk_contact *contact, upk_hit *hit)
{
    hit->primitive = mesh->desc.first_primitive + contact->primitive;
    hit->barycentric = contact->weights;
    hit->exact |= UPK_FIELD_PRIMITIVE | UPK_FIELD_BARYCENTRIC;
    if (mesh->desc.uvs) {
        hit->uv = blend_uvs(mesh, contact->primitive, contact->weights);
        hit->exact |= UPK_FIELD_UV;
    }
}

/* False for a triangle that is degenerate or culled. Strokes always pass, and get a normal of 0. */
static bool faces_viewer(const upk_placed *placed, const upk_vec3 corners[3], upk_vec3 along,
                         upk_vec3 *normal)
{
    *normal = (upk_vec3){0};
    return upk_shape_is_stroke(placed->shape) || (upk_triangle_normal(placed, corners, normal) &&
                                                  !upk_placed_culls(placed, *normal, along));
}

/* Areas */

bool upk_mesh_find_any_point(const upk_placed *placed, const upk_camera *camera,
                             upk_contact *contact)
{
    /* The first and last of a mesh are the likeliest to have no area, as at a sphere's poles. */
    uint32_t count = placed->shape->primitive_count;
    for (uint32_t fifth = 1; fifth < 5; fifth++) {
        UPK_COUNT(primitives, 1);
        upk_vec3 corners[3];
        contact->primitive = (uint32_t)((uint64_t)count * fifth / 5);
        upk_read_corners(placed->shape, contact->primitive, corners);
        contact->weights = (upk_vec2){0};
        contact->point = upk_placed_point(placed, corners[0]);
        upk_vec3 along = upk_camera_towards(camera, contact->point);
        if (faces_viewer(placed, corners, along, &contact->normal) &&
            (!upk_mesh_has_holes(placed) ||
             upk_mesh_keeps(placed, contact->primitive, contact->weights)))
            return true;
    }
    return false;
}

typedef struct drawing_sweep {
    const upk_mesh_drawing *drawing;
    bool (*draw)(void *context, const uint32_t *primitives, uint32_t count);
    void *context;
} drawing_sweep;

static bool box_of_mesh_shows(void *context, const upk_box *box)
{
    const upk_mesh_drawing *drawing = ((const drawing_sweep *)context)->drawing;
    upk_vec3 centre = upk_box_centre(box), half = upk_box_half_size(box);
    double margin = drawing->placed->shape->desc.width_in_world
                        ? upk_placed_margin(drawing->placed, drawing->raster,
                                            upk_least_in_box(drawing->lens->t, centre, half))
                        : drawing->margin;
    return upk_raster_shows(drawing->raster, upk_footprint_of(drawing->lens, drawing->raster->rect,
                                                              centre, half, INFINITY, margin));
}

static bool draw_leaves(void *context, const uint32_t *items, uint32_t count)
{
    const drawing_sweep *sweep = context;
    return sweep->draw(sweep->context, items, count);
}

bool upk_mesh_rasterise(const upk_mesh_drawing *drawing,
                        bool (*draw)(void *context, const uint32_t *primitives, uint32_t count),
                        void *context)
{
    upk_sweep sweep = {.forward = drawing->lens->t.n,
                       box_of_mesh_shows,
                       draw_leaves,
                       &(drawing_sweep){drawing, draw, context}};
    const upk_camera *camera = drawing->raster->camera;
    const upk_geometry_desc *desc = &drawing->placed->shape->desc;
    upk_raster_planes(drawing->raster, drawing->margin, sweep.planes);
    /* For points sized in world units, the half width in pixels times w is the same at every depth,
     * so the planes can simply be offset. */
    for (int i = 0; desc->width_in_world && camera->perspective && i < 4; i++)
        sweep.planes[i].d += desc->width / 2.0 * upk_camera_pixels_a_unit(camera) *
                             camera->w_for_t / camera->unit_rate;
    for (int i = 0; i < UPK_SWEEP_PLANES; i++)
        sweep.planes[i] = upk_placed_row(drawing->placed, sweep.planes[i]);
    return drawing->placed->shape->kind->sweep_primitives(drawing->placed, &sweep);
}

typedef struct plane_check {
    const upk_shape_data *mesh;
    upk_row plane;
} plane_check;

static bool corners_are_within(void *context, const uint32_t *items, uint32_t count)
{
    const plane_check *check = context;
    UPK_COUNT(primitives, count);
    for (uint32_t i = 0; i < count; i++) {
        upk_vec3 corners[3];
        upk_read_corners(check->mesh, items[i], corners);
        for (int corner = 0; corner < 3; corner++)
            if (upk_row_at(check->plane, corners[corner]) < 0)
                return false;
    }
    return true;
}

/* Only the primitives that the BVH finds on or near the plane's far side need to be tested. */
bool upk_mesh_is_within(const upk_placed *placed, upk_row plane)
{
    const upk_shape_data *mesh = placed->shape;
    plane_check check = {mesh, upk_placed_row(placed, plane)};
    if (upk_row_at(check.plane, mesh->centre) > upk_dot(upk_abs(check.plane.n), mesh->half_size))
        return true;
    upk_sweep beyond = {.planes = {upk_row_mix(check.plane, -1, check.plane, 0)},
                        .forward = check.plane.n,
                        .visit = corners_are_within,
                        .context = &check};
    return mesh->kind->sweep_primitives(placed, &beyond);
}

/* Primitives and vertices */

bool upk_mesh_sweep_primitives(const upk_placed *placed, const upk_sweep *sweep)
{
    const upk_shape_data *mesh = placed->shape;
    return mesh->computed       ? upk_skin_sweep(mesh, sweep)
           : mesh->desc.no_tree ? upk_scan_mesh(placed->scanner, mesh, sweep)
                                : upk_static_sweep(&mesh->tree, sweep);
}

void upk_mesh_read_vertices(const upk_shape_data *mesh, const uint32_t *primitives, uint32_t count,
                            uint32_t *vertices)
{
    UPK_COUNT(primitives, count);
    const uint32_t *indices = mesh->desc.indices;
    if (indices && mesh->corner_count == 3) {
        for (size_t i = 0; i < count; i++)
            memcpy(vertices + 3 * i, indices + 3 * (size_t)primitives[i], 3 * sizeof *indices);
    } else if (!indices && !mesh->desc.indices_16 && mesh->corner_count == 1) {
        memcpy(vertices, primitives, count * sizeof *vertices);
    } else {
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t corner = 0; corner < mesh->corner_count; corner++)
                *vertices++ = upk_vertex_index(mesh, primitives[i], corner);
    }
}

void upk_mesh_read_positions(const upk_shape_data *mesh, const uint32_t *vertices, uint32_t count,
                             upk_vec3 *positions)
{
    for (uint32_t i = 0; i < count; i++)
        positions[i] = upk_widen(upk_vertex_floats(mesh, vertices[i]));
    if (mesh->computed)
        upk_skin_pose_vertices(mesh, vertices, count, positions);
}

void upk_compute_corners(const upk_shape_data *mesh, const uint32_t *primitives, uint32_t count,
                         upk_vec3 *corners)
{
    uint32_t vertices[3 * UPK_TREE_BATCH], each = mesh->corner_count;
    mesh->kind->read_vertices(mesh, primitives, count, vertices);
    mesh->kind->read_positions(mesh, vertices, each * count, corners);
    for (size_t i = each < 3 ? count : 0; i-- > 0;) {
        upk_vec3 first = corners[each * i], last = corners[each * i + each - 1];
        corners[3 * i] = first;
        corners[3 * i + 1] = corners[3 * i + 2] = last;
    }
}

/* Beams */

typedef struct mesh_sweep {
    const upk_placed *placed;
    const upk_probe *probe;
    upk_row t; /* the probe's, in the geometry's own space */
    double end;
    bool any, found;
    upk_contact *best;
} mesh_sweep;

static void find_closest_on_primitive(const void *corners, upk_vec3 centre, upk_contact *contact)
{
    contact->weights = upk_closest_on_triangle(corners, centre);
    contact->point = upk_blend(corners, contact->weights);
}

static bool sweep_primitives(void *context, const uint32_t *items, uint32_t count)
{
    mesh_sweep *sweep = context;
    const upk_placed *placed = sweep->placed;
    for (uint32_t i = 0; i < count && !(sweep->any && sweep->found); i++) {
        upk_vec3 own[3], corners[3], normal;
        upk_read_corners(placed->shape, items[i], own);
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = upk_placed_point(placed, own[corner]);
        upk_contact contact;
        if (!faces_viewer(placed, own, sweep->probe->line.along, &normal) ||
            !upk_advance_ball(sweep->probe, sweep->end, find_closest_on_primitive, corners,
                              &contact) ||
            (sweep->found && contact.t == sweep->end && items[i] > sweep->best->primitive))
            continue;
        contact.slack += upk_slack_along(upk_corners_rounding(placed, own), contact.normal,
                                         sweep->probe->line.along);
        contact.primitive = items[i];
        contact.normal = normal;
        *sweep->best = contact;
        sweep->end = contact.t;
        sweep->found = true;
    }
    return !(sweep->any && sweep->found);
}

/* Whether a box begins before the ball has stopped. */
static bool box_is_in_reach(void *context, const upk_box *box)
{
    const mesh_sweep *sweep = context;
    return upk_least_in_box(sweep->t, upk_box_centre(box), upk_box_half_size(box)) <=
           sweep->end + sweep->probe->radius;
}

bool upk_mesh_sweep(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                    upk_contact *contact)
{
    mesh_sweep it = {placed, probe, upk_placed_row(placed, probe->t), end, any, false, contact};
    upk_sweep sweep = {.forward = it.t.n, box_is_in_reach, sweep_primitives, &it};
    upk_probe_planes(probe, end, sweep.planes);
    for (int i = 0; i < UPK_SWEEP_PLANES; i++)
        sweep.planes[i] = upk_placed_row(placed, sweep.planes[i]);
    placed->shape->kind->sweep_primitives(placed, &sweep);
    return it.found;
}
