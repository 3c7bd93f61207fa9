/* Finds the device's functions, and makes the few objects that a picker owns. */
#include "vulkan/picker.h"

#include <string.h>

upk_status upk_vulkan_status(VkResult result)
{
    switch (result) {
    case VK_SUCCESS:
        return UPK_OK;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return UPK_NO_MEMORY;
    case VK_ERROR_DEVICE_LOST:
        return UPK_CONTEXT_LOST;
    default:
        return UPK_NO_TARGET;
    }
}

upk_status upk_vulkan_load(upk_vulkan_api *api, const upk_vulkan_desc *desc)
{
#define UPK_FROM_INSTANCE(name) (PFN_##name) desc->get_proc_address(desc->instance, #name)
    PFN_vkGetDeviceProcAddr find = UPK_FROM_INSTANCE(vkGetDeviceProcAddr);
    PFN_vkGetPhysicalDeviceProperties get_properties =
        UPK_FROM_INSTANCE(vkGetPhysicalDeviceProperties);
    PFN_vkGetPhysicalDeviceMemoryProperties get_memory =
        UPK_FROM_INSTANCE(vkGetPhysicalDeviceMemoryProperties);
    PFN_vkGetPhysicalDeviceFormatProperties get_format =
        UPK_FROM_INSTANCE(vkGetPhysicalDeviceFormatProperties);
    PFN_vkGetPhysicalDeviceFeatures get_features = UPK_FROM_INSTANCE(vkGetPhysicalDeviceFeatures);
#undef UPK_FROM_INSTANCE
    if (!find || !get_properties || !get_memory || !get_format || !get_features)
        return UPK_OLD_VULKAN;

    bool whole = true;
#define UPK_FROM_DEVICE(name)                                                                      \
    api->name = (PFN_vk##name)find(desc->device, "vk" #name);                                      \
    whole &= api->name != NULL;
    UPK_VULKAN_FUNCTIONS(UPK_FROM_DEVICE)
#undef UPK_FROM_DEVICE

    VkPhysicalDeviceProperties properties;
    get_properties(desc->physical_device, &properties);
    if (!whole || properties.apiVersion < VK_API_VERSION_1_1)
        return UPK_OLD_VULKAN;
    api->device = desc->device;
    api->limits = properties.limits;
    api->llvmpipe = strstr(properties.deviceName, "llvmpipe") != NULL;
    get_memory(desc->physical_device, &api->memory);

    /* A device need only be able to draw to one of each two. */
    VkFormat floats = desc->stencil ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D32_SFLOAT;
    VkFormat fixed = desc->stencil ? VK_FORMAT_D24_UNORM_S8_UINT : VK_FORMAT_X8_D24_UNORM_PACK32;
    VkFormatProperties offered;
    get_format(desc->physical_device, floats, &offered);
    api->depth_format =
        offered.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT ? floats
                                                                                       : fixed;
    api->depth_aspects =
        VK_IMAGE_ASPECT_DEPTH_BIT | (desc->stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);

    VkPhysicalDeviceFeatures features;
    get_features(desc->physical_device, &features);
    api->storage = desc->through;
    return desc->through && !features.fragmentStoresAndAtomics ? UPK_NO_STORAGE : UPK_OK;
}

/* The first type among `allowed` that has the flags, or -1. */
static int find_memory_type(const upk_vulkan_api *api, uint32_t allowed,
                            VkMemoryPropertyFlags flags)
{
    for (uint32_t i = 0; i < api->memory.memoryTypeCount; i++)
        if (allowed >> i & 1 && (api->memory.memoryTypes[i].propertyFlags & flags) == flags)
            return (int)i;
    return -1;
}

/* A call that fails may leave anything in its output, so here a handle is kept only on success. */
static VkResult allocate_device_memory(const upk_vulkan_api *api, VkDeviceSize size, int type,
                                       VkDeviceMemory *memory)
{
    if (type < 0)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size,
                                 .memoryTypeIndex = (uint32_t)type};
    VkResult result = api->AllocateMemory(api->device, &info, api->callbacks, memory);
    if (result)
        *memory = VK_NULL_HANDLE;
    return result;
}

static VkResult back_buffer(const upk_vulkan_api *api, upk_vulkan_buffer *buffer)
{
    /* Reading uncached memory is many times slower, which is worth having to invalidate. */
    const VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    VkMemoryRequirements needs;
    api->GetBufferMemoryRequirements(api->device, buffer->buffer, &needs);
    int type =
        find_memory_type(api, needs.memoryTypeBits, visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    if (type < 0)
        type = find_memory_type(api, needs.memoryTypeBits, visible);

    void *mapped = NULL;
    VkResult result = allocate_device_memory(api, needs.size, type, &buffer->memory);
    if (!result)
        result = api->BindBufferMemory(api->device, buffer->buffer, buffer->memory, 0);
    if (!result)
        result = api->MapMemory(api->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    if (result)
        return result;
    buffer->mapped = mapped;
    buffer->coherent =
        api->memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    /* Recycled memory could hold the very stamp that will be looked for. */
    *(uint32_t *)mapped = 0;
    VkMappedMemoryRange range = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .memory = buffer->memory,
                                 .size = api->limits.nonCoherentAtomSize};
    return buffer->coherent ? VK_SUCCESS : api->FlushMappedMemoryRanges(api->device, 1, &range);
}

upk_status upk_vulkan_make_buffer(const upk_vulkan_api *api, upk_vulkan_buffer *buffer,
                                  VkDeviceSize size)
{
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (api->storage)
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    VkBuffer made;
    VkResult result = api->CreateBuffer(api->device, &info, api->callbacks, &made);
    if (result)
        return upk_vulkan_status(result);
    *buffer = (upk_vulkan_buffer){made, .size = size};
    result = back_buffer(api, buffer);
    if (result)
        upk_vulkan_destroy_buffer(api, buffer);
    return upk_vulkan_status(result);
}

void upk_vulkan_destroy_buffer(const upk_vulkan_api *api, upk_vulkan_buffer *buffer)
{
    if (!buffer->buffer)
        return;
    api->DestroyBuffer(api->device, buffer->buffer, api->callbacks);
    api->FreeMemory(api->device, buffer->memory, api->callbacks);
    *buffer = (upk_vulkan_buffer){0};
}

static VkFormat attachment_format(const upk_vulkan_api *api, int attachment)
{
    return attachment == UPK_VULKAN_DEPTH ? api->depth_format : VK_FORMAT_R32G32B32A32_UINT;
}

upk_status upk_vulkan_make_render_pass(const upk_vulkan_api *api, VkRenderPass *render_pass)
{
    VkAttachmentDescription attachments[UPK_VULKAN_ATTACHMENTS];
    VkAttachmentReference uses[UPK_VULKAN_ATTACHMENTS];
    for (int i = 0; i < UPK_VULKAN_ATTACHMENTS; i++) {
        bool depth = i == UPK_VULKAN_DEPTH; /* its values travel with the ids */
        uses[i] = (VkAttachmentReference){(uint32_t)i,
                                          depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                                : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
        attachments[i] = (VkAttachmentDescription){
            .format = attachment_format(api, i),
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = depth ? VK_ATTACHMENT_STORE_OP_DONT_CARE : VK_ATTACHMENT_STORE_OP_STORE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .finalLayout = depth ? uses[i].layout : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    }
    VkSubpassDescription subpass = {.colorAttachmentCount = 2,
                                    .pColorAttachments = uses,
                                    .pDepthStencilAttachment = &uses[UPK_VULKAN_DEPTH]};

    /* A pass follows the one before and its copies, and comes before its own. */
    const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                         VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
                                         VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    const VkSubpassDependency order[] = {
        {VK_SUBPASS_EXTERNAL, 0, drawing | VK_PIPELINE_STAGE_TRANSFER_BIT, drawing, writes,
         writes | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT},
        {0, VK_SUBPASS_EXTERNAL, drawing, VK_PIPELINE_STAGE_TRANSFER_BIT, writes,
         VK_ACCESS_TRANSFER_READ_BIT}};

    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = UPK_VULKAN_ATTACHMENTS,
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass,
                                   .dependencyCount = 2,
                                   .pDependencies = order};
    VkResult result = api->CreateRenderPass(api->device, &info, api->callbacks, render_pass);
    if (result)
        *render_pass = VK_NULL_HANDLE;
    return upk_vulkan_status(result);
}

static VkResult make_attachment_image(const upk_vulkan_api *api, upk_vulkan_target *target, int i)
{
    const VkImageUsageFlags copied =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = attachment_format(api, i),
        .extent = {target->extent.width, target->extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = i == UPK_VULKAN_DEPTH ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : copied};
    VkImage image;
    VkResult result = api->CreateImage(api->device, &info, api->callbacks, &image);
    if (result)
        return result;
    target->images[i] = image;

    VkMemoryRequirements needs;
    api->GetImageMemoryRequirements(api->device, image, &needs);
    int type = find_memory_type(api, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    result = allocate_device_memory(api, needs.size, type, &target->memories[i]);
    return result ? result : api->BindImageMemory(api->device, image, target->memories[i], 0);
}

static VkResult make_attachment(const upk_vulkan_api *api, upk_vulkan_target *target, int i)
{
    VkResult result = make_attachment_image(api, target, i);
    if (result)
        return result;
    VkImageAspectFlags aspect =
        i == UPK_VULKAN_DEPTH ? api->depth_aspects : VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = target->images[i], .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = attachment_format(api, i),
                                  .subresourceRange = {aspect, 0, 1, 0, 1}};
    result = api->CreateImageView(api->device, &info, api->callbacks, &target->views[i]);
    if (result)
        target->views[i] = VK_NULL_HANDLE;
    return result;
}

upk_status upk_vulkan_make_target(const upk_vulkan_api *api, upk_vulkan_target *target,
                                  VkRenderPass render_pass, VkExtent2D extent)
{
    *target = (upk_vulkan_target){.extent = extent};
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < UPK_VULKAN_ATTACHMENTS && !result; i++)
        result = make_attachment(api, target, i);

    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = render_pass,
                                    .attachmentCount = UPK_VULKAN_ATTACHMENTS,
                                    .pAttachments = target->views,
                                    .width = extent.width,
                                    .height = extent.height,
                                    .layers = 1};
    if (!result)
        result = api->CreateFramebuffer(api->device, &info, api->callbacks, &target->framebuffer);
    if (result) {
        target->framebuffer = VK_NULL_HANDLE;
        upk_vulkan_destroy_target(api, target);
    }
    return upk_vulkan_status(result);
}

void upk_vulkan_destroy_target(const upk_vulkan_api *api, upk_vulkan_target *target)
{
    if (!target->extent.width)
        return;
    api->DestroyFramebuffer(api->device, target->framebuffer, api->callbacks);
    for (int i = 0; i < UPK_VULKAN_ATTACHMENTS; i++) {
        api->DestroyImageView(api->device, target->views[i], api->callbacks);
        api->DestroyImage(api->device, target->images[i], api->callbacks);
        api->FreeMemory(api->device, target->memories[i], api->callbacks);
    }
    *target = (upk_vulkan_target){0};
}
