/* Creates, commits and destroys a scene. */
#include "scene/scene.h"

#include "scene/mend.h"

upk_status upk_scene_create(const upk_scene_desc *desc, upk_scene **scene)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_scene_desc settings = desc ? *desc : (upk_scene_desc){0};
    upk_scene *made = *scene = upk_allocate(&settings.allocator, sizeof *made);
    if (!made)
        return UPK_NO_MEMORY;
    made->allocator = settings.allocator;
    made->masks = settings.masks;
    made->salt = upk_hash((uintptr_t)made) & ~1U;
    made->committed = true;
    made->bad_entry = SIZE_MAX;
    made->first_parts.item_size = sizeof(upk_first_part);
    return UPK_OK;
}

void upk_scene_destroy(upk_scene *scene)
{
    if (!scene)
        return;
    const upk_allocator *allocator = &scene->allocator;
    for (size_t i = 0; i < scene->geometries.count; i++)
        upk_shape_free(&scene->geometries.at[i].shape, allocator);
    UPK_FREE(allocator, scene->geometries);
    UPK_FREE(allocator, scene->free_geometries);
    UPK_FREE(allocator, scene->generations);
    UPK_FREE(allocator, scene->free_slots);
    UPK_FREE(allocator, scene->instances);
    UPK_FREE(allocator, scene->manners);
    UPK_FREE(allocator, scene->kin);
    UPK_FREE(allocator, scene->shares_id);
    UPK_FREE(allocator, scene->sections);
    UPK_FREE(allocator, scene->posed);
    upk_table_free(allocator, &scene->first_parts);
    upk_index_free(&scene->index, allocator);
    upk_release(allocator, scene, sizeof *scene);
}

size_t upk_scene_bad_entry(const upk_scene *scene)
{
    return scene ? scene->bad_entry : SIZE_MAX;
}

static upk_status commit_scene(upk_scene *scene, bool everything)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_status status = upk_read_poses(scene);
    if (status)
        return status;
    if (!upk_index_mend(&scene->index, &scene->allocator, everything))
        return UPK_NO_MEMORY;
    scene->committed = true;
    return UPK_OK;
}

upk_status upk_scene_commit(upk_scene *scene)
{
    return commit_scene(scene, false);
}

upk_status upk_scene_index(upk_scene *scene)
{
    return commit_scene(scene, true);
}
