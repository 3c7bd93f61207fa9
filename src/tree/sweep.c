/* Each plane is taken to a node's origin in doubles, and from there to its eight boxes in floats. A
 * plane that a node is wholly within is not tested again below it. */
#include "tree/sweep.h"

#include "base/checks.h"
#include "simd/simd.h"

typedef struct sweep_plane {
    upk_row row; /* with a normal of about unit length, which floats can hold */
    float normal[3], magnitudes[3];
} sweep_plane;

typedef struct tree_sweeper {
    const upk_sweep *sweep;
    sweep_plane planes[UPK_SWEEP_PLANES], forward;
} tree_sweeper;

typedef struct child_classes {
    uint32_t touched;             /* a bit for each child */
    uint64_t cut;                 /* the same for each plane in turn: those that it cuts */
    float depths[UPK_TREE_WIDTH]; /* where each begins, going forward */
} child_classes;

#define UPK_KERNELS "tree/sweep_kernels.h"
#include "simd/each_width.h"

/* False if it has no direction. */
static bool init_sweep_plane(sweep_plane *plane, upk_row row)
{
    double length = upk_taxicab_length(row.n);
    bool has_direction = length > 1e-100;
    double scale = has_direction ? 1 / length : 0;
    upk_vec3 n = upk_scale(row.n, scale);
    double d = has_direction ? row.d * scale : 0;
    *plane = (sweep_plane){{n, d + 0x1p-44 * fabs(d)}, {(float)n.x, (float)n.y, (float)n.z}};
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++)
        plane->magnitudes[axis] = fabsf(plane->normal[axis]);
    return has_direction;
}

/* Returns the planes that have to be tested, a bit each. One with no direction keeps all or
 * nothing, and is left to the visits. */
static uint32_t init_sweeper(tree_sweeper *sweeper, const upk_sweep *sweep)
{
    uint32_t cutting = 0;
    sweeper->sweep = sweep;
    for (int i = 0; i < UPK_SWEEP_PLANES; i++)
        cutting |= (uint32_t)init_sweep_plane(&sweeper->planes[i], sweep->planes[i]) << i;
    init_sweep_plane(&sweeper->forward, (upk_row){sweep->forward});
    return cutting;
}

static uint32_t planes_that_cut(const child_classes *classes, int child)
{
    /* The product gathers the lowest bit of each byte in the top one. */
    return (uint32_t)((classes->cut >> child & 0x0101010101010101U) * 0x0102040810204080U >> 56);
}

/* Lists the touched children, the nearest first, and returns how many there are. */
static int order_children(const child_classes *classes, int children[UPK_TREE_WIDTH])
{
    int count = 0;
    for (uint32_t left = classes->touched; left; left &= left - 1) {
        int child = upk_lowest_bit(left), place = count++;
        for (; place && classes->depths[children[place - 1]] > classes->depths[child]; place--)
            children[place] = children[place - 1];
        children[place] = child;
    }
    return count;
}

static bool should_enter(const upk_sweep *sweep, const upk_child_boxes *boxes, upk_vec3 origin,
                         int child)
{
    if (!sweep->enter)
        return true;
    upk_box box = upk_child_box(boxes, origin, child);
    return sweep->enter(sweep->context, &box);
}

static bool visit_leaves(const upk_sweep *sweep, const upk_static_node *node, uint32_t touched)
{
    if (touched == (1U << node->boxes.count) - 1)
        return sweep->visit(sweep->context, upk_bottom_items(node), upk_bottom_count(node));
    uint32_t items[UPK_TREE_BATCH], count = 0;
    for (; touched; touched &= touched - 1) {
        int leaf = upk_lowest_bit(touched);
        for (uint32_t i = upk_leaf_start(node, leaf); i < upk_leaf_end(node, leaf); i++)
            items[count++] = upk_bottom_items(node)[i];
    }
    return !count || sweep->visit(sweep->context, items, count);
}

/* As far as a full bottom node reaches. */
static UPK_INLINE void prefetch_static_node(const upk_static_tree *tree, uint32_t link)
{
    UPK_UNROLL
    for (size_t line = 0; line < 4; line++)
        UPK_PREFETCH_BEYOND(tree->words.at + link, 64 * line);
}

static bool visit_subtree(const upk_sweep *sweep, const upk_static_tree *tree, uint32_t link)
{
    UPK_COUNT(nodes, 1);
    const upk_static_node *node = upk_static_node_at(tree, link);
    if (node->boxes.bottom)
        return sweep->visit_all(sweep->context, upk_bottom_items(node), upk_bottom_count(node));
    for (int child = 0; child < node->boxes.count; child++)
        prefetch_static_node(tree, node->links[child]);
    for (int child = 0; child < node->boxes.count; child++)
        if (!visit_subtree(sweep, tree, node->links[child]))
            return false;
    return true;
}

static bool sweep_static_node(const tree_sweeper *sweeper, const upk_static_tree *tree,
                              uint32_t link, uint32_t cutting)
{
    const upk_sweep *sweep = sweeper->sweep;
    const upk_static_node *node = upk_static_node_at(tree, link);
    upk_vec3 origin = upk_sub(upk_widen(node->origin), sweep->base);
    child_classes classes;
    UPK_DISPATCH(classify_children)(sweeper, &node->boxes, origin, cutting, &classes);
    if (node->boxes.bottom)
        return visit_leaves(sweep, node, classes.touched);

    int children[UPK_TREE_WIDTH], count = order_children(&classes, children);
    for (int i = 0; i < count; i++)
        prefetch_static_node(tree, node->links[children[i]]);
    bool going = true;
    for (const int *child = children; going && child < children + count; child++) {
        uint32_t below = node->links[*child];
        if (should_enter(sweep, &node->boxes, origin, *child))
            going =
                sweep->takes_all && sweep->takes_all(sweep->context)
                    ? visit_subtree(sweep, tree, below)
                    : sweep_static_node(sweeper, tree, below, planes_that_cut(&classes, *child));
    }
    return going;
}

static bool sweep_dynamic_node(const tree_sweeper *sweeper, const upk_dynamic_tree *tree,
                               uint32_t index, uint32_t cutting)
{
    const upk_sweep *sweep = sweeper->sweep;
    const upk_dynamic_node *node = &tree->nodes.at[index];
    upk_vec3 origin = upk_sub(node->origin, sweep->base);
    child_classes classes;
    UPK_DISPATCH(classify_children)(sweeper, &node->boxes, origin, cutting, &classes);

    int children[UPK_TREE_WIDTH], count = order_children(&classes, children);
    bool going = true;
    for (const int *child = children; going && child < children + count; child++) {
        uint32_t link = node->links[*child];
        if (link & UPK_ITEM_LINK)
            going = sweep->visit(sweep->context, &(const uint32_t){link ^ UPK_ITEM_LINK}, 1);
        else if (should_enter(sweep, &node->boxes, origin, *child))
            going = sweep_dynamic_node(sweeper, tree, link, planes_that_cut(&classes, *child));
    }
    return going;
}

bool upk_sweep_enters(const upk_sweep *sweep, const upk_box *box)
{
    upk_vec3 centre = upk_box_centre(box), half = upk_box_half_size(box);
    upk_vec3 reach = upk_step(upk_scale(half, 1 + 0x1p-30), upk_abs(centre), 0x1p-40);
    for (const upk_row *plane = sweep->planes; plane < sweep->planes + UPK_SWEEP_PLANES; plane++)
        if (upk_row_at(*plane, centre) + upk_dot(upk_abs(plane->n), reach) <
            -0x1p-40 * fabs(plane->d))
            return false;
    return !sweep->enter || sweep->enter(sweep->context, box);
}

bool upk_static_sweep(const upk_static_tree *tree, const upk_sweep *sweep)
{
    tree_sweeper sweeper;
    return !tree->words.count ||
           sweep_static_node(&sweeper, tree, 0, init_sweeper(&sweeper, sweep));
}

bool upk_dynamic_sweep(const upk_dynamic_tree *tree, const upk_sweep *sweep)
{
    tree_sweeper sweeper;
    return !upk_dynamic_count(tree) ||
           sweep_dynamic_node(&sweeper, tree, 0, init_sweeper(&sweeper, sweep));
}
