/* What is in front when depth cannot say: rugs, decals, gizmos, and lines and points on surfaces.
 */
#include "tests/scene/worlds.h"

enum {
    RUG = 1,
    FLOOR,
    OTHER,
    CLICKS = 200
};

static const upk_vec3 origin = {0};
static const upk_query whole_view = {UPK_SHAPE_RECT, .to = {640, 360}};

/* A square of that half size about `at`, on a slope that floats cannot hold exactly. */
static upk_geometry add_sloping_square(float corners[4][3], double half, upk_vec3 at)
{
    static const uint16_t order[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 4; i++) {
        double x = i & 2 ? half : -half, z = i & 1 ? half : -half;
        corners[i][0] = (float)(at.x + x);
        corners[i][1] = (float)(at.y + 0.31 * x - 0.17 * z);
        corners[i][2] = (float)(at.z + z);
    }
    return add_geometry(
        (upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, corners[0], 0, 4, NULL, order, 6});
}

static upk_id pick(const upk_view *view, upk_query query)
{
    assert_ok(upk_scene_pick(scene, view, &query, result));
    return upk_result_id(result);
}

static upk_vec2 on_screen(const upk_view *view, upk_vec3 point)
{
    upk_vec2 at;
    assert_ok(upk_view_project(view, point, &at));
    return at;
}

/* Every kind of query about the middle of the rug names one thing first. */
static void assert_all_agree(upk_vec3 at, upk_id first, upk_id second)
{
    uint64_t seed = 1;
    for (int i = 0; i < CLICKS; i++) {
        upk_vec3 back = {random_between(&seed, -4, 4), random_between(&seed, 3, 6),
                         random_between(&seed, -4, 4)};
        upk_vec3 eye = {at.x + back.x, at.y + back.y, at.z + back.z};
        upk_view view = view_from(eye, at);
        upk_vec2 middle = {random_between(&seed, 315, 325), random_between(&seed, 175, 185)};
        upk_query shot = {UPK_SHAPE_RAY, .ray = {eye, {-back.x, -back.y, -back.z}}};

        assert_int_equal(pick(&view, (upk_query){.at = middle}), first);
        pick(&view, (upk_query){.at = middle, .radius = 2});
        assert_ids(result, first);
        pick(&view, (upk_query){UPK_SHAPE_RECT, {315, 175}, {325, 185}});
        assert_ids(result, first);
        pick(&view, (upk_query){.at = middle, .through = true});
        assert_ids(result, first, second);
        assert_int_equal(pick(NULL, shot), first);
        shot.through = true;
        pick(NULL, shot);
        assert_ids(result, first, second);
    }
}

static void lay_rug(upk_vec3 at, double lift, upk_instance_desc rug, upk_instance_desc floor)
{
    static float corners[2][4][3];
    start_again();
    floor.geometry = add_sloping_square(corners[0], 9.3, at);
    rug.geometry = add_sloping_square(corners[1], 1.1, (upk_vec3){at.x, at.y + lift, at.z});
    add_instance(floor);
    add_instance(rug);
}

TEST(the_smaller_id_wins_in_a_sloping_plane_however_large_its_numbers_are)
{
    const upk_vec3 places[] = {{0}, {1234.5, -77.7, 4321.1}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        lay_rug(places[i], 0, (upk_instance_desc){.id = RUG}, (upk_instance_desc){.id = FLOOR});
        assert_all_agree(places[i], RUG, FLOOR);
        lay_rug(places[i], 0, (upk_instance_desc){.id = OTHER}, (upk_instance_desc){.id = FLOOR});
        assert_all_agree(places[i], FLOOR, OTHER);
    }
}

TEST(a_decal_wins_a_tie_but_not_from_under_the_floor)
{
    upk_instance_desc decal = {.id = OTHER, .stacking = UPK_STACKING_DECAL}, floor = {.id = FLOOR};
    lay_rug(origin, 0, decal, floor);
    assert_all_agree(origin, OTHER, FLOOR);
    lay_rug(origin, -0.001, decal, floor);
    assert_all_agree(origin, FLOOR, OTHER);
}

TEST(a_millimetre_is_no_tie_in_map_coordinates_that_instances_hold)
{
    upk_vec3 map = {5e5, 300, 5.4e6};
    lay_rug(origin, 0.001, (upk_instance_desc){.id = OTHER, .position = map},
            (upk_instance_desc){.id = FLOOR, .position = map});
    assert_all_agree(map, OTHER, FLOOR);
}

TEST(what_is_on_top_is_in_front_at_any_depth_even_of_a_blocker)
{
    upk_instance_desc gizmo = {.id = OTHER, .stacking = UPK_STACKING_ON_TOP};
    lay_rug(origin, -0.05, gizmo, (upk_instance_desc){.id = FLOOR});
    assert_all_agree(origin, OTHER, FLOOR);

    lay_rug(origin, -2, gizmo, (upk_instance_desc){.id = UPK_BLOCKER});
    assert_near(cast_ray((upk_vec3){0, 5, 0}, (upk_vec3){0, -1, 0})->distance, 7, 1e-6);
    assert_null(cast_ray((upk_vec3){3, 5, 0}, (upk_vec3){0, -1, 0}));
    pick(NULL, (upk_query){UPK_SHAPE_RAY, .radius = 0.1, .ray = {{0, 5, 0}, {0, -1, 0}}});
    assert_ids(result, OTHER);
}

TEST(things_on_top_hide_each_other_by_depth)
{
    lay_rug(origin, 0.05, (upk_instance_desc){.id = OTHER, .stacking = UPK_STACKING_ON_TOP},
            (upk_instance_desc){.id = FLOOR, .stacking = UPK_STACKING_ON_TOP});
    assert_all_agree(origin, OTHER, FLOOR);
}

TEST(an_edge_is_seen_in_an_outer_corner_a_flat_face_and_an_inner_corner)
{
    static const float edge[] = {0, -1, 0, 0, 1, 0};
    static const uint16_t order[] = {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4};
    for (int fold = -1; fold <= 1; fold++) {
        float z = (float)fold;
        const float faces[] = {-1, -1, z, -1, 1, z, 0, -1, 0, 0, 1, 0, 1, -1, z, 1, 1, z};
        start_again();
        add_instance((upk_instance_desc){
            add_geometry((upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, faces, 0, 6, NULL, order, 12}),
            FLOOR});
        add_instance((upk_instance_desc){
            add_geometry((upk_geometry_desc){UPK_GEOMETRY_LINES, edge, 0, 2, .width = 3}), OTHER});
        uint64_t seed = 1;
        for (int i = 0; i < CLICKS; i++) {
            upk_view view = view_from((upk_vec3){random_between(&seed, -2, 2), 1.5, 6}, origin);
            upk_vec2 at = on_screen(&view, (upk_vec3){0, random_between(&seed, -0.8F, 0.8F), 0});
            assert_int_equal(pick(&view, (upk_query){.at = at}), OTHER);
            assert_int_equal(pick(&view, (upk_query){.at = at, .radius = 3}), OTHER);
        }
    }
}

/* A grid of points, each with an id of its own from 10, so far above a level floor. */
static void put_points_over_floor(double height)
{
    static const float point[3] = {0};
    start_again();
    upk_geometry dot =
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_POINTS, point, 0, 1, .width = 4});
    for (int i = 0; i < 49; i++)
        put(dot, (upk_id)i + 10, (upk_vec3){1, 1, 1},
            (upk_vec3){i % 7 * 0.7 - 2, height, (i - i % 7) * 0.1 - 2});
    put(add_cube(), FLOOR, (upk_vec3){20, 2, 20}, (upk_vec3){0, -1, 0});
    assert_ok(upk_scene_commit(scene));
}

TEST(a_box_finds_every_point_on_a_floor_and_none_just_under_it)
{
    for (int height = 1; height < 8; height += 3) {
        upk_view view = view_from((upk_vec3){1, height, 6}, origin);
        put_points_over_floor(0);
        pick(&view, whole_view);
        assert_int_equal(upk_result_count(result), 50);
        put_points_over_floor(-0.02);
        pick(&view, whole_view);
        assert_ids(result, FLOOR);
    }
}

TEST(a_wide_road_on_the_ground_takes_every_tap_but_those_on_a_house)
{
    static const float road[] = {-5, 0, 0, 5, 0, 0};
    add_instance((upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_PLANE}), FLOOR});
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_LINES, road, 0, 2, .width = 24}), OTHER});
    upk_view view = view_from((upk_vec3){0, 3, 8}, origin);
    for (int house = 0; house < 2; house++) {
        for (int y = 169; y < 191; y++)
            assert_int_equal(pick(&view, (upk_query){.at = {320.5, y + 0.5}}), house ? 9 : OTHER);
        put(add_cube(), 9, (upk_vec3){1, 3, 1}, (upk_vec3){0, 1, 2});
        assert_ok(upk_scene_commit(scene));
    }
}

TEST(a_point_wins_over_the_line_that_ends_in_it_and_a_decal_over_both)
{
    static const float ends[] = {0, 0, 0, 2, 1, -3};
    upk_view view = view_from((upk_vec3){1, 2, 6}, origin);
    upk_geometry line =
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_LINES, ends, 0, 2, .width = 6});
    add_instance((upk_instance_desc){line, 1});
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_POINTS, ends, 0, 2, .width = 6}), 2});
    for (int i = 0; i < 16; i++) {
        upk_vec2 at = {318.5 + i % 4, 178.5 + (i - i % 4) / 4.0};
        assert_int_equal(pick(&view, (upk_query){.at = at}), 2);
    }
    add_instance((upk_instance_desc){line, 3, .stacking = UPK_STACKING_DECAL});
    assert_int_equal(pick(&view, (upk_query){.at = {320.5, 180.5}}), 3);
}

/* In pixels: the line's area within a disc about its middle, over its length there. */
static double measure_width(const upk_view *view)
{
    double scale = view->window.x > 0 ? view->window.x / view->width : 1;
    int covered = 0;
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            if (hypot(x - 49.5, y - 49.5) < 45)
                covered +=
                    pick(view, (upk_query){.at = {(x + 0.5) * scale, (y + 0.5) * scale}}) == 1;
    return covered / 90.0;
}

TEST(a_line_is_as_wide_at_any_angle)
{
    upk_view view = flat_view();
    for (int degrees = 0; degrees < 180; degrees += 15) {
        float x = 6 * cosf((float)degrees / 57.29578F), y = 6 * sinf((float)degrees / 57.29578F);
        const float ends[] = {-x, -y, 0, x, y, 0};
        start_again();
        add_instance((upk_instance_desc){
            add_geometry((upk_geometry_desc){UPK_GEOMETRY_LINES, ends, 0, 2, .width = 8}), 1});
        assert_near(measure_width(&view), 8, 0.4);
    }
}

TEST(a_width_can_follow_the_displays_scale_and_be_changed_later)
{
    static const float ends[] = {-6, 0, 0, 6, 0, 0};
    upk_view dense = flat_view();
    dense.window = (upk_vec2){50, 50};
    for (int scaled = 0; scaled < 2; scaled++) {
        start_again();
        upk_geometry line = add_geometry((upk_geometry_desc){
            UPK_GEOMETRY_LINES, ends, 0, 2, .width = 2, .width_in_window_units = scaled});
        add_instance((upk_instance_desc){line, 1});
        assert_near(measure_width(&dense), 2 << scaled, 0.2);
        assert_ok(upk_scene_set_width(scene, line, 10));
        assert_status(upk_scene_set_width(scene, line, NAN), UPK_BAD_SIZE);
        assert_ok(upk_scene_commit(scene));
        assert_near(measure_width(&dense), 10 << scaled, 0.8);
    }
    assert_status(upk_scene_set_width(scene, add_cube(), 2), UPK_BAD_SIZE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_smaller_id_wins_in_a_sloping_plane_however_large_its_numbers_are),
        SCENE_TEST(a_decal_wins_a_tie_but_not_from_under_the_floor),
        SCENE_TEST(a_millimetre_is_no_tie_in_map_coordinates_that_instances_hold),
        SCENE_TEST(what_is_on_top_is_in_front_at_any_depth_even_of_a_blocker),
        SCENE_TEST(things_on_top_hide_each_other_by_depth),
        SCENE_TEST(an_edge_is_seen_in_an_outer_corner_a_flat_face_and_an_inner_corner),
        SCENE_TEST(a_box_finds_every_point_on_a_floor_and_none_just_under_it),
        SCENE_TEST(a_wide_road_on_the_ground_takes_every_tap_but_those_on_a_house),
        SCENE_TEST(a_point_wins_over_the_line_that_ends_in_it_and_a_decal_over_both),
        SCENE_TEST(a_line_is_as_wide_at_any_angle),
        SCENE_TEST(a_width_can_follow_the_displays_scale_and_be_changed_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
