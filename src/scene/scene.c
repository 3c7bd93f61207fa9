#include "scene/scene.h"

upk_status upk_scene_create(const upk_scene_desc *desc, upk_scene **scene)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_scene_desc settings = desc ? *desc : (upk_scene_desc){0};
    *scene = upk_allocate(&settings.allocator, sizeof **scene);
    if (!*scene)
        return UPK_NO_MEMORY;
    (*scene)->allocator = settings.allocator;
    (*scene)->masks = settings.masks;
    (*scene)->committed = true;
    return UPK_OK;
}

void upk_scene_destroy(upk_scene *scene)
{
    if (!scene)
        return;
    const upk_allocator *allocator = &scene->allocator;
    for (size_t i = 0; i < scene->shapes.count; i++)
        upk_tree_free(&scene->shapes.at[i].tree, allocator);
    upk_tree_free(&scene->tree, allocator);
    UPK_FREE(allocator, scene->shapes);
    UPK_FREE(allocator, scene->free_shapes);
    UPK_FREE(allocator, scene->generations);
    UPK_FREE(allocator, scene->free_slots);
    UPK_FREE(allocator, scene->instances);
    UPK_FREE(allocator, scene->positions);
    UPK_FREE(allocator, scene->reaches);
    UPK_FREE(allocator, scene->balls);
    UPK_FREE(allocator, scene->planes);
    UPK_FREE(allocator, scene->places);
    upk_release(allocator, scene, sizeof *scene);
}

upk_status upk_scene_set_clip_planes(upk_scene *scene, const upk_clip_plane *planes, size_t count)
{
    if (!scene || (count && !planes))
        return UPK_NULL_ARGUMENT;
    if (count > UPK_MAX_CLIP_PLANES)
        return UPK_BAD_CLIP_PLANES;
    for (size_t i = 0; i < count; i++)
        if (!upk_is_sane3(planes[i].at) || !upk_is_sane3(planes[i].normal) ||
            upk_length(planes[i].normal) == 0)
            return UPK_BAD_CLIP_PLANES;
    for (size_t i = 0; i < count; i++)
        scene->clip_planes[i] = planes[i];
    scene->clip_plane_count = count;
    scene->committed = false;
    return UPK_OK;
}
