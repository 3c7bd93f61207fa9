/* Instances that have a pose. Each has its own copy of its geometry's shape, with its own bounds,
 * so nothing else needs to know that it is posed. */
#include "scene/scene.h"
#include "shapes/skin.h"

upk_status upk_check_pose(const upk_pose *pose)
{
    return pose->radius >= 0 &&
                   upk_taxicab_length(pose->centre) + pose->radius <= UPK_MAX_COORDINATE
               ? UPK_OK
               : UPK_BAD_POSE;
}

static void drop_pose(upk_scene *scene, uint32_t slot)
{
    uint32_t number = scene->manners.at[slot].posed;
    if (!number)
        return;
    upk_posed *posed = &scene->posed.at[number - 1];
    scene->poses_to_read -= posed->shape.pose.radius == 0;
    memmove(posed, &scene->posed.at[--scene->posed.count], sizeof *posed);
    scene->manners.at[posed->slot].posed = number;
    scene->manners.at[slot].posed = 0;
}

void upk_set_pose(upk_scene *scene, uint32_t slot, const upk_pose *pose)
{
    drop_pose(scene, slot);
    const upk_shape_data *shared = upk_shape_of(scene, slot);
    if (!upk_has_pose(shared, pose))
        return;
    upk_posed *posed = &scene->posed.at[scene->posed.count++];
    *posed = (upk_posed){*shared, slot};
    posed->shape.computed = true;
    posed->shape.pose = *pose;
    if (pose->radius > 0) {
        posed->shape.centre = pose->centre;
        posed->shape.half_size = (upk_vec3){pose->radius, pose->radius, pose->radius};
        posed->shape.radius = pose->radius;
    }
    scene->poses_to_read += pose->radius == 0;
    scene->manners.at[slot].posed = (uint32_t)scene->posed.count;
    scene->instances.at[slot].unusual = true;
}

bool upk_bound_pose(upk_shape_data *shape)
{
    if (!upk_pose_is_sound(shape))
        return false;
    if (!shape->computed || !shape->skin || shape->pose.radius > 0)
        return true;
    upk_box box = upk_skin_bound(shape);
    upk_vec3 centre = upk_box_centre(&box), half = upk_box_half_size(&box);
    if (!(upk_taxicab_length(centre) + upk_taxicab_length(half) <= 4 * UPK_MAX_COORDINATE))
        return false;
    shape->centre = centre;
    shape->half_size = half;
    shape->radius = upk_length(half) * (1 + 0x1p-40);
    return true;
}

upk_status upk_read_poses(upk_scene *scene)
{
    upk_status status = UPK_OK;
    for (size_t i = 0; scene->poses_to_read && i < scene->posed.count; i++) {
        upk_shape_data *shape = &scene->posed.at[i].shape;
        if (shape->pose.radius > 0)
            continue;
        upk_vec3 centre = shape->centre, half = shape->half_size;
        uint32_t slot = scene->posed.at[i].slot;
        double radius = shape->radius;
        if (!upk_bound_pose(shape)) {
            status = UPK_BAD_POSE;
            scene->committed = false;
        } else if (upk_taxicab_length(upk_sub(centre, shape->centre)) > 0 ||
                   upk_taxicab_length(upk_sub(half, shape->half_size)) > 0 ||
                   radius != shape->radius) {
            upk_scene_bound_instance(scene, slot, scene->index.positions.at[slot]);
        }
    }
    return status;
}
