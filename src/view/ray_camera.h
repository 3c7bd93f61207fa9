/* A camera that looks along a ray, so that a GPU can answer the ray from one pixel. */
#ifndef UPK_VIEW_RAY_CAMERA_H
#define UPK_VIEW_RAY_CAMERA_H

#include <underpick/result.h>

#include "view/camera.h"

/* A view with its own copies of the matrices. It points into itself, so it must not be moved. */
typedef struct upk_held_view {
    upk_view view;
    float view_matrix[16], projection[16];
} upk_held_view;

void upk_hold_view(upk_held_view *held, const upk_view *view);

/* Turns a 3D view and its camera to look along a valid ray, through the centre of upk_ray_pixel.
 * The framebuffer, the origin and every convention that the application's shaders and state rely on
 * are kept. */
upk_status upk_look_along(upk_held_view *held, upk_camera *camera, const upk_ray *ray);

static inline upk_ivec2 upk_ray_pixel(const upk_camera *camera)
{
    upk_irect screen = camera->screen;
    return (upk_ivec2){screen.x + screen.width / 2, screen.y + screen.height / 2};
}

/* Normalises in two steps, since the squared length of a very short direction underflows. */
static inline upk_vec3 upk_ray_unit(const upk_ray *ray)
{
    upk_vec3 unit = upk_scale(ray->direction, 1 / upk_taxicab_length(ray->direction));
    return upk_scale(unit, 1 / upk_length(unit));
}

#endif
