/* Casts a ray through either BVH.
 *
 * A node's eight boxes are tested at once by the slab method, in floats. Every number is relative
 * to the node or to a nearby point of the ray, so the rounding error depends on their sizes and not
 * on their distance from the origin. The remaining error is covered as in Ize, "Robust BVH Ray
 * Traversal" (2013): a box counts as touched even if the ray's exit comes a few parts in a million
 * before its entry. */
#include "tree/cast.h"

#include "base/checks.h"
#include "simd/simd.h"

enum {
    CAST_STACK = 128
};

#define EXIT_MARGIN (1 + 0x1p-20F)

/* A ray prepared for slab tests in one subtree. It starts shortly before the subtree, and its
 * parameter is in units of the subtree's size. It crosses the plane at coordinate c at the
 * parameter (c - base) * inverse + shift. Each of these terms has a value for each axis, and the
 * arrays of floats are padded to a vector. */
typedef struct slab_line {
    upk_vec3 base;       /* subtracted from a dynamic tree's node origins */
    float float_base[4]; /* the same for a static tree; `shift` corrects its rounding */
    float inverse[4], shift[4];
    size_t sides[2][3];     /* offsets into a node's `sides` of the entry and exit planes */
    float end;              /* the parameter runs from 0 to this */
    float size;             /* of the subtree, in the tree's own units */
    double start, per_unit; /* the parameter here is (s - start) * per_unit */
} slab_line;

static UPK_INLINE void shorten_slab_line(slab_line *line, double s)
{
    double end = (s - line->start + 0x1p-44 * fabs(line->start)) * line->per_unit;
    line->end = (float)end * EXIT_MARGIN + 1e-30F;
}

static UPK_INLINE upk_xyz narrow_to_xyz(upk_vec3 v)
{
    return upk_xyz_make((float)v.x, (float)v.y, (float)v.z, 1);
}

static UPK_INLINE float size_of_grid(const upk_child_boxes *boxes)
{
    return 256 * (upk_step_size(boxes, 0) + upk_step_size(boxes, 1) + upk_step_size(boxes, 2));
}

/* `corner` is the origin of the subtree's root. False if the ray stays far from that node. */
static UPK_INLINE bool init_slab_line(slab_line *line, const upk_tree_ray *ray,
                                      const upk_child_boxes *root, upk_vec3 corner)
{
    double size = line->size = size_of_grid(root) + 1e-19F;
    double square = upk_dot(ray->along, ray->along), speed = upk_taxicab_length(ray->along);
    double closest = upk_dot(upk_sub(corner, ray->from), ray->along);
    line->start = UPK_MAX((closest - size * speed) * (1 / square), ray->start);
    upk_vec3 base = line->base = upk_step(ray->from, ray->along, line->start);
    if (!(upk_taxicab_length(upk_sub(base, corner)) <= 8 * size))
        return false;
    line->per_unit = speed / size;
    shorten_slab_line(line, ray->end);

    /* On an axis that the ray does not move along, the inverse is clamped to a huge finite
     * value. */
    upk_xyz most = upk_xyz_splat(0x1p60F), zero = upk_xyz_splat(0);
    upk_xyz inverse =
        upk_xyz_div(upk_xyz_splat(1), narrow_to_xyz(upk_scale(ray->along, 1 / speed)));
    inverse = upk_xyz_mul(upk_xyz_max(upk_xyz_min(inverse, most), upk_xyz_sub(zero, most)),
                          upk_xyz_splat(1 / line->size));
    upk_vec3 rounded = {(float)base.x, (float)base.y, (float)base.z};
    upk_xyz_store_padded(line->float_base, narrow_to_xyz(base));
    upk_xyz_store_padded(line->inverse, inverse);
    upk_xyz_store_padded(line->shift, upk_xyz_mul(narrow_to_xyz(upk_sub(rounded, base)), inverse));

    uint32_t backwards = upk_xyz_bits(upk_xyz_less(inverse, zero));
    UPK_UNROLL
    for (size_t axis = 0; axis < 3; axis++) {
        size_t to_high = (size_t)(backwards >> axis & 1) * 3 * UPK_TREE_WIDTH;
        line->sides[0][axis] = axis * UPK_TREE_WIDTH + to_high;
        line->sides[1][axis] = (3 + axis) * UPK_TREE_WIDTH - to_high;
    }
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
    _Static_assert(sizeof(upk_dynamic_node) > 64 &&
                       sizeof(upk_static_node) + UPK_SPARE_WORDS * sizeof(uint32_t) > 128,
                   "these addresses can be read");
    const char *node = (const char *)boxes_at(nodes, link, dynamic);
    UPK_PREFETCH_READABLE(node);
    UPK_PREFETCH_READABLE(node + 64);
    if (!dynamic)
        UPK_PREFETCH_READABLE(node + 128);
}

/* Floats that are not negative have the same order as their bits, and integers compare faster. */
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

/* Returns the nearest of two or more touched children, and pushes the others, far to near. */
static UPK_INLINE uint32_t choose_child(const void *nodes, const uint32_t *links, uint32_t touched,
                                        const float *entries, cast_entry **top, bool dynamic)
{
    /* The child's index replaces the lowest bits of its sort key. */
    const int32_t low = UPK_TREE_WIDTH - 1;
    int32_t child = upk_lowest_bit(touched), nearest = (order_of(entries[child]) & ~low) | child;
    prefetch_node(nodes, links[child], dynamic);
    for (const cast_entry *base = *top; (touched &= touched - 1);) {
        child = upk_lowest_bit(touched);
        prefetch_node(nodes, links[child], dynamic);
        int32_t other = (order_of(entries[child]) & ~low) | child,
                farther = UPK_MAX(nearest, other);
        nearest = UPK_MIN(nearest, other);
        cast_entry pushed = {farther & ~low, links[farther & low]}, *place = (*top)++;
        for (; place > base && place[-1].order < pushed.order; place--)
            *place = place[-1];
        *place = pushed;
    }
    return links[nearest & low];
}

/* Whether a node is so small, and so far along the ray, that the slab test's relative margin
 * inflates its boxes. Many children then count as touched. */
static UPK_INLINE bool is_too_fine(const upk_child_boxes *boxes, const slab_line *line,
                                   uint32_t touched, const float *entries)
{
    touched &= touched - 1;
    return (touched & (touched - 1)) &&
           (entries[upk_lowest_bit(touched)] + 0x1p-60F) * line->size * 0x1p-13F >
               size_of_grid(boxes);
}

/* A bit mask of the items in a bottom node's touched leaves. It goes through all eight, because a
 * loop over only the touched ones would be mispredicted. */
static UPK_INLINE uint64_t items_of_leaves(const upk_static_node *node, uint32_t touched)
{
    uint64_t items = 0;
    uint64_t start = 1;
    UPK_UNROLL
    for (int leaf = 0; leaf < UPK_TREE_WIDTH; leaf++) {
        uint64_t end = (uint64_t)1 << (upk_leaf_end(node, leaf) & 63);
        items |= (end - start) & -(uint64_t)(touched >> leaf & 1);
        start = end;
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
