/* Allocates the nodes of a dynamic tree, and fits their grids and boxes. */
#include "tree/dynamic_nodes.h"

#include "base/checks.h"
#include "tree/quantise.h"

uint32_t upk_node_take(upk_dynamic_tree *tree)
{
    uint32_t index = tree->first_free;
    if (tree->free_count) {
        tree->free_count--;
        tree->first_free = tree->nodes.at[index].place;
    } else {
        UPK_ASSERT(tree->nodes.count < tree->nodes.capacity);
        index = (uint32_t)tree->nodes.count++;
    }
    tree->nodes.at[index] = (upk_dynamic_node){0};
    return index;
}

void upk_node_give_back(upk_dynamic_tree *tree, uint32_t index)
{
    tree->nodes.at[index].place = tree->first_free;
    tree->first_free = index;
    tree->free_count++;
}

static upk_box box_of_node(const upk_dynamic_node *node)
{
    const upk_child_boxes *boxes = &node->boxes;
    upk_child_boxes all = *boxes;
    for (int i = 1; i < boxes->count; i++) {
        UPK_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            all.sides[0][axis][0] = UPK_MIN(all.sides[0][axis][0], boxes->sides[0][axis][i]);
            all.sides[1][axis][0] = UPK_MAX(all.sides[1][axis][0], boxes->sides[1][axis][i]);
        }
    }
    return upk_child_box(&all, node->origin, 0);
}

upk_sah_entry upk_node_entry(const upk_dynamic_tree *tree, const upk_dynamic_items *source,
                             uint32_t link)
{
    if (link & UPK_ITEM_LINK)
        return (upk_sah_entry){source->bound(source->context, link ^ UPK_ITEM_LINK), link, 1};
    return (upk_sah_entry){box_of_node(&tree->nodes.at[link]), link, tree->nodes.at[link].items};
}

uint32_t upk_node_read(const upk_dynamic_tree *tree, const upk_dynamic_items *source,
                       uint32_t index, upk_sah_entry *children)
{
    const upk_dynamic_node *node = &tree->nodes.at[index];
    uint32_t count = node->boxes.count;
    for (uint32_t i = 0; i < count; i++)
        children[i] = upk_node_entry(tree, source, node->links[i]);
    return count;
}

/* How far a grid reaches beyond its children along each axis, so that they have room to move. */
static void find_slack(const upk_box *box, double slack[3])
{
    double longest = 1e-24;
    for (int axis = 0; axis < 3; axis++)
        longest = UPK_MAX(box->high[axis] - box->low[axis], longest);
    for (int axis = 0; axis < 3; axis++)
        slack[axis] =
            (box->high[axis] - box->low[axis]) / 4 + longest / 32 + 0x1p-44 * fabs(box->low[axis]);
}

bool upk_node_set_box(upk_dynamic_node *node, int child, const upk_box *box)
{
    upk_child_boxes *boxes = &node->boxes;
    upk_vec3 at = node->origin;
    upk_xyz step =
        upk_xyz_make(upk_step_size(boxes, 0), upk_step_size(boxes, 1), upk_step_size(boxes, 2), 1);
    upk_xyz low = upk_xyz_make((float)(box->low[0] - at.x), (float)(box->low[1] - at.y),
                               (float)(box->low[2] - at.z), 1);
    upk_xyz high = upk_xyz_make((float)(box->high[0] - at.x), (float)(box->high[1] - at.y),
                                (float)(box->high[2] - at.z), 1);
    return upk_quantise(boxes, child, upk_xyz_div(low, step), upk_xyz_div(high, step));
}

void upk_node_link(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t place,
                   uint32_t link)
{
    tree->nodes.at[place / UPK_TREE_WIDTH].links[place % UPK_TREE_WIDTH] = link;
    if (link & UPK_ITEM_LINK)
        source->places[link ^ UPK_ITEM_LINK] = place;
    else
        tree->nodes.at[link].place = place;
}

void upk_node_write(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index,
                    const upk_sah_entry *children, uint32_t count)
{
    UPK_ASSERT(count > 0 && count <= UPK_TREE_WIDTH);
    UPK_COUNT(nodes, 1);
    upk_dynamic_node *node = &tree->nodes.at[index];
    upk_box all = upk_sah_bound(children, count);
    double slack[3];
    find_slack(&all, slack);
    node->origin = (upk_vec3){all.low[0] - slack[0], all.low[1] - slack[1], all.low[2] - slack[2]};
    for (int axis = 0; axis < 3; axis++)
        upk_set_step_size(&node->boxes, axis,
                          (float)(all.high[axis] - all.low[axis] + 2 * slack[axis]));

    node->boxes.count = (uint8_t)count;
    node->items = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool fits = upk_node_set_box(node, (int)i, &children[i].box);
        UPK_ASSERT(fits);
        upk_node_link(tree, source, index * UPK_TREE_WIDTH + i, children[i].link);
        node->items += children[i].items;
    }
}

static void fit_grid(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index)
{
    upk_sah_entry children[UPK_TREE_WIDTH];
    upk_node_write(tree, source, index, children, upk_node_read(tree, source, index, children));
}

/* This happens when a distant child has been removed, which leaves the others quantised far too
 * coarsely. */
static bool grid_is_too_large(const upk_dynamic_node *node, const upk_box *box)
{
    double slack[3];
    find_slack(box, slack);
    bool too_large = false;
    for (int axis = 0; axis < 3; axis++)
        too_large |= 128 * upk_step_size(&node->boxes, axis) >
                     box->high[axis] - box->low[axis] + 2 * slack[axis];
    return too_large;
}

void upk_node_refit_upwards(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index)
{
    for (;;) {
        UPK_COUNT(nodes, 1);
        const upk_dynamic_node *node = &tree->nodes.at[index];
        upk_box box = box_of_node(node);
        if (grid_is_too_large(node, &box)) {
            fit_grid(tree, source, index);
            box = box_of_node(node);
        }
        if (index == 0)
            return;

        index = node->place / UPK_TREE_WIDTH;
        upk_dynamic_node *parent = &tree->nodes.at[index];
        upk_child_boxes before = parent->boxes;
        if (!upk_node_set_box(parent, (int)(node->place % UPK_TREE_WIDTH), &box))
            fit_grid(tree, source, index);
        else if (!memcmp(before.sides, parent->boxes.sides, sizeof before.sides))
            return;
    }
}
