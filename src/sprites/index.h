/* An index of boxes that stand still: grids whose cells are hashed into one table. Each grid's
 * cells are sixteen times the last one's, and a box is listed in the finest grid where it touches
 * no more than 2 x 2. A point costs one look-up for each grid in use, where a tree would wait for
 * memory at every level. */
#ifndef UPK_SPRITES_INDEX_H
#define UPK_SPRITES_INDEX_H

#include "sprites/scan.h"

typedef struct upk_box_entry {
    uint32_t sides; /* within the cell, seven bits in each byte */
    /* Above the slot are four more bits of the cell's hash, to tell it from others in its bucket,
     * then whether the box began in an earlier column, and in an earlier row. */
    uint32_t slot;
} upk_box_entry;

typedef struct upk_box_index {
    upk_vec2 scale;   /* from the world to fixed point */
    uint32_t grids;   /* those in use, a bit each */
    upk_words starts; /* of each bucket's entries, and the end of the last */
    UPK_ARRAY(upk_box_entry) entries;
} upk_box_index;

/* Over `count` boxes, at least one. False if memory ran out; nothing has then changed. */
bool upk_box_index_build(upk_box_index *index, const upk_box_group *groups, size_t count,
                         const upk_allocator *allocator);

void upk_box_index_free(upk_box_index *index, const upk_allocator *allocator);

typedef void upk_visit_slot(void *user, uint32_t slot);

/* Visits each box that meets `reach`, and now and then another, or one twice. False, having visited
 * none, if `reach` is so large that a scan is quicker. */
bool upk_box_index_search(const upk_box_index *index, const upk_extent *reach,
                          upk_visit_slot *visit, void *user);

#endif
