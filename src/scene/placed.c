#include "scene/placed.h"

void upk_placed_corners(const upk_placed *placed, uint32_t primitive, upk_vec3 corners[3])
{
    const float *floats[3];
    upk_find_corners(placed->shape, primitive, floats);
    for (int i = 0; i < 3; i++)
        corners[i] = upk_placed_point(placed, upk_widen(floats[i]));
}

bool upk_triangle_normal(const upk_placed *placed, uint32_t primitive, upk_vec3 *normal)
{
    /* From edges taken before the transform, which a distant translation cannot round away. */
    upk_vec3 first = upk_corner(placed->shape, primitive, 0);
    upk_vec3 a = upk_placed_vector(placed, upk_sub(upk_corner(placed->shape, primitive, 1), first));
    upk_vec3 b = upk_placed_vector(placed, upk_sub(upk_corner(placed->shape, primitive, 2), first));
    *normal = upk_cross(a, b);
    return upk_dot(*normal, *normal) > 1e-28 * upk_dot(a, a) * upk_dot(b, b);
}

bool upk_clip_leaves(const upk_placed *placed, upk_vec3 point)
{
    for (size_t i = 0; placed->clipped && i < placed->scene->clip_plane_count; i++) {
        const upk_clip_plane *plane = &placed->scene->clip_planes[i];
        if (upk_dot(plane->normal, upk_add(point, upk_sub(placed->base, plane->at))) < 0)
            return false;
    }
    return true;
}

static upk_vec2 blend_uvs(const upk_shape_data *mesh, uint32_t primitive, upk_vec2 weights)
{
    upk_vec3 uvs[3] = {0};
    for (uint32_t i = 0; i < mesh->corners; i++) {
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

bool upk_surface_counts(const upk_placed *placed, uint32_t primitive, upk_vec2 weights)
{
    const upk_shape_data *mesh = placed->shape;
    const upk_geometry_desc *desc = &mesh->desc;
    if (placed->clipped) {
        upk_vec3 corners[3];
        upk_placed_corners(placed, primitive, corners);
        if (!upk_clip_leaves(placed, upk_blend(corners, weights)))
            return false;
    }
    if (desc->mask) {
        upk_vec2 uv = blend_uvs(mesh, primitive, weights);
        if (!upk_masks_test(placed->scene->masks, desc->mask,
                            wrap_to_texel(uv.x, desc->wrap_u, mesh->mask_size.x),
                            wrap_to_texel(uv.y, desc->wrap_v, mesh->mask_size.y)))
            return false;
    }
    return !desc->keep || desc->keep(desc->user, primitive, weights);
}

void upk_describe_instance(const upk_placed *placed, upk_hit *hit)
{
    hit->instance = upk_make_handle(placed->scene->generations.at[placed->slot], placed->slot);
    hit->exact |= UPK_FIELD_INSTANCE | UPK_FIELD_POSITION | UPK_FIELD_DISTANCE;
}

void upk_describe_surface(const upk_placed *placed, uint32_t primitive, upk_vec2 weights,
                          upk_vec3 along, upk_hit *hit)
{
    const upk_shape_data *mesh = placed->shape;
    const float *floats[3];
    upk_find_corners(mesh, primitive, floats);
    const upk_vec3 corners[3] = {upk_widen(floats[0]), upk_widen(floats[1]), upk_widen(floats[2])};
    hit->position = upk_add(placed->base, upk_placed_point(placed, upk_blend(corners, weights)));
    hit->primitive = mesh->desc.first_primitive + primitive;
    hit->barycentric = weights;
    hit->exact |= UPK_FIELD_PRIMITIVE | UPK_FIELD_BARYCENTRIC;
    if (mesh->desc.uvs) {
        hit->uv = blend_uvs(mesh, primitive, weights);
        hit->exact |= UPK_FIELD_UV;
    }
    upk_vec3 normal = upk_cross(upk_placed_vector(placed, upk_sub(corners[1], corners[0])),
                                upk_placed_vector(placed, upk_sub(corners[2], corners[0])));
    if (mesh->corners == 3 && upk_face(normal, along, &hit->normal))
        hit->exact |= UPK_FIELD_NORMAL;
}
