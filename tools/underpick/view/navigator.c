#include "view/navigator.h"

#define RADIANS_A_UNIT 0.006
#define STEEPEST 1.55 /* radians */
#define ZOOM_A_NOTCH 0.85

static bool is_map(const view_navigator *navigator)
{
    return navigator->document->kind == DOCUMENT_MAP;
}

static bool frame_map(tool_camera *camera, const camera_options *pose, upk_vec2 window)
{
    double zoom = window.y / pose->ortho.value;
    camera->target = pose->target.value;
    camera->view =
        (upk_view){.origin = vec3_step(camera->target, (upk_vec3){window.x, window.y}, -0.5 / zoom),
                   .zoom = zoom};
    return zoom > 0.25 / MAP_MAX_SIZE && zoom <= 256;
}

/* A pose that gives no usable camera is not taken. */
static void take_pose(view_navigator *navigator, camera_options pose)
{
    const upk_view *screen = &navigator->screen;
    tool_camera camera = {0};
    pose.width = screen->width;
    pose.height = screen->height;
    if (is_map(navigator) ? !frame_map(&camera, &pose, screen->window)
                          : !document_frame(navigator->document, &pose, &camera, &(failure){0}))
        return;

    navigator->camera = camera;
    upk_view *view = &navigator->camera.view;
    view->width = screen->width;
    view->height = screen->height;
    view->window = screen->window;
    if (view->projection) {
        view->view_matrix = navigator->camera.view_matrix;
        view->projection = navigator->camera.projection;
    }
    navigator->pose = pose;
    navigator->pose.eye = (optional_vector){true, view->origin};
    navigator->pose.target = (optional_vector){true, camera.target};
    navigator->version++;
}

bool navigator_open(view_navigator *navigator, const tool_document *document,
                    const camera_options *start, failure *why)
{
    *navigator = (view_navigator){document, *start};
    return document_frame(document, start, &navigator->camera, why);
}

/* A small map is enlarged by a whole number, which keeps its pixels even. */
void navigator_reset(view_navigator *navigator)
{
    camera_options pose = navigator->start;
    if (is_map(navigator)) {
        const tool_map *map = &navigator->document->map;
        upk_vec2 window = navigator->screen.window;
        double zoom = fmin(fmin(window.x / map->width, window.y / map->height), 8);
        pose.target.value = (upk_vec3){map->width / 2.0, map->height / 2.0};
        pose.ortho.value = window.y / (zoom > 1 ? floor(zoom) : zoom);
    }
    take_pose(navigator, pose);
}

void navigator_resize(view_navigator *navigator, const app_frame *frame)
{
    upk_view before = navigator->screen;
    navigator->screen = (upk_view){frame->width, frame->height, frame->window};
    if (!before.width)
        navigator_reset(navigator);
    else if (before.width != frame->width || before.height != frame->height ||
             before.window.y != frame->window.y)
        take_pose(navigator, navigator->pose);
}

/* 0 is the camera's right, 1 its up and 2 its back. */
static upk_vec3 axis(const view_navigator *navigator, int row)
{
    const float *m = navigator->camera.view_matrix + row;
    return (upk_vec3){m[0], m[4], m[8]};
}

static double distance_of(const camera_options *pose)
{
    return vec3_length(vec3_sub(pose->eye.value, pose->target.value));
}

/* What a step across the window is in the world, at the depth of the target. */
static upk_vec3 to_world(const view_navigator *navigator, upk_vec2 step)
{
    const camera_options *pose = &navigator->pose;
    if (is_map(navigator))
        return vec3_scale((upk_vec3){step.x, step.y}, 1 / navigator->camera.view.zoom);
    double height = pose->ortho.given ? pose->ortho.value
                                      : 2 * distance_of(pose) / navigator->camera.projection[5];
    return vec3_scale(
        vec3_step(vec3_scale(axis(navigator, 0), step.x), axis(navigator, 1), -step.y),
        height / navigator->screen.window.y);
}

upk_vec3 navigator_map_place(const view_navigator *navigator, upk_vec2 at)
{
    return vec3_step(navigator->camera.view.origin, to_world(navigator, at), 1);
}

void navigator_centre(view_navigator *navigator, upk_vec3 place)
{
    camera_options pose = navigator->pose;
    pose.eye.value = vec3_step(place, vec3_sub(pose.eye.value, pose.target.value), 1);
    pose.target.value = place;
    take_pose(navigator, pose);
}

static void orbit(view_navigator *navigator, upk_vec2 step)
{
    camera_options pose = navigator->pose;
    upk_vec3 up = pose.up.given ? vec3_unit(pose.up.value) : (upk_vec3){0, 1, 0};
    upk_vec3 right = axis(navigator, 0), level = vec3_cross(right, up), back = axis(navigator, 2);
    double turn = -step.x * RADIANS_A_UNIT;
    double pitch = atan2(vec3_dot(back, up), vec3_dot(back, level)) + step.y * RADIANS_A_UNIT;
    pitch = fmax(fmin(pitch, STEEPEST), -STEEPEST);
    level = vec3_step(vec3_scale(level, cos(turn)), right, sin(turn));
    back = vec3_unit(vec3_step(vec3_scale(level, cos(pitch)), up, sin(pitch)));
    pose.eye.value = vec3_step(pose.target.value, back, distance_of(&pose));
    take_pose(navigator, pose);
}

/* The place under the pointer stays there. */
static void zoom(view_navigator *navigator, upk_vec2 at, double notches)
{
    camera_options pose = navigator->pose;
    upk_vec2 window = navigator->screen.window;
    upk_vec3 offset = to_world(navigator, (upk_vec2){at.x - window.x / 2, at.y - window.y / 2});
    upk_vec3 back = vec3_sub(pose.eye.value, pose.target.value);
    double scale = pow(ZOOM_A_NOTCH, notches);
    pose.target.value = vec3_step(pose.target.value, offset, 1 - scale);
    pose.eye.value = vec3_step(pose.target.value, back, pose.ortho.given ? 1 : scale);
    pose.ortho.value *= scale;
    take_pose(navigator, pose);
}

void navigator_follow(view_navigator *navigator, const app_event *event)
{
    bool ours = event->button != APP_LEFT;
    if (event->type == APP_PRESS && ours) {
        navigator->panning =
            is_map(navigator) || event->button == APP_MIDDLE || event->modifiers & APP_SHIFT;
        navigator->orbiting = !navigator->panning;
    } else if ((event->type == APP_RELEASE && ours) || event->type == APP_FOCUS_LOST) {
        navigator->panning = navigator->orbiting = false;
    } else if (event->type == APP_MOVE && navigator->orbiting) {
        orbit(navigator, event->delta);
    } else if (event->type == APP_MOVE && navigator->panning) {
        navigator_centre(navigator,
                         vec3_sub(navigator->pose.target.value, to_world(navigator, event->delta)));
    } else if (event->type == APP_SCROLL) {
        zoom(navigator, event->at, event->delta.y);
    }
}
