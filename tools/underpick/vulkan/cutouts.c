#include "vulkan/cutouts.h"

#include <stdlib.h>
#include <string.h>

enum {
    WRAPS = MODEL_MIRROR + 1
};

static VkImageView upload_texture(gpu_device *gpu, VkCommandBuffer commands,
                                  const model_texture *texture)
{
    VkExtent2D extent = {(uint32_t)texture->width, (uint32_t)texture->height};
    uint32_t most = gpu->properties.limits.maxImageDimension2D;
    if (extent.width > most || extent.height > most)
        gpu_check(gpu, VK_ERROR_OUT_OF_DEVICE_MEMORY);
    size_t size = (size_t)extent.width * extent.height;
    gpu_buffer stage = gpu_make_buffer(gpu, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    gpu_image image = gpu_make_image(gpu, VK_FORMAT_R8_UNORM, extent, VK_SAMPLE_COUNT_1_BIT);
    if (gpu->failure)
        return VK_NULL_HANDLE;

    memcpy(stage.mapped, texture->alphas, size);
    const VkImageLayout filling = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkBufferImageCopy whole = {.imageSubresource = {image.aspects, .layerCount = 1},
                               .imageExtent = {extent.width, extent.height, 1}};
    gpu_transition(commands, &image, VK_IMAGE_LAYOUT_UNDEFINED, filling);
    vkCmdCopyBufferToImage(commands, stage.buffer, image.facts.image, filling, 1, &whole);
    gpu_transition(commands, &image, filling, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return image.view;
}

/* The model's textures, then an opaque one. */
static VkImageView *upload_textures(gpu_device *gpu, const tool_model *model)
{
    VkImageView *views = allocate(model->texture_count + 1, sizeof(VkImageView));
    upk_vulkan_frame frame = gpu_begin(gpu);
    for (size_t i = 0; i < model->texture_count; i++)
        views[i] = upload_texture(gpu, frame.commands, &model->textures[i]);
    views[model->texture_count] =
        upload_texture(gpu, frame.commands, &(model_texture){1, 1, (uint8_t[]){255}});
    gpu_submit(gpu, frame, VK_NULL_HANDLE);
    return views;
}

static void make_samplers(gpu_device *gpu, VkSampler samplers[WRAPS][WRAPS])
{
    static const VkSamplerAddressMode modes[WRAPS] = {
        [MODEL_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [MODEL_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [MODEL_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    for (int u = 0; u < WRAPS; u++) {
        for (int v = 0; v < WRAPS; v++) {
            VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                        .addressModeU = modes[u], .addressModeV = modes[v]};
            (void)GPU_CREATE(gpu, Sampler, SAMPLER, &info, &samplers[u][v]);
        }
    }
}

static VkDescriptorSet make_set(gpu_device *gpu, VkDescriptorPool pool,
                                VkDescriptorSetLayout layout, VkSampler sampler, VkImageView view)
{
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool,
                                        1, &layout};
    VkDescriptorImageInfo image = {sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo = &image};
    if (gpu_check(gpu, vkAllocateDescriptorSets(gpu->device, &info, &write.dstSet)))
        vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    return write.dstSet;
}

VkDescriptorSetLayout vulkan_cutouts_upload(gpu_device *gpu, const tool_model *model,
                                            VkDescriptorSet *sets)
{
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_FRAGMENT_BIT};
    VkDescriptorSetLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &binding};
    VkDescriptorPoolSize size = {type, (uint32_t)model->mesh_count};
    VkDescriptorPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                            .maxSets = size.descriptorCount, .poolSizeCount = 1,
                                            .pPoolSizes = &size};
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    if (!GPU_CREATE(gpu, DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT, &layout_info, &layout) ||
        !GPU_CREATE(gpu, DescriptorPool, DESCRIPTOR_POOL, &pool_info, &pool))
        return VK_NULL_HANDLE;

    VkSampler samplers[WRAPS][WRAPS] = {0};
    make_samplers(gpu, samplers);
    VkImageView *views = upload_textures(gpu, model);
    for (size_t i = 0; i < model->mesh_count && !gpu->failure; i++) {
        const model_cutout *cutout = &model->meshes[i].cutout;
        bool textured = cutout->vertices && cutout->texture >= 0;
        sets[i] = make_set(gpu, pool, layout, samplers[cutout->wrap[0]][cutout->wrap[1]],
                           views[textured ? (size_t)cutout->texture : model->texture_count]);
    }
    free(views);
    return layout;
}
