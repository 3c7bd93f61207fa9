/* Opens and closes a small pass. */
#include "vulkan/picker.h"

#include "base/maths.h"

static bool holds_oversized_target(const upk_vulkan *vulkan)
{
    VkExtent2D held = vulkan->target.extent;
    return upk_gpu_is_target_oversized(&vulkan->demand, (int)held.width, (int)held.height);
}

static uint32_t side_to_hold(uint32_t needed, uint32_t held, uint32_t most)
{
    return (uint32_t)upk_gpu_target_side((int)needed, (int)held,
                                         (int)UPK_MIN(most, UPK_MAX_VIEW_SIZE));
}

/* Replaces a target that is too small or too large. The slot keeps the old one until its frame has
 * finished. */
static upk_status fit_target(upk_vulkan *vulkan, upk_vulkan_slot *slot, VkExtent2D needed)
{
    const VkPhysicalDeviceLimits *limits = &vulkan->api.limits;
    VkExtent2D held = holds_oversized_target(vulkan) ? (VkExtent2D){0} : vulkan->target.extent;
    if (needed.width <= held.width && needed.height <= held.height)
        return UPK_OK;
    if (needed.width > limits->maxFramebufferWidth || needed.height > limits->maxFramebufferHeight)
        return UPK_NO_TARGET;

    VkExtent2D extent = {side_to_hold(needed.width, held.width, limits->maxFramebufferWidth),
                         side_to_hold(needed.height, held.height, limits->maxFramebufferHeight)};
    upk_vulkan_target made;
    upk_status status = upk_vulkan_make_target(&vulkan->api, &made, vulkan->render_pass, extent);
    if (status)
        return status;
    slot->replaced = vulkan->target;
    vulkan->target = made;
    return UPK_OK;
}

static void trim_pass_memory(upk_vulkan *vulkan)
{
    upk_vulkan_trim_buffers(vulkan);
    if (vulkan->target_frame <= vulkan->finished && holds_oversized_target(vulkan))
        upk_vulkan_destroy_target(&vulkan->api, &vulkan->target);
}

static VkViewport shifted_viewport(const upk_vulkan *vulkan, const upk_view *view,
                                   const upk_read *read, upk_ivec2 offset)
{
    upk_irect shifted = upk_gpu_shift_viewport(read, view, vulkan->bottom_up, offset);
    VkViewport viewport = {
        (float)shifted.x, (float)shifted.y, (float)shifted.width, (float)shifted.height, 0, 1};
    if (view->flipped_y && vulkan->flip == UPK_VULKAN_FLIP_VIEWPORT) {
        viewport.y += viewport.height;
        viewport.height = -viewport.height;
    }
    return viewport;
}

static upk_status prepare_pass(upk_vulkan *vulkan, const upk_read *read, uint64_t frame,
                               const upk_view *view)
{
    const uint32_t *most = vulkan->api.limits.maxViewportDimensions;
    upk_vulkan_slot *slot = &vulkan->slots[read->slot];
    VkExtent2D extent = {(uint32_t)read->rect.width, (uint32_t)read->rect.height};
    bool slopes = upk_gpu_reads_slopes(read) && !read->query->through;
    const size_t sizes[UPK_GPU_PLANES] = {UPK_GPU_TEXEL_SIZE, slopes ? UPK_GPU_TEXEL_SIZE : 0};
    upk_status status = upk_gpu_check_viewport(read, most[0], most[1]);
    if (!status)
        status = upk_vulkan_open_slot(vulkan, read, frame, sizes);
    if (!status && vulkan->api.storage)
        status = upk_vulkan_fill_storage(vulkan, read);
    if (!status)
        status = fit_target(vulkan, slot, extent);
    if (status)
        return status;

    const uint8_t *mapped = slot->pixels.mapped;
    upk_gpu_set_planes(&slot->patch, mapped + slot->planes[UPK_VULKAN_IDS],
                       slopes ? mapped + slot->planes[UPK_VULKAN_SLOPES] : NULL);
    upk_irect rect = upk_gpu_stored_rect(read->rect, view, vulkan->bottom_up);
    upk_ivec2 offset = {rect.x, rect.y};
    vulkan->pass = (upk_vulkan_pass){
        read->frustum,      read->query, read->rect, shifted_viewport(vulkan, view, read, offset),
        {.extent = extent}, offset,      read->view, vulkan->storage.sets[read->slot]};
    return UPK_OK;
}

static void record_beginning(const upk_vulkan *vulkan, VkCommandBuffer commands,
                             const upk_view *view)
{
    const upk_vulkan_api *api = &vulkan->api;
    VkClearValue clears[UPK_VULKAN_ATTACHMENTS] = {[UPK_VULKAN_DEPTH].depthStencil.depth =
                                                       upk_gpu_farthest_depth(view)};
    VkRenderPassBeginInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,  .renderPass = vulkan->render_pass,
        .framebuffer = vulkan->target.framebuffer, .renderArea = vulkan->pass.scissor,
        .clearValueCount = UPK_VULKAN_ATTACHMENTS, .pClearValues = clears};
    api->CmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    api->CmdSetViewport(commands, 0, 1, &vulkan->pass.viewport);
    api->CmdSetScissor(commands, 0, 1, &vulkan->pass.scissor);
}

static void record_ending(const upk_vulkan *vulkan, VkCommandBuffer commands, upk_vulkan_slot *slot)
{
    const upk_vulkan_api *api = &vulkan->api;
    api->CmdEndRenderPass(commands);
    if (slot->plan.mode)
        upk_vulkan_close_storage(api, commands, slot);
    for (int plane = 0; plane < (slot->patch.slopes.data ? 2 : 1); plane++)
        upk_vulkan_copy(vulkan, commands, slot, plane, vulkan->target.images[plane],
                        (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
                        (VkOffset2D){0});
    api->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                            VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 0, NULL);
    upk_vulkan_close_slots(vulkan, commands, &slot, 1);
}

const upk_vulkan_pass *upk_vulkan_next_pass(upk_vulkan *vulkan, const upk_vulkan_frame *frame,
                                            const upk_view *view)
{
    if (!vulkan)
        return NULL;
    if (vulkan->drawing)
        record_ending(vulkan, vulkan->drawing_in, vulkan->drawing);
    else
        trim_pass_memory(vulkan);
    vulkan->drawing = NULL;

    for (const upk_read *read; (read = upk_queue_next_read(vulkan->queue, view));) {
        upk_status status = upk_vulkan_check_frame(vulkan, UPK_VULKAN_PASS, frame, view);
        if (!status)
            status = prepare_pass(vulkan, read, frame->number, view);
        if (!status) {
            record_beginning(vulkan, frame->commands, view);
            vulkan->drawing = &vulkan->slots[read->slot];
            vulkan->drawing_in = frame->commands;
            vulkan->target_frame = frame->number;
            return &vulkan->pass;
        }
        upk_vulkan_lose(vulkan, read, status);
    }
    return NULL;
}

/* Wide enough for any scissor, such as the one of INT32_MAX pixels that stands for none. */
static int32_t cut_to_side(int64_t place, uint32_t side)
{
    return (int32_t)UPK_MIN(UPK_MAX(place, 0), (int64_t)side);
}

VkRect2D upk_vulkan_move_scissor(const upk_vulkan_pass *pass, VkRect2D scissor)
{
    if (!pass)
        return (VkRect2D){0};
    VkExtent2D size = pass->scissor.extent;
    int64_t x = (int64_t)scissor.offset.x - pass->offset.x;
    int64_t y = (int64_t)scissor.offset.y - pass->offset.y;
    VkOffset2D from = {cut_to_side(x, size.width), cut_to_side(y, size.height)};
    VkOffset2D to = {cut_to_side(x + scissor.extent.width, size.width),
                     cut_to_side(y + scissor.extent.height, size.height)};
    return (VkRect2D){from, {(uint32_t)(to.x - from.x), (uint32_t)(to.y - from.y)}};
}
