/* Decides which items go under which node. tree_fit.c then gives the nodes their boxes. */
#include "scene/tree_sort.h"

#include "base/cpu.h"

enum {
    FETCHED_KEYS = 4096,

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
} tree_builder;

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

/* Splits the largest part until there are eight, or each fits a bottom node. */
static int split_range(const uint32_t *keys, item_range range, bool halve,
                       item_range parts[UPK_TREE_WIDTH])
{
    int count = 1;
    parts[0] = range;
    for (; count < UPK_TREE_WIDTH; count++) {
        int largest = 0;
        for (int i = 1; i < count; i++)
            largest = parts[i].count > parts[largest].count ? i : largest;
        item_range whole = parts[largest];
        if (whole.count <= UPK_TREE_BATCH)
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
    /* The searches would otherwise meet each line of the cache one miss after another. */
    for (uint32_t i = 0; range.count <= FETCHED_KEYS && i < range.count; i += 16)
        UPK_PREFETCH(keys + range.start + i);
    bool halve = depth >= MAX_SORTED_DEPTH;
    if (!halve && !crowded && keys[range.start] == keys[range.start + range.count - 1]) {
        /* Fine detail within one cell of the curve, which gets a curve of its own. */
        upk_keyed_items detail = {builder->keys + range.start,
                                  builder->tree.items.at + range.start};
        upk_tree_sort_again(builder->source, detail, range.count, builder->spare);
        crowded = keys[range.start] == keys[range.start + range.count - 1];
    }

    item_range parts[UPK_TREE_WIDTH];
    size_t first = builder->plan.count, count = (size_t)split_range(keys, range, halve, parts);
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

/* Where the leaves of a bottom node end, a bit each. The cuts between the largest cells of the
 * curve come first, but a run that is already short is left whole. */
static uint64_t cut_leaves(const uint32_t *keys, uint32_t count)
{
    /* By the highest bit in which neighbours differ. Their places stand in for the finest bits. */
    uint64_t cuts_at[40] = {0}, levels = 0;
    for (uint32_t i = 1; i < count; i++) {
        int level = upk_highest_bit((uint64_t)(keys[i] ^ keys[i - 1]) << 6 | (i ^ (i - 1)));
        cuts_at[level] |= (uint64_t)1 << i;
        levels |= (uint64_t)1 << level;
    }
    uint64_t ends = (uint64_t)1 << count | 1;
    for (int leaves = 1; levels && leaves < UPK_TREE_WIDTH;) {
        int level = upk_highest_bit(levels);
        uint64_t cuts = cuts_at[level], cut = cuts & -cuts;
        cuts_at[level] = cuts ^ cut;
        levels ^= (uint64_t)(cuts == cut) << level;
        int run = upk_lowest_bit(ends & -cut) - upk_highest_bit(ends & (cut - 1));
        bool is_long = 6 * run > (int)count;
        ends |= cut & -(uint64_t)is_long;
        leaves += is_long;
    }
    return ends ^ 1;
}

static upk_tree_node make_node(const uint32_t *keys, planned_node planned)
{
    item_range range = planned.range;
    if (planned.inner)
        return (upk_tree_node){.first = range.start, .count = (uint8_t)range.count};
    upk_tree_node node = {.first = range.start, .bottom = true};
    for (uint64_t ends = cut_leaves(keys + range.start, range.count); ends; ends &= ends - 1)
        node.ends[node.count++] = (uint8_t)upk_lowest_bit(ends);
    return node;
}

/* The plan comes first, so that the nodes take no more memory than they need. */
static bool build_nodes(tree_builder *builder, uint32_t count, upk_bounds around)
{
    const upk_allocator *allocator = builder->allocator;
    upk_tree *tree = &builder->tree;
    upk_words keys = {0}, spare = {0};
    bool built = UPK_RESERVE(allocator, tree->items, count) &&
                 UPK_RESERVE(allocator, builder->plan, count / 16 + 1) &&
                 UPK_RESERVE(allocator, keys, count) &&
                 UPK_RESERVE(allocator, spare, 2 * (size_t)count);
    if (built) {
        builder->keys = keys.at;
        builder->spare = spare.at;
        builder->plan.at[builder->plan.count++] = (planned_node){{0, count}};
        tree->items.count = count;
        upk_tree_sort(builder->source, (upk_keyed_items){builder->keys, tree->items.at}, count,
                      around, builder->spare);
        built = plan_node(builder, 0, 0, false);
    }
    UPK_FREE(allocator, spare);
    built = built && UPK_RESERVE(allocator, tree->nodes, builder->plan.count);
    for (size_t i = 0; built && i < builder->plan.count; i++)
        tree->nodes.at[tree->nodes.count++] = make_node(builder->keys, builder->plan.at[i]);
    UPK_FREE(allocator, keys);
    UPK_FREE(allocator, builder->plan);
    return built;
}

upk_status upk_tree_build(upk_tree *tree, const upk_allocator *allocator,
                          const upk_tree_source *source, uint32_t count, upk_bounds around)
{
    tree_builder builder = {.allocator = allocator, .source = source};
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
