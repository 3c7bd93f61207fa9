/* Reads and writes the nodes of a dynamic tree. A node's box contains the quantised boxes of its
 * children, so whatever is inside one box is inside every box above it. */
#ifndef UPK_TREE_DYNAMIC_NODES_H
#define UPK_TREE_DYNAMIC_NODES_H

#include "tree/dynamic.h"

/* Allocates a node, for which there must be room. */
uint32_t upk_node_take(upk_dynamic_tree *tree);
void upk_node_give_back(upk_dynamic_tree *tree, uint32_t index);

/* The item or the node that a link refers to, with its box computed afresh. */
upk_sah_entry upk_node_entry(const upk_dynamic_tree *tree, const upk_dynamic_items *source,
                             uint32_t link);

/* The same for all of a node's children. Returns how many there are. */
uint32_t upk_node_read(const upk_dynamic_tree *tree, const upk_dynamic_items *source,
                       uint32_t index, upk_sah_entry *children);

/* Gives a node one to eight children, and a grid that fits them. */
void upk_node_write(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index,
                    const upk_sah_entry *children, uint32_t count);

/* Stores a link at a place, and records that place in the item or the node that is linked. */
void upk_node_link(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t place,
                   uint32_t link);

/* Quantises a child's box. False, and nothing has changed, if the box is beyond the node's grid. */
bool upk_node_set_box(upk_dynamic_node *node, int child, const upk_box *box);

/* Refits the ancestors of a node whose boxes have changed. They may grow or shrink. */
void upk_node_refit_upwards(upk_dynamic_tree *tree, const upk_dynamic_items *source,
                            uint32_t index);

#endif
