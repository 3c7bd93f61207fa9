#include "common/vulkan/gpu.h"

/* Vulkan promises a type with either set of flags that is asked for here. */
static VkDeviceMemory allocate_memory(gpu_device *gpu, VkMemoryRequirements needs,
                                      VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &offered);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) ||
           (offered.memoryTypes[type].propertyFlags & flags) != flags)
        type++;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VkDeviceMemory memory;
    bool made = gpu_check(gpu, vkAllocateMemory(gpu->device, &info, NULL, &memory)) &&
                gpu_own(gpu, VK_OBJECT_TYPE_DEVICE_MEMORY, (uint64_t)memory);
    return made ? memory : VK_NULL_HANDLE;
}

gpu_buffer gpu_make_buffer(gpu_device *gpu, VkDeviceSize size, VkBufferUsageFlags usage)
{
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkBuffer buffer;
    if (!GPU_CREATE(gpu, Buffer, BUFFER, &info, &buffer))
        return (gpu_buffer){0};
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer, &needs);
    VkDeviceMemory memory = allocate_memory(
        gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    void *mapped = NULL;
    if (memory && gpu_check(gpu, vkBindBufferMemory(gpu->device, buffer, memory, 0)))
        gpu_check(gpu, vkMapMemory(gpu->device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return (gpu_buffer){buffer, mapped};
}

static VkImageAspectFlags aspects_of(VkFormat format)
{
    if (format < VK_FORMAT_D16_UNORM || format > VK_FORMAT_D32_SFLOAT_S8_UINT)
        return VK_IMAGE_ASPECT_COLOR_BIT;
    return VK_IMAGE_ASPECT_DEPTH_BIT |
           (format > VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

void gpu_back_image(gpu_device *gpu, VkImage image)
{
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image, &needs);
    VkDeviceMemory memory = allocate_memory(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (memory)
        gpu_check(gpu, vkBindImageMemory(gpu->device, image, memory, 0));
}

gpu_image gpu_make_image(gpu_device *gpu, VkFormat format, VkExtent2D extent,
                         VkSampleCountFlagBits samples)
{
    bool color = aspects_of(format) == VK_IMAGE_ASPECT_COLOR_BIT;
    gpu_image made = {{VK_NULL_HANDLE, format, extent, samples,
                       color ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                             : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
                      .aspects = aspects_of(format)};
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {extent.width, extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = samples,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (color ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT
                        : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)};
    if (!GPU_CREATE(gpu, Image, IMAGE, &info, &made.facts.image))
        return made;
    gpu_back_image(gpu, made.facts.image);

    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = made.facts.image, .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = format, .subresourceRange = {made.aspects, 0, 1, 0, 1}};
    (void)GPU_CREATE(gpu, ImageView, IMAGE_VIEW, &view, &made.view);
    return made;
}

void gpu_transition(VkCommandBuffer commands, const gpu_image *image, VkImageLayout from,
                    VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask =
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .oldLayout = from,
                                    .newLayout = to,
                                    .image = image->facts.image,
                                    .subresourceRange = {image->aspects, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void gpu_convert_projection(const float from[16], float to[16])
{
    for (int i = 0; i < 16; i += 4) {
        to[i] = from[i];
        to[i + 1] = -from[i + 1];
        to[i + 2] = (from[i + 2] + from[i + 3]) / 2;
        to[i + 3] = from[i + 3];
    }
}
