/* Triangles of many millions of pixels, in a viewport of which the screen is the last corner. */
#include "tests/conformance/suite.h"

enum {
    SIDE = 8000
};

/* The world's origin is at the viewport's centre, and a unit is a pixel. The viewport ends with the
 * screen's last stored row, which is at the top in OpenGL. Returns the sign of y there. */
static float look_at_corner(void)
{
    bool top = rig.clip == UPK_CLIP_GL;
    screen.view.viewport =
        (upk_irect){SCREEN_WIDTH - SIDE, top ? 0 : SCREEN_HEIGHT - SIDE, SIDE, SIDE};
    screen.projection = orthographic(SIDE, SIDE, -100, 100, rig.clip, false);
    return top ? 1 : -1;
}

static upk_query near_corner(int inwards)
{
    int row = screen.view.viewport.y ? SCREEN_HEIGHT - 1 - inwards : inwards;
    return (upk_query){.at = {SCREEN_WIDTH - inwards - 0.5, row + 0.5}};
}

TEST(a_huge_triangle_is_hit_in_the_corner_of_its_viewport)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        float sign = look_at_corner();
        SHOW(quad_facing(1, 0.5F * SIDE, -9), quad_facing(2, 0.5F * SIDE, -5));
        for (int inwards = 0; inwards < 60; inwards += 20) {
            upk_query query = near_corner(inwards);
            assert_ids(ask(query), 2);
            assert_z(-5, 1e-3);
            if (!rig.through)
                continue;
            double place = 0.5 * SIDE - inwards - 0.5;
            query.through = true;
            assert_ids(ask(query), 2, 1);
            assert_vec3(hit_at(answer, 0)->position, place, sign * place, -5, 1e-2);
        }
    }
}

TEST(a_huge_triangle_is_not_hit_in_the_corner_that_it_leaves_free)
{
    const float half = 0.5F * SIDE;
    EACH_WAY(.effect = NO_EFFECT)
    {
        float sign = look_at_corner();
        for (int width = SIDE / 2; width <= SIDE; width += SIDE / 32) {
            /* A diamond, with a tip on each of the two edges that meet there. */
            float arm = 0.5F * (float)width;
            SHOW({1, {half - 2 * arm, sign * (half - arm), -5}, {arm, -arm}, {arm, arm}});
            assert_miss(ask(near_corner(5)));
        }
    }
}

int run_large_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_huge_triangle_is_hit_in_the_corner_of_its_viewport,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_huge_triangle_is_not_hit_in_the_corner_that_it_leaves_free, rig_set_up,
            rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
