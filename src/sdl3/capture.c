/* Downloads from the application's own id and depth textures. */
#include "sdl3/picker.h"

#include "base/maths.h"

#include <string.h>

static upk_status check_sdl3_texture(const upk_sdl3_texture *it, const upk_view *view)
{
    const SDL_GPUTextureCreateInfo *info = &it->info;
    if (!it->texture || !info->usage || info->type == SDL_GPU_TEXTURETYPE_3D ||
        it->level >= UPK_MIN(info->num_levels, 32U) || it->layer >= info->layer_count_or_depth)
        return UPK_BAD_TEXTURE;
    if (info->sample_count != SDL_GPU_SAMPLECOUNT_1)
        return UPK_SOURCE_MULTISAMPLED;
    return upk_gpu_check_source_size(view, UPK_MAX(info->width >> it->level, 1U),
                                     UPK_MAX(info->height >> it->level, 1U));
}

static uint32_t sdl3_id_stride(SDL_GPUTextureFormat format)
{
    if (format == SDL_GPU_TEXTUREFORMAT_R32_UINT)
        return 4;
    if (format == SDL_GPU_TEXTUREFORMAT_R32G32_UINT)
        return 8;
    return format == SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT ? 16 : 0;
}

static upk_status plan_sdl3_depths(const upk_sdl3 *sdl, SDL_GPUTextureFormat depths,
                                   upk_gpu_format *format)
{
    format->strides[1] = depths == SDL_GPU_TEXTUREFORMAT_D16_UNORM ? 2 : 4;
    if (depths == SDL_GPU_TEXTUREFORMAT_R32_FLOAT)
        return UPK_OK;
    /* SDL downloads depth and stencil at once, which Vulkan forbids. */
    if (depths == SDL_GPU_TEXTUREFORMAT_D16_UNORM)
        format->depth_format = UPK_DEPTH_16;
    else if (depths == SDL_GPU_TEXTUREFORMAT_D24_UNORM)
        format->depth_format = UPK_DEPTH_24;
    else if (depths != SDL_GPU_TEXTUREFORMAT_D32_FLOAT)
        return UPK_UNREADABLE_DEPTH;
    /* Only Vulkan promises to copy a part of a depth texture. */
    const char *driver = sdl->api.GetGPUDeviceDriver(sdl->device);
    return driver && !strcmp(driver, "vulkan") ? UPK_OK : UPK_UNREADABLE_DEPTH;
}

static upk_status plan_sdl3_capture(const upk_sdl3 *sdl, const upk_view *view,
                                    const upk_sdl3_source *source, upk_gpu_format *format)
{
    if (!source)
        return UPK_NULL_ARGUMENT;
    *format = (upk_gpu_format){.strides = {sdl3_id_stride(source->ids.info.format)},
                               .captured = true,
                               .encoding = source->encoding,
                               .background = {source->background[0], source->background[1]},
                               .primitives = source->primitives,
                               .multisampled = source->multisampled};
    upk_status status = check_sdl3_texture(&source->ids, view);
    if (!status)
        status = upk_gpu_check_format(format);
    if (status || !source->depths.texture)
        return status;
    status = check_sdl3_texture(&source->depths, view);
    return status ? status : plan_sdl3_depths(sdl, source->depths.info.format, format);
}

static SDL_GPUTextureRegion sdl3_region(const upk_sdl3_texture *it, upk_irect rect)
{
    return (SDL_GPUTextureRegion){.texture = it->texture,
                                  .mip_level = it->level,
                                  .layer = it->layer,
                                  .x = (uint32_t)rect.x,
                                  .y = (uint32_t)rect.y,
                                  .w = (uint32_t)rect.width,
                                  .h = (uint32_t)rect.height,
                                  .d = 1};
}

static upk_status capture_sdl3_read(upk_sdl3 *sdl, const upk_sdl3_frame *frame,
                                    const upk_read *read, const upk_sdl3_source *source,
                                    const upk_gpu_format *format)
{
    upk_status status = upk_sdl3_open_slot(sdl, read, frame->number, format);
    if (status)
        return status;
    upk_irect rect = upk_gpu_stored_rect(read->rect, read->view, upk_sdl3_is_bottom_up(read->view));
    const SDL_GPUTextureRegion regions[UPK_GPU_PLANES] = {sdl3_region(&source->ids, rect),
                                                          sdl3_region(&source->depths, rect)};
    return upk_sdl3_download(sdl, frame->commands, read, regions);
}

upk_status upk_sdl3_capture(upk_sdl3 *sdl, const upk_sdl3_frame *frame, const upk_view *view,
                            const upk_sdl3_source *source)
{
    if (!sdl)
        return UPK_NULL_ARGUMENT;
    upk_sdl3_trim_buffers(sdl);
    upk_gpu_format format = {0};
    upk_status failure = upk_sdl3_check_frame(sdl, UPK_SDL3_CAPTURE, frame, view);
    if (!failure)
        failure = plan_sdl3_capture(sdl, view, source, &format);
    if (failure) {
        upk_gpu_refuse_reads(sdl->queue, view, failure);
        return failure;
    }
    for (const upk_read *read; (read = upk_queue_next_read(sdl->queue, view));) {
        upk_status status = capture_sdl3_read(sdl, frame, read, source, &format);
        if (status) {
            upk_sdl3_lose(sdl, read, status);
            failure = status;
        }
    }
    return failure;
}
