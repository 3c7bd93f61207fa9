/* One line through the scene: a pixel's line of sight, or a ray or a beam in the world. */
#ifndef UPK_SCENE_RAY_H
#define UPK_SCENE_RAY_H

#include "scene/placed.h"

/* The points base + from + t * along, for t from `start` to `end`. */
typedef struct upk_probe {
    upk_vec3 base;
    upk_line line;
    double start, end;
    double length;   /* of `along` */
    upk_row u, v, t; /* of a point about the base: two distances from the line, and its parameter */
} upk_probe;

void upk_probe_init(upk_probe *probe, upk_vec3 base, upk_line line, double start, double end);

/* Through a pixel's centre. False if it sees nothing between the near and far planes. */
bool upk_probe_of_pixel(upk_probe *probe, const upk_camera *camera, int x, int y);

/* The planes that lie `radius` around it. */
void upk_probe_planes(const upk_probe *probe, double radius, upk_row planes[6]);

/* A probe in a geometry's own space: the points from + s * along, where t = t_from + s * t_rate. In
 * a flattened instance t_rate is 0: all of the line is at one point of the world. */
typedef struct upk_local_line {
    upk_row u, v, t;
    upk_vec3 from, along;
    double t_from, t_rate;
} upk_local_line;

/* False if the instance is flat and seen edge on. */
bool upk_local_line_init(upk_local_line *local, const upk_placed *placed, const upk_probe *probe);

/* What a line or a ball meets. */
typedef struct upk_contact {
    double t;
    uint32_t primitive;
    upk_vec2 weights; /* on a mesh's primitive */
    upk_vec3 point;   /* on a solid, about the base */
    upk_vec3 normal;  /* of a solid, of any length, or 0 */
} upk_contact;

/* ray.c: offers what a thin probe meets. With a camera it is a pixel's, and `pixel` says which.
 * Returns the weights on the last triangle that it took, which without `through` is the only hit.
 */
upk_vec2 upk_cast_ray(const upk_scene *scene, const upk_probe *probe, upk_ivec2 pixel,
                      upk_result *result);

/* solids.c: the first contact with anything that is no mesh. Only a custom shape takes a radius. */
bool upk_meet_solid(const upk_placed *placed, const upk_probe *probe, double radius,
                    upk_contact *contact);

/* The point of a box, sphere or capsule that is farthest in a direction, about the base. */
upk_vec3 upk_solid_support(const upk_placed *placed, upk_vec3 direction);

/* beam.c: the probe's `along` is a unit vector. */
void upk_cast_beam(const upk_scene *scene, const upk_probe *probe, upk_result *result);
bool upk_meet_ball(const upk_placed *placed, const upk_probe *probe, double radius,
                   uint32_t primitive, upk_contact *contact);

/* The nearest of what a probe has met so far, or with `through`, of the instance at hand. */
typedef struct upk_nearest {
    upk_result *result;
    upk_candidate best; /* its depth is how far to look, even while its id is UPK_NONE */
    double end;
    bool done;
    upk_vec2 weights; /* on the last triangle that a thin probe took */
} upk_nearest;

/* Returns whether it was nearer. */
static inline bool upk_nearest_offer(upk_nearest *nearest, const upk_placed *placed,
                                     uint32_t primitive, double t)
{
    upk_candidate *best = &nearest->best;
    bool tie_won =
        !best->id || placed->id < best->id || (placed->id == best->id && primitive < best->part);
    bool nearer = t < best->depth || (t == best->depth && tie_won);
    if (nearer) {
        *best = (upk_candidate){placed->id, 0, t, best->pixel, placed->slot, primitive};
        nearest->done = nearest->result->query->any;
    }
    return nearer;
}

/* After each instance. */
static inline void upk_nearest_next(upk_nearest *nearest)
{
    if (nearest->result->query->through && nearest->best.id) {
        upk_collect(nearest->result, &nearest->best);
        nearest->best.id = UPK_NONE;
        nearest->best.depth = nearest->end;
    }
}

/* ray_triangles.c: offers what a thin probe meets of a mesh. */
void upk_meet_triangles(const upk_placed *placed, const upk_probe *probe, upk_nearest *nearest);

/* Where the probe meets a triangle's plane, moved into the triangle if it is outside. */
upk_vec2 upk_triangle_weights(const upk_placed *placed, const upk_probe *probe, uint32_t primitive);

#endif
