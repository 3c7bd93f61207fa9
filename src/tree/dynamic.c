/* Inserts, moves and removes the items of a dynamic tree. */
#include "base/checks.h"
#include "tree/treelet.h"

enum {
    TREELET_ENTRIES = 256,
    SEARCHED_NODES = 24,
    MOST_SWELLINGS = 12,
    DESCENT_WORK = 3, /* finding an entry's place costs about as much as sorting this many boxes */
    ITEMS_A_NODE = 3  /* items for each node, at worst in practice; a fresh tree has five */
};

void upk_dynamic_free(upk_dynamic_tree *tree, const upk_allocator *allocator)
{
    UPK_FREE(allocator, tree->nodes);
    UPK_FREE(allocator, tree->entries);
}

/* The most new nodes that inserting `count` items into a tree of `total` can need. */
static size_t nodes_to_insert(size_t count, size_t total)
{
    return 2 + count + UPK_MIN(total, (size_t)TREELET_ENTRIES);
}

bool upk_dynamic_reserve(upk_dynamic_tree *tree, const upk_allocator *allocator, size_t count)
{
    size_t graft = UPK_MIN(count, (size_t)UPK_LARGEST_GRAFT);
    return UPK_RESERVE(allocator, tree->entries, graft) &&
           UPK_RESERVE(allocator, tree->nodes,
                       count / ITEMS_A_NODE + nodes_to_insert(graft, count));
}

static bool make_room_to_insert(upk_dynamic_tree *tree, const upk_allocator *allocator,
                                size_t count)
{
    size_t total = upk_dynamic_count(tree) + count;
    return UPK_RESERVE(allocator, tree->entries, UPK_MIN(total, (size_t)UPK_LARGEST_GRAFT)) &&
           UPK_RESERVE(allocator, tree->nodes,
                       tree->nodes.count - tree->free_count + nodes_to_insert(count, total));
}

/* Inserting */

typedef struct child_choice {
    int child; /* -1 if no child is a node */
    double area, growth;
} child_choice;

static child_choice weigh_child(const upk_dynamic_node *node, int child, const upk_box *box)
{
    upk_box held = upk_child_box(&node->boxes, node->origin, child);
    double area = upk_box_area(&held);
    upk_box_add(&held, box);
    return (child_choice){child, area, upk_box_area(&held) - area};
}

/* Lists the children that are nodes, by how much each must grow to hold the box, least first. */
static int rank_subtrees(const upk_dynamic_node *node, const upk_box *box, child_choice *ranks)
{
    int count = 0;
    for (int turn = 0; turn < UPK_TREE_WIDTH; turn++) {
        /* Ties go to a different child each time, so that a pile of items on one spot stays
         * balanced. */
        int child = (int)(((uint32_t)turn + node->wear) % UPK_TREE_WIDTH);
        if (child >= node->boxes.count || node->links[child] & UPK_ITEM_LINK)
            continue;
        child_choice choice = weigh_child(node, child, box);
        int rank = count++;
        for (; rank && choice.growth < ranks[rank - 1].growth; rank--)
            ranks[rank] = ranks[rank - 1];
        ranks[rank] = choice;
    }
    return count;
}

typedef struct descent_search {
    const upk_dynamic_tree *tree;
    const upk_box *box;
    int nodes_left;
} descent_search;

/* Chooses the child to descend into. Returns the least total area by which the boxes from a node
 * down to the bottom must grow to hold the new box, or `bound` if that is less.
 *
 * This is branch and bound, as in Bittner, Hapala and Havran, "Fast Insertion-Based Optimization of
 * Bounding Volume Hierarchies" (2013). Where boxes overlap, the child that grows the least is often
 * not the one with the new box's neighbours, and a tree that is filled by that greedy rule alone
 * keeps getting worse. */
static double search_descent(descent_search *search, uint32_t index, double bound,
                             child_choice *best)
{
    UPK_COUNT(nodes, 1);
    const upk_dynamic_node *node = &search->tree->nodes.at[index];
    child_choice ranks[UPK_TREE_WIDTH], unused;
    int count = rank_subtrees(node, search->box, ranks);
    *best = count ? ranks[0] : (child_choice){-1, INFINITY, INFINITY};
    search->nodes_left--;
    for (int i = 0; i < count && ranks[i].growth < bound && (!i || search->nodes_left > 0); i++) {
        double left = bound - ranks[i].growth;
        double below = search_descent(search, node->links[ranks[i].child], left, &unused);
        if (below < left) {
            bound = ranks[i].growth + below;
            *best = ranks[i];
        }
    }
    return count ? bound : 0;
}

/* Moves the two entries whose joint box is smallest to the end, and returns that box's area. */
static double find_closest_pair(upk_sah_entry *entries, uint32_t count)
{
    uint32_t pair[2] = {0, 1};
    double least = INFINITY;
    for (uint32_t second = 1; second < count; second++) {
        for (uint32_t first = 0; first < second; first++) {
            upk_box both = entries[first].box;
            upk_box_add(&both, &entries[second].box);
            if (upk_box_area(&both) < least) {
                least = upk_box_area(&both);
                pair[0] = first;
                pair[1] = second;
            }
        }
    }
    for (uint32_t i = 2; i--;) {
        upk_sah_entry held = entries[count - 2 + i];
        entries[count - 2 + i] = entries[pair[i]];
        entries[pair[i]] = held;
    }
    return least;
}

static bool is_lost_beside(const upk_sah_entry *entries, uint32_t count, const upk_box *box)
{
    upk_box own = upk_sah_bound(entries, count), all = own;
    upk_box_add(&all, box);
    return upk_is_lost_in(&own, &all);
}

/* Makes the entry a child of the node. If the entry is huge or far away, the existing children move
 * down under a new node. If the node is full, the closest two of the nine move down instead, unless
 * their box's area exceeds `growth`: then this returns false, and nothing has changed. */
static bool add_child(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index,
                      const upk_sah_entry *entry, double growth)
{
    upk_dynamic_node *node = &tree->nodes.at[index];
    if (node->boxes.count && node->boxes.count < UPK_TREE_WIDTH &&
        upk_node_set_box(node, node->boxes.count, &entry->box)) {
        upk_node_link(tree, source, index * UPK_TREE_WIDTH + node->boxes.count++, entry->link);
        node->items += entry->items;
        return true;
    }

    upk_sah_entry children[UPK_TREE_WIDTH + 1];
    uint32_t count = upk_node_read(tree, source, index, children);
    children[count++] = *entry;
    if (count > 3 && is_lost_beside(children, count - 1, &entry->box)) {
        uint32_t others = upk_node_take(tree);
        upk_node_write(tree, source, others, children, count - 1);
        children[0] = upk_node_entry(tree, source, others);
        children[1] = *entry;
        count = 2;
    } else if (count > UPK_TREE_WIDTH) {
        if (find_closest_pair(children, count) > growth)
            return false;
        uint32_t joined = upk_node_take(tree);
        upk_node_write(tree, source, joined, children + count - 2, 2);
        children[--count - 1] = upk_node_entry(tree, source, joined);
    }
    upk_node_write(tree, source, index, children, count);
    return true;
}

/* Returns the highest node whose wear is now over its limit, or UPK_ITEM_LINK for none. */
static uint32_t insert_entry(upk_dynamic_tree *tree, const upk_dynamic_items *source,
                             const upk_sah_entry *entry)
{
    uint32_t index = 0, worn = UPK_ITEM_LINK;
    for (;;) {
        UPK_COUNT(nodes, 1);
        upk_dynamic_node *node = &tree->nodes.at[index];
        node->wear += entry->items;
        if (worn == UPK_ITEM_LINK && node->wear > UPK_TREE_WIDTH + node->items / 3)
            worn = index;

        child_choice choice;
        search_descent(&(descent_search){tree, &entry->box, SEARCHED_NODES}, index, INFINITY,
                       &choice);
        bool belongs = choice.child >= 0 && choice.growth <= choice.area / 4;
        if (!belongs && add_child(tree, source, index, entry, choice.growth))
            break;
        node->items += entry->items;
        index = node->links[choice.child];
    }
    upk_node_refit_upwards(tree, source, index);
    return worn;
}

size_t upk_dynamic_insert(upk_dynamic_tree *tree, const upk_allocator *allocator,
                          const upk_dynamic_items *source, const uint32_t *items, uint32_t count)
{
    UPK_ASSERT(count > 0 && count <= UPK_LARGEST_GRAFT);
    if (!make_room_to_insert(tree, allocator, count))
        return 0;
    upk_sah_entry *entries = tree->entries.at;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = upk_node_entry(tree, source, items[i] | UPK_ITEM_LINK);
    if (!upk_dynamic_count(tree)) {
        upk_dynamic_clear(tree);
        upk_treelet_build(tree, source, upk_node_take(tree), entries, count);
        return count;
    }

    upk_sah_entry entry = entries[0];
    if (count > 1) {
        uint32_t graft = upk_node_take(tree);
        upk_treelet_build(tree, source, graft, entries, count);
        entry = upk_node_entry(tree, source, graft);
    }
    uint32_t worn = insert_entry(tree, source, &entry);
    return DESCENT_WORK + count +
           (worn == UPK_ITEM_LINK ? 0 : upk_treelet_rebuild(tree, source, worn, TREELET_ENTRIES));
}

size_t upk_dynamic_rebuild_top(upk_dynamic_tree *tree, const upk_allocator *allocator,
                               const upk_dynamic_items *source)
{
    uint32_t most = UPK_MIN(upk_dynamic_count(tree), (uint32_t)UPK_LARGEST_GRAFT);
    if (!make_room_to_insert(tree, allocator, most))
        return 0;
    return most ? upk_treelet_rebuild(tree, source, 0, most) : 1;
}

/* Moving and removing */

bool upk_dynamic_move(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t item,
                      const upk_box *box)
{
    UPK_COUNT(nodes, 1);
    uint32_t place = source->places[item], index = place / UPK_TREE_WIDTH;
    upk_dynamic_node *node = &tree->nodes.at[index];
    bool swells = false;
    if (index) {
        const upk_dynamic_node *parent = &tree->nodes.at[node->place / UPK_TREE_WIDTH];
        upk_box above =
            upk_child_box(&parent->boxes, parent->origin, (int)(node->place % UPK_TREE_WIDTH));
        swells = !upk_box_holds(&above, box);
    }

    /* Items that keep drifting apart are inserted again, or their node would grow without end. */
    if ((swells && ++node->swellings > MOST_SWELLINGS) ||
        !upk_node_set_box(node, (int)(place % UPK_TREE_WIDTH), box))
        return false;
    if (swells)
        upk_node_refit_upwards(tree, source, index);
    return true;
}

void upk_dynamic_remove(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t item)
{
    uint32_t place = source->places[item], index = place / UPK_TREE_WIDTH;
    upk_dynamic_node *node = &tree->nodes.at[index];
    UPK_ASSERT(node->links[place % UPK_TREE_WIDTH] == (item | UPK_ITEM_LINK));
    for (upk_dynamic_node *above = node;; above = &tree->nodes.at[above->place / UPK_TREE_WIDTH]) {
        above->items--;
        if (above == tree->nodes.at)
            break;
    }

    int last = --node->boxes.count, hole = (int)(place % UPK_TREE_WIDTH);
    if (hole != last) {
        for (int side = 0; side < 2; side++)
            for (int axis = 0; axis < 3; axis++)
                node->boxes.sides[side][axis][hole] = node->boxes.sides[side][axis][last];
        upk_node_link(tree, source, place, node->links[last]);
    }

    /* An only child takes its parent's place. */
    if (index && node->boxes.count == 1) {
        uint32_t parent = node->place / UPK_TREE_WIDTH;
        upk_sah_entry children[UPK_TREE_WIDTH];
        upk_node_link(tree, source, node->place, node->links[0]);
        upk_node_give_back(tree, index);
        upk_node_write(tree, source, parent, children,
                       upk_node_read(tree, source, parent, children));
        index = parent;
    }
    if (tree->nodes.at[index].boxes.count)
        upk_node_refit_upwards(tree, source, index);
}
