/* The SDL3 back end: a pass that draws nothing, and a capture of a cleared texture. */
#include <underpick/sdl3.h>

#include "../v1/holds.h"
#include "declarations.h"

#include <SDL3/SDL.h>

static const upk_view view = {640, 480};

static upk_sdl3_texture make_texture(SDL_GPUDevice *device, SDL_GPUTextureFormat format)
{
    SDL_GPUTextureCreateInfo info = {
        SDL_GPU_TEXTURETYPE_2D, format, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, 640, 480, 1, 1};
    return (upk_sdl3_texture){
        .texture = SDL_CreateGPUTexture(device, &info), .info = info, .level = 0, .layer = 0};
}

/* Zeros are the first instance of the first model. */
static void pick_by_capture(SDL_GPUDevice *device, upk_result *result)
{
    upk_sdl3 *picker;
    OK(upk_sdl3_create(&(upk_sdl3_desc){UPK_SDL3_FUNCTIONS, device, UPK_SDL3_CAPTURE}, &picker));
    upk_sdl3_source source = {.ids = make_texture(device, SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT),
                              .encoding = UPK_ENCODING_PAIR,
                              .background = {9, 9},
                              .primitives = true,
                              .multisampled = false};
    upk_sdl3_frame frame = {.commands = SDL_AcquireGPUCommandBuffer(device), .number = 1};
    SDL_GPUColorTargetInfo target = {source.ids.texture, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(frame.commands, &target, 1, NULL));

    upk_sdl3_source bad = source;
    bad.depths = source.ids;
    HOLDS(upk_sdl3_capture(picker, &frame, &view, &bad) == UPK_UNREADABLE_DEPTH);
    bad.ids.level = 1;
    HOLDS(upk_sdl3_capture(picker, &frame, &view, &bad) == UPK_BAD_TEXTURE);

    OK(upk_queue_request(upk_sdl3_queue(picker), &(upk_query){.at = {100, 50}}, NULL));
    OK(upk_sdl3_capture(picker, &frame, &view, &source));
    HOLDS(SDL_SubmitGPUCommandBuffer(frame.commands) && SDL_WaitForGPUIdle(device));
    upk_sdl3_finished(picker, frame.number);
    OK(upk_queue_poll(upk_sdl3_queue(picker), result));
    HOLDS(best(result) == upk_id_pair(0, 0) &&
          (upk_result_hit(result, 0)->exact & UPK_FIELD_PRIMITIVE));
    upk_sdl3_destroy(picker);
    SDL_ReleaseGPUTexture(device, source.ids.texture);
}

int main(void)
{
    HOLDS(SDL_Init(SDL_INIT_VIDEO));
    SDL_GPUDevice *device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, NULL);
    upk_sdl3 *picker;
    upk_result *result;
    upk_sdl3_desc desc = {.functions = UPK_SDL3_FUNCTIONS,
                          .device = device,
                          .method = UPK_SDL3_PASS,
                          .queue = {.ring = 2},
                          .stencil = true,
                          .roles = true,
                          .rays = true};
    OK(upk_sdl3_create(&desc, &picker));
    HOLDS(upk_result_create(NULL, &result) == UPK_OK);
    HOLDS(upk_sdl3_target_info(picker).num_color_targets == 2);

    upk_queue *queue = upk_sdl3_queue(picker);
    upk_sdl3_frame frame = {SDL_AcquireGPUCommandBuffer(device), 1};
    HOLDS(upk_queue_request(queue, &(upk_query){.at = {100, 50}}, NULL) == UPK_OK);
    const upk_sdl3_pass *pass = upk_sdl3_next_pass(picker, &frame, &view);
    HOLDS(pass && pass->render_pass && pass->offset.x + pass->scissor.x == 100);
    HOLDS(pass->rect.x == 100 && pass->viewport.w > 0 && pass->frustum.planes[0][0] > 0);
    HOLDS(pass->query->at.x == 100 && pass->view->width == 640);
    HOLDS(upk_sdl3_move_scissor(pass, (SDL_Rect){0, 0, 100, 480}).w == 0);
    float matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    HOLDS(upk_sdl3_crop(picker, matrix, matrix) == UPK_OK && matrix[0] > 1 && matrix[10] == 1);
    HOLDS(!upk_sdl3_next_pass(picker, &frame, &view));
    HOLDS(upk_sdl3_capture(picker, &frame, &view, &(upk_sdl3_source){0}) == UPK_WRONG_METHOD);
    HOLDS(SDL_SubmitGPUCommandBuffer(frame.commands) && SDL_WaitForGPUIdle(device));
    upk_sdl3_finished(picker, 1);
    HOLDS(upk_queue_poll(queue, result) == UPK_OK);
    HOLDS(upk_result_ending(result)->cause == UPK_OK && upk_result_count(result) == 0);

    frame = (upk_sdl3_frame){SDL_AcquireGPUCommandBuffer(device), 2};
    OK(upk_queue_request(queue, &(upk_query){0}, NULL));
    HOLDS(upk_sdl3_next_pass(picker, &frame, &view) && !upk_sdl3_next_pass(picker, &frame, &view));
    HOLDS(SDL_SubmitGPUCommandBuffer(frame.commands) && SDL_WaitForGPUIdle(device));
    upk_sdl3_finished(picker, 2);
    OK(upk_queue_poll(queue, result));
    HOLDS(upk_result_ending(result)->cause == UPK_NOT_CROPPED);

    OK(upk_queue_request(queue, &(upk_query){UPK_SHAPE_RAY, .ray.direction.z = 1, .only = 1},
                         NULL));
    upk_sdl3_device_lost(picker);
    HOLDS(upk_queue_poll(queue, result) == UPK_OK);
    HOLDS(upk_result_ending(result)->cause == UPK_CONTEXT_LOST);

    pick_by_capture(device, result);
    upk_result_destroy(result);
    upk_sdl3_destroy(picker);
    SDL_DestroyGPUDevice(device);
    SDL_Quit();
    return 0;
}
