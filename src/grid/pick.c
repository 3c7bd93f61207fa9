/* A pick cuts its region into blocks of pixels. In each it paints the cells that can reach the
 * block, from front to back and a row of pixels at a time, until no pixel is left open.
 * One pixel alone walks up its column instead, and paints only a cell whose edge is close. */
#include "grid/column.h"
#include "grid/grid.h"
#include "result/collector.h"
#include "view/ground.h"

enum {
    BLOCK_SIDE = 32,
    REMEMBERED_CELLS = 64,
    FEW_LINES = 12,            /* are walked sooner than bands are looked up */
    STANDS_IN_A_LINE = 1 << 22 /* steps of depth between one line of anchors and the next */
};

typedef struct grid_search {
    const upk_grid *grid;
    bool for_cells;
    bool one_hit; /* the query is for the thing that is visible at one pixel */
    upk_result *result;
    upk_region region;
    upk_ground ground;  /* in the world */
    upk_vec2 at;        /* the ground's, relative to the grid's origin */
    double determinant; /* of the ground's axes */

    upk_irect block;
    double top, bottom;        /* of its pixels' centres, relative to the grid's origin */
    upk_run across;            /* the anchors that can reach it */
    uint32_t open[BLOCK_SIDE]; /* its pixels that are asked about and not yet hidden */
    int open_rows;

    /* For a block of one pixel, unless rounding may decide its column. */
    bool has_column;
    upk_column column;
    upk_column_cell last_found;

    /* For an area: the foremost stands of cells whose occupants were offered lately. A cell that
     * fills the screen is met in every block. */
    uint32_t *offered;
} grid_search;

static upk_vec2 place_to_pixels(const grid_search *search, upk_vec2 place)
{
    upk_vec2 x = search->ground.per_x, y = search->ground.per_y;
    upk_vec2 to = {place.x - search->at.x, place.y - search->at.y};
    return (upk_vec2){(to.x * y.y - to.y * y.x) / search->determinant,
                      (to.y * x.x - to.x * x.y) / search->determinant};
}

static upk_vec2 pixel_to_place(const grid_search *search, int x, int y)
{
    upk_ground local = {search->at, search->ground.per_x, search->ground.per_y};
    return upk_ground_at(&local, x, y);
}

/* How many of `count` pixels from `first` on have their centres before a place. */
static int centres_before(double place, int first, int count)
{
    return upk_clamp_to_int(ceil(place - 0.5) - first, 0, count);
}

/* The pixels of a row of the block that an outline holds, even-odd. */
static uint32_t outline_row(const upk_vec2 *corners, int count, upk_irect block, int row)
{
    uint32_t bits = 0;
    for (int i = 0, last = count - 1; i < count; last = i++) {
        double x;
        if (upk_edge_crosses(corners[last], corners[i], block.y + row + 0.5, &x))
            bits ^= upk_low_bits(centres_before(x, block.x, block.width));
    }
    return bits;
}

static void keep_nearest_pixel(const grid_search *search, int row, uint32_t bits,
                               upk_candidate *best)
{
    /* An area's offsets are all 0, so its first pixel ends the search. */
    for (; bits && best->offset > 0; bits &= bits - 1) {
        upk_ivec2 pixel = {search->block.x + upk_lowest_bit(bits), search->block.y + row};
        double offset = upk_region_offset(&search->region, pixel.x, pixel.y);
        if (offset < best->offset) {
            best->offset = offset;
            best->pixel = pixel;
        }
    }
}

/* Finds the cell's best open pixel, if it has one, and closes those that it hides. */
static bool paint_cell(grid_search *search, upk_node anchor, upk_candidate *best)
{
    const upk_lattice *lattice = &search->grid->lattice;
    upk_vec2 corners[UPK_MAX_CORNERS];
    upk_heights_outline(&search->grid->heights, lattice, anchor, corners);
    double top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < lattice->corner_count; i++) {
        corners[i] = place_to_pixels(search, corners[i]);
        top = UPK_MIN(top, corners[i].y);
        bottom = UPK_MAX(bottom, corners[i].y);
    }

    upk_irect block = search->block;
    best->offset = INFINITY;
    int end = centres_before(bottom, block.y, block.height);
    for (int row = centres_before(top, block.y, block.height); row < end; row++) {
        if (!search->open[row])
            continue;
        uint32_t bits = search->open[row] & outline_row(corners, lattice->corner_count, block, row);
        keep_nearest_pixel(search, row, bits, best);
        if (!search->result->query->through) {
            search->open[row] ^= bits;
            search->open_rows -= !search->open[row];
        }
    }
    return best->offset < INFINITY;
}

static void describe_cell(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const grid_search *search = method;
    const upk_grid *grid = search->grid;
    hit->exact = UPK_FIELD_PIXEL | UPK_FIELD_POSITION | UPK_FIELD_UV | UPK_FIELD_CELL;
    hit->pixel = candidate->pixel;
    hit->cell =
        (upk_ivec2){(int)candidate->item - UPK_MAX_CELL, (int)candidate->part - UPK_MAX_CELL};
    upk_vec2 world = upk_ground_at(&search->ground, hit->pixel.x, hit->pixel.y);
    hit->position = (upk_vec3){world.x, world.y, 0};

    upk_node anchor = upk_lattice_anchor(&grid->lattice, hit->cell);
    upk_vec2 start = upk_lattice_place(&grid->lattice, anchor);
    upk_vec2 place = pixel_to_place(search, hit->pixel.x, hit->pixel.y);
    double u = (place.x - start.x) / grid->cell_size.x;
    double y = search->has_column
                   ? upk_column_flat_y(&search->column, &search->last_found, place.y)
                   : upk_flat_y_in_cell(&grid->lattice, &grid->heights, anchor, place);
    double v = (y - start.y) / grid->cell_size.y;
    hit->uv = (upk_vec2){UPK_MIN(UPK_MAX(u, 0.0), 1.0), UPK_MIN(UPK_MAX(v, 0.0), 1.0)};
}

static void offer_cell(const grid_search *search, const upk_candidate *candidate)
{
    if (!search->one_hit) {
        upk_collect(search->result, candidate);
        return;
    }
    upk_hit *hit = upk_collect_only(search->result, candidate->id);
    if (hit)
        describe_cell(search, candidate, hit);
}

static void offer_occupants(const grid_search *search, uint32_t link, upk_candidate candidate)
{
    const upk_query *query = search->result->query;
    if (search->offered && link) {
        uint32_t *remembered = &search->offered[upk_hash(link) % REMEMBERED_CELLS];
        if (*remembered == link)
            return;
        *remembered = link;
    }
    while (link) {
        UPK_COUNT(items, 1);
        const upk_stand *stand = &search->grid->occupants.stands.at[link - 1];
        candidate.id = upk_role_in(query, stand->id, stand->layers);
        if (candidate.id != UPK_NONE) {
            offer_cell(search, &candidate);
            if (!query->through)
                return;
        }
        candidate.depth++;
        link = stand->behind;
    }
}

static void visit_cell(grid_search *search, upk_node anchor, upk_ivec2 cell, bool holds_pixel)
{
    upk_candidate candidate = {.id = upk_pair_key(cell.x, cell.y),
                               .depth = -(double)anchor.y * STANDS_IN_A_LINE,
                               .pixel = {search->block.x, search->block.y},
                               .item = (uint32_t)(cell.x + UPK_MAX_CELL),
                               .part = (uint32_t)(cell.y + UPK_MAX_CELL)};
    if (search->for_cells)
        candidate.id = upk_role_in(search->result->query, candidate.id, 0);
    if (search->for_cells && candidate.id == UPK_NONE)
        return;
    if (holds_pixel)
        search->open_rows = 0;
    else if (!paint_cell(search, anchor, &candidate))
        return;
    if (search->for_cells)
        offer_cell(search, &candidate);
    else
        offer_occupants(search, upk_occupants_front(&search->grid->occupants, cell), candidate);
}

static void visit_lines(grid_search *search, upk_run lines)
{
    const upk_lattice *lattice = &search->grid->lattice;
    upk_ivec2 cell;
    if (search->has_column) {
        upk_column_cell *found = &search->last_found;
        for (; search->open_rows && upk_column_find(&search->column, lines, search->top, found);
             lines.last = found->anchor.y - 1)
            if (upk_lattice_cell(lattice, found->anchor, &cell))
                visit_cell(search, found->anchor, cell, found->certain);
        return;
    }
    for (upk_node anchor = {0, lines.last}; anchor.y >= lines.first && search->open_rows;
         anchor.y--) {
        for (anchor.x = search->across.first; anchor.x <= search->across.last; anchor.x++) {
            UPK_COUNT(items, 1);
            if (upk_lattice_cell(lattice, anchor, &cell))
                visit_cell(search, anchor, cell, false);
        }
    }
}

/* Visits those of some lines, all in one band, that its relief can bring to the block. */
static void visit_band(grid_search *search, int level, upk_run lines, upk_relief relief)
{
    upk_run near = upk_axis_anchors(&search->grid->lattice.y, search->top + relief.low,
                                    search->bottom + relief.high);
    lines = (upk_run){UPK_MAX(lines.first, near.first), UPK_MIN(lines.last, near.last)};
    if (level == 0 || relief.low == relief.high ||
        (search->has_column && lines.last - lines.first < FEW_LINES)) {
        visit_lines(search, lines);
        return;
    }
    /* Bands that are far taller than the lines would tell nothing that their parts do not. */
    while (level > 1 && lines.last - lines.first < 1 << 4 * (level - 1))
        level--;
    while (lines.first <= lines.last && search->open_rows) {
        int start = upk_band_start(level - 1, lines.last);
        visit_band(search, level - 1, (upk_run){UPK_MAX(start, lines.first), lines.last},
                   upk_heights_relief(&search->grid->heights, level - 1, search->across, start));
        lines.last = start - 1;
    }
}

static void widen_bounds(upk_vec2 *least, upk_vec2 *most, upk_vec2 point)
{
    *least = (upk_vec2){UPK_MIN(least->x, point.x), UPK_MIN(least->y, point.y)};
    *most = (upk_vec2){UPK_MAX(most->x, point.x), UPK_MAX(most->y, point.y)};
}

/* False if it has no column, and must be searched as any other block is. */
static bool search_pixel(grid_search *search, upk_irect pixel)
{
    const upk_grid *grid = search->grid;
    upk_vec2 place = pixel_to_place(search, pixel.x, pixel.y);
    search->has_column = upk_column_at(&search->column, &grid->lattice, &grid->heights, place.x);
    if (!search->has_column)
        return false;
    search->block = pixel;
    search->open[0] = 1;
    search->open_rows = 1;
    search->top = search->bottom = place.y;
    search->across = (upk_run){search->column.line - grid->lattice.x.span + 1, search->column.line};
    visit_band(search, UPK_BAND_LEVELS, grid->lattice.y.used, grid->heights.whole);
    return true;
}

static void search_block(grid_search *search, upk_irect block)
{
    UPK_COUNT(nodes, 1);
    int column = block.x - search->region.rect.x;
    search->block = block;
    search->open_rows = 0;
    for (int row = 0; row < block.height; row++) {
        uint32_t word = upk_region_word(&search->region, block.y + row, column / 32);
        search->open[row] = word >> column % 32 & upk_low_bits(block.width);
        search->open_rows += search->open[row] != 0;
    }

    upk_vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        upk_vec2 place = pixel_to_place(search, block.x + i % 2 * (block.width - 1),
                                        block.y + i / 2 * (block.height - 1));
        widen_bounds(&least, &most, place);
    }
    const upk_grid *grid = search->grid;
    search->top = least.y;
    search->bottom = most.y;
    search->across = upk_axis_anchors(&grid->lattice.x, least.x, most.x);
    if (search->across.first <= search->across.last)
        visit_band(search, UPK_BAND_LEVELS, grid->lattice.y.used, grid->heights.whole);
}

/* The part of a rectangle of pixels outside which the map shows nothing. */
static upk_irect clip_to_map(const grid_search *search, upk_irect rect)
{
    const upk_axis *x = &search->grid->lattice.x, *y = &search->grid->lattice.y;
    upk_relief relief = search->grid->heights.whole;
    double across[2] = {upk_axis_place(x, x->used.first),
                        upk_axis_place(x, x->used.last + x->span)};
    double down[2] = {upk_axis_place(y, y->used.first) - relief.high,
                      upk_axis_place(y, y->used.last + y->span) - relief.low};
    upk_vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++)
        widen_bounds(&least, &most,
                     place_to_pixels(search, (upk_vec2){across[i % 2], down[i / 2]}));
    int left = centres_before(least.x - 1, rect.x, rect.width);
    int top = centres_before(least.y - 1, rect.y, rect.height);
    return (upk_irect){rect.x + left, rect.y + top,
                       centres_before(most.x + 1, rect.x, rect.width) - left,
                       centres_before(most.y + 1, rect.y, rect.height) - top};
}

static void search_region(grid_search *search)
{
    if (search->one_hit && upk_irect_area(search->region.rect) == 1 &&
        search_pixel(search, search->region.rect))
        return;
    /* Where cells are smaller than pixels most hold no centre, so each pixel goes by itself. */
    upk_vec2 x = search->ground.per_x, y = search->ground.per_y, size = search->grid->cell_size;
    int side = fabs(x.x) + fabs(y.x) > size.x || fabs(x.y) + fabs(y.y) > size.y ? 1 : BLOCK_SIDE;
    upk_irect rect = side == 1 ? clip_to_map(search, search->region.rect) : search->region.rect;
    for (int top = rect.y; top < rect.y + rect.height; top += side)
        for (int left = rect.x; left < rect.x + rect.width; left += side)
            search_block(search, upk_irect_overlap((upk_irect){left, top, side, side}, rect));
}

static upk_status pick_grid(const upk_grid *grid, bool for_cells, const upk_view *view,
                            const upk_query *query, upk_result *result)
{
    grid_search search; /* not cleared, since that is slow beside a pick at a point */
    search.grid = grid;
    search.for_cells = for_cells;
    search.result = result;
    search.has_column = false;
    const upk_camera *camera;
    upk_status status = grid ? upk_query_check_pixels(query, 0) : UPK_NULL_ARGUMENT;
    if (!status)
        status = upk_collect_begin_screen(result, view, query, &camera, &search.region);
    if (!status)
        status = upk_ground_init(&search.ground, camera);
    if (status)
        return upk_result_fail(result, status);

    upk_ground ground = search.ground;
    search.at = (upk_vec2){ground.at.x - grid->origin.x, ground.at.y - grid->origin.y};
    search.determinant = ground.per_x.x * ground.per_y.y - ground.per_x.y * ground.per_y.x;
    uint32_t offered[REMEMBERED_CELLS];
    search.offered = upk_query_is_area(query) ? memset(offered, 0, sizeof offered) : NULL;
    search.one_hit = query->shape == UPK_SHAPE_POINT && query->radius == 0 && !query->through &&
                     query->find == UPK_FIND_THINGS;
    search_region(&search);
    return search.one_hit ? result->ending.cause : upk_collect_end(result, describe_cell, &search);
}

upk_status upk_grid_pick(const upk_grid *grid, const upk_view *view, const upk_query *query,
                         upk_result *result)
{
    return pick_grid(grid, false, view, query, result);
}

upk_status upk_grid_pick_cells(const upk_grid *grid, const upk_view *view, const upk_query *query,
                               upk_result *result)
{
    return pick_grid(grid, true, view, query, result);
}
