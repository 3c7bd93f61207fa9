/* Creates and destroys an SDL3 picker, and validates each frame that it is given. */
#include "sdl3/picker.h"

#include "base/memory.h"

static const upk_gpu_axes sdl3_axes = {UPK_CLIP_D3D, .first_row_at_plus_y = true};

static bool has_sdl3_functions(const upk_sdl3_functions *api)
{
    return api->GetGPUDeviceDriver && api->GPUTextureSupportsFormat && api->CreateGPUTexture &&
           api->ReleaseGPUTexture && api->CreateGPUBuffer && api->ReleaseGPUBuffer &&
           api->CreateGPUTransferBuffer && api->ReleaseGPUTransferBuffer &&
           api->MapGPUTransferBuffer && api->UnmapGPUTransferBuffer && api->BeginGPURenderPass &&
           api->SetGPUViewport && api->SetGPUScissor && api->EndGPURenderPass &&
           api->BeginGPUCopyPass && api->UploadToGPUBuffer && api->DownloadFromGPUBuffer &&
           api->DownloadFromGPUTexture && api->EndGPUCopyPass;
}

static upk_status init_sdl3(upk_sdl3 *sdl, const upk_sdl3_desc *desc)
{
    sdl->api = desc->functions;
    sdl->device = desc->device;
    sdl->allocator = desc->queue.allocator;
    sdl->method = desc->method;
    bool draws = desc->method == UPK_SDL3_PASS;
    upk_status status = upk_sdl3_make_stamps(sdl);
    if (!status && draws)
        status = upk_sdl3_choose_formats(sdl, desc->stencil);
    upk_backend backend = {.fetch = upk_sdl3_fetch,
                           .release = upk_sdl3_unmap,
                           .user = sdl,
                           .apron = !draws,
                           .roles = desc->roles,
                           .rays = desc->rays};
    return status ? status : upk_gpu_make_queue(&desc->queue, backend, !draws, &sdl->queue);
}

upk_status upk_sdl3_create(const upk_sdl3_desc *desc, upk_sdl3 **sdl)
{
    if (!sdl)
        return UPK_NULL_ARGUMENT;
    *sdl = NULL;
    if (!desc || !desc->device || !has_sdl3_functions(&desc->functions))
        return UPK_NULL_ARGUMENT;
    if ((unsigned)desc->method > UPK_SDL3_CAPTURE)
        return UPK_BAD_ENUM;

    upk_sdl3 *made = upk_allocate(&desc->queue.allocator, sizeof *made);
    upk_status status = made ? init_sdl3(made, desc) : UPK_NO_MEMORY;
    if (status)
        upk_sdl3_destroy(made);
    else
        *sdl = made;
    return status;
}

void upk_sdl3_destroy(upk_sdl3 *sdl)
{
    if (!sdl)
        return;
    upk_sdl3_release_buffers(sdl);
    upk_sdl3_release_target(sdl);
    upk_queue_destroy(sdl->queue);
    upk_release(&sdl->allocator, sdl, sizeof *sdl);
}

upk_queue *upk_sdl3_queue(upk_sdl3 *sdl)
{
    return sdl ? sdl->queue : NULL;
}

void upk_sdl3_finished(upk_sdl3 *sdl, uint64_t number)
{
    if (sdl && number > sdl->finished)
        sdl->finished = number;
}

void upk_sdl3_device_lost(upk_sdl3 *sdl)
{
    if (!sdl)
        return;
    sdl->lost = true;
    upk_queue_lose(sdl->queue, NULL, UPK_CONTEXT_LOST);
}

bool upk_sdl3_is_bottom_up(const upk_view *view)
{
    return upk_gpu_is_bottom_up(view, sdl3_axes);
}

upk_status upk_sdl3_check_frame(const upk_sdl3 *sdl, upk_sdl3_method method,
                                const upk_sdl3_frame *frame, const upk_view *view)
{
    if (sdl->lost)
        return UPK_CONTEXT_LOST;
    if (method != sdl->method)
        return UPK_WRONG_METHOD;
    if (!frame || !frame->commands || !view)
        return UPK_NULL_ARGUMENT;
    if (frame->number <= sdl->finished)
        return UPK_FINISHED_FRAME;
    upk_status status = upk_gpu_check_view(view);
    return status ? status : upk_gpu_check_clip(view, sdl3_axes);
}
