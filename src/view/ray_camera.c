/* Builds the matrices of a camera that looks along a ray.
 *
 * The camera has perspective. It stands a distance `back` behind the ray's origin, with its near
 * plane through that origin, so nothing is missed for being too close. The depth at a distance t
 * along an endless ray is t / (back + t), which is nearly linear at first and never reaches 1. An
 * orthographic camera would need a far plane, and an eye at the origin would spend all its depth
 * precision just beyond the near plane. */
#include "view/ray_camera.h"

#include <string.h>

/* The angle of one pixel, in radians. A narrower pixel would locate edges more finely, but would
 * spoil normals, which come from the change in a float from one pixel to the next. */
#define RAY_PIXEL_ANGLE 0x1p-12

/* How far the camera stands back: in multiples of the view's near distance, or of its pixel size if
 * the view is orthographic. A larger value would lose depth precision nearby, and a smaller one far
 * away. */
enum {
    NEARS_BACK = 256,
    PIXELS_BACK = 1024
};

/* `back` is from the eye to the near plane, and `span` from there to the far plane. */
typedef struct ray_depths {
    double back, span;
    bool reversed;
} ray_depths;

/* The application's conventions for eye space, which the ray's camera keeps. Each sign is 1 or
 * -1. */
typedef struct eye_habits {
    upk_vec3 up;
    double scale;          /* eye units in a world unit */
    double forward;        /* the sign of z in front of the eye */
    double handedness;     /* the sign of the view matrix's determinant */
    double x_sign, y_sign; /* whether clip space's axes agree with eye space's */
} eye_habits;

void upk_hold_view(upk_held_view *held, const upk_view *view)
{
    held->view = *view;
    if (view->view_matrix)
        held->view.view_matrix =
            memmove(held->view_matrix, view->view_matrix, sizeof held->view_matrix);
    if (view->projection)
        held->view.projection =
            memmove(held->projection, view->projection, sizeof held->projection);
}

/* The library has no unit of length, so the scale comes from the application's own camera. `start`
 * is relative to that camera's origin. */
static upk_status choose_depths(const upk_camera *camera, upk_vec3 start, double range,
                                ray_depths *depths)
{
    upk_irect port = camera->viewport;
    upk_line sight =
        upk_camera_sight(camera, port.x + port.width / 2.0, port.y + port.height / 2.0);
    double t_near, t_far;
    if (!upk_camera_range(camera, sight, &t_near, &t_far))
        return UPK_SINGULAR_MATRIX;

    if (camera->decode_depth) {
        if (!camera->perspective)
            return UPK_UNSUPPORTED;
        /* The shader computes its own depth from the view's near and far planes, so both are
         * kept. */
        *depths = (ray_depths){t_near, t_far - t_near, upk_row_at(camera->z, sight.from) > 0};
    } else {
        double back = camera->perspective ? UPK_MIN(NEARS_BACK * t_near, t_far)
                                          : UPK_MIN(PIXELS_BACK * upk_length(camera->sight_dy.from),
                                                    t_far - t_near);
        /* A ray that starts far away still needs depth precision among the things around the
         * viewer. */
        back = UPK_MAX(back, upk_length(upk_sub(start, sight.from)));
        /* Floats could not keep the two planes apart if they were closer. */
        double span = range == 0 ? INFINITY : UPK_MAX(range, 0x1p-20 * back);
        *depths = (ray_depths){back, span, camera->reversed_z};
    }
    return depths->back > 0 && depths->span > 0 ? UPK_OK : UPK_SINGULAR_MATRIX;
}

static double sign_of_determinant(upk_vec3 x, upk_vec3 y, upk_vec3 z)
{
    return copysign(1, upk_dot(upk_cross(x, y), z));
}

static eye_habits find_habits(const upk_view *view, const upk_camera *camera)
{
    upk_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const float *to_eye = view->view_matrix;
    for (int i = 0; i < 3 && to_eye; i++)
        axes[i] = (upk_vec3){to_eye[i], to_eye[4 + i], to_eye[8 + i]};
    eye_habits habits = {.up = upk_scale(axes[1], 1 / upk_length(axes[1])),
                         .scale = upk_length(axes[2]),
                         .forward = copysign(1, upk_dot(axes[2], camera->t.n)),
                         .handedness = sign_of_determinant(axes[0], axes[1], axes[2]),
                         .y_sign = view->projection[5] < 0 ? -1 : 1};
    /* The sign of x is chosen to keep the winding of triangles. The camera's y counts rows from the
     * top. */
    double winding = sign_of_determinant(camera->x.n, camera->y.n, camera->t.n) *
                     (view->clip == UPK_CLIP_VULKAN ? 1 : -1);
    habits.x_sign = winding * habits.y_sign * habits.forward * habits.handedness;
    return habits;
}

static void set_matrix_row(float *matrix, int index, upk_row row)
{
    matrix[index] = (float)row.n.x;
    matrix[4 + index] = (float)row.n.y;
    matrix[8 + index] = (float)row.n.z;
    matrix[12 + index] = (float)row.d;
}

/* The new camera keeps the application's up direction as far as it can, for shaders that orient
 * billboards by the view matrix. */
static void aim_view_matrix(float *matrix, const eye_habits *habits, upk_vec3 eye, upk_vec3 along)
{
    upk_vec3 z = upk_scale(along, habits->forward), x = upk_cross(habits->up, z);
    if (upk_length(x) < 1e-3)
        x = upk_cross(fabs(z.x) < 0.5 ? (upk_vec3){1, 0, 0} : (upk_vec3){0, 1, 0}, z);
    x = upk_scale(x, 1 / upk_length(x));
    const upk_vec3 axes[3] = {upk_scale(x, habits->handedness), upk_cross(z, x), z};
    for (int i = 0; i < 3; i++) {
        upk_vec3 axis = upk_scale(axes[i], habits->scale);
        set_matrix_row(matrix, i, (upk_row){axis, -upk_dot(axis, eye)});
    }
    set_matrix_row(matrix, 3, (upk_row){.d = 1});
}

static void aim_projection(float *matrix, upk_clip clip, const upk_camera *camera,
                           const eye_habits *habits, ray_depths depths)
{
    double w_for_t = camera->perspective ? camera->w_for_t : 1, unit = w_for_t / habits->scale;
    upk_row w = {{0, 0, habits->forward * unit}, 0};
    upk_row x = {{habits->x_sign * unit, 0, 0}, 0}, y = {{0, habits->y_sign * unit, 0}, 0};

    /* If the size is even, the middle pixel's centre is half a pixel to the right of the axis, or
     * below it. */
    upk_irect port = camera->screen;
    upk_vec2 pixel = {2.0 / port.width, 2.0 / port.height};
    double right = port.width % 2 ? 0 : 0.5, down = port.height % 2 ? 0 : 0.5;
    set_matrix_row(matrix, 0, upk_row_mix(x, pixel.x / RAY_PIXEL_ANGLE, w, right * pixel.x));
    set_matrix_row(matrix, 1,
                   upk_row_mix(y, pixel.y / RAY_PIXEL_ANGLE, w,
                               (clip == UPK_CLIP_VULKAN ? down : -down) * pixel.y));

    double excess = depths.back / depths.span;
    upk_row offset = {.d = (1 + excess) * depths.back * w_for_t};
    upk_row z = depths.reversed ? upk_row_mix(w, -excess, offset, 1)
                                : upk_row_mix(w, 1 + excess, offset, -1);
    set_matrix_row(matrix, 2, clip == UPK_CLIP_GL ? upk_row_mix(z, 2, w, -1) : z);
    set_matrix_row(matrix, 3, w);
}

upk_status upk_look_along(upk_held_view *held, upk_camera *camera, const upk_ray *ray)
{
    upk_view *view = &held->view;
    upk_vec3 start = upk_sub(ray->origin, camera->origin), along = upk_ray_unit(ray);
    ray_depths depths;
    upk_status status = choose_depths(camera, start, ray->range, &depths);
    if (status)
        return status;

    /* Without framebuffer objects a pass draws in the window, so the ray's camera uses the visible
     * part of the viewport. If none is visible, it uses the whole framebuffer. */
    if (upk_irect_is_empty(camera->screen))
        camera->screen = (upk_irect){0, 0, camera->width, camera->height};
    eye_habits habits = find_habits(view, camera);
    aim_view_matrix(held->view_matrix, &habits, upk_step(start, along, -depths.back), along);
    aim_projection(held->projection, view->clip, camera, &habits, depths);
    view->view_matrix = held->view_matrix;
    view->viewport = camera->screen;
    return upk_camera_init(camera, view);
}
