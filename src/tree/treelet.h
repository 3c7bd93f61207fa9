/* Builds parts of a dynamic tree from the top down, by the SAH. Both calls need room for as many
 * more nodes as they have entries. */
#ifndef UPK_TREE_TREELET_H
#define UPK_TREE_TREELET_H

#include "tree/dynamic_nodes.h"

/* Makes a node the root of a new subtree over the entries, which it reorders. */
void upk_treelet_build(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index,
                       upk_sah_entry *entries, uint32_t count);

/* Takes apart the largest nodes under one, until that would leave over `most` entries, and builds
 * over those anew. Returns how many there were. */
uint32_t upk_treelet_rebuild(upk_dynamic_tree *tree, const upk_dynamic_items *source,
                             uint32_t index, uint32_t most);

#endif
