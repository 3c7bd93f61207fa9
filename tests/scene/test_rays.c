#include "tests/scene/jumble.h"

static const upk_vec3 down = {0, 0, -1};
static jumble mess;

TEST(first_any_and_all_agree_with_brute_force_near_the_origin_and_far_from_it)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        jumble_make(&mess, seed, seed < 2 ? (upk_vec3){0} : (upk_vec3){6.4e6, -3e5, 2e7});
        jumble_check_rays(&mess, seed, 400);
    }
}

TEST(a_hit_carries_its_primitive_barycentrics_uv_and_normal)
{
    upk_geometry_desc desc = square_desc();
    desc.first_primitive = 10;
    upk_instance instance =
        add_instance((upk_instance_desc){add_geometry(desc), 7, .position = {0, 0, -3}});
    cast_ray((upk_vec3){-0.5, 0.25, -9}, (upk_vec3){0, 0, 5});
    const upk_hit *hit = hit_at(result, 0);
    assert_int_equal(hit->exact, UPK_FIELD_POSITION | UPK_FIELD_DISTANCE | UPK_FIELD_NORMAL |
                                     UPK_FIELD_PRIMITIVE | UPK_FIELD_BARYCENTRIC | UPK_FIELD_UV |
                                     UPK_FIELD_INSTANCE);
    assert_int_equal(hit->instance, instance);
    assert_int_equal(hit->primitive, 11);
    assert_near(hit->distance, 6, 1e-12);
    assert_vec3(((upk_vec3){hit->barycentric.x, hit->barycentric.y}), 0.25, 0.375, 0, 1e-12);
    assert_vec3(((upk_vec3){hit->uv.x, hit->uv.y}), 0.25, 0.375, 0, 1e-12);
    assert_vec3(hit->normal, 0, 0, -1, 0);
}

TEST(each_solid_is_met_where_it_should_be_from_outside_and_inside_and_when_flattened)
{
    const struct {
        upk_geometry_desc desc;
        matrix transform;
        upk_vec3 origin;
        double distance;
        upk_vec3 normal;
    } cases[] = {
        {{UPK_GEOMETRY_BOX, .half_size = {1, 2, 3}},
         scaling(1, 1, 2),
         {0.5, 1.5, 10},
         4,
         {0, 0, 1}},
        {{UPK_GEOMETRY_BOX, .half_size = {1, 2, 3}}, scaling(1, 1, 1), {0, 0, 1}, 4, {0, 0, 1}},
        {{UPK_GEOMETRY_BOX, .half_size = {1, 2, 3}, .cull_back_faces = true},
         scaling(1, 1, 1),
         {0, 0, 1},
         -1},
        {{UPK_GEOMETRY_BOX, .half_size = {1, 2, 3}}, scaling(1, 1, 1), {1.01, 0, 9}, -1},
        {{UPK_GEOMETRY_SPHERE, .radius = 5}, scaling(1, -1, 1), {3, 0, 10}, 6, {0.6, 0, 0.8}},
        {{UPK_GEOMETRY_SPHERE, .radius = 5}, scaling(1, 1, 0), {3, 3.9, 10}, 10, {0, 0, 1}},
        {{UPK_GEOMETRY_SPHERE, .radius = 5}, scaling(1, 1, 0), {3, 4.1, 10}, -1},
        {{UPK_GEOMETRY_CAPSULE, .half_size = {0, 9}, .radius = 5},
         scaling(1, 1, 1),
         {3, -8, 10},
         6,
         {0.6, 0, 0.8}},
        {{UPK_GEOMETRY_CAPSULE, .half_size = {0, 9}, .radius = 5},
         scaling(1, 1, 1),
         {0, 12, 10},
         6,
         {0, 0.6, 0.8}},
        {{UPK_GEOMETRY_CAPSULE, .half_size = {0, 9}, .radius = 5},
         {{1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1}},
         {3, 0, 20},
         7,
         {0.6, 0, 0.8}},
        {{UPK_GEOMETRY_PLANE},
         {{1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 2, 1}},
         {1e9, 0, 7},
         5,
         {0, 0, 1}},
        {{UPK_GEOMETRY_PLANE, .cull_back_faces = true},
         {{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1}},
         {0, 0, 7},
         -1},
        {{UPK_GEOMETRY_PLANE}, scaling(1, 1, 1), {0, 1, 7}, -1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        upk_instance instance = add_instance(
            (upk_instance_desc){add_geometry(cases[i].desc), 1, 0, cases[i].transform.m});
        const upk_hit *hit = cast_ray(cases[i].origin, down);
        assert_near(hit ? hit->distance : -1, cases[i].distance, 1e-9);
        assert_vec3(hit ? hit->normal : (upk_vec3){0}, cases[i].normal.x, cases[i].normal.y,
                    cases[i].normal.z, 1e-9);
        assert_ok(upk_scene_remove_instances(scene, &instance, 1));
    }
}

/* The local plane z = 0, within the unit circle. */
static bool meet_disc(void *user, const upk_custom_ray *ray, double *distance, upk_vec3 *normal)
{
    *(upk_id *)user = ray->id;
    *distance = -ray->local.origin.z / ray->local.direction.z;
    *normal = (upk_vec3){0, 0, -2};
    return hypot(ray->local.origin.x + *distance * ray->local.direction.x,
                 ray->local.origin.y + *distance * ray->local.direction.y) <= 1 + ray->radius;
}

TEST(a_custom_shape_answers_rays_pixels_and_areas_in_world_distances)
{
    upk_id asked = 0;
    upk_geometry disc = add_geometry((upk_geometry_desc){
        UPK_GEOMETRY_CUSTOM, .half_size = {1, 1, 0}, .intersect = meet_disc, &asked});
    add_instance((upk_instance_desc){disc, 5, 0, scaling(3, 3, 7).m, {0, 0, -4}});
    assert_null(cast_ray((upk_vec3){2.5, 2.5, 0}, down));
    assert_near(cast_ray((upk_vec3){2, 2, 0}, down)->distance, 4, 1e-12);
    assert_vec3(hit_at(result, 0)->normal, 0, 0, 1, 0);
    assert_int_equal(asked, 5);
    upk_view view = flat_view();
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {83.5, 50.5}, .radius = 9}, result));
    assert_near(hit_at(result, 0)->offset, 4, 0);
    assert_near(hit_at(result, 0)->distance, 4, 1e-5);
}

static const upk_hit *cast_beam(upk_vec3 origin, double radius)
{
    assert_ok(upk_scene_pick(
        scene, NULL, &(upk_query){UPK_SHAPE_RAY, .radius = radius, .ray = {origin, down}}, result));
    return upk_result_hit(result, 0);
}

TEST(a_beam_touches_faces_edges_and_corners_of_every_kind_of_geometry)
{
    static const float ends[] = {1, -1, 0, 1, 1, 0};
    const upk_geometry_desc kinds[] = {square_desc(),
                                       {UPK_GEOMETRY_BOX, .half_size = {1, 1, 0}},
                                       {UPK_GEOMETRY_LINES, ends, 0, 2},
                                       {UPK_GEOMETRY_POINTS, ends, 0, 2}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        upk_instance instance = add_instance((upk_instance_desc){add_geometry(kinds[i]), 1});
        assert_null(cast_beam((upk_vec3){6.1, 1, 10}, 5));
        assert_near(cast_beam((upk_vec3){2.8, 3.4, 10}, 5)->distance, 6, 1e-6);
        assert_vec3(hit_at(result, 0)->position, 1, 1, 0, 1e-6);
        if (i < 3)
            assert_near(cast_beam((upk_vec3){4, 0.3, 10}, 5)->distance, 6, 1e-6);
        if (i < 2)
            assert_near(cast_beam((upk_vec3){0.2, 0.3, 10}, 5)->distance, 5, 1e-6);
        assert_near(cast_beam((upk_vec3){1, 1, -1}, 5)->distance, 0, 0);
        assert_ok(upk_scene_remove_instances(scene, &instance, 1));
    }
    add_instance(
        (upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 1}), 1,
                            0, scaling(2, 2, 2).m});
    assert_near(cast_beam((upk_vec3){3, 0, 10}, 3)->distance, 6, 1e-5);
    assert_vec3(hit_at(result, 0)->normal, 0.6, 0, 0.8, 1e-4);
    assert_near(cast_beam((upk_vec3){0.3, 0.2, 0.1}, 0.01)->distance, 0, 0);
    add_instance((upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_PLANE}), 2, 0,
                                     (float[16]){1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, -9, 1}});
    assert_near(cast_beam((upk_vec3){99, 0, 10}, 3)->distance, 16, 1e-6);
}

TEST(a_thin_beam_finds_what_a_ray_finds_and_a_thick_one_finds_it_sooner)
{
    uint64_t seed = 5;
    jumble_make(&mess, seed, (upk_vec3){3e5});
    for (int i = 0; i < 300; i++) {
        upk_ray ray = jumble_random_ray(&mess, &seed);
        upk_hit hits[3];
        for (int width = 0; width < 3; width++)
            assert_ok(upk_scene_cast(scene, &(upk_query){.radius = width == 2 ? 0.4 : width * 1e-7},
                                     &ray, 1, &hits[width], result));
        assert_int_equal(hits[1].instance, hits[0].instance);
        assert_near(hits[1].distance, hits[0].distance, 1e-3);
        assert_true(!hits[0].id || (hits[2].id && hits[2].distance <= hits[0].distance));
    }
}

TEST(a_batch_answers_each_ray_and_stops_at_a_bad_one)
{
    upk_geometry square = add_geometry(square_desc());
    add_instance((upk_instance_desc){square, 1});
    add_instance((upk_instance_desc){square, UPK_BLOCKER, .position = {5}});
    const upk_ray rays[] = {{{0, 0, 1}, down},
                            {{0, 0, 1}, down, 0.9},
                            {{5, 0, 1}, down},
                            {{0, 0, 1}},
                            {{0, 0, 1}, down}};
    const upk_id wanted[] = {1, UPK_NONE, UPK_BLOCKER, UPK_NONE, UPK_NONE};
    upk_hit hits[5];
    assert_status(upk_scene_cast(scene, NULL, rays, 5, hits, result), UPK_BAD_RAY);
    for (int i = 0; i < 5; i++)
        assert_int_equal(hits[i].id, wanted[i]);
}

TEST(a_batch_gives_just_what_its_rays_give_one_at_a_time)
{
    static jumble many;
    upk_ray rays[300];
    upk_hit hits[COUNT_OF(rays)];
    uint64_t seed = 5;
    jumble_make(&many, seed, (upk_vec3){0});
    for (size_t i = 0; i < COUNT_OF(rays); i++)
        rays[i] = jumble_random_ray(&many, &seed);
    upk_query query = {UPK_SHAPE_RAY, .layers = 1, .ignore = 3};
    assert_ok(upk_scene_cast(scene, &query, rays, COUNT_OF(rays), hits, result));
    int found = 0;
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        query.ray = rays[i];
        assert_ok(upk_scene_pick(scene, NULL, &query, result));
        const upk_hit *hit =
            upk_result_count(result) ? hit_at(result, 0) : upk_result_blocker(result);
        upk_hit alone = hit ? *hit : (upk_hit){0};
        assert_true(hits[i].id == alone.id && hits[i].instance == alone.instance);
        assert_true(hits[i].exact == alone.exact && hits[i].primitive == alone.primitive);
        assert_true(hits[i].distance == alone.distance && hits[i].normal.x == alone.normal.x);
        found += hit != NULL;
    }
    assert_true(found > 50);
}

TEST(a_snap_takes_a_near_vertex_before_a_nearer_edge)
{
    add_instance(
        (upk_instance_desc){add_geometry(square_desc()), 1, 0, scaling(4, 4, 1).m, {0, 0, -2}});
    upk_view view = flat_view();
    view.window = (upk_vec2){50, 50};
    const struct {
        upk_vec2 at;
        upk_snap snap;
    } cases[] = {
        {{44, 42}, {1, {1, 1}, {4, -4, -2}, sqrt(10)}},
        {{43, 25}, {2, {1, 2}, {4, 0, -2}, 2}},
        {{36, 36}, {0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        upk_query query = {.at = cases[i].at, .radius = 4};
        upk_snap snap, wanted = cases[i].snap;
        assert_ok(upk_scene_pick(scene, &view, &query, result));
        assert_ok(upk_scene_snap(scene, &view, &query, hit_at(result, 0), &snap));
        assert_int_equal(snap.vertex_count, wanted.vertex_count);
        assert_memory_equal(snap.vertices, wanted.vertices, sizeof snap.vertices);
        assert_vec3(snap.position, wanted.position.x, wanted.position.y, wanted.position.z, 1e-5);
        assert_near(snap.offset, wanted.offset, 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(first_any_and_all_agree_with_brute_force_near_the_origin_and_far_from_it),
        SCENE_TEST(a_hit_carries_its_primitive_barycentrics_uv_and_normal),
        SCENE_TEST(each_solid_is_met_where_it_should_be_from_outside_and_inside_and_when_flattened),
        SCENE_TEST(a_custom_shape_answers_rays_pixels_and_areas_in_world_distances),
        SCENE_TEST(a_beam_touches_faces_edges_and_corners_of_every_kind_of_geometry),
        SCENE_TEST(a_thin_beam_finds_what_a_ray_finds_and_a_thick_one_finds_it_sooner),
        SCENE_TEST(a_batch_answers_each_ray_and_stops_at_a_bad_one),
        SCENE_TEST(a_batch_gives_just_what_its_rays_give_one_at_a_time),
        SCENE_TEST(a_snap_takes_a_near_vertex_before_a_nearer_edge),
        SCENE_TEST(a_snap_takes_a_near_vertex_before_a_nearer_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
