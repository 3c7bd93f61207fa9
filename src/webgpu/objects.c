/* Makes the few objects that a picker owns.
 *
 * WebGPU returns an object even when it fails, and a command that uses one spoils the application's
 * whole frame. So each is made in an error scope. An implementation that answers the scope at once
 * has the object left unused; with one that answers later, the read's stamp shows the failure. */
#include "webgpu/picker.h"

#include "base/maths.h"
#include "depth.wgsl.h"

static unsigned begin_making(const upk_webgpu *webgpu)
{
    /* What is made from an object that had no memory is a validation error. */
    webgpu->api.DevicePushErrorScope(webgpu->device, WGPUErrorFilter_Validation);
    webgpu->api.DevicePushErrorScope(webgpu->device, WGPUErrorFilter_OutOfMemory);
    return webgpu->mailbox->errors;
}

static upk_status end_making(upk_webgpu *webgpu, unsigned errors_before, bool made)
{
    for (int scope = 0; scope < 2; scope++)
        webgpu->api.DevicePopErrorScope(webgpu->device, upk_webgpu_expect_scope(webgpu->mailbox));
    bool failed = !made || webgpu->mailbox->errors != errors_before;
    /* The application's lost callback may have run meanwhile. */
    if (webgpu->lost || (failed && webgpu->device_queue && !upk_webgpu_is_alive(webgpu)))
        return UPK_CONTEXT_LOST;
    return failed ? UPK_NO_TARGET : UPK_OK;
}

/* An empty write can fail for no other reason. */
bool upk_webgpu_is_alive(upk_webgpu *webgpu)
{
    const upk_webgpu_api *api = &webgpu->api;
    unsigned errors = webgpu->mailbox->errors;
    api->DevicePushErrorScope(webgpu->device, WGPUErrorFilter_Validation);
    api->QueueWriteBuffer(webgpu->device_queue, webgpu->stamps, 0, &errors, 0);
    api->DevicePopErrorScope(webgpu->device, upk_webgpu_expect_scope(webgpu->mailbox));
    webgpu->lost |= webgpu->mailbox->errors != errors;
    return !webgpu->lost;
}

upk_status upk_webgpu_make_buffer(upk_webgpu *webgpu, WGPUBufferUsage usage, uint64_t size,
                                  WGPUBuffer *buffer)
{
    unsigned errors = begin_making(webgpu);
    WGPUBufferDescriptor desc = {.label = {"underpick", WGPU_STRLEN}, .usage = usage, .size = size};
    WGPUBuffer made = webgpu->api.DeviceCreateBuffer(webgpu->device, &desc);
    upk_status status = end_making(webgpu, errors, made);
    if (status && made)
        webgpu->api.BufferRelease(made);
    *buffer = status ? NULL : made;
    return status;
}

upk_status upk_webgpu_make_depth_pipeline(upk_webgpu *webgpu)
{
    const upk_webgpu_api *api = &webgpu->api;
    unsigned errors = begin_making(webgpu);
    WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL},
                                   {depth_wgsl, WGPU_STRLEN}};
    WGPUShaderModule module = api->DeviceCreateShaderModule(
        webgpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    if (module) {
        WGPUColorTargetState color = {.format = WGPUTextureFormat_R32Uint,
                                      .writeMask = WGPUColorWriteMask_All};
        WGPUFragmentState fragment = {.module = module,
                                      .entryPoint = {"copy", WGPU_STRLEN},
                                      .targetCount = 1,
                                      .targets = &color};
        WGPURenderPipelineDescriptor desc = {
            .label = {"underpick", WGPU_STRLEN},
            .vertex = {.module = module, .entryPoint = {"cover", WGPU_STRLEN}},
            .primitive.topology = WGPUPrimitiveTopology_TriangleList,
            .multisample = {.count = 1, .mask = UINT32_MAX},
            .fragment = &fragment};
        webgpu->depth_pipeline = api->DeviceCreateRenderPipeline(webgpu->device, &desc);
        api->ShaderModuleRelease(module);
    }
    if (end_making(webgpu, errors, webgpu->depth_pipeline))
        return UPK_SHADER_FAILED;
    webgpu->depth_layout = api->RenderPipelineGetBindGroupLayout(webgpu->depth_pipeline, 0);
    return UPK_OK;
}

static bool add_target_texture(upk_webgpu *webgpu, int i)
{
    upk_webgpu_target *target = &webgpu->target;
    WGPUTextureDescriptor desc = {.label = {"underpick", WGPU_STRLEN},
                                  .usage =
                                      WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                                  .dimension = WGPUTextureDimension_2D,
                                  .size = {(uint32_t)target->width, (uint32_t)target->height, 1},
                                  .format = WGPUTextureFormat_RGBA32Uint,
                                  .mipLevelCount = 1,
                                  .sampleCount = 1};
    if (webgpu->method == UPK_WEBGPU_CAPTURE)
        desc.format = WGPUTextureFormat_R32Uint;
    if (i == UPK_WEBGPU_DEPTH) {
        desc.format = webgpu->depth_format;
        desc.usage = WGPUTextureUsage_RenderAttachment; /* its values travel with the ids */
    }
    target->textures[i] = webgpu->api.DeviceCreateTexture(webgpu->device, &desc);
    if (target->textures[i])
        target->views[i] = webgpu->api.TextureCreateView(target->textures[i], NULL);
    return target->views[i];
}

upk_status upk_webgpu_fit_target(upk_webgpu *webgpu, upk_irect pixels)
{
    upk_webgpu_target *target = &webgpu->target;
    upk_ivec2 needed = {pixels.x + pixels.width, pixels.y + pixels.height};
    if (needed.x <= target->width && needed.y <= target->height)
        return UPK_OK;
    int most = (int)UPK_MIN(webgpu->limits.maxTextureDimension2D, UPK_MAX_VIEW_SIZE);
    if (needed.x > most || needed.y > most)
        return UPK_NO_TARGET;
    int width = upk_gpu_target_side(needed.x, target->width, most);
    int height = upk_gpu_target_side(needed.y, target->height, most);
    upk_webgpu_drop_target(webgpu);
    *target = (upk_webgpu_target){width, height};

    unsigned errors = begin_making(webgpu);
    bool made = true;
    for (int i = 0; i < (webgpu->method == UPK_WEBGPU_PASS ? UPK_WEBGPU_ATTACHMENTS : 1); i++)
        made = made && add_target_texture(webgpu, i);
    upk_status status = end_making(webgpu, errors, made);
    if (status)
        upk_webgpu_drop_target(webgpu);
    return status;
}

void upk_webgpu_drop_target(upk_webgpu *webgpu)
{
    upk_webgpu_target *target = &webgpu->target;
    for (int i = 0; i < UPK_WEBGPU_ATTACHMENTS; i++) {
        if (target->views[i])
            webgpu->api.TextureViewRelease(target->views[i]);
        if (target->textures[i])
            webgpu->api.TextureRelease(target->textures[i]);
    }
    *target = (upk_webgpu_target){0};
}

WGPURenderPassEncoder upk_webgpu_begin_target(const upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                              const upk_view *view, upk_irect pixels)
{
    const WGPUTextureView *views = webgpu->target.views;
    WGPURenderPassColorAttachment colors[UPK_GPU_PLANES];
    for (int i = 0; i < UPK_GPU_PLANES; i++)
        colors[i] = (WGPURenderPassColorAttachment){.view = views[i],
                                                    .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                    .loadOp = WGPULoadOp_Clear,
                                                    .storeOp = WGPUStoreOp_Store};
    WGPURenderPassDepthStencilAttachment depth = {.view = views[UPK_WEBGPU_DEPTH],
                                                  .depthLoadOp = WGPULoadOp_Clear,
                                                  .depthStoreOp = WGPUStoreOp_Discard,
                                                  .depthClearValue = upk_gpu_farthest_depth(view)};
    if (upk_webgpu_has_stencil(webgpu->depth_format)) {
        depth.stencilLoadOp = WGPULoadOp_Clear;
        depth.stencilStoreOp = WGPUStoreOp_Discard;
    }
    WGPURenderPassDescriptor desc = {.label = {"underpick", WGPU_STRLEN},
                                     .colorAttachmentCount = depth.view ? UPK_GPU_PLANES : 1,
                                     .colorAttachments = colors,
                                     .depthStencilAttachment = depth.view ? &depth : NULL};
    WGPURenderPassEncoder encoder = webgpu->api.CommandEncoderBeginRenderPass(commands, &desc);
    webgpu->api.RenderPassEncoderSetScissorRect(encoder, (uint32_t)pixels.x, (uint32_t)pixels.y,
                                                (uint32_t)pixels.width, (uint32_t)pixels.height);
    return encoder;
}
