/* What a pick costs the thread that records the frames, on WebGPU. The scene is the GL rows'. */
#include "bench/city.h"

#include "common/drivers.h"
#include "common/webgpu/device.h"
#include "webgpu_city.wgsl.h"

#include <stdio.h>

enum {
    CUBES = 1500,
    FRAMES = 100
};

typedef struct webgpu_city {
    city scene;
    webgpu_device gpu;
    WGPUTexture colors;
    WGPUBuffer cubes, faces, copied;
    WGPURenderPipeline pipeline;
    upk_webgpu *picker;
    upk_webgpu_source source;
} webgpu_city;

static WGPURenderPipeline make_pipeline(const webgpu_city *it)
{
    char camera[512] = "const view_projection = mat4x4f(";
    for (int i = 0; i < 16; i++)
        snprintf(camera + strlen(camera), sizeof camera - strlen(camera), "%.8e%s",
                 it->scene.view_projection[i], i < 15 ? ", " : ");\n");
    WGPUVertexAttribute sphere = {.format = WGPUVertexFormat_Float32x4};
    WGPUVertexBufferLayout input = {.stepMode = WGPUVertexStepMode_Instance,
                                    .arrayStride = sizeof *it->scene.spheres,
                                    .attributeCount = 1,
                                    .attributes = &sphere};
    webgpu_pipeline_desc desc = {webgpu_make_shader(&it->gpu, camera, webgpu_city_wgsl),
                                 "shade",
                                 {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_R32Uint},
                                 webgpu_usual_depth(WGPUTextureFormat_Depth24Plus),
                                 &input,
                                 .cull = true};
    return webgpu_make_pipeline(&it->gpu, &desc);
}

static WGPUBuffer make_buffer(const webgpu_device *gpu, WGPUBufferUsage usage, size_t size)
{
    WGPUBufferDescriptor desc = {.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
    return wgpuDeviceCreateBuffer(gpu->device, &desc);
}

static void open_city(webgpu_city *it)
{
    webgpu_device *gpu = &it->gpu;
    const upk_view *view = &it->scene.view;
    require(drivers_choose_lavapipe(), "lavapipe is not installed");
    const char *failure = webgpu_open(gpu);
    require(!failure, failure);
    city_lay_out(&it->scene, CUBES, UPK_CLIP_D3D);

    it->colors = webgpu_make_texture(gpu, view, WGPUTextureFormat_RGBA8Unorm, 0);
    it->source = (upk_webgpu_source){
        webgpu_make_texture(gpu, view, WGPUTextureFormat_R32Uint, WGPUTextureUsage_CopySrc),
        webgpu_make_texture(gpu, view, WGPUTextureFormat_Depth24Plus,
                            WGPUTextureUsage_TextureBinding),
        UPK_ENCODING_32};
    it->cubes = webgpu_make_vertices(gpu, it->scene.spheres, CUBES * sizeof *it->scene.spheres);
    it->faces = make_buffer(gpu, WGPUBufferUsage_Index, sizeof city_faces);
    wgpuQueueWriteBuffer(gpu->queue, it->faces, 0, city_faces, sizeof city_faces);
    it->copied = make_buffer(gpu, WGPUBufferUsage_MapRead, sizeof(uint32_t));
    it->pipeline = make_pipeline(it);
    require(!gpu->complaints, "the driver cannot make the scene");
    upk_webgpu_desc desc = {upk_webgpu_linked, gpu->device, UPK_WEBGPU_CAPTURE};
    require_ok(upk_webgpu_create(&desc, &it->picker));
}

static WGPUCommandEncoder draw_frame(const webgpu_city *it)
{
    WGPUCommandEncoder commands = webgpu_begin(&it->gpu);
    WGPURenderPassEncoder pass =
        webgpu_begin_pass(commands, it->colors, it->source.ids, it->source.depths, 1);
    wgpuRenderPassEncoderSetPipeline(pass, it->pipeline);
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, it->cubes, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass, it->faces, WGPUIndexFormat_Uint16, 0,
                                        WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(pass, 36, CUBES, 0, 0, 0);
    webgpu_end_pass(pass);
    return commands;
}

/* Finishing the encoder and submitting are not timed for either. The wait here stands for vsync. */
static double pick_ours(void *renderer, upk_vec2 at, uint32_t *id)
{
    webgpu_city *it = renderer;
    upk_queue *queue = upk_webgpu_queue(it->picker);
    upk_query query = {.at = at};
    WGPUCommandEncoder commands = draw_frame(it);
    double start = clock_seconds();
    require_ok(upk_queue_request(queue, &query, NULL));
    require_ok(upk_webgpu_capture(it->picker, commands, &it->scene.view, &it->source));
    double spent = clock_seconds() - start;
    webgpu_submit(&it->gpu, commands);

    start = clock_seconds();
    upk_webgpu_submitted(it->picker);
    spent += clock_seconds() - start;
    webgpu_finish(&it->gpu);

    start = clock_seconds();
    require_ok(upk_queue_poll(queue, it->scene.result));
    *id = city_answer(&it->scene);
    return spent + clock_seconds() - start;
}

/* Copies the one id, and waits for the map. */
static double pick_by_waiting(void *renderer, upk_vec2 at, uint32_t *id)
{
    webgpu_city *it = renderer;
    WGPUTexelCopyTextureInfo from = {it->source.ids, .origin = {(uint32_t)at.x, (uint32_t)at.y},
                                     WGPUTextureAspect_All};
    WGPUTexelCopyBufferInfo to = {{0, 256, 1}, it->copied};
    WGPUCommandEncoder commands = draw_frame(it);
    double start = clock_seconds();
    wgpuCommandEncoderCopyTextureToBuffer(commands, &from, &to, &(WGPUExtent3D){1, 1, 1});
    double spent = clock_seconds() - start;
    webgpu_submit(&it->gpu, commands);

    start = clock_seconds();
    const uint32_t *mapped = webgpu_map(&it->gpu, it->copied, sizeof *id);
    require(mapped, "the peer's map failed");
    *id = mapped ? *mapped : 0;
    wgpuBufferUnmap(it->copied);
    return spent + clock_seconds() - start;
}

figures bench_read_webgpu(void)
{
    static webgpu_city it;
    open_city(&it);
    return city_compare_picks(&it, pick_ours, pick_by_waiting, FRAMES);
}
