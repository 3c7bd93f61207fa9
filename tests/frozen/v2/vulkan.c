/* What Vulkan has gained: a pass's offset, view and storage, and a self-test. Clears stand in for
 * draws. */
#include <underpick/vulkan.h>

#include "../v1/holds.h"
#include "declarations.h"

#include <string.h>

#define VK(call) HOLDS((call) >= VK_SUCCESS)

static upk_vulkan_desc desc = {vkGetInstanceProcAddr, .stencil = true, .roles = true, .rays = true};
static VkCommandPool pool;

static void open_device(void)
{
    VkApplicationInfo about = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                               .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &about};
    VK(vkCreateInstance(&instance, NULL, &desc.instance));
    VK(vkEnumeratePhysicalDevices(desc.instance, &(uint32_t){1}, &desc.physical_device));
    VkDeviceQueueCreateInfo queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                      .pQueuePriorities = &(float){1}};
    VkPhysicalDeviceFeatures features = {.fragmentStoresAndAtomics = VK_TRUE};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queues, .pEnabledFeatures = &features};
    VK(vkCreateDevice(desc.physical_device, &device, NULL, &desc.device));
    VkCommandPoolCreateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VK(vkCreateCommandPool(desc.device, &commands, NULL, &pool));
}

static VkCommandBuffer begin(void *user)
{
    (void)user;
    VkCommandBuffer commands;
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = pool, .commandBufferCount = 1};
    VK(vkAllocateCommandBuffers(desc.device, &one, &commands));
    VkCommandBufferBeginInfo start = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VK(vkBeginCommandBuffer(commands, &start));
    return commands;
}

/* The nearer of two probes comes later, so they need no depth test. */
static void draw(void *user, VkCommandBuffer commands, const upk_vulkan_pass *pass,
                 const upk_vulkan_probe *probes, size_t count)
{
    HOLDS(user == &desc && !pass->storage == !desc.through);
    float width = (float)pass->view->width, height = (float)pass->view->height;
    for (const upk_vulkan_probe *probe = probes; probe < probes + count; probe++) {
        VkRect2D covered = {
            {(int32_t)((probe->min_x + 1) / 2 * width), (int32_t)((probe->min_y + 1) / 2 * height)},
            {(uint32_t)((probe->max_x - probe->min_x) / 2 * width),
             (uint32_t)((probe->max_y - probe->min_y) / 2 * height)}};
        VkClearRect part = {upk_vulkan_move_scissor(pass, covered), 0, 1};
        VkClearAttachment ids = {
            VK_IMAGE_ASPECT_COLOR_BIT,
            0,
            {.color.uint32 = {(uint32_t)probe->id, (uint32_t)(probe->id >> 32)}}};
        memcpy(&ids.clearValue.color.uint32[2], &probe->z, sizeof probe->z);
        if (part.rect.extent.width && part.rect.extent.height)
            vkCmdClearAttachments(commands, 1, &ids, 1, &part);
    }
}

static VkResult submit_and_wait(void *user, VkCommandBuffer commands)
{
    (void)user;
    VkQueue queue;
    vkGetDeviceQueue(desc.device, 0, 0, &queue);
    VK(vkEndCommandBuffer(commands));
    VkSubmitInfo work = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
    VK(vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE));
    return vkQueueWaitIdle(queue);
}

int main(void)
{
    upk_vulkan_pass pass = {.scissor.extent = {9, 9}, .offset = {100, 50}};
    VkRect2D moved = upk_vulkan_move_scissor(&pass, (VkRect2D){{104, 0}, {300, 53}});
    HOLDS(moved.offset.x == 4 && moved.offset.y == 0);
    HOLDS(moved.extent.width == 5 && moved.extent.height == 3);

    open_device();
    upk_vulkan_test test = {.begin = begin,
                            .draw = draw,
                            .submit_and_wait = submit_and_wait,
                            .user = &desc,
                            .source = NULL,
                            .clip = UPK_CLIP_VULKAN,
                            .reversed_z = true};
    OK(upk_vulkan_self_test_wait(&desc, &test));
    test.flipped_y = true;
    HOLDS(upk_vulkan_self_test_wait(&desc, &test) == UPK_UPSIDE_DOWN);

    /* A clear stores no fragments. */
    test.flipped_y = false;
    desc.through = true;
    HOLDS(upk_vulkan_self_test_wait(&desc, &test) == UPK_NOT_STORED);

    upk_vulkan *picker;
    OK(upk_vulkan_create(&desc, &picker));
    HOLDS(upk_vulkan_storage_layout(picker) != VK_NULL_HANDLE);
    OK(upk_queue_request(upk_vulkan_queue(picker),
                         &(upk_query){UPK_SHAPE_RAY, .ray.direction.z = 1, .only = 1}, NULL));
    upk_vulkan_destroy(picker);

    vkDestroyCommandPool(desc.device, pool, NULL);
    vkDestroyDevice(desc.device, NULL);
    vkDestroyInstance(desc.instance, NULL);
    return 0;
}
