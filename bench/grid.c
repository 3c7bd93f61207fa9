/* The cell under a point of a hilly orthogonal map, against what a game would write for that one
 * tiling: walk up the point's column from the nearest row that could reach it. */
#include "bench/bench.h"

#include <math.h>

enum {
    CELL = 40,
    HIGHEST = 200,
    PICKS = 200000
};

static int size;
static float *heights; /* of the corners, in rows of size + 1 */

static double edge_at(int column, int row, double across)
{
    const float *corner = &heights[(size_t)row * (size_t)(size + 1) + (size_t)column];
    return row * CELL - (corner[0] + (corner[1] - corner[0]) * across);
}

static int pick_by_hand(upk_vec2 at)
{
    int column = (int)(at.x / CELL);
    double across = at.x / CELL - column;
    int row = (int)((at.y + HIGHEST) / CELL);
    while (edge_at(column, row, across) > at.y)
        row--;
    return row;
}

static upk_grid *make_hills(const upk_allocator *allocator)
{
    upk_grid *grid;
    require_ok(upk_grid_create(&(upk_grid_desc){.cell_size = {CELL, CELL},
                                                .cells = {0, 0, size, size},
                                                .allocator = *allocator},
                               &grid));
    heights = must_allocate((size_t)(size + 1) * (size_t)(size + 1), sizeof *heights);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            float height = roundf(HIGHEST * (1 + sinf((float)x / 9) * sinf((float)y / 7)) / 2);
            heights[(size_t)y * (size_t)(size + 1) + (size_t)x] = height;
            require_ok(upk_grid_set_height(grid, (upk_ivec2){x, y}, 0, height));
        }
    }
    return grid;
}

static figures compare_cells(int side, meter *memory)
{
    static upk_vec2 places[PICKS];
    static int rows[2][PICKS];
    size = side;
    upk_allocator allocator = meter_allocator(memory);
    upk_grid *grid = make_hills(&allocator);
    upk_result *result;
    require_ok(upk_result_create(NULL, &result));
    uint64_t seed = 1;
    for (int i = 0; i < PICKS; i++)
        places[i] = (upk_vec2){random_below(&seed, (size - 9) * CELL) + 0.5,
                               random_below(&seed, (size - 9) * CELL) + 0.5};

    double start = clock_seconds();
    for (int i = 0; i < PICKS; i++) {
        upk_view view = {1920, 1080, .origin = {places[i].x - 0.5, places[i].y - 0.5}};
        require_ok(upk_grid_pick_cells(grid, &view, &(upk_query){0}, result));
        rows[0][i] = upk_result_count(result) ? upk_result_hit(result, 0)->cell.y : -1;
    }
    double middle = clock_seconds();
    for (int i = 0; i < PICKS; i++)
        rows[1][i] = pick_by_hand(places[i]);
    double end = clock_seconds();

    /* A centre that is exactly on an edge may go to either side. */
    int differing = 0;
    for (int i = 0; i < PICKS; i++)
        differing += rows[0][i] != rows[1][i];
    require(differing < PICKS / 500, "the cells differ from the peer's");
    return (figures){1e9 * (middle - start) / PICKS, 1e9 * (end - middle) / PICKS, "ns"};
}

figures bench_grid_point(void)
{
    return compare_cells(512, &(meter){0});
}

figures bench_grid_point_10x(void)
{
    return compare_cells(1620, &(meter){0});
}

figures bench_grid_peak_10x(void)
{
    meter memory = {0};
    compare_cells(1620, &memory);
    return (figures){(double)memory.peak / size / size, sizeof *heights, "B/cell"};
}
