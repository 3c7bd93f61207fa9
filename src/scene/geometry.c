/* Adds, changes and removes geometry. */
#include "scene/scene.h"

upk_status upk_scene_add_geometry(upk_scene *scene, const upk_geometry_desc *desc,
                                  upk_geometry *geometry)
{
    if (geometry)
        *geometry = 0;
    if (scene)
        scene->bad_entry = SIZE_MAX;
    if (!scene || !desc || !geometry)
        return UPK_NULL_ARGUMENT;
    /* Room in the list of free slots too, so that removing cannot fail. */
    size_t slots = scene->geometries.count + !scene->free_geometries.count;
    if (slots > UPK_MAX_SLOTS_OF_SCENE ||
        !UPK_RESERVE(&scene->allocator, scene->geometries, slots) ||
        !UPK_RESERVE(&scene->allocator, scene->free_geometries, slots))
        return UPK_NO_MEMORY;
    upk_geometry_data data = {.generation = scene->salt + 1, .first_instance = UPK_NO_SLOT};
    upk_status status =
        upk_shape_init(&data.shape, desc, scene->masks, &scene->allocator, &scene->bad_entry);
    if (status)
        return status;

    uint32_t slot = (uint32_t)scene->geometries.count;
    if (scene->free_geometries.count) {
        slot = scene->free_geometries.at[--scene->free_geometries.count];
        data.generation = scene->geometries.at[slot].generation + 1;
    }
    scene->geometries.count = slots;
    scene->geometries.at[slot] = data;
    *geometry = upk_make_handle(data.generation, slot | UPK_GEOMETRY_MARK);
    return UPK_OK;
}

static uint32_t next_of_geometry(const upk_scene *scene, uint32_t slot)
{
    return scene->kin.at[slot].next[UPK_SAME_GEOMETRY];
}

static void bound_instances_of(upk_scene *scene, const upk_geometry_data *data)
{
    for (uint32_t slot = data->first_instance; slot != UPK_NO_SLOT;
         slot = next_of_geometry(scene, slot))
        upk_scene_bound_instance(scene, slot, scene->index.positions.at[slot]);
}

upk_status upk_scene_refit(upk_scene *scene, upk_geometry geometry, const float *positions)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    scene->bad_entry = SIZE_MAX;
    upk_geometry_data *data = upk_scene_geometry(scene, geometry);
    if (!data)
        return UPK_STALE_HANDLE;
    if (!data->shape.kind->refit)
        return UPK_NOT_A_MESH;
    upk_status status = data->shape.kind->refit(&data->shape, positions, &scene->bad_entry);
    if (status)
        return status;
    bound_instances_of(scene, data);
    scene->committed = false;
    return UPK_OK;
}

upk_status upk_scene_set_width(upk_scene *scene, upk_geometry geometry, float width)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_geometry_data *data = upk_scene_geometry(scene, geometry);
    if (!data)
        return UPK_STALE_HANDLE;
    upk_shape_data changed = data->shape;
    changed.desc.width = width == 0 ? 1 : width;
    if (!upk_shape_is_stroke(&changed) || !upk_is_width(changed.desc.width))
        return UPK_BAD_SIZE;

    const upk_index *index = &scene->index;
    upk_manner plain = {0};
    bool regroup = upk_group_of(&changed, UPK_STACKING_NORMAL, plain) !=
                   upk_group_of(&data->shape, UPK_STACKING_NORMAL, plain);
    bool rebound = regroup || changed.desc.width_in_world ||
                   index->used_groups & UPK_ON_BOTH_LEVELS(1U << UPK_SIZED_STROKE_GROUP);
    size_t more[UPK_GROUP_COUNT + 1] = {0};
    for (uint32_t slot = data->first_instance; regroup && slot != UPK_NO_SLOT;
         slot = next_of_geometry(scene, slot))
        more[upk_group_of(&changed, (upk_stacking)scene->instances.at[slot].stacking,
                          scene->manners.at[slot])]++;
    if (!upk_index_reserve(&scene->index, &scene->allocator, scene->instances.count, more))
        return UPK_NO_MEMORY;
    data->shape = changed;
    if (rebound)
        bound_instances_of(scene, data);
    scene->committed = false;
    return UPK_OK;
}

upk_status upk_scene_remove_geometry(upk_scene *scene, upk_geometry geometry)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_geometry_data *data = upk_scene_geometry(scene, geometry);
    if (!data)
        return UPK_STALE_HANDLE;
    if (data->first_instance != UPK_NO_SLOT)
        return UPK_IN_USE;
    upk_shape_free(&data->shape, &scene->allocator);
    data->generation++;
    scene->free_geometries.at[scene->free_geometries.count++] =
        (uint32_t)(data - scene->geometries.at);
    return UPK_OK;
}
