/* Maps pixels to the world's plane z = 0, the *ground*, where sprites and grids lie. */
#ifndef UPK_VIEW_GROUND_H
#define UPK_VIEW_GROUND_H

#include "view/camera.h"

/* The world point under pixel coordinates (x, y) is at + x * per_x + y * per_y. */
typedef struct upk_ground {
    upk_vec2 at, per_x, per_y;
} upk_ground;

/* UPK_UNSUPPORTED under perspective, or if the plane is seen edge on. */
static inline upk_status upk_ground_init(upk_ground *ground, const upk_camera *camera)
{
    upk_vec3 along = camera->sight.along;
    if (camera->perspective || !(fabs(along.z) > 1e-9))
        return UPK_UNSUPPORTED;
    upk_vec3 at = upk_add(camera->origin, camera->sight.from);
    upk_vec3 x = camera->sight_dx.from, y = camera->sight_dy.from;
    if (camera->is_3d) {
        at = upk_step(at, along, -at.z / along.z);
        x = upk_step(x, along, -x.z / along.z);
        y = upk_step(y, along, -y.z / along.z);
    }
    *ground = (upk_ground){{at.x, at.y}, {x.x, x.y}, {y.x, y.y}};
    return UPK_OK;
}

/* The world point under the centre of a pixel. */
static inline upk_vec2 upk_ground_at(const upk_ground *ground, int x, int y)
{
    return (upk_vec2){ground->at.x + (x + 0.5) * ground->per_x.x + (y + 0.5) * ground->per_y.x,
                      ground->at.y + (x + 0.5) * ground->per_x.y + (y + 0.5) * ground->per_y.y};
}

#endif
