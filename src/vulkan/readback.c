/* Copies pixels from an image to the host. After a read's copies, the GPU writes a stamp that no
 * other read has. The library has only the application's word that a frame has finished, and a
 * fence may signal on a lost device, so without the stamp a buffer's old pixels could pass for new
 * ones. */
#include "vulkan/picker.h"

#include "base/maths.h"

enum {
    PLANE_ALIGNMENT = 16 /* the largest texel */
};

upk_status upk_vulkan_open_slot(upk_vulkan *vulkan, const upk_read *read, uint64_t frame,
                                const upk_gpu_format *format)
{
    const upk_vulkan_api *api = &vulkan->api;
    upk_vulkan_slot *slot = &vulkan->slots[read->slot];
    slot->layout = upk_gpu_lay_out(read, vulkan->bottom_up, format, 1, PLANE_ALIGNMENT);
    VkDeviceSize atom = api->limits.nonCoherentAtomSize, end = slot->layout.size;
    if (api->storage) {
        slot->plan = read->query->through
                         ? upk_gpu_plan_storage(&vulkan->storage.history, read,
                                                upk_gpu_pass_corner(read, api->llvmpipe))
                         : (upk_gpu_storage_header){0};
        /* The storage is flushed separately from the planes, so it needs both alignments. They are
         * powers of two, so the greater satisfies both. */
        slot->storage =
            upk_gpu_round_up(end, UPK_MAX(atom, api->limits.minStorageBufferOffsetAlignment));
        end = slot->storage + upk_gpu_storage_size(&slot->plan);
        upk_gpu_note_buffer(&vulkan->demand, end);
    }
    slot->used = upk_gpu_round_up(end, atom);
    upk_gpu_note_read(&vulkan->demand, read);
    slot->frame = frame;
    slot->stamp = vulkan->last_stamp = upk_gpu_next_stamp(vulkan->last_stamp);
    if (slot->used <= slot->pixels.size)
        return UPK_OK;

    /* A slot is handed out only once the GPU is done with it. */
    upk_vulkan_destroy_buffer(api, &slot->pixels);
    return upk_vulkan_make_buffer(api, &slot->pixels, upk_gpu_buffer_size(slot->used));
}

void upk_vulkan_copy(const upk_vulkan *vulkan, VkCommandBuffer commands,
                     const upk_vulkan_slot *slot, int plane, VkImage image,
                     VkImageSubresourceLayers part, VkOffset2D corner)
{
    upk_irect rect = slot->layout.rect;
    VkBufferImageCopy region = {.bufferOffset = slot->layout.offsets[plane],
                                .imageSubresource = part,
                                .imageOffset = {corner.x, corner.y, 0},
                                .imageExtent = {(uint32_t)rect.width, (uint32_t)rect.height, 1}};
    vulkan->api.CmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                     slot->pixels.buffer, 1, &region);
}

void upk_vulkan_close_slots(const upk_vulkan *vulkan, VkCommandBuffer commands,
                            upk_vulkan_slot *const *slots, int count)
{
    const upk_vulkan_api *api = &vulkan->api;
    for (int i = 0; i < count; i++) {
        api->CmdFillBuffer(commands, slots[i]->pixels.buffer, 0, sizeof(uint32_t), slots[i]->stamp);
        slots[i]->in_flight = true;
    }

    /* A fence alone does not make writes visible to the host. */
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    VkPipelineStageFlags writers = VK_PIPELINE_STAGE_TRANSFER_BIT;
    if (api->storage) {
        writers |= VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
        to_host.srcAccessMask |= VK_ACCESS_SHADER_WRITE_BIT;
    }
    api->CmdPipelineBarrier(commands, writers, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL,
                            0, NULL);
}

void upk_vulkan_trim_buffers(upk_vulkan *vulkan)
{
    upk_gpu_count_frame(&vulkan->demand);
    for (upk_vulkan_slot *slot = vulkan->slots; slot < vulkan->slots + vulkan->demand.slots; slot++)
        if (!slot->in_flight && upk_gpu_is_buffer_oversized(&vulkan->demand, slot->pixels.size))
            upk_vulkan_destroy_buffer(&vulkan->api, &slot->pixels);
}

upk_status upk_vulkan_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    (void)wait;
    upk_vulkan *vulkan = user;
    const upk_vulkan_api *api = &vulkan->api;
    upk_vulkan_slot *slot = &vulkan->slots[read->slot];
    if (slot->frame > vulkan->finished)
        return UPK_NOT_YET;
    slot->in_flight = false;
    upk_vulkan_destroy_target(api, &slot->replaced);

    if (!slot->pixels.coherent) {
        VkMappedMemoryRange range = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                     .memory = slot->pixels.memory, .size = slot->used};
        VkResult result = api->InvalidateMappedMemoryRanges(api->device, 1, &range);
        if (result)
            return upk_vulkan_status(result);
    }
    if (*(const uint32_t *)(const void *)slot->pixels.mapped != slot->stamp)
        return UPK_NOT_RUN;
    *patch = upk_gpu_mapped_patch(&slot->layout, slot->pixels.mapped);
    return slot->plan.mode ? upk_vulkan_fetch_storage(vulkan, slot, patch) : UPK_OK;
}
