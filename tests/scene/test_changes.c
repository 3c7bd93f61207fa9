#include "tests/scene/jumble.h"

static const upk_vec3 down = {0, 0, -1};
static jumble mess;

static void move_some(int count, bool positions_only, uint64_t *seed)
{
    upk_instance handles[JUMBLE_INSTANCES];
    upk_vec3 positions[JUMBLE_INSTANCES];
    matrix transforms[JUMBLE_INSTANCES];
    size_t listed = 0;
    for (int i = 0, first = random_below(seed, JUMBLE_INSTANCES); i < count; i++) {
        int index = (first + i) % JUMBLE_INSTANCES;
        memcpy(transforms[listed].m, mess.instances[index].transform, sizeof(matrix));
        jumble_shake(&mess, index, seed);
        if (positions_only)
            memcpy(mess.instances[index].transform, transforms[listed].m, sizeof(matrix));
        memcpy(transforms[listed].m, mess.instances[index].transform, sizeof(matrix));
        positions[listed] = mess.instances[index].desc.position;
        handles[listed] = mess.instances[index].handle;
        listed += handles[listed] != 0;
    }
    assert_ok(upk_scene_move_instances(
        scene, &(upk_move){handles, listed, positions, positions_only ? NULL : transforms[0].m}));
}

static void change_at_random(uint64_t *seed)
{
    int index = random_below(seed, JUMBLE_INSTANCES), mesh = index % JUMBLE_MESHES,
        act = random_below(seed, 12);
    upk_instance *handle = &mess.instances[index].handle;
    if (act < 7) {
        move_some(act ? 1 + act / 3 : JUMBLE_INSTANCES, index % 2, seed);
    } else if (act == 7) {
        for (int i = 0; i < 3 * JUMBLE_TRIANGLES; i++)
            mess.positions[mesh][i][i % 3] = random_between(seed, -3, 3);
        assert_ok(upk_scene_refit(scene, mess.meshes[mesh], NULL));
    } else if (act == 8 && *handle) {
        mess.instances[index].desc.id = (upk_id)random_below(seed, 60);
        assert_ok(upk_scene_set_id(scene, *handle, mess.instances[index].desc.id));
    } else if (*handle) {
        assert_ok(upk_scene_remove_instances(scene, handle, 1));
        *handle = 0;
    } else {
        assert_ok(upk_scene_add_instances(scene, &mess.instances[index].desc, 1, handle));
    }
}

TEST(answers_stay_right_through_random_moves_removals_additions_and_refits)
{
    uint64_t seed = 1;
    jumble_make(&mess, seed, (upk_vec3){1e5});
    for (int frame = 0; frame < 300; frame++) {
        for (int changes = random_below(&seed, 3); changes >= 0; changes--)
            change_at_random(&seed);
        assert_ok(frame % 97 == 96 ? upk_scene_index(scene) : upk_scene_commit(scene));
        jumble_check_rays(&mess, (uint64_t)frame, 6);
    }
}

TEST(moving_and_picking_allocate_nothing_so_nothing_is_rebuilt)
{
    uint64_t seed = 2;
    size_t warm = 0;
    jumble_make(&mess, seed, (upk_vec3){0});
    for (int frame = 0; frame < 200; frame++) {
        move_some(frame % 50 == 1 ? JUMBLE_INSTANCES : 3, frame % 2, &seed);
        if (frame % 70 == 0)
            assert_ok(upk_scene_refit(scene, mess.meshes[0], NULL));
        assert_ok(upk_scene_commit(scene));
        assert_ok(upk_scene_pick(scene, &mess.view,
                                 &(upk_query){.at = {75, 30}, .radius = 1, .max_hits = 1}, result));
        warm = frame < 60 ? books.allocations : warm;
    }
    assert_int_equal(books.allocations, warm);
}

TEST(bad_geometry_is_refused_with_its_cause)
{
    static const float good[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, nan[9] = {[4] = NAN},
                       huge[9] = {[8] = -INFINITY};
    static const uint32_t beyond[3] = {0, 1, 3};
    const struct {
        upk_geometry_desc desc;
        upk_status status;
    } cases[] = {
        {{UPK_GEOMETRY_TRIANGLES, nan, 0, 3}, UPK_BAD_VERTEX},
        {{UPK_GEOMETRY_POINTS, huge, 0, 3}, UPK_BAD_VERTEX},
        {{UPK_GEOMETRY_TRIANGLES, good, 0, 3, beyond, NULL, 3}, UPK_BAD_INDEX},
        {{UPK_GEOMETRY_LINES, good, 0, 3, NULL, (uint16_t[]){0, 65535}, 2}, UPK_BAD_INDEX},
        {{UPK_GEOMETRY_TRIANGLES, good, 0, 3, beyond, NULL, 2}, UPK_BAD_INDEX_COUNT},
        {{UPK_GEOMETRY_TRIANGLES, good, 0, 3, NULL, NULL, 6}, UPK_BAD_INDEX_COUNT},
        {{UPK_GEOMETRY_TRIANGLES, NULL, 0, 3}, UPK_NULL_ARGUMENT},
        {{UPK_GEOMETRY_TRIANGLES, good, 8, 3}, UPK_BAD_STRIDE},
        {{UPK_GEOMETRY_TRIANGLES, good, 0, 3, .mask = 1}, UPK_BAD_CUT_OUT},
        {{UPK_GEOMETRY_POINTS, good, 0, 3, .width = -1}, UPK_BAD_SIZE},
        {{UPK_GEOMETRY_SPHERE, .radius = NAN}, UPK_BAD_SIZE},
        {{UPK_GEOMETRY_CUSTOM}, UPK_NULL_ARGUMENT},
        {{(upk_geometry_type)99}, UPK_BAD_ENUM},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        upk_geometry geometry = 1;
        assert_status(upk_scene_add_geometry(scene, &cases[i].desc, &geometry), cases[i].status);
        assert_int_equal(geometry, 0);
    }
    add_instance((upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_TRIANGLES}), 1});
    assert_null(cast_ray((upk_vec3){0, 0, 1}, down));
}

TEST(a_bad_batch_or_a_stale_handle_leaves_the_scene_as_it_was)
{
    upk_geometry square = add_geometry(square_desc());
    upk_instance gone = add_instance((upk_instance_desc){square, 9});
    assert_ok(upk_scene_remove_instances(scene, &gone, 1));
    assert_status(
        upk_scene_pick(scene, NULL, &(upk_query){UPK_SHAPE_RAY, .ray.direction = down}, result),
        UPK_NOT_COMMITTED);
    upk_instance kept = add_instance((upk_instance_desc){square, 1}), both[] = {kept, gone},
                 twice[] = {kept, kept};
    upk_vec3 away[] = {{99}, {NAN}};
    matrix transposed = scaling(1, 1, 1), nan = scaling(1, NAN, 1);
    transposed.m[3] = 5;

    assert_status(upk_scene_move_instances(scene, &(upk_move){both, 2, (upk_vec3[]){{99}, {99}}}),
                  UPK_STALE_HANDLE);
    assert_status(upk_scene_move_instances(scene, &(upk_move){twice, 2, away}), UPK_BAD_COORDINATE);
    assert_status(upk_scene_move_instances(scene, &(upk_move){both, 1, away, nan.m}),
                  UPK_BAD_TRANSFORM);
    assert_status(upk_scene_move_instances(scene, &(upk_move){both, 1, away, transposed.m}),
                  UPK_NOT_AFFINE);
    assert_status(upk_scene_remove_instances(scene, both, 2), UPK_STALE_HANDLE);
    assert_status(upk_scene_remove_instances(scene, twice, 2), UPK_STALE_HANDLE);
    assert_status(upk_scene_set_id(scene, gone, 5), UPK_STALE_HANDLE);
    assert_status(upk_scene_set_layers(scene, gone, 2), UPK_STALE_HANDLE);
    assert_status(
        upk_scene_add_instances(
            scene, (upk_instance_desc[]){{square, 2, .position = {0, 0, 0.5}}, {0, 3}}, 2, NULL),
        UPK_STALE_HANDLE);
    assert_status(upk_scene_refit(scene, square, (float[20]){NAN}), UPK_BAD_VERTEX);
    assert_status(upk_scene_remove_geometry(scene, square), UPK_IN_USE);
    assert_status(upk_scene_set_clip_planes(scene, &(upk_clip_plane){0}, 1), UPK_BAD_CLIP_PLANES);
    cast_ray((upk_vec3){0, 0, 1}, down);
    assert_ids(result, 1);

    assert_ok(upk_scene_remove_instances(scene, &kept, 1));
    assert_ok(upk_scene_remove_geometry(scene, square));
    assert_true(add_geometry(square_desc()) != square);
    assert_status(upk_scene_refit(scene, square, NULL), UPK_STALE_HANDLE);
}

TEST(neither_kind_of_handle_passes_for_the_other)
{
    upk_geometry square = add_geometry(square_desc());
    upk_instance instance = add_instance((upk_instance_desc){square, 1});
    assert_status(upk_scene_remove_instances(scene, &square, 1), UPK_STALE_HANDLE);
    assert_status(upk_scene_refit(scene, instance, NULL), UPK_STALE_HANDLE);
}

TEST(a_handle_from_another_scene_is_refused)
{
    upk_scene *other;
    upk_geometry_desc desc = square_desc();
    upk_geometry theirs, ours = add_geometry(desc);
    upk_instance their_instance;
    assert_ok(upk_scene_create(NULL, &other));
    assert_ok(upk_scene_add_geometry(other, &desc, &theirs));
    assert_status(upk_scene_remove_geometry(scene, theirs), UPK_STALE_HANDLE);
    assert_ok(upk_scene_add_instances(other, &(upk_instance_desc){theirs, 1}, 1, &their_instance));
    add_instance((upk_instance_desc){ours, 1});
    assert_status(upk_scene_remove_instances(scene, &their_instance, 1), UPK_STALE_HANDLE);
    upk_scene_destroy(other);
}

TEST(the_entry_that_was_refused_can_be_learnt)
{
    static const float spoilt[4][5] = {[2] = {0, NAN}};
    upk_geometry_desc desc = square_desc();
    upk_geometry square = add_geometry(desc), refused;
    assert_status(upk_scene_refit(scene, square, spoilt[0]), UPK_BAD_VERTEX);
    assert_int_equal(upk_scene_bad_entry(scene), 2);
    desc.indices_16 = (const uint16_t[]){0, 1, 2, 0, 9, 3};
    assert_status(upk_scene_add_geometry(scene, &desc, &refused), UPK_BAD_INDEX);
    assert_int_equal(upk_scene_bad_entry(scene), 4);

    upk_instance_desc descs[] = {
        {square, 1}, {square, 2, .stacking = 3}, {square, 3, .position.y = NAN}};
    upk_instance handles[3];
    assert_status(upk_scene_add_instances(scene, descs, 3, handles), UPK_BAD_ENUM);
    assert_int_equal(upk_scene_bad_entry(scene), 1);
    descs[1] = descs[0];
    assert_status(upk_scene_add_instances(scene, descs, 3, handles), UPK_BAD_COORDINATE);
    assert_int_equal(upk_scene_bad_entry(scene), 2);
    assert_ok(upk_scene_add_instances(scene, descs, 2, handles));
    assert_true(upk_scene_bad_entry(scene) == SIZE_MAX);
    assert_status(
        upk_scene_move_instances(scene, &(upk_move){handles, 2, (upk_vec3[]){{0}, {NAN}}}),
        UPK_BAD_COORDINATE);
    assert_int_equal(upk_scene_bad_entry(scene), 1);
    handles[0] = 0;
    assert_status(upk_scene_remove_instances(scene, handles, 2), UPK_STALE_HANDLE);
    assert_int_equal(upk_scene_bad_entry(scene), 0);
}

TEST(an_instance_keeps_its_layers_when_its_id_changes)
{
    upk_instance instance = add_instance((upk_instance_desc){add_geometry(square_desc()), 1});
    assert_ok(upk_scene_set_layers(scene, instance, 4));
    assert_ok(upk_scene_set_id(scene, instance, 7));
    assert_ok(upk_scene_commit(scene));
    upk_query shot = {UPK_SHAPE_RAY, .ray = {{0, 0, 1}, down}, .layers = 4};
    assert_ok(upk_scene_pick(scene, NULL, &shot, result));
    assert_ids(result, 7);
    shot.layers = 1;
    assert_ok(upk_scene_pick(scene, NULL, &shot, result));
    assert_miss(result);
}

TEST(indices_whose_count_was_left_out_are_refused)
{
    upk_geometry_desc desc = square_desc();
    desc.index_count = 0;
    assert_status(upk_scene_add_geometry(scene, &desc, &(upk_geometry){0}), UPK_BAD_INDEX_COUNT);
}

/* Tries a call until it stops running out of memory. */
#define RETRY(call)                                                                                \
    for (upk_status status; (status = (call)) != UPK_OK; failures++)                               \
    assert_status(status, UPK_NO_MEMORY)

TEST(each_allocation_may_fail_and_the_call_then_works)
{
    static float points[3000];
    static upk_instance_desc descs[100];
    for (int i = 0; i < 3000; i++)
        points[i] = (float)(i % 97) / 97;
    size_t failures = 0;
    for (size_t nth = 1; failures + 1 == nth; nth++) {
        upk_allocator allocator = ledger_allocator(&books);
        upk_geometry cloud;
        upk_view view = flat_view();
        upk_scene_destroy(scene);
        upk_result_destroy(result);
        books.fail_at = books.allocations + nth;
        RETRY(upk_scene_create(&(upk_scene_desc){.allocator = allocator}, &scene));
        RETRY(upk_result_create(&allocator, &result));
        RETRY(upk_scene_add_geometry(
            scene, &(upk_geometry_desc){UPK_GEOMETRY_POINTS, points, 0, 1000}, &cloud));
        for (size_t i = 0; i < COUNT_OF(descs); i++)
            descs[i] = (upk_instance_desc){cloud, i + 1};
        RETRY(upk_scene_add_instances(scene, descs, 90, NULL));
        RETRY(upk_scene_commit(scene));
        RETRY(upk_scene_add_instances(scene, descs + 90, 10, NULL));
        RETRY(upk_scene_commit(scene));
        RETRY(upk_scene_pick(
            scene, &view,
            &(upk_query){UPK_SHAPE_RECT, .to = {99, 99}, .through = true, .inside = true}, result));
        assert_int_equal(upk_result_count(result), COUNT_OF(descs));
    }
    assert_true(failures > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(answers_stay_right_through_random_moves_removals_additions_and_refits),
        SCENE_TEST(moving_and_picking_allocate_nothing_so_nothing_is_rebuilt),
        SCENE_TEST(bad_geometry_is_refused_with_its_cause),
        SCENE_TEST(a_bad_batch_or_a_stale_handle_leaves_the_scene_as_it_was),
        SCENE_TEST(neither_kind_of_handle_passes_for_the_other),
        SCENE_TEST(a_handle_from_another_scene_is_refused),
        SCENE_TEST(the_entry_that_was_refused_can_be_learnt),
        SCENE_TEST(an_instance_keeps_its_layers_when_its_id_changes),
        SCENE_TEST(indices_whose_count_was_left_out_are_refused),
        SCENE_TEST(each_allocation_may_fail_and_the_call_then_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
