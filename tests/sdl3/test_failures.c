/* Bad input and a failing device end a ticket with a cause, and never as a miss. */
#include "tests/sdl3/app.h"

static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};

static void start(int method)
{
    static quad wall;
    wall = quad_facing(7, 99, -5);
    drawing_init(&app.drawing, UPK_CLIP_D3D);
    app.drawing.quads = &wall;
    app.drawing.count = 1;
    app_start((upk_sdl3_method)method);
}

TEST(a_descriptor_that_lacks_something_is_refused)
{
    upk_sdl3 *picker;
    upk_sdl3_desc desc = app.desc;
    assert_status(upk_sdl3_create(&desc, NULL), UPK_NULL_ARGUMENT);
    assert_status(upk_sdl3_create(NULL, &picker), UPK_NULL_ARGUMENT);
    assert_status(upk_sdl3_create(&(upk_sdl3_desc){desc.functions}, &picker), UPK_NULL_ARGUMENT);
    const size_t pointer = sizeof desc.functions.EndGPUCopyPass;
    for (size_t offset = 0; offset < sizeof desc.functions; offset += pointer, desc = app.desc) {
        memset((char *)&desc.functions + offset, 0, pointer);
        assert_status(upk_sdl3_create(&desc, &picker), UPK_NULL_ARGUMENT);
    }
    desc.method = (upk_sdl3_method)2;
    assert_status(upk_sdl3_create(&desc, &picker), UPK_BAD_ENUM);
    desc = app.desc;
    desc.queue.ring = -1;
    assert_status(upk_sdl3_create(&desc, &picker), UPK_BAD_RING);
    driver.unsupported = SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT;
    assert_status(upk_sdl3_create(&app.desc, &picker), UPK_NO_TARGET);
    assert_null(picker);
}

TEST(a_view_beyond_the_limits_is_refused_and_one_at_them_is_answered)
{
    start(UPK_SDL3_PASS);
    app.drawing.view.width = 16385;
    assert_lost(app_ask(middle), UPK_NO_TARGET);
    app.drawing.view.width = 16384;
    assert_ids(app_ask((upk_query){.at = {16383, 35}}), 7);
    assert_lost(app_ask((upk_query){UPK_SHAPE_RECT, .to = {16384, 1}}), UPK_NO_TARGET);
    /* Its pixels are more than a transfer buffer's size can count. */
    app.drawing.view.height = 16384;
    assert_lost(app_ask((upk_query){UPK_SHAPE_RECT, .to = {16000, 16000}}), UPK_NO_TARGET);
}

/* Captures with one field of the source spoilt. */
#define assert_refused(field, value, cause)                                                        \
    do {                                                                                           \
        upk_sdl3_source good = app.source;                                                         \
        app.source.field = value;                                                                  \
        assert_lost(app_ask(middle), cause);                                                       \
        assert_status(app.captured, cause);                                                        \
        app.source = good;                                                                         \
    } while (0)

TEST(a_source_of_the_wrong_format_usage_or_size_is_refused)
{
    start(UPK_SDL3_CAPTURE);
    assert_refused(ids.texture, NULL, UPK_BAD_TEXTURE);
    assert_refused(ids.info.usage, 0, UPK_BAD_TEXTURE);
    assert_refused(ids.info.type, SDL_GPU_TEXTURETYPE_3D, UPK_BAD_TEXTURE);
    assert_refused(ids.level, 1, UPK_BAD_TEXTURE);
    assert_refused(depths.layer, 1, UPK_BAD_TEXTURE);
    assert_refused(ids.info.format, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, UPK_SOURCE_FORMAT);
    assert_refused(ids.info.format, SDL_GPU_TEXTUREFORMAT_R32G32_UINT, UPK_SOURCE_FORMAT);
    assert_refused(ids.info.sample_count, SDL_GPU_SAMPLECOUNT_4, UPK_SOURCE_MULTISAMPLED);
    assert_refused(ids.info.width, SCREEN_WIDTH - 1, UPK_SOURCE_SIZE);
    assert_refused(depths.info.height, SCREEN_HEIGHT + 1, UPK_SOURCE_SIZE);
    assert_refused(depths.info.format, SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT,
                   UPK_UNREADABLE_DEPTH);
    assert_refused(encoding, (upk_encoding)3, UPK_BAD_ENUM);
    assert_ids(app_ask(middle), 7);
    driver.name = "metal";
    assert_lost(app_ask(middle), UPK_UNREADABLE_DEPTH);
}

static void assert_frame_refused(int method, const upk_sdl3_frame *frame, const upk_view *view,
                                 upk_status cause)
{
    app_request(middle);
    if (method == UPK_SDL3_PASS)
        assert_null(upk_sdl3_next_pass(app.picker, frame, view));
    else
        assert_status(upk_sdl3_capture(app.picker, frame, view, &app.source), cause);
    assert_lost(app_poll(), cause);
}

TEST(a_bad_frame_view_or_method_is_refused)
{
    for (int method = 0; method <= UPK_SDL3_CAPTURE; method++) {
        start(method);
        upk_view view = app.drawing.view;
        upk_sdl3_frame frame = sdl_begin(&app.gpu);
        assert_frame_refused(!method, &frame, &view, UPK_WRONG_METHOD);
        assert_frame_refused(method, NULL, &view, UPK_NULL_ARGUMENT);
        assert_frame_refused(method, &(upk_sdl3_frame){NULL, 1}, &view, UPK_NULL_ARGUMENT);
        assert_frame_refused(method, &frame, NULL, UPK_NULL_ARGUMENT);
        assert_frame_refused(method, &(upk_sdl3_frame){frame.commands}, &view, UPK_FINISHED_FRAME);
        assert_frame_refused(method, &frame, &(upk_view){0}, UPK_BAD_VIEW_SIZE);
        view.clip = UPK_CLIP_GL;
        assert_frame_refused(method, &frame, &view, UPK_WRONG_CLIP);
        assert_true(sdl_submit(&app.gpu, frame));
        assert_ids(app_ask(middle), 7);
    }
}

/* The whole view would be squeezed into the pass, and the wrong pixel read. */
TEST(a_pass_whose_matrices_were_not_cropped_is_lost_whatever_it_shows)
{
    const quad small = quad_facing(7, 1, -5);
    start(UPK_SDL3_PASS);
    app.drawing.quads = &small;
    for (size_t count = 0; count < 2; count++) {
        app.drawing.count = count;
        app.never_crops = true;
        assert_lost(app_ask(point(20, 35)), UPK_NOT_CROPPED);
        app.never_crops = false;
        assert_miss(app_ask(point(20, 35)));
        assert_ok(upk_result_ending(app.result)->cause);
    }
    assert_ids(app_ask(middle), 7);
}

TEST(a_matrix_is_cropped_only_within_a_pass)
{
    matrix it = {{1}};
    start(UPK_SDL3_PASS);
    assert_ids(app_ask(middle), 7);
    assert_status(upk_sdl3_crop(app.picker, it.m, it.m), UPK_NO_PASS);
    assert_status(upk_sdl3_crop(NULL, it.m, it.m), UPK_NULL_ARGUMENT);
    assert_status(upk_sdl3_crop(app.picker, NULL, it.m), UPK_NULL_ARGUMENT);
    assert_status(upk_sdl3_crop(app.picker, it.m, NULL), UPK_NULL_ARGUMENT);
}

TEST(a_failed_map_loses_its_ticket_alone)
{
    for (int method = 0; method <= UPK_SDL3_CAPTURE; method++) {
        start(method);
        app_request(middle);
        app_frame();
        app_finish();
        driver.maps_fail = true;
        assert_lost(app_poll(), UPK_MAP_FAILED);
        driver.maps_fail = false;
        assert_ids(app_ask(middle), 7);
    }
}

TEST(each_call_to_sdl_may_fail_in_turn)
{
    for (int method = 0; method <= UPK_SDL3_CAPTURE; method++) {
        start(method);
        for (int call = 1; call <= 2; call++) {
            upk_sdl3 *picker;
            driver.fail_at = driver.fallible_calls + call;
            assert_status(upk_sdl3_create(&app.desc, &picker), UPK_NO_TARGET);
        }
        int call = 1;
        for (;; call++) {
            start(method);
            driver.fail_at = driver.fallible_calls + call;
            upk_status cause = upk_result_ending(app_ask(middle))->cause;
            if (driver.fallible_calls < driver.fail_at)
                break;
            assert_lost(app.result, cause == UPK_MAP_FAILED ? cause : UPK_NO_TARGET);
            for (int slot = 0; slot < 3; slot++)
                assert_ids(app_ask(middle), 7);
        }
        driver.fail_at = 0;
        assert_ids(app.result, 7);
        assert_true(call > 5);
    }
}

TEST(each_allocation_of_a_new_picker_may_fail)
{
    for (size_t i = 1; i <= 2; i++) {
        upk_sdl3 *picker;
        app.books.fail_at = app.books.allocations + i;
        assert_status(upk_sdl3_create(&app.desc, &picker), UPK_NO_MEMORY);
    }
}

/* The second picker's buffer may be in the memory of the first's, with the same stamp in it. */
TEST(cancelled_work_has_not_run_even_in_a_new_buffer)
{
    for (int method = 0; method <= UPK_SDL3_CAPTURE; method++) {
        start(method);
        assert_ids(app_ask(middle), 7);
        start(method);
        app_frame();
        app_finish();
        app_request(middle);
        app_drop_frame();
        app_finish();
        assert_lost(app_poll(), UPK_NOT_RUN);
        assert_ids(app_ask(middle), 7);
    }
}

TEST(a_pass_that_was_left_open_has_not_run_and_its_command_buffer_is_not_touched_again)
{
    start(UPK_SDL3_PASS);
    app_request(middle);
    upk_sdl3_frame frame = sdl_begin(&app.gpu);
    SDL_EndGPURenderPass(upk_sdl3_next_pass(app.picker, &frame, &app.drawing.view)->render_pass);
    assert_true(sdl_submit(&app.gpu, frame));
    assert_lost(app_ask(middle), UPK_NOT_RUN);
    assert_ids(app_poll(), 7);
}

TEST(a_lost_device_also_ends_later_tickets)
{
    for (int method = 0; method <= UPK_SDL3_CAPTURE; method++) {
        start(method);
        app_request(middle);
        app_frame();
        upk_sdl3_device_lost(app.picker);
        assert_lost(app_poll(), UPK_CONTEXT_LOST);
        assert_lost(app_ask(middle), UPK_CONTEXT_LOST);
    }
}

TEST(a_picker_may_be_destroyed_with_downloads_in_flight_and_not_yet_submitted)
{
    for (int method = 0; method <= UPK_SDL3_CAPTURE; method++) {
        start(method);
        app_request(middle);
        app_frame();
        app_request(middle);
        upk_sdl3_frame frame = sdl_begin(&app.gpu);
        app_record(&frame);
        start(method);
        assert_true(sdl_submit(&app.gpu, frame));
        assert_ids(app_ask(middle), 7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        APP_TEST(a_descriptor_that_lacks_something_is_refused),
        APP_TEST(a_view_beyond_the_limits_is_refused_and_one_at_them_is_answered),
        APP_TEST(a_source_of_the_wrong_format_usage_or_size_is_refused),
        APP_TEST(a_bad_frame_view_or_method_is_refused),
        APP_TEST(a_pass_whose_matrices_were_not_cropped_is_lost_whatever_it_shows),
        APP_TEST(a_matrix_is_cropped_only_within_a_pass),
        APP_TEST(a_failed_map_loses_its_ticket_alone),
        APP_TEST(each_call_to_sdl_may_fail_in_turn),
        APP_TEST(each_allocation_of_a_new_picker_may_fail),
        APP_TEST(cancelled_work_has_not_run_even_in_a_new_buffer),
        APP_TEST(a_pass_that_was_left_open_has_not_run_and_its_command_buffer_is_not_touched_again),
        APP_TEST(a_lost_device_also_ends_later_tickets),
        APP_TEST(a_picker_may_be_destroyed_with_downloads_in_flight_and_not_yet_submitted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
