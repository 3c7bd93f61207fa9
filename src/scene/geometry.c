/* Adds, changes and removes geometry. */
#include "scene/scene.h"
#include "shapes/mesh.h"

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

/* Call this after a geometry's shape has changed. It updates its instances' bounds, and the copies
 * that posed instances keep. */
static void update_instances_of(upk_scene *scene, const upk_geometry_data *data)
{
    for (uint32_t slot = data->first_instance; slot != UPK_NO_SLOT;
         slot = next_of_geometry(scene, slot)) {
        upk_pose pose = upk_shape_of(scene, slot)->pose;
        upk_set_pose(scene, slot, &pose);
        upk_scene_bound_instance(scene, slot, scene->index.positions.at[slot]);
    }
}

static upk_status begin_refit(upk_scene *scene, upk_geometry geometry, upk_geometry_data **data)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    scene->bad_entry = SIZE_MAX;
    *data = upk_scene_geometry(scene, geometry);
    return *data ? UPK_OK : UPK_STALE_HANDLE;
}

static upk_status end_refit(upk_scene *scene, const upk_geometry_data *data, upk_status status)
{
    if (!status) {
        update_instances_of(scene, data);
        scene->committed = false;
    }
    return status;
}

upk_status upk_scene_refit(upk_scene *scene, upk_geometry geometry, const float *positions)
{
    upk_geometry_data *data;
    upk_status status = begin_refit(scene, geometry, &data);
    if (status || !data->shape.kind->refit)
        return status ? status : UPK_NOT_A_MESH;
    return end_refit(scene, data,
                     data->shape.kind->refit(&data->shape, positions, &scene->bad_entry));
}

upk_status upk_scene_refit_vertices(upk_scene *scene, upk_geometry geometry,
                                    const uint32_t *vertices, size_t count)
{
    upk_geometry_data *data;
    upk_status status = begin_refit(scene, geometry, &data);
    if (count && !vertices)
        return UPK_NULL_ARGUMENT;
    if (status || !data->shape.kind->refit_vertices)
        return status ? status : UPK_NOT_A_MESH;
    return end_refit(scene, data,
                     data->shape.kind->refit_vertices(&data->shape, &scene->allocator, vertices,
                                                      count, &scene->bad_entry));
}

upk_status upk_scene_refit_region(upk_scene *scene, upk_geometry geometry, upk_irect region)
{
    upk_geometry_data *data;
    upk_status status = begin_refit(scene, geometry, &data);
    if (status || !data->shape.kind->refit_region)
        return status ? status : UPK_BAD_HEIGHTFIELD;
    return end_refit(scene, data,
                     data->shape.kind->refit_region(&data->shape, region, &scene->bad_entry));
}

upk_status upk_scene_build(upk_scene *scene, upk_geometry geometry)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_geometry_data *data = upk_scene_geometry(scene, geometry);
    if (!data)
        return UPK_STALE_HANDLE;
    return data->shape.kind->refit_vertices && data->shape.desc.no_tree
               ? upk_mesh_build(&data->shape, &scene->allocator)
               : UPK_OK;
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
    bool rebound = regroup || changed.desc.width_in_world || changed.skin ||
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
        update_instances_of(scene, data);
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
