/* Lists that could make a pick slow, with bounds on its work. */
#include "tests/support/check.h"
#include "tests/support/work.h"

enum {
    MANY = 40000,
    PICKS = 50
};

static upk_sprites *sprites;
static upk_result *result;
static const upk_view screen = {1024, 1024};

static int open_list(void **state)
{
    (void)state;
    return upk_sprites_create(NULL, &sprites) || upk_result_create(NULL, &result);
}

static int close_list(void **state)
{
    (void)state;
    upk_sprites_destroy(sprites);
    upk_result_destroy(result);
    return 0;
}

static void add(upk_sprite sprite)
{
    assert_ok(upk_sprites_add(sprites, &sprite));
}

static uint64_t steps_to_pick(upk_view view, upk_query query)
{
    take_steps();
    assert_ok(upk_sprites_pick(sprites, &view, &query, result));
    return take_steps();
}

/* Squares of 32, 200 to a row and 64 apart, with the ids from 1 on. */
static void add_field(void)
{
    for (int row = 0; row < MANY / 200; row++)
        for (int column = 0; column < 200; column++)
            add((upk_sprite){(upk_id)(1 + 200 * row + column),
                             {64 * (float)column, 64 * (float)row, 32, 32}});
}

TEST(long_bars_both_ways_cost_an_indexed_pick_only_their_neighbours)
{
    for (int i = 0; i < MANY; i++) {
        float place = 2 * (float)(i - i % 2);
        add((upk_sprite){(upk_id)i + 1, i % 2 ? (upk_rect){place, 0, 2, 2 * MANY}
                                              : (upk_rect){0, place, 2 * MANY, 2}});
    }
    assert_ok(upk_sprites_index(sprites));
    for (int i = 0; i < PICKS; i++) {
        int row = 397 * i, column = 20 * i + 19000;
        upk_view view = {1, 1, .origin = {4 * column, 4 * row}};
        assert_in_range(steps_to_pick(view, (upk_query){.through = true}), 1, 300);
        assert_int_equal(upk_result_count(result), 2);
        assert_int_equal(hit_at(result, 0)->id + hit_at(result, 1)->id, 2 * (row + column) + 3);
    }
}

TEST(a_speck_and_a_backdrop_slow_no_indexed_pick)
{
    add((upk_sprite){MANY + 1, {-1e9F, -1e9F, 2e9F, 2e9F}});
    add_field();
    add((upk_sprite){MANY + 2, {40.495F, 40.495F, 0.01F, 0.01F}});
    assert_ok(upk_sprites_index(sprites));
    assert_in_range(steps_to_pick(screen, (upk_query){.at = {70, 5}}), 1, 60);
    assert_ids(result, 2);
    assert_in_range(steps_to_pick(screen, (upk_query){.at = {40, 40}, .through = true}), 1, 60);
    assert_ids(result, MANY + 2, MANY + 1);
}

TEST(a_visible_pick_stops_at_the_top_of_a_pile)
{
    for (int i = 0; i < MANY; i++)
        add((upk_sprite){(upk_id)i + 1, {0, 0, 32, 32}, .order = i / 100});
    for (int indexed = 0; indexed < 2; indexed++) {
        assert_in_range(steps_to_pick(screen, (upk_query){.at = {9, 9}}), 1, 60);
        assert_ids(result, MANY);
        assert_in_range(steps_to_pick(screen, (upk_query){.at = {9, 9}, .radius = 5}), 1, 60);
        assert_ids(result, MANY);
        assert_ok(upk_sprites_index(sprites));
    }
}

TEST(a_pile_that_the_index_leaves_to_a_scan_keeps_its_place_among_the_rest)
{
    add((upk_sprite){1, {0, 0, 900, 900}});
    for (int i = 0; i < MANY; i++)
        add((upk_sprite){2, {0, 0, 32, 32}});
    add((upk_sprite){3, {0, 0, 1, 1}});
    assert_ok(upk_sprites_index(sprites));
    add((upk_sprite){4, {1, 0, 1, 1}});
    steps_to_pick(screen, (upk_query){UPK_SHAPE_RECT, .to = {2, 1}});
    assert_ids(result, 3, 4);
    steps_to_pick(screen, (upk_query){UPK_SHAPE_RECT, .to = {33, 1}});
    assert_ids(result, 1, 2, 3, 4);
    add((upk_sprite){5, {0, 0, 900, 900}, .order = -1});
    steps_to_pick(screen, (upk_query){UPK_SHAPE_RECT, .to = {32, 1}});
    assert_ids(result, 2, 3, 4);
}

TEST(a_raised_sprite_stays_in_front_of_the_plain_pile_that_comes_after_it)
{
    add((upk_sprite){1, {0, 0, 32, 32}, .order = 1});
    for (int i = 0; i < 100; i++)
        add((upk_sprite){2, {0, 0, 32, 32}});
    steps_to_pick(screen, (upk_query){0});
    assert_ids(result, 1);
    add((upk_sprite){3, {0, 0, 32, 32}, .layers = 1});
    steps_to_pick(screen, (upk_query){0});
    assert_ids(result, 1);
}

TEST(a_slanting_bar_costs_a_box_its_length_and_not_its_bounds)
{
    add((upk_sprite){1, {-200, 511, 1424, 2}, .degrees = 45});
    assert_in_range(steps_to_pick(screen, (upk_query){UPK_SHAPE_RECT, .to = {1024, 1024}}), 1024,
                    5 * 1024);
    assert_ids(result, 1);
}

TEST(a_polygon_is_not_walked_for_each_pixel_of_a_box)
{
    enum {
        POINTS = 1000
    };
    upk_vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        double angle = 2 * acos(-1) * i / POINTS;
        points[i] = (upk_vec2){(1 + cos(angle)) / 2, (1 + sin(angle)) / 2};
    }
    add((upk_sprite){1, {0, 0, 128, 128}, .points = points, .point_count = POINTS});
    assert_in_range(steps_to_pick(screen, (upk_query){UPK_SHAPE_RECT, .to = {128, 128}}), POINTS,
                    128 * 128 * POINTS / 30);
    assert_ids(result, 1);
}

/* Of the hits of some seeded picks, at zooms from 1/16 to 16. */
static uint64_t digest_of_picks(void)
{
    uint64_t seed = 7, digest = 0;
    for (int i = 0; i < 400; i++) {
        upk_vec2 points[8];
        upk_query query = random_query(&seed, i, 24, 24, points);
        query.through = i % 8 < 4;
        steps_to_pick(
            (upk_view){24, 24,
                       .origin = {random_between(&seed, 0, 9000), random_between(&seed, 0, 9000)},
                       .zoom = exp2f(random_between(&seed, -4, 4))},
            query);
        for (size_t rank = 0; rank < upk_result_count(result); rank++)
            digest = 31 * digest + hit_at(result, rank)->id;
    }
    return digest;
}

TEST(an_index_over_every_size_and_shape_answers_as_a_scan_does)
{
    uint64_t seed = 1;
    for (int i = 0; i < MANY; i++) {
        upk_rect rect = {random_between(&seed, 0, 9000), random_between(&seed, 0, 9000),
                         exp2f(random_between(&seed, 2, 6)), exp2f(random_between(&seed, 2, 6))};
        if (i % 16 < 2)
            *(i % 2 ? &rect.width : &rect.height) = exp2f(random_between(&seed, -8, 14));
        add((upk_sprite){(upk_id)i + 1, rect});
    }
    uint64_t scanned = digest_of_picks();
    assert_int_not_equal(scanned, 0);
    assert_ok(upk_sprites_index(sprites));
    assert_int_equal(digest_of_picks(), scanned);
}

#define LIST_TEST(name) cmocka_unit_test_setup_teardown(name, open_list, close_list)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIST_TEST(long_bars_both_ways_cost_an_indexed_pick_only_their_neighbours),
        LIST_TEST(a_speck_and_a_backdrop_slow_no_indexed_pick),
        LIST_TEST(a_visible_pick_stops_at_the_top_of_a_pile),
        LIST_TEST(a_pile_that_the_index_leaves_to_a_scan_keeps_its_place_among_the_rest),
        LIST_TEST(a_raised_sprite_stays_in_front_of_the_plain_pile_that_comes_after_it),
        LIST_TEST(a_slanting_bar_costs_a_box_its_length_and_not_its_bounds),
        LIST_TEST(a_polygon_is_not_walked_for_each_pixel_of_a_box),
        LIST_TEST(an_index_over_every_size_and_shape_answers_as_a_scan_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
