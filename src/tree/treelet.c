/* Builds and rebuilds the treelets of a dynamic tree. */
#include "tree/treelet.h"

#include "base/checks.h"

typedef struct entry_run {
    upk_sah_entry *first;
    uint32_t count;
    bool whole; /* too small for this node's grid to resolve, so it is not split here */
} entry_run;

static entry_run make_run(upk_sah_entry *first, uint32_t count, const upk_box *all)
{
    /* The first three entries are usually enough to show that the run is not too small. */
    upk_box box = upk_sah_bound(first, UPK_MIN(count, 3U));
    if (count > 3 && upk_is_lost_in(&box, all))
        box = upk_sah_bound(first, count);
    return (entry_run){first, count, count > 2 && upk_is_lost_in(&box, all)};
}

/* Returns the longest run that may be split and is too long for one node, or NULL. */
static entry_run *run_to_split(entry_run *runs, int count)
{
    entry_run *longest = NULL;
    for (entry_run *run = runs; run < runs + count; run++)
        if (!run->whole && run->count > (longest ? longest->count : UPK_TREE_WIDTH))
            longest = run;
    return longest;
}

void upk_treelet_build(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index,
                       upk_sah_entry *entries, uint32_t count)
{
    upk_box all = upk_sah_bound(entries, count);
    entry_run runs[UPK_TREE_WIDTH] = {{entries, count}};
    int run_count = 1;
    for (entry_run *run; run_count < UPK_TREE_WIDTH && (run = run_to_split(runs, run_count));) {
        uint32_t first = upk_sah_split(run->first, run->count);
        runs[run_count++] = make_run(run->first + first, run->count - first, &all);
        *run = make_run(run->first, first, &all);
    }

    /* A run that fits in this node's spare child slots needs no node of its own. */
    upk_sah_entry children[UPK_TREE_WIDTH];
    uint32_t child_count = 0, room = (uint32_t)(UPK_TREE_WIDTH - run_count);
    for (const entry_run *run = runs; run < runs + run_count; run++) {
        if (!run->whole && run->count - 1 <= room) {
            room -= run->count - 1;
            memcpy(children + child_count, run->first, run->count * sizeof *children);
            child_count += run->count;
        } else {
            uint32_t child = upk_node_take(tree);
            upk_treelet_build(tree, source, child, run->first, run->count);
            children[child_count++] = upk_node_entry(tree, source, child);
        }
    }
    upk_node_write(tree, source, index, children, child_count);
    tree->nodes.at[index].wear = 0;
}

/* The entry of the node with the largest box, or `count` if all are items. */
static uint32_t largest_node(const upk_sah_entry *entries, uint32_t count)
{
    uint32_t largest = count;
    double largest_area = -1;
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i].link & UPK_ITEM_LINK)
            continue;
        double area = upk_box_area(&entries[i].box);
        if (area > largest_area) {
            largest_area = area;
            largest = i;
        }
    }
    return largest;
}

uint32_t upk_treelet_rebuild(upk_dynamic_tree *tree, const upk_dynamic_items *source,
                             uint32_t index, uint32_t most)
{
    upk_sah_entry *entries = tree->entries.at;
    uint32_t count = upk_node_read(tree, source, index, entries);
    for (uint32_t largest; (largest = largest_node(entries, count)) < count;) {
        uint32_t link = entries[largest].link;
        if (count - 1 + tree->nodes.at[link].boxes.count > most)
            break;
        entries[largest] = entries[--count];
        count += upk_node_read(tree, source, link, entries + count);
        upk_node_give_back(tree, link);
    }
    UPK_ASSERT(count <= tree->entries.capacity);
    upk_treelet_build(tree, source, index, entries, count);
    upk_node_refit_upwards(tree, source, index);
    return count;
}
