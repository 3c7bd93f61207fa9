/* Elements and snaps in the scenes that are hard for them. */
#include "tests/scene/worlds.h"

static const upk_query whole_view = {UPK_SHAPE_RECT, .to = {1e4, 1e4}};

static size_t count_found(const upk_view *view, upk_query query, upk_find find)
{
    query.find = find;
    assert_ok(upk_scene_pick(scene, view, &query, result));
    size_t count = 0;
    for (size_t i = 0; upk_result_elements(result, i); i++)
        count += upk_result_elements(result, i)->count;
    return count;
}

#define assert_numbers(index, ...)                                                                 \
    assert_memory_equal(upk_result_elements(result, index)->numbers,                               \
                        ((const uint32_t[]){__VA_ARGS__}),                                         \
                        sizeof((const uint32_t[]){__VA_ARGS__}))

static const upk_hit *snap_at(const upk_view *view, upk_vec2 at, uint32_t kinds, double crease)
{
    upk_query query = {
        .at = at, .radius = 4, .find = UPK_FIND_SNAP, .snaps = kinds, .crease = crease};
    assert_ok(upk_scene_pick(scene, view, &query, result));
    return upk_result_hit(result, 0);
}

static upk_geometry add_box(double half)
{
    return add_geometry((upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {half, half, half}});
}

TEST(a_cube_seen_from_a_corner_hides_one_vertex_three_edges_and_three_faces)
{
    for (int boxed = 0; boxed < 2; boxed++) {
        start_again();
        add_instance((upk_instance_desc){boxed ? add_box(0.5) : add_cube(), 1});
        upk_view view = view_from((upk_vec3){2, 3, 4}, (upk_vec3){0});
        assert_int_equal(count_found(&view, whole_view, UPK_FIND_VERTICES), 7);
        assert_numbers(0, 1, 2, 3, 4, 5, 6, 7);
        assert_int_equal(count_found(&view, whole_view, UPK_FIND_EDGES), boxed ? 9 : 12);
        assert_int_equal(count_found(&view, whole_view, UPK_FIND_FACES), boxed ? 3 : 6);
        if (boxed)
            assert_numbers(0, 1, 3, 5);
    }
}

TEST(in_an_elevation_the_vertices_right_behind_others_are_hidden_whatever_the_rounding)
{
    for (int turn = 0; turn < 8; turn++) {
        start_again();
        float angle = 1.5707964F * (float)turn, c = 3.3F * cosf(angle), s = 3.3F * sinf(angle);
        matrix turned = {{c, 0, -s, 0, 0, 3.3F, 0, 0, s, 0, c, 0, 0, 0, 0, 1}};
        add_instance((upk_instance_desc){turn % 3 ? add_box(0.5) : add_cube(), 1, 0, turned.m});
        upk_view view = flat_view();
        assert_int_equal(count_found(&view, whole_view, UPK_FIND_VERTICES), 4);
        for (int i = 0; i < 4; i++) {
            upk_vec2 at = {(i & 1 ? 66.5 : 33.5) + turn % 3 - 1, i & 2 ? 68 : 32};
            assert_near(snap_at(&view, at, UPK_SNAP_VERTEX, 0)->position.z, 1.65, 1e-5);
        }
    }
}

TEST(a_mesh_whose_triangles_are_far_smaller_than_a_pixel_shows_just_its_near_side)
{
    soup ball = start_soup();
    soup_add_ball(&ball, (upk_vec3){0}, 60);
    add_instance((upk_instance_desc){add_soup(ball), 1});
    for (int digits = 2; digits < 8; digits += 2) {
        double distance = pow(10, digits);
        upk_view view = view_from((upk_vec3){0.6 * distance, 0, 0.8 * distance}, (upk_vec3){0});
        size_t count = count_found(&view, whole_view, UPK_FIND_VERTICES), next = 0;
        const uint32_t *numbers = upk_result_elements(result, 0)->numbers;
        for (uint32_t i = 0; i < ball.count; i++) {
            bool found = next < count && numbers[next] == i;
            double height = 0.6 * ball.corners[i][0] + 0.8 * ball.corners[i][2];
            assert_true(fabs(height) < 0.05 || found == (height > 0));
            next += found;
        }
        assert_in_range(count_found(&view, whole_view, UPK_FIND_FACES), ball.count / 3 * 47 / 100,
                        ball.count / 3 * 52 / 100);
        assert_int_equal(
            count_found(&view, (upk_query){.at = {320.9, 180.9}, .radius = 3}, UPK_FIND_FACES), 1);
    }
}

TEST(what_is_seen_through_a_crack_narrower_than_a_pixel_is_found)
{
    soup wall = start_soup();
    for (int side = -1; side <= 1; side += 2)
        soup_add_box(&wall, (upk_vec3){0.23 + side * 10.001, 0, 0}, (upk_vec3){20, 40, 1});
    soup_add_ball(&wall, (upk_vec3){-1, 0, -9}, 30);
    soup_add(&wall, (upk_vec3){0.23, 0, -5}, (upk_vec3){0.24, 0, -5}, (upk_vec3){0.24, 1, -5});
    add_instance((upk_instance_desc){add_soup(wall), 1});
    upk_view view = flat_view();
    assert_int_equal(count_found(&view, whole_view, UPK_FIND_VERTICES), 1);
    assert_numbers(0, (uint32_t)wall.count - 3);
}

TEST(elements_follow_a_pose_and_count_from_the_first_primitive)
{
    static float posed[4][5] = {{2, 2, 0}, {4, 2, 0}, {4, 4, 0}, {2, 4, 0}};
    upk_geometry_desc desc = square_desc();
    desc.first_primitive = 40;
    upk_geometry square = add_geometry(desc);
    add_instance((upk_instance_desc){square, 1});
    upk_view view = flat_view();
    upk_query corner = {UPK_SHAPE_BRUSH, {90, 30}, .radius = 3};
    assert_int_equal(count_found(&view, corner, UPK_FIND_VERTICES), 0);
    assert_ok(upk_scene_refit(scene, square, posed[0]));
    assert_ok(upk_scene_commit(scene));
    assert_int_equal(count_found(&view, corner, UPK_FIND_VERTICES), 1);
    assert_int_equal(count_found(&view, corner, UPK_FIND_EDGES), 2);
    assert_numbers(0, 0, 1, 1, 2);
    for (int i = 0; i < 4; i++) {
        corner.through = i & 1;
        corner.shape = i & 2 ? UPK_SHAPE_POINT : UPK_SHAPE_BRUSH;
        assert_int_equal(count_found(&view, corner, UPK_FIND_FACES), 1);
        assert_numbers(0, 40);
    }
}

TEST(a_culled_face_neither_shows_nor_hides_elements_unless_they_are_seen_through)
{
    upk_geometry_desc desc = square_desc();
    add_instance((upk_instance_desc){add_geometry(desc), 1, .position.z = -1});
    desc.cull_front_faces = true;
    add_instance((upk_instance_desc){add_geometry(desc), 2, 0, scaling(2, 2, 2).m});
    upk_view view = flat_view();
    upk_query through = whole_view;
    through.through = true;
    for (int find = UPK_FIND_VERTICES; find <= UPK_FIND_FACES; find++) {
        size_t count = count_found(&view, whole_view, (upk_find)find);
        assert_ids(result, 1);
        assert_int_equal(count_found(&view, through, (upk_find)find), 2 * count);
    }
}

TEST(shapes_without_elements_hide_them_and_so_does_what_is_on_top_at_any_depth)
{
    upk_geometry ball = add_geometry((upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 0.5});
    upk_geometry square = add_geometry(square_desc());
    add_instance((upk_instance_desc){square, 1});
    add_instance((upk_instance_desc){ball, 2, .position = {1, 1, 2}});
    add_instance((upk_instance_desc){ball, 3, .position = {1, -1, -2}});
    add_instance(
        (upk_instance_desc){ball, 4, .position = {-1, -1, -2}, .stacking = UPK_STACKING_ON_TOP});
    add_instance((upk_instance_desc){
        square, 5, 0, scaling(0.1F, 0.1F, 1).m, {0, 0.5, -3}, .stacking = UPK_STACKING_ON_TOP});
    add_instance((upk_instance_desc){square, 6, 0, scaling(0, 0, 0).m, {3, 3, 0}});
    upk_view view = flat_view();
    assert_int_equal(count_found(&view, whole_view, UPK_FIND_VERTICES), 6);
    assert_ids(result, 1, 5);
    assert_numbers(0, 1, 3);
    assert_int_equal(
        count_found(&view, (upk_query){UPK_SHAPE_BRUSH, {50, 45}, .radius = 0.9}, UPK_FIND_FACES),
        2);
    assert_ids(result, 5);
    assert_int_equal(count_found(&view, (upk_query){.at = {59, 41}}, UPK_FIND_FACES), 0);
    assert_non_null(upk_result_blocker(result));
}

TEST(the_diagonal_of_a_flat_quad_is_no_edge_to_snap_to_though_no_vertex_is_shared)
{
    soup box = start_soup();
    soup_add_box(&box, (upk_vec3){0}, (upk_vec3){4, 4, 4});
    add_instance((upk_instance_desc){add_soup(box), 1});
    upk_view view = flat_view();
    uint32_t kinds = UPK_SNAP_MIDPOINT | UPK_SNAP_EDGE | UPK_SNAP_SURFACE;
    assert_int_equal(snap_at(&view, (upk_vec2){51, 50}, kinds, 0)->snap, UPK_SNAP_SURFACE);
    assert_vec3(snap_at(&view, (upk_vec2){51, 50}, kinds, -1)->position, 0, 0, 2, 1e-6);
    assert_vec3(snap_at(&view, (upk_vec2){72, 52}, kinds, 0)->position, 2, 0, 2, 1e-6);
    assert_vec3(snap_at(&view, (upk_vec2){72, 60}, kinds, 89)->position, 2, -1, 2, 1e-6);
    assert_null(snap_at(&view, (upk_vec2){72, 60}, UPK_SNAP_EDGE, 91));
}

TEST(a_million_points_take_four_bytes_each_and_a_few_more_to_find)
{
    enum {
        POINTS = 1000000
    };
    static float points[POINTS][3];
    uint64_t seed = 1;
    for (int i = 0; i < 3 * POINTS; i++)
        points[i / 3][i % 3] = random_between(&seed, -4, 4);
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_POINTS, points[0], 0, POINTS}), 1});
    upk_view view = flat_view();
    size_t before = books.peak_bytes = books.bytes;
    assert_int_equal(count_found(&view, whole_view, UPK_FIND_VERTICES), POINTS);
    assert_true(books.peak_bytes - before < 4 * POINTS + 500000);

    static const upk_vec2 wedge[] = {{0, 0}, {100, 100}, {0, 100}};
    size_t count = count_found(&view, (upk_query){UPK_SHAPE_LASSO, .points = wedge, 3},
                               UPK_FIND_VERTICES),
           next = 0, wrong = 0;
    const uint32_t *numbers = upk_result_elements(result, 0)->numbers;
    for (uint32_t i = 0; i < POINTS; i++) {
        bool found = next < count && numbers[next] == i;
        wrong += found != (points[i][0] < -points[i][1]) && points[i][0] != -points[i][1];
        next += found;
    }
    assert_true(count > POINTS / 3 && !wrong);
}

TEST(a_copy_in_the_same_place_can_be_edited_while_the_first_only_hides)
{
    upk_geometry cube = add_cube();
    for (upk_id id = 1; id <= 2; id++)
        add_instance((upk_instance_desc){cube, id});
    upk_view view = view_from((upk_vec3){2, 3, 4}, (upk_vec3){0});
    for (int i = 0; i < 4; i++) {
        upk_query query = i & 1 ? whole_view : (upk_query){.at = {320, 170}};
        query.only = 2;
        count_found(&view, query, i & 2 ? UPK_FIND_FACES : UPK_FIND_THINGS);
        assert_ids(result, 2);
    }
}

TEST(a_clip_plane_that_is_flush_with_a_side_of_a_box_leaves_it_whole)
{
    add_instance((upk_instance_desc){add_box(1), 1});
    assert_ok(upk_scene_set_clip_planes(scene, &(upk_clip_plane){{0, 0, 1}, {0, 0, -1}}, 1));
    assert_ok(upk_scene_commit(scene));
    for (int i = 0; i < 20; i++) {
        upk_view view = view_from((upk_vec3){2 + 0.13 * i, 3, 4 + 0.7 * i}, (upk_vec3){0});
        assert_int_equal(count_found(&view, whole_view, UPK_FIND_FACES), 3);
    }
}

TEST(merging_keeps_the_elements_of_the_hits_that_stay)
{
    upk_geometry square = add_geometry(square_desc());
    for (upk_id id = 1; id <= 3; id++)
        add_instance((upk_instance_desc){square, id, 1U << id, .position.x = 3 * (double)id - 6});
    upk_view view = flat_view();
    upk_result *back;
    assert_ok(upk_result_create(NULL, &back));
    upk_query query = {
        UPK_SHAPE_RECT, {0, 0}, {80, 100}, .layers = 2 | 8, .find = UPK_FIND_VERTICES};
    assert_ok(upk_scene_pick(scene, &view, &query, back));
    query.layers = 4;
    for (query.max_hits = 3; query.max_hits > 1; query.max_hits--) {
        assert_ok(upk_scene_pick(scene, &view, &query, result));
        assert_ok(upk_result_merge(result, &query, back));
        for (size_t i = 0; i < query.max_hits; i++) {
            assert_int_equal(upk_result_elements(result, i)->id, i + 1);
            assert_int_equal(upk_result_elements(result, i)->numbers[1], i < 2 ? 1 : 3);
        }
        assert_null(upk_result_elements(result, query.max_hits));
    }
    upk_result_destroy(back);
}

TEST(elements_that_nothing_has_and_snaps_that_mean_nothing_are_refused_with_their_cause)
{
    static const float point[3] = {0};
    upk_view view = flat_view();
    upk_query query = {.radius = 3, .find = UPK_FIND_VERTICES};
    assert_ok(upk_scene_pick(scene, &view, &query, result));
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 1}), 1});
    assert_status(upk_scene_pick(scene, &view, &query, result), UPK_NO_ELEMENTS);
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_POINTS, point, 0, 1}), 2});
    assert_ok(upk_scene_pick(scene, &view, &query, result));

    const struct {
        upk_query query;
        upk_status cause;
    } refusals[] = {
        {{.only = 1, .find = UPK_FIND_VERTICES}, UPK_NO_ELEMENTS},
        {{.find = UPK_FIND_EDGES}, UPK_NO_ELEMENTS},
        {{.find = UPK_FIND_SNAP}, UPK_BAD_SNAPS},
        {{.find = UPK_FIND_SNAP, .snaps = 32}, UPK_BAD_SNAPS},
        {{.snaps = UPK_SNAP_EDGE}, UPK_BAD_SNAPS},
        {{.find = UPK_FIND_SNAP, .snaps = 1, .crease = NAN}, UPK_BAD_CREASE},
        {{UPK_SHAPE_RECT, .find = UPK_FIND_SNAP, .snaps = 1}, UPK_UNSUPPORTED},
        {{UPK_SHAPE_RAY, .ray.direction.z = 1, .find = UPK_FIND_FACES}, UPK_UNSUPPORTED},
        {{UPK_SHAPE_BRUSH, {NAN, 0}, .find = UPK_FIND_VERTICES}, UPK_BAD_COORDINATE},
        {{UPK_SHAPE_BRUSH, .radius = NAN}, UPK_BAD_RADIUS},
        {{.radius = 1, .find = UPK_FIND_CROSSINGS}, UPK_UNSUPPORTED},
        {{UPK_SHAPE_RECT, .inside = true, .centres = true}, UPK_UNSUPPORTED},
        {{.find = (upk_find)7}, UPK_BAD_ENUM},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_status(upk_scene_pick(scene, &view, &refusals[i].query, result), refusals[i].cause);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_cube_seen_from_a_corner_hides_one_vertex_three_edges_and_three_faces),
        SCENE_TEST(
            in_an_elevation_the_vertices_right_behind_others_are_hidden_whatever_the_rounding),
        SCENE_TEST(a_mesh_whose_triangles_are_far_smaller_than_a_pixel_shows_just_its_near_side),
        SCENE_TEST(what_is_seen_through_a_crack_narrower_than_a_pixel_is_found),
        SCENE_TEST(elements_follow_a_pose_and_count_from_the_first_primitive),
        SCENE_TEST(a_culled_face_neither_shows_nor_hides_elements_unless_they_are_seen_through),
        SCENE_TEST(shapes_without_elements_hide_them_and_so_does_what_is_on_top_at_any_depth),
        SCENE_TEST(the_diagonal_of_a_flat_quad_is_no_edge_to_snap_to_though_no_vertex_is_shared),
        SCENE_TEST(a_million_points_take_four_bytes_each_and_a_few_more_to_find),
        SCENE_TEST(a_copy_in_the_same_place_can_be_edited_while_the_first_only_hides),
        SCENE_TEST(a_clip_plane_that_is_flush_with_a_side_of_a_box_leaves_it_whole),
        SCENE_TEST(merging_keeps_the_elements_of_the_hits_that_stay),
        SCENE_TEST(
            elements_that_nothing_has_and_snaps_that_mean_nothing_are_refused_with_their_cause),
        SCENE_TEST(a_clip_plane_that_is_flush_with_a_side_of_a_box_leaves_it_whole),
        SCENE_TEST(merging_keeps_the_elements_of_the_hits_that_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
