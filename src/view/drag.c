/* Turns a drag of the pointer into a move along an axis, a move in a plane, or a rotation.
 *
 * Each has a fallback for when its axis or plane is seen end on or edge on. The choice depends only
 * on the view, the axis and where the drag began. So it never changes during a drag, and nothing
 * jumps. */
#include <underpick/drag.h>

#include "view/camera.h"

#define MOST_DEEPENING 64

/* The sines of the angles to the line of sight below which each kind of drag uses a fallback. */
#define AXIS_END_ON 0.1
#define AXIS_AT_EYE 0.01
#define PLANE_EDGE_ON 0.05
#define RING_EDGE_ON 0.2

#define END_ON_GAIN 4 /* speed, relative to that of an axis that lies across the screen */
#define EDGE_ON_DEGREES_A_UNIT 0.5

typedef struct drag_frame {
    upk_camera camera;
    upk_vec3 pivot;       /* relative to the camera's origin */
    upk_vec3 axis, sight; /* unit vectors; `sight` is the direction in which the pivot is seen */
    upk_vec2 from, to;    /* in pixels */
} drag_frame;

static upk_vec3 unit_vector(upk_vec3 v)
{
    return upk_scale(v, 1 / upk_length(v));
}

static upk_status open_drag(drag_frame *it, const upk_view *view, const upk_drag *drag,
                            const void *answer)
{
    upk_status status = drag && answer ? upk_camera_init(&it->camera, view) : UPK_NULL_ARGUMENT;
    if (status)
        return status;
    if (!upk_is_sane3(drag->pivot) || !upk_is_sane2(drag->from) || !upk_is_sane2(drag->to))
        return UPK_BAD_COORDINATE;
    if (!upk_is_sane3(drag->axis) || !(upk_dot(drag->axis, drag->axis) > 0))
        return UPK_BAD_AXIS;
    it->pivot = upk_sub(drag->pivot, it->camera.origin);
    if (!(upk_row_at(it->camera.w, it->pivot) > 0))
        return UPK_OUTSIDE;
    it->axis = unit_vector(drag->axis);
    it->sight = unit_vector(upk_camera_towards(&it->camera, it->pivot));
    it->from = upk_camera_to_pixels(&it->camera, drag->from);
    it->to = upk_camera_to_pixels(&it->camera, drag->to);
    return UPK_OK;
}

/* The projection on screen of a line through a point. */
typedef struct screen_line {
    upk_vec2 at, way; /* in pixels; `way` is a unit vector */
    double speed;     /* pixels for each world unit, at the point */
    double deepening; /* the fraction by which w grows for each world unit */
} screen_line;

static screen_line line_on_screen(const upk_camera *camera, upk_vec3 point, upk_vec3 along)
{
    double w = upk_row_at(camera->w, point), deepening = upk_dot(camera->w.n, along) / w;
    upk_vec2 at = {upk_row_at(camera->x, point) / w, upk_row_at(camera->y, point) / w};
    upk_vec2 way = {upk_dot(camera->x.n, along) / w - at.x * deepening,
                    upk_dot(camera->y.n, along) / w - at.y * deepening};
    double speed = hypot(way.x, way.y);
    return (screen_line){at, {way.x / speed, way.y / speed}, speed, deepening};
}

static double pixels_along(const screen_line *line, upk_vec2 from, upk_vec2 to)
{
    return (to.x - from.x) * line->way.x + (to.y - from.y) * line->way.y;
}

/* The world distance along the line to the point that appears nearest `place` on screen. If that
 * point is p pixels along the line and the vanishing point is v, its w is the starting w divided by
 * 1 - p / v. It is limited to MOST_DEEPENING times the starting w. */
static double distance_along(const screen_line *line, upk_vec2 place)
{
    double flat = pixels_along(line, line->at, place) / line->speed;
    double nearness = 1 - flat * line->deepening;
    return nearness * MOST_DEEPENING > 1 ? flat / nearness : (MOST_DEEPENING - 1) / line->deepening;
}

static double follow_line(const drag_frame *it, upk_vec3 along)
{
    screen_line line = line_on_screen(&it->camera, it->pivot, along);
    return distance_along(&line, it->to) - distance_along(&line, it->from);
}

/* How far the pointer has moved along the projection of `along`, in window units. */
static double slide_along(const drag_frame *it, upk_vec3 along)
{
    screen_line line = line_on_screen(&it->camera, it->pivot, along);
    return pixels_along(&line, it->from, it->to) / upk_camera_pixels_a_unit(&it->camera);
}

upk_status upk_drag_along(const upk_view *view, const upk_drag *drag, double *distance)
{
    drag_frame it;
    upk_status status = open_drag(&it, view, drag, distance);
    if (status)
        return status;
    double sine = upk_length(upk_cross(it.axis, it.sight));
    if (sine >= AXIS_END_ON) {
        *distance = follow_line(&it, it.axis);
        return UPK_OK;
    }
    upk_vec3 away_is_up = upk_scale(it.camera.up, upk_dot(it.axis, it.sight));
    *distance = END_ON_GAIN * slide_along(&it, sine >= AXIS_AT_EYE ? it.axis : away_is_up) *
                upk_camera_unit_size(&it.camera, upk_row_at(it.camera.t, it.pivot));
    return UPK_OK;
}

/* The vector from the pivot to where a line of sight meets the plane, multiplied by `rate`, which
 * is how fast that line approaches the plane. Unlike the intersection itself, this product stays
 * continuous as the pointer crosses the horizon. */
static upk_vec3 towards_crossing(const drag_frame *it, upk_vec2 place, double *rate)
{
    upk_line sight = upk_camera_sight(&it->camera, place.x, place.y);
    upk_vec3 start = upk_sub(sight.from, it->pivot);
    upk_vec3 normal = upk_scale(it->axis, copysign(1, upk_dot(it->axis, it->sight)));
    *rate = upk_dot(normal, sight.along);
    return upk_step(upk_scale(start, *rate), sight.along, -upk_dot(normal, start));
}

/* Intersects a line of sight with the plane. Its rate of approach is linear on screen, and falls to
 * 0 at the horizon. A position where the rate is too low is first moved straight back from the
 * horizon. */
static upk_vec3 point_in_plane(const drag_frame *it, upk_vec2 place)
{
    const upk_camera *camera = &it->camera;
    double rate, side = upk_dot(it->axis, it->sight);
    upk_vec3 point = towards_crossing(it, place, &rate);
    double least = fabs(side / upk_dot(camera->t.n, it->sight)) / MOST_DEEPENING;
    if (camera->perspective && rate < least) {
        upk_vec2 slope = {upk_dot(it->axis, camera->sight_dx.along),
                          upk_dot(it->axis, camera->sight_dy.along)};
        double step = copysign(least - rate, side) / (slope.x * slope.x + slope.y * slope.y);
        point = towards_crossing(it, (upk_vec2){place.x + step * slope.x, place.y + step * slope.y},
                                 &rate);
        rate = least;
    }
    return upk_scale(point, 1 / rate);
}

upk_status upk_drag_in_plane(const upk_view *view, const upk_drag *drag, upk_vec3 *movement)
{
    drag_frame it;
    upk_status status = open_drag(&it, view, drag, movement);
    if (status)
        return status;
    if (fabs(upk_dot(it.axis, it.sight)) >= PLANE_EDGE_ON) {
        *movement = upk_sub(point_in_plane(&it, it.to), point_in_plane(&it, it.from));
    } else {
        upk_vec3 sideways = unit_vector(upk_cross(it.axis, it.sight));
        *movement = upk_scale(sideways, follow_line(&it, sideways));
    }
    return UPK_OK;
}

upk_status upk_drag_about(const upk_view *view, const upk_drag *drag, double *degrees)
{
    drag_frame it;
    upk_status status = open_drag(&it, view, drag, degrees);
    if (status || !upk_is_sane(*degrees))
        return status ? status : UPK_BAD_COORDINATE;
    if (fabs(upk_dot(it.axis, it.sight)) < RING_EDGE_ON) {
        *degrees = EDGE_ON_DEGREES_A_UNIT * slide_along(&it, upk_cross(it.sight, it.axis));
        return UPK_OK;
    }
    double rate;
    upk_vec3 from = towards_crossing(&it, it.from, &rate), to = towards_crossing(&it, it.to, &rate);
    /* Within half a window unit of the pivot, the pointer's direction from it means nothing. */
    double least = fabs(upk_dot(it.axis, it.sight)) / 2 *
                   upk_camera_unit_size(&it.camera, upk_row_at(it.camera.t, it.pivot));
    if (upk_length(from) < least || upk_length(to) < least)
        return UPK_OK;
    double turn = atan2(upk_dot(upk_cross(from, to), it.axis), upk_dot(from, to));
    *degrees += remainder(turn / UPK_RADIANS_A_DEGREE - *degrees, 360);
    return UPK_OK;
}
