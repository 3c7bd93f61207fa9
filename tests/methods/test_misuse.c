/* A caller's slips, which no method may answer with a crash. */
#include "tests/methods/sample.h"

#include <underpick/backend.h>

TEST(every_method_refuses_a_missing_query_or_result_and_drops_its_old_hits)
{
    const upk_query all = {UPK_SHAPE_RECT, .to = {SAMPLE_WIDTH, SAMPLE_HEIGHT}};
    sample *things = sample_create(1, (upk_vec2){0});
    upk_result *result;
    assert_ok(upk_result_create(NULL, &result));
    for (method by = 0; by < METHOD_COUNT; by++) {
        assert_ok(sample_pick(things, by, &all, result));
        assert_non_null(upk_result_hit(result, 0));
        assert_status(sample_pick(things, by, NULL, result), UPK_NULL_ARGUMENT);
        assert_null(upk_result_hit(result, 0));
        assert_status(sample_pick(things, by, &all, NULL), UPK_NULL_ARGUMENT);
    }
    upk_result_destroy(result);
    sample_destroy(things);
}

TEST(a_missing_object_or_place_for_one_is_refused)
{
    const upk_status statuses[] = {upk_result_create(NULL, NULL),
                                   upk_masks_create(NULL, NULL),
                                   upk_masks_load(NULL, "", 1, NULL),
                                   upk_masks_save(NULL, NULL, 0, NULL),
                                   upk_sprites_create(NULL, NULL),
                                   upk_sprites_index(NULL),
                                   upk_grid_create(NULL, NULL),
                                   upk_grid_set_height(NULL, (upk_ivec2){0}, 0, 0),
                                   upk_scene_create(NULL, NULL),
                                   upk_scene_add_geometry(NULL, NULL, NULL),
                                   upk_scene_refit(NULL, 1, NULL),
                                   upk_scene_remove_geometry(NULL, 1),
                                   upk_scene_add_instances(NULL, NULL, 1, NULL),
                                   upk_scene_move_instances(NULL, NULL),
                                   upk_scene_remove_instances(NULL, NULL, 1),
                                   upk_scene_set_id(NULL, 1, 1),
                                   upk_scene_set_layers(NULL, 1, 0),
                                   upk_queue_track(NULL, NULL, NULL, NULL),
                                   upk_queue_create(NULL, NULL, NULL),
                                   upk_queue_cancel(NULL, 1),
                                   upk_queue_poll(NULL, NULL),
                                   upk_pointer_create(NULL, NULL),
                                   upk_selection_create(NULL, NULL),
                                   upk_scene_set_clip_planes(NULL, NULL, 0)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        assert_status(statuses[i], UPK_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_refuses_a_missing_query_or_result_and_drops_its_old_hits),
        cmocka_unit_test(a_missing_object_or_place_for_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
