#include "vulkan/meshes.h"

#include "vulkan/cutouts.h"

#include "mesh_ids.spv.h"
#include "mesh_primitives.spv.h"
#include "mesh_vertex.spv.h"

#include <stdlib.h>
#include <string.h>

/* The shaders' push constants. */
typedef struct part_constants {
    float to_clip[16];
    uint32_t id[2], first_primitive;
    float cutoff;
} part_constants;

/* Returns where it went. With no memory yet, it only counts. */
static VkDeviceSize append(uint8_t *memory, size_t *used, const void *data, size_t size)
{
    if (memory && size)
        memcpy(memory + *used, data, size);
    *used += size;
    return *used - size;
}

static size_t pack_meshes(vulkan_mesh *places, const tool_model *model, uint8_t *memory)
{
    size_t used = 0;
    for (size_t i = 0; i < model->mesh_count; i++) {
        const model_mesh *mesh = &model->meshes[i];
        size_t triples = mesh->vertex_count * sizeof(float[3]);
        /* Without a cut-out the second input is not looked at, but must be something. */
        places[i].inputs[0] = places[i].inputs[1] = append(memory, &used, mesh->positions, triples);
        if (mesh->cutout.vertices)
            places[i].inputs[1] = append(memory, &used, mesh->cutout.vertices, triples);
        places[i].indices = append(memory, &used, mesh->indices,
                                   sizeof(uint32_t) * mesh->corners * mesh->primitive_count);
    }
    return used;
}

static void make_pipelines(vulkan_meshes *meshes, gpu_device *gpu, VkRenderPass render_pass)
{
    static const VkPrimitiveTopology topologies[] = {VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
                                                     VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                                     VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const gpu_input triples = {VK_FORMAT_R32G32B32_SFLOAT, sizeof(float[3])};
    gpu_pipeline_desc desc = {GPU_SHADER(mesh_vertex),
                              gpu->primitives ? GPU_SHADER(mesh_primitives) : GPU_SHADER(mesh_ids),
                              meshes->layout,
                              render_pass,
                              .color_count = 2,
                              .inputs = {triples, triples}};
    const tool_model *model = meshes->culler.model;
    for (size_t i = 0; i < model->mesh_count; i++) {
        uint32_t kind = model->meshes[i].corners - 1;
        desc.topology = topologies[kind];
        if (!meshes->pipelines[kind])
            meshes->pipelines[kind] = gpu_make_pipeline(gpu, &desc);
    }
}

bool vulkan_meshes_create(vulkan_meshes *meshes, gpu_device *gpu, const tool_model *model,
                          VkRenderPass render_pass, failure *why)
{
    *meshes = (vulkan_meshes){parts_bound(model), allocate(model->mesh_count, sizeof(vulkan_mesh)),
                              allocate(model->mesh_count, sizeof(VkDescriptorSet))};
    gpu_buffer all =
        gpu_make_buffer(gpu, pack_meshes(meshes->meshes, model, NULL),
                        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    pack_meshes(meshes->meshes, model, all.mapped);
    meshes->buffer = all.buffer;
    meshes->layout = gpu_make_layout(gpu, vulkan_cutouts_upload(gpu, model, meshes->cutouts));
    make_pipelines(meshes, gpu, render_pass);
    return !gpu->failure ||
           FAIL(why, BAD_FILE,
                "the model or one of its textures is too large for the driver (VkResult %d)",
                gpu->failure);
}

void vulkan_meshes_clear(vulkan_meshes *meshes)
{
    parts_clear(&meshes->culler);
    free(meshes->meshes);
    free(meshes->cutouts);
}

void vulkan_meshes_draw(vulkan_meshes *meshes, VkCommandBuffer commands, const upk_view *view,
                        const upk_vulkan_pass *pass)
{
    const tool_model *model = meshes->culler.model;
    const VkBuffer buffers[] = {meshes->buffer, meshes->buffer};
    size_t count = parts_cull(&meshes->culler, view, parts_frustum(view, pass->rect));
    for (size_t i = 0; i < count; i++) {
        const model_part *part = &model->parts[meshes->culler.kept[i]];
        const model_mesh *mesh = &model->meshes[part->mesh];
        const vulkan_mesh *place = &meshes->meshes[part->mesh];
        part_constants constants = {.id = {(uint32_t)part->id, (uint32_t)(part->id >> 32)},
                                    part->first_primitive,
                                    mesh->cutout.vertices ? mesh->cutout.cutoff : 0};
        parts_to_clip(part, view, constants.to_clip);

        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          meshes->pipelines[mesh->corners - 1]);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, meshes->layout, 0, 1,
                                &meshes->cutouts[part->mesh], 0, NULL);
        gpu_push(commands, meshes->layout, &constants, sizeof constants);
        vkCmdBindVertexBuffers(commands, 0, 2, buffers, place->inputs);
        vkCmdBindIndexBuffer(commands, meshes->buffer, place->indices, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, mesh->corners * mesh->primitive_count, 1, 0, 0, 0);
    }
}
