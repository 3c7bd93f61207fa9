/* The view: how the window, the framebuffer and the world relate in one frame. */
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

/* Queries are in window units, from the top left, with fractions. Pixel (i, j) of the framebuffer
 * covers [i, i + 1) x [j, j + 1) and is sampled at its centre. Only `width` and `height` are
 * required. */
typedef struct upk_view {
    int width, height;  /* the framebuffer, in pixels */
    upk_vec2 window;    /* the window's size in its own units; default: the framebuffer's */
    upk_irect viewport; /* in pixels from the top left; default: the whole framebuffer */

    /* The camera: 16 floats each, column-major, as the shaders get them. Perspective, orthographic,
     * oblique and infinite projections all work. Without `projection` the view is 2D. */
    const float *view_matrix; /* affine; default: the identity */
    const float *projection;
    upk_clip clip;   /* required with `projection` */
    bool reversed_z; /* nearer things have greater depth */
    /* The renderer flips y after these matrices, so the framebuffer holds its rows the other way up
     * from what `clip` implies. The player still sees what the matrices give, so only GPU back ends
     * read this. */
    bool flipped_y;

    /* The world point that the matrices call (0, 0, 0). Keep it near the camera in a large world.
     * In a 2D view, the world point at the viewport's top left corner. */
    upk_vec3 origin;
    double zoom; /* in a 2D view, window units for each world unit; default 1 */
    /* In a 2D view, in place of `zoom`: so much of the world is scaled to fit the viewport, and
     * centred between bars that show nothing, as by SDL_RenderSetLogicalSize. */
    upk_vec2 logical;

    /* For a shader that writes its own depth, such as a logarithmic one: turns a depth buffer value
     * into the distance along the camera's axis. It is called when the answer arrives, so `user`
     * must live until then. */
    double (*decode_depth)(void *user, double depth);
    void *user;
} upk_view;

/* A half line in the world. */
typedef struct upk_ray {
    upk_vec3 origin;
    upk_vec3 direction; /* any length but 0 */
    double range;       /* in world units; default: no limit */
} upk_ray;

/* The part of the world that some pixels show. A point (x, y, z), relative to the view's origin, is
 * inside where a x + b y + c z + d >= 0 for each plane (a, b, c, d). */
typedef struct upk_frustum {
    float planes[6][4]; /* left, right, top, bottom, then the two ends; (a, b, c) is a unit or 0 */
} upk_frustum;

/* The ray through a point of the window, from the near plane to the far one, with a unit
 * direction. So distances along it are less than a point query's, which count from the eye.
 * UPK_NO_CAMERA in a 2D view. */
UPK_API upk_status upk_view_ray(const upk_view *view, upk_vec2 at, upk_ray *ray);

/* Where a world point appears, in window units. UPK_OUTSIDE if it is behind the camera. */
UPK_API upk_status upk_view_project(const upk_view *view, upk_vec3 position, upk_vec2 *at);

/* The same for many, `stride` bytes apart, or packed if that is 0. Each place has x and y in window
 * units, and as z the distance along the camera's axis. Behind the camera, x and y are NaN. */
UPK_API upk_status upk_view_project_many(const upk_view *view, const upk_vec3 *positions,
                                         size_t count, size_t stride, upk_vec3 *places);

/* How long a window unit is in the world, at the depth of a point. Scale a thing by it to keep its
 * size on screen. UPK_OUTSIDE if the point is behind the camera. */
UPK_API upk_status upk_view_unit_size(const upk_view *view, upk_vec3 position, double *size);

/* The frustum of some pixels, which may reach off screen. */
UPK_API upk_status upk_view_frustum(const upk_view *view, upk_irect pixels, upk_frustum *frustum);

#ifdef __cplusplus
}
#endif

#endif
