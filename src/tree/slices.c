/* The steps of an incremental build: find centres, split the top levels, and append subtrees. */
#include "tree/slices.h"

#include "base/checks.h"
#include "simd/simd.h"

/* The unit of work is one item passed over by a split. */
enum {
    SLICE_WORK = 200000,
    CENTRE_WORK = 6,
    SUBTREE_WORK = 24,
    LARGEST_SUBTREE = 8192
};

typedef struct centred_item {
    float centre[3];
    uint32_t item;
} centred_item;

typedef struct sliced_part {
    uint32_t start, count;
    upk_bounds centres;
} sliced_part;

/* An unfinished node of the top levels. */
typedef struct sliced_node {
    sliced_part parts[UPK_TREE_WIDTH];
    upk_bounds children[UPK_TREE_WIDTH];
    int count, built; /* parts, and finished ones; `built` is -1 during splitting */
    float size;
    uint32_t link;
} sliced_node;

struct upk_sliced_build {
    UPK_ARRAY(centred_item) items; /* those whose centres have been computed so far */
    sliced_part all;
    UPK_ARRAY(sliced_node) path; /* from the root down */
    upk_static_tree tree;

    /* The split in progress, of one part of the last node in `path`. `next` is the item that it has
     * reached, or 0 if there is no such split. */
    uint32_t next, below;
    upk_bounds halves[2];
};

upk_sliced_build *upk_sliced_build_create(const upk_allocator *allocator, uint32_t count)
{
    upk_sliced_build *build = upk_allocate(allocator, sizeof *build);
    if (!build)
        return NULL;
    build->all.count = count;
    upk_sliced_build_restart(build);
    /* Reserves room for a typical tree, since copying it to grow would take longer than a slice. */
    if (UPK_RESERVE(allocator, build->items, count) &&
        UPK_RESERVE(allocator, build->tree.words, 2 * (size_t)count + count / 2 + 64))
        return build;
    upk_sliced_build_free(build, allocator);
    return NULL;
}

void upk_sliced_build_free(upk_sliced_build *build, const upk_allocator *allocator)
{
    if (!build)
        return;
    UPK_FREE(allocator, build->items);
    UPK_FREE(allocator, build->path);
    UPK_FREE(allocator, build->tree.words);
    upk_release(allocator, build, sizeof *build);
}

void upk_sliced_build_restart(upk_sliced_build *build)
{
    if (!build)
        return;
    build->items.count = build->path.count = build->tree.words.count = 0;
    build->all.centres = UPK_NO_BOUNDS;
    build->next = 0;
}

static inline void add_centre(upk_bounds *bounds, const centred_item *item)
{
    upk_xyz centre = upk_xyz_load(item->centre);
    upk_xyz_store_padded(bounds->low, upk_xyz_min(upk_xyz_load_padded(bounds->low), centre));
    upk_xyz_store_padded(bounds->high, upk_xyz_max(upk_xyz_load_padded(bounds->high), centre));
}

static long find_centres(upk_sliced_build *build, const upk_static_items *source)
{
    uint32_t first = (uint32_t)build->items.count, items[UPK_TREE_BATCH];
    uint32_t count = UPK_MIN(build->all.count - first, (uint32_t)UPK_TREE_BATCH);
    upk_bounds boxes[UPK_TREE_BATCH];
    for (uint32_t i = 0; i < UPK_TREE_BATCH; i++)
        items[i] = first + i;
    source->bound(source->context, items, count, boxes);
    for (uint32_t i = 0; i < count; i++) {
        centred_item *item = &build->items.at[build->items.count++];
        item->item = items[i];
        for (int axis = 0; axis < 3; axis++)
            item->centre[axis] = (boxes[i].low[axis] + boxes[i].high[axis]) / 2;
        add_centre(&build->all.centres, item);
    }
    return CENTRE_WORK * (long)count;
}

/* Splits */

static int longest_axis_of(const upk_bounds *bounds, float *length)
{
    int longest = 0;
    *length = -1;
    for (int axis = 0; axis < 3; axis++) {
        if (bounds->high[axis] - bounds->low[axis] > *length) {
            *length = bounds->high[axis] - bounds->low[axis];
            longest = axis;
        }
    }
    return longest;
}

/* Returns the largest part that has too many items for one subtree, or -1. A part that is too small
 * for this node's grid to resolve is left to be split in a node of its own. */
static int part_to_split(const sliced_node *node)
{
    int best = -1;
    for (int i = 0; node->count < UPK_TREE_WIDTH && i < node->count; i++) {
        float length;
        longest_axis_of(&node->parts[i].centres, &length);
        if (node->parts[i].count > LARGEST_SUBTREE && 16 * length >= node->size &&
            (best < 0 || node->parts[i].count > node->parts[best].count))
            best = i;
    }
    return best;
}

static long continue_split(upk_sliced_build *build, sliced_node *node, sliced_part *part, long work)
{
    if (!build->next) {
        build->below = 0;
        build->halves[0] = build->halves[1] = UPK_NO_BOUNDS;
    }
    float length;
    int axis = longest_axis_of(&part->centres, &length);
    float middle = part->centres.low[axis] + length / 2;
    centred_item *items = build->items.at + part->start;
    uint32_t first = build->next, below = build->below;
    uint32_t end = build->next = first + UPK_MIN(part->count - first, (uint32_t)work);
    UPK_COUNT(items, end - first);
    for (uint32_t i = first; i < end; i++) {
        centred_item item = items[i];
        bool is_below = item.centre[axis] < middle;
        add_centre(&build->halves[!is_below], &item);
        items[i] = items[below];
        items[below] = item;
        below += is_below;
    }
    build->below = below;
    if (end == part->count) {
        if (!below || below == end) { /* all have the same centre */
            below = end / 2;
            build->halves[0] = build->halves[1] = part->centres;
        }
        node->parts[node->count++] =
            (sliced_part){part->start + below, end - below, build->halves[1]};
        *part = (sliced_part){part->start, below, build->halves[0]};
        build->next = 0;
    }
    return (long)(end - first);
}

/* Subtrees */

typedef struct part_items {
    const upk_static_items *source;
    const centred_item *items;
} part_items;

static void bound_part_items(const void *context, const uint32_t *places, uint32_t count,
                             upk_bounds *bounds)
{
    const part_items *part = context;
    uint32_t items[UPK_TREE_BATCH];
    for (uint32_t i = 0; i < count; i++)
        items[i] = part->items[places[i]].item;
    part->source->bound(part->source->context, items, count, bounds);
}

/* Fixes up a subtree that has been copied to `start`, so that its links and item numbers are those
 * of the whole tree. */
static void relink_subtree(upk_static_tree *tree, uint32_t start, uint32_t link,
                           const centred_item *items)
{
    upk_static_node *node = upk_static_node_at(tree, link);
    uint32_t *places = node->links + UPK_END_WORDS;
    for (uint32_t i = 0; node->boxes.bottom && i < upk_bottom_count(node); i++)
        places[i] = items[places[i]].item;
    for (int i = 0; !node->boxes.bottom && i < node->boxes.count; i++)
        relink_subtree(tree, start, node->links[i] += start, items);
}

static bool reserve_words(upk_static_tree *tree, const upk_allocator *allocator, size_t more)
{
    return more <= UINT32_MAX - tree->words.count &&
           UPK_RESERVE(allocator, tree->words, tree->words.count + more + UPK_SPARE_WORDS);
}

static bool append_subtree(upk_sliced_build *build, const upk_allocator *allocator,
                           const upk_static_items *source, sliced_part part, upk_bounds *bounds)
{
    part_items items = {source, build->items.at + part.start};
    upk_static_tree subtree, *tree = &build->tree;
    bool built =
        !upk_static_build(&subtree, allocator, &(upk_static_items){bound_part_items, NULL, &items},
                          part.count, part.centres) &&
        reserve_words(tree, allocator, subtree.words.count);
    if (built) {
        uint32_t start = (uint32_t)tree->words.count;
        memcpy(tree->words.at + start, subtree.words.at, subtree.words.count * sizeof(uint32_t));
        tree->words.count += subtree.words.count;
        relink_subtree(tree, start, start, items.items);
        *bounds = subtree.bounds;
    }
    UPK_FREE(allocator, subtree.words);
    return built;
}

/* The top levels. Each step returns the work that it did, or 0 if memory ran out. */

static long open_sliced_node(upk_sliced_build *build, const upk_allocator *allocator,
                             sliced_part part)
{
    sliced_node node = {{part}, .count = 1, .built = -1};
    longest_axis_of(&part.centres, &node.size);
    return UPK_PUSH(allocator, build->path, node);
}

static long place_sliced_node(upk_sliced_build *build, const upk_allocator *allocator,
                              sliced_node *node)
{
    if (!reserve_words(&build->tree, allocator, UPK_NODE_WORDS + (size_t)node->count))
        return 0;
    node->link = (uint32_t)build->tree.words.count;
    node->built = 0;
    build->tree.words.count += UPK_NODE_WORDS + (size_t)node->count;
    upk_static_node_at(&build->tree, node->link)->boxes =
        (upk_child_boxes){.count = (uint8_t)node->count};
    return 1;
}

static long close_sliced_node(upk_sliced_build *build, sliced_node *node)
{
    sliced_node *parent = --build->path.count ? node - 1 : NULL;
    upk_static_set_boxes(upk_static_node_at(&build->tree, node->link), node->children,
                         parent ? &parent->children[parent->built++] : &build->tree.bounds);
    return 1;
}

static long advance_top(upk_sliced_build *build, const upk_allocator *allocator,
                        const upk_static_items *source, long work)
{
    sliced_node *node = &build->path.at[build->path.count - 1];
    if (node->built < 0) {
        int part = part_to_split(node);
        return part < 0 ? place_sliced_node(build, allocator, node)
                        : continue_split(build, node, &node->parts[part], work);
    }
    if (node->built == node->count)
        return close_sliced_node(build, node);
    sliced_part part = node->parts[node->built];
    upk_static_node_at(&build->tree, node->link)->links[node->built] =
        (uint32_t)build->tree.words.count;
    if (part.count > LARGEST_SUBTREE)
        return open_sliced_node(build, allocator, part);
    if (work < SUBTREE_WORK * (long)part.count && work < SLICE_WORK / 2)
        return work; /* the subtree waits for the next slice */
    if (!append_subtree(build, allocator, source, part, &node->children[node->built]))
        return 0;
    node->built++;
    return SUBTREE_WORK * (long)part.count;
}

upk_status upk_sliced_build_step(upk_sliced_build *build, const upk_allocator *allocator,
                                 const upk_static_items *source, upk_static_tree *tree)
{
    for (long work = SLICE_WORK, done; work > 0; work -= done) {
        if (build->items.count < build->all.count) {
            done = find_centres(build, source);
        } else if (build->path.count) {
            done = advance_top(build, allocator, source, work);
        } else if (!build->tree.words.count) {
            done = open_sliced_node(build, allocator, build->all);
        } else {
            *tree = build->tree;
            build->tree = (upk_static_tree){0};
            UPK_ASSERT(upk_static_is_valid(tree, source, build->all.count));
            return UPK_OK;
        }
        if (!done)
            return UPK_NO_MEMORY;
    }
    return UPK_NOT_YET;
}
