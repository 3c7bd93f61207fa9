/* Copies from the application's own id and depth images. */
#include "vulkan/picker.h"

/* How a source's images are read: ids first, then any depths. */
typedef struct capture_plan {
    uint32_t count;
    const upk_vulkan_image *images[2];
    VkImageAspectFlags aspects[2]; /* all that change layout together */
    upk_gpu_format format;
} capture_plan;

static uint32_t vulkan_id_stride(VkFormat format)
{
    if (format == VK_FORMAT_R32_UINT)
        return 4;
    if (format == VK_FORMAT_R32G32_UINT)
        return 8;
    return format == VK_FORMAT_R32G32B32A32_UINT ? 16 : 0;
}

static upk_status plan_depths(capture_plan *plan)
{
    static const struct {
        VkFormat alone, with_stencil;
        upk_depth_format copied_as;
    } formats[] = {{VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT, UPK_DEPTH_FLOAT},
                   {VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D24_UNORM_S8_UINT, UPK_DEPTH_24},
                   {VK_FORMAT_D16_UNORM, VK_FORMAT_D16_UNORM_S8_UINT, UPK_DEPTH_16}};
    const upk_vulkan_image *depths = plan->images[1];
    /* VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL and _DEPTH_READ_ONLY_OPTIMAL, which 1.1's header
     * lacks. They say that stencil has a layout of its own. */
    bool separate = (int)depths->layout == 1000241000 || (int)depths->layout == 1000241001;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (depths->format != formats[i].alone && depths->format != formats[i].with_stencil)
            continue;
        plan->aspects[1] = VK_IMAGE_ASPECT_DEPTH_BIT;
        if (depths->format == formats[i].with_stencil && !separate)
            plan->aspects[1] |= VK_IMAGE_ASPECT_STENCIL_BIT;
        plan->format.depth_format = formats[i].copied_as;
        plan->format.strides[1] = formats[i].copied_as == UPK_DEPTH_16 ? 2 : 4;
        return UPK_OK;
    }
    return UPK_SOURCE_DEPTH;
}

static upk_status check_source_image(const upk_vulkan_image *image, const upk_view *view)
{
    if (!image->image || !image->samples || image->layout == VK_IMAGE_LAYOUT_UNDEFINED ||
        image->layout == VK_IMAGE_LAYOUT_PREINITIALIZED)
        return UPK_BAD_IMAGE;
    if (image->samples != VK_SAMPLE_COUNT_1_BIT)
        return UPK_SOURCE_MULTISAMPLED;
    return upk_gpu_check_source_size(view, image->extent.width, image->extent.height);
}

static upk_status plan_capture(capture_plan *plan, const upk_view *view,
                               const upk_vulkan_source *source)
{
    if (!source)
        return UPK_NULL_ARGUMENT;
    *plan = (capture_plan){.count = source->depths.image ? 2 : 1,
                           .images = {&source->ids, &source->depths},
                           .aspects = {VK_IMAGE_ASPECT_COLOR_BIT},
                           .format = {.strides = {vulkan_id_stride(source->ids.format)},
                                      .captured = true,
                                      .encoding = source->encoding,
                                      .background = {source->background[0], source->background[1]},
                                      .primitives = source->primitives,
                                      .multisampled = source->multisampled}};
    upk_status status = upk_gpu_check_view(view);
    for (uint32_t i = 0; i < plan->count && !status; i++)
        status = check_source_image(plan->images[i], view);
    if (!status)
        status = upk_gpu_check_format(&plan->format);
    return status || plan->count == 1 ? status : plan_depths(plan);
}

/* The picker cannot know what wrote the images or what will use them next, so it allows for
 * anything. */
static void record_transition(const upk_vulkan_api *api, VkCommandBuffer commands,
                              const capture_plan *plan, bool back)
{
    const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    const VkPipelineStageFlags stages[2] = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                            VK_PIPELINE_STAGE_TRANSFER_BIT};
    VkImageMemoryBarrier barriers[2];
    for (uint32_t i = 0; i < plan->count; i++) {
        const upk_vulkan_image *image = plan->images[i];
        const VkImageLayout layouts[2] = {image->layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
        barriers[i] = (VkImageMemoryBarrier){
            VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = back ? 0 : VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = back ? any : VK_ACCESS_TRANSFER_READ_BIT,
            .oldLayout = layouts[back],
            .newLayout = layouts[!back],
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image->image,
            .subresourceRange = {plan->aspects[i], image->level, 1, image->layer, 1}};
    }
    api->CmdPipelineBarrier(commands, stages[back], stages[!back], 0, 0, NULL, 0, NULL, plan->count,
                            barriers);
}

static void record_copies(const upk_vulkan *vulkan, VkCommandBuffer commands, const upk_view *view,
                          const capture_plan *plan, const upk_vulkan_slot *slot)
{
    upk_irect rect = upk_gpu_stored_rect(slot->layout.rect, view, vulkan->bottom_up);
    VkOffset2D corner = {rect.x, rect.y};
    for (uint32_t i = 0; i < plan->count; i++) {
        const upk_vulkan_image *image = plan->images[i];
        VkImageSubresourceLayers part = {i ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                                         image->level, image->layer, 1};
        upk_vulkan_copy(vulkan, commands, slot, (int)i, image->image, part, corner);
    }
}

upk_status upk_vulkan_capture(upk_vulkan *vulkan, const upk_vulkan_frame *frame,
                              const upk_view *view, const upk_vulkan_source *source)
{
    if (!vulkan)
        return UPK_NULL_ARGUMENT;
    upk_vulkan_trim_buffers(vulkan);
    capture_plan plan = {0};
    upk_status refusal = upk_vulkan_check_frame(vulkan, UPK_VULKAN_CAPTURE, frame, view);
    if (!refusal)
        refusal = plan_capture(&plan, view, source);

    upk_status failure = refusal;
    upk_vulkan_slot *slots[UPK_MAX_SLOTS];
    int count = 0;
    for (const upk_read *read; (read = upk_queue_next_read(vulkan->queue, view));) {
        upk_status status =
            refusal ? refusal : upk_vulkan_open_slot(vulkan, read, frame->number, &plan.format);
        if (status) {
            upk_vulkan_lose(vulkan, read, status);
            failure = status;
        } else {
            slots[count++] = &vulkan->slots[read->slot];
        }
    }
    if (!count)
        return failure;

    record_transition(&vulkan->api, frame->commands, &plan, false);
    for (int i = 0; i < count; i++)
        record_copies(vulkan, frame->commands, view, &plan, slots[i]);
    record_transition(&vulkan->api, frame->commands, &plan, true);
    upk_vulkan_close_slots(vulkan, frame->commands, slots, count);
    return failure;
}
