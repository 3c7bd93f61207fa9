/* The way through a tree within planes. */
#include "scene/tree.h"

typedef struct tree_walker {
    const upk_tree *tree;
    const upk_tree_sweep *sweep;
    double margin;
} tree_walker;

/* The least and the greatest that a function is in each child's box. */
static void span_children(const upk_tree_node *node, upk_row row, double margin,
                          double least[UPK_TREE_WIDTH], double most[UPK_TREE_WIDTH])
{
    const double normal[3] = {row.n.x, row.n.y, row.n.z};
    double at_origin = upk_row_at(row, upk_widen(node->origin));
    double error = margin * (fabs(row.n.x) + fabs(row.n.y) + fabs(row.n.z));
    for (int i = 0; i < UPK_TREE_WIDTH; i++) {
        least[i] = at_origin - error;
        most[i] = at_origin + error;
    }
    for (int axis = 0; axis < 3; axis++) {
        double rate = normal[axis] * upk_node_step(node, axis);
        const uint8_t *lesser = node->sides[rate < 0][axis],
                      *greater = node->sides[rate >= 0][axis];
        for (int i = 0; i < UPK_TREE_WIDTH; i++) {
            least[i] += rate * lesser[i];
            most[i] += rate * greater[i];
        }
    }
}

static upk_vec3 child_corner(const upk_tree_node *node, int side, int child, double margin)
{
    double corner[3];
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = node->origin[axis] +
                       (double)upk_node_step(node, axis) * node->sides[side][axis][child] +
                       (side ? margin : -margin);
    return (upk_vec3){corner[0], corner[1], corner[2]};
}

static void order_children(const upk_tree_node *node, upk_vec3 forward, int *children, int count)
{
    double least[UPK_TREE_WIDTH], most[UPK_TREE_WIDTH];
    span_children(node, (upk_row){forward}, 0, least, most);
    for (int i = 1; i < count; i++) {
        int child = children[i], place = i;
        for (; place && least[children[place - 1]] > least[child]; place--)
            children[place] = children[place - 1];
        children[place] = child;
    }
}

/* `cutting` has a bit for each plane that the node is not wholly within. */
static bool walk_node(const tree_walker *walker, const upk_tree_node *node, uint32_t cutting)
{
    const upk_tree_sweep *sweep = walker->sweep;
    uint32_t outside = 0, cut_by[UPK_TREE_WIDTH] = {0};
    for (; cutting; cutting &= cutting - 1) {
        int plane = upk_lowest_bit(cutting);
        double least[UPK_TREE_WIDTH], most[UPK_TREE_WIDTH];
        span_children(node, sweep->planes[plane], walker->margin, least, most);
        for (int i = 0; i < UPK_TREE_WIDTH; i++) {
            outside |= (uint32_t)(most[i] < 0) << i;
            cut_by[i] |= (uint32_t)(least[i] < 0) << plane;
        }
    }
    int children[UPK_TREE_WIDTH], count = 0;
    for (int i = 0; i < node->count; i++)
        if (!(outside >> i & 1))
            children[count++] = i;

    /* Leaves side by side are one run of items. */
    for (int i = 0, last = 0; node->bottom && i < count; i = ++last) {
        while (last + 1 < count && children[last + 1] == children[last] + 1)
            last++;
        uint32_t start = upk_leaf_start(node, children[i]);
        if (!sweep->visit(sweep->context, walker->tree->items.at + node->first + start,
                          node->ends[children[last]] - start))
            return false;
    }
    if (node->bottom)
        return true;

    order_children(node, sweep->forward, children, count);
    for (int i = 0; i < count; i++) {
        int child = children[i];
        bool enter = !sweep->enter ||
                     sweep->enter(sweep->context, child_corner(node, 0, child, walker->margin),
                                  child_corner(node, 1, child, walker->margin));
        if (enter && !walk_node(walker, &walker->tree->nodes.at[node->first + (uint32_t)child],
                                cut_by[child]))
            return false;
    }
    return true;
}

bool upk_tree_walk(const upk_tree *tree, const upk_tree_sweep *sweep)
{
    if (!tree->nodes.count || upk_bounds_are_empty(&tree->bounds))
        return true;
    tree_walker walker = {tree, sweep, upk_bounds_margin(&tree->bounds)};
    return walk_node(&walker, tree->nodes.at, upk_low_bits(6));
}
