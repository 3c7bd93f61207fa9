/* Turns a ray into a point query, and that point's hits back into the ray's. */
#include "patch/ray.h"

/* A hit may be behind the ray's origin by this fraction of the eye's distance from it, and still
 * count as rounding error. */
#define ROUNDING_BEHIND 0x1p-10

upk_query upk_point_of_ray(const upk_query *query, const upk_camera *camera)
{
    upk_ivec2 pixel = upk_ray_pixel(camera);
    upk_query point = *query;
    point.shape = UPK_SHAPE_POINT;
    point.at = (upk_vec2){(pixel.x + 0.5) * camera->window.x / camera->width,
                          (pixel.y + 0.5) * camera->window.y / camera->height};
    return point;
}

static double eye_to_origin(const upk_ray_pixels *seen)
{
    const upk_camera *camera = seen->pixels->camera;
    return upk_row_at(camera->t, upk_sub(seen->ray->origin, camera->origin));
}

static bool has_distance(const upk_hit *hit)
{
    return (hit->exact | hit->estimated) & UPK_FIELD_DISTANCE;
}

upk_status upk_keep_on_ray(const upk_ray_pixels *seen, upk_result *result)
{
    const upk_candidate *candidates = result->candidates.items;
    double back = eye_to_origin(seen), range = seen->ray->range;
    bool limited = range > 0 && range < INFINITY;
    result->covered = false;
    for (uint32_t i = 0; i < result->candidates.count; i++) {
        upk_hit hit = {0};
        upk_pixels_describe(seen->pixels, &candidates[i], &hit);
        /* With `decode_depth` the ray's camera keeps the view's far plane, so the range can only be
         * applied to a hit's distance. */
        if (!has_distance(&hit) && limited && seen->pixels->camera->decode_depth)
            return UPK_UNSUPPORTED;
        if (has_distance(&hit) && hit.distance < back * (1 - ROUNDING_BEHIND))
            return UPK_BEHIND_RAY;
        if (has_distance(&hit) && limited && hit.distance - back > range)
            upk_collect_drop(result, candidates[i].id);
        else
            result->covered = true;
    }
    return UPK_OK;
}

void upk_ray_pixels_describe(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const upk_ray_pixels *seen = method;
    upk_pixels_describe(seen->pixels, candidate, hit);
    hit->pixel = (upk_ivec2){0};
    hit->exact &= ~(uint32_t)UPK_FIELD_PIXEL;
    if (!has_distance(hit))
        return;
    /* The position is put on the ray itself, since the camera follows the ray only to float
     * precision. */
    hit->distance = UPK_MAX(hit->distance - eye_to_origin(seen), 0.0);
    hit->position = upk_step(seen->ray->origin, upk_ray_unit(seen->ray), hit->distance);
}
