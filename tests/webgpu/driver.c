#include "tests/webgpu/driver.h"

#include "tests/support/check.h"

driver_state driver;

static struct {
    const void *object;
    size_t bytes;
} objects[64];

static size_t place_of(const void *object)
{
    size_t i = 0;
    while (i < COUNT_OF(objects) - 1 && objects[i].object != object)
        i++;
    assert_ptr_equal(objects[i].object, object);
    return i;
}

static void note_made(const void *object, size_t bytes)
{
    size_t i = place_of(NULL);
    objects[i].object = object;
    driver.memory += objects[i].bytes = bytes;
}

static void note_released(const void *object)
{
    size_t i = place_of(object);
    objects[i].object = NULL;
    driver.memory -= objects[i].bytes;
}

static bool is_to_fail(void)
{
    upk_webgpu_device_lost(driver.losing);
    return driver.fail_in && --driver.fail_in == 0;
}

static WGPUBuffer create_buffer(WGPUDevice device, const WGPUBufferDescriptor *desc)
{
    WGPUBufferDescriptor asked = *desc;
    if (is_to_fail())
        asked.size = (uint64_t)1 << 40;
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(device, &asked);
    note_made(buffer, desc->size);
    return buffer;
}

static WGPUTexture create_texture(WGPUDevice device, const WGPUTextureDescriptor *desc)
{
    WGPUTextureDescriptor asked = *desc;
    if (is_to_fail())
        asked.size.width = 1 << 20;
    WGPUTexture texture = wgpuDeviceCreateTexture(device, &asked);
    size_t texel = desc->format == WGPUTextureFormat_RGBA32Uint ? 16 : 4;
    note_made(texture, texel * desc->size.width * desc->size.height);
    return texture;
}

static void release_buffer(WGPUBuffer buffer)
{
    note_released(buffer);
    wgpuBufferRelease(buffer);
}

static void release_texture(WGPUTexture texture)
{
    note_released(texture);
    wgpuTextureRelease(texture);
}

static WGPUStatus get_limits(WGPUDevice device, WGPULimits *limits)
{
    WGPUStatus status = wgpuDeviceGetLimits(device, limits);
    if (driver.most_bytes)
        limits->maxBufferSize = driver.most_bytes;
    return status;
}

static WGPUFuture map_buffer(WGPUBuffer buffer, WGPUMapMode mode, size_t offset, size_t size,
                             WGPUBufferMapCallbackInfo callback)
{
    if (driver.map == MAP_HELD) {
        driver.held = callback;
        return (WGPUFuture){0};
    }
    WGPUFuture future = wgpuBufferMapAsync(buffer, mode, offset, size, callback);
    if (driver.map == MAP_ABORTED)
        wgpuBufferUnmap(buffer);
    return future;
}

WGPUProc driver_get_proc_address(const char *name)
{
    const struct {
        const char *name;
        WGPUProc function;
    } own[] = {{"wgpuDeviceCreateBuffer", (WGPUProc)create_buffer},
               {"wgpuDeviceCreateTexture", (WGPUProc)create_texture},
               {"wgpuBufferRelease", (WGPUProc)release_buffer},
               {"wgpuTextureRelease", (WGPUProc)release_texture},
               {"wgpuDeviceGetLimits", (WGPUProc)get_limits},
               {"wgpuBufferMapAsync", (WGPUProc)map_buffer}};
    if (driver.missing && !strcmp(name, driver.missing))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (!strcmp(name, own[i].name))
            return own[i].function;
    return upk_webgpu_linked(name);
}
