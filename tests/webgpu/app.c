#include "tests/webgpu/app.h"

#include "common/drivers.h"
#include "quad.wgsl.h"
#include "tests/vulkan/quad.h"

webgpu_device gpu;
test_app app;
static WGPUShaderModule shaders;

static void open_device(void)
{
    assert_true(drivers_choose_lavapipe());
    const char *problem = webgpu_open(&gpu);
    assert_string_equal(problem ? problem : "", "");
    shaders = webgpu_make_shader(&gpu, upk_webgpu_wgsl(), quad_wgsl);
    assert_int_equal(gpu.complaints, 0);
}

int app_set_up(void **state)
{
    (void)state;
    if (!gpu.device)
        open_device();
    gpu.complaints = 0;
    driver = (driver_state){0};
    app = (test_app){.id_format = WGPUTextureFormat_RGBA32Uint, .source.primitives = true};
    app.desc = (upk_webgpu_desc){driver_get_proc_address, gpu.device,
                                 .depth_format = WGPUTextureFormat_Depth32Float, .roles = true,
                                 .queue.allocator = ledger_allocator(&app.books)};
    drawing_init(&app.drawing, UPK_CLIP_D3D);
    app.drawing.projection = orthographic(SCREEN_WIDTH, SCREEN_HEIGHT, 1, 100, UPK_CLIP_D3D, false);
    app.first = quad_on_pixels(&app.drawing, 7, (upk_irect){10, 10, 20, 10}, -5);
    app.drawing.quads = &app.first;
    app.drawing.count = 1;
    assert_ok(upk_result_create(NULL, &app.result));
    return 0;
}

static void drop_textures(void)
{
    if (app.source.ids)
        wgpuTextureRelease(app.source.ids);
    if (app.source.depths)
        wgpuTextureRelease(app.source.depths);
    app.source.ids = app.source.depths = NULL;
}

void app_stop(void)
{
    upk_webgpu_destroy(app.picker);
    app.picker = NULL;
    drop_textures();
    for (int i = 0; i < 4; i++)
        for (int depth = 0; depth <= DEPTH_USES; depth++)
            for (int stencil = 0; stencil < STENCIL_USES; stencil++)
                if (app.pipelines[i / 2][i % 2][depth][stencil])
                    wgpuRenderPipelineRelease(app.pipelines[i / 2][i % 2][depth][stencil]);
    memset(app.pipelines, 0, sizeof app.pipelines);
}

void app_replace_device(void)
{
    app_stop();
    wgpuShaderModuleRelease(shaders);
    webgpu_close(&gpu);
    open_device();
    app.desc.device = gpu.device;
}

int app_tear_down(void **state)
{
    (void)state;
    app_stop();
    webgpu_finish(&gpu);
    upk_result_destroy(app.result);
    assert_int_equal(gpu.complaints, 0);
    assert_int_equal(app.books.bytes, 0);
    assert_int_equal(driver.memory, 0);
    return 0;
}

void app_start(upk_webgpu_method method)
{
    app_stop();
    app.desc.method = method;
    assert_ok(upk_webgpu_create(&app.desc, &app.picker));
    app.queue = upk_webgpu_queue(app.picker);
}

static WGPUDepthStencilState depth_and_stencil(quad_state how)
{
    bool reversed = app.drawing.view.reversed_z, masks = how.stencil == STENCIL_MASK;
    WGPUDepthStencilState state = webgpu_usual_depth(app.desc.depth_format);
    if (how.depth == DEPTH_OFF || how.depth == DEPTH_ALWAYS || how.depth == DEPTH_USES)
        state.depthCompare = WGPUCompareFunction_Always;
    else if (how.depth == DEPTH_STRICT)
        state.depthCompare = reversed ? WGPUCompareFunction_Greater : WGPUCompareFunction_Less;
    else if (reversed)
        state.depthCompare = WGPUCompareFunction_GreaterEqual;
    if (how.depth == DEPTH_OFF || how.depth == DEPTH_READ_ONLY || masks)
        state.depthWriteEnabled = WGPUOptionalBool_False;
    if (masks)
        state.stencilFront.passOp = WGPUStencilOperation_Replace;
    else if (how.stencil != STENCIL_OFF)
        state.stencilFront.compare = WGPUCompareFunction_Equal;
    state.stencilBack = state.stencilFront;
    state.stencilReadMask = state.stencilWriteMask = 0xFF;
    return state;
}

/* As quad.wgsl has it. */
typedef struct quad_instance {
    matrix transform;
    float corner[3], effect, across[3], striped, up[3], y_sign;
    upk_id id;
    upk_ivec2 offset;
} quad_instance;

static const char *fragment_shader(bool in_pass)
{
    if (app.effect == LOGARITHMIC)
        return in_pass ? "in_log_pass" : "in_log_frame";
    if (!in_pass)
        return "in_frame";
    return app.pairs ? "in_pair_pass" : "in_pass";
}

static WGPURenderPipeline pipeline_for(bool in_pass, quad_state how)
{
    WGPURenderPipeline *kept =
        &app.pipelines[in_pass][app.drawing.view.reversed_z][how.depth][how.stencil];
    if (*kept)
        return *kept;
    WGPUVertexAttribute attributes[8];
    for (uint32_t i = 0; i < COUNT_OF(attributes); i++)
        attributes[i] = (WGPUVertexAttribute){.format = i == 7 ? WGPUVertexFormat_Uint32x4
                                                               : WGPUVertexFormat_Float32x4,
                                              .offset = sizeof(float[4]) * i,
                                              .shaderLocation = i};
    WGPUVertexBufferLayout input = {.stepMode = WGPUVertexStepMode_Instance,
                                    .arrayStride = sizeof(quad_instance),
                                    .attributeCount = COUNT_OF(attributes),
                                    .attributes = attributes};
    webgpu_pipeline_desc desc = {shaders,
                                 fragment_shader(in_pass),
                                 {app.id_format},
                                 depth_and_stencil(how),
                                 &input,
                                 app.cull,
                                 .no_color =
                                     how.stencil == STENCIL_MASK || how.depth == DEPTH_USES};
    if (in_pass)
        desc.colors[0] = desc.colors[1] = WGPUTextureFormat_RGBA32Uint;
    return *kept = webgpu_make_pipeline(&gpu, &desc);
}

/* After the quads comes one that covers the viewport at the farthest depth, to clear that. */
static WGPUBuffer upload_quads(const drawing *it, const upk_webgpu_pass *pass)
{
    static quad_instance instances[2049];
    assert_true(it->count < COUNT_OF(instances));
    matrix transform = view_projection_of(it);
    for (size_t i = 0; i < it->count; i++) {
        const quad *q = &it->quads[i];
        instances[i] =
            (quad_instance){transform,
                            .effect = (float)app.effect,
                            .striped = q->state.striped,
                            .y_sign = it->view.flipped_y ? -1 : 1,
                            .id = pass && q->id == pass->query->ignore ? UPK_NONE : q->id,
                            .offset = pass ? pass->offset : (upk_ivec2){0}};
        memcpy(instances[i].corner, q->corner, sizeof q->corner);
        memcpy(instances[i].across, q->across, sizeof q->across);
        memcpy(instances[i].up, q->up, sizeof q->up);
    }
    instances[it->count] = (quad_instance){{{[0] = 1, [5] = 1, [10] = 1, [15] = 1}},
                                           {-1, -1, it->view.reversed_z ? 0 : 1},
                                           .across = {2},
                                           .up = {0, 2},
                                           .y_sign = 1,
                                           .id = 1};
    return webgpu_make_vertices(&gpu, instances, (it->count + 1) * sizeof *instances);
}

static void set_viewport(WGPURenderPassEncoder encoder, upk_irect rect, bool squeezed)
{
    bool reversed = app.drawing.view.reversed_z;
    wgpuRenderPassEncoderSetViewport(encoder, (float)rect.x, (float)rect.y, (float)rect.width,
                                     (float)rect.height, squeezed && reversed ? 0.99F : 0,
                                     squeezed && !reversed ? 0.01F : 1);
}

static upk_irect scissor_of(upk_irect rect, const upk_webgpu_pass *pass)
{
    const upk_view *view = &app.drawing.view;
    if (!rect.width)
        return pass ? pass->scissor : (upk_irect){0, 0, view->width, view->height};
    if (pass)
        return upk_webgpu_move_scissor(pass, rect);
    int x = (int)fmax(rect.x, 0), y = (int)fmax(rect.y, 0);
    return (upk_irect){x, y, (int)fdim(fmin(rect.x + rect.width, view->width), x),
                       (int)fdim(fmin(rect.y + rect.height, view->height), y)};
}

static upk_irect frame_viewport(void)
{
    const upk_view *view = &app.drawing.view;
    upk_irect rect = view->viewport.width ? view->viewport : scissor_of((upk_irect){0}, NULL);
    if (view->flipped_y)
        rect.y = view->height - rect.y - rect.height;
    return rect;
}

static void set_dynamic_state(WGPURenderPassEncoder encoder, quad_state how,
                              const upk_webgpu_pass *pass)
{
    upk_irect scissor = scissor_of(how.scissor, pass);
    set_viewport(encoder, pass ? pass->viewport : frame_viewport(), how.depth == DEPTH_SQUEEZED);
    wgpuRenderPassEncoderSetScissorRect(encoder, (uint32_t)scissor.x, (uint32_t)scissor.y,
                                        (uint32_t)scissor.width, (uint32_t)scissor.height);
    wgpuRenderPassEncoderSetStencilReference(encoder, how.stencil != STENCIL_OUTSIDE);
}

/* `pass` is NULL for the application's own textures. */
static void draw_quads(WGPURenderPassEncoder encoder, const drawing *it,
                       const upk_webgpu_pass *pass)
{
    WGPUBuffer instances = upload_quads(it, pass);
    wgpuRenderPassEncoderSetVertexBuffer(encoder, 0, instances, 0, WGPU_WHOLE_SIZE);
    for (uint32_t i = 0; i < it->count; i++) {
        quad_state how = it->quads[i].state;
        if (app.effect == WITH_STATE)
            set_dynamic_state(encoder, how, pass);
        if (how.depth == DEPTH_CLEARED) {
            wgpuRenderPassEncoderSetPipeline(encoder, pipeline_for(pass, (quad_state){DEPTH_USES}));
            wgpuRenderPassEncoderDraw(encoder, 6, 1, 0, (uint32_t)it->count);
        }
        wgpuRenderPassEncoderSetPipeline(encoder, pipeline_for(pass, how));
        wgpuRenderPassEncoderDraw(encoder, app.effect == FINE_MESH ? 6 * 256 : 6, 1, 0, i);
    }
    wgpuBufferRelease(instances);
}

void app_draw_frame(WGPUCommandEncoder commands)
{
    const upk_view *view = &app.drawing.view;
    upk_webgpu_source *source = &app.source;
    if (!source->ids || (int)wgpuTextureGetWidth(source->ids) != view->width ||
        (int)wgpuTextureGetHeight(source->ids) != view->height) {
        drop_textures();
        source->ids = webgpu_make_texture(&gpu, view, app.id_format, WGPUTextureUsage_CopySrc);
        source->depths =
            webgpu_make_texture(&gpu, view, app.desc.depth_format, WGPUTextureUsage_TextureBinding);
    }
    WGPURenderPassEncoder encoder =
        webgpu_begin_pass(commands, source->ids, NULL, source->depths, view->reversed_z ? 0 : 1);
    set_viewport(encoder, frame_viewport(), false);
    draw_quads(encoder, &app.drawing, NULL);
    webgpu_end_pass(encoder);
}

WGPUCommandEncoder app_record(void)
{
    const upk_view *view = &app.drawing.view;
    WGPUCommandEncoder commands = webgpu_begin(&gpu);
    if (app.desc.method == UPK_WEBGPU_CAPTURE) {
        app_draw_frame(commands);
        upk_webgpu_capture(app.picker, commands, view, &app.source);
        return commands;
    }
    for (const upk_webgpu_pass *pass; (pass = upk_webgpu_next_pass(app.picker, commands, view));) {
        /* Without `rays` it draws with the frame's matrices, as a program that knows no others. */
        drawing shown = app.drawing;
        if (app.desc.rays)
            drawing_for_pass(&shown, &app.drawing, pass->view, pass->query);
        draw_quads(pass->encoder, &shown, pass);
    }
    return commands;
}

void app_submit(WGPUCommandEncoder commands)
{
    webgpu_submit(&gpu, commands);
    upk_webgpu_submitted(app.picker);
    assert_int_equal(gpu.complaints, 0);
}

void app_frame(void)
{
    app_submit(app_record());
}

void app_finish(void)
{
    webgpu_finish(&gpu);
}
