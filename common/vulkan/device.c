#include "common/vulkan/gpu.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_LISTED = 16 /* devices, or queue families */
};

bool gpu_check(gpu_device *gpu, VkResult result)
{
    if (!gpu->failure)
        gpu->failure = result;
    return !gpu->failure;
}

static VkBool32 note_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                               VkDebugUtilsMessageTypeFlagsEXT types,
                               const VkDebugUtilsMessengerCallbackDataEXT *message, void *user)
{
    (void)severity;
    (void)types;
    gpu_device *gpu = user;
    gpu->complaints++;
    snprintf(gpu->complaint, sizeof gpu->complaint, "%s",
             message->pMessageIdName ? message->pMessageIdName : "");
    fprintf(stderr, "%s\n", message->pMessage);
    return VK_FALSE;
}

static bool listen_to_layers(gpu_device *gpu)
{
    VkDebugUtilsMessengerCreateInfoEXT info = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = note_complaint, .pUserData = gpu};
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    return gpu_check(gpu, create(gpu->instance, &info, NULL, &gpu->messenger));
}

static bool make_instance(gpu_device *gpu, uint32_t version, bool validate)
{
    static const char *const layer = "VK_LAYER_KHRONOS_validation";
    static const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                             VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeatureEnableEXT hazards =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT features = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, NULL, 1,
                                        &hazards};
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = version};
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, validate ? &features : NULL,
        .pApplicationInfo = &application,       .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,          .enabledExtensionCount = validate ? 2 : 0,
        .ppEnabledExtensionNames = extensions};
    VkInstance instance;
    if (!gpu_check(gpu, vkCreateInstance(&info, NULL, &instance)))
        return false;
    gpu->instance = instance;
    return !validate || listen_to_layers(gpu);
}

/* MAX_LISTED if there is none. */
static uint32_t graphics_family(VkPhysicalDevice physical)
{
    VkQueueFamilyProperties families[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            return i;
    return MAX_LISTED;
}

/* The first that can draw, but a software one only if there is no other. */
static bool choose_device(gpu_device *gpu, uint32_t version)
{
    VkPhysicalDevice devices[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        bool wanted = !gpu->physical || gpu->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
        if (wanted && properties.apiVersion >= version &&
            graphics_family(devices[i]) < MAX_LISTED) {
            gpu->physical = devices[i];
            gpu->properties = properties;
        }
    }
    return gpu->physical;
}

static bool make_device(gpu_device *gpu, bool modern)
{
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(gpu->physical, &offered);
    gpu->primitives = offered.geometryShader;
    gpu->stores = offered.fragmentStoresAndAtomics;
    VkPhysicalDeviceVulkan13Features of_1_3 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceVulkan12Features of_1_2 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &of_1_3,
        .timelineSemaphore = VK_TRUE};

    uint32_t family = graphics_family(gpu->physical);
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family, .queueCount = 1,
                                     .pQueuePriorities = &(const float){1}};
    VkPhysicalDeviceFeatures features = {.geometryShader = gpu->primitives,
                                         .fragmentStoresAndAtomics = gpu->stores};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, modern ? &of_1_2 : NULL,
                               .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
                               .pEnabledFeatures = &features};
    VkDevice device;
    if (!gpu_check(gpu, vkCreateDevice(gpu->physical, &info, NULL, &device)))
        return false;
    gpu->device = device;
    vkGetDeviceQueue(device, family, 0, &gpu->queue);
    gpu_make_frames(gpu, family);
    return !gpu->failure;
}

const char *gpu_open(gpu_device *gpu, unsigned options)
{
    *gpu = (gpu_device){0};
    bool modern = options & GPU_VULKAN_1_3;
    uint32_t version = modern ? VK_API_VERSION_1_3 : VK_API_VERSION_1_1;
    if (!make_instance(gpu, version, options & GPU_VALIDATE))
        return gpu->failure == VK_ERROR_LAYER_NOT_PRESENT
                   ? "the Vulkan validation layers are not installed"
                   : "no Vulkan driver is installed";
    if (!choose_device(gpu, version))
        return "no device that can draw has that version of Vulkan";
    return make_device(gpu, modern) ? NULL : "the Vulkan driver cannot open its device";
}

static void destroy_object(VkDevice device, gpu_object object)
{
#define DESTROY(type, kind)                                                                        \
    case VK_OBJECT_TYPE_##type:                                                                    \
        vkDestroy##kind(device, (Vk##kind)object.handle, NULL);                                    \
        break;
    /* NOLINTBEGIN(performance-no-int-to-ptr): this is how Vulkan itself holds any handle. */
    switch (object.type) {
        DESTROY(BUFFER, Buffer)
        DESTROY(COMMAND_POOL, CommandPool)
        DESTROY(DESCRIPTOR_POOL, DescriptorPool)
        DESTROY(DESCRIPTOR_SET_LAYOUT, DescriptorSetLayout)
        DESTROY(FENCE, Fence)
        DESTROY(FRAMEBUFFER, Framebuffer)
        DESTROY(IMAGE, Image)
        DESTROY(IMAGE_VIEW, ImageView)
        DESTROY(PIPELINE, Pipeline)
        DESTROY(PIPELINE_LAYOUT, PipelineLayout)
        DESTROY(RENDER_PASS, RenderPass)
        DESTROY(SAMPLER, Sampler)
        DESTROY(SEMAPHORE, Semaphore)
        DESTROY(SHADER_MODULE, ShaderModule)
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        vkFreeMemory(device, (VkDeviceMemory)object.handle, NULL);
        break;
    default:
        break;
    }
    /* NOLINTEND(performance-no-int-to-ptr) */
#undef DESTROY
}

bool gpu_own(gpu_device *gpu, VkObjectType type, uint64_t handle)
{
    gpu_object *objects = realloc(gpu->objects, (gpu->object_count + 1) * sizeof *objects);
    if (!objects) {
        destroy_object(gpu->device, (gpu_object){type, handle});
        return gpu_check(gpu, VK_ERROR_OUT_OF_HOST_MEMORY);
    }
    gpu->objects = objects;
    objects[gpu->object_count++] = (gpu_object){type, handle};
    return true;
}

void gpu_close(gpu_device *gpu)
{
    if (gpu->device)
        vkDeviceWaitIdle(gpu->device);
    while (gpu->object_count)
        destroy_object(gpu->device, gpu->objects[--gpu->object_count]);
    free(gpu->objects);
    vkDestroyDevice(gpu->device, NULL);
    if (gpu->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy(gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
    /* The layers report leaks as the device goes, so the count outlives it. */
    *gpu = (gpu_device){.failure = gpu->failure, .complaints = gpu->complaints};
}

upk_vulkan_desc gpu_picker_desc(const gpu_device *gpu, upk_vulkan_method method)
{
    return (upk_vulkan_desc){vkGetInstanceProcAddr, gpu->instance, gpu->physical, gpu->device,
                             .method = method};
}
