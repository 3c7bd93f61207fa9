/* A model's meshes on a Vulkan device, drawn as ids. */
#ifndef TOOL_VULKAN_MESHES_H
#define TOOL_VULKAN_MESHES_H

#include "model/parts.h"

#include "common/vulkan/gpu.h"

/* Where a mesh lies in the buffer. */
typedef struct vulkan_mesh {
    VkDeviceSize inputs[2], indices;
} vulkan_mesh;

typedef struct vulkan_meshes {
    part_culler culler;
    vulkan_mesh *meshes;
    VkDescriptorSet *cutouts; /* for each mesh */
    VkBuffer buffer;
    VkPipelineLayout layout;
    VkPipeline pipelines[3]; /* for points, lines and triangles, where the model has them */
} vulkan_meshes;

/* The device owns the Vulkan objects. Clear the meshes after a failure too. */
bool vulkan_meshes_create(vulkan_meshes *meshes, gpu_device *gpu, const tool_model *model,
                          VkRenderPass render_pass, failure *why);
void vulkan_meshes_clear(vulkan_meshes *meshes);

/* Draws both sides of the parts that may touch a pass. */
void vulkan_meshes_draw(vulkan_meshes *meshes, VkCommandBuffer commands, const upk_view *view,
                        const upk_vulkan_pass *pass);

#endif
