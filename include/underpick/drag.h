/* The mathematics of dragging, for gizmos and for objects that follow the pointer.
 *
 * Each function returns the total change since the press, so apply it to the transform that the
 * object had at the press. That keeps the offset between the object and the pointer, and errors do
 * not accumulate. Results stay finite and stable for any direction of the axis and any position of
 * the pointer. 2D views work too. */
#ifndef UPK_DRAG_H
#define UPK_DRAG_H

#include <underpick/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct upk_drag {
    /* The point to move, or to rotate about, in world space, as it was at the press. Each function
     * returns UPK_OUTSIDE if it is behind the camera. */
    upk_vec3 pivot;
    upk_vec3 axis; /* a direction in world space; any length but 0 */
    upk_vec2 from; /* the pointer at the press, in window units */
    upk_vec2 to;   /* the pointer now */
} upk_drag;

/* Sets `distance` to the movement along the axis through the pivot, in world units. The grabbed
 * point stays as close to the pointer as it can, but never goes beyond 64 times its original depth.
 *
 * If the axis is within 6 degrees of the line of sight, the distance is simply proportional to the
 * pointer's movement. If it points straight at the eye, moving the pointer up moves the object
 * away. */
UPK_API upk_status upk_drag_along(const upk_view *view, const upk_drag *drag, double *distance);

/* Sets `movement`, in world units, within the plane through the pivot whose normal is the axis. The
 * grabbed point stays under the pointer, but stops short of the horizon, at 64 times its original
 * depth. If the plane is within 3 degrees of edge-on, the point only moves sideways. */
UPK_API upk_status upk_drag_in_plane(const upk_view *view, const upk_drag *drag,
                                     upk_vec3 *movement);

/* Sets `degrees` to the rotation about the axis through the pivot. A rotation from x towards y is
 * positive about z. On entry `degrees` must hold the previous result, or 0 at the press, so that
 * full turns accumulate.
 *
 * If the plane of rotation is within 12 degrees of edge-on, its near side follows the pointer, at
 * one degree for every two window units. */
UPK_API upk_status upk_drag_about(const upk_view *view, const upk_drag *drag, double *degrees);

#ifdef __cplusplus
}
#endif

#endif
