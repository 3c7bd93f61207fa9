/* A program that picks on WebGPU, by a small pass and by capture. */
#include <underpick/webgpu.h>

#include "../v1/holds.h"
#include "declarations.h"

static const char shader[] =
    "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
    "    return vec4f(vec2f(vec2u(i & 1u, i >> 1u)) * 4.0 - 1.0, 0.5, 1.0);\n"
    "}\n"
    "@fragment fn shade(@builtin(position) at: vec4f) -> upk_output {\n"
    "    return upk_write(upk_id_pair(2u, 3u), at, UPK_NO_PRIMITIVE);\n"
    "}\n";

static const upk_view view = {.width = 64, .height = 48};
static WGPUInstance instance;
static WGPUAdapter adapter;
static WGPUDevice device;

static void take_adapter(WGPURequestAdapterStatus status, WGPUAdapter given, WGPUStringView message,
                         void *first, void *second)
{
    (void)message, (void)first, (void)second;
    HOLDS(status == WGPURequestAdapterStatus_Success);
    adapter = given;
}

static void take_device(WGPURequestDeviceStatus status, WGPUDevice given, WGPUStringView message,
                        void *first, void *second)
{
    (void)message, (void)first, (void)second;
    HOLDS(status == WGPURequestDeviceStatus_Success);
    device = given;
}

static void open_device(void)
{
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
    instance = wgpuCreateInstance(NULL);
    wgpuInstanceRequestAdapter(instance, NULL,
                               (WGPURequestAdapterCallbackInfo){NULL, mode, take_adapter});
    while (!adapter)
        wgpuInstanceProcessEvents(instance);
    wgpuAdapterRequestDevice(adapter, NULL,
                             (WGPURequestDeviceCallbackInfo){NULL, mode, take_device});
    while (!device)
        wgpuInstanceProcessEvents(instance);
}

static WGPURenderPipeline make_pipeline(void)
{
    static char text[1 << 16];
    snprintf(text, sizeof text, "%s%s", upk_webgpu_wgsl(), shader);
    WGPUShaderSourceWGSL source = {{NULL, WGPUSType_ShaderSourceWGSL}, {text, WGPU_STRLEN}};
    WGPUShaderModule module =
        wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){&source.chain});
    WGPUColorTargetState targets[UPK_WEBGPU_COLOR_TARGETS];
    for (int i = 0; i < UPK_WEBGPU_COLOR_TARGETS; i++)
        targets[i] = (WGPUColorTargetState){.format = WGPUTextureFormat_RGBA32Uint,
                                            .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {.module = module,
                                  .entryPoint = {"shade", WGPU_STRLEN},
                                  .targetCount = UPK_WEBGPU_COLOR_TARGETS,
                                  .targets = targets};
    WGPUDepthStencilState depth = {.format = WGPUTextureFormat_Depth32Float,
                                   .depthWriteEnabled = WGPUOptionalBool_True,
                                   .depthCompare = WGPUCompareFunction_LessEqual};
    WGPURenderPipelineDescriptor desc = {
        .vertex = {.module = module, .entryPoint = {"corner", WGPU_STRLEN}},
        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
        .depthStencil = &depth,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment};
    return wgpuDeviceCreateRenderPipeline(device, &desc);
}

static WGPUCommandEncoder ask(upk_webgpu *picker)
{
    HOLDS(!upk_queue_request(upk_webgpu_queue(picker), &(upk_query){.at = {20, 10}}, NULL));
    return wgpuDeviceCreateCommandEncoder(device, NULL);
}

static void land(upk_webgpu *picker, WGPUCommandEncoder commands, upk_result *result)
{
    WGPUCommandBuffer finished = wgpuCommandEncoderFinish(commands, NULL);
    wgpuQueueSubmit(wgpuDeviceGetQueue(device), 1, &finished);
    upk_webgpu_submitted(picker);
    while (upk_queue_poll(upk_webgpu_queue(picker), result) == UPK_NOT_YET)
        wgpuInstanceProcessEvents(instance);
}

static WGPUProc find_nothing(const char *name)
{
    (void)name;
    return NULL;
}

static void pick_by_pass(upk_result *result)
{
    upk_webgpu *picker;
    upk_webgpu_desc desc = {.get_proc_address = find_nothing,
                            .device = device,
                            .method = UPK_WEBGPU_PASS,
                            .depth_format = WGPUTextureFormat_Depth32Float,
                            .roles = true,
                            .rays = true,
                            .queue = {.ring = 2}};
    HOLDS(upk_webgpu_create(&desc, &picker) == UPK_NO_FUNCTION);
    desc.get_proc_address = upk_webgpu_linked;
    OK(upk_webgpu_create(&desc, &picker));
    WGPUCommandEncoder commands = ask(picker);
    for (const upk_webgpu_pass *pass; (pass = upk_webgpu_next_pass(picker, commands, &view));) {
        HOLDS(pass->offset.x == 20 && pass->viewport.y == -10);
        HOLDS(pass->rect.x == 20 && pass->scissor.width == 1 && pass->frustum.planes[0][0] > 0);
        HOLDS(pass->query->at.x == 20 && pass->view->width == 64);
        HOLDS(upk_webgpu_move_scissor(pass, (upk_irect){0, 0, 64, 48}).width == 1);
        wgpuRenderPassEncoderSetPipeline(pass->encoder, make_pipeline());
        wgpuRenderPassEncoderDraw(pass->encoder, 3, 1, 0, 0);
    }
    land(picker, commands, result);
    HOLDS(upk_result_id(result) == upk_id_pair(2, 3));
    OK(upk_queue_request(upk_webgpu_queue(picker),
                         &(upk_query){UPK_SHAPE_RAY, .ray.direction.z = 1, .only = 1}, NULL));
    upk_webgpu_destroy(picker);
}

/* A new texture holds zeros, which here are the first instance of the first model. */
static void pick_by_capture(upk_result *result)
{
    WGPUTextureDescriptor texture = {.usage = WGPUTextureUsage_CopySrc,
                                     .dimension = WGPUTextureDimension_2D,
                                     .size = {64, 48, 1},
                                     .format = WGPUTextureFormat_RG32Uint,
                                     .mipLevelCount = 1,
                                     .sampleCount = 1};
    upk_webgpu_source source = {.ids = wgpuDeviceCreateTexture(device, &texture),
                                .encoding = UPK_ENCODING_PAIR,
                                .background = {UINT32_MAX, UINT32_MAX},
                                .primitives = false};
    upk_webgpu *picker;
    upk_webgpu_desc desc = {upk_webgpu_linked, device, UPK_WEBGPU_CAPTURE};
    HOLDS(!upk_webgpu_create(&desc, &picker));
    WGPUCommandEncoder commands = ask(picker);
    HOLDS(!upk_webgpu_capture(picker, commands, &view, &source));
    land(picker, commands, result);
    HOLDS(upk_result_id(result) == upk_id_pair(0, 0));

    texture.format = WGPUTextureFormat_Depth32Float;
    source.depths = wgpuDeviceCreateTexture(device, &texture);
    commands = ask(picker);
    HOLDS(upk_webgpu_capture(picker, commands, &view, &source) == UPK_SOURCE_USAGE);
    land(picker, commands, result);

    commands = ask(picker);
    upk_webgpu_device_lost(picker);
    land(picker, commands, result);
    HOLDS(upk_result_ending(result)->cause == UPK_CONTEXT_LOST);
    upk_webgpu_destroy(picker);
}

int main(void)
{
    upk_result *result;
    HOLDS(!upk_result_create(NULL, &result));
    open_device();
    pick_by_pass(result);
    pick_by_capture(result);
    upk_result_destroy(result);
    return 0;
}
