/* Gives a static tree's nodes their boxes. */
#include "base/checks.h"
#include "tree/quantise.h"
#include "tree/static.h"

/* The grid starts a little before what it holds, so that the first side too can round outwards. An
 * axis along which the node is flat gets steps that are small but far from denormal. */
static void set_grid(upk_static_node *node, const upk_bounds *all)
{
    float longest = 1e-24F;
    for (int axis = 0; axis < 3; axis++)
        longest = UPK_MAX(all->high[axis] - all->low[axis], longest);
    for (int axis = 0; axis < 3; axis++) {
        float low = all->low[axis], high = all->high[axis];
        node->origin[axis] =
            low - (0x1p-10F * (high - low) + 0x1p-20F * longest + 0x1p-22F * fabsf(low));
        upk_set_step_size(&node->boxes, axis, high - node->origin[axis]);
    }
}

static void set_boxes(upk_static_node *node, const upk_bounds *children, upk_bounds *all)
{
    int count = node->boxes.count;
    upk_xyz low = upk_xyz_splat(INFINITY), high = upk_xyz_splat(-INFINITY);
    for (int i = 0; i < count; i++) {
        low = upk_xyz_min(low, upk_xyz_load_padded(children[i].low));
        high = upk_xyz_max(high, upk_xyz_load_padded(children[i].high));
    }
    upk_xyz_store_padded(all->low, low);
    upk_xyz_store_padded(all->high, high);
    set_grid(node, all);

    float inverses[3];
    for (int axis = 0; axis < 3; axis++)
        inverses[axis] = 1 / upk_step_size(&node->boxes, axis);
    upk_xyz origin = upk_xyz_load(node->origin), per_step = upk_xyz_load(inverses);
    for (int i = 0; i < count; i++) {
        low = upk_xyz_mul(upk_xyz_sub(upk_xyz_load_padded(children[i].low), origin), per_step);
        high = upk_xyz_mul(upk_xyz_sub(upk_xyz_load_padded(children[i].high), origin), per_step);
        bool fits = upk_quantise(&node->boxes, i, low, high);
        UPK_ASSERT(fits);
    }
}

static void bound_leaves(const upk_static_node *node, const upk_static_items *source,
                         upk_bounds *leaves)
{
    upk_bounds items[UPK_TREE_BATCH];
    uint32_t count = upk_bottom_count(node);
    source->bound(source->context, upk_bottom_items(node), count, items);
    for (int leaf = 0; leaf < node->boxes.count; leaf++)
        leaves[leaf] = UPK_NO_BOUNDS;
    /* One loop, since those over each leaf's few items would end where no one could guess. */
    for (uint32_t i = 0, leaf = 0; i < count; leaf += ++i == upk_leaf_end(node, (int)leaf)) {
        upk_bounds *sum = &leaves[leaf];
        upk_xyz_store_padded(sum->low, upk_xyz_min(upk_xyz_load_padded(sum->low),
                                                   upk_xyz_load_padded(items[i].low)));
        upk_xyz_store_padded(sum->high, upk_xyz_max(upk_xyz_load_padded(sum->high),
                                                    upk_xyz_load_padded(items[i].high)));
    }
}

static void prefetch_bottoms(const upk_static_tree *tree, const upk_static_node *node,
                             const upk_static_items *source)
{
    for (int step = 0; step < 2; step++) {
        for (int i = 0; i < node->boxes.count; i++) {
            const upk_static_node *child = upk_static_node_at(tree, node->links[i]);
            if (child->boxes.bottom)
                source->prefetch(source->context, upk_bottom_items(child), upk_bottom_count(child),
                                 step);
        }
    }
}

static void fit_node(const upk_static_tree *tree, upk_static_node *node,
                     const upk_static_items *source, upk_bounds *all)
{
    UPK_COUNT(nodes, 1);
    upk_bounds children[UPK_TREE_WIDTH];
    if (node->boxes.bottom) {
        bound_leaves(node, source, children);
    } else {
        if (source->prefetch)
            prefetch_bottoms(tree, node, source);
        for (int i = 0; i < node->boxes.count; i++)
            fit_node(tree, upk_static_node_at(tree, node->links[i]), source, &children[i]);
    }
    set_boxes(node, children, all);
}

void upk_static_refit(upk_static_tree *tree, const upk_static_items *source)
{
    if (tree->words.count)
        fit_node(tree, upk_static_node_at(tree, 0), source, &tree->bounds);
}
