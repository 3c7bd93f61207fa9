/* Decides which items go under which node. tree_fit.c then gives the nodes their boxes. */
#include "scene/tree.h"

#include "base/cpu.h"

enum {
    DIGIT_COUNT = 1 << 11,
    FEW_ITEMS = 96, /* sorted by insertion */

    /* From here down ranges are only halved, which bounds the depth whatever the data. */
    MAX_SORTED_DEPTH = 32
};

typedef struct item_range {
    uint32_t start, count;
} item_range;

typedef struct planned_node {
    item_range range; /* of its items, or if it is inner, of its children */
    bool inner;
} planned_node;

typedef struct tree_builder {
    upk_tree tree;
    const upk_allocator *allocator;
    const upk_tree_source *source;
    uint32_t *keys;  /* of tree.items */
    uint32_t *spare; /* two words for each item, to sort through */
    UPK_ARRAY(planned_node) plan;
    uint32_t spread[1024];
} tree_builder;

/* Puts two zeros after each of ten bits. */
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

static upk_bounds bound_centres(const tree_builder *builder, item_range range)
{
    upk_bounds all = UPK_NO_BOUNDS, boxes[UPK_TREE_BATCH];
    for (uint32_t done = 0; done < range.count; done += UPK_TREE_BATCH) {
        uint32_t count = UPK_MIN(range.count - done, (uint32_t)UPK_TREE_BATCH);
        builder->source->bound(builder->source->context,
                               builder->tree.items.at + range.start + done, count, boxes);
        for (uint32_t i = 0; i < count; i++) {
            for (int axis = 0; axis < 4; axis++)
                boxes[i].low[axis] = boxes[i].high[axis] =
                    (boxes[i].low[axis] + boxes[i].high[axis]) / 2;
            upk_bounds_add(&all, &boxes[i]);
        }
    }
    return all;
}

/* The curve fills a cube, so that a flat mesh is not split by its small ups and downs. Items far
 * larger than their share get the top bit, and so a subtree where they swell no one else's box. */
static void make_keys(const tree_builder *builder, item_range range, upk_bounds around,
                      uint32_t mask, uint32_t *keys)
{
    float size = 0;
    for (int axis = 0; axis < 3; axis++)
        size = UPK_MAX(around.high[axis] - around.low[axis], size);
    float scale = size > 1e-30F ? 1023.9F / size : 0, large = 32 * size / sqrtf((float)range.count);

    upk_bounds boxes[UPK_TREE_BATCH];
    for (uint32_t done = 0; done < range.count; done += UPK_TREE_BATCH) {
        uint32_t count = UPK_MIN(range.count - done, (uint32_t)UPK_TREE_BATCH);
        builder->source->bound(builder->source->context,
                               builder->tree.items.at + range.start + done, count, boxes);
        for (uint32_t i = 0; i < count; i++) {
            int32_t cell[4], is_large[4];
            for (int axis = 0; axis < 4; axis++) {
                float low = boxes[i].low[axis], high = boxes[i].high[axis];
                float place = ((low + high) / 2 - around.low[axis]) * scale;
                place = UPK_MAX(place, 0.0F); /* also for the NaN of empty bounds */
                cell[axis] = (int32_t)UPK_MIN(place, 1023.0F);
                is_large[axis] = high - low > large;
            }
            uint32_t curve = builder->spread[cell[0]] | builder->spread[cell[1]] << 1 |
                             builder->spread[cell[2]] << 2;
            keys[done + i] = (curve & mask) | (uint32_t)(is_large[0] | is_large[1] | is_large[2])
                                                  << 30;
        }
    }
}

typedef struct keyed_items {
    uint32_t *keys, *items; /* without `items`, each is its own index */
} keyed_items;

/* One pass of a radix sort. Leaves in `ends` where each digit's items end. */
static UPK_INLINE void sort_by_digit(keyed_items from, keyed_items to, uint32_t count, int shift,
                                     int bits, uint32_t *ends)
{
    uint32_t digits = 1U << bits;
    memset(ends, 0, digits * sizeof *ends);
    for (uint32_t i = 0; i < count; i++)
        ends[from.keys[i] >> shift & (digits - 1)]++;
    for (uint32_t digit = 0, start = 0; digit < digits; digit++) {
        uint32_t size = ends[digit];
        ends[digit] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = from.keys[i], place = ends[key >> shift & (digits - 1)]++;
        to.keys[place] = key;
        to.items[place] = from.items ? from.items[i] : i;
    }
}

static void sort_few_items(keyed_items it, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint32_t key = it.keys[i], item = it.items[i], place = i;
        for (; place && it.keys[place - 1] > key; place--) {
            it.keys[place] = it.keys[place - 1];
            it.items[place] = it.items[place - 1];
        }
        it.keys[place] = key;
        it.items[place] = item;
    }
}

/* The top digit first, so that the other two are sorted within the cache. upk_sort would take four
 * times the memory, whose first touch alone costs more than this does. */
static void sort_range(tree_builder *builder, item_range range, upk_bounds around, bool in_order)
{
    keyed_items sorted = {builder->keys + range.start, builder->tree.items.at + range.start};
    keyed_items unsorted = {builder->spare, in_order ? NULL : builder->spare + range.count};
    /* The finest bits only tell apart items that share a leaf anyway, unless there are very many.
     */
    int bits = range.count > 1U << 21 ? 10 : 8;
    make_keys(builder, range, around, ~upk_low_bits(20 - 2 * bits), unsorted.keys);
    if (!in_order)
        memcpy(unsorted.items, sorted.items, range.count * sizeof *sorted.items);

    uint32_t ends[DIGIT_COUNT], inner_ends[DIGIT_COUNT];
    sort_by_digit(unsorted, sorted, range.count, 20, 11, ends);
    for (uint32_t digit = 0, start = 0; digit < DIGIT_COUNT; start = ends[digit++]) {
        uint32_t count = ends[digit] - start;
        keyed_items part = {sorted.keys + start, sorted.items + start},
                    spare = {builder->spare, builder->spare + count};
        if (count <= FEW_ITEMS) {
            sort_few_items(part, count);
        } else {
            sort_by_digit(part, spare, count, 20 - 2 * bits, bits, inner_ends);
            sort_by_digit(spare, part, count, 20 - bits, bits, inner_ends);
        }
    }
}

/* How many of a range go to its first half: up to where the highest differing bit changes. */
static uint32_t find_split(const uint32_t *keys, item_range range, bool halve)
{
    keys += range.start;
    uint32_t differing = keys[0] ^ keys[range.count - 1];
    if (!differing || halve)
        return range.count / 2;
    uint32_t before = 0;
    for (uint32_t left = range.count; left > 1; left -= left / 2) {
        /* The key shares that bit with the first if it is nearer to the first than to the last. */
        uint32_t key = keys[before + left / 2];
        before += (key ^ keys[0]) < (key ^ keys[range.count - 1]) ? left / 2 : 0;
    }
    return before + 1;
}

/* Splits the largest part until there are eight, or none has more than `small` items. */
static int split_range(const uint32_t *keys, item_range range, uint32_t small, bool halve,
                       item_range parts[UPK_TREE_WIDTH])
{
    int count = 1;
    parts[0] = range;
    for (; count < UPK_TREE_WIDTH; count++) {
        int largest = 0;
        for (int i = 1; i < count; i++)
            largest = parts[i].count > parts[largest].count ? i : largest;
        item_range whole = parts[largest];
        if (whole.count <= small)
            break;
        uint32_t first = find_split(keys, whole, halve);
        for (int i = count; i > largest + 1; i--)
            parts[i] = parts[i - 1];
        parts[largest].count = first;
        parts[largest + 1] = (item_range){whole.start + first, whole.count - first};
    }
    return count;
}

/* Decides on the nodes under one. `crowded` ranges have been sorted again in vain: their items
 * share one centre. */
static bool plan_node(tree_builder *builder, size_t index, int depth, bool crowded)
{
    const uint32_t *keys = builder->keys;
    item_range range = builder->plan.at[index].range;
    if (range.count <= UPK_TREE_BATCH)
        return true;
    bool halve = depth >= MAX_SORTED_DEPTH;
    if (!halve && !crowded && keys[range.start] == keys[range.start + range.count - 1]) {
        /* Fine detail within one cell of the curve, which gets a curve of its own. */
        sort_range(builder, range, bound_centres(builder, range), false);
        crowded = keys[range.start] == keys[range.start + range.count - 1];
    }

    item_range parts[UPK_TREE_WIDTH];
    size_t first = builder->plan.count,
           count = (size_t)split_range(keys, range, UPK_TREE_BATCH, halve, parts);
    if (!UPK_RESERVE(builder->allocator, builder->plan, first + count))
        return false;
    builder->plan.at[index] = (planned_node){{(uint32_t)first, (uint32_t)count}, true};
    for (size_t i = 0; i < count; i++)
        builder->plan.at[builder->plan.count++] = (planned_node){parts[i]};
    for (size_t i = 0; i < count; i++)
        if (!plan_node(builder, first + i, depth + 1, crowded))
            return false;
    return true;
}

static upk_tree_node make_node(const uint32_t *keys, planned_node planned)
{
    item_range range = planned.range, leaves[UPK_TREE_WIDTH];
    upk_tree_node node = {.first = range.start, .bottom = !planned.inner};
    node.count =
        (uint8_t)(planned.inner ? (int)range.count : split_range(keys, range, 1, false, leaves));
    for (int i = 0; node.bottom && i < node.count; i++)
        node.ends[i] = (uint8_t)(leaves[i].start + leaves[i].count - range.start);
    return node;
}

/* The plan comes first, so that the nodes take no more memory than they need. */
static bool build_nodes(tree_builder *builder, uint32_t count, upk_bounds around)
{
    const upk_allocator *allocator = builder->allocator;
    upk_tree *tree = &builder->tree;
    upk_words work = {0};
    bool built = UPK_RESERVE(allocator, tree->items, count) &&
                 UPK_RESERVE(allocator, builder->plan, count / 16 + 1) &&
                 UPK_RESERVE(allocator, work, 3 * (size_t)count);
    if (built) {
        builder->keys = work.at;
        builder->spare = work.at + count;
        builder->plan.at[builder->plan.count++] = (planned_node){{0, count}};
        tree->items.count = count;
        for (uint32_t i = 0; i < count; i++)
            tree->items.at[i] = i;
        sort_range(builder, (item_range){0, count}, around, true);
        built = plan_node(builder, 0, 0, false) &&
                UPK_RESERVE(allocator, tree->nodes, builder->plan.count);
    }
    for (size_t i = 0; built && i < builder->plan.count; i++)
        tree->nodes.at[tree->nodes.count++] = make_node(builder->keys, builder->plan.at[i]);
    UPK_FREE(allocator, work);
    UPK_FREE(allocator, builder->plan);
    return built;
}

upk_status upk_tree_build(upk_tree *tree, const upk_allocator *allocator,
                          const upk_tree_source *source, uint32_t count, upk_bounds around)
{
    tree_builder builder = {.allocator = allocator, .source = source};
    for (uint32_t i = 0; i < UPK_COUNT_OF(builder.spread); i++)
        builder.spread[i] = spread_bits(i);
    if (count && !build_nodes(&builder, count, around)) {
        upk_tree_free(&builder.tree, allocator);
        return UPK_NO_MEMORY;
    }
    upk_tree_free(tree, allocator);
    *tree = builder.tree;
    upk_tree_refit(tree, source);
    return UPK_OK;
}

void upk_tree_free(upk_tree *tree, const upk_allocator *allocator)
{
    UPK_FREE(allocator, tree->nodes);
    UPK_FREE(allocator, tree->items);
}
