#include "tests/drivers/identity.h"

#include "common/webgpu/device.h"

static int describe(WGPUAdapter adapter)
{
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(adapter, &info);
    const WGPUStringView parts[] = {info.device, info.vendor, info.description};
    char texts[3][256];
    for (int i = 0; i < 3; i++)
        snprintf(texts[i], sizeof *texts, "%.*s", (int)parts[i].length,
                 parts[i].data ? parts[i].data : "");
    wgpuAdapterInfoFreeMembers(info);
    return print_identity(texts[0], texts[1], texts[2]);
}

int main(void)
{
    if (!drivers_choose_lavapipe())
        return print_absence("lavapipe is not installed");
    webgpu_device gpu;
    const char *problem = webgpu_open(&gpu);
    int status = problem ? print_absence(problem) : describe(gpu.adapter);
    webgpu_close(&gpu);
    return status;
}
