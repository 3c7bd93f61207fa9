/* Tells the application where an instance is. */
#include "scene/scene.h"
#include "shapes/skin.h"

upk_status upk_scene_bounds(const upk_scene *scene, upk_instance instance, upk_vec3 *least,
                            upk_vec3 *most)
{
    if (!scene || !least || !most)
        return UPK_NULL_ARGUMENT;
    if (!upk_scene_has(scene, instance))
        return UPK_STALE_HANDLE;
    uint32_t slot = upk_handle_slot(instance);
    upk_shape_data shape = *upk_shape_of(scene, slot);
    if (!upk_bound_pose(&shape))
        return UPK_BAD_POSE;
    upk_reach reach = upk_reach_of_shape(scene, slot, &shape);
    upk_vec3 centre =
        upk_add(scene->index.positions.at[slot], shape.empty ? (upk_vec3){0} : reach.centre);
    upk_vec3 half =
        shape.kind->endless ? (upk_vec3){INFINITY, INFINITY, INFINITY} : reach.half_size;
    *least = upk_sub(centre, half);
    *most = upk_add(centre, half);
    return UPK_OK;
}

upk_status upk_scene_vertices(const upk_scene *scene, upk_instance instance,
                              const uint32_t *vertices, size_t count, upk_vec3 *positions)
{
    if (!scene || (count && (!vertices || !positions)))
        return UPK_NULL_ARGUMENT;
    if (!upk_scene_has(scene, instance))
        return UPK_STALE_HANDLE;
    uint32_t slot = upk_handle_slot(instance);
    const upk_shape_data *shape = upk_shape_of(scene, slot);
    if (!shape->corner_count || upk_follows_camera(scene->manners.at[slot]))
        return shape->corner_count ? UPK_NO_CAMERA : UPK_NO_ELEMENTS;
    if (!upk_pose_is_sound(shape))
        return UPK_BAD_POSE;
    for (size_t i = 0; i < count; i++) {
        /* A vertex that no primitive uses has not had its joints checked yet. */
        upk_status status = vertices[i] >= shape->desc.vertex_count ? UPK_BAD_INDEX
                            : shape->skin ? upk_skin_check_vertex(&shape->skin->desc, vertices[i])
                                          : UPK_OK;
        if (status)
            return status;
    }

    upk_placed placed;
    upk_place(&placed, scene, slot, scene->index.positions.at[slot], NULL);
    for (size_t first = 0; first < count; first += UPK_TREE_BATCH) {
        uint32_t batch = (uint32_t)UPK_MIN(count - first, (size_t)UPK_TREE_BATCH);
        shape->kind->read_positions(shape, vertices + first, batch, positions + first);
        for (upk_vec3 *it = positions + first; it < positions + first + batch; it++)
            *it = upk_add(placed.base, upk_placed_point(&placed, *it));
    }
    return UPK_OK;
}
