#include "common/sdl3/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan_core.h>

void sdl_require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", SDL_GetError());
        exit(1);
    }
}

void sdl_open(sdl_gpu *gpu, bool validate)
{
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    sdl_require(SDL_Init(SDL_INIT_VIDEO));
    VkPhysicalDeviceFeatures features = {.geometryShader = VK_TRUE};
    SDL_GPUVulkanOptions options = {VK_API_VERSION_1_1,
                                    .vulkan_10_physical_device_features = &features};
    SDL_PropertiesID wishes = SDL_CreateProperties();
    SDL_SetBooleanProperty(wishes, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true);
    SDL_SetBooleanProperty(wishes, SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, validate);
    SDL_SetBooleanProperty(wishes, SDL_PROP_GPU_DEVICE_CREATE_VERBOSE_BOOLEAN, false);
    SDL_SetPointerProperty(wishes, SDL_PROP_GPU_DEVICE_CREATE_VULKAN_OPTIONS_POINTER, &options);
    *gpu = (sdl_gpu){SDL_CreateGPUDeviceWithProperties(wishes)};
    SDL_DestroyProperties(wishes);
    sdl_require(gpu->device);
}

void sdl_close(sdl_gpu *gpu)
{
    sdl_wait(gpu);
    SDL_DestroyGPUDevice(gpu->device);
    SDL_Quit();
}

uint64_t sdl_poll(sdl_gpu *gpu)
{
    while (gpu->finished < gpu->submitted) {
        SDL_GPUFence *fence = gpu->fences[(gpu->finished + 1) % FRAMES_IN_FLIGHT];
        if (!SDL_QueryGPUFence(gpu->device, fence))
            break;
        SDL_ReleaseGPUFence(gpu->device, fence);
        gpu->finished++;
    }
    return gpu->finished;
}

static void wait_for(sdl_gpu *gpu, uint64_t number)
{
    while (sdl_poll(gpu) < number)
        sdl_require(SDL_WaitForGPUFences(gpu->device, true,
                                         &gpu->fences[(gpu->finished + 1) % FRAMES_IN_FLIGHT], 1));
}

uint64_t sdl_wait(sdl_gpu *gpu)
{
    wait_for(gpu, gpu->submitted);
    return gpu->finished;
}

upk_sdl3_frame sdl_begin(sdl_gpu *gpu)
{
    if (gpu->submitted - gpu->finished == FRAMES_IN_FLIGHT)
        wait_for(gpu, gpu->finished + 1);
    upk_sdl3_frame frame = {SDL_AcquireGPUCommandBuffer(gpu->device), gpu->submitted + 1};
    sdl_require(frame.commands);
    return frame;
}

bool sdl_submit(sdl_gpu *gpu, upk_sdl3_frame frame)
{
    SDL_GPUFence *fence = SDL_SubmitGPUCommandBufferAndAcquireFence(frame.commands);
    if (!fence)
        return false;
    gpu->fences[frame.number % FRAMES_IN_FLIGHT] = fence;
    gpu->submitted = frame.number;
    return true;
}

upk_sdl3_texture sdl_make_target(sdl_gpu *gpu, SDL_GPUTextureFormat format, int width, int height)
{
    bool depth = format >= SDL_GPU_TEXTUREFORMAT_D16_UNORM &&
                 format <= SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT;
    SDL_GPUTextureCreateInfo info = {.format = format,
                                     .usage = depth ? SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET
                                                    : SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                     .width = (uint32_t)width,
                                     .height = (uint32_t)height,
                                     .layer_count_or_depth = 1,
                                     .num_levels = 1};
    upk_sdl3_texture made = {SDL_CreateGPUTexture(gpu->device, &info), info};
    sdl_require(made.texture);
    return made;
}

static SDL_GPUShader *make_shader(sdl_gpu *gpu, sdl_shader it, SDL_GPUShaderStage stage)
{
    SDL_GPUShaderCreateInfo info = {it.size, (const Uint8 *)it.spirv,
                                    "main",  SDL_GPU_SHADERFORMAT_SPIRV,
                                    stage,   .num_uniform_buffers = it.uniform_buffers};
    SDL_GPUShader *shader = SDL_CreateGPUShader(gpu->device, &info);
    sdl_require(shader);
    return shader;
}

SDL_GPUGraphicsPipeline *sdl_make_pipeline(sdl_gpu *gpu, sdl_shader vertex, sdl_shader fragment,
                                           SDL_GPUGraphicsPipelineCreateInfo info)
{
    info.vertex_shader = make_shader(gpu, vertex, SDL_GPU_SHADERSTAGE_VERTEX);
    info.fragment_shader = make_shader(gpu, fragment, SDL_GPU_SHADERSTAGE_FRAGMENT);
    SDL_GPUGraphicsPipeline *pipeline = SDL_CreateGPUGraphicsPipeline(gpu->device, &info);
    sdl_require(pipeline);
    SDL_ReleaseGPUShader(gpu->device, info.vertex_shader);
    SDL_ReleaseGPUShader(gpu->device, info.fragment_shader);
    return pipeline;
}
