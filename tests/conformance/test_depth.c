/* What is in front, and where it is, under each convention of depth. */
#include "tests/conformance/suite.h"

/* What goes through a storage buffer on a GPU is promised only to find them. */
TEST(the_last_drawn_wins_a_tie_of_depth)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (int reversed = 0; reversed < 2; reversed++) {
            screen.view.reversed_z = reversed;
            look_straight();
            SHOW(quad_facing(1, 9, -5), quad_facing(3, 9, -5), quad_facing(2, 9, -5));
            if (rig.ignores_state && !rig.stores_in_order) {
                assert_in_range(upk_result_id(ask(middle)), 1, 3);
                assert_in_range(upk_result_count(ask(everything)), 1, 3);
            } else {
                assert_ids(ask(middle), 2);
                assert_ids(ask(everything), 2);
            }
            upk_query piercing = {.at = middle.at, .through = true};
            if (rig.through && rig.stores_in_order)
                assert_ids(ask(piercing), 2, 3, 1);
            else if (rig.through)
                assert_int_equal(upk_result_count(ask(piercing)), 3);
        }
    }
}

TEST(a_blocker_hides_what_is_behind_it_and_is_no_answer)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(UPK_BLOCKER, 1, -5), quad_facing(1, 1, -9));
        assert_miss(ask(middle));
        assert_non_null(upk_result_blocker(answer));
        assert_miss(ask(everything));
    }
}

TEST(the_nearer_wins_and_keeps_its_place_with_a_huge_or_infinite_far_plane_and_reversed_z)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (int i = 0; i < 4; i++) {
            screen.view.reversed_z = i & 1;
            screen.projection = perspective(60, 1, 1, i & 2 ? INFINITY : 1e8, rig.clip, i & 1);
            SHOW(quad_facing(1, 1, -5), quad_facing(2, 3, -10));
            assert_ids(ask(middle), 1);
            assert_z(-5, 1e-3);
            assert_miss(click(1, 1));
        }
    }
}

TEST(an_orthographic_camera_sees_behind_itself_down_to_its_near_plane)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        look_straight();
        SHOW(quad_facing(1, 9, 50), quad_facing(2, 9, 101), quad_facing(3, 9, -5));
        assert_ids(ask(middle), 1);
        assert_z(50, 1e-3);
    }
}

static double decode_logarithm(void *user, double depth)
{
    (void)user;
    return pow(1e6, depth);
}

TEST(logarithmic_depth_orders_and_places_far_things)
{
    EACH_WAY(.effect = LOGARITHMIC)
    {
        screen.projection = perspective(60, 1, rig.writes_depth ? 0.01 : 500, 1e6, rig.clip, false);
        screen.view.decode_depth = rig.writes_depth ? decode_logarithm : NULL;
        SHOW(quad_facing(1, 500, -1000), quad_facing(2, 500, -1001));
        assert_ids(ask(middle), 1);
        assert_z(-1000, 0.5);
    }
}

TEST(the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (int power = -6; power <= 6; power += 3) {
            float scale = powf(10, (float)power);
            screen.view.origin = (upk_vec3){300000, 0, power ? 0 : 3e9};
            screen.projection = perspective(90, 90.0 / 70, scale, 100 * scale, rig.clip, false);
            SHOW(quad_facing(1, scale, -5 * scale));
            assert_miss(click(37, 35));
            assert_miss(click(52, 35));
            assert_ids(click(38, 35), 1);
            assert_ids(click(51, 35), 1);
            assert_z(screen.view.origin.z - 5 * scale, 1e-3 * scale);
        }
    }
}

int run_depth_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_last_drawn_wins_a_tie_of_depth, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(a_blocker_hides_what_is_behind_it_and_is_no_answer,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            the_nearer_wins_and_keeps_its_place_with_a_huge_or_infinite_far_plane_and_reversed_z,
            rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            an_orthographic_camera_sees_behind_itself_down_to_its_near_plane, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(logarithmic_depth_orders_and_places_far_things, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(
            the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale, rig_set_up,
            rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
