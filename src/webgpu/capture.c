/* Reads the application's own textures. Ids are copied. Depths are first drawn to the target,
 * because WebGPU copies a depth texture only whole, and Depth24Plus not at all. */
#include "webgpu/picker.h"

static uint32_t id_texel_size(WGPUTextureFormat format)
{
    switch (format) {
    case WGPUTextureFormat_R32Uint:
        return 4;
    case WGPUTextureFormat_RG32Uint:
        return 8;
    case WGPUTextureFormat_RGBA32Uint:
        return 16;
    default:
        return 0;
    }
}

static upk_status check_source_texture(const upk_webgpu_api *api, WGPUTexture texture,
                                       WGPUTextureUsage usage, const upk_view *view)
{
    if (api->TextureGetDimension(texture) != WGPUTextureDimension_2D)
        return UPK_BAD_SOURCE;
    if (api->TextureGetSampleCount(texture) != 1)
        return UPK_SOURCE_MULTISAMPLED;
    if (!(api->TextureGetUsage(texture) & usage))
        return UPK_SOURCE_USAGE;
    return upk_gpu_check_source_size(view, api->TextureGetWidth(texture),
                                     api->TextureGetHeight(texture));
}

static upk_status plan_textures(upk_gpu_format *format, const upk_webgpu_api *api,
                                const upk_view *view, const upk_webgpu_source *source)
{
    if (!source || !source->ids)
        return UPK_NULL_ARGUMENT;
    *format = (upk_gpu_format){.strides = {id_texel_size(api->TextureGetFormat(source->ids)),
                                           source->depths ? sizeof(float) : 0},
                               .captured = true,
                               .encoding = source->encoding,
                               .background = {source->background[0], source->background[1]},
                               .primitives = source->primitives};
    upk_status status = upk_gpu_check_format(format);
    if (!status)
        status = check_source_texture(api, source->ids, WGPUTextureUsage_CopySrc, view);
    if (status || !source->depths)
        return status;
    if (!upk_webgpu_has_depth(api->TextureGetFormat(source->depths)))
        return UPK_SOURCE_DEPTH;
    return check_source_texture(api, source->depths, WGPUTextureUsage_TextureBinding, view);
}

static upk_irect depths_on_target(const upk_read *read)
{
    return (upk_irect){0, 0, read->rect.width, read->rect.height};
}

static WGPUBindGroup bind_source_depths(const upk_webgpu *webgpu, WGPUTexture depths)
{
    WGPUTextureViewDescriptor part = {.dimension = WGPUTextureViewDimension_2D,
                                      .mipLevelCount = 1,
                                      .arrayLayerCount = 1,
                                      .aspect = WGPUTextureAspect_DepthOnly};
    WGPUBindGroupEntry entry = {.textureView = webgpu->api.TextureCreateView(depths, &part)};
    WGPUBindGroupDescriptor desc = {
        .layout = webgpu->depth_layout, .entryCount = 1, .entries = &entry};
    WGPUBindGroup group = webgpu->api.DeviceCreateBindGroup(webgpu->device, &desc);
    webgpu->api.TextureViewRelease(entry.textureView);
    return group;
}

static void draw_source_depths(const upk_webgpu *webgpu, WGPUCommandEncoder commands,
                               const upk_read *read, WGPUTexture depths, upk_ivec2 corner)
{
    const upk_webgpu_api *api = &webgpu->api;
    WGPUBindGroup group = bind_source_depths(webgpu, depths);
    WGPURenderPassEncoder encoder =
        upk_webgpu_begin_target(webgpu, commands, read->view, depths_on_target(read));
    api->RenderPassEncoderSetPipeline(encoder, webgpu->depth_pipeline);
    api->RenderPassEncoderSetBindGroup(encoder, 0, group, 0, NULL);
    api->RenderPassEncoderDraw(encoder, 3, 1, 0, (uint32_t)corner.y << 16 | (uint32_t)corner.x);
    api->RenderPassEncoderEnd(encoder);
    api->RenderPassEncoderRelease(encoder);
    api->BindGroupRelease(group);
}

static upk_status capture_textures(upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                   const upk_read *read, const upk_webgpu_source *source,
                                   const upk_gpu_format *format)
{
    upk_status status = upk_webgpu_open_slot(webgpu, read, format);
    if (!status && source->depths)
        status = upk_webgpu_fit_target(webgpu, depths_on_target(read));
    if (status)
        return status;

    upk_irect stored =
        upk_gpu_stored_rect(read->rect, read->view, webgpu->slots[read->slot].layout.bottom_up);
    upk_ivec2 corner = {stored.x, stored.y};
    upk_webgpu_copy(webgpu, commands, read, 0, source->ids, corner);
    if (source->depths) {
        draw_source_depths(webgpu, commands, read, source->depths, corner);
        upk_webgpu_copy(webgpu, commands, read, 1, webgpu->target.textures[0], (upk_ivec2){0});
    }
    upk_webgpu_close_slot(webgpu, commands, read);
    return UPK_OK;
}

upk_status upk_webgpu_capture(upk_webgpu *webgpu, WGPUCommandEncoder commands, const upk_view *view,
                              const upk_webgpu_source *source)
{
    if (!webgpu)
        return UPK_NULL_ARGUMENT;
    upk_gpu_format format = {0};
    upk_status failure = upk_webgpu_check_frame(webgpu, UPK_WEBGPU_CAPTURE, commands, view);
    if (!failure)
        failure = plan_textures(&format, &webgpu->api, view, source);
    if (!webgpu->drawing)
        upk_webgpu_trim(webgpu);
    if (failure) {
        upk_gpu_refuse_reads(webgpu->queue, view, failure);
        return failure;
    }
    for (const upk_read *read; (read = upk_queue_next_read(webgpu->queue, view));) {
        upk_status status = capture_textures(webgpu, commands, read, source, &format);
        if (status) {
            upk_queue_lose(webgpu->queue, read, status);
            failure = status;
        }
    }
    return failure;
}
