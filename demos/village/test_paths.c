#include "paths.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum {
    MOST_STEPS = 1000 /* of a tenth of a second: enough to cross the land twice */
};

static bool is_marcher(const thing *it)
{
    return it->kind == ART_PIKEMAN;
}

static void assert_on_open_ground(const world_state *world, const thing *unit)
{
    assert_true(land_distance_to_pond(unit->at) > 0);
    /* A straight way may shave a plot's corner, but by less than a foot's width. */
    for (const thing *it = world->things; it < world->things + world->count; it++)
        assert_false(
            plot_has(it->tiles, land_tile_at((upk_vec2){unit->at.x - 4, unit->at.y - 4})) &&
            plot_has(it->tiles, land_tile_at((upk_vec2){unit->at.x + 4, unit->at.y + 4})));
}

/* Until all have arrived. */
static void march(world_state *world, bool checks_each_step)
{
    for (int step = 0, marching = 1; marching; step++) {
        assert_in_range(step, 0, MOST_STEPS);
        world_step(world, 0.1);
        paths_follow(world);
        marching = 0;
        for (const thing *it = world->things; it < world->things + world->count; it++) {
            marching += it->sent;
            if (is_marcher(it) && (checks_each_step || !it->sent))
                assert_on_open_ground(world, it);
        }
    }
}

static void assert_all_gather(world_state *world, upk_ivec2 tile, double reach)
{
    for (thing *it = world->things; it < world->things + world->count; it++)
        if (is_marcher(it))
            paths_send(world, it, tile);
    march(world, true);
    upk_vec2 middle = land_tile_middle(tile);
    for (const thing *it = world->things; it < world->things + world->count; it++) {
        if (!is_marcher(it))
            continue;
        assert_true(hypot(it->at.x - middle.x, it->at.y - middle.y) <= reach * TILE);
        for (const thing *other = world->things; other < it; other++)
            assert_false(is_marcher(other) && other->at.x == it->at.x && other->at.y == it->at.y);
    }
}

static void units_stop_beside_the_pond_and_walk_around_it(void **state)
{
    world_create(*state);
    assert_all_gather(*state, (upk_ivec2){32, 18}, 4);
    assert_all_gather(*state, (upk_ivec2){32, 22}, 3);
}

static void units_stop_beside_each_building(void **state)
{
    world_state *world = *state;
    world_create(world);
    for (const thing *it = world->things; it < world->things + world->count; it++)
        if (it->tiles.width)
            assert_all_gather(world, (upk_ivec2){it->tiles.x + 1, it->tiles.y}, 4.5);
}

static void units_reach_each_corner_of_the_land(void **state)
{
    world_create(*state);
    for (int i = 0; i < 4; i++)
        assert_all_gather(*state, (upk_ivec2){i % 2 * (LAND_COLUMNS - 1), i / 2 * (LAND_ROWS - 1)},
                          5);
}

static void units_make_way_for_a_building(void **state)
{
    world_state *world = *state;
    world_create(world);
    thing *house = world->things;
    while (house->kind != ART_HOUSE)
        house++;
    assert_true(world_move_building(world, house, 25, 10)); /* onto the pikemen */
    paths_make_way(world, house);
    march(world, false);
}

int main(void)
{
    static world_state world;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(units_stop_beside_the_pond_and_walk_around_it, &world),
        cmocka_unit_test_prestate(units_stop_beside_each_building, &world),
        cmocka_unit_test_prestate(units_reach_each_corner_of_the_land, &world),
        cmocka_unit_test_prestate(units_make_way_for_a_building, &world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
