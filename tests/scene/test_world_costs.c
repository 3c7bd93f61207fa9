/* Terrain, skins, partial refits and slices cost what they touch. */
#include "tests/scene/steps.h"

enum {
    SIDE = 513,
    VERTICES = SIDE * SIDE,
    BONES = 32,
    CLICKS = 200
};

static float land[SIDE][SIDE][3];
static uint32_t indices[SIDE - 1][SIDE - 1][6];
static const upk_vec3 places[] = {{0, 0, 0}, {5e6, 0, -3e6}};

static upk_geometry_desc make_land(void)
{
    for (uint32_t i = 0; i < VERTICES; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        float *at = land[row][column];
        at[0] = (float)column;
        at[2] = (float)row;
        at[1] = 9 * sinf(at[0] / 30) * sinf(at[2] / 40);
        const uint32_t cell[6] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        if (row + 1 < SIDE && column + 1 < SIDE)
            memcpy(indices[row][column], cell, sizeof cell);
    }
    return (upk_geometry_desc){.positions = land[0][0],
                               .vertex_count = VERTICES,
                               .indices = indices[0][0],
                               .index_count = sizeof indices / sizeof(uint32_t)};
}

static double steps_of_clicks(upk_vec3 at)
{
    upk_view view =
        view_from((upk_vec3){at.x + 60, 90, at.z + 60}, (upk_vec3){at.x + 200, 0, at.z + 200});
    return steps_of_picks(&view, (upk_query){0}, CLICKS);
}

TEST(a_heightfield_costs_the_cells_near_a_ray_or_an_edit_also_far_off_with_a_spike_after_many_edits)
{
    for (int untidy = 0; untidy < 2; untidy++) {
        start_again();
        make_land();
        land[SIDE - 1][0][1] = untidy ? 1e7F : 0;
        upk_heightfield field = {&land[0][0][1], .columns = SIDE, SIDE, sizeof land[0][0]};
        upk_geometry ground =
            add_geometry((upk_geometry_desc){UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field});
        add_instance((upk_instance_desc){ground, 1, .position = places[untidy]});
        uint64_t seed = 1;
        for (int edit = 0; edit < (untidy ? 3000 : 1); edit++) {
            upk_irect one = {random_below(&seed, SIDE), random_below(&seed, SIDE), 1, 1};
            land[one.y][one.x][1] += random_between(&seed, -3, 3);
            take_work();
            assert_ok(upk_scene_refit_region(scene, ground, one));
            assert_ok(upk_scene_commit(scene));
            assert_at_most(take_steps(), 250);
        }
        assert_at_most(steps_of_clicks(places[untidy]), 25);
    }
}

TEST(a_refit_of_a_few_vertices_costs_those_and_leaves_picks_quick)
{
    upk_geometry mesh = add_geometry(make_land());
    add_instance((upk_instance_desc){mesh, 1, .position = places[1]});
    double before = steps_of_clicks(places[1]);
    uint64_t seed = 1;
    for (int edit = 0; edit < 200; edit++) {
        uint32_t vertex = (uint32_t)random_below(&seed, VERTICES);
        land[vertex / SIDE][vertex % SIDE][1] += 2;
        take_work();
        assert_ok(upk_scene_refit_vertices(scene, mesh, &vertex, 1));
        assert_ok(upk_scene_commit(scene));
        if (edit) /* the first makes the table */
            assert_at_most(take_steps(), 250);
    }
    assert_at_most(steps_of_clicks(places[1]), 1.2 * before);
}

TEST(no_slice_reads_much_of_a_mesh_and_the_finished_tree_is_as_good_as_any)
{
    upk_geometry_desc desc = make_land();
    add_instance((upk_instance_desc){add_geometry(desc), 1});
    double at_once = steps_of_clicks(places[0]);
    start_again();
    desc.no_tree = true;
    upk_geometry mesh = add_geometry(desc);
    add_instance((upk_instance_desc){mesh, 1});
    upk_status status;
    double longest = 0, all = 0;
    do {
        take_work();
        status = upk_scene_build(scene, mesh);
        double steps = (double)take_steps();
        if (status == UPK_NOT_YET) /* a test build checks the whole tree at the end */
            longest = fmax(longest, steps);
        all += steps;
    } while (status == UPK_NOT_YET);
    assert_ok(status);
    assert_at_most(longest, all / 20);
    assert_at_most(steps_of_clicks(places[0]), 1.3 * at_once);
}

TEST(a_pick_poses_little_of_one_instance_and_a_commit_reads_no_promised_pose)
{
    static uint8_t joints[VERTICES][2];
    static float weights[VERTICES][2];
    static matrix bones[BONES + 1];
    upk_geometry_desc desc = make_land();
    for (int i = 0; i < VERTICES; i++) {
        int column = i % SIDE;
        float place = (float)(column * BONES) / SIDE;
        joints[i][0] = (uint8_t)place;
        joints[i][1] = (uint8_t)(place + 1);
        weights[i][1] = place - floorf(place);
        weights[i][0] = 1 - weights[i][1];
    }
    for (int i = 0; i <= BONES; i++) {
        bones[i] = scaling(1, 1, 1);
        bones[i].m[13] = 20 * sinf((float)i / 9);
    }
    desc.skin = &(upk_skin){BONES + 1, 2, joints[0], .weights = weights[0]};
    upk_instance_desc posed = {add_geometry(desc), 1, .position = places[1],
                               .pose = {bones->m, .centre = {256, 0, 256}, .radius = 400}};
    for (int i = 0; i < 5000; i++, posed.position.x += 900)
        assert_ok(upk_scene_add_instances(scene, &posed, 1, NULL));
    assert_ok(upk_scene_index(scene));
    assert_at_most(steps_of_clicks(places[1]), 400);
    take_work();
    assert_ok(upk_scene_commit(scene));
    assert_at_most(take_steps(), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(
            a_heightfield_costs_the_cells_near_a_ray_or_an_edit_also_far_off_with_a_spike_after_many_edits),
        SCENE_TEST(a_refit_of_a_few_vertices_costs_those_and_leaves_picks_quick),
        SCENE_TEST(no_slice_reads_much_of_a_mesh_and_the_finished_tree_is_as_good_as_any),
        SCENE_TEST(a_pick_poses_little_of_one_instance_and_a_commit_reads_no_promised_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
