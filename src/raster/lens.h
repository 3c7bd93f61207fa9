/* Projects points to the screen, and bounding volumes to the pixels that they may cover. */
#ifndef UPK_RASTER_LENS_H
#define UPK_RASTER_LENS_H

#include "view/camera.h"

/* A point in homogeneous screen space. It is at pixel (x, y) / w, and is between the near and far
 * planes if 0 <= z <= w. t is its linear depth: the parameter along its line of sight. */
typedef struct upk_projected {
    double x, y, z, w, t;
} upk_projected;

/* A *lens* is the matrix, by rows, that takes points of some space to a upk_projected. */
typedef struct upk_lens {
    upk_row x, y, z, w, t;
} upk_lens;

/* The lens for points that are relative to the camera's origin. */
static inline upk_lens upk_lens_of_camera(const upk_camera *camera)
{
    return (upk_lens){camera->x, camera->y, camera->z, camera->w, camera->t};
}

static inline upk_projected upk_project(const upk_lens *lens, upk_vec3 point)
{
    return (upk_projected){upk_row_at(lens->x, point), upk_row_at(lens->y, point),
                           upk_row_at(lens->z, point), upk_row_at(lens->w, point),
                           upk_row_at(lens->t, point)};
}

static inline bool upk_is_in_range(upk_projected point)
{
    return point.z >= 0 && point.z <= point.w;
}

/* The pixels of `within` whose centres are in a closed rectangle, widened by `margin` pixels. */
static inline upk_irect upk_centres_between(upk_irect within, upk_vec2 least, upk_vec2 most,
                                            double margin)
{
    /* The near sides are measured from the far sides, so that truncation rounds every side the
     * right way. */
    int right = within.x + within.width, bottom = within.y + within.height;
    double reach = 0.5 + margin;
    int x = right - upk_clamp_to_int(right + reach - least.x, 0, within.width);
    int y = bottom - upk_clamp_to_int(bottom + reach - least.y, 0, within.height);
    return (upk_irect){
        x, y, within.x + upk_clamp_to_int(most.x + reach - within.x, 0, within.width) - x,
        within.y + upk_clamp_to_int(most.y + reach - within.y, 0, within.height) - y};
}

/* An upper bound on the error of projecting a point, in pixels. */
#define UPK_PIXEL_MARGIN 1e-6

typedef struct upk_footprint {
    upk_irect rect; /* the pixels that a thing may cover */
    double nearest; /* a lower bound on its t */
} upk_footprint;

/* The footprint of the intersection of a box and a sphere with the same centre, widened by `margin`
 * pixels. The radius may be INFINITY. */
upk_footprint upk_footprint_of(const upk_lens *lens, upk_irect within, upk_vec3 centre,
                               upk_vec3 half, double radius, double margin);

#endif
