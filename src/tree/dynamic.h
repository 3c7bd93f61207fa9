/* The dynamic BVH: eight wide, over items that are added, moved and removed (a scene's instances).
 *
 * A child may be an item or a node, so a huge or a distant item sits near the root and enlarges no
 * other node. Node origins are doubles, so precision is the same anywhere in the world.
 *
 * An insertion searches for the cheapest place, and adds to the *wear* of each node above it. When
 * a node's wear passes a limit, the top of its subtree is rebuilt by the SAH, as in a scapegoat
 * tree. Such a top is a *treelet* in Karras and Aila, "Fast Parallel Construction of High-Quality
 * Bounding Volume Hierarchies" (2013). So the tree never degrades, and no call does more than a
 * bounded amount of work. */
#ifndef UPK_TREE_DYNAMIC_H
#define UPK_TREE_DYNAMIC_H

#include "base/memory.h"
#include "tree/sah.h"

enum {
    UPK_LARGEST_GRAFT = 1024 /* the most items inserted as one subtree (a *graft*) */
};

/* A *link* is a node's index, or an item's number with this bit set. A *place* names one child slot
 * of a node, as 8 * node + child. */
#define UPK_ITEM_LINK 0x80000000U

/* A node fills two cache lines. */
typedef struct upk_dynamic_node {
    upk_child_boxes boxes;
    upk_vec3 origin;
    uint32_t links[UPK_TREE_WIDTH];
    uint32_t place;     /* in its parent; while it is free, the next free node */
    uint32_t items;     /* how many are in its subtree */
    uint32_t wear;      /* items inserted into its subtree since it was built */
    uint32_t swellings; /* how often the move of a child has enlarged it */
} upk_dynamic_node;

/* All zeros is an empty tree. */
typedef struct upk_dynamic_tree {
    UPK_ARRAY(upk_dynamic_node) nodes; /* the root first */
    uint32_t first_free, free_count;
    UPK_ARRAY(upk_sah_entry) entries; /* working memory */
} upk_dynamic_tree;

typedef struct upk_dynamic_items {
    upk_box (*bound)(const void *context, uint32_t item);
    const void *context;
    uint32_t *places; /* of each item; the tree keeps these up to date */
} upk_dynamic_items;

static inline uint32_t upk_dynamic_count(const upk_dynamic_tree *tree)
{
    return tree->nodes.count ? tree->nodes.at->items : 0;
}

static inline void upk_dynamic_clear(upk_dynamic_tree *tree)
{
    tree->nodes.count = tree->free_count = 0;
}

void upk_dynamic_free(upk_dynamic_tree *tree, const upk_allocator *allocator);

/* Reserves the memory that `count` items usually need, so that inserting them seldom allocates. */
bool upk_dynamic_reserve(upk_dynamic_tree *tree, const upk_allocator *allocator, size_t count);

/* Inserts one item, or up to UPK_LARGEST_GRAFT neighbouring items as one subtree. Returns the work
 * that it did, counted in boxes sorted, or 0 if memory ran out and nothing has changed. */
size_t upk_dynamic_insert(upk_dynamic_tree *tree, const upk_allocator *allocator,
                          const upk_dynamic_items *source, const uint32_t *items, uint32_t count);

/* Rebuilds the treelet at the root, which is worth doing after many grafts. Returns the work that
 * it did, as upk_dynamic_insert does. */
size_t upk_dynamic_rebuild_top(upk_dynamic_tree *tree, const upk_allocator *allocator,
                               const upk_dynamic_items *source);

/* Refits the tree to an item's new box, which is near its old one. False, and nothing has changed,
 * if the item has left its neighbours: it must then be removed and inserted again. */
bool upk_dynamic_move(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t item,
                      const upk_box *box);

void upk_dynamic_remove(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t item);

/* Whether the tree's links, places and counts agree, and each item is inside every box above it.
 * For debug builds. */
bool upk_dynamic_is_valid(const upk_dynamic_tree *tree, const upk_dynamic_items *source);

#endif
