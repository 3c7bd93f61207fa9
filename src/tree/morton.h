/* Sorts a static tree's items, or any other boxes, along a Morton curve. */
#ifndef UPK_TREE_MORTON_H
#define UPK_TREE_MORTON_H

#include "tree/static.h"

/* A key is a 30-bit Morton code. An item that is far longer than the usual spacing of items also
 * has its long axis in the top two bits. So long items get subtrees of their own, and do not
 * enlarge the boxes of small items. */
#define UPK_FIRST_LONG_KEY (1U << 30)

typedef struct upk_keyed_items {
    uint32_t *keys, *items;
} upk_keyed_items;

/* Lists items 0 to count - 1 in Morton order. `around` must contain them all. `spare` is working
 * memory of two words for each item. */
void upk_morton_sort(const upk_static_items *source, upk_keyed_items to, uint32_t count,
                     upk_bounds around, uint32_t *spare);

/* Sorts a range of those items again, along a finer curve that fills only the bounds of their
 * centres. */
void upk_morton_sort_again(const upk_static_items *source, upk_keyed_items range, uint32_t count,
                           uint32_t *spare);

/* Finds where to split sorted keys, by binary search: returns how many come before the highest
 * differing bit turns from 0 to 1. */
static inline uint32_t upk_morton_split(const uint32_t *keys, uint32_t count)
{
    uint32_t before = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        /* A key has the first key's value of that bit if its XOR with the first key is less than
         * its XOR with the last. */
        uint32_t key = keys[before + left / 2];
        before += (key ^ keys[0]) < (key ^ keys[count - 1]) ? left / 2 : 0;
    }
    return before + 1;
}

#endif
