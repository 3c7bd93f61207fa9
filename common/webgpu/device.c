#include "common/webgpu/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void await(const webgpu_device *gpu, const bool *done)
{
    for (wgpuInstanceProcessEvents(gpu->instance); !*done; wgpuInstanceProcessEvents(gpu->instance))
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
}

static void take_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void *gpu, void *done)
{
    (void)message;
    ((webgpu_device *)gpu)->adapter = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
    *(bool *)done = true;
}

static void take_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *gpu, void *done)
{
    (void)message;
    ((webgpu_device *)gpu)->device = status == WGPURequestDeviceStatus_Success ? device : NULL;
    *(bool *)done = true;
}

static void complain(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *gpu, void *unused)
{
    (void)device, (void)type, (void)unused;
    fprintf(stderr, "%.*s\n", (int)message.length, message.data);
    ((webgpu_device *)gpu)->complaints++;
}

const char *webgpu_open(webgpu_device *gpu)
{
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
    *gpu = (webgpu_device){wgpuCreateInstance(NULL)};
    if (!gpu->instance)
        return "WebGPU cannot start.";
    bool done = false;
    wgpuInstanceRequestAdapter(
        gpu->instance, NULL,
        (WGPURequestAdapterCallbackInfo){NULL, mode, take_adapter, gpu, &done});
    await(gpu, &done);
    if (!gpu->adapter)
        return "WebGPU has no adapter.";

    done = false;
    WGPUDeviceDescriptor desc = {.uncapturedErrorCallbackInfo = {NULL, complain, gpu}};
    wgpuAdapterRequestDevice(gpu->adapter, &desc,
                             (WGPURequestDeviceCallbackInfo){NULL, mode, take_device, gpu, &done});
    await(gpu, &done);
    if (!gpu->device)
        return "WebGPU's adapter gives no device.";
    gpu->queue = wgpuDeviceGetQueue(gpu->device);
    return NULL;
}

void webgpu_close(webgpu_device *gpu)
{
    if (gpu->device) {
        wgpuQueueRelease(gpu->queue);
        wgpuDeviceRelease(gpu->device);
    }
    if (gpu->adapter)
        wgpuAdapterRelease(gpu->adapter);
    if (gpu->instance)
        wgpuInstanceRelease(gpu->instance);
}

WGPUShaderModule webgpu_make_shader(const webgpu_device *gpu, const char *preamble,
                                    const char *text)
{
    size_t length = strlen(preamble) + strlen(text);
    char *whole = malloc(length + 1);
    if (!whole)
        return NULL;
    snprintf(whole, length + 1, "%s%s", preamble, text);
    WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL}, {whole, length}};
    WGPUShaderModule module =
        wgpuDeviceCreateShaderModule(gpu->device, &(WGPUShaderModuleDescriptor){&source.chain});
    free(whole);
    return module;
}

WGPURenderPipeline webgpu_make_pipeline(const webgpu_device *gpu, const webgpu_pipeline_desc *desc)
{
    WGPUColorWriteMask mask = desc->no_color ? WGPUColorWriteMask_None : WGPUColorWriteMask_All;
    WGPUColorTargetState targets[] = {{.format = desc->colors[0], .writeMask = mask},
                                      {.format = desc->colors[1], .writeMask = mask}};
    WGPUFragmentState fragment = {.module = desc->module,
                                  .entryPoint = {desc->fragment, WGPU_STRLEN},
                                  .targetCount = desc->colors[1] ? 2 : 1,
                                  .targets = targets};
    WGPURenderPipelineDescriptor pipeline = {
        .vertex = {.module = desc->module,
                   .entryPoint = {NULL, WGPU_STRLEN},
                   .bufferCount = desc->input != NULL,
                   .buffers = desc->input},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = desc->cull ? WGPUCullMode_Back : WGPUCullMode_None},
        .depthStencil = desc->depth.format ? &desc->depth : NULL,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment};
    return wgpuDeviceCreateRenderPipeline(gpu->device, &pipeline);
}

WGPUDepthStencilState webgpu_usual_depth(WGPUTextureFormat format)
{
    const WGPUStencilOperation keep = WGPUStencilOperation_Keep;
    const WGPUStencilFaceState none = {WGPUCompareFunction_Always, keep, keep, keep};
    return (WGPUDepthStencilState){.format = format,
                                   .depthWriteEnabled = WGPUOptionalBool_True,
                                   .depthCompare = WGPUCompareFunction_LessEqual,
                                   .stencilFront = none,
                                   .stencilBack = none};
}

WGPUTexture webgpu_make_texture(const webgpu_device *gpu, const upk_view *size,
                                WGPUTextureFormat format, WGPUTextureUsage usage)
{
    WGPUTextureDescriptor desc = {.usage = WGPUTextureUsage_RenderAttachment | usage,
                                  .dimension = WGPUTextureDimension_2D,
                                  .size = {(uint32_t)size->width, (uint32_t)size->height, 1},
                                  .format = format,
                                  .mipLevelCount = 1,
                                  .sampleCount = 1};
    return wgpuDeviceCreateTexture(gpu->device, &desc);
}

WGPUBuffer webgpu_make_vertices(const webgpu_device *gpu, const void *data, size_t size)
{
    WGPUBufferDescriptor desc = {.usage = WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst,
                                 .size = size};
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(gpu->device, &desc);
    wgpuQueueWriteBuffer(gpu->queue, buffer, 0, data, size);
    return buffer;
}

WGPURenderPassEncoder webgpu_begin_pass(WGPUCommandEncoder commands, WGPUTexture first,
                                        WGPUTexture second, WGPUTexture depths, float farthest)
{
    size_t count = second ? 2 : 1;
    WGPURenderPassColorAttachment colors[2];
    for (size_t i = 0; i < count; i++)
        colors[i] =
            (WGPURenderPassColorAttachment){.view = wgpuTextureCreateView(i ? second : first, NULL),
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .loadOp = WGPULoadOp_Clear,
                                            .storeOp = WGPUStoreOp_Store};
    WGPURenderPassDepthStencilAttachment depth = {.view = wgpuTextureCreateView(depths, NULL),
                                                  .depthLoadOp = WGPULoadOp_Clear,
                                                  .depthStoreOp = WGPUStoreOp_Store,
                                                  .depthClearValue = farthest};
    if (wgpuTextureGetFormat(depths) == WGPUTextureFormat_Depth24PlusStencil8) {
        depth.stencilLoadOp = WGPULoadOp_Clear;
        depth.stencilStoreOp = WGPUStoreOp_Store;
    }
    WGPURenderPassDescriptor desc = {.colorAttachmentCount = count,
                                     .colorAttachments = colors,
                                     .depthStencilAttachment = &depth};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(commands, &desc);
    for (size_t i = 0; i < count; i++)
        wgpuTextureViewRelease(colors[i].view);
    wgpuTextureViewRelease(depth.view);
    return pass;
}

void webgpu_end_pass(WGPURenderPassEncoder pass)
{
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

WGPUCommandEncoder webgpu_begin(const webgpu_device *gpu)
{
    return wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
}

void webgpu_submit(const webgpu_device *gpu, WGPUCommandEncoder commands)
{
    WGPUCommandBuffer finished = wgpuCommandEncoderFinish(commands, NULL);
    wgpuQueueSubmit(gpu->queue, 1, &finished);
    wgpuCommandBufferRelease(finished);
    wgpuCommandEncoderRelease(commands);
}

static void note_work(WGPUQueueWorkDoneStatus status, void *done, void *unused)
{
    (void)status, (void)unused;
    *(bool *)done = true;
}

void webgpu_finish(const webgpu_device *gpu)
{
    bool done = false;
    wgpuQueueOnSubmittedWorkDone(
        gpu->queue, (WGPUQueueWorkDoneCallbackInfo){NULL, WGPUCallbackMode_AllowProcessEvents,
                                                    note_work, &done});
    await(gpu, &done);
}

static void note_map(WGPUMapAsyncStatus status, WGPUStringView message, void *done, void *mapped)
{
    (void)message;
    *(bool *)mapped = status == WGPUMapAsyncStatus_Success;
    *(bool *)done = true;
}

const void *webgpu_map(const webgpu_device *gpu, WGPUBuffer buffer, size_t size)
{
    bool done = false, mapped = false;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size,
                       (WGPUBufferMapCallbackInfo){NULL, WGPUCallbackMode_AllowProcessEvents,
                                                   note_map, &done, &mapped});
    await(gpu, &done);
    return mapped ? wgpuBufferGetConstMappedRange(buffer, 0, size) : NULL;
}
