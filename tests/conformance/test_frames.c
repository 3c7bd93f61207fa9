/* Reads in flight, while the application goes on or its device does not. */
#include "tests/conformance/suite.h"

TEST(a_thing_deleted_in_flight_is_stale_and_never_the_one_that_took_its_id)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(7, 1, -5));
        launch(middle);
        upk_queue_forget(rig.queue, 7);
        SHOW(quad_facing(7, 1, -9));
        land();
        assert_miss(answer);
        assert_true(upk_result_ending(answer)->stale);
        assert_ids(ask(middle), 7);
        assert_false(upk_result_ending(answer)->stale);
    }
}

TEST(an_answer_is_that_of_its_frame_after_the_camera_moves_and_the_view_shrinks)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(1, 9, -5));
        launch((upk_query){.at = {88, 68}});
        screen.to_eye = look_at((upk_vec3){100, 0, 10}, (upk_vec3){100, 0, 0});
        screen.view.width = screen.view.height = 32;
        SHOW(quad_facing(2, 999, -20));
        land();
        assert_ids(answer, 1);
        assert_int_equal(hit_at(answer, 0)->pixel.x, 88);
        assert_z(-5, 1e-3);
    }
}

TEST(picks_follow_a_screen_that_grows_and_shrinks)
{
    static const upk_ivec2 sizes[] = {{40, 30}, {300, 20}, {20, 200}, {2, 2}};
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            int width = screen.view.width = sizes[i].x, height = screen.view.height = sizes[i].y;
            look_straight();
            SHOW(pixel(1, 0, 0), pixel(2, width - 1, height - 1));
            assert_ids(ask(everything), 1, 2);
            assert_ids(click(width - 1, height - 1), 2);
            assert_miss(click(width - 2, height - 1));
        }
    }
}

TEST(two_viewports_share_a_picker_and_each_answers_its_own_clicks)
{
    static const double places[] = {70, 45, 20};
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (size_t i = 0; i < COUNT_OF(places); i++)
            assert_ok(upk_queue_request(rig.queue, &(upk_query){.at = {places[i], 35}}, NULL));
        for (int side = 0; side < 2; side++) {
            screen.view.viewport = (upk_irect){50 * side, 0, 40, SCREEN_HEIGHT};
            SHOW(quad_facing(side ? 2 : 1, 99, side ? -9 : -5));
            rig_run(&screen);
        }
        assert_ids(land(), 2);
        assert_z(-9, 1e-3);
        assert_miss(land());
        assert_ids(land(), 1);
    }
}

TEST(a_full_ring_says_busy_and_each_read_in_flight_keeps_its_own_answer)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        for (upk_id id = 1; id <= 3; id++) {
            SHOW(quad_facing(id, 1, -5));
            launch(middle);
        }
        assert_status(upk_queue_request(rig.queue, &middle, NULL), UPK_BUSY);
        for (upk_id id = 1; id <= 3; id++) {
            land();
            assert_ids(answer, id);
        }
        assert_status(upk_queue_poll(rig.queue, answer), UPK_IDLE);
    }
}

TEST(queries_that_share_a_frame_end_in_order_and_a_cancelled_one_is_not_answered)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        look_straight();
        SHOW(pixel(1, 45, 35), pixel(2, 80, 60));
        upk_ticket second;
        assert_ok(upk_queue_request(rig.queue, &middle, NULL));
        assert_ok(upk_queue_request(rig.queue, &middle, &second));
        launch(everything);
        assert_ok(upk_queue_cancel(rig.queue, second));
        assert_ids(land(), 1);
        assert_int_equal(upk_result_ending(land())->outcome, UPK_OUTCOME_CANCELLED);
        assert_ids(land(), 1, 2);
    }
}

TEST(a_peek_follows_the_pointer_and_steady_frames_allocate_nothing)
{
    ledger books = {0};
    EACH_WAY(.allocator = ledger_allocator(&books))
    {
        SHOW(quad_facing(1, 99, -9), {2, {0, -9, -5}, {9}, {0, 18}});
        size_t warm = 0;
        for (int frame = 0; frame < 30; frame++) {
            assert_ok(upk_queue_hover(rig.queue, &(upk_query){.at = {30 + frame % 10, 35}}, NULL));
            assert_ids(land(), 1);
            assert_ok(
                upk_queue_peek(rig.queue, &screen.view, &(upk_query){.at = {50, 30}}, answer));
            assert_ids(answer, 2);
            assert_z(-5, 1e-3);
            warm = frame < 5 ? books.allocations : warm;
        }
        assert_int_equal(books.allocations, warm);
    }
    assert_int_equal(books.bytes, 0);
}

TEST(the_memory_of_a_large_box_is_given_back_whether_hovers_follow_or_nothing_does)
{
    const size_t megabyte = 1 << 20;
    const upk_query small_box = {UPK_SHAPE_RECT, {40, 30}, {50, 40}};
    EACH_WAY(.effect = NO_EFFECT)
    {
        screen.view.width = screen.view.height = 720;
        look_straight();
        SHOW(pixel(1, 45, 35));
        for (int hovers = 0; hovers < 2; hovers++) {
            launch(everything);
            assert_true(rig_memory() > megabyte);
            assert_ids(land(), 1);
            for (int frame = 0; frame < 20; frame++) {
                if (hovers)
                    assert_ok(upk_queue_hover(rig.queue, &small_box, NULL));
                rig_run(&screen);
                if (hovers)
                    assert_ids(land(), 1);
            }
            assert_true(rig_memory() < megabyte);
        }
    }
}

TEST(a_large_read_that_is_polled_late_keeps_its_pixels)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        screen.view.width = screen.view.height = 600;
        look_straight();
        SHOW(pixel(1, 599, 599));
        launch(everything);
        for (int frame = 0; frame < 20; frame++)
            rig_run(&screen);
        assert_ids(land(), 1);
    }
}

static void assert_next_is_lost(void)
{
    assert_ok(upk_queue_poll(rig.queue, answer));
    assert_int_equal(upk_result_ending(answer)->outcome, UPK_OUTCOME_LOST);
    assert_int_not_equal(upk_result_ending(answer)->cause, UPK_OK);
}

TEST(lost_work_gives_neither_a_miss_nor_the_pixels_of_an_earlier_read)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(1, 1, -5));
        for (int slot = 0; slot < 3; slot++)
            assert_ids(ask(middle), 1);
        assert_ok(upk_queue_request(rig.queue, &middle, NULL));
        rig_lose_frame(&screen);
        rig_finish();
        assert_next_is_lost();
    }
}

TEST(a_lost_device_ends_every_ticket_drawn_or_not)
{
    EACH_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(1, 1, -5));
        assert_ok(upk_queue_hover(rig.queue, &middle, NULL));
        launch(middle);
        assert_ok(upk_queue_request(rig.queue, &middle, NULL));
        rig_lose_device();
        for (int ticket = 0; ticket < 3; ticket++) {
            assert_next_is_lost();
            assert_status(upk_result_ending(answer)->cause, UPK_CONTEXT_LOST);
        }
        assert_status(upk_queue_poll(rig.queue, answer), UPK_IDLE);
    }
}

int run_frame_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_thing_deleted_in_flight_is_stale_and_never_the_one_that_took_its_id, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(
            an_answer_is_that_of_its_frame_after_the_camera_moves_and_the_view_shrinks, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(picks_follow_a_screen_that_grows_and_shrinks, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(
            two_viewports_share_a_picker_and_each_answers_its_own_clicks, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_full_ring_says_busy_and_each_read_in_flight_keeps_its_own_answer, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(
            queries_that_share_a_frame_end_in_order_and_a_cancelled_one_is_not_answered, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_peek_follows_the_pointer_and_steady_frames_allocate_nothing, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(
            the_memory_of_a_large_box_is_given_back_whether_hovers_follow_or_nothing_does,
            rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_large_read_that_is_polled_late_keeps_its_pixels,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            lost_work_gives_neither_a_miss_nor_the_pixels_of_an_earlier_read, rig_set_up,
            rig_tear_down),
        cmocka_unit_test_setup_teardown(a_lost_device_ends_every_ticket_drawn_or_not, rig_set_up,
                                        rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
