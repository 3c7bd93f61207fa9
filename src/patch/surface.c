/* Reconstructs a hit's world position and normal from a pixel's depth. */
#include "patch/pixels.h"

typedef struct surface_sample {
    bool has_depth;
    double depth;
    uint32_t primitive;
    upk_slope slope;
} surface_sample;

static surface_sample read_sample(const upk_patch *patch, const upk_candidate *candidate)
{
    if (!patch->ids.data) {
        const upk_fragment *fragment = &patch->fragments[candidate->item];
        return (surface_sample){fragment->depth > -1, fragment->depth, fragment->primitive,
                                fragment->slope};
    }
    int x = candidate->pixel.x, y = candidate->pixel.y;
    surface_sample sample = {
        patch->depths.data != NULL, upk_plane_depth(patch, x, y), UPK_NO_PRIMITIVE, {0, NAN, 0}};
    if (patch->primitives.data)
        memcpy(&sample.primitive, upk_plane_at(patch, &patch->primitives, x, y), sizeof(uint32_t));
    if (patch->slopes.data)
        memcpy(&sample.slope, upk_plane_at(patch, &patch->slopes, x, y), sizeof(upk_slope));
    return sample;
}

/* `value` is 1 / w if `by_w`, and depth otherwise. */
static double t_of_value(const upk_camera *camera, upk_line sight, bool by_w, double value)
{
    return by_w ? 1 / (value * camera->w_for_t) : upk_camera_t_of_depth(camera, sight, value);
}

/* The normal of the plane on which `value` changes by `slope` for each pixel right and down. The
 * steps are short, so that they do not cross the horizon of a plane that is seen edge on. */
static upk_vec3 normal_of_slope(const upk_camera *camera, upk_ivec2 pixel, bool by_w, double value,
                                upk_vec2 slope)
{
    const double step = 1.0 / 16;
    upk_vec3 points[3];
    for (int i = 0; i < 3; i++) {
        double dx = i == 1 ? step : 0, dy = i == 2 ? step : 0;
        upk_line sight = upk_camera_sight(camera, pixel.x + 0.5 + dx, pixel.y + 0.5 + dy);
        double t = t_of_value(camera, sight, by_w, value + dx * slope.x + dy * slope.y);
        points[i] = upk_step(sight.from, sight.along, t);
    }
    return upk_cross(upk_sub(points[1], points[0]), upk_sub(points[2], points[0]));
}

/* Estimates the change in depth for each step of (dx, dy), or returns NaN if the object is one
 * pixel wide in that direction. Depth is linear across a flat face, so this uses the side whose
 * next two pixels line up best with this one. The other side may be across a crease. */
static double estimate_slope(const upk_pixels *pixels, const upk_candidate *centre, double depth,
                             int dx, int dy)
{
    double best = NAN, least_bend = INFINITY, here = upk_pixels_order(pixels, depth);
    int x = centre->pixel.x, y = centre->pixel.y;
    for (int side = -1; side <= 1; side += 2) {
        upk_candidate next = upk_pixels_front(pixels, x + side * dx, y + side * dy);
        if (next.id != centre->id)
            continue;
        upk_candidate after = upk_pixels_front(pixels, x + 2 * side * dx, y + 2 * side * dy);
        double change = next.depth - here;
        double bend = fabs(after.id == centre->id ? after.depth - next.depth - change : change);
        if (bend < least_bend) {
            least_bend = bend;
            best = upk_pixels_order(pixels, change * side);
        }
    }
    return best;
}

static void describe_normal(const upk_pixels *pixels, const upk_candidate *candidate,
                            surface_sample sample, upk_vec3 sight, upk_hit *hit)
{
    const upk_patch *patch = &pixels->patch;
    const upk_camera *camera = pixels->camera;
    upk_ivec2 pixel = candidate->pixel;
    upk_vec3 normal;
    bool exact = true;
    if (patch->ids.data && patch->normals.data) {
        float given[3];
        memcpy(given, upk_plane_at(patch, &patch->normals, pixel.x, pixel.y), sizeof given);
        normal = (upk_vec3){given[0], given[1], given[2]};
    } else if (!sample.has_depth) {
        return;
    } else if (!isnan(sample.slope.dx)) {
        upk_slope slope = sample.slope;
        bool by_w = slope.inverse_w > 0;
        normal = normal_of_slope(camera, pixel, by_w, by_w ? slope.inverse_w : sample.depth,
                                 (upk_vec2){slope.dx, patch->bottom_up ? -slope.dy : slope.dy});
        exact = by_w || !camera->decode_depth;
    } else {
        upk_vec2 slope = {estimate_slope(pixels, candidate, sample.depth, 1, 0),
                          estimate_slope(pixels, candidate, sample.depth, 0, 1)};
        if (isnan(slope.x) || isnan(slope.y))
            return;
        normal = normal_of_slope(camera, pixel, false, sample.depth, slope);
        exact = false;
    }
    if (upk_face(normal, sight, &hit->normal))
        *(exact ? &hit->exact : &hit->estimated) |= UPK_FIELD_NORMAL;
}

void upk_pixels_describe(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const upk_pixels *pixels = method;
    const upk_camera *camera = pixels->camera;
    surface_sample sample = read_sample(&pixels->patch, candidate);
    hit->pixel = candidate->pixel;
    hit->exact = UPK_FIELD_PIXEL;
    if (sample.primitive != UPK_NO_PRIMITIVE) {
        hit->primitive = sample.primitive;
        hit->exact |= UPK_FIELD_PRIMITIVE;
    }
    if (camera->is_3d && !sample.has_depth && !pixels->patch.normals.data)
        return;

    upk_line sight = upk_camera_sight(camera, hit->pixel.x + 0.5, hit->pixel.y + 0.5);
    if (!camera->is_3d) {
        hit->position = upk_add(camera->origin, sight.from);
        hit->exact |= UPK_FIELD_POSITION;
        return;
    }
    /* Without perspective, w is constant, so its slope says nothing about the surface. */
    if (sample.slope.inverse_w > 0 && !camera->perspective)
        sample.slope = (upk_slope){0, NAN, 0};
    bool by_w = sample.slope.inverse_w > 0;
    double t = t_of_value(camera, sight, by_w, by_w ? sample.slope.inverse_w : sample.depth);
    if (sample.has_depth && isfinite(t)) {
        hit->position = upk_add(camera->origin, upk_step(sight.from, sight.along, t));
        hit->distance = t * upk_length(sight.along);
        *(pixels->patch.multisampled ? &hit->estimated : &hit->exact) |=
            UPK_FIELD_POSITION | UPK_FIELD_DISTANCE;
    }
    describe_normal(pixels, candidate, sample, sight.along, hit);
}
