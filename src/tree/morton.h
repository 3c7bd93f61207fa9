/* Sorts a static tree's items, or anything else with a place, along a Morton curve. */
#ifndef UPK_TREE_MORTON_H
#define UPK_TREE_MORTON_H

#include "tree/static.h"

/* A key is 30 bits of the curve. An item that is far longer than its share has two more above them,
 * which say along which axis. So it gets a subtree where it swells no small item's box. */
#define UPK_FIRST_LONG_KEY (1U << 30)

typedef struct upk_keyed_items {
    uint32_t *keys, *items;
} upk_keyed_items;

/* Lists items 0 to count - 1, which `around` holds, in order. `spare` has two words for each. */
void upk_morton_sort(const upk_static_items *source, upk_keyed_items to, uint32_t count,
                     upk_bounds around, uint32_t *spare);

/* Sorts some of those again, along a curve that fills only the box of their own centres. */
void upk_morton_sort_again(const upk_static_items *source, upk_keyed_items range, uint32_t count,
                           uint32_t *spare);

/* How many of some sorted keys come before the change in the highest bit that differs. */
static inline uint32_t upk_morton_split(const uint32_t *keys, uint32_t count)
{
    uint32_t before = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        /* The key shares the bit with the first if it is nearer to the first than to the last. */
        uint32_t key = keys[before + left / 2];
        before += (key ^ keys[0]) < (key ^ keys[count - 1]) ? left / 2 : 0;
    }
    return before + 1;
}

#endif
