/* Each misuse and mishap has its own status, and ends its tickets. */
#include "tests/vulkan/app.h"

static void assert_refused(upk_status cause)
{
    assert_lost(app_ask(point(4, 4)), cause);
    if (app.desc.method == UPK_VULKAN_CAPTURE)
        assert_status(app.captured, cause);
    assert_status(upk_queue_poll(app.queue, app.result), UPK_IDLE);
}

TEST(a_bad_descriptor_or_an_old_driver_makes_no_picker)
{
    upk_vulkan *picker;
    upk_vulkan_desc no_device = app.desc, bad_method = app.desc, bad_ring = app.desc;
    no_device.device = VK_NULL_HANDLE;
    bad_method.method = (upk_vulkan_method)9;
    bad_ring.queue.ring = UPK_MAX_RING + 1;
    assert_status(upk_vulkan_create(NULL, &picker), UPK_NULL_ARGUMENT);
    assert_status(upk_vulkan_create(&no_device, &picker), UPK_NULL_ARGUMENT);
    assert_status(upk_vulkan_create(&bad_method, &picker), UPK_BAD_ENUM);
    assert_status(upk_vulkan_create(&bad_ring, &picker), UPK_BAD_RING);
    driver.hidden = "vkCmdFillBuffer";
    assert_status(upk_vulkan_create(&app.desc, &picker), UPK_OLD_VULKAN);
    driver = (driver_state){.version_1_0 = true};
    assert_status(upk_vulkan_create(&app.desc, &picker), UPK_OLD_VULKAN);
    assert_null(picker);
}

static void *refuse_memory(void *user, size_t size, size_t alignment, VkSystemAllocationScope scope)
{
    (void)size, (void)alignment, (void)scope;
    ++*(int *)user;
    return NULL;
}

static void *refuse_more(void *user, void *memory, size_t size, size_t alignment,
                         VkSystemAllocationScope scope)
{
    (void)memory;
    return refuse_memory(user, size, alignment, scope);
}

static void free_nothing(void *user, void *memory)
{
    (void)user, (void)memory;
}

TEST(the_driver_gets_its_memory_from_the_callbacks_which_may_refuse)
{
    int calls = 0;
    VkAllocationCallbacks callbacks = {&calls, refuse_memory, refuse_more, free_nothing};
    app.desc.callbacks = &callbacks;
    app_start(UPK_VULKAN_CAPTURE);
    callbacks = (VkAllocationCallbacks){0};
    assert_refused(UPK_NO_MEMORY);
    assert_true(calls > 0);
}

TEST(a_bad_source_is_refused_with_its_cause)
{
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    app_start(UPK_VULKAN_CAPTURE);
    app.source.primitives = true;
    const upk_vulkan_source good = app.source;
#define REFUSES(field, value, cause)                                                               \
    (app.source.field = (value), assert_refused(cause), app.source = good)
    REFUSES(ids.format, VK_FORMAT_R8G8B8A8_SRGB, UPK_SOURCE_FORMAT);
    REFUSES(ids.format, VK_FORMAT_R32_UINT, UPK_SOURCE_FORMAT);
    REFUSES(ids.format, VK_FORMAT_R32G32_UINT, UPK_SOURCE_FORMAT); /* no room for the primitive */
    REFUSES(depths.format, VK_FORMAT_S8_UINT, UPK_SOURCE_DEPTH);
    REFUSES(ids.samples, VK_SAMPLE_COUNT_4_BIT, UPK_SOURCE_MULTISAMPLED);
    REFUSES(depths.samples, VK_SAMPLE_COUNT_4_BIT, UPK_SOURCE_MULTISAMPLED);
    REFUSES(ids.samples, 0, UPK_BAD_IMAGE);
    REFUSES(ids.image, VK_NULL_HANDLE, UPK_BAD_IMAGE);
    REFUSES(depths.layout, VK_IMAGE_LAYOUT_UNDEFINED, UPK_BAD_IMAGE);
    REFUSES(depths.extent.height, HEIGHT - 1, UPK_SOURCE_SIZE);
    REFUSES(encoding, (upk_encoding)9, UPK_BAD_ENUM);
#undef REFUSES
    assert_ids(app_ask(point(4, 4)), 1);
}

TEST(a_view_resized_before_its_images_is_refused)
{
    app_start(UPK_VULKAN_CAPTURE);
    app.drawing.view.width = 2 * WIDTH;
    assert_lost(app_ask(point(WIDTH + 9, 4)), UPK_SOURCE_SIZE);
    app.drawing.view.width = WIDTH / 2;
    assert_refused(UPK_SOURCE_SIZE);
    app.drawing.view.width = 0;
    assert_refused(UPK_BAD_VIEW_SIZE);
}

TEST(a_viewport_beyond_the_device_is_refused)
{
    app_start(UPK_VULKAN_PASS);
    app.drawing.view.width = (int)app.gpu.properties.limits.maxViewportDimensions[0] + 1;
    assert_refused(UPK_NO_TARGET);
}

TEST(a_view_that_leaves_y_or_z_in_doubt_is_refused)
{
    const upk_view good = app.drawing.view;
    EACH_METHOD (method) {
        app_start(method);
        app.drawing.view.flipped_y = true;
        assert_refused(UPK_UPSIDE_DOWN);
        app.drawing.view.clip = UPK_CLIP_GL;
        assert_refused(UPK_WRONG_CLIP);
        app.drawing.view.clip = UPK_CLIP_D3D;
        if (method == UPK_VULKAN_PASS)
            assert_refused(UPK_NO_FLIP);
        app.drawing.view.flipped_y = false;
        assert_refused(UPK_UPSIDE_DOWN);
        app.drawing.view.clip = 0;
        assert_refused(UPK_NO_CLIP);
        app.drawing.view = good;
    }
}

TEST(a_call_of_the_other_method_or_without_a_frame_ends_the_ticket)
{
    app_start(UPK_VULKAN_CAPTURE);
    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    app_request(point(4, 4));
    assert_null(upk_vulkan_next_pass(app.picker, &frame, &app.drawing.view));
    assert_lost(app_poll(), UPK_WRONG_METHOD);
    app_request(point(4, 4));
    assert_status(upk_vulkan_capture(app.picker, NULL, &app.drawing.view, &app.source),
                  UPK_NULL_ARGUMENT);
    assert_lost(app_poll(), UPK_NULL_ARGUMENT);
    app_start(UPK_VULKAN_PASS);
    app_request(point(4, 4));
    assert_status(upk_vulkan_capture(app.picker, &frame, &app.drawing.view, &app.source),
                  UPK_WRONG_METHOD);
    assert_lost(app_poll(), UPK_WRONG_METHOD);
}

TEST(a_frame_that_is_said_to_have_finished_cannot_be_recorded)
{
    EACH_METHOD (method) {
        app_start(method);
        upk_vulkan_finished(app.picker, app.gpu.submitted + 1);
        assert_refused(UPK_FINISHED_FRAME);
        assert_miss(app_ask(point(4, 4)));
    }
}

static void ask_in_a_frame_that_never_runs(void)
{
    app_request(point(4, 4));
    app_drop_frame();
    app_finish();
    assert_lost(app_poll(), UPK_NOT_RUN);
}

TEST(a_frame_that_never_ran_gives_neither_old_pixels_nor_rubbish)
{
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    app.desc.queue.ring = 1;
    EACH_METHOD (method) {
        for (int i = 0; i < 2; i++) {
            driver.non_coherent = i;
            app_start(method);
            ask_in_a_frame_that_never_runs();
            assert_ids(app_ask(point(4, 4)), 1);
            ask_in_a_frame_that_never_runs();
        }
    }
}

TEST(a_lost_device_ends_every_ticket_and_all_later_ones)
{
    EACH_METHOD (method) {
        app_start(method);
        app_request(point(4, 4));
        assert_ok(upk_queue_hover(app.queue, &(upk_query){0}, NULL));
        app_frame();
        app_request(point(4, 4));
        upk_vulkan_device_lost(app.picker);
        for (int i = 0; i < 3; i++)
            assert_lost(app_poll(), UPK_CONTEXT_LOST);
        assert_refused(UPK_CONTEXT_LOST);
    }
}

TEST(a_loss_that_the_picker_meets_itself_ends_every_ticket_too)
{
    EACH_METHOD (method) {
        app_start(method);
        app_request(point(4, 4));
        app_frame();
        driver.fail_at = driver.fallible_calls + 1;
        driver.error = VK_ERROR_DEVICE_LOST;
        assert_lost(app_ask(everything()), UPK_CONTEXT_LOST);
        assert_lost(app_poll(), UPK_CONTEXT_LOST);
    }
}

/* Makes a picker and asks twice, with a point and then an area. True if something failed. */
static bool survives_a_failure(upk_status cause)
{
    upk_vulkan_destroy(app.picker);
    upk_status status = upk_vulkan_create(&app.desc, &app.picker);
    if (status) {
        assert_status(status, cause);
        assert_null(app.picker);
        return true;
    }
    app.queue = upk_vulkan_queue(app.picker);
    app.layout = gpu_make_layout(&app.gpu, upk_vulkan_storage_layout(app.picker));
    const upk_vec2 corners[] = {{0, 0}, {400, 0}, {0, 400}};
    const upk_query queries[] = {
        point(4, 4),
        {UPK_SHAPE_LASSO, .points = corners, .point_count = 3, .through = app.desc.through}};
    bool failed = false;
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        status = upk_queue_request(app.queue, &queries[i], NULL);
        app_frame();
        app_finish();
        status = status ? status : upk_result_ending(app_poll())->cause;
        if (status)
            assert_status(status, cause);
        assert_ids(status ? app_ask(queries[i]) : app.result, 1);
        failed |= status != UPK_OK;
    }
    return failed;
}

TEST(each_host_allocation_may_fail_and_the_picker_goes_on)
{
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    EACH_METHOD (method) {
        app_start(method);
        size_t nth = 0;
        do
            app.books.fail_at = app.books.allocations + ++nth;
        while (survives_a_failure(UPK_NO_MEMORY));
        assert_true(nth > 3 && app.books.fail_at > app.books.allocations);
        app.books.fail_at = 0;
    }
}

TEST(each_vulkan_call_may_fail_and_the_picker_goes_on)
{
    driver = (driver_state){.non_coherent = true, .error = VK_ERROR_OUT_OF_DEVICE_MEMORY};
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    for (int way = 0; way < 3; way++) {
        app.desc.through = way == 2;
        app_start(way == 1 ? UPK_VULKAN_CAPTURE : UPK_VULKAN_PASS);
        int nth = 0;
        do
            driver.fail_at = driver.fallible_calls + ++nth;
        while (survives_a_failure(UPK_NO_TARGET));
        assert_true(nth > 8 && driver.fail_at > driver.fallible_calls);
        driver.fail_at = 0;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_bad_descriptor_or_an_old_driver_makes_no_picker,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(
            the_driver_gets_its_memory_from_the_callbacks_which_may_refuse, app_set_up,
            app_tear_down),
        cmocka_unit_test_setup_teardown(a_bad_source_is_refused_with_its_cause, app_set_up,
                                        app_tear_down),
        cmocka_unit_test_setup_teardown(a_view_resized_before_its_images_is_refused, app_set_up,
                                        app_tear_down),
        cmocka_unit_test_setup_teardown(a_viewport_beyond_the_device_is_refused, app_set_up,
                                        app_tear_down),
        cmocka_unit_test_setup_teardown(a_view_that_leaves_y_or_z_in_doubt_is_refused, app_set_up,
                                        app_tear_down),
        cmocka_unit_test_setup_teardown(
            a_call_of_the_other_method_or_without_a_frame_ends_the_ticket, app_set_up,
            app_tear_down),
        cmocka_unit_test_setup_teardown(a_frame_that_is_said_to_have_finished_cannot_be_recorded,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(a_frame_that_never_ran_gives_neither_old_pixels_nor_rubbish,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(a_lost_device_ends_every_ticket_and_all_later_ones,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(a_loss_that_the_picker_meets_itself_ends_every_ticket_too,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(each_host_allocation_may_fail_and_the_picker_goes_on,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(each_vulkan_call_may_fail_and_the_picker_goes_on,
                                        app_set_up, app_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
