/* Clicks on a triangle with SDL3's GPU API: through a small pass, and then by capture. A scissor
 * hides a part of it, and a pass also shoots a ray at it. The sdl_ calls stand for your renderer.
 */
#include <underpick/cull.h>
#include <underpick/sdl3.h>

#include "camera.h"
#include "common/sdl3/gpu.h"
#include "expect.h"
#include "frame_fragment.spv.h"
#include "pass_fragment.spv.h"
#include "triangle_vertex.spv.h"

enum {
    TRIANGLE = 42
};

static const upk_view view = PLAIN_VIEW(UPK_CLIP_D3D);
static const SDL_Rect scissor = {.w = 400, .h = 480};
static const float bounds[6] = {-0.5F, 0, 0.25F, 0.5F, 1, 0.25F}; /* of the triangle */

static sdl_gpu gpu;
static SDL_GPUGraphicsPipeline *pipeline;
static upk_sdl3_texture ids; /* only for a capture */
static upk_sdl3 *picker;
static upk_result *result;

static void draw(SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *render_pass, SDL_Rect within,
                 const float transform[16], upk_id id)
{
    struct {
        float transform[16];
        upk_id id;
    } thing = {.id = id};
    SDL_memcpy(thing.transform, transform, sizeof thing.transform);
    SDL_BindGPUGraphicsPipeline(render_pass, pipeline);
    SDL_SetGPUScissor(render_pass, &within);
    SDL_PushGPUVertexUniformData(commands, 0, &thing, sizeof thing);
    SDL_DrawGPUPrimitives(render_pass, 3, 1, 0, 0);
}

static void record_passes(upk_sdl3_frame frame)
{
    for (const upk_sdl3_pass *pass; (pass = upk_sdl3_next_pass(picker, &frame, &view));) {
        float matrix[16];
        view_projection_of(pass->view, matrix);
        check(upk_sdl3_crop(picker, matrix, matrix));

        uint32_t kept;
        upk_id id = upk_query_role(pass->query, TRIANGLE, 0);
        if (id == UPK_NONE || !upk_cull_boxes(&pass->frustum, bounds, 1, 0, &kept))
            continue;
        bool on_screen = pass->query->shape != UPK_SHAPE_RAY;
        draw(frame.commands, pass->render_pass,
             on_screen ? upk_sdl3_move_scissor(pass, scissor) : pass->scissor, matrix, id);
    }
}

static void record_capture(upk_sdl3_frame frame)
{
    SDL_GPUColorTargetInfo target = {.texture = ids.texture, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *render_pass = SDL_BeginGPURenderPass(frame.commands, &target, 1, NULL);
    draw(frame.commands, render_pass, scissor, identity, TRIANGLE);
    SDL_EndGPURenderPass(render_pass);

    upk_sdl3_source source = {.ids = {.texture = ids.texture, .info = ids.info},
                              .encoding = UPK_ENCODING_64};
    check(upk_sdl3_capture(picker, &frame, &view, &source));
}

static const upk_result *ask(void (*record)(upk_sdl3_frame), upk_query query)
{
    upk_queue *queue = upk_sdl3_queue(picker);
    check(upk_queue_request(queue, &query, NULL));
    for (;;) {
        upk_sdl3_finished(picker, sdl_poll(&gpu));
        if (upk_queue_poll(queue, result) == UPK_OK)
            return result;

        upk_sdl3_frame frame = sdl_begin(&gpu);
        record(frame);
        if (!sdl_submit(&gpu, frame))
            upk_sdl3_device_lost(picker);
    }
}

static void click_around(void (*record)(upk_sdl3_frame))
{
    expect("within the scissor", ask(record, (upk_query){.at = {399, 200}}), TRIANGLE);
    expect("beyond the scissor", ask(record, (upk_query){.at = {400, 200}}), UPK_NONE);
    expect("the lower half", ask(record, (upk_query){.at = {320, 280}}), UPK_NONE);
    upk_sdl3_destroy(picker);
    SDL_ReleaseGPUGraphicsPipeline(gpu.device, pipeline);
}

static void pick_by_pass(void)
{
    upk_sdl3_desc desc = {.functions = UPK_SDL3_FUNCTIONS,
                          .device = gpu.device,
                          .queue = {.ring = FRAMES_IN_FLIGHT},
                          .roles = true,
                          .rays = true};
    check(upk_sdl3_create(&desc, &picker));
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .rasterizer_state = {.enable_depth_clip = true},
        .depth_stencil_state = {.compare_op = SDL_GPU_COMPAREOP_LESS_OR_EQUAL,
                                .enable_depth_test = true,
                                .enable_depth_write = true},
        .target_info = upk_sdl3_target_info(picker)};
    pipeline = sdl_make_pipeline(&gpu, SPIRV(triangle_vertex, 1), SPIRV(pass_fragment, 0), info);
    upk_query ignoring = {.at = {399, 200}, .ignore = TRIANGLE};
    expect("ignored", ask(record_passes, ignoring), UPK_NONE);
    upk_query shot = {.shape = UPK_SHAPE_RAY,
                      .ray = {.origin = {0, 0.5, 3}, .direction = {0, 0, -1}, .range = 10}};
    expect("from behind", ask(record_passes, shot), TRIANGLE);
    click_around(record_passes);
}

static void pick_by_capture(void)
{
    upk_sdl3_desc desc = {
        .functions = UPK_SDL3_FUNCTIONS, .device = gpu.device, .method = UPK_SDL3_CAPTURE};
    check(upk_sdl3_create(&desc, &picker));
    SDL_GPUColorTargetDescription target = {.format = SDL_GPU_TEXTUREFORMAT_R32G32_UINT};
    ids = sdl_make_target(&gpu, target.format, view.width, view.height);
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .target_info = {.color_target_descriptions = &target, .num_color_targets = 1}};
    pipeline = sdl_make_pipeline(&gpu, SPIRV(triangle_vertex, 1), SPIRV(frame_fragment, 0), info);
    click_around(record_capture);
    SDL_ReleaseGPUTexture(gpu.device, ids.texture);
}

int main(void)
{
    sdl_open(&gpu, true);
    check(upk_result_create(NULL, &result));
    pick_by_pass();
    pick_by_capture();
    upk_result_destroy(result);
    sdl_close(&gpu);
    return 0;
}
