/* A node's eight boxes are tested at once by the slab method, in floats. Every number is relative
 * to the node or to a point of the line near it, so rounding follows their sizes and not their
 * coordinates. What is left is covered as in Ize, "Robust BVH Ray Traversal" (2013): a box counts
 * as touched if the line leaves it a few parts in a million before it enters. */
#include "tree/cast.h"

#include "base/checks.h"
#include "simd/simd.h"

enum {
    CAST_STACK = 128
};

#define EXIT_MARGIN (1 + 0x1p-20F)

/* The line, from where it enters a subtree and in units of that subtree's size. It crosses the
 * plane at a coordinate c where its parameter is (c - base) * inverse + shift. */
typedef struct slab_line {
    double base[3];      /* for the origins of a dynamic tree */
    float float_base[3]; /* for those of a static one; the shifts make up its rounding */
    float inverse[3];
    float shifts[2][3];     /* for the sides where it enters, and where it leaves */
    size_t sides[2][3];     /* where in a node's `sides` those are */
    float end;              /* it starts at 0 */
    float size;             /* of a unit, in space */
    double start, per_unit; /* the parameter here is (s - start) * per_unit */
} slab_line;

static UPK_INLINE void shorten_slab_line(slab_line *line, double s)
{
    double end = (s - line->start + 0x1p-44 * fabs(line->start)) * line->per_unit * EXIT_MARGIN;
    line->end = end >= 0 ? (float)end + 1e-30F : -1;
}

/* `corner` is the origin of the subtree's root. False if the ray passes that node by. */
static UPK_INLINE bool init_slab_line(slab_line *line, const upk_tree_ray *ray,
                                      const upk_child_boxes *root, upk_vec3 corner, bool dynamic)
{
    const double from[3] = {ray->from.x, ray->from.y, ray->from.z},
                 along[3] = {ray->along.x, ray->along.y, ray->along.z},
                 low[3] = {corner.x, corner.y, corner.z};
    double speed = upk_taxicab_length(ray->along), size = 0, inverse[3];
    /* For what doubles have lost, here and in whoever made the line. */
    double margin = 0x1p-44 * upk_taxicab_length(ray->from) + 1e-19;
    double enter = ray->start, leave = ray->end;
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        double half = 128 * upk_step_size(root, axis), reach = half * (1 + 0x1p-20) + margin;
        double rate = 1 / UPK_MAX(fabs(along[axis]), 0x1p-60 * speed);
        inverse[axis] = copysign(rate, along[axis]);
        double middle = (low[axis] + half - from[axis]) * inverse[axis];
        enter = UPK_MAX(middle - reach * rate, enter);
        leave = UPK_MIN(middle + reach * rate, leave);
        size += half;
    }
    if (!(enter <= leave))
        return false;

    line->size = (float)(size + margin);
    line->start = enter;
    line->per_unit = speed / (size + margin);
    margin += 0x1p-44 * fabs(enter) * speed;
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        double base = from[axis] + enter * along[axis], rate = inverse[axis] * line->per_unit;
        line->base[axis] = base;
        line->float_base[axis] = (float)base;
        double shift = dynamic ? 0 : (line->float_base[axis] - base) * rate;
        line->inverse[axis] = (float)rate;
        line->shifts[0][axis] = (float)(shift - margin * fabs(rate));
        line->shifts[1][axis] = (float)(shift + margin * fabs(rate));
        size_t backwards = rate < 0;
        line->sides[0][axis] = (3 * backwards + (size_t)axis) * UPK_TREE_WIDTH;
        line->sides[1][axis] = (3 - 3 * backwards + (size_t)axis) * UPK_TREE_WIDTH;
    }
    shorten_slab_line(line, ray->end);
    return true;
}

/* Either kind of node starts with its boxes. */
static UPK_INLINE const upk_child_boxes *boxes_at(const void *nodes, uint32_t link, bool dynamic)
{
    return dynamic ? &((const upk_dynamic_node *)nodes)[link].boxes
                   : (const upk_child_boxes *)((const uint32_t *)nodes + link);
}

static UPK_INLINE const uint32_t *links_of(const upk_child_boxes *boxes, bool dynamic)
{
    return dynamic ? ((const upk_dynamic_node *)boxes)->links
                   : ((const upk_static_node *)boxes)->links;
}

static UPK_INLINE upk_vec3 origin_of(const upk_child_boxes *boxes, bool dynamic)
{
    return dynamic ? ((const upk_dynamic_node *)boxes)->origin
                   : upk_widen(((const upk_static_node *)boxes)->origin);
}

static UPK_INLINE void prefetch_node(const void *nodes, uint32_t link, bool dynamic)
{
    if (dynamic && link & UPK_ITEM_LINK)
        return;
    const char *node = (const char *)boxes_at(nodes, link, dynamic);
    UPK_PREFETCH(node);
    UPK_PREFETCH(node + 64);
    if (!dynamic)
        UPK_PREFETCH(node + 128);
}

/* Floats that are not negative order as their bits do, and integers are compared sooner. */
static UPK_INLINE int32_t order_of(float parameter)
{
    int32_t bits;
    memcpy(&bits, &parameter, sizeof bits);
    return bits;
}

typedef struct cast_entry {
    int32_t order;
    uint32_t link;
} cast_entry;

/* Returns the nearest of two or more touched children, and pushes the others, the nearer last. */
static UPK_INLINE uint32_t choose_child(const void *nodes, const uint32_t *links, uint32_t touched,
                                        const float *entries, cast_entry **top, bool dynamic)
{
    /* The lowest bits of an order are given up for the child's number. */
    const int32_t low = UPK_TREE_WIDTH - 1;
    int32_t child = upk_lowest_bit(touched), nearest = (order_of(entries[child]) & ~low) | child;
    for (const cast_entry *base = *top; (touched &= touched - 1);) {
        child = upk_lowest_bit(touched);
        int32_t other = (order_of(entries[child]) & ~low) | child,
                farther = UPK_MAX(nearest, other);
        nearest = UPK_MIN(nearest, other);
        cast_entry pushed = {farther & ~low, links[farther & low]}, *place = (*top)++;
        prefetch_node(nodes, pushed.link, dynamic);
        for (; place > base && place[-1].order < pushed.order; place--)
            *place = place[-1];
        *place = pushed;
    }
    return links[nearest & low];
}

/* Whether a node is so small, and so far along the line, that EXIT_MARGIN swells its boxes. */
static UPK_INLINE bool is_too_fine(const upk_child_boxes *boxes, const slab_line *line, float entry)
{
    float step = upk_step_size(boxes, 0) + upk_step_size(boxes, 1) + upk_step_size(boxes, 2);
    return (entry + 0x1p-60F) * line->size * 0x1p-21F > step;
}

/* The items of a bottom node's touched leaves, a bit each. */
static UPK_INLINE uint64_t items_of_leaves(const upk_static_node *node, uint32_t touched)
{
    uint64_t items = 0;
    for (; touched; touched &= touched - 1) {
        int leaf = upk_lowest_bit(touched);
        items |=
            ((uint64_t)1 << upk_leaf_end(node, leaf)) - ((uint64_t)1 << upk_leaf_start(node, leaf));
    }
    return items;
}

#define UPK_KERNELS "tree/cast_kernels.h"
#include "simd/each_width.h"

void upk_static_cast(const upk_static_tree *tree, upk_tree_ray *ray)
{
    if (tree->words.count)
        UPK_DISPATCH(cast_static)(tree->words.at, 0, ray);
}

void upk_dynamic_cast(const upk_dynamic_tree *tree, upk_tree_ray *ray)
{
    if (upk_dynamic_count(tree))
        UPK_DISPATCH(cast_dynamic)(tree->nodes.at, 0, ray);
}
