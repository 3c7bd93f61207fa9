/* Downloads from the application's own id and depth textures. */
#include "sdl3/picker.h"

#include "base/maths.h"

#include <string.h>

/* How a source's textures are read: ids first, then any depths. */
typedef struct sdl3_capture_plan {
    const upk_sdl3_source *source;
    uint32_t strides[UPK_GPU_PLANES];
    size_t id_size;
    upk_depth_format depth_format;
} sdl3_capture_plan;

static upk_status check_sdl3_texture(const upk_sdl3_texture *it, const upk_view *view)
{
    const SDL_GPUTextureCreateInfo *info = &it->info;
    if (!it->texture || !info->usage || info->type == SDL_GPU_TEXTURETYPE_3D ||
        it->level >= UPK_MIN(info->num_levels, 32U) || it->layer >= info->layer_count_or_depth)
        return UPK_BAD_TEXTURE;
    if (info->sample_count != SDL_GPU_SAMPLECOUNT_1)
        return UPK_SOURCE_MULTISAMPLED;
    /* Every read lies within the view, so this also keeps every download within the texture. */
    bool fits = UPK_MAX(info->width >> it->level, 1U) == (uint32_t)view->width &&
                UPK_MAX(info->height >> it->level, 1U) == (uint32_t)view->height;
    return fits ? UPK_OK : UPK_SOURCE_SIZE;
}

static upk_status plan_sdl3_ids(sdl3_capture_plan *plan)
{
    const upk_sdl3_source *source = plan->source;
    SDL_GPUTextureFormat format = source->ids.info.format;
    if (format == SDL_GPU_TEXTUREFORMAT_R32_UINT)
        plan->strides[0] = 4;
    else if (format == SDL_GPU_TEXTUREFORMAT_R32G32_UINT)
        plan->strides[0] = 8;
    else if (format == SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT)
        plan->strides[0] = 16;
    plan->id_size = source->encoding == UPK_ENCODING_32 ? 4 : 8;
    size_t needed = plan->id_size + source->primitives * sizeof(uint32_t);
    return plan->strides[0] < needed ? UPK_SOURCE_FORMAT : UPK_OK;
}

static upk_status plan_sdl3_depths(const upk_sdl3 *sdl, sdl3_capture_plan *plan)
{
    SDL_GPUTextureFormat format = plan->source->depths.info.format;
    plan->strides[1] = format == SDL_GPU_TEXTUREFORMAT_D16_UNORM ? 2 : 4;
    if (format == SDL_GPU_TEXTUREFORMAT_R32_FLOAT)
        return UPK_OK;
    /* SDL downloads depth and stencil at once, which Vulkan forbids. */
    if (format == SDL_GPU_TEXTUREFORMAT_D16_UNORM)
        plan->depth_format = UPK_DEPTH_16;
    else if (format == SDL_GPU_TEXTUREFORMAT_D24_UNORM)
        plan->depth_format = UPK_DEPTH_24;
    else if (format != SDL_GPU_TEXTUREFORMAT_D32_FLOAT)
        return UPK_UNREADABLE_DEPTH;
    /* Only Vulkan promises to copy a part of a depth texture. */
    const char *driver = sdl->api.GetGPUDeviceDriver(sdl->device);
    return driver && !strcmp(driver, "vulkan") ? UPK_OK : UPK_UNREADABLE_DEPTH;
}

static upk_status plan_sdl3_capture(const upk_sdl3 *sdl, const upk_view *view,
                                    sdl3_capture_plan *plan)
{
    const upk_sdl3_source *source = plan->source;
    if (!source)
        return UPK_NULL_ARGUMENT;
    if ((unsigned)source->encoding > UPK_ENCODING_PAIR)
        return UPK_BAD_ENUM;
    upk_status status = check_sdl3_texture(&source->ids, view);
    if (!status)
        status = plan_sdl3_ids(plan);
    if (status || !source->depths.texture)
        return status;
    status = check_sdl3_texture(&source->depths, view);
    return status ? status : plan_sdl3_depths(sdl, plan);
}

static SDL_GPUTextureRegion sdl3_region(const upk_sdl3_texture *it, upk_irect rect)
{
    return (SDL_GPUTextureRegion){it->texture,
                                  it->level,
                                  it->layer,
                                  .x = (uint32_t)rect.x,
                                  .y = (uint32_t)rect.y,
                                  .w = (uint32_t)rect.width,
                                  .h = (uint32_t)rect.height,
                                  .d = 1};
}

static upk_status capture_sdl3_read(upk_sdl3 *sdl, const upk_sdl3_frame *frame,
                                    const upk_read *read, const sdl3_capture_plan *plan)
{
    upk_status status = upk_sdl3_open_slot(sdl, read, frame->number, plan->strides);
    if (status)
        return status;
    const upk_sdl3_source *source = plan->source;
    upk_sdl3_slot *slot = &sdl->slots[read->slot];
    slot->primitive_offset = source->primitives ? plan->id_size : 0;
    slot->patch.multisampled = source->multisampled;
    slot->patch.encoding = source->encoding;
    slot->patch.depth_format = plan->depth_format;
    memcpy(slot->patch.background, source->background, sizeof source->background);

    upk_irect rect = upk_gpu_stored_rect(read->rect, read->view, slot->patch.bottom_up);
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
    sdl3_capture_plan plan = {source};
    upk_status failure = upk_sdl3_check_frame(sdl, UPK_SDL3_CAPTURE, frame, view);
    if (!failure)
        failure = plan_sdl3_capture(sdl, view, &plan);
    if (failure) {
        upk_gpu_refuse_reads(sdl->queue, view, failure);
        return failure;
    }
    for (const upk_read *read; (read = upk_queue_next_read(sdl->queue, view));) {
        upk_status status = capture_sdl3_read(sdl, frame, read, &plan);
        if (status) {
            upk_sdl3_lose(sdl, read, status);
            failure = status;
        }
    }
    return failure;
}
