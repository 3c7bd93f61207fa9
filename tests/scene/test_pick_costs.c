/* A pick costs what is near it. Each test counts the library's steps in an untidy scene, and holds
 * them to those of a tidy one, or to a number. UPK_SHOW_WORK=1 prints them. */
#include "tests/scene/steps.h"

enum {
    TOWN = 20000,
    CLICKS = 300
};

static const upk_vec3 origin = {0}, one = {1, 1, 1};
static const upk_query click = {0};
static const upk_query whole_view = {UPK_SHAPE_RECT, .to = {640, 360}};

static double steps_in_town(upk_vec3 corner, double size)
{
    assert_ok(upk_scene_commit(scene));
    upk_view view = view_of_town(corner, 200 * size);
    return steps_of_picks(&view, click, CLICKS);
}

static double steps_in_new_town(upk_vec3 corner, double size)
{
    start_again();
    put_town(add_cube(), TOWN, size, corner, 200 * size, NULL);
    return steps_in_town(corner, size);
}

TEST(a_town_costs_the_same_in_map_coordinates_on_the_moon_and_beside_another)
{
    double tidy = steps_in_new_town(origin, 0.05);
    assert_at_most(tidy, 25);
    assert_at_most(steps_in_new_town((upk_vec3){5e5, 0, 5.4e6}, 0.05), 1.2 * tidy);
    upk_vec3 moon = {3.8e8, -1e8, 2e8};
    assert_at_most(steps_in_new_town(moon, 0.05), 1.2 * tidy);
    put_town(add_cube(), TOWN, 0.05, origin, 10, NULL);
    assert_at_most(steps_in_town(moon, 0.05), 1.4 * tidy);
    assert_at_most(steps_in_town(origin, 0.05), 1.4 * tidy);
}

TEST(far_and_huge_instances_slow_no_pick_among_the_others)
{
    double alone = steps_in_new_town(origin, 1);
    upk_geometry cube = add_cube();
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; !pass && i < 6; i++)
            put(cube, TOWN + 1, one, (upk_vec3){0, pow(1e4, i + 1), 0});
        if (!pass)
            put(cube, TOWN + 2, (upk_vec3){1e6, 1, 1e6}, (upk_vec3){0, -5, 0});
        assert_at_most(steps_in_town(origin, 1), alone + 16);
        assert_ok(upk_scene_index(scene));
    }
}

TEST(a_telescope_far_from_a_town_with_an_outlier_costs_what_a_near_camera_does)
{
    double tidy = steps_in_new_town(origin, 1);
    put(add_cube(), TOWN + 1, one, (upk_vec3){0, 1e9, 0});
    assert_ok(upk_scene_commit(scene));
    uint64_t seed = 3;
    double steps = 0;
    for (int i = 0; i < CLICKS; i++) {
        upk_vec3 at = place_in_town(&seed, origin, 200);
        upk_ray ray = {{at.x - 3e7, 1e8, at.z - 2e7}, {3e7, -1e8, 2e7}};
        steps += steps_of_pick(NULL, (upk_query){UPK_SHAPE_RAY, .ray = ray}) / CLICKS;
    }
    assert_at_most(steps, 2 * tidy);
}

static double steps_on_ball_with(upk_vec3 centre, const upk_vec3 *triangle)
{
    start_again();
    soup ball = start_soup();
    soup_add_ball(&ball, centre, 100);
    if (triangle)
        soup_add(&ball, triangle[0], triangle[1], triangle[2]);
    add_instance((upk_instance_desc){add_soup(ball), 1});
    upk_view view = view_from((upk_vec3){centre.x, centre.y + 0.5, centre.z + 1.7}, centre);
    return steps_of_picks(&view, click, CLICKS);
}

TEST(a_huge_ground_a_stray_vertex_or_large_coordinates_in_a_mesh_slow_no_click)
{
    double alone = steps_on_ball_with(origin, NULL);
    assert_at_most(alone, 16);
    assert_at_most(
        steps_on_ball_with(origin, (upk_vec3[]){{-1e5, -1, -1e5}, {1e5, -1, -1e5}, {0, -1, 1e5}}),
        alone + 7);
    for (int power = 3; power < 17; power += 4) {
        double out = pow(10, power);
        assert_at_most(steps_on_ball_with(origin, (upk_vec3[]){{0}, {0.1}, {-out, out, -out}}),
                       alone + 7);
    }
    assert_at_most(steps_on_ball_with((upk_vec3){2e4, 0, -1e4}, NULL), 1.3 * alone);
}

TEST(a_building_of_long_walls_and_small_fittings_costs_little_more_than_its_fittings)
{
    double steps[2];
    for (int walls = 0; walls < 2; walls++) {
        start_again();
        soup building = start_soup();
        uint64_t seed = 1;
        for (int i = 0; i < 10000; i++) {
            upk_vec3 at = {random_between(&seed, 0, 50), random_between(&seed, 0, 30),
                           random_between(&seed, 0, 50)};
            if (walls && i < 200)
                soup_add_box(&building, (upk_vec3){i % 2 ? 25 : at.x, at.y, i % 2 ? at.z : 25},
                             (upk_vec3){i % 2 ? 50 : 0.2, 3, i % 2 ? 0.2 : 50});
            else
                soup_add_box(&building, at, (upk_vec3){0.7, 0.7, 0.7});
        }
        add_instance((upk_instance_desc){add_soup(building), 1});
        upk_view view = view_from((upk_vec3){55, 25, 60}, (upk_vec3){25, 15, 25});
        steps[walls] = steps_of_picks(&view, click, CLICKS);
    }
    assert_at_most(steps[1], 1.6 * steps[0]);
}

TEST(long_thin_instances_cost_little_more_than_cubes)
{
    double steps[2];
    for (int thin = 0; thin < 2; thin++) {
        start_again();
        upk_geometry cube = add_cube();
        uint64_t seed = 1;
        for (int i = 0; i < TOWN; i++) {
            upk_vec3 pipe = {i % 3 == 0 ? 40 : 0.1, i % 3 == 1 ? 40 : 0.1, i % 3 == 2 ? 40 : 0.1};
            upk_vec3 at = {random_between(&seed, 0, 150), random_between(&seed, 0, 50),
                           random_between(&seed, 0, 150)};
            put(cube, (upk_id)i + 1, thin ? pipe : one, at);
        }
        assert_ok(upk_scene_commit(scene));
        upk_view view = view_from((upk_vec3){75, 80, 170}, (upk_vec3){75, 25, 75});
        steps[thin] = steps_of_picks(&view, click, CLICKS);
    }
    assert_at_most(steps[1], 3.5 * steps[0]);
}

TEST(lines_and_points_slow_only_the_clicks_that_they_are_near)
{
    static const float ends[] = {0, 0, 0, 1, 0, 0};
    double alone = steps_in_new_town(origin, 1);
    upk_geometry line = add_geometry((upk_geometry_desc){UPK_GEOMETRY_LINES, ends, 0, 2});
    assert_at_most(steps_in_town(origin, 1), alone);
    put_town(line, TOWN, 1, origin, 200, NULL);
    double with_lines = steps_in_town(origin, 1);
    assert_at_most(with_lines, 2.5 * alone);
    put(add_geometry((upk_geometry_desc){UPK_GEOMETRY_POINTS, ends, 0, 1, .width = 900}), 1, one,
        (upk_vec3){100, 50, 500});
    assert_at_most(steps_in_town(origin, 1), with_lines + 2);
}

TEST(a_radius_among_long_walls_draws_only_those_in_front)
{
    upk_geometry cube = add_cube();
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        upk_vec3 at = {random_between(&seed, 0, 50), random_between(&seed, 0, 30),
                       random_between(&seed, 0, 50)};
        put(cube, (upk_id)i + 1, (upk_vec3){i % 2 ? 50 : 0.2, 3, i % 2 ? 0.2 : 50},
            (upk_vec3){i % 2 ? 25 : at.x, at.y, i % 2 ? at.z : 25});
    }
    assert_ok(upk_scene_commit(scene));
    upk_view view = view_from((upk_vec3){55, 25, 60}, (upk_vec3){25, 15, 25});
    assert_at_most(steps_of_picks(&view, (upk_query){.radius = 3}, CLICKS),
                   16 * steps_of_picks(&view, click, CLICKS));
}

TEST(a_radius_stops_once_nothing_can_beat_what_it_has)
{
    steps_on_ball_with(origin, NULL);
    upk_view view = view_from((upk_vec3){0, 0, 3}, origin);
    double direct = steps_of_pick(&view, (upk_query){.at = {320, 180}});
    assert_at_most(
        steps_of_pick(&view, (upk_query){.at = {320, 180}, .radius = 100, .max_hits = 1}), direct);
    assert_at_most(steps_of_pick(&view, (upk_query){.at = {320, 180}, .radius = 100}), direct + 20);

    /* The ball ends 110 pixels from the middle. */
    double beside = steps_of_pick(&view, (upk_query){.at = {435, 180}, .radius = 8});
    assert_ids(result, 1);
    assert_at_most(
        steps_of_pick(&view, (upk_query){.at = {435, 180}, .radius = 300, .max_hits = 1}),
        beside + 5);
}

TEST(a_visible_box_costs_what_its_things_do_and_not_what_its_pixels_do)
{
    soup ball = start_soup();
    soup_add_ball(&ball, origin, 50);
    const upk_geometry kinds[] = {
        add_soup(ball),
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_CAPSULE, .half_size.y = 0.3, .radius = 0.7})};
    put(add_geometry((upk_geometry_desc){UPK_GEOMETRY_PLANE}), 100, one, (upk_vec3){0, -1, 0});
    for (int i = 0; i < 36; i++)
        put(kinds[i % 2], (upk_id)i + 1, one, (upk_vec3){i % 6 * 2.5, 0, (i - i % 6) / 6.0 * 2.5});
    assert_ok(upk_scene_commit(scene));
    upk_view view = view_from((upk_vec3){6, 14, 16}, (upk_vec3){6, 0, 6});
    assert_at_most(steps_of_pick(&view, whole_view), 37 * 60);
    assert_int_equal(upk_result_count(result), 37);
}

TEST(a_visible_box_skips_a_town_behind_a_wall)
{
    steps_in_new_town(origin, 1);
    put(add_cube(), TOWN + 1, (upk_vec3){500, 500, 1}, (upk_vec3){100, 0, 210});
    assert_ok(upk_scene_commit(scene));
    upk_view view = view_from((upk_vec3){100, 40, 260}, (upk_vec3){100, 0, 100});
    take_work();
    assert_ok(upk_scene_pick(scene, &view, &whole_view, result));
    assert_ids(result, TOWN + 1);
    upk_work work = take_work();
    assert_at_most(work.nodes + work.items + work.primitives, TOWN / 4.0);
}

TEST(a_see_through_box_costs_each_thing_no_more_than_a_click_does)
{
    soup ball = start_soup();
    soup_add_ball(&ball, origin, 12);
    put_town(add_soup(ball), 2000, 2, origin, 200, NULL);
    double clicks = steps_in_town(origin, 1);
    upk_view view = view_of_town(origin, 200);
    for (int tiny = 0; tiny < 2; tiny++) {
        upk_query box = whole_view;
        box.through = true;
        box.tiny = tiny;
        double steps = steps_of_pick(&view, box);
        assert_at_most(steps / (double)upk_result_count(result), (tiny ? 1 : 2) * clicks);
    }
}

TEST(an_inside_box_looks_only_at_the_parts_of_what_it_found)
{
    steps_in_new_town(origin, 1);
    upk_view view = view_of_town(origin, 200);
    upk_query box = {UPK_SHAPE_RECT, {300, 250}, {340, 290}, .through = true};
    double touching = steps_of_pick(&view, box);
    box.inside = true;
    assert_at_most(steps_of_pick(&view, box), 2.5 * touching);
    assert_true(upk_result_count(result) > 0);
}

TEST(a_beam_stops_looking_at_what_it_first_touches)
{
    steps_in_new_town(origin, 1);
    upk_query beam = {UPK_SHAPE_RAY, .radius = 2, .ray = {{-5, 1, 90}, {1, 0, 0.1}}};
    assert_at_most(steps_of_pick(NULL, beam), 200);
    assert_int_equal(upk_result_count(result), 1);
}

/* The steps for each of many rays from one eye at a square of some width: in one call, or alone. */
static double steps_of_rays(upk_vec3 eye, double width, bool together)
{
    static upk_ray rays[4000];
    static upk_hit hits[COUNT_OF(rays)];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(rays); i++)
        rays[i] = (upk_ray){
            eye,
            {width * random_between(&seed, 0, 1), -eye.y, width * random_between(&seed, 0, 1)}};
    take_steps();
    size_t count = together ? COUNT_OF(rays) : 1;
    for (size_t i = 0; i < COUNT_OF(rays); i += count)
        assert_ok(upk_scene_cast(scene, NULL, rays + i, count, hits, result));
    return (double)take_steps() / COUNT_OF(rays);
}

TEST(dense_rays_share_their_work_and_sparse_ones_lose_little_by_trying)
{
    soup ball = start_soup();
    soup_add_ball(&ball, origin, 100);
    add_instance((upk_instance_desc){add_soup(ball), 1});
    upk_vec3 eye = {0, 3, 0};
    assert_at_most(steps_of_rays(eye, 0.5, true), 0.25 * steps_of_rays(eye, 0.5, false));

    start_again();
    put_town(add_cube(), TOWN, 1, origin, 200, NULL);
    assert_ok(upk_scene_commit(scene));
    eye.y = 50;
    assert_at_most(steps_of_rays(eye, 200, true), 1.2 * steps_of_rays(eye, 200, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_town_costs_the_same_in_map_coordinates_on_the_moon_and_beside_another),
        SCENE_TEST(far_and_huge_instances_slow_no_pick_among_the_others),
        SCENE_TEST(a_telescope_far_from_a_town_with_an_outlier_costs_what_a_near_camera_does),
        SCENE_TEST(a_huge_ground_a_stray_vertex_or_large_coordinates_in_a_mesh_slow_no_click),
        SCENE_TEST(a_building_of_long_walls_and_small_fittings_costs_little_more_than_its_fittings),
        SCENE_TEST(long_thin_instances_cost_little_more_than_cubes),
        SCENE_TEST(lines_and_points_slow_only_the_clicks_that_they_are_near),
        SCENE_TEST(a_radius_among_long_walls_draws_only_those_in_front),
        SCENE_TEST(a_radius_stops_once_nothing_can_beat_what_it_has),
        SCENE_TEST(a_visible_box_costs_what_its_things_do_and_not_what_its_pixels_do),
        SCENE_TEST(a_visible_box_skips_a_town_behind_a_wall),
        SCENE_TEST(a_see_through_box_costs_each_thing_no_more_than_a_click_does),
        SCENE_TEST(an_inside_box_looks_only_at_the_parts_of_what_it_found),
        SCENE_TEST(a_beam_stops_looking_at_what_it_first_touches),
        SCENE_TEST(a_radius_stops_once_nothing_can_beat_what_it_has),
        SCENE_TEST(dense_rays_share_their_work_and_sparse_ones_lose_little_by_trying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
