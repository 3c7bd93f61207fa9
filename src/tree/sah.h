/* Splits a set of boxes in two by the surface area heuristic (SAH), with the bins of Wald, "On fast
 * Construction of SAH-based Bounding Volume Hierarchies" (2007). */
#ifndef UPK_TREE_SAH_H
#define UPK_TREE_SAH_H

#include "tree/boxes.h"

typedef struct upk_sah_entry {
    upk_box box;
    uint32_t link, items; /* for the caller: what the box bounds, and how many items that is */
} upk_sah_entry;

static inline upk_box upk_sah_bound(const upk_sah_entry *entries, uint32_t count)
{
    upk_box all = UPK_NO_BOX;
    for (uint32_t i = 0; i < count; i++)
        upk_box_add(&all, &entries[i].box);
    return all;
}

/* Reorders two or more entries, and returns how many are in the first part. Neither is empty. */
uint32_t upk_sah_split(upk_sah_entry *entries, uint32_t count);

#endif
