/* An instance as one pick sees it: in doubles, about a point near the query.
 *
 * Picks never invert a transform. They put what they ask as functions of a point, which carry over
 * into the geometry's own space through any transform, even one that flattens it. */
#ifndef UPK_SCENE_PLACED_H
#define UPK_SCENE_PLACED_H

#include "scene/corners.h"

typedef struct upk_placed {
    const upk_scene *scene;
    const upk_shape_data *shape;
    uint32_t slot;
    upk_id id;
    bool clipped;
    upk_vec3 base;       /* the world point that `columns` are about */
    upk_vec3 columns[4]; /* the last is the translation */
} upk_placed;

static inline bool upk_scene_admits(const upk_scene *scene, const upk_query *query, uint32_t slot)
{
    const upk_instance_data *instance = &scene->instances.at[slot];
    return upk_query_admits(query, instance->id, instance->layers) &&
           !(query->through && instance->id == UPK_BLOCKER);
}

static inline void upk_place(upk_placed *placed, const upk_scene *scene, uint32_t slot,
                             upk_vec3 base)
{
    const upk_instance_data *instance = &scene->instances.at[slot];
    placed->scene = scene;
    placed->shape = &scene->shapes.at[instance->geometry];
    placed->slot = slot;
    placed->id = instance->id;
    placed->clipped = scene->clip_plane_count && !instance->unclipped;
    placed->base = base;

#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        placed->columns[i] = upk_widen(instance->columns[i]);
    placed->columns[3] = upk_add(placed->columns[3], upk_sub(scene->positions.at[slot], base));
}

static inline upk_vec3 upk_placed_vector(const upk_placed *placed, upk_vec3 local)
{
    const upk_vec3 *columns = placed->columns;
    return upk_step(upk_step(upk_scale(columns[0], local.x), columns[1], local.y), columns[2],
                    local.z);
}

/* From the geometry's own space, to about the base. */
static inline upk_vec3 upk_placed_point(const upk_placed *placed, upk_vec3 local)
{
    return upk_add(upk_placed_vector(placed, local), placed->columns[3]);
}

/* The same function of a point, in the geometry's own space. */
static inline upk_row upk_placed_row(const upk_placed *placed, upk_row row)
{
    const upk_vec3 *columns = placed->columns;
    return (upk_row){
        {upk_dot(row.n, columns[0]), upk_dot(row.n, columns[1]), upk_dot(row.n, columns[2])},
        upk_row_at(row, columns[3])};
}

/* Of any length, and either way. */
static inline upk_vec3 upk_placed_normal(const upk_placed *placed, upk_vec3 local)
{
    const upk_vec3 *c = placed->columns;
    return upk_step(
        upk_step(upk_scale(upk_cross(c[1], c[2]), local.x), upk_cross(c[2], c[0]), local.y),
        upk_cross(c[0], c[1]), local.z);
}

static inline bool upk_placed_mirrors(const upk_placed *placed)
{
    return upk_dot(upk_cross(placed->columns[0], placed->columns[1]), placed->columns[2]) < 0;
}

/* A place on a primitive: the weights of its second and third corners. */
static inline upk_vec3 upk_blend(const upk_vec3 corners[3], upk_vec2 weights)
{
    return upk_step(upk_step(corners[0], upk_sub(corners[1], corners[0]), weights.x),
                    upk_sub(corners[2], corners[0]), weights.y);
}

/* A primitive's corners about the base. A line repeats its second, and a point its only one. */
void upk_placed_corners(const upk_placed *placed, uint32_t primitive, upk_vec3 corners[3]);

/* Of a triangle, in the world. False if it has no area there. */
bool upk_triangle_normal(const upk_placed *placed, uint32_t primitive, upk_vec3 *normal);

/* Whether the clip planes leave a point, which is about the base. */
bool upk_clip_leaves(const upk_placed *placed, upk_vec3 point);

static inline bool upk_placed_has_holes(const upk_placed *placed)
{
    return placed->clipped || placed->shape->desc.mask || placed->shape->desc.keep;
}

/* Whether a place on a primitive is neither cut out nor clipped. */
bool upk_surface_counts(const upk_placed *placed, uint32_t primitive, upk_vec2 weights);

/* Sets the fields that the instance gives: for a mesh, all that follow from a place on a primitive,
 * with a normal that faces against `along`. */
void upk_describe_instance(const upk_placed *placed, upk_hit *hit);
void upk_describe_surface(const upk_placed *placed, uint32_t primitive, upk_vec2 weights,
                          upk_vec3 along, upk_hit *hit);

#endif
