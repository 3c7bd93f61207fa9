/* Creates and destroys a WebGPU picker, and validates each frame that it is given. */
#include "webgpu/picker.h"

#include "base/memory.h"
#include "underpick.wgsl.h"

static upk_status load_webgpu(upk_webgpu_api *api, const upk_webgpu_desc *desc)
{
    bool whole = true;
#define UPK_WEBGPU_FIND(name)                                                                      \
    api->name = (WGPUProc##name)desc->get_proc_address("wgpu" #name);                              \
    whole &= api->name != NULL;
    UPK_WEBGPU_FUNCTIONS(UPK_WEBGPU_FIND)
#undef UPK_WEBGPU_FIND
    return whole ? UPK_OK : UPK_NO_FUNCTION;
}

static upk_status init_webgpu(upk_webgpu *webgpu, const upk_webgpu_desc *desc)
{
    webgpu->allocator = desc->queue.allocator;
    webgpu->device = desc->device;
    webgpu->method = desc->method;
    webgpu->depth_format = desc->depth_format ? desc->depth_format : WGPUTextureFormat_Depth32Float;
    if (!upk_webgpu_has_depth(webgpu->depth_format))
        return UPK_BAD_ENUM;
    upk_status status = load_webgpu(&webgpu->api, desc);
    if (status)
        return status;
    if (webgpu->depth_format == WGPUTextureFormat_Depth32FloatStencil8 &&
        !webgpu->api.DeviceHasFeature(desc->device, WGPUFeatureName_Depth32FloatStencil8))
        return UPK_UNSUPPORTED;
    if (webgpu->api.DeviceGetLimits(desc->device, &webgpu->limits) != WGPUStatus_Success)
        return UPK_CONTEXT_LOST;

    bool draws = desc->method == UPK_WEBGPU_PASS;
    webgpu->mailbox = upk_webgpu_open_mailbox();
    status = webgpu->mailbox ? upk_webgpu_make_stamps(webgpu) : UPK_NO_MEMORY;
    if (!status && !draws)
        status = upk_webgpu_make_depth_pipeline(webgpu);
    upk_backend backend = {.fetch = upk_webgpu_fetch,
                           .release = upk_webgpu_unmap,
                           .user = webgpu,
                           .apron = !draws,
                           .roles = desc->roles,
                           .rays = desc->rays};
    return status ? status : upk_gpu_make_queue(&desc->queue, backend, !draws, &webgpu->queue);
}

upk_status upk_webgpu_create(const upk_webgpu_desc *desc, upk_webgpu **webgpu)
{
    if (!webgpu)
        return UPK_NULL_ARGUMENT;
    *webgpu = NULL;
    if (!desc || !desc->get_proc_address || !desc->device)
        return UPK_NULL_ARGUMENT;
    if ((unsigned)desc->method > UPK_WEBGPU_CAPTURE)
        return UPK_BAD_ENUM;

    upk_webgpu *made = upk_allocate(&desc->queue.allocator, sizeof *made);
    upk_status status = made ? init_webgpu(made, desc) : UPK_NO_MEMORY;
    if (status)
        upk_webgpu_destroy(made);
    else
        *webgpu = made;
    return status;
}

void upk_webgpu_destroy(upk_webgpu *webgpu)
{
    if (!webgpu)
        return;
    const upk_webgpu_api *api = &webgpu->api;
    if (webgpu->drawing) {
        api->RenderPassEncoderEnd(webgpu->pass.encoder);
        api->RenderPassEncoderRelease(webgpu->pass.encoder);
    }
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        upk_webgpu_drop_buffer(webgpu, i);
    upk_webgpu_drop_target(webgpu);
    if (webgpu->stamps)
        api->BufferRelease(webgpu->stamps);
    if (webgpu->device_queue)
        api->QueueRelease(webgpu->device_queue);
    if (webgpu->depth_layout)
        api->BindGroupLayoutRelease(webgpu->depth_layout);
    if (webgpu->depth_pipeline)
        api->RenderPipelineRelease(webgpu->depth_pipeline);
    upk_webgpu_leave_mailbox(webgpu->mailbox);
    upk_queue_destroy(webgpu->queue);
    upk_release(&webgpu->allocator, webgpu, sizeof *webgpu);
}

upk_queue *upk_webgpu_queue(upk_webgpu *webgpu)
{
    return webgpu ? webgpu->queue : NULL;
}

const char *upk_webgpu_wgsl(void)
{
    return underpick_wgsl;
}

void upk_webgpu_device_lost(upk_webgpu *webgpu)
{
    if (!webgpu)
        return;
    webgpu->lost = true;
    upk_queue_lose(webgpu->queue, NULL, UPK_CONTEXT_LOST);
}

upk_status upk_webgpu_check_frame(const upk_webgpu *webgpu, upk_webgpu_method method,
                                  WGPUCommandEncoder commands, const upk_view *view)
{
    if (webgpu->lost)
        return UPK_CONTEXT_LOST;
    if (method != webgpu->method)
        return UPK_WRONG_METHOD;
    if (!commands || !view)
        return UPK_NULL_ARGUMENT;
    upk_status status = upk_gpu_check_view(view);
    return status ? status : upk_gpu_check_clip(view, upk_webgpu_axes());
}
