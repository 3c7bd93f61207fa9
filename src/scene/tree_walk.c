/* The two ways through a tree: along a line, and within planes. */
#include "scene/tree.h"

#include "base/cpu.h"

/* More than all the rounding of boxes, and of a line in floats, can add up to. */
static double tree_margin(const upk_bounds *bounds)
{
    float largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        largest = UPK_MAX(fabsf(bounds->low[axis]), largest);
        largest = UPK_MAX(fabsf(bounds->high[axis]), largest);
    }
    return 0x1p-19 * UPK_MAX(largest, 1e-15);
}

/* Along a line */

/* The line in floats. It starts beside the tree and is measured in units of the tree's size, so
 * that neither a distant origin nor an extreme scale costs precision. */
typedef struct slab_line {
    float from[2][4]; /* moved by the margin, for the sides where it enters and where it leaves */
    float inverse[4];
    size_t sides[2][3]; /* where in a node's `sides` those are */
    float start, end;
    double offset, per_unit; /* the parameter here is (s - offset) * per_unit */
} slab_line;

static bool init_slab_line(slab_line *line, const upk_bounds *bounds, upk_vec3 from, upk_vec3 along)
{
    upk_vec3 low = upk_widen(bounds->low);
    upk_vec3 high = upk_widen(bounds->high);
    upk_vec3 centre = upk_scale(upk_add(low, high), 0.5), size = upk_sub(high, low);
    double margin = tree_margin(bounds);
    double unit = size.x + size.y + size.z + 4 * margin;
    line->per_unit = 1 / unit;
    line->offset = upk_dot(upk_sub(centre, from), along);
    from = upk_step(from, along, line->offset);
    upk_vec3 aside = upk_sub(from, centre);
    if (!(upk_dot(aside, aside) <= unit * unit))
        return false;

    const double start[3] = {from.x, from.y, from.z}, direction[3] = {along.x, along.y, along.z};
    line->from[0][3] = line->from[1][3] = line->inverse[3] = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        double sign = copysign(1, direction[axis]);
        line->sides[0][axis] = (size_t)(3 * (sign < 0) + axis) * UPK_TREE_WIDTH;
        line->sides[1][axis] = (size_t)(3 * (sign > 0) + axis) * UPK_TREE_WIDTH;
        line->inverse[axis] = (float)(sign / (UPK_MAX(fabs(direction[axis]), 1e-9) * unit));
        line->from[0][axis] = (float)(start[axis] + sign * margin);
        line->from[1][axis] = (float)(start[axis] - sign * margin);
    }
    return true;
}

static float slab_parameter(const slab_line *line, double s, float outwards)
{
    double value = (s - line->offset) * line->per_unit;
    value = UPK_MAX(value, -2.0);
    return (float)UPK_MIN(value, 2.0) + outwards * 1e-6F;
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
        float in = (node->origin[axis] - line->from[0][axis]) * line->inverse[axis];
        float out = (node->origin[axis] - line->from[1][axis]) * line->inverse[axis];
        const uint8_t *first = (const uint8_t *)node->sides + line->sides[0][axis];
        const uint8_t *second = (const uint8_t *)node->sides + line->sides[1][axis];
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
    const uint8_t *sides = (const uint8_t *)node->sides + line->sides[side][axis] + child;
    /* Each byte becomes the low byte of the float 2^23. Clang would convert lane by lane. */
    v128_t bias = wasm_f32x4_splat(0x1p23F);
    v128_t steps =
        wasm_f32x4_sub(wasm_i8x16_shuffle(wasm_v128_load32_splat(sides), bias, 0, 17, 18, 19, 1, 17,
                                          18, 19, 2, 17, 18, 19, 3, 17, 18, 19),
                       bias);
    float rate = upk_node_step(node, axis) * line->inverse[axis];
    float first = (node->origin[axis] - line->from[side][axis]) * line->inverse[axis];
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
/* `rates` and `firsts` hold a number for each axis, in each half. */
#define CROSS_SIDES(sides, axis, rates, firsts)                                                    \
    _mm256_fmadd_ps(                                                                               \
        _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(sides)))),       \
        _mm256_permute_ps(rates, (axis)*0x55), _mm256_permute_ps(firsts, (axis)*0x55))

UPK_AVX2 static UPK_INLINE uint32_t touch_children_avx2(const upk_tree_node *node,
                                                        const slab_line *line,
                                                        float entries[UPK_TREE_WIDTH])
{
    /* The fourth lanes read what follows in the node, and are cleared before they can be denormal.
     */
    const __m256 xyz = _mm256_castsi256_ps(_mm256_setr_epi32(-1, -1, -1, 0, -1, -1, -1, 0));
    __m256i halves = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)node->step));
    __m256 steps = _mm256_and_ps(
        _mm256_castsi256_ps(_mm256_unpacklo_epi16(_mm256_setzero_si256(), halves)), xyz);
    __m256 origin = _mm256_and_ps(_mm256_broadcast_ps((const __m128 *)node->origin), xyz);
    __m256 inverse = _mm256_broadcast_ps((const __m128 *)line->inverse),
           rates = _mm256_mul_ps(steps, inverse);
    __m256 in = _mm256_mul_ps(
        _mm256_sub_ps(origin, _mm256_broadcast_ps((const __m128 *)line->from[0])), inverse);
    __m256 out = _mm256_mul_ps(
        _mm256_sub_ps(origin, _mm256_broadcast_ps((const __m128 *)line->from[1])), inverse);

    const uint8_t *sides = (const uint8_t *)node->sides;
    __m256 entry =
        _mm256_max_ps(_mm256_max_ps(CROSS_SIDES(sides + line->sides[0][0], 0, rates, in),
                                    _mm256_set1_ps(line->start)),
                      _mm256_max_ps(CROSS_SIDES(sides + line->sides[0][1], 1, rates, in),
                                    CROSS_SIDES(sides + line->sides[0][2], 2, rates, in)));
    __m256 leave =
        _mm256_min_ps(_mm256_min_ps(CROSS_SIDES(sides + line->sides[1][0], 0, rates, out),
                                    _mm256_set1_ps(line->end)),
                      _mm256_min_ps(CROSS_SIDES(sides + line->sides[1][1], 1, rates, out),
                                    CROSS_SIDES(sides + line->sides[1][2], 2, rates, out)));
    _mm256_storeu_ps(entries, entry);
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(entry, leave, _CMP_LE_OQ));
}
#endif

typedef struct cast_entry {
    float entry;
    uint32_t first; /* a node, or an item */
    uint32_t count; /* of items; 0 for a node */
} cast_entry;

typedef uint32_t touch_kernel(const upk_tree_node *, const slab_line *, float *);

static UPK_INLINE cast_entry child_entry(const upk_tree_node *node, int child, float entry)
{
    if (!node->bottom)
        return (cast_entry){entry, node->first + (uint32_t)child};
    uint32_t start = upk_leaf_start(node, child);
    return (cast_entry){entry, node->first + start, node->ends[child] - start};
}

/* Pushes the touched children, the nearest last. Returns the new top. */
static UPK_INLINE int push_children(const upk_tree *tree, const upk_tree_node *node,
                                    uint32_t touched, const float *entries, cast_entry *stack,
                                    int top)
{
    for (int base = top; touched; touched &= touched - 1) {
        int child = upk_lowest_bit(touched), place = top++;
        cast_entry found = child_entry(node, child, entries[child]);
        if (!node->bottom) {
            UPK_PREFETCH(&tree->nodes.at[found.first]);
            UPK_PREFETCH(tree->nodes.at[found.first].ends);
        }
        for (; place > base && stack[place - 1].entry < found.entry; place--)
            stack[place] = stack[place - 1];
        stack[place] = found;
    }
    return top;
}

static UPK_INLINE void cast_with(touch_kernel *touch, const upk_tree *tree, slab_line *line,
                                 upk_tree_visit *visit, void *context)
{
    cast_entry stack[UPK_TREE_DEPTH * UPK_TREE_WIDTH];
    stack[0] = (cast_entry){line->start};
    for (int top = 1; top;) {
        cast_entry next = stack[--top];
        if (next.entry > line->end)
            continue;
        while (!next.count) {
            const upk_tree_node *node = &tree->nodes.at[next.first];
            float entries[UPK_TREE_WIDTH];
            if (node->bottom) {
                UPK_PREFETCH(tree->items.at + node->first);
                UPK_PREFETCH(tree->items.at + node->first + node->ends[node->count - 1] - 1);
            }
            uint32_t touched = touch(node, line, entries) & ((1U << node->count) - 1);
            if (!touched)
                break;
            /* Most often there is one, which need not go through the stack. */
            if (touched & (touched - 1)) {
                top = push_children(tree, node, touched, entries, stack, top);
                next = stack[--top];
            } else {
                next = child_entry(node, upk_lowest_bit(touched), 0);
            }
        }
        if (next.count)
            line->end =
                slab_parameter(line, visit(context, tree->items.at + next.first, next.count), 1);
    }
}

#ifdef UPK_WASM
static void cast_line_wasm(const upk_tree *tree, slab_line *line, upk_tree_visit *visit,
                           void *context)
{
    cast_with(touch_children_wasm, tree, line, visit, context);
}
#else
static void cast_line_portable(const upk_tree *tree, slab_line *line, upk_tree_visit *visit,
                               void *context)
{
    cast_with(touch_children_portable, tree, line, visit, context);
}
#endif

#ifdef UPK_AVX2
UPK_AVX2 static void cast_line_avx2(const upk_tree *tree, slab_line *line, upk_tree_visit *visit,
                                    void *context)
{
    cast_with(touch_children_avx2, tree, line, visit, context);
}
#endif

void upk_tree_cast(const upk_tree *tree, upk_vec3 from, upk_vec3 along, double start, double end,
                   upk_tree_visit *visit, void *context)
{
    slab_line line;
    if (!tree->nodes.count || upk_bounds_are_empty(&tree->bounds) ||
        !init_slab_line(&line, &tree->bounds, from, along))
        return;
    line.start = slab_parameter(&line, start, -1);
    line.end = slab_parameter(&line, end, 1);
    UPK_KERNEL_OR_WASM(cast_line)(tree, &line, visit, context);
}

/* Within planes */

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
    tree_walker walker = {tree, sweep, tree_margin(&tree->bounds)};
    return walk_node(&walker, tree->nodes.at, upk_low_bits(6));
}
