/* The conformance suite's rig for WebGPU. */
#include "tests/conformance/rig.h"

#include "tests/webgpu/app.h"

int rig_set_up(void **state)
{
    return app_set_up(state);
}

int rig_tear_down(void **state)
{
    return app_tear_down(state);
}

bool rig_open(const rig_desc *desc, rig_facts *facts)
{
    if (desc->way > UPK_WEBGPU_CAPTURE)
        return false;
    app.effect = desc->effect;
    app.cull = desc->cull;
    app.desc.rays = app.desc.roles = desc->rays;
    app.desc.depth_format = desc->effect == WITH_STATE ? WGPUTextureFormat_Depth24PlusStencil8
                                                       : WGPUTextureFormat_Depth32Float;
    if (desc->allocator.allocate)
        app.desc.queue.allocator = desc->allocator;
    app_start((upk_webgpu_method)desc->way);
    *facts = (rig_facts){app.queue,
                         UPK_CLIP_D3D,
                         .positions = true,
                         .primitives = true,
                         .writes_depth = true,
                         .rays = desc->rays && desc->way == UPK_WEBGPU_PASS};
    return true;
}

void rig_close(void)
{
    app_stop();
}

void rig_run(const drawing *it)
{
    app.drawing = *it;
    app_submit(app_record());
}

void rig_read_screen(const drawing *it, uint8_t ids[SCREEN_HEIGHT][SCREEN_WIDTH])
{
    const size_t texel = 4 * sizeof(uint32_t), pitch = 2048, size = pitch * SCREEN_HEIGHT;
    WGPUBufferDescriptor desc = {.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                 .size = size};
    WGPUBuffer copy = wgpuDeviceCreateBuffer(gpu.device, &desc);
    WGPUCommandEncoder commands = webgpu_begin(&gpu);
    app.drawing = *it;
    app_draw_frame(commands);
    wgpuCommandEncoderCopyTextureToBuffer(
        commands, &(WGPUTexelCopyTextureInfo){app.source.ids, .aspect = WGPUTextureAspect_All},
        &(WGPUTexelCopyBufferInfo){{0, (uint32_t)pitch, SCREEN_HEIGHT}, copy},
        &(WGPUExtent3D){SCREEN_WIDTH, SCREEN_HEIGHT, 1});
    webgpu_submit(&gpu, commands);
    const uint8_t *mapped = webgpu_map(&gpu, copy, size);
    assert_non_null(mapped);
    for (size_t y = 0; y < SCREEN_HEIGHT; y++)
        for (size_t x = 0; x < SCREEN_WIDTH; x++)
            ids[y][x] = mapped[y * pitch + x * texel];
    wgpuBufferRelease(copy);
}

void rig_finish(void)
{
    webgpu_finish(&gpu);
}

size_t rig_memory(void)
{
    return driver.memory;
}

void rig_lose_frame(const drawing *it)
{
    app.drawing = *it;
    wgpuCommandEncoderRelease(app_record());
    upk_webgpu_submitted(app.picker);
}

void rig_lose_device(void)
{
    upk_webgpu_device_lost(app.picker);
}
