/* Meshes with no tree, heightfields and arrays, each against plain instances of plain meshes. */
#include "tests/scene/twins.h"

static const upk_vec3 far_off = {6e6, -200, -3e6};

static void add_to_both(upk_scene *plain, upk_geometry_desc own, upk_geometry_desc plain_desc,
                        upk_instance_desc placed, upk_geometry geometries[2])
{
    placed.geometry = geometries[0] = add_geometry(own);
    add_instance(placed);
    assert_ok(upk_scene_add_geometry(plain, &plain_desc, &geometries[1]));
    placed.geometry = geometries[1];
    assert_ok(upk_scene_add_instances(plain, &placed, 1, NULL));
    assert_ok(upk_scene_commit(plain));
}

/* No tree */

TEST(a_mesh_with_no_tree_answers_as_one_with_a_tree_however_its_vertices_move)
{
    enum {
        MESHES = 10
    };
    static float positions[TUBE_VERTICES][3];
    upk_scene *plain;
    assert_ok(upk_scene_create(NULL, &plain));
    upk_geometry geometries[MESHES][2];
    uint64_t seed = 1;
    for (int i = 0; i < MESHES; i++) {
        upk_geometry_desc desc = tube_desc(positions);
        desc.type = i == 3 ? UPK_GEOMETRY_LINES : i == 4 ? UPK_GEOMETRY_POINTS : desc.type;
        desc.width = 3;
        desc.index_count = i == 5 ? 60 : i == 4 || i == 6 ? 0 : desc.index_count;
        desc.indices = desc.index_count ? desc.indices : NULL;
        upk_geometry_desc own = desc;
        own.no_tree = i < 8;
        matrix transform = random_transform(&seed, 1.5F);
        add_to_both(
            plain, own, desc,
            (upk_instance_desc){0, (upk_id)i + 1, 0, transform.m, random_place(&seed, far_off)},
            geometries[i]);
    }
    for (uint64_t round = 0; round < 4; round++) {
        compare_twins(&(twins){plain, .origin = far_off}, round, 160);
        uint32_t moved[20];
        for (size_t i = 0; i < COUNT_OF(moved); i++) {
            moved[i] = (uint32_t)random_below(&seed, TUBE_VERTICES);
            positions[moved[i]][i % 3] += random_between(&seed, -3, 3);
        }
        for (int i = 0; i < MESHES; i++) {
            while (round == 2 && i % 2 && upk_scene_build(scene, geometries[i][0]) == UPK_NOT_YET)
                continue;
            assert_ok(round == 1 ? upk_scene_refit(scene, geometries[i][0], NULL)
                                 : upk_scene_refit_vertices(scene, geometries[i][0], moved, 20));
            assert_ok(upk_scene_refit(plain, geometries[i][1], NULL));
        }
        assert_ok(upk_scene_commit(scene));
        assert_ok(upk_scene_commit(plain));
    }
    upk_scene_destroy(plain);
}

TEST(a_tree_that_is_built_in_slices_answers_alike_through_failures_and_a_restart)
{
    soup it = start_soup();
    for (int i = 0; i < 3; i++)
        soup_add_ball(&it, (upk_vec3){2.5 * i - 2.5, 0, 0}, 60);
    for (int i = 0; i < 9000; i++)
        soup_add(&it, (upk_vec3){0, 2, 0}, (upk_vec3){0.01, 2, 0}, (upk_vec3){0, 2.01, 0});
    soup_add(&it, (upk_vec3){-9e4, -2, 9e4}, (upk_vec3){9e4, -2, 9e4}, (upk_vec3){0, -2, -1e6});
    upk_geometry_desc desc = {.positions = it.corners[0], .vertex_count = it.count}, own = desc;
    own.no_tree = true;
    upk_scene *plain;
    upk_geometry geometries[2];
    assert_ok(upk_scene_create(NULL, &plain));
    add_to_both(plain, own, desc, (upk_instance_desc){0, 1, 0, scaling(3, 3, 3).m}, geometries);
    compare_twins(&(twins){plain}, 1, 16);

    int slices = 0, failures = 0;
    for (upk_status status = UPK_NOT_YET; status; slices++) {
        books.fail_at = slices % 2 ? 0 : books.allocations + 1 + (size_t)slices % 5;
        status = upk_scene_build(scene, geometries[0]);
        assert_true(!status || status == UPK_NOT_YET || status == UPK_NO_MEMORY);
        failures += status == UPK_NO_MEMORY;
        books.fail_at = 0;
        if (slices != 7)
            continue;
        for (size_t i = 0; i < 999; i++)
            it.corners[i][1] += 0.5F;
        assert_ok(upk_scene_refit(scene, geometries[0], NULL));
        assert_ok(upk_scene_refit(plain, geometries[1], NULL));
    }
    assert_true(slices > 15 && failures > 3);
    it.corners[5000][0] = 4;
    assert_ok(upk_scene_refit_vertices(scene, geometries[0], &(uint32_t){5000}, 1));
    assert_ok(upk_scene_refit(plain, geometries[1], NULL));
    assert_ok(upk_scene_commit(scene));
    assert_ok(upk_scene_commit(plain));
    compare_twins(&(twins){plain}, 3, 64);
    upk_scene_destroy(plain);

    it.corners[7][1] = NAN;
    assert_status(upk_scene_refit_vertices(scene, geometries[0], (uint32_t[]){1, 7}, 2),
                  UPK_BAD_VERTEX);
    assert_int_equal(upk_scene_bad_entry(scene), 7);
    assert_status(upk_scene_refit_vertices(scene, geometries[0], &(uint32_t){999999}, 1),
                  UPK_BAD_INDEX);
    assert_status(upk_scene_add_geometry(scene, &own, geometries), UPK_BAD_VERTEX);
}

/* Heightfields */

enum {
    COLUMNS = 38,
    ROWS = 27,
    CELLS = (COLUMNS - 1) * (ROWS - 1)
};

static struct {
    uint16_t whole;
    float height;
} samples[ROWS][COLUMNS + 1];
static float field_positions[ROWS * COLUMNS][3];
static uint32_t field_indices[2][6 * CELLS];
static uint8_t holes[CELLS];

static void set_heights(upk_irect region, uint64_t *seed, int most)
{
    for (int y = region.y; y < region.y + region.height; y++) {
        for (int x = region.x; x < region.x + region.width && x < COLUMNS; x++) {
            int height = x < 9 && most < 50 ? 10 : random_below(seed, most);
            samples[y][x].height = samples[y][x].whole = (uint16_t)height;
            memcpy(field_positions[y * COLUMNS + x], (float[]){(float)x, (float)height, (float)y},
                   sizeof *field_positions);
        }
    }
}

static upk_geometry_desc triangles_of_field(bool other_diagonal)
{
    uint32_t *indices = field_indices[other_diagonal];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t a = cell + cell / (COLUMNS - 1), b = a + 1, c = a + COLUMNS, d = c + 1;
        const uint32_t cut[2][6] = {{a, c, b, b, c, d}, {a, c, d, a, d, b}};
        memcpy(indices + 6 * (size_t)cell, cut[other_diagonal], sizeof *cut);
    }
    return (upk_geometry_desc){.positions = field_positions[0],
                               .vertex_count = (size_t)ROWS * COLUMNS,
                               .indices = indices,
                               .index_count = (size_t)6 * CELLS};
}

static upk_heightfield field_of(int kind)
{
    return (upk_heightfield){kind ? NULL : &samples[0]->height,
                             kind ? &samples[0]->whole : NULL,
                             COLUMNS,
                             ROWS,
                             sizeof **samples,
                             sizeof *samples,
                             NULL,
                             kind};
}

TEST(a_heightfield_answers_every_query_as_its_triangles_do_as_it_is_reshaped)
{
    uint64_t seed = 1;
    set_heights((upk_irect){0, 0, COLUMNS, ROWS}, &seed, 30);
    upk_scene *plain;
    assert_ok(upk_scene_create(NULL, &plain));
    upk_geometry geometries[2][2];
    for (int i = 0; i < 2; i++) {
        upk_heightfield field = field_of(i);
        matrix transform = i ? random_transform(&seed, 0.2F) : scaling(0.5F, 0.05F, 0.5F);
        add_to_both(plain, (upk_geometry_desc){UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field},
                    triangles_of_field(i),
                    (upk_instance_desc){
                        0,
                        (upk_id)i + 1,
                        0,
                        transform.m,
                        {far_off.x - 9 + 9 * i, far_off.y - 3 + 3 * i, far_off.z - 7 + 7 * i}},
                    geometries[i]);
    }
    for (uint64_t round = 0; round < 4; round++) {
        compare_twins(&(twins){plain, .origin = far_off}, round, 200);
        upk_irect region = {8 + 9 * (int)round, 4 * (int)round, 1 + 2 * (int)round, 1 + (int)round};
        set_heights(region, &seed, 200);
        for (int i = 0; i < 2; i++) {
            assert_ok(upk_scene_refit_region(scene, geometries[i][0], region));
            assert_ok(upk_scene_refit(plain, geometries[i][1], NULL));
        }
        assert_ok(upk_scene_commit(scene));
        assert_ok(upk_scene_commit(plain));
    }
    upk_scene_destroy(plain);
}

TEST(a_hit_on_a_heightfield_has_its_cell_and_none_is_in_a_hole_or_slips_through_an_edge)
{
    uint64_t seed = 1;
    set_heights((upk_irect){0, 0, COLUMNS, ROWS}, &seed, 30);
    for (int cell = 0; cell < CELLS; cell++)
        holes[cell] = cell % 10 == 4;
    upk_heightfield field = field_of(0);
    field.holes = holes;
    add_instance((upk_instance_desc){
        add_geometry((upk_geometry_desc){UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field}), 1});
    size_t whole = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        int x = cell % (COLUMNS - 1), z = cell / (COLUMNS - 1);
        const upk_hit *hit = cast_ray((upk_vec3){x + 0.25, 99, z + 0.5}, (upk_vec3){0, -1, 0});
        assert_int_equal(!hit, holes[cell]);
        if (!hit)
            continue;
        whole++;
        assert_true(hit->cell.x == x && hit->cell.y == z && hit->primitive == 2 * (uint32_t)cell);
        assert_near(hit->uv.x + 10 * hit->uv.y, 5.25, 1e-9);
        assert_near(cast_ray((upk_vec3){x, 99, z}, (upk_vec3){0, -1, 0})->position.y,
                    samples[z][x].height, 1e-9);
    }
    assert_true(whole < CELLS - 50);
    upk_view view = view_from((upk_vec3){18, 90, 14}, (upk_vec3){18, 0, 13});
    upk_query all = {UPK_SHAPE_RECT, .to = {640, 360}, .through = true, .find = UPK_FIND_FACES};
    assert_ok(upk_scene_pick(scene, &view, &all, result));
    assert_int_equal(upk_result_elements(result, 0)->count, 2 * whole);
}

TEST(a_bad_heightfield_is_refused_with_its_cause)
{
    uint64_t seed = 1;
    set_heights((upk_irect){0, 0, COLUMNS, ROWS}, &seed, 30);
    upk_heightfield field = field_of(0);
    upk_geometry_desc desc = {UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field};
    upk_geometry good = add_geometry(desc), geometry;
    samples[3][5].height = NAN;
    assert_status(upk_scene_add_geometry(scene, &desc, &geometry), UPK_BAD_HEIGHT);
    assert_status(upk_scene_refit_region(scene, good, (upk_irect){-9, -9, INT32_MAX, 13}),
                  UPK_BAD_HEIGHT);
    assert_int_equal(upk_scene_bad_entry(scene), 3 * COLUMNS + 5);
    assert_ok(upk_scene_refit_region(scene, good, (upk_irect){6, 0, 9, 9}));
    assert_status(upk_scene_refit(scene, good, NULL), UPK_BAD_HEIGHT);
    assert_status(upk_scene_refit_region(scene, add_cube(), (upk_irect){0}), UPK_BAD_HEIGHTFIELD);
    field.pitch = 100;
    assert_status(upk_scene_add_geometry(scene, &desc, &geometry), UPK_BAD_STRIDE);
    field.rows = 1;
    assert_status(upk_scene_add_geometry(scene, &desc, &geometry), UPK_BAD_HEIGHTFIELD);
    desc.heightfield = NULL;
    assert_status(upk_scene_add_geometry(scene, &desc, &geometry), UPK_BAD_HEIGHTFIELD);
}

/* Arrays */

enum {
    ENTRIES = 700
};

static struct {
    matrix transform;
    upk_id id;
    float position[3];
} entries[ENTRIES];

static void add_array_as_instances(upk_scene *plain, upk_geometry_desc desc,
                                   upk_instance_array *array)
{
    upk_geometry geometry;
    array->geometry = add_geometry(desc);
    assert_ok(upk_scene_add_geometry(plain, &desc, &geometry));
    for (size_t i = 0; i < array->count; i++) {
        const float *at = entries[i].position;
        upk_instance_desc placed = {geometry, array->ids ? entries[i].id : array->first_id + i,
                                    .position = array->origin};
        if (array->transforms)
            placed.transform = entries[i].transform.m;
        else
            placed.position = (upk_vec3){array->origin.x + at[0], array->origin.y + at[1],
                                         array->origin.z + at[2]};
        assert_ok(upk_scene_add_instances(plain, &placed, 1, NULL));
    }
    assert_ok(upk_scene_commit(plain));
}

TEST(arrays_that_are_picked_in_place_answer_as_instances_do_among_the_scenes_own)
{
    static const float ends[] = {0, 0, 0, 0.5F, 0.7F, 0};
    static float tube[TUBE_VERTICES][3];
    uint64_t seed = 1;
    for (int i = 0; i < ENTRIES; i++) {
        entries[i].transform = random_transform(&seed, 0.4F);
        entries[i].id = i % 50 == 7 ? UPK_BLOCKER : (upk_id)(i % 650);
        for (int axis = 0; axis < 3; axis++) {
            entries[i].transform.m[12 + axis] = random_between(&seed, -12, 12);
            entries[i].position[axis] = random_between(&seed, -12, 12);
        }
    }
    upk_scene *plain;
    assert_ok(upk_scene_create(NULL, &plain));
    upk_geometry geometries[2];
    for (int i = 0; i < 6; i++) {
        upk_geometry_desc desc = tube_desc(tube);
        add_to_both(plain, desc, desc,
                    (upk_instance_desc){0, 1 + (upk_id)i * 200,
                                        .position = random_place(&seed, far_off),
                                        .facing = (upk_facing)(i % 3)},
                    geometries);
    }
    upk_instance_array arrays[] = {
        {0, ENTRIES, NULL, entries->transform.m, sizeof *entries, far_off, &entries->id,
         sizeof *entries},
        {0, 640, entries->position, NULL, sizeof *entries, far_off, .first_id = 2000},
        {0,
         70,
         entries->position,
         NULL,
         sizeof *entries,
         {far_off.x + 1, far_off.y, far_off.z},
         .first_id = 3000}};
    add_array_as_instances(plain, (upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {1, 2, 1}},
                           arrays);
    add_array_as_instances(plain, (upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 0.4},
                           arrays + 1);
    add_array_as_instances(plain, (upk_geometry_desc){UPK_GEOMETRY_LINES, ends, 0, 2, .width = 7},
                           arrays + 2);
    for (uint64_t round = 0; round < 2; round++)
        compare_twins(&(twins){plain, arrays, 3, far_off, true}, round, 300);
    upk_scene_destroy(plain);
}

TEST(an_entry_has_no_handle_and_a_bad_one_fails_the_pick_unless_it_is_unused)
{
    float positions[3][3] = {{0, 0, 1}, {0, 0, -1}, {9, 0, 0}};
    upk_id ids[3] = {5, 6, 7};
    upk_instance_array array = {add_cube(), 3, positions[0], .ids = ids};
    add_instance((upk_instance_desc){array.geometry, 9, .position.x = 50});
    upk_instance own = add_instance((upk_instance_desc){array.geometry, 8});
    upk_query ray = {UPK_SHAPE_RAY, .ray = {{0, 0, 9}, {0, 0, -1}}, .through = true};
    upk_status status = UPK_NO_MEMORY;
    for (size_t fail_at = 1; status; fail_at++) {
        books.fail_at = books.allocations + fail_at % 4;
        status = upk_scene_pick_arrays(scene, &array, 1, NULL, &ray, result);
        assert_true(!status || status == UPK_NO_MEMORY);
    }
    assert_ids(result, 5, 8, 6);
    assert_true(!hit_at(result, 0)->instance && hit_at(result, 1)->instance == own);
    assert_false(hit_at(result, 0)->exact & UPK_FIELD_INSTANCE);
    size_t before = books.allocations;
    books.fail_at = 0;
    assert_ok(upk_scene_pick_arrays(scene, &array, 1, NULL, &ray, result));
    assert_int_equal(books.allocations, before);

    positions[2][1] = NAN;
    assert_status(upk_scene_pick_arrays(scene, &array, 1, NULL, &ray, result), UPK_BAD_COORDINATE);
    ids[2] = UPK_NONE;
    assert_ok(upk_scene_pick_arrays(scene, &array, 1, NULL, &ray, result));
    array.stride = 8;
    assert_status(upk_scene_pick_arrays(scene, &array, 1, NULL, &ray, result), UPK_BAD_STRIDE);
    array.transforms = array.positions;
    assert_status(upk_scene_pick_arrays(scene, &array, 1, NULL, &ray, result), UPK_BAD_ARRAY);
    array.geometry = own;
    assert_status(upk_scene_pick_arrays(scene, &array, 1, NULL, &ray, result), UPK_STALE_HANDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_mesh_with_no_tree_answers_as_one_with_a_tree_however_its_vertices_move),
        SCENE_TEST(a_tree_that_is_built_in_slices_answers_alike_through_failures_and_a_restart),
        SCENE_TEST(a_heightfield_answers_every_query_as_its_triangles_do_as_it_is_reshaped),
        SCENE_TEST(
            a_hit_on_a_heightfield_has_its_cell_and_none_is_in_a_hole_or_slips_through_an_edge),
        SCENE_TEST(a_bad_heightfield_is_refused_with_its_cause),
        SCENE_TEST(arrays_that_are_picked_in_place_answer_as_instances_do_among_the_scenes_own),
        SCENE_TEST(an_entry_has_no_handle_and_a_bad_one_fails_the_pick_unless_it_is_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
