/* Instances that follow the camera, and points with a size in the world. Each is held to a plain
 * scene that is built for one view. */
#include "tests/scene/worlds.h"

enum {
    ICONS = 400
};

static upk_instance_desc descs[ICONS];
static matrix transforms[ICONS];

static upk_geometry_desc geometry_of(int kind)
{
    static const float ends[] = {0, 0, 0, 1, 0.3F, 0.5F};
    const upk_geometry_desc kinds[] = {square_desc(),
                                       {UPK_GEOMETRY_SPHERE, .radius = 1},
                                       {UPK_GEOMETRY_BOX, .half_size = {1, 0.3, 0.5}},
                                       {UPK_GEOMETRY_LINES, ends, 0, 2, .width = 5}};
    return kinds[kind % 4];
}

static void make_icons(upk_vec3 origin)
{
    uint64_t seed = 3;
    for (int i = 0; i < ICONS; i++) {
        bool sized = i / 4 % 3 > 0;
        float size = !sized ? 0.5F : i % 50 == 5 ? 60 : 7;
        transforms[i] = scaling(size, size * 1.5F, size);
        transforms[i].m[12] = 2 * size;
        descs[i] = (upk_instance_desc){.id = (upk_id)i + 1,
                                       .transform = transforms[i].m,
                                       {origin.x + random_between(&seed, -30, 30),
                                        origin.y + random_between(&seed, -9, 9),
                                        origin.z + random_between(&seed, -30, 30)},
                                       .stacking = i % 17 ? 0 : UPK_STACKING_ON_TOP,
                                       (upk_facing)(i / 12 % 3),
                                       sized};
    }
}

/* The transform that a renderer would draw it with. Views from view_from never roll. */
static matrix as_drawn(const upk_instance_desc *desc, const upk_view *view)
{
    const float *eye = view->view_matrix;
    float axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; desc->facing && i < 9; i++)
        axes[i / 3][i % 3] = eye[4 * (i % 3) + i / 3];
    if (desc->facing == UPK_FACING_AXIS)
        memcpy(axes[1], (float[]){0, 1, 0, -axes[0][2], 0, axes[0][0]}, 2 * sizeof *axes);
    double unit = 1;
    if (desc->screen_sized && upk_view_unit_size(view, desc->position, &unit))
        unit = 0;
    matrix drawn = {{[15] = 1}};
    for (int i = 0; i < 16; i++)
        for (int axis = 0; axis < 3 && i % 4 < 3; axis++)
            drawn.m[i] += (float)unit * axes[axis][i % 4] * desc->transform[i - i % 4 + axis];
    return drawn;
}

static upk_scene *build(const upk_view *view, upk_instance *handles)
{
    upk_scene *made;
    upk_geometry geometries[4];
    assert_ok(upk_scene_create(NULL, &made));
    for (int i = 0; i < ICONS; i++) {
        upk_geometry_desc shape = geometry_of(i);
        if (i < 4)
            assert_ok(upk_scene_add_geometry(made, &shape, &geometries[i]));
        upk_instance_desc desc = descs[i];
        desc.geometry = geometries[i % 4];
        matrix drawn = view ? as_drawn(&desc, view) : transforms[i];
        desc.transform = drawn.m;
        desc.facing = view ? UPK_FACING_FIXED : desc.facing;
        desc.screen_sized &= !view;
        assert_ok(upk_scene_add_instances(made, &desc, 1, handles ? handles + i : NULL));
    }
    assert_ok(upk_scene_commit(made));
    return made;
}

static size_t list_ids(const upk_scene *from, const upk_view *view, const upk_query *query,
                       upk_id ids[ICONS])
{
    assert_ok(upk_scene_pick(from, view, query, result));
    memset(ids, 0, ICONS * sizeof *ids);
    for (size_t i = 0; i < upk_result_count(result); i++)
        ids[i] = upk_result_ids(result)[i];
    return upk_result_count(result);
}

static void compare_with_plain(const upk_scene *following, const upk_view *view, uint64_t seed)
{
    upk_scene *plain = build(view, NULL);
    size_t found = 0;
    int width = view->window.x > 0 ? (int)view->window.x : view->width;
    for (int i = 0; i < 200; i++) {
        upk_vec2 points[8];
        upk_query query = random_query(&seed, i < 24 ? i : i % 2, width, width * 9 / 16, points);
        query.through = i % 3 == 0;
        query.inside = i < 24 && i % 8 == 2;
        query.find = i < 24 && i % 8 == 3 ? UPK_FIND_VERTICES : UPK_FIND_THINGS;
        upk_id ids[2][ICONS];
        found += list_ids(following, view, &query, ids[0]) > 0;
        list_ids(plain, view, &query, ids[1]);
        assert_memory_equal(ids[0], ids[1], sizeof *ids);
    }
    assert_true(found > 25);
    upk_scene_destroy(plain);
}

TEST(one_scene_of_things_that_follow_the_camera_answers_for_every_view_as_they_are_drawn)
{
    static upk_instance handles[ICONS];
    const upk_vec3 origin = {5e6, 100, -7e6};
    make_icons(origin);
    upk_scene *following = build(NULL, handles);
    matrix flat = orthographic(64, 36, -50, 90, UPK_CLIP_GL, false);
    for (int i = 0; i < 4; i++) {
        upk_view view = view_from(
            (upk_vec3){origin.x + 25 - 17 * i, origin.y + 3 + 4 * i, origin.z + 30 - 12 * i},
            origin);
        view.projection = i == 1 ? flat.m : view.projection;
        view.window = i == 2 ? (upk_vec2){320, 180} : view.window;
        compare_with_plain(following, &view, (uint64_t)i);
        /* All of them move, and so are scanned. */
        for (int j = 0; i >= 1 && j < ICONS; j++)
            descs[j].position.y += 0.5;
        assert_ok(upk_scene_move_instances(
            following, &(upk_move){handles, ICONS, &descs->position, NULL, sizeof *descs}));
        assert_ok(upk_scene_commit(following));
    }
    upk_scene_destroy(following);
}

TEST(an_icon_with_a_mask_is_the_same_pixels_at_any_distance_and_rays_pass_it_by)
{
    static const uint8_t top_left[] = {255, 0, 0, 0};
    upk_masks *masks;
    upk_geometry_desc desc = square_desc();
    assert_ok(upk_masks_create(NULL, &masks));
    assert_ok(upk_masks_add(masks, &(upk_mask_desc){top_left, 2, 2, .format = UPK_FORMAT_ALPHA},
                            &desc.mask));
    upk_scene_destroy(scene);
    assert_ok(upk_scene_create(&(upk_scene_desc){masks}, &scene));
    add_instance((upk_instance_desc){add_geometry(desc), 1, 0, scaling(8, 8, 8).m,
                                     .facing = UPK_FACING_CAMERA, .screen_sized = true});
    for (int far = 1; far <= 1000; far *= 10) {
        upk_view view = view_from((upk_vec3){far, 2 * far, -far}, (upk_vec3){0});
        for (int i = 0; i < 20 * 20; i++) {
            int x = 310 + i % 20, y = 170 + i / 20;
            assert_ok(upk_scene_pick(scene, &view, &(upk_query){.at = {x, y}}, result));
            assert_int_equal(upk_result_id(result), x >= 312 && x < 320 && y >= 172 && y < 180);
        }
    }
    assert_null(cast_ray((upk_vec3){-0.1, 0.1, 5}, (upk_vec3){0, 0, -1}));
    upk_instance_desc bad = {add_cube(), 1, .facing = (upk_facing)3};
    assert_status(upk_scene_add_instances(scene, &bad, 1, NULL), UPK_BAD_ENUM);
    upk_masks_destroy(masks);
}

static int nearest_point_over(float (*points)[3], int count, const upk_view *view, upk_vec2 at,
                              double width)
{
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        upk_vec3 point = {points[i][0], points[i][1], points[i][2]}, place;
        double unit;
        assert_ok(upk_view_project_many(view, &point, 1, 0, &place));
        if (upk_view_unit_size(view, point, &unit) || place.z < 0.01 || place.z >= least ||
            fmax(fabs(place.x - at.x), fabs(place.y - at.y)) > fmax(width / 2 / unit, 0.5))
            continue;
        least = place.z;
        nearest = i;
    }
    return nearest;
}

TEST(points_with_a_size_in_the_world_are_squares_that_shrink_with_distance)
{
    static float points[600][3];
    uint64_t seed = 2;
    for (int i = 0; i < 3 * 600; i++)
        points[i / 3][i % 3] = random_between(&seed, -6, 6);
    upk_geometry_desc desc = {UPK_GEOMETRY_POINTS,   points[0], 0, 600, .width = 0.1F,
                              .width_in_world = true};
    upk_geometry cloud = add_geometry(desc);
    add_instance((upk_instance_desc){cloud, 1});
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        upk_view view = view_from((upk_vec3){1, 2, i % 2 ? 3 : 14}, (upk_vec3){0});
        float width = i < 100 ? 0.1F : 0.9F;
        if (i == 100)
            assert_ok(upk_scene_set_width(scene, cloud, width));
        assert_ok(upk_scene_commit(scene));
        upk_vec2 at = {random_below(&seed, 640) + 0.5, random_below(&seed, 360) + 0.5};
        int wanted = nearest_point_over(points, 600, &view, at, width);
        upk_query queries[] = {{.at = at}, {UPK_SHAPE_BRUSH, at, .radius = 0.6}};
        for (size_t j = 0; j < COUNT_OF(queries); j++) {
            assert_ok(upk_scene_pick(scene, &view, &queries[j], result));
            assert_int_equal(upk_result_count(result) ? (int)hit_at(result, 0)->primitive : -1,
                             wanted);
        }
        hits += wanted >= 0;
    }
    assert_in_range(hits, 60, 250);
    desc.type = UPK_GEOMETRY_LINES;
    assert_status(upk_scene_add_geometry(scene, &desc, &cloud), UPK_BAD_SIZE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(
            one_scene_of_things_that_follow_the_camera_answers_for_every_view_as_they_are_drawn),
        SCENE_TEST(an_icon_with_a_mask_is_the_same_pixels_at_any_distance_and_rays_pass_it_by),
        SCENE_TEST(points_with_a_size_in_the_world_are_squares_that_shrink_with_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
