#include "tests/sdl3/driver.h"

#include "tests/support/check.h"

driver_state driver;

static struct {
    const void *object;
    size_t bytes;
} held[64];

static size_t place_of(const void *object)
{
    size_t i = 0;
    while (i < COUNT_OF(held) - 1 && held[i].object != object)
        i++;
    assert_ptr_equal(held[i].object, object);
    return i;
}

static void *hold(void *object, size_t bytes)
{
    size_t i = place_of(NULL);
    held[i].object = object;
    held[i].bytes = bytes;
    driver.memory += bytes;
    return object;
}

static void *let_go(void *object)
{
    assert_non_null(object);
    size_t i = place_of(object);
    held[i].object = NULL;
    driver.memory -= held[i].bytes;
    return object;
}

static bool fails(void)
{
    return ++driver.fallible_calls == driver.fail_at;
}

static const char *get_name(SDL_GPUDevice *device)
{
    return driver.name ? driver.name : SDL_GetGPUDeviceDriver(device);
}

static bool supports(SDL_GPUDevice *device, SDL_GPUTextureFormat format, SDL_GPUTextureType type,
                     SDL_GPUTextureUsageFlags usage)
{
    return format != driver.unsupported &&
           SDL_GPUTextureSupportsFormat(device, format, type, usage);
}

static SDL_GPUTexture *create_texture(SDL_GPUDevice *device, const SDL_GPUTextureCreateInfo *info)
{
    size_t bytes = SDL_CalculateGPUTextureFormatSize(info->format, info->width, info->height, 1);
    return fails() ? NULL : hold(SDL_CreateGPUTexture(device, info), bytes);
}

static void release_texture(SDL_GPUDevice *device, SDL_GPUTexture *texture)
{
    SDL_ReleaseGPUTexture(device, let_go(texture));
}

static SDL_GPUBuffer *create_buffer(SDL_GPUDevice *device, const SDL_GPUBufferCreateInfo *info)
{
    return fails() ? NULL : hold(SDL_CreateGPUBuffer(device, info), info->size);
}

static void release_buffer(SDL_GPUDevice *device, SDL_GPUBuffer *buffer)
{
    SDL_ReleaseGPUBuffer(device, let_go(buffer));
}

static SDL_GPUTransferBuffer *create_transfer(SDL_GPUDevice *device,
                                              const SDL_GPUTransferBufferCreateInfo *info)
{
    return fails() ? NULL : hold(SDL_CreateGPUTransferBuffer(device, info), info->size);
}

static void release_transfer(SDL_GPUDevice *device, SDL_GPUTransferBuffer *buffer)
{
    SDL_ReleaseGPUTransferBuffer(device, let_go(buffer));
}

static void *map(SDL_GPUDevice *device, SDL_GPUTransferBuffer *buffer, bool cycle)
{
    if (fails() || driver.maps_fail)
        return NULL;
    driver.mapped++;
    return SDL_MapGPUTransferBuffer(device, buffer, cycle);
}

static void unmap(SDL_GPUDevice *device, SDL_GPUTransferBuffer *buffer)
{
    driver.mapped--;
    SDL_UnmapGPUTransferBuffer(device, buffer);
}

static SDL_GPURenderPass *begin_drawing(SDL_GPUCommandBuffer *commands,
                                        const SDL_GPUColorTargetInfo *colors, Uint32 count,
                                        const SDL_GPUDepthStencilTargetInfo *depth)
{
    return fails() ? NULL : SDL_BeginGPURenderPass(commands, colors, count, depth);
}

static SDL_GPUCopyPass *begin_copying(SDL_GPUCommandBuffer *commands)
{
    return fails() ? NULL : SDL_BeginGPUCopyPass(commands);
}

upk_sdl3_functions driver_functions(void)
{
    upk_sdl3_functions api = UPK_SDL3_FUNCTIONS;
    api.GetGPUDeviceDriver = get_name;
    api.GPUTextureSupportsFormat = supports;
    api.CreateGPUTexture = create_texture;
    api.ReleaseGPUTexture = release_texture;
    api.CreateGPUBuffer = create_buffer;
    api.ReleaseGPUBuffer = release_buffer;
    api.CreateGPUTransferBuffer = create_transfer;
    api.ReleaseGPUTransferBuffer = release_transfer;
    api.MapGPUTransferBuffer = map;
    api.UnmapGPUTransferBuffer = unmap;
    api.BeginGPURenderPass = begin_drawing;
    api.BeginGPUCopyPass = begin_copying;
    return api;
}
