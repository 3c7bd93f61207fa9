#include "tree/treelet.h"

#include "base/checks.h"

typedef struct entry_run {
    upk_sah_entry *first;
    uint32_t count;
} entry_run;

static int longest_run(const entry_run *runs, int count)
{
    int longest = 0;
    for (int i = 1; i < count; i++)
        longest = runs[i].count > runs[longest].count ? i : longest;
    return longest;
}

void upk_treelet_build(upk_dynamic_tree *tree, const upk_dynamic_items *source, uint32_t index,
                       upk_sah_entry *entries, uint32_t count)
{
    entry_run runs[UPK_TREE_WIDTH] = {{entries, count}};
    int run_count = 1;
    for (; run_count < UPK_TREE_WIDTH; run_count++) {
        entry_run *run = &runs[longest_run(runs, run_count)];
        if (run->count <= UPK_TREE_WIDTH)
            break;
        uint32_t first = upk_sah_split(run->first, run->count);
        runs[run_count] = (entry_run){run->first + first, run->count - first};
        run->count = first;
    }

    /* A run for which there is room here needs no node of its own. */
    upk_sah_entry children[UPK_TREE_WIDTH];
    uint32_t child_count = 0, room = (uint32_t)(UPK_TREE_WIDTH - run_count);
    for (const entry_run *run = runs; run < runs + run_count; run++) {
        if (run->count - 1 <= room) {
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
