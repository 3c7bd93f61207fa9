#include "tests/support/check.h"

#include <limits.h>

static upk_grid *grid;
static upk_result *result;
static upk_view view;

static int set_up(void **state __attribute__((unused)))
{
    view = (upk_view){.width = 640, .height = 480};
    return (int)upk_result_create(NULL, &result);
}

static int tear_down(void **state __attribute__((unused)))
{
    upk_grid_destroy(grid);
    grid = NULL;
    upk_result_destroy(result);
    return 0;
}

static void make(upk_grid_desc desc)
{
    upk_grid_destroy(grid);
    assert_ok(upk_grid_create(&desc, &grid));
}

static void make_squares(void)
{
    make((upk_grid_desc){.cell_size = {32, 32}});
}

static void lift(upk_ivec2 cell, double height)
{
    for (int corner = 0; corner < 4; corner++)
        assert_ok(upk_grid_set_height(grid, cell, corner, height));
}

static void assert_cell(size_t rank, int x, int y)
{
    assert_int_equal(hit_at(result, rank)->cell.x, x);
    assert_int_equal(hit_at(result, rank)->cell.y, y);
}

/* Moves the view to a point of the world, and picks the cell there. */
static void assert_cell_under(double world_x, double world_y, int x, int y)
{
    view.origin = (upk_vec3){world_x - 0.5, world_y - 0.5, 0};
    assert_ok(upk_grid_pick_cells(grid, &view, &(upk_query){0}, result));
    assert_int_equal(upk_result_count(result), 1);
    assert_cell(0, x, y);
}

static void assert_outline(upk_ivec2 cell, int count, const upk_vec2 *wanted)
{
    upk_vec2 corners[UPK_MAX_CORNERS];
    assert_int_equal(upk_grid_outline(grid, cell, corners), count);
    assert_memory_equal(corners, wanted, (size_t)count * sizeof *wanted);
}

TEST(the_corner_of_a_staggered_cells_rectangle_belongs_to_the_next_row)
{
    make((upk_grid_desc){.tiling = UPK_TILING_STAGGERED, .cell_size = {64, 32}});
    assert_cell_under(60, 30, 0, 1);
}

TEST(negative_odd_rows_shift_as_positive_ones_do)
{
    make((upk_grid_desc){.tiling = UPK_TILING_STAGGERED, .cell_size = {64, 64}});
    assert_cell_under(10, -10, -1, -1);
    make((upk_grid_desc){.tiling = UPK_TILING_HEXAGONAL, .cell_size = {64, 64}, .side = 64});
    assert_cell_under(10, -10, -1, -1);
}

TEST(hexagons_shift_by_the_parity_that_was_asked_for)
{
    upk_grid_desc desc = {.tiling = UPK_TILING_HEXAGONAL, .cell_size = {32, 32}, .side = 16};
    make(desc);
    assert_cell_under(32, 40, 0, 1);
    desc.shift_even = true;
    make(desc);
    assert_cell_under(40, 40, 1, 1);
}

TEST(outlines_run_clockwise_from_the_top_and_lie_where_tiled_has_them)
{
    upk_ivec2 cell = {1, 2};
    upk_grid_desc desc = {.cell_size = {8, 6}, .origin = {100, 0}, .side = 2};
    make(desc);
    assert_outline(cell, 4, (upk_vec2[]){{108, 12}, {116, 12}, {116, 18}, {108, 18}});
    desc.tiling = UPK_TILING_ISOMETRIC;
    make(desc);
    assert_outline(cell, 4, (upk_vec2[]){{100, 9}, {104, 12}, {100, 15}, {96, 12}});
    desc.tiling = UPK_TILING_HEXAGONAL;
    make(desc);
    assert_outline(cell, 6,
                   (upk_vec2[]){{112, 8}, {116, 10}, {116, 12}, {112, 14}, {108, 12}, {108, 10}});
    desc.shift_columns = true;
    make(desc);
    assert_outline(cell, 6,
                   (upk_vec2[]){{108, 15}, {110, 15}, {113, 18}, {110, 21}, {108, 21}, {105, 18}});
    desc.tiling = UPK_TILING_STAGGERED;
    make(desc);
    assert_outline(cell, 4, (upk_vec2[]){{108, 15}, {112, 18}, {108, 21}, {104, 18}});
}

TEST(a_height_moves_one_corner_of_each_cell_that_shares_it_and_no_other)
{
    for (int kind = 0; kind < 8; kind++) {
        make((upk_grid_desc){.tiling = (upk_tiling)(kind / 2),
                             .cell_size = {8, 8},
                             .side = 4,
                             .shift_columns = kind & 1});
        upk_vec2 flat[49][UPK_MAX_CORNERS], lifted[UPK_MAX_CORNERS];
        int count = 0;
        for (int n = 0; n < 49; n++)
            count = upk_grid_outline(grid, (upk_ivec2){n % 7 - 3, n / 7 - 3}, flat[n]);
        for (int corner = 0; corner < count; corner++) {
            upk_vec2 peak = flat[24][corner];
            assert_ok(upk_grid_set_height(grid, (upk_ivec2){0, 0}, corner, 5));
            for (int n = 0; n < 49; n++) {
                upk_grid_outline(grid, (upk_ivec2){n % 7 - 3, n / 7 - 3}, lifted);
                for (int i = 0; i < count; i++) {
                    bool shared = flat[n][i].x == peak.x && flat[n][i].y == peak.y;
                    assert_near(flat[n][i].y - lifted[i].y, shared ? 5 : 0, 0);
                }
            }
            assert_ok(upk_grid_set_height(grid, (upk_ivec2){0, 0}, corner, 0));
        }
    }
}

TEST(a_hill_in_front_wins_and_a_through_query_gives_what_is_behind_it)
{
    make_squares();
    lift((upk_ivec2){0, 10}, 96);
    assert_ok(upk_grid_place(grid, &(upk_occupant){5, {0, 7, 1, 1}}));
    upk_query query = {.at = {16, 240}};
    assert_ok(upk_grid_pick_cells(grid, &view, &query, result));
    assert_int_equal(upk_result_count(result), 1);
    assert_cell(0, 0, 10);
    assert_ok(upk_grid_pick(grid, &view, &query, result));
    assert_miss(result);

    query.through = true;
    assert_ok(upk_grid_pick_cells(grid, &view, &query, result));
    assert_int_equal(upk_result_count(result), 3);
    assert_cell(0, 0, 10);
    assert_cell(1, 0, 9); /* the far slope */
    assert_cell(2, 0, 7);
    assert_ok(upk_grid_pick(grid, &view, &query, result));
    assert_ids(result, 5);
}

TEST(a_hit_has_the_place_within_the_flat_cell)
{
    make_squares();
    assert_ok(upk_grid_set_height(grid, (upk_ivec2){2, 1}, 0, 32));
    assert_cell_under(72, 22, 2, 1); /* a quarter of the way from y = 8 to y = 64 */
    const upk_hit *hit = hit_at(result, 0);
    assert_int_equal(hit->exact,
                     UPK_FIELD_PIXEL | UPK_FIELD_POSITION | UPK_FIELD_UV | UPK_FIELD_CELL);
    assert_vec3(hit->position, 72, 22, 0, 1e-12);
    assert_near(hit->uv.x, 0.25, 1e-12);
    assert_near(hit->uv.y, 0.25, 1e-12);

    make((upk_grid_desc){.tiling = UPK_TILING_ISOMETRIC, .cell_size = {64, 32}});
    lift((upk_ivec2){0, 0}, 100);
    assert_cell_under(40, -80, 0, 0);
    assert_near(hit_at(result, 0)->uv.x, 0.625, 1e-12);
    assert_near(hit_at(result, 0)->uv.y, 0.625, 1e-12);
}

TEST(an_area_gives_its_cells_in_reading_order)
{
    make_squares();
    view.origin = (upk_vec3){-32, -32, 0};
    upk_query query = {.shape = UPK_SHAPE_RECT, .to = {64, 64}};
    assert_ok(upk_grid_pick_cells(grid, &view, &query, result));
    assert_int_equal(upk_result_count(result), 4);
    for (int i = 0; i < 4; i++)
        assert_cell((size_t)i, i % 2 - 1, i / 2 - 1);
}

TEST(the_last_occupant_placed_on_a_cell_is_in_front)
{
    make_squares();
    assert_ok(upk_grid_place(grid, &(upk_occupant){1, {0, 0, 3, 2}}));
    assert_ok(upk_grid_place(grid, &(upk_occupant){3, {2, 1, 1, 1}}));
    assert_ok(upk_grid_place(grid, &(upk_occupant){2, {2, 1, 1, 1}}));
    assert_ok(upk_grid_pick(grid, &view, &(upk_query){.at = {70, 40}, .through = true}, result));
    assert_ids(result, 2, 3, 1);
}

/* Row by row or cell by cell, these picks would outlast the test's time limit. */
TEST(picks_skip_the_ground_between_them_and_a_far_peak)
{
    make_squares();
    lift((upk_ivec2){0, 100000000}, 3200000000);
    for (int i = 0; i < 1000; i++) {
        upk_query query = {.at = {i % 32, 16}, .through = true};
        assert_ok(upk_grid_pick_cells(grid, &view, &query, result));
        assert_cell(0, 0, 100000000);
        assert_cell(upk_result_count(result) - 1, 0, 0);
    }
    view.zoom = 1e-6;
    upk_query far_out = {.shape = UPK_SHAPE_RECT, .to = {20, 20}};
    assert_ok(upk_grid_pick_cells(grid, &view, &far_out, result));
    assert_int_equal(upk_result_count(result), 400);
}

TEST(a_large_map_takes_memory_only_where_it_is_lifted_or_stood_on)
{
    ledger books = {0};
    make((upk_grid_desc){
        .cell_size = {32, 32}, .cells = {0, 0, 4096, 4096}, .allocator = ledger_allocator(&books)});
    lift((upk_ivec2){4095, 4095}, 64);
    assert_ok(upk_grid_place(grid, &(upk_occupant){1, {4000, 4000, 4, 4}}));
    assert_cell_under(4095.5 * 32, 4093.5 * 32, 4095, 4095);
    assert_true(books.peak_bytes < 20000);
    make_squares();
    assert_int_equal(books.bytes, 0);
}

static double height_of(upk_ivec2 cell)
{
    upk_vec2 corners[UPK_MAX_CORNERS];
    assert_true(upk_grid_outline(grid, cell, corners));
    return -corners[0].y;
}

/* Along row 0, where a corner's y is its height with no rounding. The blocks are a power of two
 * apart, so they compete for any cache. */
TEST(heights_keep_every_bit_whether_or_not_floats_could_hold_them)
{
    make_squares();
    for (int round = 0; round < 3; round++)
        for (int i = -20; i < 20; i++)
            assert_ok(upk_grid_set_height(grid, (upk_ivec2){4096 * i + round, 0}, 0,
                                          i + (round == 1 && i % 3 ? 0.1 : 0.25)));
    for (int i = -20; i < 20; i++) {
        assert_true(height_of((upk_ivec2){4096 * i, 0}) == i + 0.25);
        assert_true(height_of((upk_ivec2){4096 * i + 1, 0}) == i + (i % 3 ? 0.1 : 0.25));
        assert_true(height_of((upk_ivec2){4096 * i + 2, 0}) == i + 0.25);
        assert_true(height_of((upk_ivec2){4096 * i + 2048, 0}) == 0);
    }
}

TEST(the_farthest_cells_of_every_tiling_are_picked)
{
    for (int kind = 0; kind < 16; kind++) {
        make((upk_grid_desc){.tiling = (upk_tiling)(kind / 4), .cell_size = {8, 8}, .side = 4});
        upk_ivec2 cell = {(kind % 2 * 2 - 1) * UPK_MAX_CELL, ((kind & 2) - 1) * UPK_MAX_CELL};
        upk_vec2 corners[UPK_MAX_CORNERS];
        assert_true(upk_grid_outline(grid, cell, corners));
        assert_cell_under(corners[0].x + 1, corners[0].y + 4, cell.x, cell.y);
    }
}

TEST(walking_occupants_and_repeated_picks_allocate_nothing)
{
    ledger books = {0};
    upk_allocator allocator = ledger_allocator(&books);
    make((upk_grid_desc){.cell_size = {32, 32}, .allocator = allocator});
    upk_result *counted;
    assert_ok(upk_result_create(&allocator, &counted));
    size_t settled = 0;
    for (int frame = 0; frame < 100; frame++) {
        for (int n = 1; n <= 64; n++)
            assert_ok(
                upk_grid_place(grid, &(upk_occupant){(upk_id)n, {n * frame % 20, n % 2, 1, 1}}));
        upk_query query = {.shape = UPK_SHAPE_RECT, .to = {640, 480}, .through = true};
        assert_ok(upk_grid_pick(grid, &view, &query, counted));
        assert_int_equal(upk_result_count(counted), 64);
        settled = frame ? settled : books.allocations;
    }
    assert_int_equal(books.allocations, settled);
    upk_result_destroy(counted);
    make_squares();
}

/* Only one allocation fails, so a call that met it must succeed the second time. */
#define assert_recovers(call, meanwhile)                                                           \
    do {                                                                                           \
        upk_status first = call;                                                                   \
        if (first) {                                                                               \
            assert_status(first, UPK_NO_MEMORY);                                                   \
            meanwhile;                                                                             \
            assert_ok(call);                                                                       \
        }                                                                                          \
    } while (0)

static void assert_occupant_at(double x, double y, upk_id id)
{
    view.origin = (upk_vec3){0};
    assert_ok(upk_grid_pick(grid, &view, &(upk_query){.at = {x, y}}, result));
    assert_ids(result, id);
}

TEST(each_allocation_may_fail_and_nothing_is_lost)
{
    for (size_t fail_at = 1, made = 1; fail_at <= made; fail_at++) {
        ledger books = {.fail_at = fail_at};
        upk_grid_desc desc = {.cell_size = {32, 32}, .allocator = ledger_allocator(&books)};
        upk_result *counted;
        assert_recovers(upk_result_create(&desc.allocator, &counted), (void)0);
        assert_recovers(upk_grid_create(&desc, &grid), assert_null(grid));
        assert_recovers(upk_grid_set_height(grid, (upk_ivec2){9, 9}, 0, 64),
                        assert_cell_under(289, 260, 9, 8));
        assert_recovers(upk_grid_set_height(grid, (upk_ivec2){2, 0}, 0, 0.1),
                        assert_cell_under(289, 260, 9, 9));
        assert_cell_under(289, 260, 9, 9);
        assert_recovers(upk_grid_place(grid, &(upk_occupant){7, {0, 0, 1, 1}}), (void)0);
        assert_recovers(upk_grid_place(grid, &(upk_occupant){7, {1, 1, 9, 9}}),
                        assert_occupant_at(5, 5, 7));
        assert_occupant_at(40, 40, 7);
        upk_query query = {.at = {99, 99}, .radius = 80};
        assert_recovers(upk_grid_pick_cells(grid, &view, &query, counted),
                        assert_null(upk_result_hit(counted, 0)));
        upk_result_destroy(counted);
        upk_grid_destroy(grid);
        grid = NULL;
        assert_int_equal(books.bytes, 0);
        made = books.allocations;
    }
}

static void assert_refused(upk_grid_desc desc, upk_status status)
{
    assert_status(upk_grid_create(&desc, &grid), status);
    assert_null(grid);
}

TEST(a_bad_description_is_refused_by_its_cause)
{
    upk_vec2 size = {8, 4};
    assert_status(upk_grid_create(NULL, &grid), UPK_NULL_ARGUMENT);
    assert_refused((upk_grid_desc){0}, UPK_BAD_CELL_SIZE);
    assert_refused((upk_grid_desc){.cell_size = {8, NAN}}, UPK_BAD_CELL_SIZE);
    assert_refused((upk_grid_desc){.tiling = (upk_tiling)4, .cell_size = size}, UPK_BAD_ENUM);
    assert_refused((upk_grid_desc){.cell_size = size, .origin = {NAN, 0}}, UPK_BAD_COORDINATE);
    assert_refused((upk_grid_desc){.tiling = UPK_TILING_HEXAGONAL, .cell_size = size, .side = 5},
                   UPK_BAD_HEXAGON);
    assert_refused((upk_grid_desc){.cell_size = size, .cells = {0, 0, 5, 0}}, UPK_BAD_CELLS);
    assert_refused((upk_grid_desc){.cell_size = size, .cells = {9, 0, INT_MAX, 1}}, UPK_BAD_CELLS);
}

TEST(a_bad_call_is_refused_by_its_cause_and_changes_nothing)
{
    make((upk_grid_desc){.cell_size = {32, 32}, .cells = {0, 0, 4, 4}});
    upk_ivec2 cell = {0, 0};
    upk_irect one = {0, 0, 1, 1};
    assert_ok(upk_grid_place(grid, &(upk_occupant){7, one}));
    assert_status(upk_grid_set_height(grid, (upk_ivec2){4, 0}, 0, 1), UPK_UNKNOWN_CELL);
    assert_status(upk_grid_set_height(grid, cell, 4, 1), UPK_UNKNOWN_CORNER);
    assert_status(upk_grid_set_height(grid, cell, 0, NAN), UPK_BAD_COORDINATE);
    assert_status(upk_grid_place(grid, &(upk_occupant){UPK_BLOCKER, one}), UPK_BAD_OCCUPANT);
    assert_status(upk_grid_place(grid, &(upk_occupant){7, {1, 1, 0, 1}}), UPK_BAD_OCCUPANT_SIZE);
    assert_status(upk_grid_place(grid, &(upk_occupant){7, {3, 3, 2, 1}}), UPK_UNKNOWN_CELL);
    assert_status(upk_grid_place(grid, &(upk_occupant){7, {INT_MAX, 0, 9, 1}}), UPK_UNKNOWN_CELL);
    assert_status(upk_grid_remove(grid, 8), UPK_UNKNOWN_OCCUPANT);
    assert_status(upk_grid_remove(grid, UPK_NONE), UPK_UNKNOWN_OCCUPANT);
    assert_status(upk_grid_cell_at(grid, (upk_vec2){128, 0}, &cell), UPK_OUTSIDE);
    assert_status(upk_grid_cell_at(grid, (upk_vec2){-1e30, 1e30}, &cell), UPK_OUTSIDE);
    assert_int_equal(upk_grid_outline(grid, (upk_ivec2){-1, 0}, (upk_vec2[UPK_MAX_CORNERS]){0}), 0);
    assert_occupant_at(5, 5, 7);

    upk_query inside = {.shape = UPK_SHAPE_RECT, .to = {64, 64}, .inside = true};
    assert_status(upk_grid_pick(grid, &view, &inside, result), UPK_UNSUPPORTED);
    assert_null(upk_result_hit(result, 0));
    assert_status(upk_grid_pick(NULL, &view, &(upk_query){0}, result), UPK_NULL_ARGUMENT);
    matrix lens = perspective(60, 1, 1, 100, UPK_CLIP_GL, false);
    view.projection = lens.m;
    view.clip = UPK_CLIP_GL;
    assert_status(upk_grid_pick(grid, &view, &(upk_query){0}, result), UPK_UNSUPPORTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            the_corner_of_a_staggered_cells_rectangle_belongs_to_the_next_row, set_up, tear_down),
        cmocka_unit_test_setup_teardown(negative_odd_rows_shift_as_positive_ones_do, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(hexagons_shift_by_the_parity_that_was_asked_for, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            outlines_run_clockwise_from_the_top_and_lie_where_tiled_has_them, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_height_moves_one_corner_of_each_cell_that_shares_it_and_no_other, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_hill_in_front_wins_and_a_through_query_gives_what_is_behind_it, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_hit_has_the_place_within_the_flat_cell, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(an_area_gives_its_cells_in_reading_order, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_last_occupant_placed_on_a_cell_is_in_front, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(picks_skip_the_ground_between_them_and_a_far_peak, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            a_large_map_takes_memory_only_where_it_is_lifted_or_stood_on, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            heights_keep_every_bit_whether_or_not_floats_could_hold_them, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_farthest_cells_of_every_tiling_are_picked, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(walking_occupants_and_repeated_picks_allocate_nothing,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(each_allocation_may_fail_and_nothing_is_lost, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_bad_description_is_refused_by_its_cause, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_bad_call_is_refused_by_its_cause_and_changes_nothing,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
