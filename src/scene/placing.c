/* Prepares instances that have their own clipping, or are billboards or screen-sized. */
#include "scene/scene.h"

static upk_vec3 mix_axes(const upk_vec3 axes[3], upk_vec3 weights)
{
    return upk_step(upk_step(upk_scale(axes[0], weights.x), axes[1], weights.y), axes[2],
                    weights.z);
}

/* Builds a right-handed basis with the given unit vector as y, and with x as close to `right` as
 * possible. False if `right` is parallel to y. */
static bool axes_about(upk_vec3 y, upk_vec3 right, upk_vec3 axes[3])
{
    upk_vec3 z = upk_cross(right, y);
    double length = upk_length(z);
    axes[1] = y;
    axes[2] = upk_scale(z, 1 / length);
    axes[0] = upk_cross(y, axes[2]);
    return length > 1e-9 * upk_length(right);
}

/* Turns the columns from one set of axes to another. */
static void turn_columns(upk_vec3 columns[4], const upk_vec3 from[3], const upk_vec3 to[3])
{
    for (upk_vec3 *it = columns; it < columns + 4; it++)
        *it = mix_axes(
            to, (upk_vec3){upk_dot(*it, from[0]), upk_dot(*it, from[1]), upk_dot(*it, from[2])});
}

static void face_camera(upk_vec3 columns[4], upk_facing facing, const upk_camera *camera)
{
    upk_vec3 from[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, to[3], up = camera->up;
    if (facing == UPK_FACING_AXIS) {
        up = upk_scale(columns[1], 1 / upk_length(columns[1]));
        if (!axes_about(up, columns[0], from))
            return;
    }
    if (axes_about(up, camera->right, to))
        turn_columns(columns, from, to);
}

void upk_place_unusual(upk_placed *placed, const upk_scene *scene, uint32_t slot,
                       const upk_camera *camera)
{
    upk_manner manner = scene->manners.at[slot];
    if (manner.unclipped)
        placed->clip_set_count = 0;
    if (manner.section)
        placed->clip_sets[placed->clip_set_count++] =
            &scene->sections.at[manner.section - 1].planes;
    if (!upk_follows_camera(manner))
        return;

    UPK_ASSERT(camera);
    placed->upright = false;
    placed->columns[3] = placed->shift;
    if (manner.facing)
        face_camera(placed->columns, (upk_facing)manner.facing, camera);
    if (manner.screen_sized) {
        double t = upk_row_at(camera->t, upk_sub(scene->index.positions.at[slot], camera->origin));
        double unit = UPK_MAX(upk_camera_unit_size(camera, t), 0.0);
        for (int i = 0; i < 4; i++)
            placed->columns[i] = upk_scale(placed->columns[i], unit);
    }
    placed->shift = placed->columns[3];
}
