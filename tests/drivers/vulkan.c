#include "tests/drivers/identity.h"

#include "common/vulkan/gpu.h"

static int describe(const gpu_device *gpu)
{
    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties2(gpu->physical, &all);
    uint32_t api = gpu->properties.apiVersion;
    char version[VK_MAX_DRIVER_INFO_SIZE + 32];
    snprintf(version, sizeof version, "%s, Vulkan %u.%u.%u", driver.driverInfo,
             VK_API_VERSION_MAJOR(api), VK_API_VERSION_MINOR(api), VK_API_VERSION_PATCH(api));
    return print_identity(gpu->properties.deviceName, driver.driverName, version);
}

int main(void)
{
    if (!drivers_choose_lavapipe())
        return print_absence("lavapipe is not installed");
    gpu_device gpu;
    const char *problem = gpu_open(&gpu, 0);
    int status = problem ? print_absence(problem) : describe(&gpu);
    gpu_close(&gpu);
    return status;
}
