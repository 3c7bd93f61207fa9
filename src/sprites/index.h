/* A tree over boxes that stand still, sixteen to a node. */
#ifndef UPK_SPRITES_INDEX_H
#define UPK_SPRITES_INDEX_H

#include "sprites/scan.h"

typedef struct upk_box_node {
    upk_spans x, y;
    uint32_t children[UPK_LANES]; /* in a leaf, slots */
} upk_box_node;

typedef struct upk_box_index {
    UPK_ARRAY(upk_box_node) nodes; /* the leaves first, the root last */
    size_t leaves;
} upk_box_index;

/* Over the first `count` boxes in some groups. False if memory ran out; nothing has then changed.
 */
bool upk_box_index_build(upk_box_index *index, const upk_spans *x, const upk_spans *y, size_t count,
                         const upk_allocator *allocator);

/* Calls `visit` with the slot of each box that meets `reach`. The index must not be empty. */
static inline void upk_box_index_search(const upk_box_index *index, const upk_bounds *reach,
                                        void (*visit)(void *user, uint32_t slot), void *user)
{
    uint32_t stack[8 * UPK_LANES]; /* UPK_MAX_SPRITES make eight levels */
    stack[0] = (uint32_t)index->nodes.count - 1;
    for (size_t count = 1; count;) {
        uint32_t number = stack[--count];
        const upk_box_node *node = &index->nodes.at[number];
        for (uint32_t bits = upk_scan_lanes(&node->x, &node->y, reach); bits; bits &= bits - 1) {
            uint32_t child = node->children[upk_lowest_bit(bits)];
            if (number < index->leaves)
                visit(user, child);
            else
                stack[count++] = child;
        }
    }
}

#endif
