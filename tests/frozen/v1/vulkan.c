/* Vulkan by both methods, with clears in place of draws. */
#include <underpick/vulkan.h>

#include "declarations.h"
#include "holds.h"

static const upk_view view = {.width = 8, .height = 8};
static upk_vulkan_desc desc = {.get_proc_address = vkGetInstanceProcAddr,
                               .flip = UPK_VULKAN_FLIP_VIEWPORT,
                               .queue = {.ring = 2}};
static upk_vulkan_frame frame;
static upk_result *result;

#define VK(call) HOLDS((call) >= VK_SUCCESS)

static void open_device(void)
{
    VkApplicationInfo about = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                               .apiVersion = VK_API_VERSION_1_1};
    VK(vkCreateInstance(&(VkInstanceCreateInfo){.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                .pApplicationInfo = &about},
                        NULL, &desc.instance));
    VK(vkEnumeratePhysicalDevices(desc.instance, &(uint32_t){1}, &desc.physical_device));
    HOLDS(desc.physical_device);
    VkDeviceQueueCreateInfo queues = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &(float){1}};
    VK(vkCreateDevice(desc.physical_device,
                      &(VkDeviceCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                            .queueCreateInfoCount = 1,
                                            .pQueueCreateInfos = &queues},
                      NULL, &desc.device));
}

static upk_vulkan *begin(upk_vulkan_method method)
{
    upk_vulkan *vulkan;
    desc.method = method;
    OK(upk_vulkan_create(&desc, &vulkan));
    OK(upk_queue_request(upk_vulkan_queue(vulkan), &(upk_query){.at = {2, 2}}, NULL));

    VkCommandBufferAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandBufferCount = 1};
    VK(vkCreateCommandPool(
        desc.device,
        &(VkCommandPoolCreateInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}, NULL,
        &one.commandPool));
    VK(vkAllocateCommandBuffers(desc.device, &one, &frame.commands));
    VK(vkBeginCommandBuffer(
        frame.commands,
        &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    frame.number++;
    return vulkan;
}

static void finish(upk_vulkan *vulkan, upk_id wanted)
{
    VkQueue queue;
    vkGetDeviceQueue(desc.device, 0, 0, &queue);
    VK(vkEndCommandBuffer(frame.commands));
    VK(vkQueueSubmit(queue, 1,
                     &(VkSubmitInfo){.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                     .commandBufferCount = 1,
                                     .pCommandBuffers = &frame.commands},
                     VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(queue));
    HOLDS(upk_queue_poll(upk_vulkan_queue(vulkan), result) == UPK_NOT_YET);
    upk_vulkan_finished(vulkan, frame.number);
    OK(upk_queue_poll(upk_vulkan_queue(vulkan), result));
    HOLDS(best(result) == wanted);
    upk_vulkan_device_lost(vulkan);
    upk_vulkan_destroy(vulkan);
}

static void use_pass(void)
{
    upk_vulkan *vulkan = begin(UPK_VULKAN_PASS);
    HOLDS(upk_vulkan_render_pass(vulkan) != VK_NULL_HANDLE);
    for (const upk_vulkan_pass *pass; (pass = upk_vulkan_next_pass(vulkan, &frame, &view));) {
        HOLDS(pass->rect.x == 2 && pass->viewport.width == 8 && pass->query->at.x == 2);
        VkClearAttachment ids = {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color.uint32 = {44}}};
        vkCmdClearAttachments(frame.commands, 1, &ids, 1, &(VkClearRect){pass->scissor, 0, 1});
    }
    finish(vulkan, 44);
}

static void use_capture(void)
{
    upk_vulkan *vulkan = begin(UPK_VULKAN_CAPTURE);
    upk_vulkan_image ids = {.format = VK_FORMAT_R32_UINT,
                            .extent = {8, 8},
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .layout = VK_IMAGE_LAYOUT_GENERAL};
    VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = ids.format,
                               .extent = {8, 8, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = ids.samples,
                               .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VK(vkCreateImage(desc.device, &image, NULL, &ids.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(desc.device, ids.image, &needs);
    VkMemoryAllocateInfo room = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> room.memoryTypeIndex & 1))
        room.memoryTypeIndex++;
    VkDeviceMemory memory;
    VK(vkAllocateMemory(desc.device, &room, NULL, &memory));
    VK(vkBindImageMemory(desc.device, ids.image, memory, 0));

    VkImageMemoryBarrier ready = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                  .newLayout = ids.layout,
                                  .image = ids.image,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(frame.commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &ready);
    vkCmdClearColorImage(frame.commands, ids.image, ids.layout,
                         &(VkClearColorValue){.uint32 = {55}}, 1, &ready.subresourceRange);
    OK(upk_vulkan_capture(
        vulkan, &frame, &view,
        &(upk_vulkan_source){.ids = ids, .encoding = UPK_ENCODING_32, .background = {9}}));
    finish(vulkan, 55);
}

int main(void)
{
    OK(upk_result_create(NULL, &result));
    open_device();
    use_pass();
    use_capture();
    upk_result_destroy(result);
    return 0;
}
