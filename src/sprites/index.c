/* Builds and searches the hierarchical hashed grid of index.h. */
#include "sprites/index.h"

#include "base/checks.h"

enum {
    CELL_BITS = 7, /* of a position within its cell */
    LAST_IN_CELL = (1 << CELL_BITS) - 1,
    LEVEL_BITS = 4, /* from one level to the next */
    BOX_LEVELS = 15,
    TYPICAL_LEVEL = 3
};

static const uint32_t slot_bits = UPK_MAX_SPRITES - 1, tag_bits = 15U * UPK_MAX_SPRITES;
static const uint32_t began_left = 1U << 30, began_above = 1U << 31, top_bits = 0x80808080U;

/* A closed box in fixed point. */
typedef struct fixed_box {
    uint64_t left, top, right, bottom;
} fixed_box;

/* The mapping is monotonic, which is all that the index needs in order to miss no box. */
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

static inline fixed_box box_in_grid(fixed_box box, const upk_box_grid *grid)
{
    return (fixed_box){box.left >> grid->x_shift, box.top >> grid->y_shift,
                       box.right >> grid->x_shift, box.bottom >> grid->y_shift};
}

static inline fixed_box cells_of_box(fixed_box box)
{
    return (fixed_box){box.left >> CELL_BITS, box.top >> CELL_BITS, box.right >> CELL_BITS,
                       box.bottom >> CELL_BITS};
}

static int level_of_span(uint64_t low, uint64_t high)
{
    int level = 0;
    while ((high >> LEVEL_BITS * level) - (low >> LEVEL_BITS * level) > LAST_IN_CELL)
        level++;
    UPK_ASSERT(level < BOX_LEVELS);
    return level;
}

/* Returns the levels as x + BOX_LEVELS * y. They differ only for a box that is far from square,
 * which keeps the grids few. */
static int levels_of_box(fixed_box box)
{
    int x = level_of_span(box.left, box.right), y = level_of_span(box.top, box.bottom);
    if (x - y <= 1 && y - x <= 1)
        x = y = UPK_MAX(x, y);
    return x + BOX_LEVELS * y;
}

typedef struct cell_key {
    uint32_t bucket, tag;
} cell_key;

static inline cell_key key_of_cell(const upk_box_grid *grid, uint64_t x, uint64_t y)
{
    uint64_t hash = x * 0xC13FA9A902A6328FU + y * 0x91E10DA5C79E7B1DU;
    return (cell_key){grid->first_bucket + (uint32_t)((hash >> 32) * grid->bucket_count >> 32),
                      (uint32_t)hash & tag_bits};
}

static inline uint32_t place_in_cell(uint64_t place, uint64_t cell)
{
    uint64_t first = cell << CELL_BITS;
    return (uint32_t)UPK_MIN(UPK_MAX(place, first) - first, LAST_IN_CELL);
}

/* Packs a box's left and top, and the distances of its right and bottom from the cell's far sides,
 * into a byte each. */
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

/* Building */

typedef struct index_builder {
    upk_box_index index;
    upk_rects boxes;
    uint8_t grid_of_levels[BOX_LEVELS * BOX_LEVELS];
} index_builder;

/* A box from minus infinity has NaN for its far side, which is taken as infinity. */
static upk_extent extent_of_slot(const upk_rects *boxes, size_t slot)
{
    upk_extent box = upk_extent_of_rect(upk_rect_at(boxes, slot));
    return (upk_extent){box.left, box.top, UPK_MIN(box.right, INFINITY),
                        UPK_MIN(box.bottom, INFINITY)};
}

static fixed_box fixed_box_of_slot(const index_builder *builder, size_t slot)
{
    return fix_bounds(extent_of_slot(&builder->boxes, slot), builder->index.scale);
}

/* Makes a grid for each pair of levels in use, with a bucket for every four of its boxes. */
static bool make_grids(index_builder *builder, const upk_allocator *allocator)
{
    upk_box_index *index = &builder->index;
    uint32_t counts[BOX_LEVELS * BOX_LEVELS] = {0}, buckets = 0;
    for (size_t slot = 0; slot < index->count; slot++)
        counts[levels_of_box(fixed_box_of_slot(builder, slot))]++;
    for (int levels = 0; levels < BOX_LEVELS * BOX_LEVELS; levels++) {
        if (!counts[levels])
            continue;
        upk_box_grid grid = {LEVEL_BITS * (levels % BOX_LEVELS), LEVEL_BITS * (levels / BOX_LEVELS),
                             buckets, counts[levels] / 4 + 16};
        buckets += grid.bucket_count;
        builder->grid_of_levels[levels] = (uint8_t)index->grids.count;
        if (!UPK_PUSH(allocator, index->grids, grid))
            return false;
    }
    size_t starts = (size_t)buckets + 1;
    index->starts = (upk_words){upk_allocate(allocator, starts * sizeof(uint32_t)), starts, starts};
    return index->starts.at != NULL;
}

/* One step of a counting sort: counts the box's entries in their buckets or, if `write`, stores
 * them. */
static void list_box(index_builder *builder, uint32_t slot, bool write)
{
    upk_box_index *index = &builder->index;
    fixed_box box = fixed_box_of_slot(builder, slot);
    const upk_box_grid *grid = &index->grids.at[builder->grid_of_levels[levels_of_box(box)]];
    box = box_in_grid(box, grid);
    fixed_box cells = cells_of_box(box);
    UPK_ASSERT(cells.right - cells.left <= 1 && cells.bottom - cells.top <= 1);
    for (uint64_t y = cells.top; y <= cells.bottom; y++) {
        for (uint64_t x = cells.left; x <= cells.right; x++) {
            cell_key key = key_of_cell(grid, x, y);
            uint32_t *start = &index->starts.at[key.bucket];
            if (write)
                index->entries.at[--*start] = (upk_box_entry){
                    sides_in_cell(box, x, y), slot | key.tag | where_begun(cells, x, y)};
            else
                ++*start;
        }
    }
}

static bool fill_index(index_builder *builder, const upk_allocator *allocator)
{
    upk_box_index *index = &builder->index;
    for (uint32_t slot = 0; slot < index->count; slot++)
        list_box(builder, slot, false);

    for (size_t i = 1; i < index->starts.count; i++)
        index->starts.at[i] += index->starts.at[i - 1];
    if (!UPK_RESERVE(allocator, index->entries, index->starts.at[index->starts.count - 1]))
        return false;
    /* Buckets fill from their ends, so going backwards leaves each in drawing order. */
    for (uint32_t slot = (uint32_t)index->count; slot--;)
        list_box(builder, slot, true);
    return true;
}

void upk_box_index_free(upk_box_index *index, const upk_allocator *allocator)
{
    UPK_FREE(allocator, index->grids);
    UPK_FREE(allocator, index->starts);
    UPK_FREE(allocator, index->entries);
}

bool upk_box_index_build(upk_box_index *index, const upk_rects *boxes, size_t count,
                         const upk_allocator *allocator)
{
    /* A typical box is a third of its cell, so that most sprites share one grid. */
    const double span = (1 << (CELL_BITS + TYPICAL_LEVEL * LEVEL_BITS)) / 3.0;
    upk_vec2 typical = upk_typical_size(boxes, count);
    index_builder builder = {{count, {span / typical.x, span / typical.y}}, *boxes};
    bool filled = make_grids(&builder, allocator) && fill_index(&builder, allocator);
    upk_box_index_free(filled ? index : &builder.index, allocator);
    if (filled)
        *index = builder.index;
    return filled;
}

/* Searching */

static inline bool search_cell(const upk_box_index *index, const upk_box_search *search,
                               cell_key key, uint32_t sides, uint32_t begun)
{
    const upk_box_entry *entry = index->entries.at + index->starts.at[key.bucket];
    const upk_box_entry *end = index->entries.at + index->starts.at[key.bucket + 1];
    if ((size_t)(end - entry) > search->most_in_cell)
        return false;
    UPK_COUNT(items, 1 + (end - entry));
    /* With the query's sides swapped and complemented, one subtraction compares all four bytes
     * (SWAR). */
    uint32_t limits = ~(sides >> 16 | sides << 16) | top_bits;
    for (; entry < end; entry++)
        /* If the box and the query both began in an earlier column, or row, the box was already
         * visited there. */
        if (!(~(limits - entry->sides) & top_bits) &&
            !((entry->slot ^ key.tag) & (tag_bits | begun)))
            search->visit(search->user, entry->slot & slot_bits);
    return true;
}

static bool search_cells(const upk_box_index *index, const upk_box_search *search,
                         const upk_box_grid *grid, fixed_box box)
{
    fixed_box cells = cells_of_box(box);
    for (uint64_t y = cells.top; y <= cells.bottom; y++)
        for (uint64_t x = cells.left; x <= cells.right; x++)
            if (!search_cell(index, search, key_of_cell(grid, x, y), sides_in_cell(box, x, y),
                             where_begun(cells, x, y)))
                return false;
    return true;
}

/* Tests each box of a grid once, through its entry in the cell where it begins. */
static void search_whole_grid(const upk_box_index *index, const upk_box_search *search,
                              const upk_box_grid *grid)
{
    const uint32_t *starts = index->starts.at + grid->first_bucket;
    for (uint32_t i = starts[0]; i < starts[grid->bucket_count]; i++) {
        UPK_COUNT(items, 1);
        uint32_t slot = index->entries.at[i].slot;
        if (!(slot & (began_left | began_above)) &&
            upk_extent_meet(extent_of_slot(&search->boxes, slot & slot_bits), search->reach))
            search->visit(search->user, slot & slot_bits);
    }
}

/* The cost of searching a grid, in cell look-ups. It is capped at the number of buckets, at which
 * point the whole grid is scanned instead. Otherwise a few tiny sprites would make every pick cross
 * thousands of empty cells. */
static inline uint64_t cost_in_grid(const upk_box_grid *grid, fixed_box box)
{
    fixed_box cells = cells_of_box(box);
    uint64_t most = grid->bucket_count;
    uint64_t columns = UPK_MIN(cells.right - cells.left + 1, most);
    return UPK_MIN(columns * UPK_MIN(cells.bottom - cells.top + 1, most), most);
}

bool upk_box_index_search(const upk_box_index *index, const upk_box_search *search)
{
    fixed_box reach = fix_bounds(search->reach, index->scale);
    const upk_box_grid *end = index->grids.at + index->grids.count;
    uint64_t cost = 0;
    for (const upk_box_grid *grid = index->grids.at; grid < end; grid++)
        cost += cost_in_grid(grid, box_in_grid(reach, grid));
    if (cost > index->count / 32 + 8)
        return false;

    for (const upk_box_grid *grid = index->grids.at; grid < end; grid++) {
        fixed_box box = box_in_grid(reach, grid);
        if (cost_in_grid(grid, box) == grid->bucket_count)
            search_whole_grid(index, search, grid);
        else if (!search_cells(index, search, grid, box))
            return false;
    }
    return true;
}
