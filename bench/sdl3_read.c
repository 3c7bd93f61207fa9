/* What a pick costs the thread that records the frames, on SDL3. The scene is the GL rows'. */
#include "bench/city.h"
#include "common/drivers.h"
#include "common/sdl3/gpu.h"
#include "sdl3_city_fragment.spv.h"
#include "sdl3_city_vertex.spv.h"

#include <string.h>

enum {
    CUBES = 1500,
    SPHERES_SIZE = CUBES * sizeof(float[4]),
    FRAMES = 200
};

typedef struct sdl3_city {
    city scene;
    sdl_gpu gpu;
    upk_sdl3_texture colors, ids, depths;
    SDL_GPUBuffer *cubes;
    SDL_GPUTransferBuffer *copied;
    SDL_GPUGraphicsPipeline *pipeline;
    upk_sdl3 *picker;
} sdl3_city;

static void upload_cubes(sdl3_city *it)
{
    SDL_GPUDevice *device = it->gpu.device;
    const uint32_t size = SPHERES_SIZE + sizeof city_faces;
    it->cubes = SDL_CreateGPUBuffer(
        device,
        &(SDL_GPUBufferCreateInfo){SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_INDEX, size});
    SDL_GPUTransferBuffer *staged = SDL_CreateGPUTransferBuffer(
        device, &(SDL_GPUTransferBufferCreateInfo){SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, size});
    sdl_require(it->cubes && staged);
    uint8_t *mapped = SDL_MapGPUTransferBuffer(device, staged, false);
    memcpy(mapped, it->scene.spheres, SPHERES_SIZE);
    memcpy(mapped + SPHERES_SIZE, city_faces, sizeof city_faces);
    SDL_UnmapGPUTransferBuffer(device, staged);

    upk_sdl3_frame frame = sdl_begin(&it->gpu);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(frame.commands);
    SDL_UploadToGPUBuffer(copy, &(SDL_GPUTransferBufferLocation){staged},
                          &(SDL_GPUBufferRegion){it->cubes, 0, size}, false);
    SDL_EndGPUCopyPass(copy);
    sdl_require(sdl_submit(&it->gpu, frame));
}

static void open_city(sdl3_city *it)
{
    static const SDL_GPUColorTargetDescription targets[] = {{SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM},
                                                            {SDL_GPU_TEXTUREFORMAT_R32_UINT}};
    sdl_gpu *gpu = &it->gpu;
    require(drivers_choose_lavapipe(), "lavapipe is not installed");
    sdl_open(gpu, false);
    city_lay_out(&it->scene, CUBES, UPK_CLIP_VULKAN);
    it->colors = sdl_make_target(gpu, targets[0].format, CITY_WIDTH, CITY_HEIGHT);
    it->ids = sdl_make_target(gpu, targets[1].format, CITY_WIDTH, CITY_HEIGHT);
    it->depths = sdl_make_target(gpu, SDL_GPU_TEXTUREFORMAT_D24_UNORM, CITY_WIDTH, CITY_HEIGHT);
    upload_cubes(it);
    it->copied = SDL_CreateGPUTransferBuffer(
        gpu->device,
        &(SDL_GPUTransferBufferCreateInfo){SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, sizeof(uint32_t)});

    SDL_GPUVertexBufferDescription spheres = {0, sizeof(float[4]),
                                              SDL_GPU_VERTEXINPUTRATE_INSTANCE};
    SDL_GPUVertexAttribute sphere = {.format = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_input_state = {&spheres, 1, &sphere, 1},
        .rasterizer_state = {.cull_mode = SDL_GPU_CULLMODE_BACK,
                             .front_face = SDL_GPU_FRONTFACE_CLOCKWISE,
                             .enable_depth_clip = true},
        .depth_stencil_state = {SDL_GPU_COMPAREOP_LESS_OR_EQUAL, .enable_depth_test = true,
                                .enable_depth_write = true},
        .target_info = {targets, 2, it->depths.info.format, true}};
    it->pipeline =
        sdl_make_pipeline(gpu, SPIRV(sdl3_city_vertex, 1), SPIRV(sdl3_city_fragment, 0), info);
    upk_sdl3_desc desc = {UPK_SDL3_FUNCTIONS, gpu->device, UPK_SDL3_CAPTURE};
    require_ok(upk_sdl3_create(&desc, &it->picker));
}

static upk_sdl3_frame draw_frame(sdl3_city *it)
{
    upk_sdl3_frame frame = sdl_begin(&it->gpu);
    SDL_GPUColorTargetInfo targets[] = {{it->colors.texture, .load_op = SDL_GPU_LOADOP_CLEAR},
                                        {it->ids.texture, .load_op = SDL_GPU_LOADOP_CLEAR}};
    SDL_GPUDepthStencilTargetInfo depths = {it->depths.texture, 1, SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(frame.commands, targets, 2, &depths);
    SDL_BindGPUGraphicsPipeline(pass, it->pipeline);
    SDL_PushGPUVertexUniformData(frame.commands, 0, it->scene.view_projection, sizeof(float[16]));
    SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){it->cubes}, 1);
    SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){it->cubes, SPHERES_SIZE},
                           SDL_GPU_INDEXELEMENTSIZE_16BIT);
    SDL_DrawGPUIndexedPrimitives(pass, 36, CUBES, 0, 0, 0);
    SDL_EndGPURenderPass(pass);
    return frame;
}

/* Submitting is not timed for either. The wait here stands for vsync. */
static double pick_ours(void *renderer, upk_vec2 at, uint32_t *id)
{
    sdl3_city *it = renderer;
    upk_queue *queue = upk_sdl3_queue(it->picker);
    upk_query query = {.at = at};
    upk_sdl3_source source = {it->ids, it->depths, UPK_ENCODING_32};
    upk_sdl3_frame frame = draw_frame(it);
    double start = clock_seconds();
    require_ok(upk_queue_request(queue, &query, NULL));
    require_ok(upk_sdl3_capture(it->picker, &frame, &it->scene.view, &source));
    double recorded = clock_seconds();
    sdl_require(sdl_submit(&it->gpu, frame));
    uint64_t finished = sdl_wait(&it->gpu);

    double next_start = clock_seconds();
    upk_sdl3_finished(it->picker, finished);
    require_ok(upk_queue_poll(queue, it->scene.result));
    *id = city_answer(&it->scene);
    return recorded - start + clock_seconds() - next_start;
}

/* Downloads the one id, and waits for the fence. The projection has y down, so rows run upwards. */
static double pick_by_waiting(void *renderer, upk_vec2 at, uint32_t *id)
{
    sdl3_city *it = renderer;
    SDL_GPUTextureRegion pixel = {
        it->ids.texture, .x = (uint32_t)at.x, .y = CITY_HEIGHT - 1 - (uint32_t)at.y, .w = 1, .h = 1,
        .d = 1};
    upk_sdl3_frame frame = draw_frame(it);
    double start = clock_seconds();
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(frame.commands);
    SDL_DownloadFromGPUTexture(copy, &pixel, &(SDL_GPUTextureTransferInfo){it->copied});
    SDL_EndGPUCopyPass(copy);
    double recorded = clock_seconds();
    sdl_require(sdl_submit(&it->gpu, frame));

    double submitted = clock_seconds();
    sdl_wait(&it->gpu);
    memcpy(id, SDL_MapGPUTransferBuffer(it->gpu.device, it->copied, false), sizeof(uint32_t));
    SDL_UnmapGPUTransferBuffer(it->gpu.device, it->copied);
    return recorded - start + clock_seconds() - submitted;
}

figures bench_read_sdl(void)
{
    static sdl3_city it;
    open_city(&it);
    return city_compare_picks(&it, pick_ours, pick_by_waiting, FRAMES);
}
