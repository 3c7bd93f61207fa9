#include "tests/support/check.h"

enum {
    WIDTH = 150,
    HEIGHT = 100,
    IDS = 300
};

static upk_id picture[HEIGHT][WIDTH];
static const upk_view plain_view = {WIDTH, HEIGHT};
static const upk_patch whole = {{0, 0, WIDTH, HEIGHT}, .ids = {picture}};
static upk_result *result;

static int set_up(void **state)
{
    (void)state;
    memset(picture, 0, sizeof picture);
    return (int)upk_result_create(NULL, &result);
}

static int tear_down(void **state)
{
    (void)state;
    upk_result_destroy(result);
    return 0;
}

static void pick(upk_query query)
{
    assert_ok(upk_patch_pick(&whole, &plain_view, &query, result));
}

static void paint_blobs(uint64_t *seed)
{
    memset(picture, 0, sizeof picture);
    for (upk_id id = 1; id < IDS; id++) {
        int x = random_below(seed, WIDTH), y = random_below(seed, HEIGHT),
            size = random_below(seed, 90);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            if (pow(i % WIDTH - x, 2) + pow((int)(i / WIDTH) - y, 2) <= size)
                picture[i / WIDTH][i % WIDTH] = id;
    }
}

static void check_against_every_pixel(const upk_query *query, upk_id first_id)
{
    double offsets[IDS], offset;
    size_t count = 0;
    for (int id = 0; id < IDS; id++)
        offsets[id] = INFINITY;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (picture[y][x] && query_holds(query, x, y, &offset)) {
                count += offsets[picture[y][x]] == INFINITY;
                offsets[picture[y][x]] = fmin(offsets[picture[y][x]], offset);
            }
        }
    }
    assert_int_equal(upk_result_count(result), count);
    for (size_t i = 0; i < count; i++) {
        const upk_hit *hit = hit_at(result, i), *before = hit_at(result, i ? i - 1 : 0);
        assert_int_equal(picture[hit->pixel.y][hit->pixel.x], hit->id - first_id);
        assert_true(query_holds(query, hit->pixel.x, hit->pixel.y, &offset));
        assert_near(hit->offset, offsets[hit->id - first_id], 1e-9);
        assert_true(!i || before->offset < hit->offset || before->id < hit->id);
    }
}

TEST(every_shape_finds_what_a_look_at_every_pixel_finds_in_every_layout)
{
    static uint32_t words[HEIGHT * (WIDTH + 3) * 4];
    uint64_t seed = 3;
    for (size_t layout = 0; layout < 12; layout++) {
        upk_encoding encoding = (upk_encoding)(layout % 3);
        size_t stride = layout & 4                    ? 4
                        : encoding == UPK_ENCODING_32 ? 1
                                                      : 2,
               pitch = stride * WIDTH + layout;
        upk_patch patch = {
            whole.rect, layout & 1, .ids = {words, 4 * stride, 4 * pitch}, encoding, {77777, 5}};
        paint_blobs(&seed);
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
            size_t x = i % WIDTH, y = i / WIDTH;
            uint32_t *pixel = words + (patch.bottom_up ? HEIGHT - 1 - y : y) * pitch + x * stride;
            uint32_t id = (uint32_t)picture[y][x], pair[2] = {id ? id : 77777, 5};
            if (encoding == UPK_ENCODING_PAIR && id)
                memcpy(pair, (uint32_t[]){9, id}, sizeof pair);
            memcpy(pixel, pair, encoding == UPK_ENCODING_32 ? 4 : 8);
        }
        const upk_id first_ids[] = {(upk_id)5 << 32, 0, upk_id_pair(9, 0)};
        for (int i = 0; i < 40; i++) {
            upk_vec2 points[8];
            upk_query query = random_query(&seed, i, WIDTH, HEIGHT, points);
            assert_ok(upk_patch_pick(&patch, &plain_view, &query, result));
            check_against_every_pixel(&query, first_ids[encoding]);
        }
    }
}

/* The memory ends with the last id, so that a sanitizer sees any read beyond it. */
static void find_a_lone_pixel_in_each_column(int width, size_t stride, upk_encoding encoding)
{
    const size_t rows = 3, size = encoding == UPK_ENCODING_32 ? 4 : 8,
                 pixels = rows * (size_t)width;
    uint8_t *bytes = calloc((pixels - 1) * stride + size, 1);
    assert_non_null(bytes);
    for (size_t i = 0; i < pixels; i++)
        bytes[i * stride] = 1;
    for (size_t i = 0; i < pixels; i++) {
        upk_patch patch = {{0, 0, width, (int)rows}, width & 1, .ids = {bytes, stride}, encoding};
        upk_query box = {UPK_SHAPE_RECT, .to = {width, (double)rows}};
        bytes[i * stride] = 2;
        assert_ok(upk_patch_pick(&patch, &plain_view, &box, result));
        assert_ids(result, 1, 2);
        bytes[i * stride] = 1;
    }
    free(bytes);
}

TEST(an_area_of_any_width_misses_no_lone_pixel)
{
    for (int width = 1; width <= 100; width++) {
        find_a_lone_pixel_in_each_column(width, 4, UPK_ENCODING_32);
        find_a_lone_pixel_in_each_column(width, 16, UPK_ENCODING_32);
        find_a_lone_pixel_in_each_column(width, 8, UPK_ENCODING_64);
        find_a_lone_pixel_in_each_column(width, 16, UPK_ENCODING_64);
    }
}

TEST(an_area_holds_its_left_and_top_edges_only_as_a_rectangle_and_as_a_lasso)
{
    for (int i = 0; i < 9; i++)
        picture[10 + i / 3][20 + i % 3] = (upk_id)i + 1;
    pick((upk_query){UPK_SHAPE_RECT, {22.5, 12.5}, {20.5, 10.5}});
    assert_ids(result, 1, 2, 4, 5);
    const upk_vec2 corners[] = {{20.5, 10.5}, {22.5, 10.5}, {22.5, 12.5}, {20.5, 12.5}};
    pick((upk_query){UPK_SHAPE_LASSO, .points = corners, .point_count = 4});
    assert_ids(result, 1, 2, 4, 5);
    pick((upk_query){UPK_SHAPE_LASSO, .points = corners, .point_count = 2});
    assert_miss(result);
    pick((upk_query){UPK_SHAPE_RECT, {-1e30, -1e30}, {1e30, 11}});
    assert_ids(result, 1, 2, 3);
}

TEST(a_radius_takes_the_direct_hit_then_the_nearest_pixel)
{
    picture[50][54] = 9;
    picture[53][53] = 2;
    picture[55][55] = 3;
    pick((upk_query){.at = {50.5, 50.5}, .radius = 5});
    assert_ids(result, 9, 2);
    assert_near(hit_at(result, 0)->offset, 4, 0);
    picture[50][51] = 4;
    picture[50][50] = 8;
    pick((upk_query){.at = {50.99, 50.99}, .radius = 1});
    assert_ids(result, 8, 4);
}

static int tens_first(void *user, upk_id id)
{
    ++*(int *)user;
    return (int)(id / 10) - 1;
}

TEST(priority_comes_before_aim_and_is_asked_once_for_each_id)
{
    memcpy(&picture[5][5], (upk_id[]){1, 1, 21, 12, 20}, 5 * sizeof(upk_id));
    int calls = 0;
    upk_query query = {.at = {5.5, 5.5}, .radius = 9, .priority = tens_first, .user = &calls};
    pick(query);
    assert_ids(result, 21, 20, 12, 1);
    assert_int_equal(calls, 4);
    assert_int_equal(hit_at(result, 3)->priority, -1);
    query.top_priority = true;
    pick(query);
    assert_ids(result, 21, 20);
    query.max_hits = 1;
    pick(query);
    assert_ids(result, 21);
}

TEST(window_units_scale_to_pixels_and_a_pointer_outside_finds_nothing)
{
    picture[40][60] = 1;
    picture[40][WIDTH - 1] = 2;
    upk_view view = {WIDTH, HEIGHT, {WIDTH * 1.25, HEIGHT * 1.25}};
    assert_ok(upk_patch_pick(&whole, &view, &(upk_query){.at = {75, 50}}, result));
    assert_ids(result, 1);
    assert_ok(upk_patch_pick(&whole, &view, &(upk_query){.at = {74.99, 50}}, result));
    assert_miss(result);
    assert_ok(
        upk_patch_pick(&whole, &view, &(upk_query){.at = {70.625, 50.625}, .radius = 5}, result));
    assert_near(hit_at(result, 0)->offset, 5, 1e-12);
    assert_ok(upk_patch_pick(&whole, &view, &(upk_query){.at = {188, 50}, .radius = 5}, result));
    assert_miss(result);
    view.viewport = (upk_irect){61, 0, 80, HEIGHT};
    assert_ok(upk_patch_pick(&whole, &view, &(upk_query){.at = {77, 50}, .radius = 5}, result));
    assert_miss(result);
}

TEST(a_list_hides_behind_blockers_unless_it_is_seen_through)
{
    const upk_fragment list[] = {{{1}, 0.7F}, {{~0U, ~0U}, 0.3F},       {{2}, 0.5F},
                                 {{1}, 0.4F}, {{3}, 0.9F, .column = 1}, {{4}, 0.9F, .column = 1}};
    upk_patch patch = {{3, 3, 2, 1}, .fragments = list, .fragment_count = COUNT_OF(list)};
    assert_ok(upk_patch_pick(&patch, &plain_view, &(upk_query){.at = {3, 3}}, result));
    assert_miss(result);
    assert_non_null(upk_result_blocker(result));
    assert_ok(
        upk_patch_pick(&patch, &plain_view, &(upk_query){.at = {3, 3}, .through = true}, result));
    assert_ids(result, 1, 2);
    assert_null(upk_result_blocker(result));
    assert_ok(upk_patch_pick(&patch, &plain_view, &(upk_query){.at = {4, 3}}, result));
    assert_ids(result, 4);
    assert_ok(upk_patch_pick(&patch, &plain_view, &(upk_query){.at = {4, 3}, .ignore = 4}, result));
    assert_ids(result, 3);
    upk_view reversed = {WIDTH, HEIGHT, .reversed_z = true};
    assert_ok(upk_patch_pick(&patch, &reversed, &(upk_query){.at = {3, 3}}, result));
    assert_ids(result, 1);
}

TEST(among_equal_depths_the_last_drawn_is_visible_and_comes_first_when_seen_through)
{
    const float depths[] = {0, 1e-30F, 0.5F, 1};
    for (size_t i = 0; i < 2 * COUNT_OF(depths); i++) {
        upk_view view = {WIDTH, HEIGHT, .reversed_z = i % 2};
        float depth = depths[i / 2], behind = nextafterf(depth, view.reversed_z ? -1 : 2);
        const upk_fragment list[] = {{{2}, depth}, {{5}, depth}, {{3}, depth}, {{1}, behind}};
        upk_patch patch = {{3, 3, 1, 1}, .fragments = list, .fragment_count = COUNT_OF(list)};
        assert_ok(upk_patch_pick(&patch, &view, &(upk_query){.at = {3, 3}}, result));
        assert_ids(result, 3);
        assert_ok(
            upk_patch_pick(&patch, &view, &(upk_query){.at = {3, 3}, .through = true}, result));
        assert_ids(result, 3, 5, 2, 1);
    }
}

TEST(the_first_hit_of_a_radius_is_the_same_when_it_sees_through_many_ties)
{
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        upk_fragment list[80];
        size_t count = 1 + (size_t)random_below(&seed, COUNT_OF(list));
        for (size_t i = 0; i < count; i++) {
            int place = random_below(&seed, 4) * 2 + 1; /* one of the four beside the middle */
            list[i] = (upk_fragment){{1 + (uint32_t)random_below(&seed, 9)},
                                     .primitive = (uint32_t)i,
                                     .column = (uint16_t)(place % 3),
                                     .row = (uint16_t)(place / 3)};
            list[i].depth = random_below(&seed, 2) ? 0.25F : 0.5F;
        }
        upk_patch patch = {{2, 2, 3, 3}, .fragments = list, .fragment_count = count};
        upk_query query = {.at = {3.5, 3.5}, .radius = 1, .ignore = count > 40 ? 4 : UPK_NONE};
        assert_ok(upk_patch_pick(&patch, &plain_view, &query, result));
        upk_hit visible = *hit_at(result, 0);
        query.through = true;
        assert_ok(upk_patch_pick(&patch, &plain_view, &query, result));
        assert_int_equal(hit_at(result, 0)->id, visible.id);
        assert_int_equal(hit_at(result, 0)->primitive, visible.primitive);
    }
}

TEST(a_normal_from_depth_follows_the_face_beside_a_crease_in_every_depth_format)
{
    /* A roof whose ridge runs down the screen between columns 4 and 5, seen from above. */
    matrix projection = orthographic(10, 10, 0, 10, UPK_CLIP_D3D, false);
    upk_view view = {10, 10, .projection = projection.m, .clip = UPK_CLIP_D3D};
    uint32_t ids[100], deep[100];
    uint16_t shallow[100];
    float floats[100];
    for (int i = 0; i < 100; i++) {
        ids[i] = 1;
        floats[i] = (float)(2 + fabs(i % 10 - 4.5)) / 10;
        shallow[i] = (uint16_t)lround(floats[i] * 65535.0);
        deep[i] = (uint32_t)lround(floats[i] * 16777215.0) | 0xAB000000;
    }
    const void *depths[] = {floats, shallow, deep};
    for (int i = 0; i < 6; i++) {
        upk_patch patch = {{0, 0, 10, 10},
                           .ids = {ids},
                           UPK_ENCODING_32,
                           .depths = {depths[i / 2]},
                           (upk_depth_format)(i / 2)};
        double side = i % 2 ? 1 : -1;
        assert_ok(upk_patch_pick(&patch, &view, &(upk_query){.at = {5 + side / 2, 0.5}}, result));
        const upk_hit *hit = hit_at(result, 0);
        assert_vec3(hit->position, side / 2, 4.5, -2.5, 1e-3);
        assert_vec3(hit->normal, side * sqrt(0.5), 0, sqrt(0.5), 1e-3);
        assert_int_equal(hit->estimated, UPK_FIELD_NORMAL);
        assert_int_equal(hit->exact, UPK_FIELD_PIXEL | UPK_FIELD_POSITION | UPK_FIELD_DISTANCE);
    }
}

static double decode_logarithm(void *user, double depth)
{
    return pow(*(double *)user, depth);
}

TEST(a_callback_decodes_depth_and_a_plane_of_normals_is_exact)
{
    matrix projection = perspective(60, 1, 1, 1e6, UPK_CLIP_GL, false);
    double far_plane = 1e6;
    upk_view view = {1,
                     1,
                     .projection = projection.m,
                     .clip = UPK_CLIP_GL,
                     .decode_depth = decode_logarithm,
                     &far_plane};
    upk_patch patch = {{0, 0, 1, 1},
                       .ids = {&(upk_id){1}},
                       .depths = {&(float){0.5F}},
                       .primitives = {&(uint32_t){42}},
                       .normals = {(float[]){0, 3, -4}}};
    assert_ok(upk_patch_pick(&patch, &view, &(upk_query){0}, result));
    assert_vec3(hit_at(result, 0)->position, 0, 0, -1000, 1e-6);
    assert_vec3(hit_at(result, 0)->normal, 0, -0.6, 0.8, 1e-12);
    assert_int_equal(hit_at(result, 0)->primitive, 42);
    assert_int_equal(hit_at(result, 0)->estimated, 0);
}

TEST(bad_queries_and_patches_fail_with_their_cause_and_leave_no_old_hits)
{
    const struct {
        upk_query query;
        upk_patch patch;
        upk_status status;
    } cases[] = {
        {{.at = {NAN, 0}}, whole, UPK_BAD_COORDINATE},
        {{UPK_SHAPE_RECT, .to = {0, INFINITY}}, whole, UPK_BAD_COORDINATE},
        {{UPK_SHAPE_LASSO, .points = &(upk_vec2){NAN, 0}, .point_count = 1},
         whole,
         UPK_BAD_COORDINATE},
        {{UPK_SHAPE_LASSO, .point_count = 3}, whole, UPK_BAD_LASSO},
        {{.radius = -1}, whole, UPK_BAD_RADIUS},
        {{UPK_SHAPE_RECT, .radius = 1}, whole, UPK_BAD_RADIUS},
        {{(upk_shape)7}, whole, UPK_BAD_ENUM},
        {{UPK_SHAPE_RAY}, whole, UPK_BAD_RAY},
        {{UPK_SHAPE_RAY, .ray.direction.x = 1}, whole, UPK_UNSUPPORTED},
        {{UPK_SHAPE_RECT, .inside = true}, whole, UPK_UNSUPPORTED},
        {{.through = true}, whole, UPK_UNSUPPORTED},
        {{.at = {5, 5}, .radius = 2}, {{4, 4, 3, 3}, .ids = {picture}}, UPK_OUTSIDE},
        {{0}, {{0, 0, -1, 1}, .ids = {picture}}, UPK_BAD_PATCH},
        {{0}, {{0, 0, 2, 2}, .ids = {picture, 8, 8}}, UPK_BAD_STRIDE},
        {{0},
         {{0, 0, 1, 1}, .fragments = &(upk_fragment){.row = 1}, .fragment_count = 1},
         UPK_BAD_PATCH},
    };
    picture[0][0] = 1;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pick((upk_query){0});
        assert_status(upk_patch_pick(&cases[i].patch, &plain_view, &cases[i].query, result),
                      cases[i].status);
        assert_null(upk_result_hit(result, 0));
        assert_int_equal(upk_result_ending(result)->outcome, UPK_OUTCOME_LOST);
        assert_status(upk_result_ending(result)->cause, cases[i].status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            every_shape_finds_what_a_look_at_every_pixel_finds_in_every_layout, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            an_area_holds_its_left_and_top_edges_only_as_a_rectangle_and_as_a_lasso, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(a_radius_takes_the_direct_hit_then_the_nearest_pixel,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(priority_comes_before_aim_and_is_asked_once_for_each_id,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            window_units_scale_to_pixels_and_a_pointer_outside_finds_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_list_hides_behind_blockers_unless_it_is_seen_through,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            among_equal_depths_the_last_drawn_is_visible_and_comes_first_when_seen_through, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(
            the_first_hit_of_a_radius_is_the_same_when_it_sees_through_many_ties, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(
            a_normal_from_depth_follows_the_face_beside_a_crease_in_every_depth_format, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(an_area_of_any_width_misses_no_lone_pixel, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_callback_decodes_depth_and_a_plane_of_normals_is_exact,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            bad_queries_and_patches_fail_with_their_cause_and_leave_no_old_hits, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
