/* The point of a convex thing that is nearest to another point. */
#ifndef UPK_SCENE_NEAREST_H
#define UPK_SCENE_NEAREST_H

#include "scene/ray.h"

/* How far from a to b that point of the segment is, from 0 to 1. */
static inline double upk_nearest_on_segment(upk_vec3 a, upk_vec3 b, upk_vec3 point)
{
    upk_vec3 edge = upk_sub(b, a);
    double square = upk_dot(edge, edge), reach = upk_dot(upk_sub(point, a), edge);
    return reach <= 0 ? 0 : reach >= square ? 1 : reach / square;
}

/* As weights. The triangle may be only a line or a point. */
upk_vec2 upk_nearest_on_triangle(const upk_vec3 corners[3], upk_vec3 point);

/* Of a box, a sphere or a capsule under any transform. A point within it is its own nearest. */
upk_vec3 upk_nearest_on_solid(const upk_placed *placed, upk_vec3 point);

#endif
