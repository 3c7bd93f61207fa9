/* A BVH, eight wide, whose items come, move and go: the instances of a scene.
 *
 * A child is an item or a node, so a huge or a distant item sits near the root and swells nothing.
 * Origins are doubles, so precision is the same anywhere in the world.
 *
 * An insertion looks for the cheapest place, and wears the nodes above it. A worn node has the top
 * of its subtree built again by the SAH, as a scapegoat tree would; such a top is a *treelet* in
 * Karras and Aila, "Fast Parallel Construction of High-Quality Bounding Volume Hierarchies" (2013).
 * So the tree never decays, and no call does more than a bounded piece of work. */
#ifndef UPK_TREE_DYNAMIC_H
#define UPK_TREE_DYNAMIC_H

#include "base/memory.h"
#include "tree/sah.h"

enum {
    UPK_LARGEST_GRAFT = 1024 /* items that can be inserted at once */
};

/* A link is a node's index, or an item with this bit. A *place* is 8 * node + child. */
#define UPK_ITEM_LINK 0x80000000U

/* Two lines of the cache. */
typedef struct upk_dynamic_node {
    upk_child_boxes boxes;
    upk_vec3 origin;
    uint32_t links[UPK_TREE_WIDTH];
    uint32_t place;     /* in its parent; while it is free, the next free node */
    uint32_t items;     /* under it */
    uint32_t wear;      /* insertions under it since it was built */
    uint32_t swellings; /* moves of its children that made it larger */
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
    uint32_t *places; /* by item; the tree keeps it */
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

/* Makes the room that so many items usually need, so that inserting them seldom allocates. */
bool upk_dynamic_reserve(upk_dynamic_tree *tree, const upk_allocator *allocator, size_t count);

/* Inserts one item, or up to UPK_LARGEST_GRAFT that lie together, as one subtree. Returns the work
 * that it did, in boxes sorted, or 0 if memory ran out and nothing has changed. */
size_t upk_dynamic_insert(upk_dynamic_tree *tree, const upk_allocator *allocator,
                          const upk_dynamic_items *source, const uint32_t *items, uint32_t count);

/* Builds the treelet at the root again, as is worth doing after many grafts. The same return. */
size_t upk_dynamic_rebuild_top(upk_dynamic_tree *tree, const upk_allocator *allocator,
                               const upk_dynamic_items *source);

/* Follows an item to a box near its last. False, and nothing has changed, if it has left its
 * neighbours: it must then be removed, and inserted again. */
bool upk_dynamic_move(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t item,
                      const upk_box *box);

void upk_dynamic_remove(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t item);

/* Whether its links, places and counts agree, and each item is inside every box above it. For debug
 * builds. */
bool upk_dynamic_is_valid(const upk_dynamic_tree *tree, const upk_dynamic_items *source);

#endif
