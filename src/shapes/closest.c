#include "shapes/closest.h"

#include "base/checks.h"

static double square_between(upk_vec3 a, upk_vec3 b)
{
    return upk_dot(upk_sub(a, b), upk_sub(a, b));
}

upk_vec2 upk_closest_on_triangle(const upk_vec3 corners[3], upk_vec3 point)
{
    upk_vec3 a = upk_sub(corners[1], corners[0]), b = upk_sub(corners[2], corners[0]);
    upk_vec3 normal = upk_cross(a, b), offset = upk_sub(point, corners[0]);
    double square = upk_dot(normal, normal);
    if (square > 1e-24 * upk_dot(a, a) * upk_dot(b, b)) {
        upk_vec2 inner = {upk_dot(upk_cross(offset, b), normal) / square,
                          upk_dot(upk_cross(a, offset), normal) / square};
        if (inner.x >= 0 && inner.y >= 0 && inner.x + inner.y <= 1)
            return inner;
    }
    double far_side = upk_closest_on_segment(corners[1], corners[2], point);
    const upk_vec2 edges[3] = {{upk_closest_on_segment(corners[0], corners[1], point), 0},
                               {0, upk_closest_on_segment(corners[0], corners[2], point)},
                               {1 - far_side, far_side}};
    int best = 0;
    for (int i = 1; i < 3; i++)
        if (square_between(upk_blend(corners, edges[i]), point) <
            square_between(upk_blend(corners, edges[best]), point))
            best = i;
    return edges[best];
}

static bool tetrahedron_holds(const upk_vec3 face[3], upk_vec3 apex, upk_vec3 point)
{
    upk_vec3 a = upk_sub(face[0], point), b = upk_sub(face[1], point), c = upk_sub(face[2], point),
             d = upk_sub(apex, point);
    const double volumes[4] = {-upk_dot(upk_cross(a, b), c), upk_dot(upk_cross(a, b), d),
                               upk_dot(upk_cross(b, c), d), upk_dot(upk_cross(c, a), d)};
    /* For a flat tetrahedron the volumes are only rounding error. */
    double least = 1e-12 * upk_length(a) * upk_length(b) * upk_length(c), sum = 0, sizes = 0;
    for (int i = 0; i < 4; i++) {
        sum += volumes[i];
        sizes += fabs(volumes[i]);
    }
    return fabs(sum) == sizes && sizes > least;
}

upk_vec3 upk_solid_support(const upk_placed *placed, upk_vec3 direction)
{
    const upk_geometry_desc *desc = &placed->shape->desc;
    upk_vec3 local = upk_placed_row(placed, (upk_row){direction}).n;
    upk_vec3 corner = {copysign(desc->half_size.x, local.x), copysign(desc->half_size.y, local.y),
                       copysign(desc->half_size.z, local.z)};
    double length = upk_length(local);
    return upk_placed_point(placed,
                            upk_step(corner, local, length > 0 ? desc->radius / length : 0));
}

/* The GJK algorithm (Gilbert, Johnson and Keerthi, 1988). It keeps a triangle within the solid, and
 * moves one corner at a time to the support point towards the target, while that brings it nearer.
 */
upk_vec3 upk_closest_on_solid(const upk_placed *placed, upk_vec3 point)
{
    upk_vec3 nearest = placed->columns[3], face[3] = {nearest, nearest, nearest};
    for (int step = 0; step < 64; step++) {
        upk_vec3 towards = upk_sub(point, nearest), apex = upk_solid_support(placed, towards),
                 before = nearest;
        if (upk_dot(upk_sub(apex, nearest), towards) <= 1e-13 * upk_dot(towards, towards))
            break;
        if (tetrahedron_holds(face, apex, point))
            return point;
        int moved = -1;
        for (int i = 0; i < 3; i++) {
            upk_vec3 side[3] = {face[(i + 1) % 3], face[(i + 2) % 3], apex};
            upk_vec3 found = upk_blend(side, upk_closest_on_triangle(side, point));
            if (square_between(found, point) < square_between(nearest, point)) {
                nearest = found;
                moved = i;
            }
        }
        if (moved < 0)
            return before;
        face[moved] = apex;
    }
    return nearest;
}

/* Conservative advancement. The ball cannot touch a convex thing before it reaches the plane that
 * separates them. So it goes that far, finds the closest point again, and repeats. */
bool upk_advance_ball(const upk_probe *probe, double end, upk_find_closest *find, const void *thing,
                      upk_contact *contact)
{
    UPK_COUNT(primitives, 1);
    *contact = (upk_contact){probe->start};
    for (int step = 0; step < 100 && contact->t <= end; step++) {
        upk_vec3 centre = upk_step(probe->line.from, probe->line.along, contact->t);
        find(thing, centre, contact);
        contact->normal = upk_sub(centre, contact->point);
        double distance = upk_length(contact->normal), gap = distance - probe->radius;
        double closing = -upk_dot(contact->normal, probe->line.along) / distance;
        double tolerance = 1e-9 * probe->radius + 1e-14 * contact->t;
        if (gap <= tolerance) {
            contact->slack = tolerance / UPK_MAX(closing, 1.0 / UPK_MOST_SLANT);
            return true;
        }
        if (!(closing > 1e-15))
            return false;
        contact->t += gap / closing;
    }
    return false;
}
