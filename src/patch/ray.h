/* Turns what the pixel of a ray's camera shows into the ray's own hits. */
#ifndef UPK_PATCH_RAY_H
#define UPK_PATCH_RAY_H

#include "patch/pixels.h"
#include "view/ray_camera.h"

/* The point query that asks a ray's camera the same. */
upk_query upk_point_of_ray(const upk_query *query, const upk_camera *camera);

typedef struct upk_ray_pixels {
    const upk_pixels *pixels;
    const upk_ray *ray;
} upk_ray_pixels;

/* Drops the candidates that are beyond the range, and fails if one is behind the origin. The two
 * planes do not clip a drawing that clamps depth, or works out its own. */
upk_status upk_keep_on_ray(const upk_ray_pixels *seen, upk_result *result);

/* A upk_describe, for a upk_ray_pixels. */
void upk_ray_pixels_describe(const void *method, const upk_candidate *candidate, upk_hit *hit);

#endif
