/* Triangles of many millions of pixels, in a viewport of which the screen is the last corner. */
#include "tests/conformance/suite.h"

/* Twice a triangle's area passes 2^23 pixels just after the first. */
static const upk_ivec2 sizes[] = {
    {3840, 2160}, {4096, 2160}, {5120, 2880}, {7680, 4320}, {8000, 8000}};

/* The world's origin is at the viewport's centre, and a unit is a pixel. The viewport ends with the
 * screen's last stored row, which is at the top in OpenGL. Returns that corner of the world. */
static upk_vec2 look_at_corner(upk_ivec2 size)
{
    bool top = rig.clip == UPK_CLIP_GL;
    screen.view.viewport =
        (upk_irect){SCREEN_WIDTH - size.x, top ? 0 : SCREEN_HEIGHT - size.y, size.x, size.y};
    screen.projection = orthographic(size.x, size.y, -100, 100, rig.clip, false);
    return (upk_vec2){0.5 * size.x, (top ? 0.5 : -0.5) * size.y};
}

static upk_query near_corner(int inwards)
{
    int row = screen.view.viewport.y ? SCREEN_HEIGHT - 1 - inwards : inwards;
    return (upk_query){.at = {SCREEN_WIDTH - inwards - 0.5, row + 0.5}};
}

static void assert_both_hit(upk_vec2 corner, int inwards)
{
    upk_query query = near_corner(inwards);
    assert_ids(ask(query), 2);
    assert_z(-5, 1e-3);
    if (!rig.through)
        return;
    query.through = true;
    assert_ids(ask(query), 2, 1);
    assert_vec3(hit_at(answer, 0)->position, corner.x - inwards - 0.5,
                corner.y - copysign(inwards + 0.5, corner.y), -5, 1e-2);
}

TEST(a_huge_triangle_is_hit_in_the_corner_of_its_viewport)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            upk_vec2 corner = look_at_corner(sizes[i]);
            float x = (float)corner.x, y = (float)corner.y;
            /* Each has the other diagonal. */
            SHOW({1, {-x, -y, -9}, {2 * x}, {0, 2 * y}}, {2, {x, -y, -5}, {-2 * x}, {0, 2 * y}});
            assert_both_hit(corner, 0);
            assert_both_hit(corner, 20);
        }
    }
}

/* In 32 bits, all three of its edge functions are positive there. */
TEST(a_huge_triangle_is_not_hit_in_the_corner_that_it_leaves_free)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        upk_vec2 corner = look_at_corner((upk_ivec2){8000, 8000});
        float x = (float)corner.x, y = (float)corner.y;
        SHOW({1, {-x, -y, -5}, {2 * x, 1.25F * y}, {-0.75F * x, 0.75F * y}});
        assert_miss(ask(near_corner(0)));
        assert_miss(ask(near_corner(20)));
    }
}

TEST(a_scissor_and_a_box_keep_their_pixels_in_a_huge_viewport)
{
    EACH_WAY(.effect = WITH_STATE)
    {
        look_at_corner((upk_ivec2){8000, 8000});
        quad cut = quad_facing(2, 4000, -5);
        cut.state.scissor = (upk_irect){70, 30, 5, 4};
        SHOW(quad_facing(1, 4000, -9), cut);
        assert_ids(click(70, 30), 2);
        assert_ids(click(70, 29), 1);
        assert_ids(click(74, 34), 1);
        assert_ids(ask((upk_query){.shape = UPK_SHAPE_RECT, .at = {60, 20}, .to = {90, 30}}), 1);
        assert_int_equal(upk_result_count(ask(everything)), 2);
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
        cmocka_unit_test_setup_teardown(a_scissor_and_a_box_keep_their_pixels_in_a_huge_viewport,
                                        rig_set_up, rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
