/* A view describes the window, the framebuffer and the camera of one frame. */
#ifndef UPK_VIEW_H
#define UPK_VIEW_H

#include <underpick/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The largest framebuffer or viewport, in pixels each way. */
#define UPK_MAX_VIEW_SIZE 32768

/* The clip space that a projection matrix was made for. There is no default, because the wrong one
 * gives positions that look plausible. */
typedef enum upk_clip {
    UPK_CLIP_GL = 1, /* y up, z from -1 to 1 */
    UPK_CLIP_D3D,    /* y up, z from 0 to 1; also Metal, WebGPU, and GL with GL_ZERO_TO_ONE */
    UPK_CLIP_VULKAN  /* y down, z from 0 to 1 */
} upk_clip;

/* Queries are in *window units*: the coordinates of mouse events, from the top left, which differ
 * from pixels on a high-DPI display. They may have fractions. Pixel (i, j) of the framebuffer
 * covers [i, i + 1) x [j, j + 1) and is sampled at its centre. Only `width` and `height` are
 * required. */
typedef struct upk_view {
    int width, height;  /* the framebuffer, in pixels */
    upk_vec2 window;    /* the window's size, in window units; default: the framebuffer's */
    upk_irect viewport; /* in pixels from the top left; default: the whole framebuffer */

    /* The camera: 16 floats each, column-major, as the shaders get them. Perspective, orthographic,
     * oblique and infinite projections all work. Without `projection` the view is 2D. */
    const float *view_matrix; /* affine; default: the identity */
    const float *projection;
    upk_clip clip;   /* required with `projection` */
    bool reversed_z; /* nearer things have greater depth */
    /* Set this if the renderer flips y after applying these matrices, so that the framebuffer's
     * rows are in the opposite order to what `clip` implies. The user still sees what the matrices
     * give, so only GPU back ends read it. */
    bool flipped_y;

    /* The world position of the matrices' (0, 0, 0), for camera-relative rendering: in a large
     * world, keep it near the camera. In a 2D view, the world position of the viewport's top left
     * corner. */
    upk_vec3 origin;
    double zoom; /* in a 2D view, window units per world unit; default 1 */
    /* In a 2D view, an alternative to `zoom`: a size in world units that is scaled to fit the
     * viewport and letterboxed, as by SDL_RenderSetLogicalSize. Nothing is found in the bars. */
    upk_vec2 logical;

    /* For shaders that write their own depth, such as logarithmic depth: converts a depth buffer
     * value to the distance along the camera's axis. It is called when the answer arrives, so
     * `user` must stay valid until then. */
    double (*decode_depth)(void *user, double depth);
    void *user;
} upk_view;

/* A ray in world space. */
typedef struct upk_ray {
    upk_vec3 origin;
    upk_vec3 direction; /* any length but 0 */
    double range;       /* in world units; default: no limit */
} upk_ray;

/* The part of the world that a rectangle of pixels shows. A point (x, y, z), relative to the view's
 * origin, is inside if a x + b y + c z + d >= 0 for every plane (a, b, c, d). */
typedef struct upk_frustum {
    /* Left, right, top, bottom, and then the two ends of the depth range. Each (a, b, c) is a unit
     * vector, or zero. */
    float planes[6][4];
} upk_frustum;

/* The ray through a point given in window units. It has a unit direction, and runs from the near
 * plane to the far plane. Distances along it are therefore less than those of a point query, which
 * are measured from the eye. UPK_NO_CAMERA in a 2D view. */
UPK_API upk_status upk_view_ray(const upk_view *view, upk_vec2 at, upk_ray *ray);

/* Where a world point appears, in window units. UPK_OUTSIDE if it is behind the camera. */
UPK_API upk_status upk_view_project(const upk_view *view, upk_vec3 position, upk_vec2 *at);

/* Projects `count` positions that are `stride` bytes apart, or tightly packed if that is 0. Each
 * entry of `places` gets x and y in window units, and as z the distance along the camera's axis.
 * For a position behind the camera, x and y are NaN. */
UPK_API upk_status upk_view_project_many(const upk_view *view, const upk_vec3 *positions,
                                         size_t count, size_t stride, upk_vec3 *places);

/* The length of one window unit in world units, at the depth of `position`. Scale an object by it
 * to keep its size on screen constant. UPK_OUTSIDE if the position is behind the camera. */
UPK_API upk_status upk_view_unit_size(const upk_view *view, upk_vec3 position, double *size);

/* The frustum of a rectangle of framebuffer pixels, which may extend off screen. */
UPK_API upk_status upk_view_frustum(const upk_view *view, upk_irect pixels, upk_frustum *frustum);

#ifdef __cplusplus
}
#endif

#endif
