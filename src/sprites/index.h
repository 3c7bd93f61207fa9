/* A spatial index of static boxes: a hierarchical hashed grid.
 *
 * Each level's cells are sixteen times as large as the last's, and a box is listed at the finest
 * level at which it is smaller than a cell, so it touches no more than 2 x 2. Width and height each
 * have their own level, so long bars lie in long cells. A point costs one look-up for each grid in
 * use, whereas a tree would take a cache miss at every level. */
#ifndef UPK_SPRITES_INDEX_H
#define UPK_SPRITES_INDEX_H

#include "sprites/scan.h"

typedef struct upk_box_entry {
    uint32_t sides; /* the box's four sides within the cell, as seven bits in each byte */
    /* The sprite's slot. Above it are four more bits of the cell's hash, which tell the cell from
     * others in its bucket, and then two flags: whether the box began in an earlier column, and in
     * an earlier row. */
    uint32_t slot;
} upk_box_entry;

/* The grid for one pair of levels. Its buckets are contiguous, and so are its entries. */
typedef struct upk_box_grid {
    int x_shift, y_shift; /* from fixed point to this grid's units, 128 to a cell */
    uint32_t first_bucket, bucket_count;
} upk_box_grid;

typedef struct upk_box_index {
    size_t count;
    upk_vec2 scale; /* from the world to fixed point */
    UPK_ARRAY(upk_box_grid) grids;
    upk_words starts; /* where each bucket's entries start, and then their total */
    UPK_ARRAY(upk_box_entry) entries;
} upk_box_index;

/* Indexes `count` boxes, at least one. False if memory ran out; nothing has then changed. */
bool upk_box_index_build(upk_box_index *index, const upk_rects *boxes, size_t count,
                         const upk_allocator *allocator);

void upk_box_index_free(upk_box_index *index, const upk_allocator *allocator);

typedef void upk_visit_slot(void *user, uint32_t slot);

typedef struct upk_box_search {
    upk_rects boxes; /* those that were indexed */
    upk_extent reach;
    size_t most_in_cell; /* the search gives up at a cell with more boxes */
    upk_visit_slot *visit;
    void *user;
} upk_box_search;

/* Visits each box that overlaps `reach`. It may also visit a few others, or one box twice. False,
 * perhaps after some visits, if it gave up or if `reach` is so large that a scan is quicker. */
bool upk_box_index_search(const upk_box_index *index, const upk_box_search *search);

#endif
