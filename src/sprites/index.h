/* An index of boxes that stand still: a hierarchical hashed grid. From one level to the next, cells
 * are sixteen times as large, and a box is listed at the finest where it touches no more than
 * 2 x 2. Width and height each have their own level, so long bars lie in long cells. A point costs
 * one look-up for each grid in use, where a tree would wait for memory at every level. */
#ifndef UPK_SPRITES_INDEX_H
#define UPK_SPRITES_INDEX_H

#include "sprites/scan.h"

typedef struct upk_box_entry {
    uint32_t sides; /* within the cell, seven bits in each byte */
    /* Above the slot are four more bits of the cell's hash, to tell it from others in its bucket,
     * then whether the box began in an earlier column, and in an earlier row. */
    uint32_t slot;
} upk_box_entry;

/* The boxes of one pair of levels. Its buckets lie together, and so do its entries. */
typedef struct upk_box_grid {
    int x_shift, y_shift; /* from fixed point to places in its cells */
    uint32_t first_bucket, bucket_count;
} upk_box_grid;

typedef struct upk_box_index {
    size_t count;
    upk_vec2 scale; /* from the world to fixed point */
    UPK_ARRAY(upk_box_grid) grids;
    upk_words starts; /* of each bucket's entries, and the end of the last */
    UPK_ARRAY(upk_box_entry) entries;
} upk_box_index;

/* Over `count` boxes, at least one. False if memory ran out; nothing has then changed. */
bool upk_box_index_build(upk_box_index *index, const upk_box_group *groups, size_t count,
                         const upk_allocator *allocator);

void upk_box_index_free(upk_box_index *index, const upk_allocator *allocator);

typedef void upk_visit_slot(void *user, uint32_t slot);

typedef struct upk_box_search {
    const upk_box_group *groups; /* those that were indexed */
    upk_extent reach;
    size_t most_in_cell; /* it gives up at a cell with more boxes */
    upk_visit_slot *visit;
    void *user;
} upk_box_search;

/* Visits each box that meets `reach`, and now and then another, or one twice. False, maybe having
 * visited some, if it gave up or if `reach` is so large that a scan is quicker. */
bool upk_box_index_search(const upk_box_index *index, const upk_box_search *search);

#endif
