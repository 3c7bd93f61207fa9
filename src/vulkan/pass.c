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
                                   upk_irect shifted)
{
    VkViewport viewport = {
        (float)shifted.x, (float)shifted.y, (float)shifted.width, (float)shifted.height, 0, 1};
    if (view->flipped_y && vulkan->flip == UPK_VULKAN_FLIP_VIEWPORT) {
        viewport.y += viewport.height;
        viewport.height = -viewport.height;
    }
    return viewport;
}

static VkRect2D vulkan_rect(upk_irect rect)
{
    return (VkRect2D){{rect.x, rect.y}, {(uint32_t)rect.width, (uint32_t)rect.height}};
}

static upk_status prepare_pass(upk_vulkan *vulkan, const upk_read *read, uint64_t frame,
                               const upk_view *view)
{
    const uint32_t *most = vulkan->api.limits.maxViewportDimensions;
    upk_vulkan_slot *slot = &vulkan->slots[read->slot];
    upk_ivec2 corner = upk_gpu_pass_corner(read, vulkan->api.llvmpipe);
    VkExtent2D extent = {(uint32_t)(corner.x + read->rect.width),
                         (uint32_t)(corner.y + read->rect.height)};
    upk_gpu_format format = upk_gpu_pass_format(read);
    upk_status status = upk_gpu_check_viewport(read, most[0], most[1]);
    if (!status)
        status = upk_vulkan_open_slot(vulkan, read, frame, &format);
    if (!status && vulkan->api.storage)
        status = upk_vulkan_fill_storage(vulkan, read);
    if (!status)
        status = fit_target(vulkan, slot, extent);
    if (status)
        return status;

    upk_gpu_placement placement = upk_gpu_place_read(read, vulkan->bottom_up, corner);
    vulkan->pass = (upk_vulkan_pass){.frustum = read->frustum,
                                     .query = read->query,
                                     .rect = read->rect,
                                     .viewport = shifted_viewport(vulkan, view, placement.viewport),
                                     .scissor = vulkan_rect(placement.pixels),
                                     .offset = placement.offset,
                                     .view = read->view,
                                     .storage = vulkan->storage.sets[read->slot]};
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
    for (int plane = 0; plane < UPK_GPU_PLANES && slot->layout.pitches[plane]; plane++)
        upk_vulkan_copy(vulkan, commands, slot, plane, vulkan->target.images[plane],
                        (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
                        vulkan->pass.scissor.offset);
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

VkRect2D upk_vulkan_move_scissor(const upk_vulkan_pass *pass, VkRect2D scissor)
{
    if (!pass)
        return (VkRect2D){0};
    VkRect2D all = pass->scissor;
    return vulkan_rect(upk_gpu_move_scissor(
        (upk_vec2){scissor.offset.x, scissor.offset.y},
        (upk_vec2){scissor.extent.width, scissor.extent.height}, pass->offset,
        (upk_irect){all.offset.x, all.offset.y, (int)all.extent.width, (int)all.extent.height}));
}
