/* Small cases whose answers can be seen at a glance. */
#include "tests/support/check.h"

static upk_masks *masks;
static upk_sprites *sprites;
static upk_result *result;
static upk_view view;

enum {
    CORNER = 1 /* 4 x 2, and only its top left pixel counts */
};

static int set_up(void **state)
{
    (void)state;
    static const uint8_t alpha[8] = {255};
    view = (upk_view){64, 64};
    return upk_masks_create(NULL, &masks) ||
           upk_sprites_create(&(upk_sprites_desc){masks}, &sprites) ||
           upk_result_create(NULL, &result) ||
           upk_masks_add(masks, &(upk_mask_desc){alpha, 4, 2, 0, UPK_FORMAT_ALPHA}, &(upk_mask){0});
}

static int tear_down(void **state)
{
    (void)state;
    upk_result_destroy(result);
    upk_sprites_destroy(sprites);
    upk_masks_destroy(masks);
    return 0;
}

static void add(upk_sprite sprite)
{
    assert_ok(upk_sprites_add(sprites, &sprite));
}

static const upk_result *pick(upk_query query)
{
    upk_status status = upk_sprites_pick(sprites, &view, &query, result);
    assert_status(status, upk_result_ending(result)->cause);
    return result;
}

static const upk_result *click(double x, double y)
{
    return pick((upk_query){.at = {x, y}});
}

static const upk_query everything = {UPK_SHAPE_RECT, .to = {64, 64}};

TEST(a_rotation_turns_a_sprite_clockwise_about_its_pivot)
{
    static const upk_ivec2 wanted[4] = {{10, 20}, {13, 20}, {13, 23}, {10, 23}};
    upk_sprite sprite = {1, {10, 20, 4, 2}, CORNER, .pivot = {0, 1}};
    for (int quarters = -4; quarters < 8; quarters++) {
        upk_sprites_clear(sprites);
        sprite.degrees = 90.0 * quarters;
        add(sprite);
        const upk_hit *hit = hit_at(pick(everything), 0);
        assert_memory_equal(&hit->pixel, &wanted[(quarters + 4) % 4], sizeof hit->pixel);
    }
    sprite.degrees = NAN;
    assert_status(upk_sprites_add(sprites, &sprite), UPK_BAD_SPRITE_TRANSFORM);
}

TEST(a_view_that_only_scrolls_is_followed_and_still_checked)
{
    add((upk_sprite){1, {100, 100, 4, 4}});
    assert_miss(click(1, 1));
    view.origin = (upk_vec3){100, 100};
    assert_ids(click(1, 1), 1);
    view.origin.x = NAN;
    assert_status(upk_result_ending(click(1, 1))->cause, UPK_BAD_COORDINATE);
}

TEST(a_sprite_is_turned_before_it_is_transformed)
{
    add((upk_sprite){
        1, {10, 20, 4, 2}, CORNER, .transform = (const float[]){2, 0, 0, 1, 5, 7}, 90, {0, 1}});
    assert_ids(click(31, 27), 1);
    assert_ids(click(32, 27), 1);
    assert_miss(click(30, 27));
    assert_miss(click(31, 28));
}

static void get_turned(void *user, size_t index, upk_sprite *sprite)
{
    *sprite = (upk_sprite){index + 1, *(const upk_rect *)user, .degrees = 45};
}

TEST(a_turned_sprite_that_outgrows_its_bounds_in_an_array_fails_the_pick)
{
    upk_rect square = {20, 20, 20, 20}, around = {15, 15, 30, 30};
    upk_sprite_array array = {&around, .count = 1, .get = get_turned, &square};
    assert_ok(upk_sprite_array_pick(&array, &view, &(upk_query){.at = {30, 17}}, result));
    assert_ids(result, 1);
    assert_ok(upk_sprite_array_pick(&array, &view, &(upk_query){.at = {21, 21}}, result));
    assert_miss(result);
    array.bounds = &square;
    assert_status(upk_sprite_array_pick(&array, &view, &everything, result), UPK_BOUNDS_TOO_SMALL);
}

TEST(a_logical_size_is_fitted_between_bars_that_show_nothing)
{
    add((upk_sprite){1, {-100, -100, 300, 300}});
    add((upk_sprite){2, {15, 7, 1, 1}});
    view.logical = (upk_vec2){16, 8};
    assert_miss(click(30, 15));
    assert_ids(click(30, 16), 1);
    assert_ids(click(59, 44), 1);
    assert_ids(click(60, 44), 2);
    assert_miss(click(60, 48));

    view = (upk_view){128, 32, .window = {64, 16}, .logical = {16, 8}};
    assert_miss(click(15.9, 8));
    assert_ids(click(47, 15), 2);
    view.zoom = 2;
    assert_status(upk_result_ending(click(0, 0))->cause, UPK_BAD_LOGICAL_SIZE);
    view = (upk_view){64, 64, .logical = {16, 0}};
    assert_status(upk_result_ending(click(0, 0))->cause, UPK_BAD_LOGICAL_SIZE);
}

TEST(a_query_whose_shape_was_left_out_is_not_taken_for_a_point)
{
    const upk_query forgetful[] = {
        {.to = {9, 9}}, {.points = &everything.to, 1}, {.ray.direction.z = -1}};
    for (size_t i = 0; i < COUNT_OF(forgetful); i++)
        assert_status(upk_result_ending(pick(forgetful[i]))->cause, UPK_WRONG_SHAPE);
}

TEST(the_id_of_a_result_is_its_best_hits_and_none_for_a_miss_a_blocker_or_a_failure)
{
    add((upk_sprite){1, {0, 0, 20, 20}});
    add((upk_sprite){2, {0, 0, 10, 10}});
    add((upk_sprite){UPK_BLOCKER, {15, 15, 5, 5}});
    assert_int_equal(upk_result_id(pick((upk_query){.at = {5, 5}, .through = true})), 2);
    assert_int_equal(upk_result_id(click(NAN, 5)), UPK_NONE);
    assert_int_equal(upk_result_id(click(16, 16)), UPK_NONE);
    assert_int_equal(upk_result_id(click(30, 30)), UPK_NONE);
    assert_int_equal(upk_result_id(NULL), UPK_NONE);
}

TEST(flips_turn_the_picture_over_with_the_diagonal_first)
{
    static const upk_ivec2 wanted[8] = {{0, 0}, {3, 0}, {0, 1}, {3, 1},
                                        {0, 0}, {1, 0}, {0, 3}, {1, 3}};
    for (uint32_t flips = 0; flips < 8; flips++) {
        upk_sprites_clear(sprites);
        add((upk_sprite){1, flips < 4 ? (upk_rect){0, 0, 4, 2} : (upk_rect){0, 0, 2, 4}, CORNER,
                         flips});
        const upk_hit *hit = hit_at(pick(everything), 0);
        assert_memory_equal(&hit->pixel, &wanted[flips], sizeof hit->pixel);
        assert_near(hit->uv.x, 0.125, 1e-12);
        assert_near(hit->uv.y, 0.25, 1e-12);
    }
}

TEST(sprites_that_abut_on_pixel_centres_neither_overlap_nor_leave_a_crack)
{
    static const float mirror[6] = {-1, 0, 0, -1, 0, 0};
    for (int i = 0; i < 64; i++) {
        float edge = (float)i;
        add(i % 2 ? (upk_sprite){(upk_id)i + 1, {-edge - 1, -edge - 1, 1, 1}, .transform = mirror}
                  : (upk_sprite){(upk_id)i + 1, {edge, edge, 1, 1}, .flips = (uint32_t)i / 2 % 8});
    }
    for (int halves = 3; halves < 24; halves += 2) {
        view.zoom = halves / 2.0;
        for (int pixel = 0; pixel < 64; pixel++)
            assert_ids(pick((upk_query){.at = {pixel, pixel}, .through = true}),
                       (upk_id)((2 * pixel + 1) / halves + 1));
    }
}

TEST(a_higher_order_wins_and_on_a_tie_the_last_drawn)
{
    static const int orders[] = {0, 5, -1, 5, 0};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        add((upk_sprite){i + 1, {0, 0, 9, 9}, .order = orders[i]});
    assert_ids(click(1, 1), 4);
    assert_ids(pick((upk_query){.at = {1, 1}, .through = true}), 4, 2, 5, 1, 3);
}

TEST(blockers_hide_and_ignored_sprites_do_not)
{
    add((upk_sprite){7, {0, 0, 30, 10}});
    add((upk_sprite){UPK_NONE, {0, 0, 10, 10}});
    add((upk_sprite){UPK_BLOCKER, {20, 0, 10, 10}});
    assert_ids(click(5, 5), 7);
    assert_null(upk_result_blocker(result));
    assert_miss(click(25, 5));
    assert_int_equal(upk_result_blocker(result)->primitive, 2);
    assert_ids(pick((upk_query){.at = {25, 5}, .through = true}), 7);
    assert_ids(pick((upk_query){.at = {25, 5}, .radius = 6}), 7);
    assert_miss(pick((upk_query){UPK_SHAPE_RECT, {20, 0}, {40, 40}}));
}

TEST(a_radius_is_round_and_the_nearest_pixel_wins)
{
    add((upk_sprite){1, {14, 10, 1, 1}});
    add((upk_sprite){2, {13, 13, 1, 1}});
    add((upk_sprite){3, {15, 15, 1, 1}});
    assert_ids(pick((upk_query){.at = {10.5, 10.5}, .radius = 5}), 1, 2);
    assert_near(hit_at(result, 0)->offset, 4, 0);
}

TEST(the_window_the_viewport_and_the_origin_place_a_hit)
{
    view = (upk_view){640, 480, {800, 600}, {320, 0, 320, 480}, .origin = {1e6, -50}, .zoom = 2};
    add((upk_sprite){1, {1e6F - 10, 90, 20, 20}});
    assert_ids(click(400, 300), 1);
    assert_int_equal(hit_at(result, 0)->exact,
                     UPK_FIELD_PIXEL | UPK_FIELD_POSITION | UPK_FIELD_PRIMITIVE | UPK_FIELD_UV);
    assert_vec3(hit_at(result, 0)->position, 1e6 + 0.3125, 100.3125, 0, 1e-9);
    assert_miss(click(399, 300));
    assert_miss(click(400, 600));
}

TEST(an_orthographic_camera_works_and_a_perspective_one_is_refused)
{
    matrix lens = orthographic(16, 16, -1, 1, UPK_CLIP_GL, false);
    view = (upk_view){64, 64, .projection = lens.m, UPK_CLIP_GL};
    add((upk_sprite){1, {0, 0, 4, 2}, CORNER});
    assert_ids(click(35, 28), 1);
    assert_miss(click(35, 27));
    assert_miss(click(35, 32));
    matrix deep = perspective(60, 1, 1, 10, UPK_CLIP_GL, false);
    view.projection = deep.m;
    assert_status(upk_result_ending(click(35, 28))->cause, UPK_UNSUPPORTED);
}

TEST(a_list_copies_transforms_and_polygons)
{
    float transform[6] = {1, 0, 0, 1, 20, 0};
    upk_vec2 points[3] = {{0, 0}, {1, 0}, {0, 1}};
    add((upk_sprite){1, {0, 0, 10, 10}, .transform = transform, .points = points, 3});
    memset(transform, 0, sizeof transform);
    memset(points, 0, sizeof points);
    assert_ids(click(22, 2), 1);
    assert_miss(click(28, 8));
}

TEST(a_watching_list_stores_little_and_refuses_other_pixels)
{
    ledger books = {0};
    upk_allocator allocator = ledger_allocator(&books);
    upk_sprites_destroy(sprites);
    assert_ok(upk_sprites_create(&(upk_sprites_desc){.allocator = allocator}, &sprites));
    assert_ok(upk_sprites_watch(sprites, &view, &(upk_query){.at = {40, 0}}));
    for (int i = 0; i < 10000; i++)
        add((upk_sprite){(upk_id)i + 1, {(float)i, 0, 1, 1}});
    assert_true(books.peak_bytes < 4096);
    assert_ids(click(40, 0), 41);
    assert_int_equal(hit_at(result, 0)->primitive, 40);
    assert_status(upk_result_ending(click(41, 0))->cause, UPK_OUTSIDE);
    upk_sprites_clear(sprites);
    assert_miss(click(41, 0));
    upk_sprites_destroy(sprites);
    sprites = NULL;
}

TEST(a_sprite_larger_than_floats_can_bound_is_still_found)
{
    static const float vast[6] = {1e29F, 0, 0, 1e29F};
    for (int i = 0; i < 1024; i++)
        add((upk_sprite){i ? 1 : 2, {i ? 1e20F : -1e20F, -1e20F, 2e20F, 2e20F}, .transform = vast});
    assert_ids(click(1, 1), 2);
    assert_ok(upk_sprites_index(sprites));
    assert_ids(click(1, 1), 2);
}

TEST(clearing_forgets_the_index)
{
    add((upk_sprite){1, {0, 0, 9, 9}});
    assert_ok(upk_sprites_index(sprites));
    upk_sprites_clear(sprites);
    add((upk_sprite){2, {20, 0, 9, 9}});
    assert_miss(click(1, 1));
    assert_ids(click(21, 1), 2);
}

static void get_sprite(void *user, size_t index, upk_sprite *sprite)
{
    *sprite = ((const upk_sprite *)user)[index];
}

/* In a list, and at any place in an array, among good sprites that would otherwise answer. */
static void assert_refused(upk_sprite bad, upk_status wanted)
{
    assert_status(upk_sprites_add(sprites, &bad), wanted);
    assert_miss(pick(everything));
    upk_sprite all[85];
    upk_sprite_array array = {&all->rect, false, COUNT_OF(all), sizeof *all,
                              get_sprite, all,   masks};
    for (size_t place = 0; place < COUNT_OF(all); place++) {
        for (size_t i = 0; i < COUNT_OF(all); i++)
            all[i] = i == place ? bad : (upk_sprite){9, {0, 0, 9, 9}};
        assert_status(upk_sprite_array_pick(&array, &view, &(upk_query){0}, result), wanted);
        assert_int_equal(upk_result_count(result), 0);
        all[place].id = UPK_NONE;
        assert_ok(upk_sprite_array_pick(&array, &view, &(upk_query){0}, result));
        assert_ids(result, 9);
    }
}

TEST(each_fault_in_a_sprite_is_named)
{
    static const upk_rect rects[] = {{40, 40, 0, 9}, {5, 0, -9, 9},   {0, 5, 9, -9},
                                     {NAN, 0, 9, 9}, {0, 40, 9, NAN}, {0, 0, INFINITY, 9}};
    static const float transforms[][6] = {
        {0}, {1, 2, 2, 4}, {1, 0, 0, 1, NAN}, {INFINITY, 0, 0, 1}};
    static const upk_vec2 points[4] = {{0, 0}, {1, 0}, {0, 1}, {NAN, 0}};
    upk_rect rect = {0, 0, 9, 9};
    for (size_t i = 0; i < COUNT_OF(rects); i++)
        assert_refused((upk_sprite){1, rects[i]}, UPK_BAD_SPRITE_RECT);
    for (size_t i = 0; i < COUNT_OF(transforms); i++)
        assert_refused((upk_sprite){1, rect, .transform = transforms[i]}, UPK_BAD_SPRITE_TRANSFORM);
    assert_refused((upk_sprite){1, rect, CORNER + 1}, UPK_UNKNOWN_MASK);
    assert_refused((upk_sprite){1, rect, .flips = 8}, UPK_BAD_ENUM);
    assert_refused((upk_sprite){1, rect, .points = points, 2}, UPK_BAD_POLYGON);
    assert_refused((upk_sprite){1, rect, .points = points, 4}, UPK_BAD_POLYGON);
    assert_refused((upk_sprite){1, rect, .point_count = 3}, UPK_BAD_POLYGON);
}

static void get_numbered(void *user, size_t index, upk_sprite *sprite)
{
    ++*(size_t *)user;
    sprite->id = index + 1;
}

TEST(an_array_of_integers_is_asked_only_about_what_is_near)
{
    upk_irect boxes[100];
    for (int i = 0; i < 100; i++)
        boxes[i] = (upk_irect){10 * i - 500, -3, 5, 5};
    size_t calls = 0;
    upk_sprite_array array = {boxes, true, COUNT_OF(boxes), .get = get_numbered, &calls};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        view.origin.x = boxes[i].x + 4;
        assert_ok(upk_sprite_array_pick(&array, &view, &(upk_query){0}, result));
        assert_ids(result, i + 1);
    }
    assert_true(calls <= 3 * COUNT_OF(boxes));

    array.stride = 12;
    assert_status(upk_sprite_array_pick(&array, &view, &everything, result), UPK_BAD_STRIDE);
    array.get = NULL;
    assert_status(upk_sprite_array_pick(&array, &view, &everything, result), UPK_NULL_ARGUMENT);
}

/* Mostly small, with some of every size, some very far away, and many on one spot. */
static upk_rect crowd_rect(uint64_t *seed)
{
    int kind = random_below(seed, 100);
    float spread = kind < 3 ? 1e25F : kind < 10 ? 1 : 3000, size[2], place[2];
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = kind % 10 ? random_between(seed, 2, 20) : expf(random_between(seed, -3, 12));
        place[axis] = random_between(seed, -spread, spread);
    }
    return (upk_rect){place[0], place[1], size[0], size[1]};
}

TEST(a_crowd_loses_no_sprite_to_the_scan_or_the_index)
{
    static upk_rect rects[9000];
    uint64_t seed = 1;
    size_t calls = 0, hits = 0;
    upk_result *wanted;
    assert_ok(upk_result_create(NULL, &wanted));
    for (size_t count = 1; count <= COUNT_OF(rects); count++) {
        rects[count - 1] = crowd_rect(&seed);
        add((upk_sprite){count, rects[count - 1]});
        if (count == 4096 || count == 7500)
            assert_ok(upk_sprites_index(sprites));
        if (count % 8 && count % 1024 > 1)
            continue;
        upk_vec2 points[8];
        upk_query query = random_query(&seed, random_below(&seed, 4), 64, 64, points);
        query.through = true;
        upk_rect aim = rects[random_below(&seed, (int)count)];
        view.zoom = expf(random_between(&seed, -5, 2));
        view.origin =
            (upk_vec3){aim.x - query.at.x / view.zoom + 1, aim.y - query.at.y / view.zoom + 1};
        upk_sprite_array array = {rects, false, count, .get = get_numbered, &calls};
        assert_ok(upk_sprite_array_pick(&array, &view, &query, wanted));
        assert_int_equal(upk_result_count(pick(query)), upk_result_count(wanted));
        for (size_t i = 0; i < upk_result_count(wanted); i++, hits++)
            assert_int_equal(hit_at(result, i)->id, hit_at(wanted, i)->id);
    }
    assert_true(hits > 10000);
    upk_result_destroy(wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_rotation_turns_a_sprite_clockwise_about_its_pivot, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_view_that_only_scrolls_is_followed_and_still_checked,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_sprite_is_turned_before_it_is_transformed, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            a_turned_sprite_that_outgrows_its_bounds_in_an_array_fails_the_pick, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_logical_size_is_fitted_between_bars_that_show_nothing,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_query_whose_shape_was_left_out_is_not_taken_for_a_point,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            the_id_of_a_result_is_its_best_hits_and_none_for_a_miss_a_blocker_or_a_failure, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(flips_turn_the_picture_over_with_the_diagonal_first, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            sprites_that_abut_on_pixel_centres_neither_overlap_nor_leave_a_crack, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(a_higher_order_wins_and_on_a_tie_the_last_drawn, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(blockers_hide_and_ignored_sprites_do_not, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_radius_is_round_and_the_nearest_pixel_wins, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_window_the_viewport_and_the_origin_place_a_hit, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            an_orthographic_camera_works_and_a_perspective_one_is_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_list_copies_transforms_and_polygons, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_watching_list_stores_little_and_refuses_other_pixels,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_sprite_larger_than_floats_can_bound_is_still_found,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(clearing_forgets_the_index, set_up, tear_down),
        cmocka_unit_test_setup_teardown(each_fault_in_a_sprite_is_named, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_array_of_integers_is_asked_only_about_what_is_near,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_crowd_loses_no_sprite_to_the_scan_or_the_index, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
