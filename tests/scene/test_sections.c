/* Seeing into things: clip planes of their own, culled fronts, crossings, and the depth of clouds.
 */
#include "tests/scene/worlds.h"

static const upk_vec3 above = {0, 0, 9}, down = {0, 0, -1};

TEST(clip_planes_of_some_instances_cut_only_those_and_add_to_the_scenes)
{
    upk_geometry square = add_geometry(square_desc());
    upk_instance handles[3];
    for (int i = 0; i < 3; i++)
        handles[i] = add_instance(
            (upk_instance_desc){square, (upk_id)i + 1, .position.z = -i, .unclipped = i == 1});
    upk_clip_plane right = {.normal = {1, 0, 0}}, top = {.normal = {0, 1, 0}};
    const upk_instance twice[] = {handles[0], handles[1], handles[0]};
    assert_ok(upk_scene_clip_instances(scene, twice, 3, &right, 1));
    assert_ok(upk_scene_set_clip_planes(scene, &top, 1));
    assert_ok(upk_scene_commit(scene));
    upk_view view = flat_view();
    const upk_id wanted[] = {3, 1, 0, 2};
    for (int i = 0; i < 4; i++) {
        upk_vec2 at = {i & 1 ? 55 : 45, i & 2 ? 55 : 45};
        assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = at}, result));
        assert_int_equal(upk_result_id(result), wanted[i]);
        assert_ok(
            upk_scene_pick(scene, &view, &(upk_query){UPK_SHAPE_BRUSH, at, .radius = 3}, result));
        assert_int_equal(upk_result_count(result), wanted[i] != 0);
        assert_int_equal(upk_result_id(result), wanted[i]);
    }

    upk_query beam = {UPK_SHAPE_RAY, .radius = 0.1, .ray = {above, down}};
    assert_ok(upk_scene_set_clip_planes(scene, NULL, 0));
    assert_ok(upk_scene_clip_instances(scene, handles, 1, NULL, 0));
    assert_ok(upk_scene_commit(scene));
    assert_int_equal(cast_ray((upk_vec3){-0.5, 0, 9}, down)->id, 1);
    assert_status(upk_scene_pick(scene, NULL, &beam, result), UPK_UNSUPPORTED);
    assert_ok(upk_scene_remove_instances(scene, handles + 1, 1));
    assert_ok(upk_scene_commit(scene));
    assert_ok(upk_scene_pick(scene, NULL, &beam, result));
}

TEST(moving_a_section_allocates_nothing_and_a_bad_batch_changes_nothing)
{
    upk_instance handles[2] = {add_instance((upk_instance_desc){add_cube(), 1})};
    upk_clip_plane plane = {.normal = {0, 0, -1}};
    assert_status(upk_scene_clip_instances(scene, handles, 2, &plane, 1), UPK_STALE_HANDLE);
    assert_int_equal(upk_scene_bad_entry(scene), 1);
    assert_status(upk_scene_clip_instances(scene, handles, 1, &(upk_clip_plane){0}, 1),
                  UPK_BAD_CLIP_PLANES);
    books.fail_at = books.allocations + 1;
    assert_status(upk_scene_clip_instances(scene, handles, 1, &plane, 1), UPK_NO_MEMORY);
    assert_near(cast_ray(above, down)->position.z, 0.5, 1e-9);

    assert_ok(upk_scene_clip_instances(scene, handles, 1, &plane, 1));
    size_t before = books.allocations;
    for (int i = 0; i < 100; i++)
        assert_ok(upk_scene_clip_instances(scene, handles, 1, &plane, 1));
    assert_int_equal(books.allocations, before);
    assert_ok(upk_scene_commit(scene));
    assert_near(cast_ray(above, down)->position.z, -0.5, 1e-9);
}

static upk_geometry_desc solid_desc(int kind)
{
    soup box = start_soup();
    soup_add_box(&box, (upk_vec3){0}, (upk_vec3){2, 2, 2});
    const upk_geometry_desc kinds[] = {{.positions = box.corners[0], .vertex_count = box.count},
                                       {UPK_GEOMETRY_BOX, .half_size = {1, 1, 1}},
                                       {UPK_GEOMETRY_SPHERE, .radius = 1}};
    return kinds[kind];
}

TEST(with_its_front_faces_culled_a_solid_is_met_from_within_in_a_mirror_too)
{
    upk_view view = flat_view();
    for (int i = 0; i < 6; i++) {
        start_again();
        upk_geometry_desc desc = solid_desc(i % 3);
        desc.cull_front_faces = true;
        add_instance(
            (upk_instance_desc){add_geometry(desc), 1, 0, scaling(i < 3 ? 2 : -2, 2, 2).m});
        add_instance((upk_instance_desc){add_cube(), 2, .position.y = 1});
        assert_near(cast_ray(above, down)->position.z, -2, 1e-9);
        assert_ok(
            upk_scene_pick(scene, &view, &(upk_query){UPK_SHAPE_RECT, .to = {99, 99}}, result));
        assert_ids(result, 1, 2);
    }
}

/* They alternate, from an entry. */
static void assert_crossings(const upk_view *view, upk_query query, const double *heights,
                             size_t count)
{
    query.find = UPK_FIND_CROSSINGS;
    assert_ok(upk_scene_pick(scene, view, &query, result));
    for (size_t i = 0; i < count; i++) {
        const upk_hit *crossing = upk_result_crossing(result, i);
        assert_non_null(crossing);
        assert_near(crossing->position.z, heights[i], 0.01);
        assert_int_equal(crossing->exit, i % 2);
    }
    assert_null(upk_result_crossing(result, count));
}

TEST(a_line_gives_each_entry_and_exit_of_the_thing_that_it_hits_once)
{
    upk_view view = flat_view();
    upk_query ray = {UPK_SHAPE_RAY, .ray = {above, down}}, point = {.at = {50, 50}};
    for (int kind = 0; kind < 3; kind++) {
        start_again();
        upk_geometry_desc desc = solid_desc(kind);
        desc.cull_back_faces = true;
        upk_geometry solid = add_geometry(desc);
        add_instance((upk_instance_desc){solid, 1, .position.z = -1});
        add_instance((upk_instance_desc){solid, 1, 0, scaling(1, 1, -1).m, {0, 0, 1}});
        add_instance((upk_instance_desc){solid, 2, .position.z = -6});
        /* The ray is on the diagonals of the mesh, and the two parts touch. */
        assert_crossings(NULL, ray, (double[]){2, 0, 0, -2}, 4);
        assert_crossings(&view, point, (double[]){2, 0, 0, -2}, 4);
        upk_query through = ray;
        through.through = true;
        assert_crossings(NULL, through, (double[]){2, 0, 0, -2, -5, -7}, 6);
        through.max_hits = 1;
        assert_crossings(NULL, through, (double[]){2, 0, 0, -2}, 4);
        through.only = 2;
        assert_crossings(NULL, through, (double[]){-5, -7}, 2);
    }
    upk_hit hit;
    ray.find = UPK_FIND_CROSSINGS;
    assert_status(upk_scene_cast(scene, &ray, &ray.ray, 1, &hit, result), UPK_UNSUPPORTED);
}

TEST(the_frontmost_point_of_a_radius_does_not_fall_through_the_gaps_of_a_scanned_wall)
{
    enum {
        WALL = 2500,
        POINTS = 30000
    };
    static float points[POINTS][3];
    uint64_t seed = 1;
    for (int i = 0; i < POINTS; i++)
        memcpy(points[i],
               (float[]){random_between(&seed, -5, 5), random_between(&seed, -5, 5),
                         random_between(&seed, 0, 0.01F) - (i < WALL ? 0.0F : 20.0F)},
               sizeof *points);
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_POINTS, points[0], 0, POINTS}), 1});
    upk_view view = flat_view();
    int fell[2] = {0};
    for (int i = 0; i < 600; i++) {
        upk_query query = {.at = {random_between(&seed, 9, 91), random_between(&seed, 9, 91)},
                           .radius = 6,
                           .through = i % 5 == 0,
                           .max_hits = 1,
                           .find = i % 3 ? UPK_FIND_THINGS : UPK_FIND_VERTICES,
                           .frontmost = i % 2};
        assert_ok(upk_scene_pick(scene, &view, &query, result));
        fell[i % 2] += hit_at(result, 0)->position.z < -1;
    }
    assert_true(fell[0] > 150);
    assert_int_equal(fell[1], 0);
}

TEST(frontmost_ranks_things_by_depth_and_among_equals_by_offset)
{
    upk_geometry square = add_geometry(square_desc());
    const upk_vec3 places[] = {{0, 0, 0}, {1.6, 0, 1}, {-1.4, 0, 1}, {0, 1.8, 2}};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        add_instance((upk_instance_desc){square, i + 1, .position = places[i]});
    upk_view view = flat_view();
    upk_query query = {.at = {50, 50}, .radius = 12};
    assert_ok(upk_scene_pick(scene, &view, &query, result));
    assert_ids(result, 1, 3, 2, 4);
    query.frontmost = true;
    assert_ok(upk_scene_pick(scene, &view, &query, result));
    assert_ids(result, 4, 3, 2, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(clip_planes_of_some_instances_cut_only_those_and_add_to_the_scenes),
        SCENE_TEST(moving_a_section_allocates_nothing_and_a_bad_batch_changes_nothing),
        SCENE_TEST(with_its_front_faces_culled_a_solid_is_met_from_within_in_a_mirror_too),
        SCENE_TEST(a_line_gives_each_entry_and_exit_of_the_thing_that_it_hits_once),
        SCENE_TEST(
            the_frontmost_point_of_a_radius_does_not_fall_through_the_gaps_of_a_scanned_wall),
        SCENE_TEST(frontmost_ranks_things_by_depth_and_among_equals_by_offset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
