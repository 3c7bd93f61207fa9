/* One drawing has one answer, whatever depth, stencil, scissor and discards it uses. */
#include "tests/conformance/suite.h"

static quad with_state(quad it, quad_state how)
{
    it.state = how;
    return it;
}

static quad on_pixels(upk_id id, upk_irect pixels, float z, quad_state how)
{
    return with_state(quad_on_pixels(&screen, id, pixels, z), how);
}

TEST(a_gizmo_drawn_over_a_nearer_wall_is_picked)
{
    static const depth_use means[] = {DEPTH_OFF, DEPTH_ALWAYS, DEPTH_CLEARED, DEPTH_SQUEEZED};
    EACH_WAY(.effect = WITH_STATE)
    {
        for (size_t i = 0; i < COUNT_OF(means) && !rig.ignores_state; i++) {
            SHOW(quad_facing(1, 9, -5), with_state(quad_facing(2, 1, -9), (quad_state){means[i]}));
            assert_ids(ask(middle), 2);
            assert_ids(ask(everything), 1, 2);
            assert_ids(click(5, 5), 1);
        }
    }
}

TEST(what_a_stencil_masks_out_is_not_picked_and_each_pass_starts_with_none)
{
    const upk_irect all = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, left = {0, 0, 45, SCREEN_HEIGHT};
    EACH_WAY(.effect = WITH_STATE)
    {
        look_straight();
        for (int round = 0; round < 3 && !rig.ignores_state; round++) {
            SHOW(on_pixels(1, all, -9, (quad_state){0}),
                 on_pixels(3, left, -1, (quad_state){.stencil = STENCIL_MASK}),
                 on_pixels(2, all, -5, (quad_state){.stencil = STENCIL_INSIDE}));
            assert_ids(click(44, 30), 2);
            assert_ids(click(45, 30), 1);
        }
    }
}

TEST(a_moved_scissor_cuts_at_its_pixel_and_may_reach_beyond_the_pass)
{
    const upk_irect all = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    const upk_vec2 triangle[] = {{5, 5}, {19, 5}, {5, 19}};
    EACH_WAY(.effect = WITH_STATE)
    {
        look_straight();
        SHOW(on_pixels(1, all, -9, (quad_state){.scissor = {-99, -99, 999, 999}}),
             on_pixels(2, all, -5, (quad_state){.scissor = {20, 10, 30, 25}}));
        assert_ids(click(20, 10), 2);
        assert_ids(click(49, 34), 2);
        const upk_vec2 beside[] = {{19, 10}, {20, 9}, {50, 34}, {49, 35}};
        for (size_t i = 0; i < COUNT_OF(beside); i++)
            assert_ids(ask((upk_query){.at = beside[i]}), 1);

        /* After the large ones, each target is larger than the passes that follow. */
        bool through = rig.through;
        for (int slot = 0; slot < 3; slot++)
            assert_ids(ask((upk_query){UPK_SHAPE_RECT, .to = everything.to, .through = through}), 1,
                       2);
        assert_ids(ask((upk_query){.at = {19, 20}, .through = through}), 1);
        assert_ids(ask((upk_query){UPK_SHAPE_RECT, {5, 5}, {20, 30}, .through = through}), 1);
        assert_ids(ask((upk_query){UPK_SHAPE_LASSO, .points = triangle, 3, .through = through}), 1);
    }
}

static upk_irect random_pixels(uint64_t *seed)
{
    upk_irect rect;
    rect.x = random_below(seed, SCREEN_WIDTH) - 25;
    rect.y = random_below(seed, SCREEN_HEIGHT) - 20;
    rect.width = 1 + random_below(seed, 70);
    rect.height = 1 + random_below(seed, 60);
    return rect;
}

/* Edges lie between pixels and depths are few, so that rounding decides nothing and ties are many.
 */
static void show_random_quads(uint64_t *seed)
{
    quad quads[24];
    for (size_t i = 0; i < COUNT_OF(quads); i++) {
        quad_state how = {0};
        if (random_below(seed, 2))
            how.depth = (depth_use)random_below(seed, DEPTH_USES);
        if (random_below(seed, 2))
            how.stencil = (stencil_use)random_below(seed, STENCIL_USES);
        if (!random_below(seed, 3))
            how.scissor = random_pixels(seed);
        how.striped = !random_below(seed, 4);
        float z = -10 * (float)random_below(seed, 6);
        quads[i] = on_pixels(i + 1, random_pixels(seed), z, how);
    }
    show(quads, COUNT_OF(quads));
}

static void assert_as_shown(const upk_query *query, uint8_t shown[SCREEN_HEIGHT][SCREEN_WIDTH])
{
    uint32_t wanted = 0, found = 0;
    double offset;
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            if (shown[y][x] && query_holds(query, x, y, &offset))
                wanted |= 1U << shown[y][x];
    assert_ok(upk_result_ending(answer)->cause);
    for (size_t rank = 0; rank < upk_result_count(answer); rank++) {
        const upk_hit *hit = hit_at(answer, rank);
        assert_int_equal(hit->id, shown[hit->pixel.y][hit->pixel.x]);
        found |= 1U << hit->id;
    }
    assert_int_equal(found, wanted);
}

/* A hover is peeked at every pixel that it keeps. Returns how many of them show something. */
static int assert_hover_as_shown(upk_vec2 at, uint8_t shown[SCREEN_HEIGHT][SCREEN_WIDTH])
{
    assert_ok(upk_queue_hover(rig.queue, &(upk_query){.at = at}, NULL));
    land();
    int covered = 0;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            upk_status status =
                upk_queue_peek(rig.queue, &screen.view, &(upk_query){.at = {x, y}}, answer);
            if (status == UPK_OUTSIDE)
                continue;
            assert_ok(status);
            assert_int_equal(upk_result_id(answer), shown[y][x]);
            covered += shown[y][x] != 0;
        }
    }
    return covered;
}

TEST(random_scenes_under_random_state_are_answered_as_a_full_size_drawing_shows)
{
    static uint8_t shown[SCREEN_HEIGHT][SCREEN_WIDTH];
    EACH_WAY(.effect = WITH_STATE)
    {
        int covered = 0;
        for (uint64_t scene = 0; scene < 12 && !rig.ignores_state; scene++) {
            uint64_t seed = scene + 1;
            screen.view.reversed_z = scene % 2;
            look_straight();
            show_random_quads(&seed);
            rig_read_screen(&screen, shown);
            upk_vec2 points[8];
            for (int kind = 0; kind < 8; kind++) {
                upk_query query = random_query(&seed, kind, SCREEN_WIDTH, SCREEN_HEIGHT, points);
                ask(query);
                assert_as_shown(&query, shown);
            }
            covered += assert_hover_as_shown(
                random_query(&seed, 0, SCREEN_WIDTH, SCREEN_HEIGHT, points).at, shown);
        }
        assert_true(rig.ignores_state || covered > 5000);
    }
}

int run_state_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_gizmo_drawn_over_a_nearer_wall_is_picked, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(
            what_a_stencil_masks_out_is_not_picked_and_each_pass_starts_with_none, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_moved_scissor_cuts_at_its_pixel_and_may_reach_beyond_the_pass, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(
            random_scenes_under_random_state_are_answered_as_a_full_size_drawing_shows, rig_set_up,
            rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
