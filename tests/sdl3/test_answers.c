/* What SDL3 has beyond the conformance suite: its formats, and rows in either order. */
#include "tests/sdl3/app.h"

#include <limits.h>

static const upk_query on_it = {.at = {55, 20}}, mirrored = {.at = {55, 49}};

/* A tilted quad in the upper right of the screen. */
static void show_quad(upk_clip clip)
{
    static const quad tilted = {7, {0, 0, -5}, {3, 0, 0}, {0, 3, -1}};
    drawing_init(&app.drawing, clip);
    app.drawing.quads = &tilted;
    app.drawing.count = 1;
}

static void assert_on_quad(double tolerance)
{
    assert_ids(app_ask(on_it), 7);
    const upk_hit *hit = hit_at(app.result, 0);
    assert_true(hit->position.y > 1);
    assert_near(hit->position.z, -5 - hit->position.y / 3, tolerance);
    assert_vec3(hit->normal, 0, 1 / sqrt(10), 3 / sqrt(10), 20 * tolerance);
    assert_miss(app_ask(mirrored));
}

TEST(rows_in_either_order_give_the_same_hit)
{
    for (int i = 0; i < 8; i++) {
        show_quad(i & 1 ? UPK_CLIP_VULKAN : UPK_CLIP_D3D);
        app.drawing.view.flipped_y = i & 2;
        app_start(i & 4 ? UPK_SDL3_CAPTURE : UPK_SDL3_PASS);
        assert_on_quad(1e-3);
    }
}

TEST(each_format_of_ids_and_of_depth_is_captured)
{
    static const SDL_GPUTextureFormat formats[][2] = {
        {SDL_GPU_TEXTUREFORMAT_R32_UINT, SDL_GPU_TEXTUREFORMAT_D16_UNORM},
        {SDL_GPU_TEXTUREFORMAT_R32G32_UINT, SDL_GPU_TEXTUREFORMAT_D24_UNORM}};
    show_quad(UPK_CLIP_D3D);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        memcpy(app.formats, formats[i], sizeof app.formats);
        app_start(UPK_SDL3_CAPTURE);
        assert_on_quad(2e-3);
    }
}

TEST(depth_in_a_level_and_layer_of_a_colour_texture_is_captured_under_any_driver)
{
    show_quad(UPK_CLIP_D3D);
    driver.name = "direct3d12";
    app_start(UPK_SDL3_CAPTURE);
    SDL_GPUTextureCreateInfo info = {SDL_GPU_TEXTURETYPE_2D_ARRAY,
                                     SDL_GPU_TEXTUREFORMAT_R32_FLOAT,
                                     SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                     2 * SCREEN_WIDTH,
                                     2 * SCREEN_HEIGHT,
                                     .layer_count_or_depth = 3,
                                     .num_levels = 2};
    SDL_GPUTexture *depths = SDL_CreateGPUTexture(app.gpu.device, &info);
    app.source.depths = (upk_sdl3_texture){depths, info, .level = 1, .layer = 2};
    upk_sdl3_frame frame = sdl_begin(&app.gpu);
    SDL_GPUColorTargetInfo at_ten = {depths, 1, 2, {100.0F / 99 * 0.9F}, SDL_GPU_LOADOP_CLEAR};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(frame.commands, &at_ten, 1, NULL));
    assert_true(sdl_submit(&app.gpu, frame));

    assert_ids(app_ask(on_it), 7);
    assert_near(hit_at(app.result, 0)->position.z, -10, 1e-3);
    SDL_ReleaseGPUTexture(app.gpu.device, depths);
}

TEST(a_device_without_float_depth_gets_passes_with_24_bits)
{
    show_quad(UPK_CLIP_D3D);
    driver.unsupported = SDL_GPU_TEXTUREFORMAT_D32_FLOAT;
    app_start(UPK_SDL3_PASS);
    assert_int_equal(upk_sdl3_target_info(app.picker).depth_stencil_format,
                     SDL_GPU_TEXTUREFORMAT_D24_UNORM);
    assert_on_quad(1e-3);
}

TEST(neither_a_poll_nor_a_wait_answers_before_the_frame_is_said_to_have_finished)
{
    show_quad(UPK_CLIP_D3D);
    app_start(UPK_SDL3_PASS);
    app_request(on_it);
    app_frame();
    assert_status(upk_queue_poll(app.queue, app.result), UPK_NOT_YET);
    assert_status(upk_queue_wait(app.queue, app.result), UPK_NOT_YET);
    app_finish();
    assert_ids(app_poll(), 7);
}

TEST(only_a_pass_that_promises_filters_takes_them)
{
    const upk_query filtered = {.layers = 1};
    for (int i = 0; i < 4; i++) {
        app.desc.roles = i & 1;
        app_start(i & 2 ? UPK_SDL3_CAPTURE : UPK_SDL3_PASS);
        assert_status(upk_queue_request(app.queue, &filtered, NULL),
                      i == 1 ? UPK_OK : UPK_NO_FILTERS);
    }
}

TEST(a_scissor_of_any_size_is_cut_to_the_pass)
{
    upk_sdl3_pass pass = {.scissor = {0, 0, 9, 7}, .offset = {100, 50}};
    SDL_Rect moved = upk_sdl3_move_scissor(&pass, (SDL_Rect){102, 0, INT_MAX, INT_MAX});
    assert_true(SDL_RectsEqual(&moved, &(SDL_Rect){2, 0, 7, 7}));
    assert_int_equal(upk_sdl3_move_scissor(&pass, (SDL_Rect){INT_MIN, 0, 5, 99}).w, 0);
    assert_int_equal(upk_sdl3_move_scissor(&pass, (SDL_Rect){105, 50, -3, 5}).w, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        APP_TEST(rows_in_either_order_give_the_same_hit),
        APP_TEST(each_format_of_ids_and_of_depth_is_captured),
        APP_TEST(depth_in_a_level_and_layer_of_a_colour_texture_is_captured_under_any_driver),
        APP_TEST(a_device_without_float_depth_gets_passes_with_24_bits),
        APP_TEST(neither_a_poll_nor_a_wait_answers_before_the_frame_is_said_to_have_finished),
        APP_TEST(only_a_pass_that_promises_filters_takes_them),
        cmocka_unit_test(a_scissor_of_any_size_is_cut_to_the_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
