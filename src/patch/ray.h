/* Converts the pixel that a ray's camera drew (see view/ray_camera.h) into hits on the ray. */
#ifndef UPK_PATCH_RAY_H
#define UPK_PATCH_RAY_H

#include "patch/pixels.h"
#include "view/ray_camera.h"

/* The point query, for the ray's camera, that is equivalent to a ray query. */
upk_query upk_point_of_ray(const upk_query *query, const upk_camera *camera);

typedef struct upk_ray_pixels {
    const upk_pixels *pixels;
    const upk_ray *ray;
} upk_ray_pixels;

/* Drops the candidates that are beyond the ray's range, and fails if one is behind its origin. The
 * near and far planes are not enough, since they do not clip a draw that clamps depth or writes its
 * own. */
upk_status upk_keep_on_ray(const upk_ray_pixels *seen, upk_result *result);

/* A upk_describe callback, whose `method` is a upk_ray_pixels. */
void upk_ray_pixels_describe(const void *method, const upk_candidate *candidate, upk_hit *hit);

#endif
