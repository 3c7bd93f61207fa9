/* Clip planes, for the whole scene and for some of its instances. */
#include "scene/scene.h"

#define MOST_SECTIONS ((1U << 27) - 1)

static upk_status copy_clip_planes(upk_clip_set *set, const upk_clip_plane *planes, size_t count)
{
    if (count && !planes)
        return UPK_NULL_ARGUMENT;
    if (count > UPK_MAX_CLIP_PLANES)
        return UPK_BAD_CLIP_PLANES;
    for (size_t i = 0; i < count; i++)
        if (!upk_is_sane3(planes[i].at) || !upk_is_sane3(planes[i].normal) ||
            upk_length(planes[i].normal) == 0)
            return UPK_BAD_CLIP_PLANES;
    for (size_t i = 0; i < count; i++)
        set->planes[i] = planes[i];
    set->count = count;
    return UPK_OK;
}

upk_status upk_scene_set_clip_planes(upk_scene *scene, const upk_clip_plane *planes, size_t count)
{
    upk_status status =
        scene ? copy_clip_planes(&scene->clip_planes, planes, count) : UPK_NULL_ARGUMENT;
    if (!status)
        scene->committed = false;
    return status;
}

void upk_leave_section(upk_scene *scene, uint32_t slot)
{
    uint32_t number = scene->manners.at[slot].section;
    scene->manners.at[slot].section = 0;
    if (!number || --scene->sections.at[number - 1].users)
        return;
    scene->sections.at[number - 1].next_free = scene->first_free_section;
    scene->first_free_section = number;
    scene->sections_in_use--;
}

/* Returns its index + 1, or 0 if memory ran out. */
static uint32_t add_section(upk_scene *scene, const upk_section *section)
{
    uint32_t number = scene->first_free_section;
    if (number) {
        scene->first_free_section = scene->sections.at[number - 1].next_free;
        scene->sections.at[number - 1] = *section;
    } else if (scene->sections.count < MOST_SECTIONS &&
               UPK_PUSH(&scene->allocator, scene->sections, *section)) {
        number = (uint32_t)scene->sections.count;
    }
    scene->sections_in_use += number != 0;
    return number;
}

upk_status upk_scene_clip_instances(upk_scene *scene, const upk_instance *instances, size_t count,
                                    const upk_clip_plane *planes, size_t plane_count)
{
    if (scene)
        scene->bad_entry = SIZE_MAX;
    upk_section section = {0};
    upk_status status = scene && (instances || !count)
                            ? copy_clip_planes(&section.planes, planes, plane_count)
                            : UPK_NULL_ARGUMENT;
    if (status)
        return status;
    for (size_t i = 0; i < count; i++) {
        if (!upk_scene_has(scene, instances[i])) {
            scene->bad_entry = i;
            return UPK_STALE_HANDLE;
        }
    }
    uint32_t number = count && plane_count ? add_section(scene, &section) : 0;
    if (count && plane_count && !number)
        return UPK_NO_MEMORY;

    for (size_t i = 0; i < count; i++) {
        uint32_t slot = upk_handle_slot(instances[i]);
        if (scene->manners.at[slot].section == number) /* listed twice, or still unclipped */
            continue;
        upk_leave_section(scene, slot);
        scene->manners.at[slot].section = number & MOST_SECTIONS;
        scene->instances.at[slot].unusual = true;
        if (number)
            scene->sections.at[number - 1].users++;
    }
    scene->committed = false;
    return UPK_OK;
}
