/* The static BVH: eight wide, over a fixed set of items (the primitives of a mesh).
 *
 * It favours a quick build and little memory as much as quick rays. Items are sorted along a Morton
 * curve, as in Lauterbach and others, "Fast BVH Construction on GPUs" (2009), and leaves hold only
 * their indices. */
#ifndef UPK_TREE_STATIC_H
#define UPK_TREE_STATIC_H

#include <underpick/status.h>

#include "base/memory.h"
#include "tree/boxes.h"

enum {
    UPK_TREE_BATCH = 36 /* the most items under a bottom node */
};

/* A box in floats. The fourth numbers are padding, so that each corner is one vector. */
typedef struct upk_bounds {
    float low[4], high[4];
} upk_bounds;

#define UPK_NO_BOUNDS                                                                              \
    ((upk_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline upk_box upk_box_of_bounds(const upk_bounds *bounds)
{
    return (upk_box){{bounds->low[0], bounds->low[1], bounds->low[2]},
                     {bounds->high[0], bounds->high[1], bounds->high[2]}};
}

/* The children of an *inner* node are nodes, and `links` holds the word of the tree at which each
 * starts. The children of a *bottom* node are leaves, which are runs of items. There `links` holds
 * a byte for each leaf, which says where its run ends, and then the items themselves, so that they
 * arrive in the cache with their node. */
typedef struct upk_static_node {
    upk_child_boxes boxes;
    float origin[3];
    uint32_t links[];
} upk_static_node;

enum {
    UPK_NODE_WORDS = sizeof(upk_static_node) / sizeof(uint32_t),
    UPK_END_WORDS = UPK_TREE_WIDTH / sizeof(uint32_t),
    /* Allocated after the last node, so that any node's third cache line may be read. */
    UPK_SPARE_WORDS = 16
};

static inline uint32_t upk_leaf_end(const upk_static_node *node, int leaf)
{
    return ((const uint8_t *)node->links)[leaf];
}

static inline uint32_t upk_leaf_start(const upk_static_node *node, int leaf)
{
    return upk_leaf_end(node, (leaf - 1) & (UPK_TREE_WIDTH - 1)) & -(uint32_t)(leaf != 0);
}

static inline const uint32_t *upk_bottom_items(const upk_static_node *node)
{
    return node->links + UPK_END_WORDS;
}

static inline uint32_t upk_bottom_count(const upk_static_node *node)
{
    return upk_leaf_end(node, node->boxes.count - 1);
}

typedef struct upk_static_tree {
    upk_words words; /* the nodes, from the root on; none if there are no items */
    upk_bounds bounds;
} upk_static_tree;

static inline upk_static_node *upk_static_node_at(const upk_static_tree *tree, uint32_t link)
{
    return (upk_static_node *)(tree->words.at + link);
}

typedef struct upk_static_items {
    /* Gives the bounds of up to UPK_TREE_BATCH items. */
    void (*bound)(const void *context, const uint32_t *items, uint32_t count, upk_bounds *bounds);
    /* Prefetches what `bound` will read. Indexed geometry needs two steps: the first is called well
     * ahead, for the indices, and the second just ahead, for what they point to. May be NULL. */
    void (*prefetch)(const void *context, const uint32_t *items, uint32_t count, bool second);
    const void *context;
} upk_static_items;

/* Builds a tree over items 0 to count - 1. `around` must contain them all. */
upk_status upk_static_build(upk_static_tree *tree, const upk_allocator *allocator,
                            const upk_static_items *source, uint32_t count, upk_bounds around);

/* Fits every box to the items as they are now. */
void upk_static_refit(upk_static_tree *tree, const upk_static_items *source);

/* Refits only the subtrees for which `has_changed` returns true. It is called for each child of a
 * node that is being refitted, with that child's old box. The nodes of a subtree lie at the words
 * from `link` up to `end`. */
typedef bool upk_subtree_changed(const void *context, uint32_t link, uint32_t end,
                                 const upk_box *box);
void upk_static_refit_some(upk_static_tree *tree, const upk_static_items *source,
                           upk_subtree_changed *has_changed, const void *context);

/* Gives a node the boxes of its children, and returns the bounds of them all in `all`. */
void upk_static_set_boxes(upk_static_node *node, const upk_bounds *children, upk_bounds *all);

/* Whether the tree has each of `count` items once, inside every box above it. For debug builds. */
bool upk_static_is_valid(const upk_static_tree *tree, const upk_static_items *source,
                         uint32_t count);

#endif
