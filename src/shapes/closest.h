/* The point of a convex thing that is closest to another point, and a ball swept up to it. */
#ifndef UPK_SHAPES_CLOSEST_H
#define UPK_SHAPES_CLOSEST_H

#include "shapes/placed.h"

/* Returns barycentric coordinates. The triangle may be degenerate. */
upk_vec2 upk_closest_on_triangle(const upk_vec3 corners[3], upk_vec3 point);

/* The support point of a box, a sphere or a capsule: its farthest point in a direction, relative to
 * the base. */
upk_vec3 upk_solid_support(const upk_placed *placed, upk_vec3 direction);

/* The closest point of such a solid, under any transform. A point inside it is its own closest
 * point. */
upk_vec3 upk_closest_on_solid(const upk_placed *placed, upk_vec3 point);

/* Sets the contact's point, and on a mesh its weights. */
typedef void upk_find_closest(const void *thing, upk_vec3 centre, upk_contact *contact);

/* Where a beam first touches a convex thing, up to a t of `end`. */
bool upk_advance_ball(const upk_probe *probe, double end, upk_find_closest *find, const void *thing,
                      upk_contact *contact);

#endif
