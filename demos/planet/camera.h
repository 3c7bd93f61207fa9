/* An orthographic camera that orbits the planet, looking down on it at a slant. */
#ifndef PLANET_CAMERA_H
#define PLANET_CAMERA_H

#include "common/shell/app.h"

#include <cglm/struct.h>

typedef struct orbit_camera {
    versors turn; /* from the world's axes to the camera's */
    float height; /* how much of the world the window shows, top to bottom */
    bool dragging;

    /* What camera_update works out. */
    vec2s half_size; /* of what the window shows */
    float lift;      /* how far below the window's middle the planet's centre is */
    mat4s view_matrix, projection;
    upk_view view; /* points to those two */
} orbit_camera;

orbit_camera camera_default(void);

/* Follows the right button, the wheel and the keys. */
void camera_update(orbit_camera *camera, const app_frame *frame);

#endif
