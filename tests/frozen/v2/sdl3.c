/* The SDL3 back end: a pass that draws nothing, and a capture that is refused. */
#include <underpick/sdl3.h>

#include "../v1/holds.h"

#include <SDL3/SDL.h>

int main(void)
{
    HOLDS(SDL_Init(SDL_INIT_VIDEO));
    SDL_GPUDevice *device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, NULL);
    upk_sdl3 *picker;
    upk_result *result;
    HOLDS(upk_sdl3_create(&(upk_sdl3_desc){UPK_SDL3_FUNCTIONS, device}, &picker) == UPK_OK);
    HOLDS(upk_result_create(NULL, &result) == UPK_OK);
    HOLDS(upk_sdl3_target_info(picker).num_color_targets == 2);

    upk_queue *queue = upk_sdl3_queue(picker);
    upk_view view = {640, 480};
    upk_sdl3_frame frame = {SDL_AcquireGPUCommandBuffer(device), 1};
    HOLDS(upk_queue_request(queue, &(upk_query){.at = {100, 50}}, NULL) == UPK_OK);
    const upk_sdl3_pass *pass = upk_sdl3_next_pass(picker, &frame, &view);
    HOLDS(pass && pass->render_pass && pass->offset.x + pass->scissor.x == 100);
    HOLDS(upk_sdl3_move_scissor(pass, (SDL_Rect){0, 0, 100, 480}).w == 0);
    float matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    HOLDS(upk_sdl3_crop(picker, matrix, matrix) == UPK_OK && matrix[0] > 1 && matrix[10] == 1);
    HOLDS(!upk_sdl3_next_pass(picker, &frame, &view));
    HOLDS(upk_sdl3_capture(picker, &frame, &view, &(upk_sdl3_source){0}) == UPK_WRONG_METHOD);
    HOLDS(SDL_SubmitGPUCommandBuffer(frame.commands) && SDL_WaitForGPUIdle(device));
    upk_sdl3_finished(picker, 1);
    HOLDS(upk_queue_poll(queue, result) == UPK_OK);
    HOLDS(upk_result_ending(result)->cause == UPK_OK && upk_result_count(result) == 0);

    HOLDS(upk_queue_request(queue, &(upk_query){0}, NULL) == UPK_OK);
    upk_sdl3_device_lost(picker);
    HOLDS(upk_queue_poll(queue, result) == UPK_OK);
    HOLDS(upk_result_ending(result)->cause == UPK_CONTEXT_LOST);

    upk_result_destroy(result);
    upk_sdl3_destroy(picker);
    SDL_DestroyGPUDevice(device);
    SDL_Quit();
    return 0;
}
