/* Sorts a tree's items along a Morton curve. */
#ifndef UPK_SCENE_TREE_SORT_H
#define UPK_SCENE_TREE_SORT_H

#include "scene/tree.h"

typedef struct upk_keyed_items {
    uint32_t *keys, *items;
} upk_keyed_items;

/* Lists items 0 to count - 1, which `around` holds, in order. `spare` has two words for each. */
void upk_tree_sort(const upk_tree_source *source, upk_keyed_items to, uint32_t count,
                   upk_bounds around, uint32_t *spare);

/* Sorts some of those again, along a curve that fills only the box of their own centres. */
void upk_tree_sort_again(const upk_tree_source *source, upk_keyed_items range, uint32_t count,
                         uint32_t *spare);

#endif
