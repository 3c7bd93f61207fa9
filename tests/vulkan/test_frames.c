/* Frames in flight, and the order of commands within them. */
#include "tests/vulkan/app.h"

static void make_gate(void)
{
    VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    assert_true(GPU_CREATE(&app.gpu, Semaphore, SEMAPHORE, &info, &app.gate));
}

/* Lets the frames up to this one run, and waits for them. */
static void open_gate(uint64_t frame)
{
    VkSemaphoreSignalInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, app.gate, frame};
    assert_int_equal(vkSignalSemaphore(app.gpu.device, &info), VK_SUCCESS);
    upk_vulkan_finished(app.picker, gpu_wait(&app.gpu, frame));
}

static void assert_not_yet(void)
{
    upk_vulkan_finished(app.picker, gpu_poll(&app.gpu));
    assert_status(upk_queue_poll(app.queue, app.result), UPK_NOT_YET);
    assert_status(upk_queue_wait(app.queue, app.result), UPK_NOT_YET);
}

TEST(the_layers_report_a_missing_barrier)
{
    gpu_buffer buffer = gpu_make_buffer(&app.gpu, 8, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    print_message("One hazard is expected here.\n");
    vkCmdFillBuffer(frame.commands, buffer.buffer, 0, 8, 1);
    vkCmdFillBuffer(frame.commands, buffer.buffer, 0, 8, 2);
    assert_int_equal(app.gpu.complaints, 1);
    assert_string_equal(app.gpu.complaint, "SYNC-HAZARD-WRITE-AFTER-WRITE");
    app.gpu.complaints = 0;
}

/* A call that waited would never return, since only this thread can open the gate. */
TEST(frames_held_back_are_answered_one_by_one_and_never_early)
{
    make_gate();
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    EACH_METHOD (method) {
        app_start(method);
        uint64_t frames[3];
        upk_ticket tickets[3];
        for (int i = 0; i < 3; i++) {
            app.quads[0].id = (upk_id)i + 10;
            tickets[i] = app_request(point(4, 4));
            frames[i] = app_frame();
            assert_not_yet();
        }
        assert_status(upk_queue_request(app.queue, &(upk_query){0}, NULL), UPK_BUSY);
        for (int i = 0; i < 3; i++) {
            assert_not_yet();
            open_gate(frames[i]);
            assert_ids(app_poll(), (upk_id)i + 10);
            assert_int_equal(upk_result_ending(app.result)->ticket, tickets[i]);
            assert_int_equal(upk_result_ending(app.result)->age, 3 - i);
        }
        assert_status(upk_queue_poll(app.queue, app.result), UPK_IDLE);
    }
}

TEST(a_target_may_grow_while_earlier_frames_still_need_it)
{
    make_gate();
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    app_add(2, (upk_irect){70, 0, 9, 9}, 5);
    app_add(3, (upk_irect){150, 90, 9, 9}, 5);
    app_start(UPK_VULKAN_PASS);
    app_request(point(4, 4));
    uint64_t first = app_frame();
    app_request((upk_query){UPK_SHAPE_RECT, .to = {80, 9}});
    app_frame();
    open_gate(first);
    assert_ids(app_poll(), 1);
    app_request(everything());
    open_gate(app_frame());
    assert_ids(app_poll(), 1, 2);
    assert_ids(app_poll(), 1, 2, 3);
}

TEST(a_target_may_shrink_while_earlier_frames_still_need_it_and_then_stays)
{
    app.drawing.view.width = app.drawing.view.height = 700;
    app.drawing.projection = orthographic(700, 700, 1, 100, UPK_CLIP_VULKAN, false);
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    app_start(UPK_VULKAN_PASS);
    app_request(everything());
    app_frame();
    int objects = 0;
    for (int i = 0; i < 40; i++) {
        app_request(point(4, 4));
        upk_vulkan_finished(app.picker, gpu_wait(&app.gpu, app_frame() - 1));
        assert_ids(app_poll(), 1);
        objects = i < 20 ? driver.fallible_calls : objects;
    }
    assert_int_equal(driver.fallible_calls, objects);
    assert_true(driver.memory < 1 << 20);
}

TEST(boxes_of_changing_shapes_in_every_frame_soon_make_no_object)
{
    const upk_vec2 corners[] = {{700, 10}, {10, 700}, {400, 400}, {1, 1}};
    app.drawing.view.width = app.drawing.view.height = 700;
    app_start(UPK_VULKAN_PASS);
    int objects = 0;
    for (int i = 0; i < 48; i++) {
        assert_miss(app_ask((upk_query){UPK_SHAPE_RECT, .to = corners[i % 4]}));
        objects = i < 12 ? driver.fallible_calls : objects;
    }
    assert_int_equal(driver.fallible_calls, objects);
}

TEST(steady_hovering_with_a_frame_in_flight_makes_no_object)
{
    app_add(1, (upk_irect){60, 40, 9, 9}, 5);
    EACH_METHOD (method) {
        app_start(method);
        size_t allocations = 0;
        int objects = 0;
        for (int i = 0; i < 16; i++) {
            if (i == 8) {
                allocations = app.books.allocations;
                objects = driver.fallible_calls;
            }
            assert_ok(upk_queue_hover(app.queue, &(upk_query){.at = {50 + i, 50}}, NULL));
            uint64_t frame = app_frame();
            upk_vulkan_finished(app.picker, gpu_wait(&app.gpu, frame - 1));
            if (i)
                assert_miss(app_poll());
        }
        assert_int_equal(app.books.allocations, allocations);
        assert_int_equal(driver.fallible_calls, objects);
        assert_ok(
            upk_queue_peek(app.queue, &app.drawing.view, &(upk_query){.at = {62, 42}}, app.result));
        assert_ids(app.result, 1);
    }
}

/* The layers check each layout, and within one command buffer they see every hazard. */
TEST(a_capture_leaves_images_in_their_layouts_and_ready_to_be_written)
{
    static const VkImageLayout layouts[] = {VK_IMAGE_LAYOUT_GENERAL,
                                            VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    app_add(1, (upk_irect){0, 0, 9, 9}, 5);
    app_start(UPK_VULKAN_CAPTURE);
    const gpu_image *ids = &app.target.images[0];
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        upk_vulkan_frame frame = gpu_begin(&app.gpu);
        app_request(point(4, 4));
        app_record(&frame);
        app_record(&frame);
        gpu_transition(frame.commands, ids, ids->facts.layout, layouts[i]);
        upk_vulkan_source source = app.source;
        source.ids.layout = layouts[i];
        app_request(point(4, 4));
        assert_ok(upk_vulkan_capture(app.picker, &frame, &app.drawing.view, &source));
        gpu_transition(frame.commands, ids, layouts[i], ids->facts.layout);
        gpu_submit(&app.gpu, frame, VK_NULL_HANDLE);
        app_finish();
        assert_ids(app_poll(), 1);
        assert_ids(app_poll(), 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_layers_report_a_missing_barrier, app_set_up_1_3,
                                        app_tear_down),
        cmocka_unit_test_setup_teardown(frames_held_back_are_answered_one_by_one_and_never_early,
                                        app_set_up_1_3, app_tear_down),
        cmocka_unit_test_setup_teardown(a_target_may_grow_while_earlier_frames_still_need_it,
                                        app_set_up_1_3, app_tear_down),
        cmocka_unit_test_setup_teardown(
            a_target_may_shrink_while_earlier_frames_still_need_it_and_then_stays, app_set_up_1_3,
            app_tear_down),
        cmocka_unit_test_setup_teardown(boxes_of_changing_shapes_in_every_frame_soon_make_no_object,
                                        app_set_up_1_3, app_tear_down),
        cmocka_unit_test_setup_teardown(steady_hovering_with_a_frame_in_flight_makes_no_object,
                                        app_set_up_1_3, app_tear_down),
        cmocka_unit_test_setup_teardown(
            a_capture_leaves_images_in_their_layouts_and_ready_to_be_written, app_set_up_1_3,
            app_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
