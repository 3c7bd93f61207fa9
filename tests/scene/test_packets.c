/* Many rays in one call are cast in packets, and get just what each would get alone. */
#include "tests/scene/twins.h"

enum {
    SIDE = 40,
    RAYS = SIDE * SIDE
};

static upk_ray rays[RAYS];
static upk_hit hits[RAYS];

static upk_vec3 scatter(uint64_t *seed, upk_vec3 about, double size)
{
    return (upk_vec3){about.x + size * random_between(seed, -1, 1),
                      about.y + size * random_between(seed, -1, 1),
                      about.z + size * random_between(seed, -1, 1)};
}

static upk_vec3 towards(upk_vec3 from, upk_vec3 to)
{
    return (upk_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

typedef enum bundle_kind {
    FANNING,
    PARALLEL,
    CONVERGING,
    CROSSING,
    SHORT,
    BUNDLE_KINDS
} bundle_kind;

static void aim_rays(uint64_t *seed, bundle_kind kind, upk_vec3 eye, upk_vec3 target, double width)
{
    upk_vec3 axis = towards(eye, target);
    for (int i = 0; i < RAYS; i++) {
        upk_vec3 from = kind == FANNING || kind == SHORT ? eye : scatter(seed, eye, width);
        upk_vec3 to = kind == CONVERGING ? target : scatter(seed, target, width);
        rays[i] = (upk_ray){from, kind == PARALLEL ? axis : towards(from, to)};
        if (kind == SHORT)
            rays[i].range = sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z) *
                            random_between(seed, 0.5F, 1.5F);
    }
}

static bool are_equal(upk_vec3 a, upk_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Returns how many of them hit. */
static int check_rays(upk_query query)
{
    int count = 0;
    memset(hits, 0xFF, sizeof hits);
    assert_ok(upk_scene_cast(scene, &query, rays, RAYS, hits, result));
    for (int i = 0; i < RAYS; i++) {
        upk_hit alone;
        const upk_hit *hit = &hits[i];
        assert_ok(upk_scene_cast(scene, &query, &rays[i], 1, &alone, result));
        assert_int_equal(hit->id == UPK_NONE, alone.id == UPK_NONE);
        count += hit->id != UPK_NONE;
        if (query.any)
            continue;
        assert_int_equal(hit->id, alone.id);
        assert_int_equal(hit->instance, alone.instance);
        assert_int_equal(hit->primitive, alone.primitive);
        assert_int_equal(hit->exact, alone.exact);
        assert_true(hit->distance == alone.distance && are_equal(hit->position, alone.position));
        assert_true(are_equal(hit->normal, alone.normal) && hit->uv.x == alone.uv.x);
        assert_true(hit->barycentric.x == alone.barycentric.x && hit->cell.x == alone.cell.x);
    }
    return count;
}

/* Bundles of every kind and width, at things that lie within `size` of a point. */
static void check_bundles(uint64_t seed, upk_vec3 centre, double size, int count)
{
    int hit_count = 0;
    for (int i = 0; i < count; i++) {
        upk_vec3 eye = scatter(&seed, centre, 2 * size), target = scatter(&seed, centre, size / 2);
        aim_rays(&seed, (bundle_kind)(i % BUNDLE_KINDS), eye, target, size * pow(0.15, i % 4));
        hit_count += check_rays((upk_query){.any = i % 7 == 6, .layers = i % 11 == 10 ? 2 : 0});
    }
    assert_true(hit_count > count * RAYS / 10);
}

TEST(packets_agree_among_sheared_and_flattened_soups_near_and_far)
{
    static jumble it;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        upk_vec3 origin = {seed == 2 ? 3.8e8 : 0, 0, seed == 2 ? -5e6 : 0};
        jumble_make(&it, seed, origin);
        check_bundles(seed, origin, 10, 20);
        /* Those that have just moved are in no tree. */
        for (int i = 0; i < JUMBLE_INSTANCES; i++) {
            jumble_shake(&it, i, &(uint64_t){seed * 100 + (uint64_t)i});
            assert_ok(upk_scene_move_instances(
                scene, &(upk_move){&it.instances[i].handle, 1, &it.instances[i].desc.position}));
        }
        assert_ok(upk_scene_commit(scene));
        check_bundles(seed + 2, origin, 10, 10);
    }
}

TEST(packets_agree_at_any_scale_and_over_a_vast_ground)
{
    for (int power = -12; power <= 12; power += 12) {
        double size = pow(10, power);
        start_again();
        soup it = start_soup();
        soup_add_ball(&it, (upk_vec3){0}, 20);
        soup_add_box(&it, (upk_vec3){0.5, 0, 0}, (upk_vec3){1e-4, 4, 4});
        soup_add_box(&it, (upk_vec3){0, -1, 0}, (upk_vec3){1e5, 0.5, 1e5});
        for (size_t i = 0; i < it.count; i++)
            for (int axis = 0; axis < 3; axis++)
                it.corners[i][axis] *= (float)size;
        add_instance((upk_instance_desc){add_soup(it), 1});
        check_bundles(5, (upk_vec3){0}, 2 * size, 20);
    }
}

static bool keep_checks(void *user, uint32_t primitive, upk_vec2 barycentric)
{
    (void)user;
    return (primitive % 2 == 0) == (barycentric.x < 0.3);
}

TEST(packets_agree_on_every_kind_of_shape_and_rule)
{
    static float tube[TUBE_VERTICES][3], heights[33][33];
    uint64_t seed = 8;
    for (int i = 0; i < 33 * 33; i++)
        heights[i / 33][i % 33] = random_between(&seed, -0.3F, 0.3F);
    upk_geometry_desc descs[] = {tube_desc(tube),
                                 tube_desc(tube),
                                 tube_desc(tube),
                                 square_desc(),
                                 {UPK_GEOMETRY_SPHERE, .radius = 1},
                                 {UPK_GEOMETRY_BOX, .half_size = {1, 1, 1}}};
    descs[0].no_tree = true;
    descs[1].cull_back_faces = true;
    descs[2].keep = keep_checks;
    for (upk_id id = 1; id <= 3 * COUNT_OF(descs); id++) {
        matrix transform = random_transform(&seed, 1);
        add_instance(
            (upk_instance_desc){add_geometry(descs[id % COUNT_OF(descs)]), id, id % 2 + 1,
                                transform.m, scatter(&seed, (upk_vec3){0}, 3),
                                .stacking = id == 7 ? UPK_STACKING_ON_TOP : UPK_STACKING_NORMAL});
    }
    upk_geometry ground = add_geometry((upk_geometry_desc){
        UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &(upk_heightfield){heights[0], NULL, 33, 33}});
    add_instance((upk_instance_desc){ground, 100, .position = {-16, -2, -16}});
    add_instance((upk_instance_desc){ground, 101, .position = {-16, -2, -16},
                                     .stacking = UPK_STACKING_DECAL});
    check_bundles(9, (upk_vec3){0}, 5, 30);

    add_instance((upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_PLANE}),
                                     UPK_BLOCKER, .position = {0, -2, 0}});
    assert_ok(upk_scene_set_clip_planes(scene, &(upk_clip_plane){{1, 0, 0}, {-1, 0.2, 0}}, 1));
    assert_ok(upk_scene_commit(scene));
    check_bundles(10, (upk_vec3){0}, 5, 20);
}

TEST(no_ray_of_a_packet_slips_through_a_shared_edge_or_corner)
{
    static float heights[7][7];
    uint64_t seed = 4;
    for (int i = 0; i < 7 * 7; i++)
        heights[i / 7][i % 7] = 0.25F * (float)(i / 7);
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){
            UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &(upk_heightfield){heights[0], NULL, 7, 7}}),
        1});
    for (int round = 0; round < 8; round++) {
        upk_vec3 eye = scatter(&seed, (upk_vec3){3, 10 * pow(10, round), 3}, 4 * pow(10, round));
        for (int i = 0; i < RAYS; i++) {
            int column = i % SIDE, row = i / SIDE;
            upk_vec3 at = {0.5 + column / 8.0, (0.5 + row / 8.0) / 4, 0.5 + row / 8.0};
            upk_vec3 from = round % 2 ? eye : (upk_vec3){at.x, eye.y, at.z};
            rays[i] = (upk_ray){from, towards(from, at)};
        }
        assert_int_equal(check_rays((upk_query){0}), RAYS);
    }
}

TEST(packets_agree_for_rays_that_pass_an_outline_by_less_than_floats_can_tell)
{
    static const float corners[] = {0.1F, 0.2F, 0, 0.9F, 0.7F, 0, 0.3F, 0.9F, 0};
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){.positions = corners, .vertex_count = 3}), 1});
    uint64_t seed = 6;
    for (int i = 0; i < RAYS; i++) {
        double along = random_between(&seed, 0, 1), aside = i % 2 ? 1e-12 : -1e-12;
        upk_vec3 at = {corners[0] + along * ((double)corners[3] - corners[0]),
                       corners[1] + along * ((double)corners[4] - corners[1]) + aside, 1};
        rays[i] = (upk_ray){at, {0, 0, -1}};
    }
    assert_int_equal(check_rays((upk_query){0}), RAYS / 2);
}

TEST(packets_agree_for_rays_that_start_one_behind_another)
{
    uint64_t seed = 7;
    upk_geometry square = add_geometry(square_desc());
    for (upk_id id = 1; id <= 3; id++)
        add_instance((upk_instance_desc){square, id, .transform = scaling(0.02F, 0.02F, 1).m,
                                         .position = {0.02, 0, 3.0 * (double)id}});
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < RAYS; i++) {
            upk_vec3 aim = scatter(&seed, (upk_vec3){0, 0, 1}, round < 2 ? 0.05 : 0.02);
            double z = random_between(&seed, 0, 9),
                   before = round < 2 ? 0 : z - 9; /* where they all meet */
            rays[i] = (upk_ray){{aim.x * before, aim.y * before, z}, aim, round % 2};
        }
        rays[1].origin.x = 1e9; /* beside which the others are sorted as if from one origin */
        assert_true(check_rays((upk_query){0}) > RAYS / 20);
    }
}

static void aim_at_square(void)
{
    add_instance((upk_instance_desc){add_geometry(square_desc()), 1});
    aim_rays(&(uint64_t){1}, FANNING, (upk_vec3){0, 0, 9}, (upk_vec3){0}, 0.5);
}

TEST(a_bad_ray_among_many_keeps_the_hits_before_it_and_leaves_none_after)
{
    aim_at_square();
    const upk_ray good = rays[1000],
                  bad[] = {{{NAN}, {1}}, {{0}, {0}}, {{0}, {INFINITY}}, {{1e300}, {1}}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        rays[1000] = rays[1] = good;
        int place = i % 2 ? 1 : 1000;
        rays[place] = bad[i];
        assert_status(upk_scene_cast(scene, NULL, rays, RAYS, hits, result),
                      i == 1 ? UPK_BAD_RAY : UPK_BAD_COORDINATE);
        for (int ray = 0; ray < RAYS; ray++)
            assert_int_equal(hits[ray].id, ray < place);
    }
}

TEST(rays_are_cast_one_by_one_if_there_is_no_memory_to_sort_them)
{
    aim_at_square();
    assert_non_null(cast_ray(rays->origin, rays->direction));
    size_t before = books.allocations;
    books.fail_at = before + 1;
    assert_int_equal(check_rays((upk_query){0}), RAYS);
    assert_true(books.allocations > before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(packets_agree_among_sheared_and_flattened_soups_near_and_far),
        SCENE_TEST(packets_agree_at_any_scale_and_over_a_vast_ground),
        SCENE_TEST(packets_agree_on_every_kind_of_shape_and_rule),
        SCENE_TEST(no_ray_of_a_packet_slips_through_a_shared_edge_or_corner),
        SCENE_TEST(packets_agree_for_rays_that_pass_an_outline_by_less_than_floats_can_tell),
        SCENE_TEST(packets_agree_for_rays_that_start_one_behind_another),
        SCENE_TEST(a_bad_ray_among_many_keeps_the_hits_before_it_and_leaves_none_after),
        SCENE_TEST(rays_are_cast_one_by_one_if_there_is_no_memory_to_sort_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
