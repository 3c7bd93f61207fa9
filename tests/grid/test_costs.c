/* Maps and histories that could make a grid slow, with bounds on its work. */
#include "tests/support/check.h"
#include "tests/support/work.h"

enum {
    CELL = 8,
    CROWD = 20000,
    COLUMNS = 96,
    ROWS = 2048
};

static upk_grid *grid;
static upk_result *result;

static int open_grid(void **state)
{
    (void)state;
    return upk_grid_create(&(upk_grid_desc){.cell_size = {CELL, CELL}}, &grid) ||
           upk_result_create(NULL, &result);
}

static int close_grid(void **state)
{
    (void)state;
    upk_grid_destroy(grid);
    upk_result_destroy(result);
    return 0;
}

static void pile_up(void)
{
    for (upk_id id = 1; id <= CROWD; id++)
        assert_ok(upk_grid_place(grid, &(upk_occupant){id, {0, 0, 1, 1}}));
}

static void set_heights(double height)
{
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            assert_ok(upk_grid_set_height(grid, (upk_ivec2){x, y}, 0, height));
}

/* Picks in the middle column at the flat ground's `row`, and must find just the row `wanted`. */
static uint64_t steps_to_pick(int row, bool through, int wanted)
{
    upk_view view = {1, 1, .origin = {0.5 * COLUMNS * CELL + 2, row * CELL + 2}};
    take_steps();
    assert_ok(upk_grid_pick_cells(grid, &view, &(upk_query){.through = through}, result));
    assert_int_equal(upk_result_count(result), 1);
    assert_int_equal(hit_at(result, 0)->cell.y, wanted);
    return take_steps();
}

TEST(a_crowd_leaves_one_cell_in_any_order_at_a_constant_cost_each)
{
    pile_up();
    take_steps();
    for (int i = 0; i < CROWD - 1; i++)
        assert_ok(upk_grid_place(
            grid, &(upk_occupant){(upk_id)(1 + i * 7 % CROWD), {1 + i % 100, i / 100, 1, 1}}));
    assert_in_range(take_steps(), CROWD, 30 * CROWD);
    assert_ok(upk_grid_pick(grid, &(upk_view){9, 9}, &(upk_query){.through = true}, result));
    assert_ids(result, 1 + (CROWD - 1) * 7 % CROWD);
}

TEST(a_crowded_cell_that_fills_the_screen_offers_its_crowd_once)
{
    pile_up();
    upk_query box = {UPK_SHAPE_RECT, .to = {640, 640}, .through = true};
    take_steps();
    assert_ok(upk_grid_pick(grid, &(upk_view){640, 640, .zoom = 80}, &box, result));
    assert_int_equal(upk_result_count(result), CROWD);
    assert_in_range(take_steps(), CROWD, 20 * CROWD);
}

TEST(a_hill_that_was_flattened_costs_a_pick_nothing)
{
    set_heights(1000 * CELL);
    set_heights(0);
    assert_in_range(steps_to_pick(100, false, 100), 1, 40);
}

TEST(raised_and_sunken_ground_cost_no_more_for_their_height)
{
    set_heights(1000 * CELL);
    assert_in_range(steps_to_pick(100, true, 1100), 1, 200);
    set_heights(-1000 * CELL);
    assert_in_range(steps_to_pick(1100, false, 100), 1, 200);
}

TEST(setting_a_height_costs_a_few_steps_on_average)
{
    take_steps();
    set_heights(5);
    set_heights(0);
    assert_in_range(take_steps(), COLUMNS * ROWS, 2 * 12 * COLUMNS * ROWS);
}

TEST(a_box_round_a_distant_map_costs_only_the_pixels_of_the_map)
{
    upk_grid_destroy(grid);
    assert_ok(
        upk_grid_create(&(upk_grid_desc){.cell_size = {1, 1}, .cells = {0, 0, 40, 40}}, &grid));
    upk_view view = {1000, 1000, .origin = {-500.5, -500.5}, .zoom = 0.5};
    take_steps();
    assert_ok(
        upk_grid_pick_cells(grid, &view, &(upk_query){UPK_SHAPE_RECT, .to = {1000, 1000}}, result));
    assert_int_equal(upk_result_count(result), 20 * 20);
    assert_in_range(take_steps(), 20 * 20, 30 * 20 * 20);
}

static bool outline_holds(upk_ivec2 cell, upk_vec2 at)
{
    upk_vec2 corners[UPK_MAX_CORNERS];
    bool holds = false;
    for (int count = upk_grid_outline(grid, cell, corners), i = 0; i < count; i++) {
        upk_vec2 a = corners[i], b = corners[(i + 1) % count];
        if ((a.y > at.y) != (b.y > at.y))
            holds ^= at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return holds;
}

static void level_block(upk_irect block, double height)
{
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++)
            for (int corner = 0; corner < 4; corner++)
                assert_ok(upk_grid_set_height(grid, (upk_ivec2){x, y}, corner, height));
}

/* Picks near a random cell's lifted corner, and compares with every cell's outline. */
static void assert_pick_finds_all(upk_irect map, uint64_t *seed)
{
    upk_vec2 corners[UPK_MAX_CORNERS];
    upk_ivec2 near = {map.x + random_below(seed, map.width),
                      map.y + random_below(seed, map.height)};
    assert_true(upk_grid_outline(grid, near, corners));
    upk_vec2 at = {corners[0].x + 0.37, corners[0].y + random_between(seed, 1, 3)};
    size_t wanted = 0;
    for (int y = map.y; y < map.y + map.height; y++)
        for (int x = map.x; x < map.x + map.width; x++)
            wanted += outline_holds((upk_ivec2){x, y}, at);
    upk_view view = {1, 1, .origin = {at.x - 0.5, at.y - 0.5}};
    assert_ok(upk_grid_pick_cells(grid, &view, &(upk_query){.through = true}, result));
    assert_int_equal(upk_result_count(result), wanted);
}

TEST(bounds_that_follow_the_ground_up_and_down_lose_no_cell)
{
    const upk_irect map = {-30, -70, 60, 140};
    uint64_t seed = 1;
    for (int tiling = 0; tiling <= UPK_TILING_HEXAGONAL; tiling++) {
        upk_grid_destroy(grid);
        upk_grid_desc desc = {(upk_tiling)tiling, {CELL, CELL}, .side = 4, .cells = map};
        assert_ok(upk_grid_create(&desc, &grid));
        for (int round = 0; round < 24; round++) {
            int most = (int[]){60, 1, 20, 3}[round % 4];
            upk_irect block = {map.x + random_below(&seed, map.width - most + 1),
                               map.y + random_below(&seed, map.height - 2 * most + 1), most,
                               2 * most};
            level_block(block, (random_below(&seed, 5) - 2) * 333);
            for (int pick = 0; pick < 12; pick++)
                assert_pick_finds_all(map, &seed);
        }
    }
}

#define GRID_TEST(name) cmocka_unit_test_setup_teardown(name, open_grid, close_grid)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GRID_TEST(a_crowd_leaves_one_cell_in_any_order_at_a_constant_cost_each),
        GRID_TEST(a_crowded_cell_that_fills_the_screen_offers_its_crowd_once),
        GRID_TEST(a_hill_that_was_flattened_costs_a_pick_nothing),
        GRID_TEST(raised_and_sunken_ground_cost_no_more_for_their_height),
        GRID_TEST(setting_a_height_costs_a_few_steps_on_average),
        GRID_TEST(a_box_round_a_distant_map_costs_only_the_pixels_of_the_map),
        GRID_TEST(bounds_that_follow_the_ground_up_and_down_lose_no_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
