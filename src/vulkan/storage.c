/* See-through passes. Their fragments go to the end of the slot's buffer, through a descriptor set
 * of the slot's own. */
#include "vulkan/picker.h"

#include "base/maths.h"

static VkResult make_set_layout(const upk_vulkan_api *api, upk_vulkan_storage *storage)
{
    VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                            VK_SHADER_STAGE_FRAGMENT_BIT};
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = 1, .pBindings = &binding};
    VkResult result =
        api->CreateDescriptorSetLayout(api->device, &info, api->callbacks, &storage->layout);
    if (result)
        storage->layout = VK_NULL_HANDLE;
    return result;
}

static VkResult make_sets(const upk_vulkan_api *api, upk_vulkan_storage *storage)
{
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, UPK_MAX_SLOTS};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = UPK_MAX_SLOTS, .poolSizeCount = 1,
                                       .pPoolSizes = &size};
    VkResult result = api->CreateDescriptorPool(api->device, &pool, api->callbacks, &storage->pool);
    if (result) {
        storage->pool = VK_NULL_HANDLE;
        return result;
    }
    VkDescriptorSetLayout layouts[UPK_MAX_SLOTS];
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        layouts[i] = storage->layout;
    VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        storage->pool, UPK_MAX_SLOTS, layouts};
    return api->AllocateDescriptorSets(api->device, &sets, storage->sets);
}

upk_status upk_vulkan_make_storage(const upk_vulkan_api *api, upk_vulkan_storage *storage)
{
    VkResult result = make_set_layout(api, storage);
    return upk_vulkan_status(result ? result : make_sets(api, storage));
}

void upk_vulkan_destroy_storage(const upk_vulkan_api *api, upk_vulkan_storage *storage)
{
    if (!storage->layout)
        return;
    api->DestroyDescriptorPool(api->device, storage->pool, api->callbacks);
    api->DestroyDescriptorSetLayout(api->device, storage->layout, api->callbacks);
    *storage = (upk_vulkan_storage){0};
}

upk_status upk_vulkan_fill_storage(upk_vulkan *vulkan, const upk_read *read)
{
    const upk_vulkan_api *api = &vulkan->api;
    const upk_vulkan_slot *slot = &vulkan->slots[read->slot];
    VkDescriptorBufferInfo part = {slot->pixels.buffer, slot->storage,
                                   upk_gpu_storage_size(&slot->plan)};
    if (part.range > api->limits.maxStorageBufferRange)
        return UPK_TOO_MANY_FRAGMENTS;
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = vulkan->storage.sets[read->slot], .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                  .pBufferInfo = &part};
    api->UpdateDescriptorSets(api->device, 1, &write, 0, NULL);

    upk_gpu_fill_storage(slot->pixels.mapped + slot->storage, &slot->plan, read, vulkan->bottom_up);
    if (slot->pixels.coherent)
        return UPK_OK;
    VkMappedMemoryRange range = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, NULL, slot->pixels.memory,
                                 slot->storage, slot->used - slot->storage};
    return upk_vulkan_status(api->FlushMappedMemoryRanges(api->device, 1, &range));
}

void upk_vulkan_close_storage(const upk_vulkan_api *api, VkCommandBuffer commands,
                              const upk_vulkan_slot *slot)
{
    const VkPipelineStageFlags shader = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    const VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkMemoryBarrier before = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT,
                              VK_ACCESS_TRANSFER_WRITE_BIT};
    VkMemoryBarrier after = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                             VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    api->CmdPipelineBarrier(commands, shader, transfer, 0, 1, &before, 0, NULL, 0, NULL);
    api->CmdFillBuffer(commands, slot->pixels.buffer,
                       slot->storage + offsetof(upk_gpu_storage_header, mode), sizeof(uint32_t), 0);
    api->CmdPipelineBarrier(commands, transfer, shader, 0, 1, &after, 0, NULL, 0, NULL);
}

/* A shader that stores a fragment then discards it. So an id on the target is from one that does
 * not, whose things would be missing from the answer. */
static bool reached_target(const upk_patch *patch)
{
    const uint32_t *texel = patch->ids.data;
    uint32_t bits = 0;
    for (size_t left = upk_irect_area(patch->rect); left; left--) {
        bits |= texel[0] | texel[1];
        texel += UPK_GPU_TEXEL_SIZE / sizeof *texel;
    }
    return bits != 0;
}

upk_status upk_vulkan_fetch_storage(upk_vulkan *vulkan, const upk_vulkan_slot *slot,
                                    upk_patch *patch)
{
    if (reached_target(patch))
        return UPK_NOT_STORED;
    *patch = (upk_patch){.rect = patch->rect, .bottom_up = patch->bottom_up};
    return upk_gpu_read_storage(&vulkan->storage.history, slot->pixels.mapped + slot->storage,
                                &slot->plan, vulkan->api.limits.maxStorageBufferRange, patch);
}
