/* A *probe* is one line through the scene: the ray through a pixel, or a ray or a beam in world
 * space.
 *
 * It is also kept as two planes that meet in it, and a third that measures distance along it.
 * Planes go into a geometry's space by the transposed matrix, so no inverse is needed, and
 * flattened instances work. */
#ifndef UPK_SHAPES_PROBE_H
#define UPK_SHAPES_PROBE_H

#include <underpick/result.h>

#include "view/camera.h"

/* The points base + from + t * along, for t from `start` to `end`. */
typedef struct upk_probe {
    upk_vec3 base;
    upk_line line;
    double start, end;
    upk_row u, v, t; /* the three planes, relative to the base */
    double radius;   /* of a beam */

    const upk_camera *camera; /* NULL for a world ray, whose `along`, u and v are unit vectors */
    upk_vec2 at;              /* on the camera's screen, in pixels */
} upk_probe;

/* The ray must already have been validated. */
void upk_probe_of_ray(upk_probe *probe, const upk_ray *ray, double radius);

/* The ray through a screen position, in pixels. False if no part of it lies between the near and
 * far planes. */
bool upk_probe_of_sight(upk_probe *probe, const upk_camera *camera, double x, double y);

static inline bool upk_probe_of_pixel(upk_probe *probe, const upk_camera *camera, upk_ivec2 pixel)
{
    return upk_probe_of_sight(probe, camera, pixel.x + 0.5, pixel.y + 0.5);
}

static inline upk_vec3 upk_probe_point(const upk_probe *probe, double t)
{
    return upk_step(probe->line.from, probe->line.along, t);
}

/* A box around the probe up to `end`, as six planes relative to the base. */
void upk_probe_planes(const upk_probe *probe, double end, upk_row planes[6]);

/* Where a probe hits a shape. */
typedef struct upk_contact {
    double t;
    double slack; /* how far the rounding of the thing's vertices may have moved t */
    uint32_t primitive;
    upk_vec2 weights; /* barycentric, on a mesh's primitive */
    upk_vec3 point;   /* relative to the base */
    upk_vec3 normal;  /* of any length, and facing either way; or 0 */
    bool on_edge;     /* so near a triangle's edge that a rasteriser might not agree */
} upk_contact;

static inline bool upk_depths_tie(double a, double b, double slacks)
{
    return fabs(a - b) <= slacks + 0x1p-44 * fabs(a);
}

/* How far a stroke's point is in front of the plane of a surface that is viewed in the direction
 * `along`. Only the sign is meaningful. It is 0 if the point lies in that plane, to within
 * rounding. */
static inline double upk_height_over_plane(const upk_contact *stroke, const upk_contact *surface,
                                           upk_vec3 along)
{
    upk_vec3 apart = upk_sub(stroke->point, surface->point);
    double rate = upk_dot(surface->normal, along);
    double height = upk_dot(surface->normal, apart) * (rate > 0 ? -1 : 1);
    double rounding =
        stroke->slack + 0x1p-22 * upk_taxicab_length(apart) + 0x1p-44 * fabs(stroke->t);
    double tolerance = surface->slack * fabs(rate) + rounding * upk_length(surface->normal);
    if (rate == 0) /* a custom shape that gives no normal */
        return upk_depths_tie(stroke->t, surface->t, stroke->slack + surface->slack)
                   ? 0
                   : surface->t - stroke->t;
    return fabs(height) <= tolerance ? 0 : height;
}

#endif
