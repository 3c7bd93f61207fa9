/* The way through a tree along a line. */
#include "scene/tree.h"

#include "base/cpu.h"

/* The line in floats. It starts just before the tree and is measured in units of the tree's size,
 * so that neither a distant origin nor an extreme scale costs precision. It crosses the plane at a
 * coordinate c where its parameter is c * inverse + shifts. */
typedef struct slab_line {
    float inverse[3];
    float shifts[2][3]; /* with the margin, for the sides where it enters and where it leaves */
    size_t sides[2][3]; /* where in a node's `sides` those are */
    float start, end;
    double offset, per_unit; /* the parameter here is (s - offset) * per_unit */
} slab_line;

static UPK_INLINE bool init_slab_line(slab_line *line, const upk_bounds *bounds, upk_vec3 from,
                                      upk_vec3 along)
{
    upk_vec3 centre = upk_bounds_centre(bounds);
    upk_vec3 size = upk_sub(upk_widen(bounds->high), upk_widen(bounds->low));
    double margin = upk_bounds_margin(bounds);
    double unit = size.x + size.y + size.z + 4 * margin;
    line->per_unit = 1 / unit;
    line->offset = upk_dot(upk_sub(centre, from), along);
    from = upk_step(from, along, line->offset);
    upk_vec3 aside = upk_sub(from, centre);
    if (!(upk_dot(aside, aside) <= unit * unit))
        return false;
    line->offset -= unit / 2;

    const double start[3] = {from.x, from.y, from.z}, direction[3] = {along.x, along.y, along.z};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        double rate = line->per_unit / UPK_MAX(fabs(direction[axis]), 1e-9);
        size_t backwards = signbit(direction[axis]) != 0;
        line->inverse[axis] = (float)copysign(rate, direction[axis]);
        double shift = 0.5 - start[axis] * line->inverse[axis];
        line->shifts[0][axis] = (float)(shift - margin * rate);
        line->shifts[1][axis] = (float)(shift + margin * rate);
        line->sides[0][axis] = (3 * backwards + axis) * UPK_TREE_WIDTH;
        line->sides[1][axis] = (3 - 3 * backwards + axis) * UPK_TREE_WIDTH;
    }
    return true;
}

/* All of the tree lies between 0 and 1. */
static UPK_INLINE float slab_parameter(const slab_line *line, double s, double outwards)
{
    double value = (s - line->offset) * line->per_unit + outwards * 1e-6;
    value = UPK_MAX(value, 1e-9);
    return (float)UPK_MIN(value, 2.0);
}

/* Positive floats order as their bits do, and integers are compared sooner. */
static UPK_INLINE uint32_t order_of(float parameter)
{
    uint32_t bits;
    memcpy(&bits, &parameter, sizeof bits);
    return bits;
}

static UPK_INLINE const uint8_t *sides_of(const upk_tree_node *node, const slab_line *line,
                                          int side, int axis)
{
    return (const uint8_t *)node->sides + line->sides[side][axis];
}

/* Which children the line touches, a bit each, and where it enters them. */
#ifndef UPK_WASM
static UPK_INLINE uint32_t touch_children_portable(const upk_tree_node *node, const slab_line *line,
                                                   float entries[UPK_TREE_WIDTH])
{
    float exits[UPK_TREE_WIDTH];
    for (int i = 0; i < UPK_TREE_WIDTH; i++) {
        entries[i] = line->start;
        exits[i] = line->end;
    }
    for (int axis = 0; axis < 3; axis++) {
        float rate = upk_node_step(node, axis) * line->inverse[axis];
        float origin = node->origin[axis] * line->inverse[axis];
        float in = origin + line->shifts[0][axis], out = origin + line->shifts[1][axis];
        const uint8_t *first = sides_of(node, line, 0, axis),
                      *second = sides_of(node, line, 1, axis);
        for (int i = 0; i < UPK_TREE_WIDTH; i++) {
            entries[i] = UPK_MAX((float)first[i] * rate + in, entries[i]);
            exits[i] = UPK_MIN((float)second[i] * rate + out, exits[i]);
        }
    }
    uint32_t touched = 0;
    for (int i = 0; i < UPK_TREE_WIDTH; i++)
        touched |= (uint32_t)(entries[i] <= exits[i]) << i;
    return touched;
}
#else
/* Where the line crosses one side of four children, starting at `child`. */
static inline v128_t cross_sides_4(const upk_tree_node *node, const slab_line *line, int side,
                                   int axis, int child)
{
    const uint8_t *sides = sides_of(node, line, side, axis) + child;
    /* Each byte becomes the low byte of the float 2^23. Clang would convert lane by lane. */
    v128_t bias = wasm_f32x4_splat(0x1p23F);
    v128_t steps =
        wasm_f32x4_sub(wasm_i8x16_shuffle(wasm_v128_load32_splat(sides), bias, 0, 17, 18, 19, 1, 17,
                                          18, 19, 2, 17, 18, 19, 3, 17, 18, 19),
                       bias);
    float rate = upk_node_step(node, axis) * line->inverse[axis];
    float first = node->origin[axis] * line->inverse[axis] + line->shifts[side][axis];
    return wasm_f32x4_add(wasm_f32x4_mul(steps, wasm_f32x4_splat(rate)), wasm_f32x4_splat(first));
}

static UPK_INLINE uint32_t touch_children_wasm(const upk_tree_node *node, const slab_line *line,
                                               float entries[UPK_TREE_WIDTH])
{
    uint32_t touched = 0;
#pragma unroll
    for (int child = 0; child < UPK_TREE_WIDTH; child += 4) {
        v128_t entry = wasm_f32x4_splat(line->start), leave = wasm_f32x4_splat(line->end);
#pragma unroll
        for (int axis = 0; axis < 3; axis++) {
            entry = wasm_f32x4_pmax(entry, cross_sides_4(node, line, 0, axis, child));
            leave = wasm_f32x4_pmin(leave, cross_sides_4(node, line, 1, axis, child));
        }
        wasm_v128_store(entries + child, entry);
        touched |= (uint32_t)wasm_i32x4_bitmask(wasm_f32x4_le(entry, leave)) << child;
    }
    return touched;
}
#endif

#ifdef UPK_AVX2
/* Where the line crosses one side of all the children. */
UPK_AVX2 static UPK_INLINE __m256 cross_sides_8(const upk_tree_node *node, const slab_line *line,
                                                int side, int axis)
{
    __m256 inverse = _mm256_set1_ps(line->inverse[axis]);
    __m256i step = _mm256_slli_epi32(_mm256_set1_epi16((short)node->step[axis]), 16);
    __m128i bytes = _mm_loadl_epi64((const __m128i *)sides_of(node, line, side, axis));
    return _mm256_fmadd_ps(_mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(bytes)),
                           _mm256_mul_ps(_mm256_castsi256_ps(step), inverse),
                           _mm256_fmadd_ps(_mm256_set1_ps(node->origin[axis]), inverse,
                                           _mm256_set1_ps(line->shifts[side][axis])));
}

UPK_AVX2 static UPK_INLINE uint32_t touch_children_avx2(const upk_tree_node *node,
                                                        const slab_line *line,
                                                        float entries[UPK_TREE_WIDTH])
{
    __m256 entry = _mm256_max_ps(
        _mm256_max_ps(cross_sides_8(node, line, 0, 0), _mm256_set1_ps(line->start)),
        _mm256_max_ps(cross_sides_8(node, line, 0, 1), cross_sides_8(node, line, 0, 2)));
    __m256 leave = _mm256_min_ps(
        _mm256_min_ps(cross_sides_8(node, line, 1, 0), _mm256_set1_ps(line->end)),
        _mm256_min_ps(cross_sides_8(node, line, 1, 1), cross_sides_8(node, line, 1, 2)));
    _mm256_storeu_ps(entries, entry);
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(entry, leave, _CMP_LE_OQ));
}
#endif

typedef uint32_t touch_kernel(const upk_tree_node *, const slab_line *, float *);

typedef struct cast_entry {
    uint32_t order, node;
} cast_entry;

/* The items of a bottom node's touched leaves, a bit each. */
static UPK_INLINE uint64_t items_of_leaves(const upk_tree_node *node, uint32_t touched)
{
    uint64_t items = 0;
    for (; touched; touched &= touched - 1) {
        int leaf = upk_lowest_bit(touched);
        items |= ((uint64_t)1 << node->ends[leaf]) - ((uint64_t)1 << upk_leaf_start(node, leaf));
    }
    return items;
}

/* Returns the nearest of the touched children, and pushes the others, the nearer last. */
static UPK_INLINE uint32_t choose_child(const upk_tree_node *nodes, uint32_t first,
                                        uint32_t touched, const float *entries, cast_entry **top)
{
    uint32_t child = (uint32_t)upk_lowest_bit(touched);
    if (!(touched &= touched - 1))
        return first + child;
    /* The lowest bits of an order are given up for the child's number. */
    const uint32_t low = UPK_TREE_WIDTH - 1;
    uint32_t nearest = (order_of(entries[child]) & ~low) | child;
    for (const cast_entry *base = *top; touched; touched &= touched - 1) {
        child = (uint32_t)upk_lowest_bit(touched);
        uint32_t other = (order_of(entries[child]) & ~low) | child,
                 farther = UPK_MAX(nearest, other);
        nearest = UPK_MIN(nearest, other);
        UPK_PREFETCH(&nodes[first + child]);
        UPK_PREFETCH(nodes[first + child].ends);
        cast_entry *place = (*top)++;
        for (; place > base && place[-1].order < (farther & ~low); place--)
            *place = place[-1];
        *place = (cast_entry){farther & ~low, first + (farther & low)};
    }
    return first + (nearest & low);
}

static UPK_INLINE void cast_with(touch_kernel *touch, const upk_tree *tree, const upk_tree_ray *ray)
{
    slab_line line;
    if (!init_slab_line(&line, &tree->bounds, ray->from, ray->along))
        return;
    line.start = slab_parameter(&line, ray->start, -1);
    line.end = slab_parameter(&line, ray->end, 1);

    cast_entry stack[UPK_TREE_DEPTH * UPK_TREE_WIDTH], *top = stack;
    const upk_tree_node *nodes = tree->nodes.at;
    for (const upk_tree_node *node = nodes;;) {
        float entries[UPK_TREE_WIDTH];
        uint32_t touched = touch(node, &line, entries) & ((1U << node->count) - 1);
        if (node->bottom) {
            const uint32_t *items = tree->items.at + node->first;
            UPK_PREFETCH(items);
            UPK_PREFETCH(items + node->ends[node->count - 1] - 1);
            if (touched)
                line.end = slab_parameter(
                    &line, ray->visit(ray->context, items, items_of_leaves(node, touched)), 1);
        } else if (touched) {
            node = &nodes[choose_child(nodes, node->first, touched, entries, &top)];
            continue;
        }
        do {
            if (top == stack)
                return;
        } while ((--top)->order > order_of(line.end));
        node = &nodes[top->node];
    }
}

#ifdef UPK_WASM
static void cast_line_wasm(const upk_tree *tree, const upk_tree_ray *ray)
{
    cast_with(touch_children_wasm, tree, ray);
}
#else
static void cast_line_portable(const upk_tree *tree, const upk_tree_ray *ray)
{
    cast_with(touch_children_portable, tree, ray);
}
#endif

#ifdef UPK_AVX2
UPK_AVX2 static void cast_line_avx2(const upk_tree *tree, const upk_tree_ray *ray)
{
    cast_with(touch_children_avx2, tree, ray);
}
#endif

void upk_tree_cast(const upk_tree *tree, const upk_tree_ray *ray)
{
    if (tree->nodes.count && !upk_bounds_are_empty(&tree->bounds))
        UPK_KERNEL_OR_WASM(cast_line)(tree, ray);
}
