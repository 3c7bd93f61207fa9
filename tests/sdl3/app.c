#include "tests/sdl3/app.h"

#include "common/drivers.h"
#include "quad_frame.spv.h"
#include "quad_glsl_log_pass.spv.h"
#include "quad_glsl_pass.spv.h"
#include "quad_log_frame.spv.h"
#include "quad_log_pass.spv.h"
#include "quad_pass.spv.h"
#include "quad_vertex.spv.h"
#include "tests/vulkan/quad.h"

test_app app;

int app_set_up(void **state)
{
    (void)state;
    driver = (driver_state){0};
    app = (test_app){
        .formats = {SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT, SDL_GPU_TEXTUREFORMAT_D32_FLOAT}};
    drawing_init(&app.drawing, UPK_CLIP_D3D);
    assert_true(drivers_choose_lavapipe());
    sdl_open(&app.gpu, true);
    assert_ok(upk_result_create(NULL, &app.result));
    app.desc = (upk_sdl3_desc){driver_functions(), app.gpu.device,
                               .queue.allocator = ledger_allocator(&app.books)};
    return 0;
}

static void release_target(void)
{
    SDL_ReleaseGPUTexture(app.gpu.device, app.ids.texture);
    SDL_ReleaseGPUTexture(app.gpu.device, app.depths.texture);
    app.ids = app.depths = (upk_sdl3_texture){0};
}

void app_stop(void)
{
    upk_sdl3_destroy(app.picker);
    app.picker = NULL;
    release_target();
    for (size_t i = 0; i < (size_t)4 * (DEPTH_USES + 1); i++)
        for (int stencil = 0; stencil < STENCIL_USES; stencil++)
            SDL_ReleaseGPUGraphicsPipeline(app.gpu.device,
                                           app.pipelines[i & 1][i >> 1 & 1][i >> 2][stencil]);
    memset(app.pipelines, 0, sizeof app.pipelines);
    assert_int_equal(driver.memory, 0);
    assert_int_equal(driver.mapped, 0);
}

int app_tear_down(void **state)
{
    (void)state;
    app_stop();
    upk_result_destroy(app.result);
    sdl_close(&app.gpu);
    assert_int_equal(app.books.bytes, 0);
    return 0;
}

void app_make_target(void)
{
    const upk_view *view = &app.drawing.view;
    release_target();
    app.ids = sdl_make_target(&app.gpu, app.formats[0], view->width, view->height);
    app.depths = sdl_make_target(&app.gpu, app.formats[1], view->width, view->height);
    app.source = (upk_sdl3_source){
        app.ids, app.desc.stencil ? (upk_sdl3_texture){0} : app.depths,
        app.formats[0] == SDL_GPU_TEXTUREFORMAT_R32_UINT ? UPK_ENCODING_32 : UPK_ENCODING_64,
        .primitives = app.formats[0] == SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT};
}

void app_start(upk_sdl3_method method)
{
    app_stop();
    app.desc.method = method;
    assert_ok(upk_sdl3_create(&app.desc, &app.picker));
    app.queue = upk_sdl3_queue(app.picker);
    app_make_target();
}

static sdl_shader fragment_shader(bool in_pass)
{
    bool logarithmic = app.effect == LOGARITHMIC;
    if (!in_pass)
        return logarithmic ? SPIRV(quad_log_frame, 0) : SPIRV(quad_frame, 0);
    if (app.glsl)
        return logarithmic ? SPIRV(quad_glsl_log_pass, 0) : SPIRV(quad_glsl_pass, 0);
    return logarithmic ? SPIRV(quad_log_pass, 0) : SPIRV(quad_pass, 0);
}

static SDL_GPUDepthStencilState depth_and_stencil(quad_state how)
{
    bool reversed = app.drawing.view.reversed_z, masks = how.stencil == STENCIL_MASK;
    SDL_GPUCompareOp compare =
        reversed ? SDL_GPU_COMPAREOP_GREATER_OR_EQUAL : SDL_GPU_COMPAREOP_LESS_OR_EQUAL;
    if (how.depth == DEPTH_STRICT)
        compare = reversed ? SDL_GPU_COMPAREOP_GREATER : SDL_GPU_COMPAREOP_LESS;
    if (how.depth == DEPTH_ALWAYS || how.depth == DEPTH_ERASED)
        compare = SDL_GPU_COMPAREOP_ALWAYS;
    SDL_GPUStencilOpState stencil = {
        SDL_GPU_STENCILOP_KEEP, masks ? SDL_GPU_STENCILOP_REPLACE : SDL_GPU_STENCILOP_KEEP,
        SDL_GPU_STENCILOP_KEEP, masks ? SDL_GPU_COMPAREOP_ALWAYS : SDL_GPU_COMPAREOP_EQUAL};
    return (SDL_GPUDepthStencilState){compare,
                                      stencil,
                                      stencil,
                                      .compare_mask = 0xFF,
                                      .write_mask = 0xFF,
                                      .enable_depth_test = how.depth != DEPTH_OFF,
                                      .enable_depth_write = how.depth != DEPTH_READ_ONLY && !masks,
                                      .enable_stencil_test = how.stencil != STENCIL_OFF};
}

static SDL_GPUGraphicsPipeline *make_pipeline(bool in_pass, quad_state how)
{
    SDL_GPUColorTargetDescription colors[2] = {{app.formats[0]}};
    SDL_GPUGraphicsPipelineTargetInfo targets = {colors, 1, app.formats[1], true};
    if (in_pass) {
        targets = upk_sdl3_target_info(app.picker);
        assert_int_equal(targets.num_color_targets, COUNT_OF(colors));
        targets.color_target_descriptions =
            memcpy(colors, targets.color_target_descriptions, sizeof colors);
    }
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i].blend_state.enable_color_write_mask =
            how.stencil == STENCIL_MASK || how.depth == DEPTH_ERASED;
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .rasterizer_state = {.cull_mode = app.cull ? SDL_GPU_CULLMODE_BACK : SDL_GPU_CULLMODE_NONE,
                             .enable_depth_clip = true},
        .depth_stencil_state = depth_and_stencil(how),
        .target_info = targets};
    return sdl_make_pipeline(&app.gpu, SPIRV(quad_vertex, 1), fragment_shader(in_pass), info);
}

/* Where quads are being drawn: in a small pass, or in what stands for one on the whole screen. */
typedef struct canvas {
    SDL_GPUCommandBuffer *commands;
    const upk_sdl3_pass *pass;
    bool small;
} canvas;

static matrix transform_on(canvas on, matrix transform)
{
    if (on.small && !app.never_crops)
        assert_ok(upk_sdl3_crop(app.picker, transform.m, transform.m));
    return transform;
}

static void draw_quad(canvas on, const quad *it, matrix transform)
{
    quad_state how = it->state;
    SDL_GPURenderPass *render_pass = on.pass->render_pass;
    bool reversed = app.drawing.view.reversed_z;
    SDL_GPUGraphicsPipeline **pipeline = &app.pipelines[on.small][reversed][how.depth][how.stencil];
    if (!*pipeline)
        *pipeline = make_pipeline(on.small, how);
    SDL_BindGPUGraphicsPipeline(render_pass, *pipeline);
    if (app.effect == WITH_STATE) {
        SDL_GPUViewport viewport = on.pass->viewport;
        if (how.depth == DEPTH_SQUEEZED && reversed)
            viewport.min_depth = 0.99F;
        else if (how.depth == DEPTH_SQUEEZED)
            viewport.max_depth = 0.01F;
        SDL_Rect own = {how.scissor.x, how.scissor.y, how.scissor.width, how.scissor.height};
        SDL_Rect scissor = own.w ? upk_sdl3_move_scissor(on.pass, own) : on.pass->scissor;
        SDL_SetGPUViewport(render_pass, &viewport);
        SDL_SetGPUScissor(render_pass, &scissor);
        SDL_SetGPUStencilReference(render_pass, how.stencil != STENCIL_OUTSIDE);
    }

    quad_constants constants = constants_of(it, transform, app.effect);
    constants.y_sign = app.drawing.view.flipped_y ? -1 : 1;
    constants.offset = on.pass->offset;
    SDL_PushGPUVertexUniformData(on.commands, 0, &constants, sizeof constants);
    SDL_DrawGPUPrimitives(render_pass, app.effect == FINE_MESH ? 6 * 256 : 6, 1, 0, 0);
}

static void draw_quads(canvas on, const drawing *it)
{
    const matrix identity = {{1, [5] = 1, [10] = 1, [15] = 1}};
    matrix transform = transform_on(on, view_projection_of(it));
    for (const quad *q = it->quads; q < it->quads + it->count; q++) {
        if (q->state.depth == DEPTH_CLEARED) { /* SDL cannot clear within a pass */
            quad eraser = quad_facing(1, 1, it->view.reversed_z ? 0 : 1);
            eraser.state = (quad_state){DEPTH_ERASED, .scissor = q->state.scissor};
            draw_quad(on, &eraser, transform_on(on, identity));
        }
        draw_quad(on, q, transform);
    }
}

void app_draw_frame(SDL_GPUCommandBuffer *commands)
{
    const upk_view *view = &app.drawing.view;
    SDL_GPUColorTargetInfo ids = {app.ids.texture, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPUDepthStencilTargetInfo depths = {app.depths.texture, view->reversed_z ? 0 : 1,
                                            SDL_GPU_LOADOP_CLEAR,
                                            .stencil_load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_Rect all = {0, 0, (int)app.ids.info.width, (int)app.ids.info.height};
    upk_irect rect = view->viewport.width ? view->viewport : (upk_irect){0, 0, all.w, all.h};
    upk_sdl3_pass whole = {
        SDL_BeginGPURenderPass(commands, &ids, 1, &depths),
        .viewport = {(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height, 0, 1},
        .scissor = all};
    SDL_SetGPUViewport(whole.render_pass, &whole.viewport);
    draw_quads((canvas){commands, &whole}, &app.drawing);
    SDL_EndGPURenderPass(whole.render_pass);
}

void app_record(const upk_sdl3_frame *frame)
{
    const upk_view *view = &app.drawing.view;
    if (app.desc.method == UPK_SDL3_CAPTURE) {
        app_draw_frame(frame->commands);
        app.captured = upk_sdl3_capture(app.picker, frame, view, &app.source);
        return;
    }
    for (const upk_sdl3_pass *pass; (pass = upk_sdl3_next_pass(app.picker, frame, view));) {
        /* Without `rays` it has the frame's own matrices, as a program that knows no others. */
        drawing shown = app.drawing;
        if (app.desc.rays)
            drawing_for_pass(&shown, &app.drawing, pass->view, pass->query);
        draw_quads((canvas){frame->commands, pass, true}, &shown);
    }
}

void app_frame(void)
{
    upk_sdl3_frame frame = sdl_begin(&app.gpu);
    app_record(&frame);
    assert_true(sdl_submit(&app.gpu, frame));
}

void app_drop_frame(void)
{
    upk_sdl3_frame frame = sdl_begin(&app.gpu);
    app_record(&frame);
    assert_true(SDL_CancelGPUCommandBuffer(frame.commands));
    app_frame();
}

void app_finish(void)
{
    upk_sdl3_finished(app.picker, sdl_wait(&app.gpu));
}
