/* Builds parts of a dynamic tree from the top down, by the SAH. Both functions need room for one
 * new node for each entry. */
#ifndef UPK_TREE_TREELET_H
#define UPK_TREE_TREELET_H

#include "tree/dynamic_nodes.h"

/* Makes a node the root of a new subtree over the entries, which it reorders. */
void upk_treelet_build(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index,
                       upk_sah_entry *entries, uint32_t count);

/* Dissolves the largest nodes under node `index` into their children, until one more would make
 * over `most` entries, and rebuilds over those entries. Returns how many there were. */
uint32_t upk_treelet_rebuild(upk_dynamic_tree *tree, const upk_dynamic_items *source,
                             uint32_t index, uint32_t most);

#endif
