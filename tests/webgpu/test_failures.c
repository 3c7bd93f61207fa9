/* Bad input and a failing device: each ends its ticket with a cause, and spoils no frame. */
#include "tests/webgpu/app.h"

static const upk_query on_quad = {.at = {15, 15}};

/* Once in each of the ring's slots. */
static void assert_picker_works(void)
{
    for (int slot = 0; slot < 3; slot++)
        assert_ids(app_ask(on_quad), 7);
}

static upk_status try_create(upk_webgpu_desc desc)
{
    upk_webgpu *picker;
    upk_status status = upk_webgpu_create(&desc, &picker);
    assert_int_equal(picker == NULL, status != UPK_OK);
    upk_webgpu_destroy(picker);
    return status;
}

TEST(a_bad_descriptor_is_refused_with_its_cause)
{
    upk_webgpu_desc desc = app.desc;
    assert_status(upk_webgpu_create(&desc, NULL), UPK_NULL_ARGUMENT);
    assert_status(try_create((upk_webgpu_desc){.device = gpu.device}), UPK_NULL_ARGUMENT);
    assert_status(try_create((upk_webgpu_desc){upk_webgpu_linked}), UPK_NULL_ARGUMENT);
    desc.depth_format = WGPUTextureFormat_Stencil8;
    assert_status(try_create(desc), UPK_BAD_ENUM);
    desc.depth_format = WGPUTextureFormat_Depth32FloatStencil8;
    assert_status(try_create(desc), UPK_UNSUPPORTED);
    desc = app.desc;
    desc.method = (upk_webgpu_method)2;
    assert_status(try_create(desc), UPK_BAD_ENUM);
    desc.method = UPK_WEBGPU_CAPTURE;
    desc.queue.ring = -1;
    assert_status(try_create(desc), UPK_BAD_RING);
    for (size_t allocation = 1; allocation <= 2; allocation++) {
        app.books.fail_at = app.books.allocations + allocation;
        assert_status(try_create(app.desc), UPK_NO_MEMORY);
    }
    driver.fail_in = 1;
    assert_status(try_create(app.desc), UPK_NO_TARGET);
    driver.missing = "wgpuBufferUnmap";
    assert_status(try_create(app.desc), UPK_NO_FUNCTION);
}

TEST(a_view_beyond_the_limits_is_lost_and_one_at_them_is_answered)
{
    WGPULimits limits = {0};
    wgpuDeviceGetLimits(gpu.device, &limits);
    int most = (int)limits.maxTextureDimension2D;
    upk_view *view = &app.drawing.view;
    app_start(UPK_WEBGPU_PASS);
    app.first = quad_facing(7, 999, -5);
    view->width = view->height = most;
    assert_ids(app_ask(point(most - 1, most - 1)), 7);
    assert_ids(app_ask(point(0, 0)), 7);
    /* So large a viewport needs rows of the target above those that are read. */
    assert_lost(app_ask((upk_query){UPK_SHAPE_RECT, .to = {1, most}}), UPK_NO_TARGET);
    view->width++;
    assert_lost(app_ask(on_quad), UPK_NO_TARGET);
    view->width--, view->height++;
    assert_lost(app_ask(on_quad), UPK_NO_TARGET);

    view->width = view->height = 100;
    view->viewport = (upk_irect){-most, 0, most + 100, 100};
    assert_lost(app_ask(on_quad), UPK_NO_TARGET);
    view->viewport = (upk_irect){0};
    assert_picker_works();
}

TEST(a_box_beyond_the_largest_buffer_is_lost)
{
    driver.most_bytes = 4000;
    EACH_METHOD (method) {
        app_start(method);
        assert_lost(app_ask((upk_query){UPK_SHAPE_RECT, .to = {90, 70}}), UPK_NO_TARGET);
        assert_picker_works();
    }
}

TEST(a_view_for_another_api_or_of_no_size_is_lost)
{
    const drawing good = app.drawing;
    app_start(UPK_WEBGPU_PASS);
    app.drawing.view.width = 0;
    assert_lost(app_ask(on_quad), UPK_BAD_VIEW_SIZE);
    EACH_METHOD (method) {
        app_start(method);
        app.drawing = good;
        app.drawing.projection = orthographic(90, 70, 1, 100, UPK_CLIP_GL, false);
        app.drawing.view.clip = UPK_CLIP_GL;
        assert_lost(app_ask(on_quad), UPK_WRONG_CLIP);
    }
}

static void assert_source_refused(const upk_webgpu_source *source, upk_status cause)
{
    app_request(on_quad);
    WGPUCommandEncoder commands = webgpu_begin(&gpu);
    assert_status(upk_webgpu_capture(app.picker, commands, &app.drawing.view, source), cause);
    app_submit(commands);
    assert_lost(app_land(), cause);
}

TEST(a_source_of_the_wrong_format_usage_size_or_kind_is_refused)
{
    const WGPUTextureFormat ids = WGPUTextureFormat_RGBA32Uint,
                            depths = WGPUTextureFormat_Depth32Float;
    const WGPUTextureUsage copied = WGPUTextureUsage_CopySrc,
                           bound = WGPUTextureUsage_TextureBinding,
                           drawn = WGPUTextureUsage_RenderAttachment;
    const struct {
        upk_status cause;
        bool is_depths;
        WGPUTextureFormat format;
        WGPUTextureUsage usage;
        uint32_t narrower, more_samples;
        bool solid;
    } cases[] = {{UPK_SOURCE_FORMAT, false, WGPUTextureFormat_RGBA8Unorm, copied},
                 {UPK_SOURCE_FORMAT, false, WGPUTextureFormat_RGBA32Sint, copied},
                 {UPK_SOURCE_FORMAT, false, WGPUTextureFormat_RG32Uint, copied},
                 {UPK_SOURCE_USAGE, false, ids, drawn | bound},
                 {UPK_SOURCE_SIZE, false, ids, copied, .narrower = 1},
                 {UPK_BAD_SOURCE, false, ids, copied, .solid = true},
                 {UPK_SOURCE_DEPTH, true, WGPUTextureFormat_R32Float, bound},
                 {UPK_SOURCE_USAGE, true, depths, drawn | copied},
                 {UPK_SOURCE_SIZE, true, depths, bound, .narrower = 1},
                 {UPK_SOURCE_MULTISAMPLED, true, depths, drawn | bound, .more_samples = 3}};
    app_start(UPK_WEBGPU_CAPTURE);
    assert_picker_works();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WGPUTextureDescriptor desc = {.usage = cases[i].usage,
                                      .dimension = cases[i].solid ? WGPUTextureDimension_3D
                                                                  : WGPUTextureDimension_2D,
                                      .size = {SCREEN_WIDTH - cases[i].narrower, SCREEN_HEIGHT, 1},
                                      .format = cases[i].format,
                                      .mipLevelCount = 1,
                                      .sampleCount = 1 + cases[i].more_samples};
        WGPUTexture texture = wgpuDeviceCreateTexture(gpu.device, &desc);
        upk_webgpu_source source = app.source;
        *(cases[i].is_depths ? &source.depths : &source.ids) = texture;
        assert_source_refused(&source, cases[i].cause);
        wgpuTextureRelease(texture);
    }
    assert_source_refused(NULL, UPK_NULL_ARGUMENT);
    assert_source_refused(&(upk_webgpu_source){0}, UPK_NULL_ARGUMENT);
    assert_source_refused(&(upk_webgpu_source){app.source.ids, .encoding = (upk_encoding)3},
                          UPK_BAD_ENUM);
    assert_picker_works();
}

TEST(a_call_of_the_other_method_or_without_an_encoder_loses_the_ticket)
{
    app_start(UPK_WEBGPU_PASS);
    assert_source_refused(&app.source, UPK_WRONG_METHOD);
    app_request(on_quad);
    assert_null(upk_webgpu_next_pass(app.picker, NULL, &app.drawing.view));
    assert_lost(app_land(), UPK_NULL_ARGUMENT);
    app_start(UPK_WEBGPU_CAPTURE);
    app_request(on_quad);
    assert_null(upk_webgpu_next_pass(app.picker, NULL, &app.drawing.view));
    assert_lost(app_land(), UPK_WRONG_METHOD);
}

TEST(each_object_that_cannot_be_made_loses_one_ticket_and_spoils_no_frame)
{
    EACH_METHOD (method) {
        for (int object = 1; object <= (method == UPK_WEBGPU_PASS ? 4 : 2); object++) {
            app_start(method);
            driver.fail_in = object;
            assert_lost(app_ask(on_quad), UPK_NO_TARGET);
            assert_picker_works();
        }
    }
}

TEST(a_failed_map_loses_its_ticket)
{
    EACH_METHOD (method) {
        app_start(method);
        assert_picker_works();
        driver.map = MAP_ABORTED;
        assert_lost(app_ask(on_quad), UPK_MAP_FAILED);
        driver.map = MAP_WORKS;
        assert_picker_works();
    }
}

TEST(work_that_was_never_submitted_is_lost_in_a_new_buffer_and_in_a_used_one)
{
    EACH_METHOD (method) {
        app_start(method);
        for (int frame = 0; frame < 21; frame++) {
            if (frame >= 6 && frame != 9 && frame != 12 && frame != 13 && frame != 17) {
                assert_ids(app_ask(on_quad), 7);
                continue;
            }
            app_request(on_quad);
            wgpuCommandEncoderRelease(app_record());
            upk_webgpu_submitted(app.picker);
            assert_lost(app_land(), UPK_NOT_RUN);
        }
    }
}

TEST(work_that_is_never_said_to_be_submitted_is_lost_in_the_end)
{
    EACH_METHOD (method) {
        app_start(method);
        app_request(on_quad);
        for (int frame = 1; frame <= UPK_MAX_RING; frame++) {
            webgpu_submit(&gpu, app_record());
            assert_status(upk_queue_poll(app.queue, app.result),
                          frame < UPK_MAX_RING ? UPK_NOT_YET : UPK_OK);
        }
        assert_lost(app.result, UPK_NOT_RUN);
        assert_picker_works();
    }
}

TEST(a_lost_device_ends_a_pending_map_and_all_later_tickets)
{
    EACH_METHOD (method) {
        app_start(method);
        app_request(on_quad);
        app_frame();
        upk_webgpu_device_lost(app.picker);
        assert_lost(app_land(), UPK_CONTEXT_LOST);
        assert_lost(app_ask(on_quad), UPK_CONTEXT_LOST);
    }
}

TEST(the_lost_callback_may_run_inside_a_call_of_the_picker_or_during_a_pass)
{
    EACH_METHOD (method) {
        app_start(method);
        driver.losing = app.picker;
        assert_lost(app_ask(on_quad), UPK_CONTEXT_LOST);
        driver.losing = NULL;
    }
    app_start(UPK_WEBGPU_PASS);
    app_request(on_quad);
    WGPUCommandEncoder commands = webgpu_begin(&gpu);
    assert_non_null(upk_webgpu_next_pass(app.picker, commands, &app.drawing.view));
    upk_webgpu_device_lost(app.picker);
    assert_null(upk_webgpu_next_pass(app.picker, commands, &app.drawing.view));
    app_submit(commands);
    assert_lost(app_land(), UPK_CONTEXT_LOST);
}

TEST(a_picker_may_be_destroyed_with_a_map_pending_whose_callback_comes_later)
{
    for (int held = 0; held < 2; held++) {
        EACH_METHOD (method) {
            app_start(method);
            driver.map = held ? MAP_HELD : MAP_WORKS;
            app_request(on_quad);
            app_frame();
            app_stop();
            assert_int_equal(app.books.bytes, 0);
            if (held)
                driver.held.callback(WGPUMapAsyncStatus_Aborted, (WGPUStringView){0},
                                     driver.held.userdata1, driver.held.userdata2);
            webgpu_finish(&gpu);
        }
    }
}

TEST(a_frame_stays_valid_when_its_picker_is_destroyed_before_the_submit_or_in_a_pass)
{
    EACH_METHOD (method) {
        app_start(method);
        app_request(on_quad);
        WGPUCommandEncoder commands = app_record();
        app_stop();
        app_submit(commands);
    }
    app_start(UPK_WEBGPU_PASS);
    app_request(on_quad);
    WGPUCommandEncoder commands = webgpu_begin(&gpu);
    assert_non_null(upk_webgpu_next_pass(app.picker, commands, &app.drawing.view));
    app_stop();
    app_submit(commands);
}

/* wgpu-native aborts in any submit to a destroyed device, so the frame is dropped. */
static void assert_later_ticket_is_lost(void)
{
    const upk_view *view = &app.drawing.view;
    app_request(on_quad);
    WGPUCommandEncoder commands = webgpu_begin(&gpu);
    if (app.desc.method == UPK_WEBGPU_CAPTURE)
        upk_webgpu_capture(app.picker, commands, view, &app.source);
    else
        while (upk_webgpu_next_pass(app.picker, commands, view))
            continue;
    wgpuCommandEncoderRelease(commands);
    upk_webgpu_submitted(app.picker);
    assert_lost(app_land(), UPK_CONTEXT_LOST);
}

TEST(a_destroyed_device_ends_pending_maps_and_later_tickets_even_if_the_picker_is_not_told)
{
    for (int i = 0; i < 6; i++) {
        int pending = i / 2;
        app_start(i % 2 ? UPK_WEBGPU_CAPTURE : UPK_WEBGPU_PASS);
        assert_picker_works();
        for (int read = 0; read < pending; read++) {
            app_request(on_quad);
            app_frame();
        }
        wgpuDeviceDestroy(gpu.device);
        for (int read = 0; read < pending; read++)
            assert_lost(app_land(), UPK_CONTEXT_LOST);
        assert_later_ticket_is_lost();
        app_replace_device();
    }
}

TEST(a_new_picker_whose_device_is_destroyed_loses_its_first_ticket)
{
    app_start(UPK_WEBGPU_PASS);
    wgpuDeviceDestroy(gpu.device);
    assert_later_ticket_is_lost();
    app_replace_device();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        APP_TEST(a_bad_descriptor_is_refused_with_its_cause),
        APP_TEST(a_view_beyond_the_limits_is_lost_and_one_at_them_is_answered),
        APP_TEST(a_box_beyond_the_largest_buffer_is_lost),
        APP_TEST(a_view_for_another_api_or_of_no_size_is_lost),
        APP_TEST(a_source_of_the_wrong_format_usage_size_or_kind_is_refused),
        APP_TEST(a_call_of_the_other_method_or_without_an_encoder_loses_the_ticket),
        APP_TEST(each_object_that_cannot_be_made_loses_one_ticket_and_spoils_no_frame),
        APP_TEST(a_failed_map_loses_its_ticket),
        APP_TEST(work_that_was_never_submitted_is_lost_in_a_new_buffer_and_in_a_used_one),
        APP_TEST(work_that_is_never_said_to_be_submitted_is_lost_in_the_end),
        APP_TEST(a_lost_device_ends_a_pending_map_and_all_later_tickets),
        APP_TEST(the_lost_callback_may_run_inside_a_call_of_the_picker_or_during_a_pass),
        APP_TEST(a_picker_may_be_destroyed_with_a_map_pending_whose_callback_comes_later),
        APP_TEST(a_frame_stays_valid_when_its_picker_is_destroyed_before_the_submit_or_in_a_pass),
        APP_TEST(
            a_destroyed_device_ends_pending_maps_and_later_tickets_even_if_the_picker_is_not_told),
        APP_TEST(a_new_picker_whose_device_is_destroyed_loses_its_first_ticket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
