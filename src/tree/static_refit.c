/* Gives a static tree's nodes their boxes. */
#include "base/checks.h"
#include "tree/quantise.h"
#include "tree/static.h"

/* The grid starts a little below the bounds, so that low sides too can round outwards. On an axis
 * along which the node is flat, the step is small but far from denormal. */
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

void upk_static_set_boxes(upk_static_node *node, const upk_bounds *children, upk_bounds *all)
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
    /* One loop covers all the leaves, since the end of a short loop for each would be
     * mispredicted. */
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
    upk_static_set_boxes(node, children, all);
}

void upk_static_refit(upk_static_tree *tree, const upk_static_items *source)
{
    if (tree->words.count)
        fit_node(tree, upk_static_node_at(tree, 0), source, &tree->bounds);
}

/* Bounds a node by its own child boxes. The parent's box for the node is not used, because
 * quantising that again would enlarge it with each refit. */
static upk_bounds bounds_of_node(const upk_static_node *node)
{
    upk_box all = UPK_NO_BOX;
    for (int i = 0; i < node->boxes.count; i++) {
        upk_box box = upk_child_box(&node->boxes, upk_widen(node->origin), i);
        upk_box_add(&all, &box);
    }
    upk_bounds bounds = {0};
    for (int axis = 0; axis < 3; axis++) {
        bounds.low[axis] = nextafterf((float)all.low[axis], -INFINITY);
        bounds.high[axis] = nextafterf((float)all.high[axis], INFINITY);
    }
    return bounds;
}

typedef struct partial_refit {
    const upk_static_tree *tree;
    const upk_static_items *source;
    upk_subtree_changed *has_changed;
    const void *context;
} partial_refit;

static void fit_changed_node(const partial_refit *it, uint32_t link, uint32_t end, upk_bounds *all)
{
    upk_static_node *node = upk_static_node_at(it->tree, link);
    if (node->boxes.bottom) {
        fit_node(it->tree, node, it->source, all);
        return;
    }
    UPK_COUNT(nodes, 1);
    upk_bounds children[UPK_TREE_WIDTH];
    for (int i = 0; i < node->boxes.count; i++) {
        uint32_t child = node->links[i],
                 next = i + 1 < node->boxes.count ? node->links[i + 1] : end;
        upk_box box = upk_child_box(&node->boxes, upk_widen(node->origin), i);
        if (it->has_changed(it->context, child, next, &box))
            fit_changed_node(it, child, next, &children[i]);
        else
            children[i] = bounds_of_node(upk_static_node_at(it->tree, child));
    }
    upk_static_set_boxes(node, children, all);
}

void upk_static_refit_some(upk_static_tree *tree, const upk_static_items *source,
                           upk_subtree_changed *has_changed, const void *context)
{
    if (tree->words.count)
        fit_changed_node(&(partial_refit){tree, source, has_changed, context}, 0,
                         (uint32_t)tree->words.count, &tree->bounds);
}
