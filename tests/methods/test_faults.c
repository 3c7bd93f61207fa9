/* Ways in which any picker is known to go wrong, tried on each method that runs on the CPU. All get
 * the same things: squares of one world unit, in the plane z = 0 with y downwards. */
#include "tests/support/check.h"

#define SHOW(...) show((const square[]){__VA_ARGS__}, COUNT_OF(((const square[]){__VA_ARGS__})))

enum {
    WIDTH = 64,
    HEIGHT = 48,
    MAX_SQUARES = 8
};

typedef struct square {
    upk_id id;
    int x, y;
} square;

static upk_scene *scene;
static upk_sprites *lists[2]; /* the second is indexed */
static upk_sprite sprites[MAX_SQUARES];
static size_t sprite_count;
static upk_grid *grid;
static upk_result *result;
static matrix lens;
static upk_view view;
static float unit; /* the side of a square */

/* At first a pixel is a unit, and the top left is the world's origin. */
static void look(double width, double height)
{
    lens = orthographic(width * unit, -height * unit, -100 * unit, 100 * unit, UPK_CLIP_GL, false);
    lens.m[12] = -1;
    lens.m[13] = 1;
}

static int set_up(void **state)
{
    (void)state;
    unit = 1;
    look(WIDTH, HEIGHT);
    view = (upk_view){WIDTH, HEIGHT, .projection = lens.m, UPK_CLIP_GL};
    return (int)upk_result_create(NULL, &result);
}

static void clear(void)
{
    upk_scene_destroy(scene);
    upk_grid_destroy(grid);
    for (int i = 0; i < 2; i++)
        upk_sprites_destroy(lists[i]);
    scene = NULL;
    grid = NULL;
    lists[0] = lists[1] = NULL;
}

static int tear_down(void **state)
{
    (void)state;
    clear();
    upk_result_destroy(result);
    return 0;
}

static void show(const square *squares, size_t count)
{
    static float corners[4][3];
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    corners[1][0] = corners[2][1] = corners[3][0] = corners[3][1] = unit;
    clear();
    upk_geometry mesh;
    assert_ok(upk_scene_create(NULL, &scene));
    assert_ok(upk_scene_add_geometry(
        scene, &(upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, corners[0], 0, 4, NULL, indices, 6},
        &mesh));
    assert_ok(upk_grid_create(&(upk_grid_desc){.cell_size = {unit, unit}}, &grid));
    for (int i = 0; i < 2; i++)
        assert_ok(upk_sprites_create(NULL, &lists[i]));

    for (sprite_count = 0; sprite_count < count; sprite_count++) {
        square it = squares[sprite_count];
        upk_rect rect = {(float)it.x * unit, (float)it.y * unit, unit, unit};
        sprites[sprite_count] = (upk_sprite){it.id, rect};
        for (int i = 0; i < 2; i++)
            assert_ok(upk_sprites_add(lists[i], &sprites[sprite_count]));
        assert_ok(upk_grid_place(grid, &(upk_occupant){it.id, {it.x, it.y, 1, 1}}));
        assert_ok(upk_scene_add_instances(
            scene, &(upk_instance_desc){mesh, it.id, .position = {rect.x, rect.y}}, 1, NULL));
    }
    assert_ok(upk_sprites_index(lists[1]));
    assert_ok(upk_scene_commit(scene));
}

static void get_sprite(void *user, size_t index, upk_sprite *sprite)
{
    (void)user;
    *sprite = sprites[index];
}

/* Every method finds just these, of which either may be UPK_NONE. */
static void assert_found(upk_query query, upk_id first, upk_id second)
{
    upk_sprite_array array = {&sprites->rect, false, sprite_count, sizeof *sprites, get_sprite};
    for (int by = 0; by < 5; by++) {
        assert_ok(by < 2    ? upk_sprites_pick(lists[by], &view, &query, result)
                  : by == 2 ? upk_sprite_array_pick(&array, &view, &query, result)
                  : by == 3 ? upk_grid_pick(grid, &view, &query, result)
                            : upk_scene_pick(scene, &view, &query, result));
        check_ids(result, (const upk_id[]){first, second}, (size_t) !!first + !!second, __FILE__,
                  __LINE__);
    }
}

static void assert_under(double x, double y, upk_id id)
{
    assert_found((upk_query){.at = {x, y}}, id, UPK_NONE);
}

TEST(the_first_and_last_rows_are_exact_and_nothing_is_found_beyond_them)
{
    SHOW({1, 0, 0}, {2, 0, 10}, {3, 63, 42}, {4, 63, 43}, {5, 63, 47}, {6, 63, 48}, {7, 0, -1});
    assert_under(0, 0, 1);
    assert_under(0, -0.01, UPK_NONE);
    assert_under(0.99, 10.5, 2);
    assert_under(0, 11, UPK_NONE);
    assert_under(63.99, 47.99, 5);
    assert_under(63, 48, UPK_NONE);
    assert_found((upk_query){UPK_SHAPE_RECT, {60, 43}, {70, 53}}, 4, 5);
}

TEST(a_scaled_window_and_an_offset_viewport_find_their_pixel)
{
    view.window = (upk_vec2){WIDTH * 1.25, HEIGHT * 1.25};
    view.viewport = (upk_irect){32, 4, 32, 40};
    look(32, 40);
    SHOW({1, 16, 20}, {2, 15, 20}, {3, 16, 19}, {4, 0, 20}, {5, -1, 20});
    assert_under(60, 30, 1);
    assert_under(59.9, 30, 2);
    assert_under(60, 29.9, 3);
    assert_under(40, 30, 4);
    assert_under(39.9, 30, UPK_NONE);
}

TEST(large_ids_return_whole_and_differ_by_any_one_bit)
{
    const upk_id ids[] = {70000,      (1 << 23) + 1, 0x01000001,
                          0x80000005, 0xFFFFFFFF,    UPK_BLOCKER - 3};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        for (int bit = 0; bit < 64; bit += 9) {
            upk_id twin = ids[i] ^ (upk_id)1 << bit;
            SHOW({ids[i], 5, 5}, {twin, 6, 5});
            assert_found((upk_query){.at = {5.5, 5.5}, .radius = 2}, ids[i], twin);
        }
    }
}

TEST(a_radius_is_round_and_the_nearest_pixel_wins)
{
    SHOW({1, 23, 23}, {2, 24, 20}, {3, 25, 25});
    assert_found((upk_query){.at = {20.5, 20.5}, .radius = 5}, 2, 1);
}

TEST(the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale)
{
    for (int power = -20; power <= 20; power += 10) {
        unit = ldexpf(1, power);
        look(WIDTH, HEIGHT);
        view.origin = (upk_vec3){300000.0 * unit, -300000.0 * unit};
        SHOW({1, 300007, -299991});
        assert_under(7, 9, 1);
        assert_under(8, 9, UPK_NONE);
        assert_under(7, 8.99, UPK_NONE);
    }
}

TEST(a_mirrored_camera_finds_the_mirrored_pixel)
{
    lens.m[0] *= -1;
    lens.m[12] *= -1;
    SHOW({1, 0, 5});
    assert_under(63, 5, 1);
    assert_under(0, 5, UPK_NONE);
}

TEST(an_orthographic_camera_sees_a_plane_that_is_behind_it)
{
    view.origin.z = -50;
    SHOW({1, 5, 5});
    assert_under(5, 5, 1);
}

TEST(a_ray_finds_the_nearer_thing_whatever_the_depth_convention_and_however_far_the_far_plane)
{
    SHOW({1, 0, 0});
    upk_geometry ball;
    assert_ok(upk_scene_add_geometry(scene, &(upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 2},
                                     &ball));
    assert_ok(upk_scene_add_instances(scene, &(upk_instance_desc){ball, 2, .position = {0, 0, -5}},
                                      1, NULL));
    assert_ok(upk_scene_commit(scene));
    view.origin = (upk_vec3){0.5, 0.5, 5};
    for (int i = 0; i < 12; i++) {
        view.clip = (upk_clip)(UPK_CLIP_GL + i / 4);
        view.reversed_z = i & 1;
        lens = perspective(60, 1, 1, i & 2 ? INFINITY : 1e8, view.clip, i & 1);
        assert_ok(
            upk_scene_pick(scene, &view, &(upk_query){.at = {32, 24}, .through = true}, result));
        assert_ids(result, 1, 2);
        assert_near(hit_at(result, 0)->position.z, 0, 1e-6);
        assert_ok(
            upk_scene_pick(scene, &view, &(upk_query){UPK_SHAPE_RECT, {31, 23}, {33, 25}}, result));
        assert_ids(result, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            the_first_and_last_rows_are_exact_and_nothing_is_found_beyond_them, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_scaled_window_and_an_offset_viewport_find_their_pixel,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(large_ids_return_whole_and_differ_by_any_one_bit, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_radius_is_round_and_the_nearest_pixel_wins, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_mirrored_camera_finds_the_mirrored_pixel, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(an_orthographic_camera_sees_a_plane_that_is_behind_it,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_ray_finds_the_nearer_thing_whatever_the_depth_convention_and_however_far_the_far_plane,
            set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
