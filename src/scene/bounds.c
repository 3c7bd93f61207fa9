/* Where the index keeps an instance: its group, and its bounds. */
#include "scene/scene.h"

int upk_group_of(const upk_shape_data *shape, upk_stacking stacking, upk_manner manner)
{
    if (shape->empty)
        return UPK_NO_GROUP;
    int group = stacking == UPK_STACKING_ON_TOP ? UPK_TOP_LEVEL : UPK_MAIN_LEVEL;
    if (shape->kind->endless)
        return group + UPK_ENDLESS_GROUP;
    if (!upk_shape_is_stroke(shape))
        return group + (!manner.screen_sized ? UPK_SURFACE_GROUP
                        : manner.large       ? UPK_LARGE_SIZED_GROUP
                                             : UPK_SMALL_SIZED_GROUP);
    if (manner.screen_sized)
        return group + UPK_SIZED_STROKE_GROUP;
    group += UPK_FIRST_STROKE_GROUP;
    while (!shape->desc.width_in_world && upk_group_width(group) < shape->desc.width)
        group++;
    return group;
}

void upk_count_room(size_t more[UPK_GROUP_COUNT + 1], const upk_shape_data *shape,
                    upk_stacking stacking, upk_manner manner)
{
    manner.large = false;
    more[upk_group_of(shape, stacking, manner)]++;
    manner.large = true; /* its size is not known yet, so count it in both groups */
    more[upk_group_of(shape, stacking, manner)] += manner.screen_sized;
}

static upk_reach reach_of_transformed(const upk_instance_data *instance,
                                      const upk_shape_data *shape)
{
    upk_vec3 a = upk_widen(instance->columns[0]), b = upk_widen(instance->columns[1]),
             c = upk_widen(instance->columns[2]), middle = shape->centre, half = shape->half_size;
    upk_reach reach = {
        .centre =
            upk_step(upk_step(upk_step(upk_widen(instance->columns[3]), a, middle.x), b, middle.y),
                     c, middle.z)};

    /* Two radii, both exact if the transform does not shear: half the longest diagonal of what the
     * box becomes, and the geometry's radius times the most that anything is stretched. */
    double ab = fabs(upk_dot(a, b)), ac = fabs(upk_dot(a, c)), bc = fabs(upk_dot(b, c));
    upk_vec3 rows[3] = {{upk_dot(a, a), ab, ac}, {ab, upk_dot(b, b), bc}, {ac, bc, upk_dot(c, c)}};
    double diagonal = upk_dot(
        half, (upk_vec3){upk_dot(rows[0], half), upk_dot(rows[1], half), upk_dot(rows[2], half)});
    double stretch = 0;
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        stretch = UPK_MAX(rows[i].x + rows[i].y + rows[i].z, stretch);
    double radius = reach.radius = sqrt(UPK_MIN(diagonal, stretch * shape->radius * shape->radius));

    /* The box around the transformed box is tighter for a long object, and the box around the
     * bounding sphere for a round one. */
    upk_vec3 box =
        upk_step(upk_step(upk_scale(upk_abs(a), half.x), upk_abs(b), half.y), upk_abs(c), half.z);
    reach.half_size =
        (upk_vec3){UPK_MIN(box.x, radius), UPK_MIN(box.y, radius), UPK_MIN(box.z, radius)};
    return reach;
}

upk_reach upk_reach_of_shape(const upk_scene *scene, uint32_t slot, const upk_shape_data *shape)
{
    const upk_instance_data *instance = &scene->instances.at[slot];
    upk_manner manner = instance->unusual ? scene->manners.at[slot] : (upk_manner){0};
    upk_reach reach = reach_of_transformed(instance, shape);
    if (upk_follows_camera(manner) && !shape->empty && !shape->kind->endless) {
        double radius = (upk_length(reach.centre) + reach.radius) * (1 + 0x1p-20);
        reach = manner.screen_sized
                    ? (upk_reach){.swell = radius,
                                  .width = upk_shape_is_stroke(shape) ? shape->desc.width : 0}
                    : (upk_reach){.half_size = {radius, radius, radius}, radius};
    }
    /* Points are squares that face the camera. Padding by a whole width covers their corners, and
     * pixels that are not square. */
    if (shape->desc.width_in_world) {
        double width = shape->desc.width;
        reach.half_size = upk_add(reach.half_size, (upk_vec3){width, width, width});
        reach.radius += width;
    }
    reach.group = upk_group_of(shape, (upk_stacking)instance->stacking, manner);
    return reach;
}

void upk_scene_bound_instance(upk_scene *scene, uint32_t slot, upk_vec3 position)
{
    upk_reach reach = upk_reach_of_shape(scene, slot, upk_shape_of(scene, slot));
    if (reach.group == (int)scene->index.extents.at[slot].group) {
        upk_index_reshape(&scene->index, slot, &reach);
        upk_index_move(&scene->index, slot, position);
    } else {
        upk_index_remove(&scene->index, slot);
        upk_index_add(&scene->index, slot, position, &reach);
    }
}
