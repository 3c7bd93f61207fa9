/* Sort-tile-recursive packing: each level's boxes are sorted into upright strips, and each strip
 * from top to bottom into nodes. It goes by rank alone, so a few boxes far away spoil nothing. */
#include "sprites/index.h"

#include "base/sort.h"

/* The boxes that one level of nodes is to hold: the sprites', or those of the nodes below. */
typedef struct box_level {
    const upk_spans *x, *y;
    const upk_box_node *nodes;
    size_t first, count;
} box_level;

static upk_bounds bounds_of_node(const upk_box_node *node)
{
    upk_bounds all = upk_spans_get(&node->x, &node->y, 0);
    /* Each comparison is false for an unused lane. */
    for (size_t lane = 1; lane < UPK_LANES; lane++) {
        upk_bounds one = upk_spans_get(&node->x, &node->y, lane);
        all = (upk_bounds){UPK_MIN(one.left, all.left), UPK_MIN(one.top, all.top),
                           UPK_MAX(one.right, all.right), UPK_MAX(one.bottom, all.bottom)};
    }
    return all;
}

static upk_bounds bounds_in_level(const box_level *level, size_t number)
{
    if (level->nodes)
        return bounds_of_node(&level->nodes[number]);
    size_t group = number / UPK_LANES;
    return upk_spans_get(&level->x[group], &level->y[group], number % UPK_LANES);
}

static size_t nodes_for_boxes(size_t count)
{
    return (count + UPK_LANES - 1) / UPK_LANES;
}

/* `items` has room for twice the level's count. */
static void pack_level(upk_box_index *index, const box_level *level, upk_sort_item *items)
{
    size_t count = level->count;
    for (size_t i = 0; i < count; i++) {
        upk_bounds bounds = bounds_in_level(level, level->first + i);
        items[i] = (upk_sort_item){upk_sort_key(bounds.left / 2 + bounds.right / 2),
                                   (uint32_t)(level->first + i)};
    }
    upk_sort(items, count);

    /* The last strip goes first, as a sort overwrites what follows its items. */
    size_t strip = UPK_LANES * (size_t)ceil(sqrt((double)nodes_for_boxes(count)));
    for (size_t end = count, start; end; end = start) {
        start = (end - 1) / strip * strip;
        for (size_t i = start; i < end; i++) {
            upk_bounds bounds = bounds_in_level(level, items[i].index);
            items[i].key = upk_sort_key(bounds.top / 2 + bounds.bottom / 2);
        }
        upk_sort(items + start, end - start);
        for (size_t i = start; i < end; i++) {
            upk_box_node *node = &index->nodes.at[index->nodes.count + i / UPK_LANES];
            upk_spans_put(&node->x, &node->y, i % UPK_LANES,
                          bounds_in_level(level, items[i].index));
            node->children[i % UPK_LANES] = items[i].index;
        }
    }
    index->nodes.count += nodes_for_boxes(count);
}

bool upk_box_index_build(upk_box_index *index, const upk_spans *x, const upk_spans *y, size_t count,
                         const upk_allocator *allocator)
{
    size_t total = 1;
    for (size_t nodes = nodes_for_boxes(count); nodes > 1; nodes = nodes_for_boxes(nodes))
        total += nodes;
    UPK_ARRAY(upk_sort_item) items = {0};
    bool room =
        UPK_RESERVE(allocator, items, 2 * count) && UPK_RESERVE(allocator, index->nodes, total);
    if (room) {
        index->nodes.count = 0;
        index->leaves = nodes_for_boxes(count);
        pack_level(index, &(box_level){.x = x, .y = y, .count = count}, items.at);
        for (size_t first = 0; first + 1 < index->nodes.count;) {
            box_level level = {
                .nodes = index->nodes.at, .first = first, .count = index->nodes.count - first};
            first = index->nodes.count;
            pack_level(index, &level, items.at);
        }
    }
    UPK_FREE(allocator, items);
    return room;
}
