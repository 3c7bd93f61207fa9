/* A *shape* is a geometry's data, and its *kind* is the table of functions for its type. To add a
 * type, fill in a upk_shape_kind in a new file, and list it in kinds.c. */
#ifndef UPK_SHAPES_SHAPE_H
#define UPK_SHAPES_SHAPE_H

#include <underpick/scene.h>

#include "raster/raster.h"
#include "shapes/probe.h"
#include "tree/cast.h"
#include "tree/slices.h"
#include "tree/sweep.h"

typedef struct upk_shape_kind upk_shape_kind;
typedef struct upk_placed upk_placed;
typedef struct upk_packet upk_packet;
typedef struct upk_skin_data upk_skin_data;

/* Which faces are culled, a bit each. */
enum {
    UPK_BACKS = 1,
    UPK_FRONTS = 2
};

typedef struct upk_shape_data {
    const upk_shape_kind *kind;
    upk_geometry_desc desc; /* checked, with its defaults filled in */

    /* The bounding box, and a bounding sphere with the same centre. Unused if the shape is infinite
     * or empty. */
    upk_vec3 centre, half_size;
    double radius;
    bool empty;
    uint8_t culled;

    /* For kinds that have elements. Every primitive has the same number of corners, from 1 to 4. */
    uint32_t corner_count, primitive_count;

    /* For meshes. */
    upk_static_tree tree;
    const upk_masks *masks;
    upk_ivec2 mask_size;
    bool computed; /* its vertices are generated, so only its kind's functions can read them */

    upk_sliced_build *build; /* the BVH build in progress, with `no_tree`; may be NULL */
    upk_words vertex_nodes;  /* see mesh_refit.c */
    upk_heightfield field;
    upk_skin_data *skin;
    upk_pose pose; /* set only in an instance's shallow copy of the shape */
} upk_shape_data;

/* In the order in which they win a tie. Lines and points are *strokes*: they have a width on
 * screen, and none in the world. */
typedef enum upk_dimension {
    UPK_POINTS,
    UPK_LINES,
    UPK_SURFACES
} upk_dimension;

struct upk_shape_kind {
    upk_dimension dimension;
    bool endless;
    bool takes_cut_outs;
    bool sideless; /* it has no front and back to cull */

    /* Checks the descriptor, fills in its defaults, and computes the bounds. If one entry of an
     * array is at fault, this and the refits set `bad_entry` to its index. */
    upk_status (*init)(upk_shape_data *shape, const upk_allocator *allocator, size_t *bad_entry);
    /* NULL for a kind without vertices. A failure changes nothing. */
    upk_status (*refit)(upk_shape_data *shape, const float *positions, size_t *bad_entry);
    /* The same for some vertices. A kind that has a `refit` has one of these. */
    upk_status (*refit_vertices)(upk_shape_data *shape, const upk_allocator *allocator,
                                 const uint32_t *vertices, size_t count, size_t *bad_entry);
    upk_status (*refit_region)(upk_shape_data *shape, upk_irect region, size_t *bad_entry);

    /* The first contact of a ray, and of a beam. Either may skip anything beyond `end`, and with
     * `any` may stop at the first that it finds. `cast` is NULL for strokes. */
    bool (*cast)(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                 upk_contact *contact);
    bool (*sweep)(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                  upk_contact *contact);
    /* `cast` for all the rays of a packet. False if that ran out of its budget. May be NULL. */
    bool (*cast_packet)(const upk_placed *placed, upk_packet *packet);

    /* `lens` is the camera's projection in the geometry's space. False if the raster's plot
     * callback stopped the drawing. */
    bool (*rasterise)(const upk_placed *placed, const upk_lens *lens, upk_raster *raster);
    /* Gives any one point of the shape, very cheaply. False if there is no cheap way. */
    bool (*find_any_point)(const upk_placed *placed, const upk_camera *camera,
                           upk_contact *contact);
    /* Whether the whole shape is on the non-negative side of a plane, which is relative to the
     * base. */
    bool (*is_within)(const upk_placed *placed, upk_row plane);

    /* Recomputes the contact on a primitive that a ray, or its pixel, is known to touch. */
    void (*locate)(const upk_placed *placed, const upk_probe *probe, uint32_t primitive,
                   upk_contact *contact);
    /* Sets the fields of a hit that only this kind has. May be NULL. */
    void (*describe)(const upk_shape_data *shape, const upk_contact *contact, upk_hit *hit);

    /* Elements. These are NULL for a kind that has none. The sweep is in the geometry's own space,
     * and so are the positions. A primitive has `corner_count` vertices, anticlockwise. */
    bool (*sweep_primitives)(const upk_placed *placed, const upk_sweep *sweep);
    void (*read_vertices)(const upk_shape_data *shape, const uint32_t *primitives, uint32_t count,
                          uint32_t *vertices);
    void (*read_positions)(const upk_shape_data *shape, const uint32_t *vertices, uint32_t count,
                           upk_vec3 *positions);
    /* A faster way than `sweep_primitives` to find the primitives that a ray may hit. May be
     * NULL. */
    void (*cast_primitives)(const upk_shape_data *shape, upk_tree_ray *ray);
};

/* Makes a shape from a descriptor. On failure there is nothing to free. */
upk_status upk_shape_init(upk_shape_data *shape, const upk_geometry_desc *desc,
                          const upk_masks *masks, const upk_allocator *allocator,
                          size_t *bad_entry);
void upk_shape_free(upk_shape_data *shape, const upk_allocator *allocator);

static inline bool upk_shape_is_stroke(const upk_shape_data *shape)
{
    return shape->kind->dimension != UPK_SURFACES;
}

static inline bool upk_is_width(float width)
{
    return width > 0 && width <= UPK_MAX_VIEW_SIZE;
}

/* How many pixels a stroke extends beyond a vertex at depth t. 0 for a surface. */
static inline double upk_shape_half_width(const upk_shape_data *shape, const upk_camera *camera,
                                          double t)
{
    double half = upk_shape_is_stroke(shape) ? shape->desc.width / 2.0 : 0;
    if (shape->desc.width_in_world) {
        double unit = upk_camera_unit_size(camera, t);
        return unit > 0 ? UPK_MAX(half * upk_camera_pixels_a_unit(camera) / unit, 0.5) : INFINITY;
    }
    return shape->desc.width_in_window_units ? half * upk_camera_pixels_a_unit(camera) : half;
}

/* The largest coordinate of a vertex, chosen so that its square still fits in a float. */
#define UPK_MAX_COORDINATE 1e18F

#endif
