/* Checks the invariants of both trees, slowly. */
#include "tree/dynamic.h"
#include "tree/static.h"

/* The part of one box that is in another. */
static upk_box box_within(upk_box box, const upk_box *limits)
{
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = UPK_MAX(box.low[axis], limits->low[axis]);
        box.high[axis] = UPK_MIN(box.high[axis], limits->high[axis]);
    }
    return box;
}

#define ALL_SPACE ((upk_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}})

/* The items found are compared with those expected by a sum of hashes, which needs no memory. */
typedef struct item_tally {
    uint64_t count, hashes;
} item_tally;

static bool static_node_is_valid(const upk_static_tree *tree, const upk_static_items *source,
                                 uint32_t link, const upk_box *above, item_tally *tally)
{
    const upk_static_node *node = upk_static_node_at(tree, link);
    bool valid = link + (size_t)UPK_NODE_WORDS < tree->words.count && node->boxes.count > 0 &&
                 node->boxes.count <= UPK_TREE_WIDTH;
    for (int child = 0; valid && child < node->boxes.count; child++) {
        upk_box box =
            box_within(upk_child_box(&node->boxes, upk_widen(node->origin), child), above);
        if (!node->boxes.bottom) {
            valid = node->links[child] > link &&
                    static_node_is_valid(tree, source, node->links[child], &box, tally);
            continue;
        }
        uint32_t start = upk_leaf_start(node, child), end = upk_leaf_end(node, child);
        valid = start < end && end <= UPK_TREE_BATCH;
        for (uint32_t i = start; valid && i < end; i++) {
            upk_bounds bounds;
            source->bound(source->context, upk_bottom_items(node) + i, 1, &bounds);
            upk_box item = upk_box_of_bounds(&bounds);
            valid = upk_box_holds(&box, &item);
            tally->count++;
            tally->hashes += upk_hash(upk_bottom_items(node)[i]);
        }
    }
    return valid;
}

bool upk_static_is_valid(const upk_static_tree *tree, const upk_static_items *source,
                         uint32_t count)
{
    item_tally found = {0};
    uint64_t hashes = 0;
    for (uint32_t item = 0; item < count; item++)
        hashes += upk_hash(item);
    upk_box all = upk_box_of_bounds(&tree->bounds);
    return (!tree->words.count || static_node_is_valid(tree, source, 0, &all, &found)) &&
           found.count == count && found.hashes == hashes;
}

/* Adds the number of nodes visited to `nodes`. */
static bool dynamic_node_is_valid(const upk_dynamic_tree *tree, const upk_dynamic_items *source,
                                  uint32_t index, const upk_box *above, size_t *nodes)
{
    const upk_dynamic_node *node = &tree->nodes.at[index];
    bool valid = (index == 0 || node->boxes.count >= 2) && node->boxes.count <= UPK_TREE_WIDTH;
    uint32_t items = 0;
    ++*nodes;
    for (int child = 0; valid && child < node->boxes.count; child++) {
        upk_box box = box_within(upk_child_box(&node->boxes, node->origin, child), above);
        uint32_t link = node->links[child], place = index * UPK_TREE_WIDTH + (uint32_t)child;
        if (link & UPK_ITEM_LINK) {
            upk_box item = source->bound(source->context, link ^ UPK_ITEM_LINK);
            valid = source->places[link ^ UPK_ITEM_LINK] == place && upk_box_holds(&box, &item);
            items++;
        } else {
            valid = link > 0 && link < tree->nodes.count && tree->nodes.at[link].place == place &&
                    dynamic_node_is_valid(tree, source, link, &box, nodes);
            items += valid ? tree->nodes.at[link].items : 0;
        }
    }
    return valid && items == node->items;
}

bool upk_dynamic_is_valid(const upk_dynamic_tree *tree, const upk_dynamic_items *source)
{
    size_t nodes = 0;
    return (!tree->nodes.count || dynamic_node_is_valid(tree, source, 0, &ALL_SPACE, &nodes)) &&
           nodes + tree->free_count == tree->nodes.count;
}
