/* Ways in which ray casters are known to go wrong. */
#include "tests/scene/jumble.h"

static const upk_vec3 down = {0, 0, -1};

TEST(no_ray_slips_through_a_shared_edge_or_corner_at_any_scale)
{
    uint64_t seed = 1;
    upk_geometry square = add_geometry(square_desc());
    for (int power = -6; power <= 6; power += 3) {
        double scale = pow(10, power);
        upk_instance instance = add_instance(
            (upk_instance_desc){square, 1, 0, scaling((float)scale, (float)scale, (float)scale).m});
        for (int i = 0; i < 10000; i++) {
            double on = random_between(&seed, -0.99F, 0.99F) * scale;
            upk_vec3 back = {random_between(&seed, -9, 9), random_between(&seed, -9, 9),
                             random_between(&seed, 0.01F, 9)};
            assert_non_null(
                cast_ray((upk_vec3){on + back.x * scale, on + back.y * scale, back.z * scale},
                         (upk_vec3){-back.x, -back.y, -back.z}));
        }
        assert_ok(upk_scene_remove_instances(scene, &instance, 1));
    }
}

TEST(a_mesh_is_hit_however_small_or_large_its_own_numbers_are)
{
    for (int power = -15; power <= 15; power += 3) {
        float s = powf(10, (float)power), corners[] = {0, 0, 0, s, 0, 0, 0, s, 0};
        upk_instance instance = add_instance((upk_instance_desc){
            add_geometry((upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, corners, 0, 3}), 1});
        assert_non_null(cast_ray((upk_vec3){s * 0.49, s * 0.49, s * 1e6}, down));
        assert_null(cast_ray((upk_vec3){s * 0.51, s * 0.51, s * 1e6}, down));
        assert_ok(upk_scene_remove_instances(scene, &instance, 1));
    }
}

TEST(a_mirrored_instance_keeps_its_outside_when_back_faces_are_culled)
{
    upk_geometry_desc desc = square_desc();
    desc.cull_back_faces = true;
    upk_geometry square = add_geometry(desc);
    add_instance((upk_instance_desc){square, 1, 0, scaling(1, -1, 1).m, {0, 0, 1}});
    add_instance((upk_instance_desc){square, 2, 0, scaling(1, 1, -1).m, {0, 0, 2}});
    assert_near(cast_ray((upk_vec3){0, 0, 5}, down)->distance, 4, 0);
    assert_vec3(hit_at(result, 0)->normal, 0, 0, 1, 0);
    assert_int_equal(cast_ray((upk_vec3){0, 0, -5}, (upk_vec3){0, 0, 1})->id, 2);
    assert_ok(upk_scene_pick(
        scene, NULL, &(upk_query){UPK_SHAPE_RAY, .radius = 0.1, .ray = {{0, 0, 5}, down}}, result));
    assert_ids(result, 1);
}

TEST(distances_are_compared_in_the_world_and_not_in_each_instance)
{
    upk_geometry square = add_geometry(square_desc());
    add_instance((upk_instance_desc){square, 1, 0, scaling(10, 10, 10).m, {0, 0, -20}});
    add_instance((upk_instance_desc){square, 2, .position = {0, 0, -5}});
    assert_int_equal(cast_ray((upk_vec3){0}, down)->id, 2);
}

TEST(a_ray_along_the_face_of_a_box_hits_it)
{
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {0.5, 0.5, 0.5}}), 1,
        .position = {0.5, 0.5, 0.5}});
    assert_near(cast_ray((upk_vec3){-1, 0, 0.5}, (upk_vec3){1, 0, 0})->distance, 1, 0);
}

TEST(a_flattened_mesh_is_hit_and_a_triangle_without_area_never_is)
{
    static const float tilted[] = {-1, -1, 7, 1, -1, -3, 0, 1, 2},
                       in_line[] = {-1, -1, 0, 1, 1, 0, 3, 3, 0};
    upk_geometry triangle = add_geometry((upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, tilted, 0, 3});
    add_instance((upk_instance_desc){triangle, 1, 0, scaling(1, 1, 0).m, {0, 0, -9}});
    add_instance((upk_instance_desc){triangle, 2, 0, scaling(0, 0, 1).m});
    add_instance((upk_instance_desc){triangle, 3, 0, scaling(0, 0, 0).m});
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, in_line, 0, 3}), 4});
    assert_near(cast_ray((upk_vec3){0, 0, 9}, down)->distance, 18, 1e-12);
    assert_near(cast_ray((upk_vec3){-0.1, -0.2, 10}, (upk_vec3){0.01, 0.02, -1})->position.z, -9,
                1e-12);
    upk_view view = flat_view();
    assert_ok(upk_scene_pick(
        scene, &view, &(upk_query){UPK_SHAPE_RECT, .to = {100, 100}, .through = true, .tiny = true},
        result));
    assert_ids(result, 1);
}

TEST(an_orthographic_camera_sees_behind_itself_down_to_its_near_plane)
{
    upk_geometry square = add_geometry(square_desc());
    add_instance((upk_instance_desc){square, 1, .position = {0, 0, 50}});
    add_instance((upk_instance_desc){square, 2, .position = {0, 0, 101}});
    upk_view view = flat_view();
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {50, 50}}, result));
    assert_ids(result, 1);
    assert_near(hit_at(result, 0)->distance, -50, 1e-9);
}

TEST(a_skinned_mesh_is_hit_where_it_is_now_and_not_in_its_bind_pose)
{
    upk_geometry_desc desc = square_desc();
    upk_geometry square = add_geometry(desc);
    add_instance((upk_instance_desc){square, 1});
    float posed[20];
    for (int i = 0; i < 20; i++)
        posed[i] = desc.positions[i] + (i % 5 ? 0.0F : 5);
    assert_ok(upk_scene_refit(scene, square, posed));
    assert_ok(upk_scene_commit(scene));
    assert_null(cast_ray((upk_vec3){0, 0, 1}, down));
    assert_non_null(cast_ray((upk_vec3){5, 0, 1}, down));
}

static void assert_seen_at(double x, double y, upk_id id)
{
    upk_view view = flat_view();
    upk_vec2 at = {50 + 10 * x, 50 - 10 * y};
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = at}, result));
    assert_ids(result, id);
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){UPK_SHAPE_RECT, at, {at.x + 1, at.y + 1}},
                             result));
    assert_ids(result, id);
}

TEST(what_is_behind_a_cut_out_or_clipped_part_is_picked)
{
    upk_masks *masks;
    upk_geometry_desc desc = square_desc();
    assert_ok(upk_masks_create(NULL, &masks));
    assert_ok(upk_masks_add(
        masks, &(upk_mask_desc){(uint8_t[]){255, 0, 0, 0}, 2, 2, .format = UPK_FORMAT_ALPHA},
        &desc.mask));
    upk_scene_destroy(scene);
    assert_ok(upk_scene_create(&(upk_scene_desc){masks}, &scene));
    add_instance((upk_instance_desc){
        add_geometry(square_desc()), 9, 0, scaling(9, 9, 1).m, {0, 0, -5}, true});

    /* The mask twice each way, of which only the top left texel counts. */
    desc.uvs = (float[]){0, 2, 2, 2, 2, 0, 0, 0};
    desc.uv_stride = 0;
    const upk_id top_row[3][4] = {[UPK_WRAP_REPEAT] = {1, 9, 1, 9},
                                  [UPK_WRAP_CLAMP] = {1, 9, 9, 9},
                                  [UPK_WRAP_MIRROR] = {1, 9, 9, 1}};
    for (int wrap = 0; wrap < 3; wrap++) {
        desc.wrap_u = (upk_wrap)wrap;
        upk_instance fence = add_instance((upk_instance_desc){add_geometry(desc), 1});
        for (int i = 0; i < 4; i++)
            assert_seen_at(-0.8 + i * 0.5, 0.8, top_row[wrap][i]);
        assert_seen_at(-0.8, 0.3, 9);
        assert_ok(upk_scene_remove_instances(scene, &fence, 1));
    }

    assert_ok(upk_scene_set_clip_planes(scene, &(upk_clip_plane){{0}, {-1, 0, 0}}, 1));
    add_instance((upk_instance_desc){add_geometry(square_desc()), 2});
    assert_seen_at(-0.2, 0, 2);
    assert_seen_at(0.2, 0, 9);
    assert_status(upk_scene_pick(scene, NULL,
                                 &(upk_query){UPK_SHAPE_RAY, .radius = 1, .ray.direction = down},
                                 result),
                  UPK_UNSUPPORTED);
    upk_masks_destroy(masks);
}

TEST(a_million_identical_triangles_and_a_teapot_in_a_stadium_are_built_and_hit)
{
    enum {
        COUNT = 1000000,
        NESTED = 20000
    };
    static uint16_t indices[3 * COUNT];
    upk_geometry_desc desc = square_desc();
    for (int i = 0; i < 3 * COUNT; i++)
        indices[i] = (uint16_t)(i % 3);
    desc.indices_16 = indices;
    desc.index_count = COUNT_OF(indices);
    add_instance((upk_instance_desc){add_geometry(desc), 1, .position = {-9}});
    assert_int_equal(cast_ray((upk_vec3){-8.5, -0.5, 1}, down)->primitive, 0);

    /* Each triangle a little smaller and nearer the origin, from 1e15 down to 1e-15. */
    static float nested[NESTED][9];
    for (int i = 0; i < NESTED; i++) {
        float x = powf(10, 15 - 30 * (float)i / NESTED);
        memcpy(nested[i], (float[9]){x, 0, 0, x * 1.003F, 0, 0, x, x, 0}, sizeof *nested);
    }
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, nested[0], 0, (size_t)3 * NESTED}),
        2});
    for (uint32_t i = 0; i < NESTED; i += 997)
        assert_int_equal(
            cast_ray((upk_vec3){nested[i][0] * 1.001, nested[i][0] * 0.1, 1}, down)->primitive, i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(no_ray_slips_through_a_shared_edge_or_corner_at_any_scale),
        SCENE_TEST(a_mesh_is_hit_however_small_or_large_its_own_numbers_are),
        SCENE_TEST(a_mirrored_instance_keeps_its_outside_when_back_faces_are_culled),
        SCENE_TEST(distances_are_compared_in_the_world_and_not_in_each_instance),
        SCENE_TEST(a_ray_along_the_face_of_a_box_hits_it),
        SCENE_TEST(a_flattened_mesh_is_hit_and_a_triangle_without_area_never_is),
        SCENE_TEST(an_orthographic_camera_sees_behind_itself_down_to_its_near_plane),
        SCENE_TEST(a_skinned_mesh_is_hit_where_it_is_now_and_not_in_its_bind_pose),
        SCENE_TEST(what_is_behind_a_cut_out_or_clipped_part_is_picked),
        SCENE_TEST(a_million_identical_triangles_and_a_teapot_in_a_stadium_are_built_and_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
