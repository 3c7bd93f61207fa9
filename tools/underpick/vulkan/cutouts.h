/* A model's textures on a Vulkan device. */
#ifndef TOOL_VULKAN_CUTOUTS_H
#define TOOL_VULKAN_CUTOUTS_H

#include "model/model.h"

#include "common/vulkan/gpu.h"

/* Gives each mesh a descriptor set with its alphas and wrap modes, and returns their layout. */
VkDescriptorSetLayout vulkan_cutouts_upload(gpu_device *gpu, const tool_model *model,
                                            VkDescriptorSet *sets);

#endif
