/* A *camera* is a upk_view that has been validated and converted to the form that picks need. It
 * holds no pointer to the application's matrices, so a copy stays true to the frame that it was
 * made in. */
#ifndef UPK_VIEW_CAMERA_H
#define UPK_VIEW_CAMERA_H

#include <underpick/view.h>

#include "base/maths.h"

/* The points from + t * along, relative to the camera's origin. */
typedef struct upk_line {
    upk_vec3 from, along;
} upk_line;

typedef struct upk_camera {
    int width, height;
    upk_vec2 window;
    upk_irect viewport;
    upk_irect screen; /* the part of the viewport that is in the framebuffer */

    bool is_3d, perspective, reversed_z;
    upk_vec3 origin;
    /* A point p, relative to `origin`, is at pixel (x(p), y(p)) / w(p) with depth z(p) / w(p). */
    upk_row x, y, z, w;
    /* The line of sight through pixel position (0, 0), and its change for each pixel in x and in y.
     * It starts at the eye, or on the eye's plane if the camera is orthographic. Its parameter t is
     * linear depth: the distance along the camera's axis. */
    upk_line sight, sight_dx, sight_dy;
    double w_for_t;     /* under perspective, w = w_for_t * t */
    upk_row t;          /* gives a point's t, on its own line of sight */
    double area_scale;  /* |t . (x cross y)|, which scales areas in the world to areas on screen */
    upk_vec3 right, up; /* the screen's axes in the world: orthogonal unit vectors */
    double unit_at_0, unit_rate; /* a window unit is unit_at_0 + t * unit_rate long */

    double (*decode_depth)(void *user, double depth);
    void *user;
} upk_camera;

upk_status upk_camera_init(upk_camera *camera, const upk_view *view);

/* A cache of the last view's camera, since most picks have the same view as the one before. */
typedef struct upk_camera_memo {
    bool valid;
    upk_view view;
    float matrices[2][16];
    upk_camera camera;
} upk_camera_memo;

/* Sets `memo->camera` for a view, and computes it only if the view has changed. */
upk_status upk_camera_recall(upk_camera_memo *memo, const upk_view *view);

/* Whether both cameras map window positions to the same pixels, and have the same viewport. */
bool upk_camera_same_size(const upk_camera *a, const upk_camera *b);

static inline upk_vec2 upk_camera_to_pixels(const upk_camera *camera, upk_vec2 at)
{
    if (camera->window.x == camera->width && camera->window.y == camera->height)
        return at;
    /* Multiplying first keeps a point that is exactly on a pixel's edge there. */
    return (upk_vec2){at.x * camera->width / camera->window.x,
                      at.y * camera->height / camera->window.y};
}

/* Pixels in a window unit, for a length that has no direction. If the axes differ, it takes the
 * greater. */
static inline double upk_camera_pixels_a_unit(const upk_camera *camera)
{
    return UPK_MAX(camera->width / camera->window.x, camera->height / camera->window.y);
}

/* The line of sight through a position in pixels. Pixel (i, j) has its centre at (i + 0.5, j +
 * 0.5). */
static inline upk_line upk_camera_sight(const upk_camera *camera, double x, double y)
{
    const upk_line *base = &camera->sight, *dx = &camera->sight_dx, *dy = &camera->sight_dy;
    return (upk_line){upk_step(upk_step(base->from, dx->from, x), dy->from, y),
                      upk_step(upk_step(base->along, dx->along, x), dy->along, y)};
}

/* The direction, not normalised, in which the camera sees a point relative to its origin. */
static inline upk_vec3 upk_camera_towards(const upk_camera *camera, upk_vec3 point)
{
    return camera->perspective ? upk_sub(point, camera->sight.from) : camera->sight.along;
}

/* A hit's `distance`, for a point relative to the camera's origin. */
static inline double upk_camera_distance(const upk_camera *camera, upk_vec3 point)
{
    return camera->perspective ? upk_length(upk_sub(point, camera->sight.from))
                               : upk_row_at(camera->t, point) * upk_length(camera->sight.along);
}

/* How long a window unit is in the world, at a depth. */
static inline double upk_camera_unit_size(const upk_camera *camera, double t)
{
    return camera->unit_at_0 + t * camera->unit_rate;
}

/* Gives a camera another pixel grid: the new pixel (0, 0) starts at `corner` of the old grid, and
 * each new pixel is `size` old ones. Only the rows, the lines of sight and `area_scale` change. */
void upk_camera_zoom(upk_camera *camera, upk_vec2 corner, upk_vec2 size);

/* The range of t in which a line of sight is between the near and far planes. False if it never
 * is. */
static inline bool upk_camera_range(const upk_camera *camera, upk_line sight, double *t_near,
                                    double *t_far)
{
    upk_row ends[2] = {camera->z, upk_row_mix(camera->w, 1, camera->z, -1)};
    double nearest = camera->perspective ? 0 : -INFINITY, farthest = INFINITY;
    bool outside = false;
    UPK_UNROLL
    for (int i = 0; i < 2; i++) {
        double start = upk_row_at(ends[i], sight.from), rate = upk_dot(ends[i].n, sight.along);
        if (rate > 0)
            nearest = UPK_MAX(nearest, -start / rate);
        else if (rate < 0)
            farthest = UPK_MIN(farthest, -start / rate);
        else
            outside |= start < 0;
    }
    *t_near = nearest;
    *t_far = farthest;
    return !outside && nearest <= farthest;
}

/* Converts a depth buffer value to t along a line of sight. */
double upk_camera_t_of_depth(const upk_camera *camera, upk_line sight, double depth);

/* The six frustum planes of a rectangle in pixels, in upk_frustum's order and not normalised. */
void upk_camera_planes(const upk_camera *camera, upk_vec2 least, upk_vec2 most, upk_row planes[6]);

upk_frustum upk_camera_frustum(const upk_camera *camera, upk_irect pixels);

#endif
