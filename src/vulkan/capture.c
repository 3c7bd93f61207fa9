/* Copies from the application's own id and depth images. */
#include "vulkan/picker.h"

/* How a source's images are read: ids first, then any depths. */
typedef struct capture_plan {
    const upk_vulkan_source *source;
    uint32_t count;
    const upk_vulkan_image *images[2];
    VkImageAspectFlags aspects[2]; /* all that change layout together */
    size_t pixel_sizes[2];
    upk_depth_format depth_format;
} capture_plan;

static size_t id_words(upk_encoding encoding)
{
    return encoding == UPK_ENCODING_32 ? 1 : 2;
}

static upk_status plan_ids(capture_plan *plan)
{
    const upk_vulkan_source *source = plan->source;
    size_t channels = 0;
    if (source->ids.format == VK_FORMAT_R32_UINT)
        channels = 1;
    else if (source->ids.format == VK_FORMAT_R32G32_UINT)
        channels = 2;
    else if (source->ids.format == VK_FORMAT_R32G32B32A32_UINT)
        channels = 4;
    plan->aspects[0] = VK_IMAGE_ASPECT_COLOR_BIT;
    plan->pixel_sizes[0] = channels * sizeof(uint32_t);
    return channels < id_words(source->encoding) + source->primitives ? UPK_SOURCE_FORMAT : UPK_OK;
}

static upk_status plan_depths(capture_plan *plan)
{
    static const struct {
        VkFormat alone, with_stencil;
        upk_depth_format copied_as;
    } formats[] = {{VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT, UPK_DEPTH_FLOAT},
                   {VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D24_UNORM_S8_UINT, UPK_DEPTH_24},
                   {VK_FORMAT_D16_UNORM, VK_FORMAT_D16_UNORM_S8_UINT, UPK_DEPTH_16}};
    const upk_vulkan_image *depths = &plan->source->depths;
    /* VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL and _DEPTH_READ_ONLY_OPTIMAL, which 1.1's header
     * lacks. They say that stencil has a layout of its own. */
    bool separate = (int)depths->layout == 1000241000 || (int)depths->layout == 1000241001;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (depths->format != formats[i].alone && depths->format != formats[i].with_stencil)
            continue;
        plan->aspects[1] = VK_IMAGE_ASPECT_DEPTH_BIT;
        if (depths->format == formats[i].with_stencil && !separate)
            plan->aspects[1] |= VK_IMAGE_ASPECT_STENCIL_BIT;
        plan->depth_format = formats[i].copied_as;
        plan->pixel_sizes[1] = plan->depth_format == UPK_DEPTH_16 ? 2 : 4;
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
    /* Every read lies within the view, so this also keeps every copy within the image. */
    bool fits = image->extent.width == (uint32_t)view->width &&
                image->extent.height == (uint32_t)view->height;
    return fits ? UPK_OK : UPK_SOURCE_SIZE;
}

static upk_status plan_capture(capture_plan *plan, const upk_view *view,
                               const upk_vulkan_source *source)
{
    if (!source)
        return UPK_NULL_ARGUMENT;
    if ((unsigned)source->encoding > UPK_ENCODING_PAIR)
        return UPK_BAD_ENUM;
    *plan = (capture_plan){source, source->depths.image ? 2 : 1, {&source->ids, &source->depths}};
    upk_status status = upk_gpu_check_view(view);
    for (uint32_t i = 0; i < plan->count && !status; i++)
        status = check_source_image(plan->images[i], view);
    if (!status)
        status = plan_ids(plan);
    return status || plan->count == 1 ? status : plan_depths(plan);
}

static void describe_capture(upk_vulkan_slot *slot, const capture_plan *plan)
{
    const upk_vulkan_source *source = plan->source;
    const uint8_t *ids = slot->pixels.mapped + slot->planes[0];
    upk_patch *patch = &slot->patch;
    patch->multisampled = source->multisampled;
    patch->ids = (upk_pixel_plane){ids, plan->pixel_sizes[0]};
    patch->encoding = source->encoding;
    patch->background[0] = source->background[0];
    patch->background[1] = source->background[1];
    if (source->primitives)
        patch->primitives = (upk_pixel_plane){ids + id_words(source->encoding) * sizeof(uint32_t),
                                              plan->pixel_sizes[0]};
    if (plan->count == 2)
        patch->depths.data = slot->pixels.mapped + slot->planes[1];
    patch->depth_format = plan->depth_format;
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
    upk_irect rect = upk_gpu_stored_rect(slot->patch.rect, view, vulkan->bottom_up);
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
            refusal ? refusal : upk_vulkan_open_slot(vulkan, read, frame->number, plan.pixel_sizes);
        if (status) {
            upk_vulkan_lose(vulkan, read, status);
            failure = status;
        } else {
            slots[count] = &vulkan->slots[read->slot];
            describe_capture(slots[count++], &plan);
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
