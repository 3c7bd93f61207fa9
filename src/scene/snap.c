/* The corner or the edge of a hit primitive that is nearest the pointer. */
#include "region/query.h"
#include "scene/scene.h"
#include "shapes/mesh.h"

/* Replaces `snap` with the edge between corners `from` and `to`, or with the corner if they are
 * equal, if that is nearer. */
static void try_snap(const upk_placed *placed, const upk_camera *camera, upk_vec2 at,
                     uint32_t primitive, uint32_t from, uint32_t to, upk_snap *snap)
{
    const upk_shape_data *mesh = placed->shape;
    upk_lens lens = upk_placed_lens(placed, camera);
    upk_vec3 corners[3];
    upk_read_corners(mesh, primitive, corners);
    upk_vec3 a = corners[from], b = corners[to], pointer = {at.x, at.y};
    upk_stroke stroke;
    if (!upk_stroke_init(&stroke, upk_project(&lens, a), upk_project(&lens, b)))
        return;
    upk_vec3 ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = (upk_vec3){stroke.pixels[i].x * camera->window.x / camera->width,
                             stroke.pixels[i].y * camera->window.y / camera->height};
    double t, share = upk_closest_on_segment(ends[0], ends[1], pointer);
    double offset =
        upk_length(upk_sub(upk_step(ends[0], upk_sub(ends[1], ends[0]), share), pointer));
    upk_vec3 point =
        upk_placed_point(placed, upk_step(a, upk_sub(b, a), upk_stroke_weight(&stroke, share, &t)));
    uint32_t vertices[3];
    mesh->kind->read_vertices(mesh, &primitive, 1, vertices);
    if (offset <= snap->offset && upk_clip_leaves(placed, point))
        *snap = (upk_snap){from == to ? 1 : 2,
                           {vertices[from], vertices[to]},
                           upk_add(placed->base, point),
                           offset};
}

upk_status upk_scene_snap(const upk_scene *scene, const upk_view *view, const upk_query *query,
                          const upk_hit *hit, upk_snap *snap)
{
    if (!scene || !hit || !snap)
        return UPK_NULL_ARGUMENT;
    *snap = (upk_snap){0};
    upk_camera camera;
    upk_status status = upk_query_check(query);
    if (!status)
        status = query->shape == UPK_SHAPE_POINT ? upk_camera_init(&camera, view) : UPK_UNSUPPORTED;
    if (status || !camera.is_3d)
        return status ? status : UPK_NO_CAMERA;
    if (!upk_scene_has(scene, hit->instance))
        return UPK_STALE_HANDLE;
    upk_placed placed;
    upk_place(&placed, scene, upk_handle_slot(hit->instance), camera.origin, &camera);
    uint32_t primitive = hit->primitive - placed.shape->desc.first_primitive;
    if (!placed.shape->kind->refit || primitive >= placed.shape->primitive_count)
        return UPK_NOT_A_MESH;

    upk_snap best = {.offset = query->radius};
    uint32_t corners = placed.shape->corner_count;
    for (uint32_t step = 0; step < 2 && !best.vertex_count; step++)
        for (uint32_t i = 0; i < corners; i++)
            try_snap(&placed, &camera, query->at, primitive, i, (i + step) % corners, &best);
    if (best.vertex_count)
        *snap = best;
    return UPK_OK;
}
