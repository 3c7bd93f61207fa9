#include "tests/scene/jumble.h"

static jumble mess;

/* What each pixel's own ray finds: the ids below 64, a bit each. test_rays.c vouches for rays. */
typedef struct pixel_answers {
    uint64_t ids[2][JUMBLE_HEIGHT][JUMBLE_WIDTH]; /* visible, and through */
} pixel_answers;

static uint64_t ids_found(void)
{
    uint64_t ids = 0;
    for (size_t i = 0; i < upk_result_count(result); i++)
        ids |= (uint64_t)1 << hit_at(result, i)->id;
    return ids;
}

static void ask_every_pixel(pixel_answers *answers)
{
    for (int i = 0; i < 2 * JUMBLE_WIDTH * JUMBLE_HEIGHT; i++) {
        int through = i % 2, x = i / 2 % JUMBLE_WIDTH, y = i / 2 / JUMBLE_WIDTH;
        upk_query query = {UPK_SHAPE_RAY, .through = through};
        assert_ok(upk_view_ray(&mess.view, (upk_vec2){x + 0.5, y + 0.5}, &query.ray));
        assert_ok(upk_scene_pick(scene, NULL, &query, result));
        answers->ids[through][y][x] = ids_found();
    }
}

static void check_query(const pixel_answers *answers, const upk_query *query)
{
    uint64_t wanted = 0;
    double offsets[64], offset;
    for (int id = 0; id < 64; id++)
        offsets[id] = INFINITY;
    for (int y = 0; y < JUMBLE_HEIGHT; y++) {
        for (int x = 0; x < JUMBLE_WIDTH; x++) {
            uint64_t ids =
                query_holds(query, x, y, &offset) ? answers->ids[query->through][y][x] : 0;
            wanted |= ids;
            for (int id = 0; id < 64 && ids >> id; id++)
                offsets[id] = ids >> id & 1 ? fmin(offsets[id], offset) : offsets[id];
        }
    }
    assert_ok(upk_scene_pick(scene, &mess.view, query, result));
    assert_int_equal(ids_found(), wanted);
    for (size_t i = 0; i < upk_result_count(result); i++) {
        const upk_hit *hit = hit_at(result, i);
        upk_vec2 at;
        assert_near(hit->offset, offsets[hit->id], 1e-9);
        assert_ok(upk_view_project(&mess.view, hit->position, &at));
        assert_vec3(((upk_vec3){at.x, at.y}), hit->pixel.x + 0.5, hit->pixel.y + 0.5, 0, 1e-4);
    }
}

static void add_solids_and_culled_squares(uint64_t seed)
{
    upk_geometry_desc culled = square_desc();
    culled.cull_back_faces = true;
    const upk_geometry kinds[] = {
        add_geometry(culled),
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {1, 2, 1}}),
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_CAPSULE, .half_size = {0, 1}, .radius = 1})};
    for (int i = 0; i < 20; i++) {
        jumble_shake(&mess, 0, &seed);
        add_instance((upk_instance_desc){kinds[i < 14 ? 0 : i % 2 + 1], (upk_id)i + 40, 0,
                                         mess.instances[0].transform,
                                         mess.instances[0].desc.position});
    }
    add_instance((upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_PLANE}), 63,
                                     .position = {0, mess.view.origin.y - 4, 0}});
}

TEST(every_shape_finds_what_a_ray_through_each_of_its_pixels_finds)
{
    static pixel_answers answers;
    for (uint64_t round = 0; round < 8; round++) {
        uint64_t seed = round;
        jumble_make(&mess, seed, round & 2 ? (upk_vec3){3e5, 3e5, -3e5} : (upk_vec3){0});
        add_solids_and_culled_squares(seed);
        if (round & 4) {
            mess.view.clip = UPK_CLIP_VULKAN;
            mess.view.reversed_z = true;
            mess.projection = round & 1 ? perspective(50, 2.5, 0.5, INFINITY, UPK_CLIP_VULKAN, true)
                                        : orthographic(40, 16, -9, 20, UPK_CLIP_VULKAN, true);
            mess.projection.m[8] = 0.1F;
            assert_ok(upk_scene_set_clip_planes(
                scene, &(upk_clip_plane){mess.view.origin, {1, -2, -1}}, 1));
            assert_ok(upk_scene_commit(scene));
        }
        ask_every_pixel(&answers);
        for (int i = 0; i < 80; i++) {
            upk_vec2 points[8];
            upk_query query = random_query(&seed, i, JUMBLE_WIDTH, JUMBLE_HEIGHT, points);
            query.through = i & 4;
            check_query(&answers, &query);
        }
    }
}

static void pick_flat(upk_query query)
{
    upk_view view = flat_view();
    assert_ok(upk_scene_pick(scene, &view, &query, result));
}

TEST(wholly_inside_needs_every_part_inside_and_clear_of_a_lassos_notch)
{
    upk_geometry square = add_geometry(square_desc()),
                 ball = add_geometry((upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 1});
    add_instance((upk_instance_desc){square, 1});
    add_instance((upk_instance_desc){ball, 2, .position = {-3}});
    add_instance((upk_instance_desc){square, 3, .position = {0, 3}});
    add_instance((upk_instance_desc){square, 3, .position = {0, 900}});
    add_instance((upk_instance_desc){square, 4, .position = {0, 0, -5}});
    pick_flat((upk_query){UPK_SHAPE_RECT, {9, 0}, {61, 100}, .inside = true});
    assert_ids(result, 1, 2);
    pick_flat((upk_query){UPK_SHAPE_RECT, {11, 0}, {61, 100}, .inside = true, .through = true});
    assert_ids(result, 1, 4);
    pick_flat((upk_query){UPK_SHAPE_RECT, {9, 0}, {59, 100}, .inside = true});
    assert_ids(result, 2);
    /* The notch reaches into the square between its corners. */
    const upk_vec2 notched[] = {{0, 0}, {99, 0}, {99, 30}, {55, 50}, {99, 70}, {99, 99}, {0, 99}};
    pick_flat((upk_query){UPK_SHAPE_LASSO, .points = notched, .point_count = COUNT_OF(notched),
                          .inside = true});
    assert_ids(result, 2);
}

TEST(things_between_pixel_centres_are_kept_only_on_request)
{
    upk_geometry square = add_geometry(square_desc());
    add_instance((upk_instance_desc){square, 1, 0, scaling(0.001F, 0.001F, 1).m, {0.02, 0.02}});
    add_instance((upk_instance_desc){square, 2, 0, scaling(40, 0.001F, 1).m, {0, 0.52}});
    add_instance(
        (upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 0.001}),
                            3, .position = {0.32, 0.02}});
    add_instance((upk_instance_desc){square, 4, 0, scaling(0.001F, 0.001F, 1).m, {1.02, 0.02}});
    upk_query query = {UPK_SHAPE_RECT, {40, 40}, {60, 60}, .through = true};
    pick_flat(query);
    assert_miss(result);
    query.tiny = true;
    pick_flat(query);
    assert_ids(result, 1, 2, 3);
    assert_vec3(hit_at(result, 0)->position, 0.02, 0.02, 0, 0.002);
    query.inside = true;
    pick_flat(query);
    assert_ids(result, 1, 3);
}

TEST(points_and_lines_are_picked_within_their_width_at_any_distance_and_can_be_hidden)
{
    static const float cloud[] = {0, 0, -1000, 9, 9, 9}, line[] = {-50, -20, 40, 50, -20, -80};
    matrix projection = perspective(90, 1, 1, 2000, UPK_CLIP_GL, false);
    upk_view view = {100, 100, .projection = projection.m, .clip = UPK_CLIP_GL};
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_POINTS, cloud, 0, 2, .width = 8}), 1});
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_LINES, line, 0, 2, .width = 3}), 2});
    for (int x = 44; x < 56; x++) {
        assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {x, 53}}, result));
        assert_int_equal(upk_result_count(result), x >= 46 && x < 54);
    }
    /* The line starts behind the eye, and (25, -20, -50) is on it. */
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {75, 70}}, result));
    assert_ids(result, 2);
    assert_vec3(hit_at(result, 0)->position, 25, -20, -50, 1);
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {78, 73}}, result));
    assert_miss(result);
    assert_null(cast_ray((upk_vec3){0}, (upk_vec3){0, 0, -1}));

    add_instance((upk_instance_desc){add_geometry(square_desc()), 3, .position = {0, 0, -5}});
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {50, 50}}, result));
    assert_ids(result, 3);
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {50, 50}, .through = true}, result));
    assert_ids(result, 3, 1);
    assert_vec3(hit_at(result, 1)->position, 0, 0, -1000, 0);
}

TEST(the_smaller_id_wins_a_tie_for_a_ray_and_for_an_area)
{
    upk_geometry square = add_geometry(square_desc());
    for (int i = 0; i < 3; i++)
        add_instance((upk_instance_desc){square, (upk_id)(i + 1) % 3 + 5});
    for (int radius = 0; radius < 2; radius++) {
        pick_flat((upk_query){.at = {50, 50}, .radius = radius});
        assert_ids(result, 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_shape_finds_what_a_ray_through_each_of_its_pixels_finds),
        SCENE_TEST(wholly_inside_needs_every_part_inside_and_clear_of_a_lassos_notch),
        SCENE_TEST(things_between_pixel_centres_are_kept_only_on_request),
        SCENE_TEST(
            points_and_lines_are_picked_within_their_width_at_any_distance_and_can_be_hidden),
        SCENE_TEST(the_smaller_id_wins_a_tie_for_a_ray_and_for_an_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
