#include "sprites/index.h"

enum {
    CELL_BITS = 7, /* of a place within its cell */
    LAST_IN_CELL = (1 << CELL_BITS) - 1,
    GRID_BITS = 4, /* from one grid to the next */
    TYPICAL_GRID = 3
};

static const uint32_t slot_bits = UPK_MAX_SPRITES - 1, tag_bits = 15U * UPK_MAX_SPRITES;
static const uint32_t began_left = 1U << 30, began_above = 1U << 31, top_bits = 0x80808080U;

/* A closed box in fixed point. */
typedef struct fixed_box {
    uint64_t left, top, right, bottom;
} fixed_box;

/* Never falls as `place` rises, which is all that the index needs to lose no box. */
static inline uint64_t to_fixed(float place, double scale)
{
    double scaled = place * scale;
    scaled = scaled > -0x1p60 ? scaled : -0x1p60;
    return (uint64_t)((int64_t)(scaled < 0x1p60 ? scaled : 0x1p60) + ((int64_t)1 << 60));
}

static inline fixed_box fix_bounds(upk_extent bounds, upk_vec2 scale)
{
    return (fixed_box){to_fixed(bounds.left, scale.x), to_fixed(bounds.top, scale.y),
                       to_fixed(bounds.right, scale.x), to_fixed(bounds.bottom, scale.y)};
}

static inline fixed_box shift_box(fixed_box box, int bits)
{
    return (fixed_box){box.left >> bits, box.top >> bits, box.right >> bits, box.bottom >> bits};
}

static inline fixed_box box_in_grid(fixed_box box, int grid)
{
    return shift_box(box, GRID_BITS * grid);
}

static int grid_of_box(fixed_box box)
{
    int grid = 0;
    for (; UPK_MAX(box.right - box.left, box.bottom - box.top) > LAST_IN_CELL; grid++)
        box = shift_box(box, GRID_BITS);
    return grid;
}

typedef struct cell_key {
    uint32_t bucket, tag;
} cell_key;

static inline cell_key key_of_cell(const upk_box_index *index, int grid, uint64_t x, uint64_t y)
{
    uint64_t hash =
        x * 0xC13FA9A902A6328FU + y * 0x91E10DA5C79E7B1DU + (uint64_t)grid * 0x9E3779B97F4A7C15U;
    return (cell_key){(uint32_t)((hash >> 32) * (index->starts.count - 1) >> 32),
                      (uint32_t)hash & tag_bits};
}

static inline uint32_t place_in_cell(uint64_t place, uint64_t cell)
{
    uint64_t first = cell << CELL_BITS;
    return (uint32_t)UPK_MIN(UPK_MAX(place, first) - first, LAST_IN_CELL);
}

/* Left, top, and the distances of right and bottom from the cell's far sides. */
static inline uint32_t sides_in_cell(fixed_box box, uint64_t x, uint64_t y)
{
    return place_in_cell(box.left, x) | place_in_cell(box.top, y) << 8 |
           (LAST_IN_CELL - place_in_cell(box.right, x)) << 16 |
           (LAST_IN_CELL - place_in_cell(box.bottom, y)) << 24;
}

static inline uint32_t where_begun(fixed_box cells, uint64_t x, uint64_t y)
{
    return (x > cells.left ? began_left : 0) | (y > cells.top ? began_above : 0);
}

/* Counts the box's entries in their buckets. Or, once the counts are summed, writes them. */
static void list_box(upk_box_index *index, upk_extent bounds, uint32_t slot, bool write)
{
    fixed_box box = fix_bounds(bounds, index->scale);
    int grid = grid_of_box(box);
    index->grids |= 1U << grid;
    box = box_in_grid(box, grid);
    fixed_box cells = shift_box(box, CELL_BITS);
    for (uint64_t y = cells.top; y <= cells.bottom; y++) {
        for (uint64_t x = cells.left; x <= cells.right; x++) {
            cell_key key = key_of_cell(index, grid, x, y);
            uint32_t *start = &index->starts.at[key.bucket];
            if (write)
                index->entries.at[--*start] = (upk_box_entry){
                    sides_in_cell(box, x, y), slot | key.tag | where_begun(cells, x, y)};
            else
                ++*start;
        }
    }
}

static bool fill_index(upk_box_index *index, const upk_box_group *groups, size_t count,
                       const upk_allocator *allocator)
{
    size_t starts = count / 4 + 64;
    index->starts = (upk_words){upk_allocate(allocator, starts * sizeof(uint32_t)), starts, starts};
    if (!index->starts.at)
        return false;
    for (uint32_t slot = 0; slot < count; slot++)
        list_box(index, upk_box_of_slot(groups, slot), slot, false);

    for (size_t i = 1; i < starts; i++)
        index->starts.at[i] += index->starts.at[i - 1];
    if (!UPK_RESERVE(allocator, index->entries, index->starts.at[starts - 1]))
        return false;
    /* Backwards, which leaves each bucket in the order of drawing. */
    for (uint32_t slot = (uint32_t)count; slot--;)
        list_box(index, upk_box_of_slot(groups, slot), slot, true);
    return true;
}

void upk_box_index_free(upk_box_index *index, const upk_allocator *allocator)
{
    UPK_FREE(allocator, index->starts);
    UPK_FREE(allocator, index->entries);
}

bool upk_box_index_build(upk_box_index *index, const upk_box_group *groups, size_t count,
                         const upk_allocator *allocator)
{
    /* A typical box is a third of its cell, so that most sprites share one grid. */
    const double span = (1 << (CELL_BITS + TYPICAL_GRID * GRID_BITS)) / 3.0;
    upk_vec2 typical = upk_typical_size(groups, count);
    upk_box_index built = {.scale = {span / typical.x, span / typical.y}};
    bool filled = fill_index(&built, groups, count, allocator);
    upk_box_index_free(filled ? index : &built, allocator);
    if (filled)
        *index = built;
    return filled;
}

static inline void search_cell(const upk_box_index *index, cell_key key, uint32_t sides,
                               uint32_t begun, upk_visit_slot *visit, void *user)
{
    /* With the query's sides swapped and turned over, one subtraction compares all four. */
    uint32_t limits = ~(sides >> 16 | sides << 16) | top_bits;
    const upk_box_entry *end = index->entries.at + index->starts.at[key.bucket + 1];
    for (const upk_box_entry *entry = index->entries.at + index->starts.at[key.bucket]; entry < end;
         entry++)
        /* If both began in an earlier column, or row, they have met there. */
        if (!(~(limits - entry->sides) & top_bits) &&
            !((entry->slot ^ key.tag) & (tag_bits | begun)))
            visit(user, entry->slot & slot_bits);
}

bool upk_box_index_search(const upk_box_index *index, const upk_extent *reach,
                          upk_visit_slot *visit, void *user)
{
    fixed_box fixed = fix_bounds(*reach, index->scale);
    fixed_box finest = shift_box(box_in_grid(fixed, upk_lowest_bit(index->grids)), CELL_BITS);
    uint64_t columns = finest.right - finest.left + 1, rows = finest.bottom - finest.top + 1;
    if (UPK_MAX(columns, rows) > UINT32_MAX || columns * rows > index->starts.count / 8)
        return false;

    for (uint32_t grids = index->grids; grids; grids &= grids - 1) {
        int grid = upk_lowest_bit(grids);
        fixed_box box = box_in_grid(fixed, grid), cells = shift_box(box, CELL_BITS);
        for (uint64_t y = cells.top; y <= cells.bottom; y++)
            for (uint64_t x = cells.left; x <= cells.right; x++)
                search_cell(index, key_of_cell(index, grid, x, y), sides_in_cell(box, x, y),
                            where_begun(cells, x, y), visit, user);
    }
    return true;
}
