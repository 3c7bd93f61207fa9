/* Which pixels a query reads, and what the application's shaders have put there. */
#include "tests/conformance/reference.h"
#include "tests/conformance/suite.h"

static const upk_result *pick_for_reference(void *user, upk_query query)
{
    (void)user;
    return ask(query);
}

static void check_random_queries(uint64_t seed, int count, bool through)
{
    uint32_t fields =
        (rig.positions ? UPK_FIELD_POSITION : 0) | (rig.primitives ? UPK_FIELD_PRIMITIVE : 0);
    reference_check(
        &(reference_trial){&screen, pick_for_reference, NULL, seed, count, through, fields});
}

TEST(every_shape_agrees_with_the_geometry_under_every_camera)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (uint64_t i = 0; i < 4; i++) {
            drawing_scatter(&screen, i);
            screen.view.reversed_z = i & 1;
            screen.projection = i & 2 ? orthographic(18, 14, -5, 60, rig.clip, i & 1)
                                      : perspective(60, 1.3, 1, INFINITY, rig.clip, i & 1);
            check_random_queries(i, 32, false);
        }
    }
}

TEST(a_see_through_query_finds_hidden_things_or_is_refused)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        drawing_scatter(&screen, 5);
        if (rig.through)
            check_random_queries(6, 48, true);
        else
            assert_status(upk_queue_request(rig.queue, &(upk_query){.through = true}, NULL),
                          UPK_UNSUPPORTED);
    }
}

TEST(thousands_of_things_at_one_place_overflow_the_buffer_and_are_all_found)
{
    static quad quads[6000];
    for (size_t i = 0; i < COUNT_OF(quads); i++) /* ids that differ in one word only, or one bit */
        quads[i] = quad_facing(i % 2 ? (upk_id)i << 31 | 1 : (upk_id)i / 2 + 1, 0.2F,
                               -5 - (float)i / 1000);
    EACH_WAY(.effect = NO_EFFECT)
    {
        screen.quads = quads;
        screen.count = COUNT_OF(quads);
        for (int area = 0; area < 2 && rig.through; area++) {
            ask((upk_query){area ? UPK_SHAPE_RECT : UPK_SHAPE_POINT, middle.at, .through = true});
            assert_int_equal(upk_result_count(answer), COUNT_OF(quads));
            for (size_t i = 0; i < COUNT_OF(quads) && !area; i++)
                assert_int_equal(hit_at(answer, i)->id, quads[i].id);
        }
    }
}

TEST(the_first_and_last_rows_are_exact_and_an_area_is_clipped_before_it_is_flipped)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        look_straight();
        SHOW(pixel(1, 0, 0), pixel(2, 0, 10), pixel(3, 89, 64), pixel(4, 89, 65), pixel(5, 89, 69));
        assert_ids(click(0, 0), 1);
        assert_ids(click(0.99, 10.5), 2);
        assert_miss(click(0, 11));
        assert_ids(click(89.99, 69.99), 5);
        assert_miss(click(89, 70));
        assert_ids(ask((upk_query){UPK_SHAPE_RECT, {80, 65}, {99, 75}}), 4, 5);
    }
}

TEST(a_query_beyond_the_screen_reads_only_what_is_inside)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(1, 99, -5));
        assert_miss(click(SCREEN_WIDTH, 5));
        assert_miss(ask((upk_query){UPK_SHAPE_RECT, {-30, -30}, {-1, 500}}));
        assert_ids(ask(everything), 1);
        assert_ids(ask((upk_query){.at = {SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1}, .radius = 30}), 1);
    }
}

TEST(a_scaled_window_and_an_offset_viewport_find_their_pixel)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        screen.view.window = (upk_vec2){SCREEN_WIDTH * 1.25, SCREEN_HEIGHT * 1.25};
        screen.view.viewport = (upk_irect){40, 10, 40, 20};
        screen.projection = orthographic(40, 20, 0, 99, rig.clip, false);
        SHOW(quad_facing(1, 99, -9), {2, {0, -1, -5}, {1}, {0, 1}});
        assert_ids(click(75, 25), 2);
        assert_ids(click(74.9, 25), 1);
        assert_ids(click(75, 24.9), 1);
        assert_miss(click(49.9, 25));
        assert_miss(click(75, 37.5));
    }
}

TEST(a_radius_is_round_and_the_nearest_pixel_wins)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        look_straight();
        SHOW(pixel(2, 23, 23), pixel(1, 24, 20), pixel(3, 25, 25));
        assert_ids(ask((upk_query){.at = {20.5, 20.5}, .radius = 5}), 1, 2);
    }
}

TEST(large_ids_return_whole_over_another_and_the_background_is_none_of_them)
{
    const upk_id ids[] = {1,        128,        255,        70000,      (1 << 23) + 1,     11257039,
                          0xFFFFFF, 0x01000001, 0x80000005, 0xFFFFFFFF, 0xFEDCBA9876543210};
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (size_t i = 0; i < COUNT_OF(ids); i++) {
            SHOW(quad_facing(9, 1, -5), quad_facing(ids[i], 1, -5));
            assert_ids(ask(middle), ids[i]);
        }
        assert_miss(click(1, 1));
    }
}

TEST(every_pixel_of_a_steeply_receding_triangle_has_its_one_id)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        SHOW({0x00FFFFFF01000001, {-2, -0.5F, -1.01F}, {4}, {0.3F, 2, -95}});
        assert_ids(ask(everything), 0x00FFFFFF01000001);
        assert_ids(ask((upk_query){.at = middle.at, .radius = 60}), 0x00FFFFFF01000001);
    }
}

TEST(each_of_512_triangles_gives_its_own_index_beside_a_varying)
{
    EACH_WAY(.effect = FINE_MESH)
    {
        look_straight();
        SHOW(quad_facing(1, 32, -5));
        upk_query peek = {0};
        assert_ok(upk_queue_hover(rig.queue, &(upk_query){.at = middle.at, .radius = 9}, NULL));
        land();
        bool known = rig.primitives;
        for (int i = 0; i < 512; i++) {
            int column = i / 2 % 16, row = i / 32, inset = i % 2 ? 0 : 3;
            peek.at = (upk_vec2){13 + 4 * column + inset, 63 - 4 * row + inset};
            assert_ok(upk_queue_peek(rig.queue, &screen.view, &peek, answer));
            assert_int_equal(!!(hit_at(answer, 0)->exact & UPK_FIELD_PRIMITIVE), known);
            assert_int_equal(hit_at(answer, 0)->primitive, known ? i : 0);
        }
    }
}

TEST(nothing_shows_through_the_shared_edges_of_an_oblique_mesh)
{
    EACH_WAY(.effect = FINE_MESH)
    {
        SHOW({1, {-19, -17, -3}, {41, -3, -2.7F}, {1.3F, 37, -3.1F}}, quad_facing(2, 999, -50));
        assert_ids(ask(everything), 1);
        assert_ids(ask((upk_query){.at = middle.at, .radius = 60}), 1);
    }
}

TEST(a_thing_is_picked_where_its_vertex_shader_morphs_and_skins_it)
{
    EACH_WAY(.effect = SKINNED)
    {
        look_straight();
        SHOW(quad_facing(1, 3, -5));
        assert_ids(click(45, 15), 1);
        assert_miss(click(65, 35));
        assert_miss(ask(middle));
    }
}

TEST(what_is_behind_a_cut_out_is_picked)
{
    EACH_WAY(.effect = CUT_OUT)
    {
        SHOW(quad_facing(1, 1, -5), quad_facing(2, 9, -9));
        assert_ids(click(44, 35), 1);
        assert_ids(click(45, 35), 2);
    }
}

TEST(a_mirrored_thing_is_culled_as_the_application_culls_it_and_its_normal_faces_the_eye)
{
    EACH_WAY(.cull = true)
    {
        SHOW({1, {-1, 1, -4}, {2}, {0, -2}}, quad_facing(2, 1, -6));
        assert_ids(ask(middle), 2);
        screen.projection.m[0] *= -1; /* a second mirror, which turns each round again */
        assert_ids(ask(middle), 1);
        assert_z(-4, 1e-3);
        if (rig.positions)
            assert_vec3(hit_at(answer, 0)->normal, 0, 0, 1, 0.01);
    }
}

TEST(the_visible_faces_of_an_area_are_those_of_its_pixels_wherever_there_are_primitives)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        look_straight();
        SHOW(quad_on_pixels(&screen, 1, (upk_irect){10, 10, 20, 20}, 0),
             quad_on_pixels(&screen, 2, (upk_irect){40, 10, 20, 20}, 0),
             quad_on_pixels(&screen, 3, (upk_irect){12, 12, 5, 5}, -5));
        upk_query query = {UPK_SHAPE_RECT, {5, 18}, {43, 22}, .find = UPK_FIND_FACES};
        if (!rig.primitives) {
            assert_status(upk_result_ending(ask(query))->cause, UPK_NO_PRIMITIVES);
            continue;
        }
        uint32_t face = hit_at(click(41, 20), 0)->primitive;
        assert_ids(ask(query), 1, 2);
        assert_int_equal(upk_result_elements(answer, 0)->count, 2);
        assert_int_equal(upk_result_elements(answer, 1)->count, 1);
        assert_int_equal(upk_result_elements(answer, 1)->numbers[0], face);

        assert_ids(ask((upk_query){.at = {36, 20}, .radius = 8, .find = UPK_FIND_FACES}), 2, 1);
        assert_int_equal(upk_result_elements(answer, 0)->numbers[0], face);
        assert_null(upk_result_elements(answer, 1));
        query.find = UPK_FIND_VERTICES;
        assert_status(upk_queue_request(rig.queue, &query, NULL), UPK_UNSUPPORTED);
    }
}

TEST(a_brush_is_round_whether_it_sees_through_or_not)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        look_straight();
        SHOW(pixel(1, 20, 29), pixel(2, 28, 28), pixel(3, 11, 11), pixel(4, 13, 14));
        upk_query brush = {UPK_SHAPE_BRUSH, {20, 20}, .radius = 10};
        assert_ids(ask(brush), 1, 4);
        brush.through = rig.through;
        assert_ids(ask(brush), 1, 4);
    }
}

int run_shape_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_shape_agrees_with_the_geometry_under_every_camera,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_see_through_query_finds_hidden_things_or_is_refused,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            the_first_and_last_rows_are_exact_and_an_area_is_clipped_before_it_is_flipped,
            rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_query_beyond_the_screen_reads_only_what_is_inside,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_scaled_window_and_an_offset_viewport_find_their_pixel,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_radius_is_round_and_the_nearest_pixel_wins, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(
            large_ids_return_whole_over_another_and_the_background_is_none_of_them, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(every_pixel_of_a_steeply_receding_triangle_has_its_one_id,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(each_of_512_triangles_gives_its_own_index_beside_a_varying,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            thousands_of_things_at_one_place_overflow_the_buffer_and_are_all_found, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(nothing_shows_through_the_shared_edges_of_an_oblique_mesh,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_thing_is_picked_where_its_vertex_shader_morphs_and_skins_it, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(what_is_behind_a_cut_out_is_picked, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_mirrored_thing_is_culled_as_the_application_culls_it_and_its_normal_faces_the_eye,
            rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            the_visible_faces_of_an_area_are_those_of_its_pixels_wherever_there_are_primitives,
            rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_brush_is_round_whether_it_sees_through_or_not, rig_set_up,
                                        rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
