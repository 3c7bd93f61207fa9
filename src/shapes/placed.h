/* An instance as one pick sees it: a shape and its transform, in doubles. For precision,
 * coordinates are relative to the *base*, a world position near the query. */
#ifndef UPK_SHAPES_PLACED_H
#define UPK_SHAPES_PLACED_H

#include "shapes/shape.h"

typedef struct upk_scanner upk_scanner;

typedef struct upk_clip_set {
    size_t count;
    upk_clip_plane planes[UPK_MAX_CLIP_PLANES];
} upk_clip_set;

struct upk_placed {
    const upk_shape_data *shape;
    upk_id id;
    const upk_clip_set *clip_sets[2]; /* whichever apply of the scene's planes and its own */
    uint32_t clip_set_count;
    uint8_t culled;
    upk_scanner *scanner;     /* the pick's, for a mesh with no tree */
    upk_vec3 base;            /* the world position that `columns` are relative to */
    upk_vec3 columns[4];      /* the last is the translation */
    bool upright;             /* the other three are the identity, as for most scenery */
    upk_vec3 rounding;        /* how far rounding may have moved the translation, along each axis */
    upk_vec3 position, shift; /* in the world, the translation is the sum of these */
};

/* Sets all that depends on the base. */
static inline void upk_placed_set_base(upk_placed *placed, upk_vec3 base)
{
    placed->base = base;
    placed->columns[3] = upk_add(placed->shift, upk_sub(placed->position, base));
    double doubles = 0x1p-44 * upk_taxicab_length(placed->columns[3]) +
                     0x1p-51 * upk_taxicab_length(placed->position);
    placed->rounding =
        upk_step((upk_vec3){doubles, doubles, doubles}, upk_abs(placed->shift), 0x1p-24);
}

static inline upk_vec3 upk_placed_vector(const upk_placed *placed, upk_vec3 local)
{
    const upk_vec3 *columns = placed->columns;
    if (placed->upright)
        return local;
    return upk_step(upk_step(upk_scale(columns[0], local.x), columns[1], local.y), columns[2],
                    local.z);
}

/* Transforms a point from the geometry's space to world space, relative to the base. */
static inline upk_vec3 upk_placed_point(const upk_placed *placed, upk_vec3 local)
{
    return upk_add(upk_placed_vector(placed, local), placed->columns[3]);
}

/* Transforms a plane from world space, relative to the base, to the geometry's space. */
static inline upk_row upk_placed_row(const upk_placed *placed, upk_row row)
{
    const upk_vec3 *columns = placed->columns;
    if (placed->upright)
        return (upk_row){row.n, upk_row_at(row, columns[3])};
    return (upk_row){
        {upk_dot(row.n, columns[0]), upk_dot(row.n, columns[1]), upk_dot(row.n, columns[2])},
        upk_row_at(row, columns[3])};
}

static inline upk_lens upk_placed_lens(const upk_placed *placed, const upk_camera *camera)
{
    return (upk_lens){upk_placed_row(placed, camera->x), upk_placed_row(placed, camera->y),
                      upk_placed_row(placed, camera->z), upk_placed_row(placed, camera->w),
                      upk_placed_row(placed, camera->t)};
}

/* Transforms a normal by the cofactor matrix. The result is not normalised, and is reversed if the
 * transform mirrors. */
static inline upk_vec3 upk_placed_normal(const upk_placed *placed, upk_vec3 local)
{
    const upk_vec3 *c = placed->columns;
    return upk_step(
        upk_step(upk_scale(upk_cross(c[1], c[2]), local.x), upk_cross(c[2], c[0]), local.y),
        upk_cross(c[0], c[1]), local.z);
}

/* Whether a face with such a normal is culled when it is seen along a direction. */
static inline bool upk_placed_culls(const upk_placed *placed, upk_vec3 normal, upk_vec3 along)
{
    const upk_vec3 *c = placed->columns;
    if (!placed->culled)
        return false;
    double away = upk_dot(normal, along) * (upk_dot(upk_cross(c[0], c[1]), c[2]) < 0 ? -1 : 1);
    return placed->culled & (away > 0 ? UPK_BACKS : UPK_FRONTS);
}

/* A place on a primitive, by its barycentric coordinates: the weights of the last two corners. */
static inline upk_vec3 upk_blend(const upk_vec3 corners[3], upk_vec2 weights)
{
    return upk_step(upk_step(corners[0], upk_sub(corners[1], corners[0]), weights.x),
                    upk_sub(corners[2], corners[0]), weights.y);
}

/* How many pixels beyond its vertices the instance may cover, if they are no nearer than t. */
static inline double upk_placed_margin(const upk_placed *placed, const upk_raster *raster, double t)
{
    return upk_shape_half_width(placed->shape, raster->camera, t) + upk_raster_reach(raster);
}

/* The pixels of `within` that the instance may cover. `lens` is in the geometry's space. */
upk_footprint upk_placed_footprint(const upk_placed *placed, const upk_lens *lens,
                                   const upk_raster *raster, upk_irect within);

/* Whether a point, relative to the base, survives the clip planes. */
bool upk_clip_leaves(const upk_placed *placed, upk_vec3 point);

/* The part of a segment that survives them, as parameters from 0 at `a` to 1 at `b`. False if none
 * does. */
bool upk_clip_segment(const upk_placed *placed, upk_vec3 a, upk_vec3 b, double *first,
                      double *last);

/* Rounding. Two surfaces that were meant to be coplanar are separated by the float rounding of
 * their vertices and transforms. A *slack* is a bound on that error, and depths that differ by less
 * than their slacks tie. */

/* Slack along a ray grows as a surface is seen more nearly edge-on, but at most by this factor. */
#define UPK_MOST_SLANT 1024

/* The rounding error along each world axis, for points whose local coordinates are within
 * `extent`. */
static inline upk_vec3 upk_placed_rounding(const upk_placed *placed, upk_vec3 extent)
{
    const upk_vec3 *c = placed->columns;
    upk_vec3 reach =
        placed->upright
            ? extent
            : upk_step(upk_step(upk_scale(upk_abs(c[0]), extent.x), upk_abs(c[1]), extent.y),
                       upk_abs(c[2]), extent.z);
    /* The errors of a pick's own doubles mix the axes. */
    double mixed = 0x1p-44 * (reach.x + reach.y + reach.z);
    return upk_add(upk_step(placed->rounding, reach, 0x1p-23), (upk_vec3){mixed, mixed, mixed});
}

/* The error that this rounding causes in t, on a surface whose normal may have any length. */
static inline double upk_slack_along(upk_vec3 rounding, upk_vec3 normal, upk_vec3 along)
{
    double slack = upk_dot(upk_abs(normal), rounding) / fabs(upk_dot(normal, along));
    return UPK_MIN(slack, UPK_MOST_SLANT * (rounding.x + rounding.y + rounding.z));
}

/* A probe in a geometry's space: the points from + s * along, where t = t_from + s * t_rate. If the
 * transform is singular, t_rate is 0, since the whole line maps to one point of the world. */
typedef struct upk_local_line {
    upk_row u, v, t;
    upk_vec3 from, along;
    double t_from, t_rate;
} upk_local_line;

/* Whether the instance is flattened and the probe lies parallel to it. `u` and `v` are the probe's
 * planes in the geometry's space. */
static inline bool upk_is_seen_edge_on(upk_row u, upk_row v)
{
    upk_vec3 along = upk_cross(u.n, v.n);
    return !(upk_dot(along, along) > 1e-30 * upk_dot(u.n, u.n) * upk_dot(v.n, v.n));
}

/* False if it is seen edge on. */
static inline bool upk_local_line_init(upk_local_line *local, const upk_placed *placed,
                                       const upk_probe *probe)
{
    upk_row u = local->u = upk_placed_row(placed, probe->u),
            v = local->v = upk_placed_row(placed, probe->v),
            t = local->t = upk_placed_row(placed, probe->t);
    if (upk_is_seen_edge_on(u, v))
        return false;
    upk_vec3 along = upk_cross(u.n, v.n);
    double square = upk_dot(along, along);

    /* The point where the two planes meet that is nearest the geometry's origin. */
    local->from = upk_scale(upk_cross(upk_step(upk_scale(u.n, v.d), v.n, -u.d), along), 1 / square);
    double rate = upk_dot(t.n, along);
    local->along = upk_scale(along, copysign(1, rate));
    local->t_rate = fabs(rate);
    local->t_from = upk_row_at(t, local->from);
    return true;
}

/* Makes `along` a unit vector. */
static inline void upk_local_line_normalise(upk_local_line *local)
{
    double scale = 1 / upk_length(local->along);
    local->along = upk_scale(local->along, scale);
    local->t_rate *= scale;
}

/* Converts a normal of any length to floats for a upk_sample, scaled to a taxicab length of 1. */
static inline void upk_narrow_normal(upk_vec3 normal, float floats[3])
{
    double length = upk_taxicab_length(normal), scale = length > 1e-300 ? 1 / length : 0;
    floats[0] = (float)(normal.x * scale);
    floats[1] = (float)(normal.y * scale);
    floats[2] = (float)(normal.z * scale);
}

#endif
