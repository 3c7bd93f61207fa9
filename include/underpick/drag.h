/* The mathematics of dragging, for gizmos and for things that follow the pointer.
 *
 * Each call gives the whole change since the press, so apply it to where the thing was then. That
 * keeps the grab's offset, and lets no error add up. The answers stay finite and steady however the
 * axis lies, and wherever the pointer goes. A 2D view works too. */
#ifndef UPK_DRAG_H
#define UPK_DRAG_H

#include <underpick/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct upk_drag {
    upk_vec3 pivot; /* in the world, as it was at the press; UPK_OUTSIDE if behind the camera */
    upk_vec3 axis;  /* any length but 0 */
    upk_vec2 from;  /* the pointer at the press, in window units */
    upk_vec2 to;    /* the pointer now */
} upk_drag;

/* How far to move along the axis through the pivot, in world units. What was grabbed stays as near
 * the pointer as it can, but goes no more than 64 times as deep as it was. Within 6 degrees of the
 * line of sight the movement is in proportion to the pointer's, and if the axis points right at the
 * eye, upwards on screen is away. */
UPK_API upk_status upk_drag_along(const upk_view *view, const upk_drag *drag, double *distance);

/* The movement in the plane through the pivot whose normal is the axis. What was grabbed stays
 * under the pointer, but stops short of the horizon, 64 times as deep as it was. Within 3 degrees
 * of edge on, it moves only sideways. */
UPK_API upk_status upk_drag_in_plane(const upk_view *view, const upk_drag *drag,
                                     upk_vec3 *movement);

/* The turn about the axis through the pivot: from x towards y is positive about z. `degrees` holds
 * the last answer, or 0 at the press, so that whole turns add up. Within 12 degrees of edge on, the
 * near side follows the pointer, by a degree for every two window units. */
UPK_API upk_status upk_drag_about(const upk_view *view, const upk_drag *drag, double *degrees);

#ifdef __cplusplus
}
#endif

#endif
