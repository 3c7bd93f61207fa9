/* A small renderer on SDL3's GPU API, with no window. What fails ends the program with SDL's words.
 */
#ifndef COMMON_SDL3_GPU_H
#define COMMON_SDL3_GPU_H

#include <underpick/sdl3.h>

#include <SDL3/SDL.h>

enum {
    FRAMES_IN_FLIGHT = 4
};

typedef struct sdl_gpu {
    SDL_GPUDevice *device;
    SDL_GPUFence *fences[FRAMES_IN_FLIGHT]; /* by a frame's number */
    uint64_t submitted, finished;
} sdl_gpu;

typedef struct sdl_shader {
    const uint32_t *spirv;
    size_t size;
    uint32_t uniform_buffers;
} sdl_shader;

#define SPIRV(array, uniform_buffers) ((sdl_shader){array, sizeof(array), uniform_buffers})

void sdl_require(bool done);

/* On Vulkan, with the feature that SV_PrimitiveID needs there. */
void sdl_open(sdl_gpu *gpu, bool validate);
void sdl_close(sdl_gpu *gpu);

upk_sdl3_frame sdl_begin(sdl_gpu *gpu);

/* False if SDL refused it, as on a lost device. */
bool sdl_submit(sdl_gpu *gpu, upk_sdl3_frame frame);

/* Both return the number of the latest frame that has finished. The second waits for all. */
uint64_t sdl_poll(sdl_gpu *gpu);
uint64_t sdl_wait(sdl_gpu *gpu);

/* A colour or depth target. */
upk_sdl3_texture sdl_make_target(sdl_gpu *gpu, SDL_GPUTextureFormat format, int width, int height);

/* `info` needs no shaders. */
SDL_GPUGraphicsPipeline *sdl_make_pipeline(sdl_gpu *gpu, sdl_shader vertex, sdl_shader fragment,
                                           SDL_GPUGraphicsPipelineCreateInfo info);

#endif
