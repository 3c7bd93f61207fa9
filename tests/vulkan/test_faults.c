/* Cameras, geometry and shaders with which GPU pickers are known to go wrong, by both methods. */
#include "tests/vulkan/rig.h"

#define SHOW(...) show((const card[]){__VA_ARGS__}, COUNT_OF(((const card[]){__VA_ARGS__})))

static const upk_query middle = {.at = {WIDTH / 2.0, HEIGHT / 2.0}};

static void show(const card *cards, size_t count)
{
    memcpy(rig.cards, cards, count * sizeof *cards);
    rig.card_count = (int)count;
}

static card facing(upk_id id, float size, float z)
{
    return (card){-size, -size, size, size, id, z};
}

static void use_lens(double near_plane, double far_plane)
{
    rig.projection = perspective(90, 1.6, near_plane, far_plane, UPK_CLIP_VULKAN, false);
}

static void assert_middle(upk_id id, double z, double tolerance)
{
    assert_ids(rig_ask(middle), id);
    assert_near(hit_at(rig.result, 0)->position.z, z, tolerance);
}

TEST(every_pixel_of_a_steeply_receding_triangle_has_its_one_id)
{
    use_lens(1, 1000);
    SHOW({-2, -1, 2, 1, 0x00FFFFFF01000001, -50, -48.9F});
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask(everything()), 0x00FFFFFF01000001);
    }
}

TEST(each_of_512_triangles_gives_its_own_index_beside_a_varying)
{
    rig.effect = FINE_MESH;
    SHOW(facing(1, 32, -5));
    EACH_METHOD (method) {
        rig_start(method);
        assert_ok(upk_queue_hover(rig.queue, &(upk_query){.at = middle.at, .radius = 9}, NULL));
        rig_frame();
        rig_finish();
        rig_poll();
        for (int i = 0; i < 512; i++) {
            int column = i / 2 % 16, row = i / 32, inset = i % 2 ? 0 : 3;
            upk_query peek = point(48 + 4 * column + inset, 78 - 4 * row + inset);
            assert_ok(upk_queue_peek(rig.queue, &rig.view, &peek, rig.result));
            assert_int_equal(hit_at(rig.result, 0)->primitive, i);
        }
    }
}

TEST(nothing_shows_through_the_shared_edges_of_an_oblique_mesh)
{
    rig.effect = FINE_MESH;
    use_lens(1, 1000);
    SHOW({-19, -7, 23, 11, 1, -5, -0.37F}, facing(2, 999, -50));
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask(everything()), 1);
    }
}

TEST(a_huge_or_infinite_far_plane_keeps_order_and_place)
{
    SHOW(facing(1, 1, -5), facing(2, 3, -10));
    EACH_METHOD (method) {
        rig_start(method);
        for (int infinite = 0; infinite < 2; infinite++) {
            use_lens(1, infinite ? INFINITY : 1e8);
            assert_middle(1, -5, 1e-3);
        }
    }
}

TEST(an_orthographic_camera_sees_behind_itself_and_past_what_its_near_plane_clips)
{
    rig.projection = orthographic(WIDTH, HEIGHT, -100, 100, UPK_CLIP_VULKAN, false);
    SHOW(facing(1, 9, 50), facing(2, 9, 101), facing(3, 9, -5));
    EACH_METHOD (method) {
        rig_start(method);
        assert_middle(1, 50, 1e-3);
    }
}

static double decode_logarithm(void *user, double depth)
{
    (void)user;
    return pow(1e6, depth);
}

TEST(logarithmic_depth_orders_and_places_far_things)
{
    rig.effect = LOGARITHMIC;
    rig.view.decode_depth = decode_logarithm;
    use_lens(0.01, 1e6);
    SHOW(facing(1, 500, -1000), facing(2, 500, -1001));
    EACH_METHOD (method) {
        rig_start(method);
        assert_middle(1, -1000, 0.5);
    }
}

TEST(the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale)
{
    EACH_METHOD (method) {
        rig_start(method);
        for (int power = -6; power <= 6; power += 6) {
            float scale = powf(10, (float)power);
            rig.view.origin.z = power ? 0 : 3e9;
            use_lens(scale, 100 * scale);
            SHOW(facing(1, scale, -5 * scale));
            assert_miss(rig_ask(point(69, 50)));
            assert_ids(rig_ask(point(70, 50)), 1);
            assert_middle(1, rig.view.origin.z - 5 * scale, 1e-3 * scale);
        }
    }
}

TEST(a_mirrored_thing_is_culled_as_the_application_culls_it)
{
    EACH_METHOD (method) {
        rig_start(method);
        SHOW({-9, 9, 9, -9, 1, -4}, facing(2, 9, -6));
        assert_middle(2, -6, 1e-3);
        rig.projection.m[0] *= -1; /* a second mirror, which turns each round again */
        assert_middle(1, -4, 1e-3);
        assert_vec3(hit_at(rig.result, 0)->normal, 0, 0, 1, 0.01);
        rig.projection.m[0] *= -1;
    }
}

TEST(a_thing_is_picked_where_its_vertex_shader_morphs_and_skins_it)
{
    rig.effect = SKINNED;
    SHOW(facing(1, 3, -5));
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask(point(80, 30)), 1);
        assert_miss(rig_ask(point(100, 50)));
        assert_miss(rig_ask(middle));
    }
}

TEST(what_is_behind_a_cut_out_is_picked)
{
    rig.effect = CUT_OUT;
    SHOW(facing(1, 9, -5), facing(2, 9, -9));
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask(point(79, 50)), 1);
        assert_ids(rig_ask(point(80, 50)), 2);
    }
}

TEST(a_radius_takes_the_nearest_pixel_and_the_last_drawn_wins_a_tie_of_depth)
{
    rig_add(2, (upk_irect){23, 23, 1, 1}, 5);
    rig_add(9, (upk_irect){24, 20, 1, 1}, 5);
    rig_add(1, (upk_irect){24, 20, 1, 1}, 5);
    rig_add(3, (upk_irect){25, 25, 1, 1}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask((upk_query){.at = {20.5, 20.5}, .radius = 5}), 1, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_pixel_of_a_steeply_receding_triangle_has_its_one_id,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(each_of_512_triangles_gives_its_own_index_beside_a_varying,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(nothing_shows_through_the_shared_edges_of_an_oblique_mesh,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_huge_or_infinite_far_plane_keeps_order_and_place,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            an_orthographic_camera_sees_behind_itself_and_past_what_its_near_plane_clips,
            rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(logarithmic_depth_orders_and_places_far_things, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(
            the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(a_mirrored_thing_is_culled_as_the_application_culls_it,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_thing_is_picked_where_its_vertex_shader_morphs_and_skins_it, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(what_is_behind_a_cut_out_is_picked, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_radius_takes_the_nearest_pixel_and_the_last_drawn_wins_a_tie_of_depth, rig_set_up,
            rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
