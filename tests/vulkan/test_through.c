/* See-through passes under what only Vulkan has. The conformance suite checks their answers. */
#include "tests/conformance/reference.h"
#include "tests/vulkan/app.h"

static const upk_query pierce = {.at = {4, 4}, .through = true};

static void start_with_two_layers(void)
{
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    app_add(2, (upk_irect){0, 0, 9, 9}, 6);
    app.desc.through = true;
    app_start(UPK_VULKAN_PASS);
}

static const upk_result *pick_for_reference(void *user, upk_query query)
{
    (void)user;
    return app_ask(query);
}

TEST(hidden_things_are_found_with_rows_either_way_up_in_non_coherent_memory)
{
    driver.non_coherent = app.desc.through = true;
    app.cull = false;
    drawing_scatter(&app.drawing, 3);
    for (int bottom_up = 0; bottom_up < 2; bottom_up++) {
        app.desc.bottom_up = bottom_up;
        app.drawing.view.clip = bottom_up ? UPK_CLIP_D3D : UPK_CLIP_VULKAN;
        app.drawing.projection = orthographic(18, 14, -5, 60, app.drawing.view.clip, false);
        app_start(UPK_VULKAN_PASS);
        reference_check(&(reference_trial){&app.drawing, pick_for_reference, NULL, 3, 16, true,
                                           UPK_FIELD_POSITION});
    }
}

TEST(passes_of_one_frame_each_have_their_own_storage)
{
    start_with_two_layers();
    app_add(3, (upk_irect){50, 0, 9, 9}, 5);
    app_request(pierce);
    app_request(point(4, 4));
    app_request((upk_query){UPK_SHAPE_RECT, {40, 0}, {70, 9}, .through = true});
    app_frame();
    app_finish();
    assert_ids(app_poll(), 1, 2);
    assert_ids(app_poll(), 1);
    assert_ids(app_poll(), 3);
}

TEST(a_shader_that_does_not_store_loses_the_ticket)
{
    app.never_stores = true;
    start_with_two_layers();
    assert_lost(app_ask(pierce), UPK_NOT_STORED);
    assert_ids(app_ask(point(4, 4)), 1);
}

TEST(a_pass_that_leaves_the_last_storage_bound_loses_only_its_own_ticket)
{
    start_with_two_layers();
    app_add(3, (upk_irect){50, 0, 9, 9}, 5);
    app_request(pierce);
    app_request((upk_query){.at = {54, 4}, .through = true});
    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    VkDescriptorSet first = VK_NULL_HANDLE;
    for (const upk_vulkan_pass *pass;
         (pass = upk_vulkan_next_pass(app.picker, &frame, &app.drawing.view));) {
        upk_vulkan_pass careless = *pass;
        careless.storage = first = first ? first : pass->storage;
        app_draw_pass(frame.commands, &careless);
    }
    gpu_submit(&app.gpu, frame, VK_NULL_HANDLE);
    app_finish();
    assert_ids(app_poll(), 1, 2);
    assert_lost(app_poll(), UPK_NOT_STORED);
}

TEST(a_see_through_frame_that_never_ran_is_no_miss)
{
    start_with_two_layers();
    app_request(pierce);
    app_drop_frame();
    app_finish();
    assert_lost(app_poll(), UPK_NOT_RUN);
    assert_ids(app_ask(pierce), 1, 2);
}

TEST(a_capture_or_a_device_without_stores_cannot_see_through)
{
    upk_vulkan *picker;
    upk_vulkan_desc desc = app.desc;
    desc.through = true;
    desc.method = UPK_VULKAN_CAPTURE;
    assert_status(upk_vulkan_create(&desc, &picker), UPK_NO_STORAGE);
    desc.method = UPK_VULKAN_PASS;
    driver.no_stores = true;
    assert_status(upk_vulkan_create(&desc, &picker), UPK_NO_STORAGE);

    app_start(UPK_VULKAN_PASS);
    assert_true(upk_vulkan_storage_layout(app.picker) == VK_NULL_HANDLE);
    assert_status(upk_queue_request(app.queue, &pierce, NULL), UPK_UNSUPPORTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        APP_TEST(hidden_things_are_found_with_rows_either_way_up_in_non_coherent_memory),
        APP_TEST(passes_of_one_frame_each_have_their_own_storage),
        APP_TEST(a_shader_that_does_not_store_loses_the_ticket),
        APP_TEST(a_pass_that_leaves_the_last_storage_bound_loses_only_its_own_ticket),
        APP_TEST(a_see_through_frame_that_never_ran_is_no_miss),
        APP_TEST(a_capture_or_a_device_without_stores_cannot_see_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
