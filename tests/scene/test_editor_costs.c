/* The work that an editor's queries take follows their answers. */
#include "tests/scene/steps.h"

static const upk_query brush = {UPK_SHAPE_BRUSH, .radius = 12, .find = UPK_FIND_VERTICES},
                       snap = {.radius = 10, .max_hits = 1, .find = UPK_FIND_SNAP, .snaps = 15};

TEST(a_brush_and_a_snap_cost_what_is_near_them_far_from_the_origin_and_beside_a_huge_thing)
{
    double plain[2];
    for (int untidy = 0; untidy < 2; untidy++) {
        start_again();
        upk_vec3 at = {untidy * 5e6, 0, untidy * -3e6};
        soup ball = start_soup();
        soup_add_ball(&ball, (upk_vec3){0}, 120);
        if (untidy)
            soup_add(&ball, (upk_vec3){-1e5, -2, 1e5}, (upk_vec3){1e5, -2, 1e5},
                     (upk_vec3){0, -2, -1e5});
        add_instance((upk_instance_desc){add_soup(ball), 1, .position = at});
        upk_view view = view_from((upk_vec3){at.x + 1, 1, at.z + 1.5}, at);
        for (int i = 0; i < 2; i++) {
            double steps = steps_of_picks(&view, i ? snap : brush, 200);
            assert_at_most(steps, untidy ? 1.6 * plain[i] : 2600);
            plain[i] = steps;
        }
        upk_query wide = snap;
        wide.radius = 300;
        wide.at = (upk_vec2){320, 180};
        assert_at_most(steps_of_pick(&view, wide), 4000);
    }
}

TEST(the_vertices_behind_a_wall_are_not_listed)
{
    soup ball = start_soup();
    soup_add_ball(&ball, (upk_vec3){0}, 40);
    upk_geometry mesh = add_soup(ball);
    put(add_cube(), 1, (upk_vec3){100, 100, 1}, (upk_vec3){0});
    for (int i = 0; i < 100; i++)
        put(mesh, 2, (upk_vec3){1, 1, 1}, (upk_vec3){i % 10 - 5, i % 7 - 3, -10 - i % 13});
    assert_ok(upk_scene_commit(scene));
    upk_view view = view_from((upk_vec3){0, 0, 9}, (upk_vec3){0});
    upk_query all = {UPK_SHAPE_RECT, .to = {640, 360}, .find = UPK_FIND_VERTICES};
    assert_at_most(steps_of_pick(&view, all), 20000);
}

TEST(a_stray_vertex_does_not_crowd_the_others_into_one_cell)
{
    soup ball = start_soup();
    soup_add_ball(&ball, (upk_vec3){0}, 12);
    soup_add(&ball, (upk_vec3){900, 500, 0}, (upk_vec3){901, 500, 0}, (upk_vec3){900, 501, 0});
    add_instance((upk_instance_desc){add_soup(ball), 1});
    upk_view view = view_from((upk_vec3){0, 0, 1000}, (upk_vec3){0});
    upk_query all = {UPK_SHAPE_RECT, .to = {640, 360}, .find = UPK_FIND_VERTICES};
    assert_at_most(steps_of_pick(&view, all), 20 * (double)ball.count);
}

TEST(a_click_among_many_icons_and_a_small_box_of_centres_look_at_few)
{
    upk_geometry square = add_geometry(square_desc());
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        matrix size = i ? scaling(3, 3, 3) : scaling(300, 2, 1);
        upk_instance_desc icon = {square,
                                  (upk_id)i + 1,
                                  0,
                                  size.m,
                                  place_in_town(&seed, (upk_vec3){0}, 1000),
                                  .facing = UPK_FACING_CAMERA,
                                  .screen_sized = true};
        assert_ok(upk_scene_add_instances(scene, &icon, 1, NULL));
    }
    assert_ok(upk_scene_commit(scene));
    upk_view view = view_of_town((upk_vec3){0}, 1000);
    assert_at_most(steps_of_picks(&view, (upk_query){0}, 200), 100);
    upk_query centres = {UPK_SHAPE_BRUSH, .radius = 5, .through = true, .centres = true};
    assert_at_most(steps_of_picks(&view, centres, 200), 300);
}

TEST(a_click_from_within_a_cloud_of_points_with_a_size_looks_at_few)
{
    static float points[200000][3];
    uint64_t seed = 1;
    for (size_t i = 0; i < 3 * COUNT_OF(points); i++)
        points[i / 3][i % 3] = random_between(&seed, -20, 20);
    upk_geometry_desc cloud = {UPK_GEOMETRY_POINTS, points[0],     0,
                               COUNT_OF(points),    .width = 0.2F, .width_in_world = true};
    add_instance((upk_instance_desc){add_geometry(cloud), 1});
    upk_view view = view_from((upk_vec3){1, 2, 3}, (upk_vec3){0});
    assert_at_most(steps_of_picks(&view, (upk_query){0}, 200), 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(
            a_brush_and_a_snap_cost_what_is_near_them_far_from_the_origin_and_beside_a_huge_thing),
        SCENE_TEST(the_vertices_behind_a_wall_are_not_listed),
        SCENE_TEST(a_stray_vertex_does_not_crowd_the_others_into_one_cell),
        SCENE_TEST(a_click_among_many_icons_and_a_small_box_of_centres_look_at_few),
        SCENE_TEST(a_click_from_within_a_cloud_of_points_with_a_size_looks_at_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
