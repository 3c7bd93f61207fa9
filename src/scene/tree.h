/* A bounding volume tree, eight wide, over a mesh's primitives or a scene's instances.
 *
 * It is made for the first pick and for memory as much as for each ray: items are sorted along a
 * Morton curve, leaves hold only their numbers, and a child's box is six bytes. */
#ifndef UPK_SCENE_TREE_H
#define UPK_SCENE_TREE_H

#include <underpick/status.h>

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum {
    UPK_TREE_WIDTH = 8,
    UPK_TREE_BATCH = 48, /* the most items under a bottom node */
    UPK_TREE_DEPTH = 48  /* above that of any tree */
};

/* The fourth numbers are padding, so that compilers use one vector for each corner. */
typedef struct upk_bounds {
    float low[4], high[4];
} upk_bounds;

#define UPK_NO_BOUNDS                                                                              \
    ((upk_bounds){{INFINITY, INFINITY, INFINITY, INFINITY},                                        \
                  {-INFINITY, -INFINITY, -INFINITY, -INFINITY}})

static inline void upk_bounds_add(upk_bounds *bounds, const upk_bounds *other)
{
    for (int i = 0; i < 4; i++) {
        bounds->low[i] = UPK_MIN(other->low[i], bounds->low[i]);
        bounds->high[i] = UPK_MAX(other->high[i], bounds->high[i]);
    }
}

static inline bool upk_bounds_are_empty(const upk_bounds *bounds)
{
    return !(bounds->low[0] <= bounds->high[0]);
}

static inline upk_vec3 upk_bounds_centre(const upk_bounds *bounds)
{
    return upk_scale(upk_add(upk_widen(bounds->low), upk_widen(bounds->high)), 0.5);
}

/* More than all the rounding of boxes, and of a line in floats, can add up to. */
static inline double upk_bounds_margin(const upk_bounds *bounds)
{
    float largest = 1e-15F;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        largest = UPK_MAX(-bounds->low[axis], largest);
        largest = UPK_MAX(bounds->high[axis], largest);
    }
    return 0x1p-19 * largest;
}

/* Its children are all nodes, or in a bottom node all leaves: runs of items. */
typedef struct upk_tree_node {
    uint8_t sides[2][3][UPK_TREE_WIDTH]; /* low and high, by axis, in steps from `origin` */
    float origin[3];
    uint32_t first;   /* the first child, or the first item */
    uint16_t step[3]; /* the upper half of a float */
    uint8_t count;
    bool bottom;
    uint8_t ends[UPK_TREE_WIDTH]; /* where each leaf ends, counted from `first` */
} upk_tree_node;

static inline float upk_node_step(const upk_tree_node *node, int axis)
{
    uint32_t bits = (uint32_t)node->step[axis] << 16;
    float step;
    memcpy(&step, &bits, sizeof step);
    return step;
}

static inline uint32_t upk_leaf_start(const upk_tree_node *node, int child)
{
    return node->ends[(child - 1) & (UPK_TREE_WIDTH - 1)] & -(uint32_t)(child != 0); /* no branch */
}

typedef struct upk_tree {
    UPK_ARRAY(upk_tree_node) nodes; /* the root first; none if there are no items */
    upk_words items;
    upk_bounds bounds;
} upk_tree;

typedef struct upk_tree_source {
    /* Gives the bounds of up to UPK_TREE_BATCH items. They may be empty. */
    void (*bound)(const void *context, const uint32_t *items, uint32_t count, upk_bounds *bounds);
    const void *context;
    /* Above 0 for a tree that stretches: how far each node's steps reach beyond its children, as a
     * share of its size. */
    float slack;
    /* Starts to fetch what `bound` will read for two runs of items: it has to follow an index for
     * those that come `soon`, and can fetch the index for those that come `later`. May be NULL. */
    void (*prefetch)(const void *context, const uint32_t *soon, const uint32_t *later,
                     uint32_t count);
} upk_tree_source;

/* Builds over items 0 to count - 1, which `around` holds. On failure the tree is unchanged. */
upk_status upk_tree_build(upk_tree *tree, const upk_allocator *allocator,
                          const upk_tree_source *source, uint32_t count, upk_bounds around);
void upk_tree_free(upk_tree *tree, const upk_allocator *allocator);

/* Fits every box to the items as they are now. */
void upk_tree_refit(upk_tree *tree, const upk_tree_source *source);

/* A *place* is 8 * node + child. Lists the place of each item, and of each node but the root. */
void upk_tree_list_places(const upk_tree *tree, uint32_t *of_items, uint32_t *of_nodes);

/* Widens the box at a place, and those above it, to hold `bounds`. */
void upk_tree_stretch(upk_tree *tree, const uint32_t *places_of_nodes, uint32_t place,
                      upk_bounds bounds, float slack);

/* The points from + s * along, for s from `start` to `end`. Both ends may be infinite. */
typedef struct upk_tree_ray {
    upk_vec3 from, along; /* `along` is a unit vector */
    double start, end;
    /* Takes the items that have a bit in `which`. Returns how far to look from now on. */
    double (*visit)(void *context, const uint32_t *items, uint64_t which);
    void *context;
} upk_tree_ray;

/* Visits the leaves that the ray may touch, by bottom node, the nearer nodes first. */
void upk_tree_cast(const upk_tree *tree, const upk_tree_ray *ray);

/* The part of space where six functions are not negative. */
typedef struct upk_tree_sweep {
    upk_row planes[6]; /* the callbacks may tighten the last */
    upk_vec3 forward;  /* nodes are taken in this direction */
    /* Whether to go into a node's box. May be NULL. */
    bool (*enter)(void *context, upk_vec3 low, upk_vec3 high);
    /* Takes the items of a leaf. Returns whether to go on. */
    bool (*visit)(void *context, const uint32_t *items, uint32_t count);
    void *context;
} upk_tree_sweep;

/* Visits the leaves that may touch that part of space. False if a visit stopped it. */
bool upk_tree_walk(const upk_tree *tree, const upk_tree_sweep *sweep);

#endif
