/* Builds the topology of a static tree: which items go under which node. Each item gets a key, and
 * a sorted range of keys is split where its highest differing bit changes. static_refit.c then
 * gives the nodes their boxes. */
#include "base/checks.h"
#include "tree/morton.h"
#include "tree/sah.h"

enum {
    FETCHED_KEYS = 4096,
    LEVELS_A_NODE = 14, /* bits of a key that one node splits by: about four for each axis */

    /* The SAH takes ten times as long as the Morton sort, so it has a budget of long items: a fixed
     * number, plus a fraction of all items. Any more stay in Morton order, grouped by their long
     * axis. */
    FREE_SAH_ITEMS = 4096,
    SAH_SHARE = 32
};

typedef struct item_range {
    uint32_t start, count;
} item_range;

typedef struct planned_node {
    item_range range; /* of its items, or if it is inner, of its children */
    bool inner;
} planned_node;

typedef struct tree_builder {
    const upk_allocator *allocator;
    const upk_static_items *source;
    upk_words items, keys;
    upk_words spare; /* working memory for the sort: two words for each item */
    UPK_ARRAY(upk_sah_entry) entries;
    uint32_t sah_items_left;
    UPK_ARRAY(planned_node) plan;
    size_t words; /* the size of the planned nodes */
} tree_builder;

/* Keys */

/* Splits entries recursively by the SAH, and gives each its path through the splits as a key.
 * `path` holds the bits so far, and `bit` is the next to be decided. */
static void key_by_sah(upk_sah_entry *entries, uint32_t *keys, uint32_t count, uint32_t path,
                       uint32_t bit)
{
    if (count == 1 || !bit) {
        for (uint32_t i = 0; i < count; i++)
            keys[i] = path;
        return;
    }
    uint32_t first = upk_sah_split(entries, count);
    key_by_sah(entries, keys, first, path, bit >> 1);
    key_by_sah(entries + first, keys + first, count - first, path | bit, bit >> 1);
}

/* Reorders the long items by the SAH. The centre of a wall or a floor says little of where it is,
 * so Morton order serves them badly. They are at the end of a range that has just been sorted. */
static bool sort_long_items(tree_builder *builder, item_range range)
{
    uint32_t count = 0, end = range.start + range.count;
    while (count < range.count && builder->keys.at[end - 1 - count] >= UPK_FIRST_LONG_KEY)
        count++;
    if (!count || count > builder->sah_items_left)
        return true;
    if (!UPK_RESERVE(builder->allocator, builder->entries, count))
        return false;
    builder->sah_items_left -= count;

    uint32_t *items = builder->items.at + end - count;
    for (uint32_t i = 0; i < count; i++) {
        upk_bounds bounds;
        builder->source->bound(builder->source->context, items + i, 1, &bounds);
        builder->entries.at[i] = (upk_sah_entry){upk_box_of_bounds(&bounds), items[i], 1};
    }
    key_by_sah(builder->entries.at, builder->keys.at + end - count, count, 1U << 31, 1U << 30);
    for (uint32_t i = 0; i < count; i++)
        items[i] = builder->entries.at[i].link;
    return true;
}

static bool shares_one_key(const tree_builder *builder, item_range range)
{
    return builder->keys.at[range.start] == builder->keys.at[range.start + range.count - 1];
}

/* Sorts items that share one Morton code again, along a finer curve of their own. In a mesh with
 * one far stray vertex, that is nearly every item. Items that even then share a key have the same
 * centre, and are split in any order. */
static bool tell_keys_apart(tree_builder *builder, item_range range)
{
    upk_keyed_items detail = {builder->keys.at + range.start, builder->items.at + range.start};
    upk_morton_sort_again(builder->source, detail, range.count, builder->spare.at);
    if (!sort_long_items(builder, range))
        return false;
    if (shares_one_key(builder, range))
        for (uint32_t i = 0; i < range.count; i++)
            detail.keys[i] = i;
    return true;
}

/* The plan */

/* The highest bit in which a range's keys differ, or 0. */
static int level_of_range(const tree_builder *builder, item_range range)
{
    const uint32_t *keys = builder->keys.at + range.start;
    return upk_highest_bit((keys[0] ^ keys[range.count - 1]) | 1);
}

/* Splits a range into a node's children: the largest part is split until there are eight, or until
 * each fits a bottom node. A part that spans only a few steps of this node's grid stays whole, to
 * get a grid of its own. Returns the number of parts, or 0 if memory ran out. */
static uint32_t split_range(tree_builder *builder, item_range range,
                            item_range parts[UPK_TREE_WIDTH])
{
    if (shares_one_key(builder, range) && !tell_keys_apart(builder, range))
        return 0;
    int finest = UPK_MAX(level_of_range(builder, range) - LEVELS_A_NODE, 0);
    uint32_t count = 1, sizes[UPK_TREE_WIDTH] = {range.count}; /* 0 for those that stay whole */
    parts[0] = range;
    for (; count < UPK_TREE_WIDTH; count++) {
        uint32_t largest = 0;
        for (uint32_t i = 1; i < count; i++)
            largest = sizes[i] > sizes[largest] ? i : largest;
        item_range whole = parts[largest];
        if (sizes[largest] <= UPK_TREE_BATCH)
            break;
        uint32_t first = upk_morton_split(builder->keys.at + whole.start, whole.count);
        for (uint32_t i = count; i > largest + 1; i--) {
            parts[i] = parts[i - 1];
            sizes[i] = sizes[i - 1];
        }
        parts[largest].count = first;
        parts[largest + 1] = (item_range){whole.start + first, whole.count - first};
        for (uint32_t i = largest; i <= largest + 1; i++)
            sizes[i] = level_of_range(builder, parts[i]) > finest ? parts[i].count : 0;
    }
    return count;
}

static bool plan_node(tree_builder *builder, size_t index)
{
    item_range range = builder->plan.at[index].range;
    if (range.count <= UPK_TREE_BATCH) {
        builder->words += UPK_NODE_WORDS + UPK_END_WORDS + range.count;
        return true;
    }
    /* Without this, the binary searches would take their cache misses one after another. */
    for (uint32_t i = 0; range.count <= FETCHED_KEYS && i < range.count; i += 16)
        UPK_PREFETCH(builder->keys.at + range.start + i);

    item_range parts[UPK_TREE_WIDTH];
    uint32_t first = (uint32_t)builder->plan.count, count = split_range(builder, range, parts);
    if (!count || !UPK_RESERVE(builder->allocator, builder->plan, first + count))
        return false;
    builder->words += UPK_NODE_WORDS + count;
    builder->plan.at[index] = (planned_node){{first, count}, true};
    for (uint32_t i = 0; i < count; i++)
        builder->plan.at[builder->plan.count++] = (planned_node){parts[i]};
    for (uint32_t i = 0; i < count; i++)
        if (!plan_node(builder, first + i))
            return false;
    return true;
}

static bool plan_tree(tree_builder *builder, uint32_t count, upk_bounds around)
{
    const upk_allocator *allocator = builder->allocator;
    if (!UPK_RESERVE(allocator, builder->items, count) ||
        !UPK_RESERVE(allocator, builder->keys, count) ||
        !UPK_RESERVE(allocator, builder->spare, 2 * (size_t)count) ||
        !UPK_RESERVE(allocator, builder->plan, count / 14 + 1))
        return false;
    item_range all = {0, count};
    builder->plan.at[builder->plan.count++] = (planned_node){all};
    upk_morton_sort(builder->source, (upk_keyed_items){builder->keys.at, builder->items.at}, count,
                    around, builder->spare.at);
    return sort_long_items(builder, all) && plan_node(builder, 0);
}

/* The nodes */

/* Divides a bottom node's items into leaves, and returns a bit mask of where the leaves end. Cuts
 * between the largest Morton cells are taken first, but a run that is already short is left
 * whole. */
static uint64_t cut_leaves(const uint32_t *keys, uint32_t count)
{
    /* The possible cuts, by the highest bit in which the keys on either side differ. Each key is
     * extended by six bits of its index, to break ties. */
    uint64_t cuts_at[32 + 6] = {0}, levels = 0;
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
        bool is_long = 7 * run > (int)count;
        ends |= cut & -(uint64_t)is_long;
        leaves += is_long;
    }
    return ends ^ 1;
}

/* Writes a node and all under it, and returns its link. */
static uint32_t write_planned(const tree_builder *builder, upk_static_tree *tree, size_t index)
{
    item_range range = builder->plan.at[index].range;
    uint32_t link = (uint32_t)tree->words.count;
    upk_static_node *node = upk_static_node_at(tree, link);
    if (builder->plan.at[index].inner) {
        node->boxes = (upk_child_boxes){.count = (uint8_t)range.count};
        tree->words.count += UPK_NODE_WORDS + range.count;
        for (uint32_t i = 0; i < range.count; i++)
            node->links[i] = write_planned(builder, tree, range.start + i);
        return link;
    }

    uint8_t ends[UPK_TREE_WIDTH] = {0}, count = 0;
    for (uint64_t cuts = cut_leaves(builder->keys.at + range.start, range.count); cuts;
         cuts &= cuts - 1)
        ends[count++] = (uint8_t)upk_lowest_bit(cuts);
    node->boxes = (upk_child_boxes){.count = count, .bottom = true};
    memcpy(node->links, ends, sizeof ends);
    memcpy(node->links + UPK_END_WORDS, builder->items.at + range.start,
           range.count * sizeof(uint32_t));
    tree->words.count += UPK_NODE_WORDS + UPK_END_WORDS + range.count;
    return link;
}

upk_status upk_static_build(upk_static_tree *tree, const upk_allocator *allocator,
                            const upk_static_items *source, uint32_t count, upk_bounds around)
{
    *tree = (upk_static_tree){.bounds = UPK_NO_BOUNDS};
    if (!count)
        return UPK_OK;

    /* The tree is planned before it is written, so that its nodes take no more memory than they
     * need. */
    tree_builder builder = {allocator, source,
                            .sah_items_left = FREE_SAH_ITEMS + count / SAH_SHARE};
    bool built = plan_tree(&builder, count, around);
    UPK_FREE(allocator, builder.spare);
    UPK_FREE(allocator, builder.entries);
    built = built && builder.words <= UINT32_MAX &&
            UPK_RESERVE(allocator, tree->words, builder.words + UPK_SPARE_WORDS);
    if (built)
        write_planned(&builder, tree, 0);
    UPK_FREE(allocator, builder.items);
    UPK_FREE(allocator, builder.keys);
    UPK_FREE(allocator, builder.plan);
    if (!built)
        return UPK_NO_MEMORY;
    upk_static_refit(tree, source);
    UPK_ASSERT(upk_static_is_valid(tree, source, count));
    return UPK_OK;
}
