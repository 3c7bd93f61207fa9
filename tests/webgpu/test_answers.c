/* What only WebGPU has to get right: its formats, its rows, and its shader functions. */
#include "tests/webgpu/app.h"

#include <limits.h>

TEST(every_depth_format_gives_a_position_by_pass_and_by_capture)
{
    static const WGPUTextureFormat formats[] = {
        WGPUTextureFormat_Depth16Unorm, WGPUTextureFormat_Depth24Plus,
        WGPUTextureFormat_Depth24PlusStencil8, WGPUTextureFormat_Depth32Float};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        EACH_METHOD (method) {
            app.desc.depth_format = formats[i];
            app_start(method);
            assert_ids(app_ask(point(29.5, 19.5)), 7);
            assert_vec3(hit_at(app.result, 0)->position, -15.5, 15.5, -5, 0.01);
        }
    }
}

TEST(a_capture_reads_narrow_ids_and_needs_no_depths)
{
    app.source.primitives = false;
    app.first.id = 0x500000007;
    for (int wide = 0; wide < 2; wide++) {
        app.id_format = wide ? WGPUTextureFormat_RG32Uint : WGPUTextureFormat_R32Uint;
        app.source.encoding = wide ? UPK_ENCODING_64 : UPK_ENCODING_32;
        app_start(UPK_WEBGPU_CAPTURE);
        app_request((upk_query){.at = {32, 21}, .radius = 5});
        WGPUCommandEncoder commands = webgpu_begin(&gpu);
        app_draw_frame(commands);
        upk_webgpu_source source = app.source;
        source.depths = NULL;
        assert_ok(upk_webgpu_capture(app.picker, commands, &app.drawing.view, &source));
        app_submit(commands);
        assert_ids(app_land(), wide ? app.first.id : 7);
        assert_false(hit_at(app.result, 0)->exact & UPK_FIELD_POSITION);
    }
}

TEST(a_capture_takes_the_stated_background_for_nothing)
{
    app.source.background[0] = 7;
    app_start(UPK_WEBGPU_CAPTURE);
    assert_miss(app_ask(point(15, 15)));
    assert_ok(upk_result_ending(app.result)->cause);
}

TEST(a_shader_that_flips_y_is_picked_as_the_player_sees_it)
{
    app.drawing.view.flipped_y = true;
    app.first.up[2] = 10;
    app.first.corner[2] = -20;
    EACH_METHOD (method) {
        app_start(method);
        assert_miss(app_ask(point(15, 9)));
        assert_miss(app_ask(point(15, 20)));
        assert_ids(app_ask(point(15, 10)), 7);
        assert_ids(app_ask(point(15.5, 14.5)), 7);
        assert_vec3(hit_at(app.result, 0)->position, -29.5, 20.5, -14.5, 0.01);
        assert_vec3(hit_at(app.result, 0)->normal, 0, -sqrt(0.5), sqrt(0.5), 0.01);
    }
}

TEST(wgsl_packs_a_pair_as_c_does)
{
    static const uint32_t instances[] = {0, 9, UINT32_MAX};
    app.pairs = true;
    app_start(UPK_WEBGPU_PASS);
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        app.first.id = (upk_id)3 << 32 | instances[i];
        assert_ids(app_ask(point(15, 15)), upk_id_pair(3, instances[i]));
        assert_false(hit_at(app.result, 0)->exact & UPK_FIELD_PRIMITIVE);
    }
}

TEST(only_a_pass_that_promises_to_filter_takes_a_filter)
{
    const upk_query query = {.at = {15, 15}, .ignore = 7};
    app_start(UPK_WEBGPU_CAPTURE);
    assert_status(upk_queue_request(app.queue, &query, NULL), UPK_NO_FILTERS);
    app_start(UPK_WEBGPU_PASS);
    assert_miss(app_ask(query));
    app.desc.roles = false;
    app_start(UPK_WEBGPU_PASS);
    assert_status(upk_queue_request(app.queue, &query, NULL), UPK_NO_FILTERS);
}

TEST(neither_a_poll_nor_a_wait_waits_for_the_map)
{
    EACH_METHOD (method) {
        app_start(method);
        app_request(point(15, 15));
        app_frame();
        assert_status(upk_queue_poll(app.queue, app.result), UPK_NOT_YET);
        assert_status(upk_queue_wait(app.queue, app.result), UPK_NOT_YET);
        assert_ids(app_land(), 7);
    }
}

TEST(a_scissor_of_any_size_is_cut_to_the_pass)
{
    const upk_webgpu_pass pass = {.scissor = {0, 0, 8, 6}, .offset = {20, 10}};
    upk_irect moved = upk_webgpu_move_scissor(&pass, (upk_irect){22, 11, INT_MAX, INT_MAX});
    assert_memory_equal(&moved, &((upk_irect){2, 1, 6, 5}), sizeof moved);
    moved = upk_webgpu_move_scissor(&pass, (upk_irect){INT_MIN, 12, 5, -9});
    assert_memory_equal(&moved, &((upk_irect){0, 2, 0, 0}), sizeof moved);
    assert_int_equal(upk_webgpu_move_scissor(NULL, pass.scissor).width, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        APP_TEST(every_depth_format_gives_a_position_by_pass_and_by_capture),
        APP_TEST(a_capture_reads_narrow_ids_and_needs_no_depths),
        APP_TEST(a_capture_takes_the_stated_background_for_nothing),
        APP_TEST(a_shader_that_flips_y_is_picked_as_the_player_sees_it),
        APP_TEST(wgsl_packs_a_pair_as_c_does),
        APP_TEST(only_a_pass_that_promises_to_filter_takes_a_filter),
        APP_TEST(neither_a_poll_nor_a_wait_waits_for_the_map),
        APP_TEST(a_scissor_of_any_size_is_cut_to_the_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
