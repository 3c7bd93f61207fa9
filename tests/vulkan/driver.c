#include "tests/vulkan/driver.h"

#include "tests/support/check.h"

enum {
    ATOM = 256,
    MAX_MAPPINGS = 64
};

/* Mapped memory, and the copy of it that stands for the host's cache. */
typedef struct mapping {
    VkDeviceMemory memory;
    uint8_t *real, *cached;
    VkDeviceSize size;
} mapping;

driver_state driver;
static mapping mappings[MAX_MAPPINGS];

static mapping *find_mapping(VkDeviceMemory memory)
{
    int i = 0;
    while (i < MAX_MAPPINGS - 1 && mappings[i].memory != memory)
        i++;
    assert_ptr_equal(mappings[i].memory, memory);
    return &mappings[i];
}

static bool fails(void)
{
    return ++driver.fallible_calls == driver.fail_at;
}

/* A failed call leaves rubbish in its output, as it may. */
#define FALLIBLE_CREATE(kind)                                                                      \
    static VkResult create_##kind(VkDevice device, const Vk##kind##CreateInfo *info,               \
                                  const VkAllocationCallbacks *callbacks, Vk##kind *made)          \
    {                                                                                              \
        memset(made, 0xA5, sizeof(Vk##kind));                                                      \
        return fails() ? driver.error : vkCreate##kind(device, info, callbacks, made);             \
    }
FALLIBLE_CREATE(Buffer)
FALLIBLE_CREATE(Image)
FALLIBLE_CREATE(ImageView)
FALLIBLE_CREATE(Framebuffer)
FALLIBLE_CREATE(DescriptorSetLayout)
FALLIBLE_CREATE(DescriptorPool)

static VkResult allocate_sets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                              VkDescriptorSet *sets)
{
    return fails() ? driver.error : vkAllocateDescriptorSets(device, info, sets);
}

static VkResult create_render_pass(VkDevice device, const VkRenderPassCreateInfo *info,
                                   const VkAllocationCallbacks *callbacks, VkRenderPass *made)
{
    driver.depth_format = info->pAttachments[info->attachmentCount - 1].format;
    return fails() ? driver.error : vkCreateRenderPass(device, info, callbacks, made);
}

static VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory)
{
    VkResult result = fails() ? driver.error : vkAllocateMemory(device, info, callbacks, memory);
    if (result)
        return result;
    *find_mapping(VK_NULL_HANDLE) = (mapping){*memory, .size = info->allocationSize};
    driver.memory += info->allocationSize;
    return VK_SUCCESS;
}

static void free_memory(VkDevice device, VkDeviceMemory memory,
                        const VkAllocationCallbacks *callbacks)
{
    mapping *it = find_mapping(memory);
    driver.memory -= it->size;
    free(it->cached);
    *it = (mapping){0};
    vkFreeMemory(device, memory, callbacks);
}

static VkResult map_memory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                           VkDeviceSize size, VkMemoryMapFlags flags, void **mapped)
{
    VkResult result =
        fails() ? driver.error : vkMapMemory(device, memory, offset, size, flags, mapped);
    if (result)
        return result;
    /* Recycled memory, which holds the first stamp that a picker uses. */
    mapping *it = find_mapping(memory);
    it->real = memset(*mapped, 0xA5, it->size);
    *(uint32_t *)*mapped = 1;
    VkMappedMemoryRange all = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .memory = memory,
                               .size = VK_WHOLE_SIZE};
    assert_int_equal(vkFlushMappedMemoryRanges(device, 1, &all), VK_SUCCESS);
    if (driver.non_coherent) {
        it->cached = malloc(it->size);
        *mapped = it->cached ? memcpy(it->cached, it->real, it->size) : NULL;
    }
    return VK_SUCCESS;
}

/* A card's own memory may not be coherent either, so the driver is told too. */
static VkResult exchange(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges,
                         bool to_host)
{
    if (fails())
        return driver.error;
    if (to_host)
        assert_int_equal(vkInvalidateMappedMemoryRanges(device, count, ranges), VK_SUCCESS);
    for (const VkMappedMemoryRange *range = ranges; range < ranges + count; range++) {
        const mapping *it = find_mapping(range->memory);
        assert_true(range->offset % ATOM == 0 && range->size % ATOM == 0);
        assert_true(range->offset + range->size <= it->size);
        if (it->cached)
            memcpy((to_host ? it->cached : it->real) + range->offset,
                   (to_host ? it->real : it->cached) + range->offset, range->size);
    }
    driver.invalidations += to_host;
    return to_host ? VK_SUCCESS : vkFlushMappedMemoryRanges(device, count, ranges);
}

static VkResult flush(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges)
{
    return exchange(device, count, ranges, false);
}

static VkResult invalidate(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges)
{
    return exchange(device, count, ranges, true);
}

/* The layers cannot see the host read, so these three watch for the barrier that it needs. */
static void copy_to_buffer(VkCommandBuffer commands, VkImage image, VkImageLayout layout,
                           VkBuffer buffer, uint32_t count, const VkBufferImageCopy *regions)
{
    driver.unpublished = true;
    vkCmdCopyImageToBuffer(commands, image, layout, buffer, count, regions);
}

static void fill_buffer(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                        VkDeviceSize size, uint32_t word)
{
    driver.unpublished = true;
    vkCmdFillBuffer(commands, buffer, offset, size, word);
}

static void barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to,
                    VkDependencyFlags flags, uint32_t count, const VkMemoryBarrier *memory,
                    uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                    uint32_t image_count, const VkImageMemoryBarrier *images)
{
    if (from & VK_PIPELINE_STAGE_TRANSFER_BIT && to & VK_PIPELINE_STAGE_HOST_BIT && count &&
        memory->srcAccessMask & VK_ACCESS_TRANSFER_WRITE_BIT &&
        memory->dstAccessMask & VK_ACCESS_HOST_READ_BIT)
        driver.unpublished = false;
    if (from & VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT && to & VK_PIPELINE_STAGE_HOST_BIT && count &&
        memory->srcAccessMask & VK_ACCESS_SHADER_WRITE_BIT &&
        memory->dstAccessMask & VK_ACCESS_HOST_READ_BIT)
        driver.stored = false;
    vkCmdPipelineBarrier(commands, from, to, flags, count, memory, buffer_count, buffers,
                         image_count, images);
}

static void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties)
{
    vkGetPhysicalDeviceProperties(physical, properties);
    properties->limits.nonCoherentAtomSize = ATOM;
    if (driver.version_1_0)
        properties->apiVersion = VK_API_VERSION_1_0;
}

static void get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *features)
{
    vkGetPhysicalDeviceFeatures(physical, features);
    if (driver.no_stores)
        features->fragmentStoresAndAtomics = VK_FALSE;
}

static void get_memory(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties *memory)
{
    vkGetPhysicalDeviceMemoryProperties(physical, memory);
    for (uint32_t i = 0; driver.non_coherent && i < memory->memoryTypeCount; i++)
        memory->memoryTypes[i].propertyFlags &= ~(VkFlags)VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
}

static void get_format(VkPhysicalDevice physical, VkFormat format, VkFormatProperties *properties)
{
    vkGetPhysicalDeviceFormatProperties(physical, format, properties);
    if (driver.no_float_depth &&
        (format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT))
        properties->optimalTilingFeatures = 0;
}

static PFN_vkVoidFunction find_for_device(VkDevice device, const char *name);

static PFN_vkVoidFunction replace(const char *name, PFN_vkVoidFunction real)
{
#define SWAP(name, function)                                                                       \
    {                                                                                              \
#name, (PFN_vkVoidFunction)(PFN_##name)                                                    \
        {                                                                                          \
            function                                                                               \
        }                                                                                          \
    }
    const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } swaps[] = {
        SWAP(vkGetDeviceProcAddr, find_for_device),
        SWAP(vkGetPhysicalDeviceProperties, get_properties),
        SWAP(vkGetPhysicalDeviceMemoryProperties, get_memory),
        SWAP(vkGetPhysicalDeviceFormatProperties, get_format),
        SWAP(vkGetPhysicalDeviceFeatures, get_features),
        SWAP(vkCreateDescriptorSetLayout, create_DescriptorSetLayout),
        SWAP(vkCreateDescriptorPool, create_DescriptorPool),
        SWAP(vkAllocateDescriptorSets, allocate_sets),
        SWAP(vkCreateBuffer, create_Buffer),
        SWAP(vkCreateImage, create_Image),
        SWAP(vkCreateImageView, create_ImageView),
        SWAP(vkCreateFramebuffer, create_Framebuffer),
        SWAP(vkCreateRenderPass, create_render_pass),
        SWAP(vkAllocateMemory, allocate_memory),
        SWAP(vkFreeMemory, free_memory),
        SWAP(vkMapMemory, map_memory),
        SWAP(vkFlushMappedMemoryRanges, flush),
        SWAP(vkInvalidateMappedMemoryRanges, invalidate),
        SWAP(vkCmdCopyImageToBuffer, copy_to_buffer),
        SWAP(vkCmdFillBuffer, fill_buffer),
        SWAP(vkCmdPipelineBarrier, barrier),
    };
#undef SWAP
    driver.asked_to_block |= strstr(name, "Wait") || strstr(name, "vkQueue");
    if (driver.hidden && !strcmp(name, driver.hidden))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(swaps); i++)
        if (!strcmp(name, swaps[i].name))
            return swaps[i].function;
    return real;
}

static PFN_vkVoidFunction find_for_device(VkDevice device, const char *name)
{
    return replace(name, vkGetDeviceProcAddr(device, name));
}

PFN_vkVoidFunction driver_get_proc_address(VkInstance instance, const char *name)
{
    return replace(name, vkGetInstanceProcAddr(instance, name));
}
