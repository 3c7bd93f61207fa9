/* Picks the cells of a grid, or their occupants.
 *
 * A pick cuts its region into blocks of pixels. In each block it rasterises the cells that can
 * reach it, from front to back and a row of pixels at a time, until every pixel is hidden. A pick
 * of one pixel walks up its column instead, and rasterises only if an edge is close. */
#include "grid/bands.h"
#include "grid/column.h"
#include "result/collector.h"
#include "view/ground.h"

enum {
    BLOCK_SIDE = 32,
    REMEMBERED_CELLS = 64,
    /* Room in a candidate's depth for the stands of one line of anchors. */
    STANDS_IN_A_LINE = 1 << 22
};

typedef struct grid_search {
    const upk_grid *grid;
    bool for_cells;
    upk_result *result;
    upk_region region;
    upk_ground ground;  /* maps pixels to the world */
    upk_vec2 at;        /* ground.at, relative to the grid's origin */
    double determinant; /* of that mapping */

    upk_irect block;
    upk_run across;            /* the x range of the anchors whose cells can reach the block */
    uint32_t open[BLOCK_SIDE]; /* its pixels that are in the region and not yet hidden */
    int open_rows;

    /* For an area: a small cache of the cells whose occupants were offered lately, each known by
     * its front stand. Without it, a cell that fills the screen would offer them in every block. */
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

/* A bit mask of the pixels in a row of the block that are inside a polygon, by the even-odd
 * rule. */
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

/* Rasterises a cell into the block. Finds its visible pixel that is nearest the query, if it has
 * one, and closes the pixels that it hides. */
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

static inline void fill_cell_hit(upk_hit *hit, const upk_grid *grid, const upk_ground *ground,
                                 upk_ivec2 pixel, upk_column_cell found)
{
    upk_vec2 world = upk_ground_at(ground, pixel.x, pixel.y);
    double u = found.flat.x / grid->cell_size.x, v = found.flat.y / grid->cell_size.y;
    hit->exact = UPK_FIELD_PIXEL | UPK_FIELD_POSITION | UPK_FIELD_UV | UPK_FIELD_CELL;
    hit->pixel = pixel;
    hit->position = (upk_vec3){world.x, world.y, 0};
    hit->uv = (upk_vec2){UPK_MIN(UPK_MAX(u, 0.0), 1.0), UPK_MIN(UPK_MAX(v, 0.0), 1.0)};
    hit->cell = found.cell;
}

static void describe_cell(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const grid_search *search = method;
    const upk_grid *grid = search->grid;
    upk_ivec2 pixel = candidate->pixel;
    upk_ivec2 cell = {(int)candidate->item - UPK_MAX_CELL, (int)candidate->part - UPK_MAX_CELL};
    upk_vec2 flat = upk_flat_place_in_cell(grid, upk_lattice_anchor(&grid->lattice, cell),
                                           pixel_to_place(search, pixel.x, pixel.y));
    fill_cell_hit(hit, grid, &search->ground, pixel, (upk_column_cell){cell, flat});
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
            upk_collect(search->result, &candidate);
            if (!query->through)
                return;
        }
        candidate.depth++;
        link = stand->behind;
    }
}

static void visit_cell(grid_search *search, upk_node anchor, upk_ivec2 cell)
{
    upk_candidate candidate = {.id = upk_pair_key(cell.x, cell.y),
                               .depth = -(double)anchor.y * STANDS_IN_A_LINE,
                               .item = (uint32_t)(cell.x + UPK_MAX_CELL),
                               .part = (uint32_t)(cell.y + UPK_MAX_CELL)};
    if (search->for_cells)
        candidate.id = upk_role_in(search->result->query, candidate.id, 0);
    if (search->for_cells && candidate.id == UPK_NONE)
        return;
    if (!paint_cell(search, anchor, &candidate))
        return;
    if (search->for_cells)
        upk_collect(search->result, &candidate);
    else
        offer_occupants(search, upk_occupants_front(&search->grid->occupants, cell), candidate);
}

static bool visit_lines(void *context, upk_run lines)
{
    grid_search *search = context;
    const upk_lattice *lattice = &search->grid->lattice;
    upk_ivec2 cell;
    for (upk_node anchor = {0, lines.last}; anchor.y >= lines.first && search->open_rows;
         anchor.y--) {
        for (anchor.x = search->across.first; anchor.x <= search->across.last; anchor.x++) {
            UPK_COUNT(items, 1);
            if (upk_lattice_cell(lattice, anchor, &cell))
                visit_cell(search, anchor, cell);
        }
    }
    return search->open_rows;
}

static void widen_bounds(upk_vec2 *least, upk_vec2 *most, upk_vec2 point)
{
    *least = (upk_vec2){UPK_MIN(least->x, point.x), UPK_MIN(least->y, point.y)};
    *most = (upk_vec2){UPK_MAX(most->x, point.x), UPK_MAX(most->y, point.y)};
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
    search->across = upk_axis_anchors(&grid->lattice.x, least.x, most.x);
    if (search->open_rows && search->across.first <= search->across.last)
        upk_search_bands(
            &(upk_band_search){grid, search->across, least.y, most.y, 0, visit_lines, search});
}

/* Clips a rectangle of pixels to the map's bounds on screen. */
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
    /* Where cells are smaller than pixels, most cover no pixel centre, so each pixel is a block by
     * itself. */
    upk_vec2 x = search->ground.per_x, y = search->ground.per_y, size = search->grid->cell_size;
    int side = fabs(x.x) + fabs(y.x) > size.x || fabs(x.y) + fabs(y.y) > size.y ? 1 : BLOCK_SIDE;
    upk_irect rect = side == 1 ? clip_to_map(search, search->region.rect) : search->region.rect;
    for (int top = rect.y; top < rect.y + rect.height; top += side)
        for (int left = rect.x; left < rect.x + rect.width; left += side)
            search_block(search, upk_irect_overlap((upk_irect){left, top, side, side}, rect));
}

static UPK_OUT_OF_LINE upk_status pick_region(const upk_grid *grid, bool for_cells,
                                              const upk_ground *ground, upk_result *result)
{
    const upk_query *query = result->query;
    grid_search search = {grid, for_cells, result, .ground = *ground};
    upk_status status = upk_region_init(&search.region, &result->memo.camera, query,
                                        &result->allocator, &result->region_bits);
    if (status)
        return upk_result_fail(result, status);
    search.at = (upk_vec2){ground->at.x - grid->origin.x, ground->at.y - grid->origin.y};
    search.determinant = ground->per_x.x * ground->per_y.y - ground->per_x.y * ground->per_y.x;
    uint32_t offered[REMEMBERED_CELLS];
    search.offered = upk_query_is_area(query) ? memset(offered, 0, sizeof offered) : NULL;
    search_region(&search);
    return upk_collect_end(result, describe_cell, &search);
}

static upk_id front_occupant(const upk_grid *grid, const upk_query *query, upk_ivec2 cell)
{
    upk_id id = UPK_NONE;
    for (uint32_t link = upk_occupants_front(&grid->occupants, cell); link && id == UPK_NONE;) {
        UPK_COUNT(items, 1);
        const upk_stand *stand = &grid->occupants.stands.at[link - 1];
        id = upk_role_in(query, stand->id, stand->layers);
        link = stand->behind;
    }
    return id;
}

/* Picks what is visible at one pixel. False if that needs the general search. */
static bool pick_by_column(const upk_grid *grid, bool for_cells, const upk_ground *ground,
                           upk_result *result)
{
    const upk_query *query = result->query;
    upk_ivec2 pixel;
    if (!upk_pixel_under(&result->memo.camera, query->at, &pixel))
        return true;
    upk_ground local = {{ground->at.x - grid->origin.x, ground->at.y - grid->origin.y},
                        ground->per_x,
                        ground->per_y};
    upk_column_cell found;
    upk_column_outcome outcome =
        upk_column_find(grid, upk_ground_at(&local, pixel.x, pixel.y), &found);
    if (outcome != UPK_COLUMN_HIT)
        return outcome == UPK_COLUMN_MISS;

    upk_id id = for_cells ? upk_role_in(query, upk_pair_key(found.cell.x, found.cell.y), 0)
                          : front_occupant(grid, query, found.cell);
    /* A cell that is ignored hides nothing, whereas an empty one does. */
    if (id == UPK_NONE)
        return !for_cells;
    upk_hit *hit = upk_collect_only(result, id);
    if (hit)
        fill_cell_hit(hit, grid, ground, pixel, found);
    return true;
}

static upk_status pick_grid(const upk_grid *grid, bool for_cells, const upk_view *view,
                            const upk_query *query, upk_result *result)
{
    upk_ground ground;
    upk_status status = grid ? upk_query_check_pixels(query, 0) : UPK_NULL_ARGUMENT;
    if (!status)
        status = result ? upk_camera_recall(&result->memo, view) : UPK_NULL_ARGUMENT;
    if (!status)
        status = upk_ground_init(&ground, &result->memo.camera);
    if (status)
        return upk_result_fail(result, status);

    upk_collect_begin(result, query);
    if (query->shape == UPK_SHAPE_POINT && query->radius == 0 && !query->through &&
        pick_by_column(grid, for_cells, &ground, result))
        return result->ending.cause;
    return pick_region(grid, for_cells, &ground, result);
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
