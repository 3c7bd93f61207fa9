#include "scene/occlusion.h"

#include "raster/places.h"

enum {
    PLACES_A_CELL = 2,
    MOST_GRID_CELLS = UPK_SPOT_BATCH / PLACES_A_CELL + 2 * UPK_TILE_SIZE,
    FEW_PLACES = 64 /* this many spots in one cell never cause a split */
};

/* The smallest grid cell, in pixels. Occluders are searched for half a cell beyond the spots'
 * cells, which at this size still exceeds the rounding error in a triangle's edge. */
#define LEAST_CELL 0x1p-9

typedef struct spot_memory {
    upk_spot spots[UPK_SPOT_BATCH];
    uint32_t open[UPK_SPOT_BATCH]; /* the spots that are still to be tested */

    uint32_t cell_of_open[UPK_SPOT_BATCH], spot_of_place[UPK_SPOT_BATCH];
    double x[UPK_SPOT_BATCH + UPK_LIMIT_PADDING], y[UPK_SPOT_BATCH + UPK_LIMIT_PADDING],
        t[UPK_SPOT_BATCH + UPK_LIMIT_PADDING], slacks[UPK_SPOT_BATCH];
    uint32_t starts[MOST_GRID_CELLS + 2];
    double limits[MOST_GRID_CELLS + UPK_LIMIT_PADDING], blocks[UPK_TILE_BLOCKS * UPK_TILE_BLOCKS];
} spot_memory;

upk_spot *upk_spot_memory(upk_result *result)
{
    return upk_result_scratch(result, UPK_SCRATCH_SPOTS, 1, sizeof(spot_memory));
}

typedef struct spot_grid {
    upk_vec2 least, most;  /* around the spots */
    upk_vec2 corner, cell; /* in pixels */
    upk_vec2 per_cell;
    int columns, rows;
} spot_grid;

static spot_grid fit_spot_grid(const upk_spot *spots, const uint32_t *open, uint32_t count)
{
    spot_grid grid = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++) {
        upk_vec2 at = spots[open[i]].at;
        grid.least = (upk_vec2){UPK_MIN(at.x, grid.least.x), UPK_MIN(at.y, grid.least.y)};
        grid.most = (upk_vec2){UPK_MAX(at.x, grid.most.x), UPK_MAX(at.y, grid.most.y)};
    }
    double least = count <= FEW_PLACES ? LEAST_CELL : 1e-7;
    upk_vec2 size = {grid.most.x - grid.least.x + least, grid.most.y - grid.least.y + least};
    double side = fmax(sqrt(size.x * size.y * PLACES_A_CELL / count), least);
    grid.columns = upk_clamp_to_int(size.x / side, 1, UPK_TILE_SIZE);
    grid.rows = upk_clamp_to_int(size.y / side, 1, UPK_TILE_SIZE);
    grid.corner = (upk_vec2){grid.least.x - least / 2, grid.least.y - least / 2};
    grid.cell = (upk_vec2){size.x / grid.columns, size.y / grid.rows};
    grid.per_cell = (upk_vec2){1 / grid.cell.x, 1 / grid.cell.y};
    UPK_ASSERT(grid.columns * grid.rows <= MOST_GRID_CELLS);
    return grid;
}

static inline upk_vec2 place_in_grid(const spot_grid *grid, upk_vec2 at)
{
    return (upk_vec2){(at.x - grid->corner.x) * grid->per_cell.x,
                      (at.y - grid->corner.y) * grid->per_cell.y};
}

/* The first half of a counting sort. False if the cells are so crowded that the spots had better be
 * split. */
static bool count_into_cells(spot_memory *memory, const spot_grid *grid, const uint32_t *open,
                             uint32_t count)
{
    int cells = grid->columns * grid->rows;
    memset(memory->starts, 0, ((size_t)cells + 2) * sizeof *memory->starts);
    for (uint32_t i = 0; i < count; i++) {
        upk_vec2 at = place_in_grid(grid, memory->spots[open[i]].at);
        memory->cell_of_open[i] = (uint32_t)((int)at.y * grid->columns + (int)at.x);
        memory->starts[memory->cell_of_open[i] + 2]++;
    }
    uint32_t pairs = 0; /* pairs of spots that share a cell */
    for (int cell = 0; cell < cells; cell++) {
        pairs += memory->starts[cell + 2] * memory->starts[cell + 2];
        memory->starts[cell + 2] += memory->starts[cell + 1];
    }
    return pairs <= FEW_PLACES * count;
}

/* Partitions the spots at the middle of the grid's longer side. Returns how many are in the first
 * half. */
static uint32_t split_spots(const upk_spot *spots, const spot_grid *grid, uint32_t *open,
                            uint32_t count)
{
    bool across = grid->most.x - grid->least.x > grid->most.y - grid->least.y;
    double middle =
        across ? (grid->least.x + grid->most.x) / 2 : (grid->least.y + grid->most.y) / 2;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t spot = open[i];
        if ((across ? spots[spot].at.x : spots[spot].at.y) < middle) {
            open[i] = open[before];
            open[before++] = spot;
        }
    }
    return before ? before : count / 2;
}

static void sort_into_cells(spot_memory *memory, const spot_grid *grid, const uint32_t *open,
                            uint32_t count, bool at_any_depth)
{
    for (int cell = 0; cell < grid->columns * grid->rows + UPK_LIMIT_PADDING; cell++)
        memory->limits[cell] = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const upk_spot *spot = &memory->spots[open[i]];
        uint32_t cell = memory->cell_of_open[i], place = memory->starts[cell + 1]++;
        upk_vec2 at = place_in_grid(grid, spot->at);
        double t = at_any_depth ? 1e100 : spot->t - spot->slack;
        memory->spot_of_place[place] = open[i];
        memory->x[place] = at.x;
        memory->y[place] = at.y;
        memory->t[place] = t;
        memory->slacks[place] = spot->slack;
        memory->limits[cell] = UPK_MAX(t, memory->limits[cell]);
    }
    for (uint32_t place = count; place < count + UPK_LIMIT_PADDING; place++)
        memory->x[place] = memory->y[place] = memory->t[place] = 0;
}

typedef struct spot_hider {
    const upk_search *search;
    upk_raster raster;
} spot_hider;

static bool hide_behind_instance(void *context, uint32_t slot)
{
    spot_hider *it = context;
    upk_placed placed;
    upk_place_in_view(&placed, it->search, slot);
    upk_lens lens = upk_placed_lens(&placed, it->raster.camera);
    upk_raster within = it->raster;
    upk_footprint footprint = upk_placed_footprint(&placed, &lens, &within, within.rect);
    within.rect = footprint.rect;
    return !upk_raster_shows(&within, footprint) ||
           placed.shape->kind->rasterise(&placed, &lens, &within);
}

/* Gives the hidden ones a t of -INFINITY. */
static void hide_spots(const upk_search *search, spot_memory *memory, uint32_t *open,
                       uint32_t count, int level, bool at_any_depth)
{
    spot_grid grid = fit_spot_grid(memory->spots, open, count);
    if (!count_into_cells(memory, &grid, open, count)) {
        uint32_t before = split_spots(memory->spots, &grid, open, count);
        hide_spots(search, memory, open, before, level, at_any_depth);
        hide_spots(search, memory, open + before, count - before, level, at_any_depth);
        return;
    }
    sort_into_cells(memory, &grid, open, count, at_any_depth);

    upk_camera camera = *search->camera;
    upk_camera_zoom(&camera, grid.corner, grid.cell);
    upk_search zoomed = *search;
    zoomed.camera = &camera;
    upk_irect cells = {0, 0, grid.columns, grid.rows};
    upk_places places = {memory->x, memory->y, memory->t, memory->slacks, memory->starts, count};
    spot_hider hider = {&zoomed,
                        {&camera,
                         cells,
                         {cells, memory->limits, count > 8 * FEW_PLACES ? memory->blocks : NULL},
                         .places = &places}};
    upk_limits_forget_blocks(&hider.raster.limits);
    upk_search_screen(&zoomed, UPK_SURFACE_GROUPS << level,
                      &(upk_screen_sweep){&hider.raster, hide_behind_instance, NULL, &hider});
    for (uint32_t place = 0; places.open < count && place < count; place++)
        if (memory->t[place] == -INFINITY)
            memory->spots[memory->spot_of_place[place]].t = -INFINITY;
}

uint32_t upk_drop_hidden_spots(const upk_search *search, upk_spot *spots, uint32_t count, int level)
{
    spot_memory *memory = (spot_memory *)spots;
    /* Instances that are on top hide those of the main level at any depth. */
    for (int hiding = level; count && hiding >= UPK_TOP_LEVEL; hiding -= UPK_GROUPS_A_LEVEL) {
        if (!(search->scene->index.used_groups >> hiding & UPK_SURFACE_GROUPS))
            continue;
        for (uint32_t i = 0; i < count; i++)
            memory->open[i] = i;
        hide_spots(search, memory, memory->open, count, hiding, hiding != level);
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++)
            if (spots[i].t > -INFINITY)
                spots[left++] = spots[i];
        count = left;
    }
    return count;
}
