/* Areas that take sprites by their centres, or wholly inside. */
#include "tests/support/check.h"

static const upk_view view = {100, 100};
static upk_sprite things[6];
static upk_masks *masks;
static upk_result *result;

static void get_thing(void *user, size_t index, upk_sprite *sprite)
{
    (void)user;
    *sprite = things[index];
}

/* By a list, by one that watches, and in place. */
static void assert_found(upk_query query, const upk_id *ids, size_t count)
{
    upk_sprites *list;
    assert_ok(upk_sprites_create(&(upk_sprites_desc){masks}, &list));
    for (int watching = 0; watching < 2; watching++) {
        if (watching)
            assert_ok(upk_sprites_watch(list, &view, &query));
        for (size_t i = 0; i < COUNT_OF(things); i++)
            assert_ok(upk_sprites_add(list, &things[i]));
        assert_ok(upk_sprites_pick(list, &view, &query, result));
        check_ids(result, ids, count, __FILE__, __LINE__);
    }
    upk_sprites_destroy(list);
    upk_sprite_array array = {&things->rect, false, COUNT_OF(things), sizeof *things, get_thing,
                              NULL,          masks};
    assert_ok(upk_sprite_array_pick(&array, &view, &query, result));
    check_ids(result, ids, count, __FILE__, __LINE__);
}

static int set_up(void **state)
{
    (void)state;
    static const uint8_t left_half[] = {255, 0};
    upk_mask mask;
    assert_ok(upk_masks_create(NULL, &masks));
    assert_ok(
        upk_masks_add(masks, &(upk_mask_desc){left_half, 2, 1, .format = UPK_FORMAT_ALPHA}, &mask));
    const upk_sprite all[] = {{1, {22, 22, 4, 4}},         {2, {20, 20, 10, 10}},
                              {3, {50, 40, 20, 10}, mask}, {4, {40, 5, 10, 20}},
                              {5, {30, 40, 10, 10}},       {5, {-900, 40, 10, 10}, .layers = 2}};
    memcpy(things, all, sizeof all);
    return (int)upk_result_create(NULL, &result);
}

static int tear_down(void **state)
{
    (void)state;
    upk_result_destroy(result);
    upk_masks_destroy(masks);
    return 0;
}

TEST(a_thing_is_inside_if_no_part_covers_a_pixel_outside_even_off_screen)
{
    upk_query query = {UPK_SHAPE_RECT, {20, 20}, {60, 60}, .inside = true};
    assert_found(query, (upk_id[]){2, 3}, 2);
    query.through = true;
    query.layers = 1;
    assert_found(query, (upk_id[]){1, 2, 3, 5}, 4);
    query.to.x = 59;
    assert_found(query, (upk_id[]){1, 2, 5}, 3);

    /* A notch reaches the one pixel (29, 29). */
    static const upk_vec2 notched[] = {{0, 0},   {99, 0},  {99, 29}, {29, 29},
                                       {29, 30}, {99, 30}, {99, 99}, {0, 99}};
    query = (upk_query){UPK_SHAPE_LASSO, .points = notched, 8, .through = true, .inside = true};
    assert_found(query, (upk_id[]){1, 3, 4}, 3);
    things[3].rect.y = -1;
    assert_found(query, (upk_id[]){1, 3}, 2);
}

TEST(a_sprite_is_taken_by_its_centre_and_unless_that_sees_through_must_show)
{
    upk_query query = {UPK_SHAPE_RECT, {25, 16}, {61, 46}, .centres = true};
    assert_found(query, (upk_id[]){2, 3, 5}, 3);
    query.at = (upk_vec2){24, 15};
    query.to.x = 60;
    query.through = true;
    assert_found(query, (upk_id[]){1, 2, 4, 5}, 4);
    assert_int_equal(hit_at(result, 2)->pixel.x, 45);
}

TEST(a_list_that_has_dropped_far_parts_refuses_inside)
{
    upk_sprites *list;
    upk_query query = {UPK_SHAPE_RECT, {20, 20}, {60, 60}};
    assert_ok(upk_sprites_create(NULL, &list));
    assert_ok(upk_sprites_watch(list, &view, &query));
    query.inside = true;
    assert_status(upk_sprites_pick(list, &view, &query, result), UPK_OUTSIDE);
    upk_sprites_destroy(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_thing_is_inside_if_no_part_covers_a_pixel_outside_even_off_screen, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_sprite_is_taken_by_its_centre_and_unless_that_sees_through_must_show, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(a_list_that_has_dropped_far_parts_refuses_inside, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
