/* Frames in flight, and the order of commands within them. */
#include "tests/vulkan/rig.h"

static void make_gate(void)
{
    VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    assert_true(GPU_CREATE(&rig.gpu, Semaphore, SEMAPHORE, &info, &rig.gate));
}

/* Lets the frames up to this one run, and waits for them. */
static void open_gate(uint64_t frame)
{
    VkSemaphoreSignalInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, rig.gate, frame};
    assert_int_equal(vkSignalSemaphore(rig.gpu.device, &info), VK_SUCCESS);
    upk_vulkan_finished(rig.picker, gpu_wait(&rig.gpu, frame));
}

static void assert_not_yet(void)
{
    upk_vulkan_finished(rig.picker, gpu_poll(&rig.gpu));
    assert_status(upk_queue_poll(rig.queue, rig.result), UPK_NOT_YET);
    assert_status(upk_queue_wait(rig.queue, rig.result), UPK_NOT_YET);
}

TEST(the_layers_report_a_missing_barrier)
{
    gpu_buffer buffer = gpu_make_buffer(&rig.gpu, 8, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    upk_vulkan_frame frame = gpu_begin(&rig.gpu);
    print_message("One hazard is expected here.\n");
    vkCmdFillBuffer(frame.commands, buffer.buffer, 0, 8, 1);
    vkCmdFillBuffer(frame.commands, buffer.buffer, 0, 8, 2);
    assert_int_equal(rig.gpu.complaints, 1);
    assert_string_equal(rig.gpu.complaint, "SYNC-HAZARD-WRITE-AFTER-WRITE");
    rig.gpu.complaints = 0;
}

/* A call that waited would never return, since only this thread can open the gate. */
TEST(frames_held_back_are_answered_one_by_one_and_never_early)
{
    make_gate();
    rig_add(1, (upk_irect){0, 0, 9, 9}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        uint64_t frames[3];
        upk_ticket tickets[3];
        for (int i = 0; i < 3; i++) {
            rig.cards[0].id = (upk_id)i + 10;
            tickets[i] = rig_request(point(4, 4));
            frames[i] = rig_frame();
            assert_not_yet();
        }
        assert_status(upk_queue_request(rig.queue, &(upk_query){0}, NULL), UPK_BUSY);
        for (int i = 0; i < 3; i++) {
            assert_not_yet();
            open_gate(frames[i]);
            assert_ids(rig_poll(), (upk_id)i + 10);
            assert_int_equal(upk_result_ending(rig.result)->ticket, tickets[i]);
            assert_int_equal(upk_result_ending(rig.result)->age, 3 - i);
        }
        assert_status(upk_queue_poll(rig.queue, rig.result), UPK_IDLE);
    }
}

TEST(a_target_may_grow_while_earlier_frames_still_need_it)
{
    make_gate();
    rig_add(1, (upk_irect){0, 0, 9, 9}, 5);
    rig_add(2, (upk_irect){70, 0, 9, 9}, 5);
    rig_add(3, (upk_irect){150, 90, 9, 9}, 5);
    rig_start(UPK_VULKAN_PASS);
    rig_request(point(4, 4));
    uint64_t first = rig_frame();
    rig_request((upk_query){UPK_SHAPE_RECT, .to = {80, 9}});
    rig_frame();
    open_gate(first);
    assert_ids(rig_poll(), 1);
    rig_request(everything());
    open_gate(rig_frame());
    assert_ids(rig_poll(), 1, 2);
    assert_ids(rig_poll(), 1, 2, 3);
}

TEST(an_answer_is_that_of_its_frame_after_the_camera_moves_and_the_view_shrinks)
{
    rig_add(1, (upk_irect){150, 90, 9, 9}, 5);
    upk_view first = rig.view;
    EACH_METHOD (method) {
        rig.view = first;
        rig_start(method);
        rig_request(point(152, 92));
        rig_frame();
        rig.view.origin.x = 10;
        rig.view.width = rig.view.height = 50;
        rig_frame();
        rig_finish();
        assert_vec3(hit_at(rig_poll(), 0)->position, 72.5, -42.5, -5, 1e-3);
    }
}

TEST(a_thing_forgotten_in_flight_is_stale_and_a_cancelled_read_is_not_answered)
{
    rig_add(1, (upk_irect){0, 0, 9, 9}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        rig_request(point(4, 4));
        upk_ticket second = rig_request(everything());
        rig_frame();
        upk_queue_forget(rig.queue, 1);
        assert_ok(upk_queue_cancel(rig.queue, second));
        rig_finish();
        assert_miss(rig_poll());
        assert_true(upk_result_ending(rig.result)->stale);
        assert_int_equal(upk_result_ending(rig_poll())->outcome, UPK_OUTCOME_CANCELLED);
    }
}

TEST(steady_hovering_allocates_nothing_and_can_be_peeked)
{
    rig_add(1, (upk_irect){60, 40, 9, 9}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        size_t allocations = 0;
        int objects = 0;
        for (int i = 0; i < 16; i++) {
            if (i == 8) {
                allocations = rig.books.allocations;
                objects = driver.fallible_calls;
            }
            assert_ok(upk_queue_hover(rig.queue, &(upk_query){.at = {50 + i, 50}}, NULL));
            uint64_t frame = rig_frame();
            upk_vulkan_finished(rig.picker, gpu_wait(&rig.gpu, frame - 1));
            if (i)
                assert_miss(rig_poll());
        }
        assert_int_equal(rig.books.allocations, allocations);
        assert_int_equal(driver.fallible_calls, objects);
        assert_ok(upk_queue_peek(rig.queue, &rig.view, &(upk_query){.at = {62, 42}}, rig.result));
        assert_ids(rig.result, 1);
    }
}

/* The layers check each layout, and within one command buffer they see every hazard. */
TEST(a_capture_leaves_images_in_their_layouts_and_ready_to_be_written)
{
    static const VkImageLayout layouts[] = {VK_IMAGE_LAYOUT_GENERAL,
                                            VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    rig_add(1, (upk_irect){0, 0, 9, 9}, 5);
    rig_start(UPK_VULKAN_CAPTURE);
    const gpu_image *ids = &rig.target.images[0];
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        upk_vulkan_frame frame = gpu_begin(&rig.gpu);
        rig_request(point(4, 4));
        rig_record(&frame);
        rig_record(&frame);
        gpu_transition(frame.commands, ids, ids->facts.layout, layouts[i]);
        upk_vulkan_source source = rig.source;
        source.ids.layout = layouts[i];
        rig_request(point(4, 4));
        assert_ok(upk_vulkan_capture(rig.picker, &frame, &rig.view, &source));
        gpu_transition(frame.commands, ids, layouts[i], ids->facts.layout);
        gpu_submit(&rig.gpu, frame, VK_NULL_HANDLE);
        rig_finish();
        assert_ids(rig_poll(), 1);
        assert_ids(rig_poll(), 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_layers_report_a_missing_barrier, rig_set_up_1_3,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(frames_held_back_are_answered_one_by_one_and_never_early,
                                        rig_set_up_1_3, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_target_may_grow_while_earlier_frames_still_need_it,
                                        rig_set_up_1_3, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            an_answer_is_that_of_its_frame_after_the_camera_moves_and_the_view_shrinks,
            rig_set_up_1_3, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_thing_forgotten_in_flight_is_stale_and_a_cancelled_read_is_not_answered,
            rig_set_up_1_3, rig_tear_down),
        cmocka_unit_test_setup_teardown(steady_hovering_allocates_nothing_and_can_be_peeked,
                                        rig_set_up_1_3, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_capture_leaves_images_in_their_layouts_and_ready_to_be_written, rig_set_up_1_3,
            rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
