/* Gives a tree's nodes their boxes. Each is rounded outwards to whole steps. Rounding within that
 * sum may still leave a box short by a few parts in 2^24, which the walks allow for. */
#include "scene/tree.h"

/* Nodes are fitted in the order of their items, so those to come are known this far and further. */
enum {
    AHEAD = 64
};

/* The last step is kept spare, so that rounding up cannot pass 255. */
static void set_steps(upk_tree_node *node, const upk_bounds *all, float slack)
{
    for (int axis = 0; axis < 3; axis++) {
        bool empty = upk_bounds_are_empty(all);
        float margin = empty ? 0 : slack * (all->high[axis] - all->low[axis]);
        node->origin[axis] = empty ? 0 : all->low[axis] - margin;
        float step = empty ? 0 : (all->high[axis] + margin - node->origin[axis]) / 254;
        step = UPK_MAX(step, 1e-37F);
        uint32_t bits;
        memcpy(&bits, &step, sizeof bits);
        node->step[axis] = (uint16_t)((bits >> 16) + 1);
    }
}

static void set_boxes(upk_tree_node *node, const upk_bounds children[UPK_TREE_WIDTH], float slack,
                      upk_bounds *all)
{
    *all = UPK_NO_BOUNDS;
    for (int i = 0; i < UPK_TREE_WIDTH; i++)
        upk_bounds_add(all, &children[i]);
    set_steps(node, all, slack);
    float origin[4] = {0}, per_step[4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = node->origin[axis];
        per_step[axis] = 1 / upk_node_step(node, axis);
    }
    for (int i = 0; i < UPK_TREE_WIDTH; i++) {
        /* Empty bounds come out inside out. */
        float low[4], high[4];
        for (int axis = 0; axis < 4; axis++) {
            low[axis] = (children[i].low[axis] - origin[axis]) * per_step[axis];
            high[axis] = (children[i].high[axis] - origin[axis]) * per_step[axis] + 1;
            low[axis] = UPK_MIN(low[axis], 255.0F);
            high[axis] = UPK_MAX(high[axis], 0.0F);
        }
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            node->sides[0][axis][i] = (uint8_t)(int)low[axis];
            node->sides[1][axis][i] = (uint8_t)(int)high[axis];
        }
    }
}

static upk_bounds child_box(const upk_tree_node *node, int child)
{
    upk_bounds box = UPK_NO_BOUNDS;
    for (int axis = 0; axis < 3 && node->sides[0][0][child] <= node->sides[1][0][child]; axis++) {
        float origin = node->origin[axis], step = upk_node_step(node, axis);
        box.low[axis] = origin + step * (float)node->sides[0][axis][child];
        box.high[axis] = origin + step * (float)node->sides[1][axis][child];
    }
    return box;
}

/* In a tree that stretches, a node's box holds its children's as they were rounded. So bounds that
 * a box holds are held by all above it, and a stretch can stop there. */
static void add_rounded_boxes(const upk_tree_node *node, upk_bounds *all)
{
    for (int i = 0; i < node->count; i++) {
        upk_bounds box = child_box(node, i);
        upk_bounds_add(all, &box);
    }
}

static void fit_node(upk_tree *tree, const upk_tree_source *source, upk_tree_node *node,
                     upk_bounds *all)
{
    upk_bounds children[UPK_TREE_WIDTH];
    for (int i = 0; i < UPK_TREE_WIDTH; i++)
        children[i] = UPK_NO_BOUNDS;
    if (node->bottom) {
        upk_bounds items[UPK_TREE_BATCH];
        const uint32_t *first = tree->items.at + node->first, count = node->ends[node->count - 1];
        if (source->prefetch && node->first + count + 2 * AHEAD <= tree->items.count)
            source->prefetch(source->context, first + AHEAD, first + AHEAD + AHEAD, count);
        source->bound(source->context, first, count, items);
        for (int item = 0, child = 0; child < node->count; child += ++item == node->ends[child])
            upk_bounds_add(&children[child], &items[item]);
    } else {
        for (uint32_t i = 0; i < node->count; i++)
            fit_node(tree, source, &tree->nodes.at[node->first + i], &children[i]);
    }
    set_boxes(node, children, source->slack, all);
    if (source->slack > 0)
        add_rounded_boxes(node, all);
}

void upk_tree_refit(upk_tree *tree, const upk_tree_source *source)
{
    tree->bounds = UPK_NO_BOUNDS;
    if (tree->nodes.count)
        fit_node(tree, source, tree->nodes.at, &tree->bounds);
}

void upk_tree_list_places(const upk_tree *tree, uint32_t *of_items, uint32_t *of_nodes)
{
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        const upk_tree_node *node = &tree->nodes.at[index];
        for (int child = 0; child < node->count; child++) {
            uint32_t place = index * UPK_TREE_WIDTH + (uint32_t)child;
            if (!node->bottom)
                of_nodes[node->first + (uint32_t)child] = place;
            for (uint32_t i = upk_leaf_start(node, child); node->bottom && i < node->ends[child];
                 i++)
                of_items[tree->items.at[node->first + i]] = place;
        }
    }
}

/* For bounds that the node's steps do not reach. They become all that the node now holds. */
static void stretch_steps(upk_tree_node *node, int child, upk_bounds *bounds, float slack)
{
    upk_bounds children[UPK_TREE_WIDTH];
    for (int i = 0; i < UPK_TREE_WIDTH; i++) {
        children[i] = child_box(node, i);
        for (int axis = 0; axis < 3; axis++) {
            /* Widened by more than rounding takes, since this may happen again and again. */
            float error = 0x1p-22F * (fabsf(node->origin[axis]) + 255 * upk_node_step(node, axis));
            children[i].low[axis] -= error;
            children[i].high[axis] += error;
        }
    }
    upk_bounds_add(&children[child], bounds);
    set_boxes(node, children, slack, bounds);
    add_rounded_boxes(node, bounds);
}

/* False if the child's box held the bounds already. Otherwise they become what its parent's must.
 */
static bool stretch_child(upk_tree_node *node, int child, upk_bounds *bounds, float slack)
{
    float low[3], high[3], room = INFINITY, steps_left = INFINITY;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float per_step = 1 / upk_node_step(node, axis), lowest = node->sides[0][axis][child],
              highest = node->sides[1][axis][child];
        float from = (bounds->low[axis] - node->origin[axis]) * per_step,
              to = (bounds->high[axis] - node->origin[axis]) * per_step;
        float least = UPK_MIN(from - lowest, highest - to), left = UPK_MIN(from, 254 - to);
        room = UPK_MIN(least, room);
        steps_left = UPK_MIN(left, steps_left);
        low[axis] = UPK_MIN(from, lowest);
        high[axis] = UPK_MAX(to + 1, highest);
    }
    if (room >= 0)
        return false;
    if (steps_left < 0) {
        stretch_steps(node, child, bounds, slack);
        return true;
    }
    for (int axis = 0; axis < 3; axis++) {
        node->sides[0][axis][child] = (uint8_t)low[axis];
        node->sides[1][axis][child] = (uint8_t)high[axis];
    }
    *bounds = child_box(node, child);
    return true;
}

void upk_tree_stretch(upk_tree *tree, const uint32_t *places_of_nodes, uint32_t place,
                      upk_bounds bounds, float slack)
{
    while (stretch_child(&tree->nodes.at[place / UPK_TREE_WIDTH], (int)(place % UPK_TREE_WIDTH),
                         &bounds, slack)) {
        if (place < UPK_TREE_WIDTH) {
            upk_bounds_add(&tree->bounds, &bounds);
            return;
        }
        place = places_of_nodes[place / UPK_TREE_WIDTH];
    }
}
