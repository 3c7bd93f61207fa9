/* Skinned instances, against the same poses given as plain vertices. */
#include "tests/scene/twins.h"

enum {
    BONES = 6,
    ACTORS = 12
};

static float rest[TUBE_VERTICES][3], shifts[2][TUBE_VERTICES][3];
static struct {
    uint8_t joints_8[4], weights_8[4];
    uint16_t joints_16[4], weights_16[4];
    float weights[4];
} influences[TUBE_VERTICES];
static const float *const targets[] = {shifts[0][0], shifts[1][0]};

typedef struct actor {
    matrix bones[BONES];
    float morphs[2];
    float posed[TUBE_VERTICES][3];
} actor;
static actor actors[ACTORS];

/* Weights that do not add up to 1, and a ring that has none. */
static upk_skin make_skin(int format)
{
    for (int i = 0; i < TUBE_VERTICES; i++) {
        int ring = i / 12, bone = ring * (BONES - 1) / TUBE_RINGS,
            share = ring * (BONES - 1) % TUBE_RINGS;
        const int joints[4] = {bone, bone + 1, 0, 200};
        const int weights[4] = {TUBE_RINGS - share, share, ring % 3, 0};
        for (int j = 0; j < 4; j++) {
            influences[i].joints_16[j] = influences[i].joints_8[j] = (uint8_t)joints[j];
            influences[i].weights_8[j] = (uint8_t)(ring ? weights[j] : 0);
            influences[i].weights_16[j] = (uint16_t)(100 * influences[i].weights_8[j]);
            influences[i].weights[j] = (float)influences[i].weights_8[j] / 64;
        }
        memcpy(shifts[0][i], (float[]){rest[i][0], 0, rest[i][2]}, sizeof *rest);
        memcpy(shifts[1][i], (float[]){sinf(3 * rest[i][1]), 0.2F, 0}, sizeof *rest);
    }
    return (upk_skin){BONES,
                      .joints_8 = format == 0 ? influences->joints_8 : NULL,
                      format > 0 ? influences->joints_16 : NULL,
                      sizeof *influences,
                      format == 0 ? influences->weights : NULL,
                      format == 1 ? influences->weights_8 : NULL,
                      format == 2 ? influences->weights_16 : NULL,
                      sizeof *influences,
                      targets,
                      2};
}

static void strike_pose(actor *it, uint64_t *seed)
{
    for (int i = 0; i < BONES; i++) {
        it->bones[i] = random_transform(seed, 0.5F);
        for (int j = 0; j < 15; j += 5)
            it->bones[i].m[j] += 1;
    }
    it->morphs[0] = random_between(seed, -0.5F, 1);
    it->morphs[1] = random_below(seed, 2) ? 0 : random_between(seed, -1, 1);
}

static upk_vec3 pose_by_hand(const actor *it, int vertex)
{
    double p[3], blend[3] = {0}, sum = 0;
    for (int axis = 0; axis < 3; axis++)
        p[axis] = rest[vertex][axis] + (double)it->morphs[0] * shifts[0][vertex][axis] +
                  (double)it->morphs[1] * shifts[1][vertex][axis];
    for (int i = 0; i < 3; i++) {
        const float *m = it->bones[influences[vertex].joints_8[i]].m;
        double weight = influences[vertex].weights[i];
        for (int axis = 0; axis < 3; axis++)
            blend[axis] +=
                weight * (m[axis] * p[0] + m[4 + axis] * p[1] + m[8 + axis] * p[2] + m[12 + axis]);
        sum += weight;
    }
    return sum > 0 ? (upk_vec3){blend[0] / sum, blend[1] / sum, blend[2] / sum}
                   : (upk_vec3){p[0], p[1], p[2]};
}

/* The library's own floats, which are held to the test's arithmetic and to its bounds. */
static void read_pose(upk_geometry geometry, actor *it)
{
    upk_instance alone =
        add_instance((upk_instance_desc){geometry, 1, .pose = {it->bones->m, it->morphs}});
    upk_vec3 least, most, at;
    assert_ok(upk_scene_bounds(scene, alone, &least, &most));
    assert_true(most.x - least.x < 14);
    for (uint32_t i = 0; i < TUBE_VERTICES; i++) {
        assert_ok(upk_scene_vertices(scene, alone, &i, 1, &at));
        check_vec3(at, pose_by_hand(it, (int)i), 1e-6, __FILE__, __LINE__);
        assert_true(at.x >= least.x && at.y >= least.y && at.z >= least.z && at.x <= most.x &&
                    at.y <= most.y && at.z <= most.z);
        memcpy(it->posed[i], (float[]){(float)at.x, (float)at.y, (float)at.z}, sizeof *it->posed);
    }
    assert_ok(upk_scene_remove_instances(scene, &alone, 1));
}

static bool keeps_most(void *user, uint32_t primitive, upk_vec2 weights)
{
    (void)user;
    return primitive % 3 || weights.x < 0.4;
}

static upk_geometry_desc desc_of_kind(int kind)
{
    static float unused[TUBE_VERTICES][3];
    upk_geometry_desc desc = tube_desc(unused);
    desc.positions = rest[0];
    desc.type = kind == 4 ? UPK_GEOMETRY_LINES : kind == 5 ? UPK_GEOMETRY_POINTS : desc.type;
    desc.indices = kind < 4 ? desc.indices : NULL;
    desc.index_count = kind < 4 ? desc.index_count : 0;
    desc.keep = kind == 1 ? keeps_most : NULL;
    desc.cull_back_faces = kind == 2;
    return desc;
}

TEST(a_crowd_in_many_poses_answers_every_query_as_its_posed_vertices_do)
{
    tube_desc(rest);
    uint64_t seed = 1;
    const upk_vec3 origin = {-4e6, 300, 5e6};
    upk_geometry geometries[6];
    upk_instance_desc descs[ACTORS];
    matrix transforms[ACTORS];
    for (int i = 0; i < ACTORS; i++) {
        upk_skin skin = make_skin(i % 3);
        upk_geometry_desc desc = desc_of_kind(i % 6);
        desc.skin = &skin;
        if (i < 6)
            geometries[i] = add_geometry(desc);
        strike_pose(&actors[i], &seed);
        transforms[i] = random_transform(&seed, 1.2F);
        descs[i] = (upk_instance_desc){
            geometries[i % 6],
            i == 3 ? UPK_BLOCKER : 1 + (upk_id)i % 10,
            0,
            transforms[i].m,
            random_place(&seed, origin),
            .pose = {actors[i].bones->m, actors[i].morphs, .radius = i % 4 == 1 ? 9 : 0}};
        add_instance(descs[i]);
    }
    for (uint64_t frame = 0; frame < 4; frame++) {
        for (int i = 0; frame == 2 && i < TUBE_VERTICES; i++)
            rest[i][0] += 0.3F * rest[i][1];
        for (int i = 0; frame == 2 && i < 6; i++)
            assert_ok(upk_scene_refit(scene, geometries[i], NULL));
        upk_scene *plain;
        assert_ok(upk_scene_create(NULL, &plain));
        for (int i = 0; i < ACTORS; i++) {
            strike_pose(&actors[i], &seed);
            read_pose(geometries[i % 6], &actors[i]);
            upk_geometry_desc desc = desc_of_kind(i % 6);
            upk_instance_desc placed = descs[i];
            desc.positions = actors[i].posed[0];
            assert_ok(upk_scene_add_geometry(plain, &desc, &placed.geometry));
            assert_ok(upk_scene_add_instances(plain, &placed, 1, NULL));
        }
        assert_ok(upk_scene_commit(plain));
        assert_ok(upk_scene_commit(scene));
        compare_twins(&(twins){plain, .origin = origin}, frame, 200);
        upk_scene_destroy(plain);
    }
}

static upk_geometry add_skinned_tube(void)
{
    upk_geometry_desc desc = tube_desc(rest);
    upk_skin skin = make_skin(0);
    desc.skin = &skin;
    for (int i = 0; i < 2 * BONES; i++)
        actors[i / BONES].bones[i % BONES] = scaling(1, 1, 1);
    return add_geometry(desc);
}

static const upk_vec3 in_front = {0.1, 0.1, 9}, ahead = {0, 0, -1};

TEST(a_posed_instance_takes_no_memory_for_its_vertices_and_a_new_pose_allocates_nothing)
{
    upk_instance_desc desc = {add_skinned_tube(), 1, .pose = {actors->bones->m}};
    size_t bytes = books.bytes;
    for (int i = 0; i < 1000; i++, desc.position.x += 3)
        assert_ok(upk_scene_add_instances(scene, &desc, 1, NULL));
    assert_ok(upk_scene_commit(scene));
    assert_true(books.bytes - bytes < (size_t)1000 * 1500);
    size_t before = 0;
    for (int i = 0; i < 20; i++) {
        before = i <= 10 ? books.allocations : before;
        for (int bone = 0; bone < BONES; bone++)
            actors->bones[bone].m[14] = (float)(i % 2);
        assert_ok(upk_scene_commit(scene));
        assert_near(cast_ray(in_front, ahead)->position.z, 0.77 + i % 2, 0.02);
    }
    assert_int_equal(books.allocations, before);
}

TEST(a_bad_pose_fails_the_commit_or_the_pick_that_reads_it_and_a_good_one_mends_that)
{
    upk_geometry tube = add_skinned_tube();
    upk_instance read =
        add_instance((upk_instance_desc){tube, 1, .position.x = 9, .pose = {actors->bones->m}});
    upk_instance promised = add_instance(
        (upk_instance_desc){tube, 2, .pose = {actors[1].bones->m, actors[1].morphs, .radius = 3}});
    add_instance((upk_instance_desc){add_cube(), 3, .position.z = -5});
    upk_query ray = {UPK_SHAPE_RAY, .ray = {in_front, ahead}};
    upk_vec3 least, most;
    upk_hit hits[2];
    float *const spoilt[] = {&actors[1].bones[2].m[13], &actors[1].bones[5].m[7],
                             &actors[1].morphs[1]};
    actors[1].morphs[0] = actors[1].morphs[1] = 0;
    for (size_t i = 0; i < COUNT_OF(spoilt); i++) {
        *spoilt[i] = i == 1 ? 1 : NAN;
        assert_status(upk_scene_pick(scene, NULL, &ray, result), UPK_BAD_POSE);
        assert_int_equal(upk_result_count(result), 0);
        const upk_ray rays[2] = {{{9, 0, 9}, ahead}, ray.ray};
        assert_status(upk_scene_cast(scene, NULL, rays, 2, hits, result), UPK_BAD_POSE);
        assert_true(hits[0].id == 1 && hits[1].id == UPK_NONE);
        assert_status(upk_scene_bounds(scene, promised, &least, &most), UPK_BAD_POSE);
        assert_ok(upk_scene_bounds(scene, read, &least, &most));
        *spoilt[i] = 0;
    }
    actors->bones[3].m[0] = INFINITY;
    assert_status(upk_scene_commit(scene), UPK_BAD_POSE);
    assert_status(upk_scene_pick(scene, NULL, &ray, result), UPK_NOT_COMMITTED);
    actors->bones[3].m[0] = 1;
    assert_ok(upk_scene_commit(scene));
    assert_int_equal(cast_ray(in_front, ahead)->id, 2);
    assert_status(upk_scene_set_geometry(scene, read, tube, &(upk_pose){.radius = -1}),
                  UPK_BAD_POSE);
}

TEST(a_bad_skin_is_refused_with_its_cause_and_its_vertex)
{
    upk_geometry geometry;
    upk_geometry_desc desc = tube_desc(rest);
    upk_skin skin;
    desc.skin = &skin;
    const upk_status causes[] = {UPK_BAD_JOINT,  UPK_BAD_WEIGHT, UPK_BAD_WEIGHT, UPK_BAD_VERTEX,
                                 UPK_BAD_STRIDE, UPK_BAD_SKIN,   UPK_BAD_SKIN,   UPK_BAD_SKIN};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        skin = make_skin(0);
        influences[77].weights[3] = (const float[8]){0.5F, NAN, -1}[i];
        shifts[1][77][2] = i == 3 ? NAN : 0;
        skin.weight_stride = i == 4 ? 12 : skin.weight_stride;
        skin.weights_8 = i == 5 ? influences->weights_8 : NULL;
        skin.influences = i == 6 ? 65537 : 0;
        desc.no_tree = i == 7;
        assert_status(upk_scene_add_geometry(scene, &desc, &geometry), causes[i]);
        assert_int_equal(upk_scene_bad_entry(scene), i < 4 ? 77 : SIZE_MAX);
    }
    desc.no_tree = false;
    upk_status status = UPK_NO_MEMORY;
    for (size_t fail_at = 1; status; fail_at++) {
        books.fail_at = books.allocations + fail_at;
        status = upk_scene_add_geometry(scene, &desc, &geometry);
        assert_int_equal(status, books.allocations >= books.fail_at ? UPK_NO_MEMORY : UPK_OK);
    }
}

TEST(an_instance_changes_its_geometry_and_keeps_its_handle_and_its_pose)
{
    upk_geometry tube = add_skinned_tube(), other = add_skinned_tube(), cube = add_cube();
    for (int bone = 0; bone < BONES; bone++)
        actors->bones[bone].m[14] = 2;
    upk_instance it = add_instance((upk_instance_desc){tube, 1, .pose = {actors->bones->m}});
    const struct {
        upk_geometry geometry;
        const upk_pose *pose;
        double z;
    } steps[] = {{other, NULL, 2.77},
                 {cube, NULL, 0.5},
                 {other, NULL, 0.77},
                 {other, &(const upk_pose){actors->bones->m}, 2.77}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_ok(upk_scene_set_geometry(scene, it, steps[i].geometry, steps[i].pose));
        assert_ok(upk_scene_commit(scene));
        assert_near(cast_ray(in_front, ahead)->position.z, steps[i].z, 0.02);
        assert_int_equal(hit_at(result, 0)->instance, it);
    }
    assert_ok(upk_scene_remove_geometry(scene, tube));
    assert_status(upk_scene_remove_geometry(scene, other), UPK_IN_USE);
    assert_status(upk_scene_set_geometry(scene, it, tube, NULL), UPK_STALE_HANDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_crowd_in_many_poses_answers_every_query_as_its_posed_vertices_do),
        SCENE_TEST(
            a_posed_instance_takes_no_memory_for_its_vertices_and_a_new_pose_allocates_nothing),
        SCENE_TEST(a_bad_pose_fails_the_commit_or_the_pick_that_reads_it_and_a_good_one_mends_that),
        SCENE_TEST(a_bad_skin_is_refused_with_its_cause_and_its_vertex),
        SCENE_TEST(an_instance_changes_its_geometry_and_keeps_its_handle_and_its_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
