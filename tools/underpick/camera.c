#include "camera.h"

#include "model/nearest.h"

bool camera_check(const camera_options *options, failure *why)
{
    optional_number fov = options->fov, ortho = options->ortho;
    optional_number near = options->near, far = options->far;
    if (fov.given && ortho.given)
        return FAIL(why, BAD_CALL, "--fov and --ortho cannot go together");
    if (fov.given && (fov.value <= 0 || fov.value >= 180))
        return FAIL(why, BAD_CALL, "--fov must be above 0 and below 180 degrees");
    if (ortho.given && ortho.value <= 0)
        return FAIL(why, BAD_CALL, "--ortho must be above 0");
    if (!ortho.given && ((near.given && near.value <= 0) || (far.given && far.value <= 0)))
        return FAIL(why, BAD_CALL, "--near and --far must be above 0, except with --ortho");
    if (near.given && far.given && far.value <= near.value)
        return FAIL(why, BAD_CALL, "--far must be greater than --near");
    if (options->up.given && vec3_length(options->up.value) == 0)
        return FAIL(why, BAD_CALL, "--up cannot be zero");
    return true;
}

static bool is_parallel(upk_vec3 a, upk_vec3 b)
{
    return vec3_length(vec3_cross(vec3_unit(a), vec3_unit(b))) < 1e-12;
}

/* From the world to the space of an eye that is turned as the camera is. */
static matrix looking_from(const tool_camera *camera, upk_vec3 eye)
{
    return matrix_product(matrix_widen(camera->view_matrix),
                          matrix_translation(vec3_scale(eye, -1)));
}

/* How far back from the target the scene just fits. `slope` is half the image at a distance of 1.
 */
static double fitting_distance(const tool_camera *camera, bounds scene, upk_vec2 slope)
{
    matrix to_eye = looking_from(camera, camera->target);
    double distance = 0;
    for (int i = 0; i < 8; i++) {
        upk_vec3 corner = matrix_apply(&to_eye, bounds_corner(scene, i));
        double across = fmax(fabs(corner.x) / slope.x, fabs(corner.y) / slope.y);
        distance = fmax(distance, corner.z + across);
    }
    return distance;
}

static bool orient(tool_camera *camera, const camera_options *options, upk_vec3 back, failure *why)
{
    upk_vec3 up = options->up.given ? options->up.value : (upk_vec3){0, 1, 0};
    if (is_parallel(up, back)) {
        if (options->up.given)
            return FAIL(why, BAD_CALL, "--up lies along the line from --eye to --target");
        up = (upk_vec3){0, 0, -back.y}; /* a plan, with +X to the right */
    }
    upk_vec3 right = vec3_unit(vec3_cross(up, back));
    up = vec3_cross(back, right);
    matrix_narrow((matrix){{right.x, up.x, back.x, 0, right.y, up.y, back.y, 0, right.z, up.z,
                            back.z, 0, 0, 0, 0, 1}},
                  camera->view_matrix);
    return true;
}

/* The clip distances, as x and y, for a scene whose centre is `depth` ahead. */
static upk_vec2 clip_range(const camera_options *options, double depth, double radius)
{
    double far = options->far.given ? options->far.value : fmax(depth, 0) + radius;
    double nearest = options->ortho.given ? 0 : far * 1e-5;
    double near = options->near.given ? options->near.value : fmax(depth - radius, nearest);
    if (near < far)
        return (upk_vec2){near, far};
    /* The one that was given has passed the other, and shuts the whole scene out. */
    return options->near.given ? (upk_vec2){near, near + fabs(near) + radius}
                               : (upk_vec2){far - (far != 0 ? fabs(far) / 2 : radius), far};
}

/* `half` is half the image: in world units if orthographic, and at a distance of 1 otherwise. */
static matrix projection(bool orthographic, upk_vec2 half, upk_vec2 range)
{
    double near = range.x, far = range.y;
    matrix made = {{[0] = 1 / half.x, [5] = 1 / half.y}};
    made.m[10] = (orthographic ? 2 : far + near) / (near - far);
    made.m[14] = (orthographic ? far + near : 2 * far * near) / (near - far);
    made.m[11] = orthographic ? 0 : -1;
    made.m[15] = orthographic ? 1 : 0;
    return made;
}

bool camera_frame(tool_camera *camera, const camera_options *options, const tool_model *model,
                  failure *why)
{
    bounds scene = model->bounds;
    int width = options->width ? options->width : 1280;
    int height = options->height ? options->height : 720;
    double aspect = (double)width / height;
    double slope = tan((options->fov.given ? options->fov.value : 45) * acos(-1) / 360);
    upk_vec3 centre = bounds_centre(scene);
    double radius = bounds_radius(scene) > 0 ? bounds_radius(scene) * 1.01 : 1;

    /* By default, from the front, a little above and to the right. */
    camera->target = options->target.given ? options->target.value : centre;
    upk_vec3 eye = options->eye.value;
    upk_vec3 back = options->eye.given ? vec3_sub(eye, camera->target) : (upk_vec3){0.5, 0.45, 1};
    if (vec3_length(back) == 0)
        return FAIL(why, BAD_CALL, "--eye is at the target, so there is no direction to look in");
    back = vec3_unit(back);
    if (!orient(camera, options, back, why))
        return false;
    if (!options->eye.given) {
        double distance = fitting_distance(camera, scene, (upk_vec2){slope * aspect, slope});
        eye = vec3_step(camera->target, back, distance + radius / 8);
    }

    double half = options->ortho.given ? options->ortho.value / 2 : slope;
    upk_vec2 range = clip_range(options, vec3_dot(vec3_sub(eye, centre), back), radius);
    /* A near plane loses depth precision as it comes closer, so it comes only as close as it must.
     */
    if (!options->near.given && !options->ortho.given) {
        double nearest = model_nearest_depth(model, looking_from(camera, eye),
                                             (upk_vec2){slope * aspect, slope}, range.x);
        range.x = nearest < range.x ? nearest / 2 : range.x;
    }
    matrix_narrow(projection(options->ortho.given, (upk_vec2){half * aspect, half}, range),
                  camera->projection);
    camera->view = (upk_view){.width = width,
                              .height = height,
                              .view_matrix = camera->view_matrix,
                              .projection = camera->projection,
                              .clip = UPK_CLIP_GL,
                              .origin = eye};
    upk_ray ray;
    upk_status status = upk_view_ray(&camera->view, (upk_vec2){0}, &ray);
    return !status || FAIL(why, BAD_CALL, "the camera is unusable: %s", upk_status_text(status));
}
