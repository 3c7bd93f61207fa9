#include "common/vulkan/gpu.h"

static const VkShaderStageFlags both_shaders =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

static void make_render_pass(gpu_device *gpu, gpu_target *target)
{
    VkAttachmentDescription attachments[GPU_MAX_COLORS + 1];
    VkAttachmentReference uses[GPU_MAX_COLORS + 1];
    for (uint32_t i = 0; i <= target->color_count; i++) {
        upk_vulkan_image image = target->images[i].facts;
        uses[i] = (VkAttachmentReference){i, image.layout};
        attachments[i] = (VkAttachmentDescription){.format = image.format,
                                                   .samples = image.samples,
                                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                   .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                   .finalLayout = image.layout};
    }
    VkSubpassDescription subpass = {.colorAttachmentCount = target->color_count,
                                    .pColorAttachments = uses,
                                    .pDepthStencilAttachment = &uses[target->color_count]};
    VkSubpassDependency after_the_last = {VK_SUBPASS_EXTERNAL,
                                          0,
                                          VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                          VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                          VK_ACCESS_MEMORY_WRITE_BIT,
                                          VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = target->color_count + 1,
                                   .pAttachments = attachments,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass,
                                   .dependencyCount = 1,
                                   .pDependencies = &after_the_last};
    (void)GPU_CREATE(gpu, RenderPass, RENDER_PASS, &info, &target->render_pass);
}

gpu_target gpu_make_target(gpu_device *gpu, VkExtent2D extent, const VkFormat *formats,
                           uint32_t color_count)
{
    gpu_target target = {.color_count = color_count};
    VkImageView views[GPU_MAX_COLORS + 1];
    for (uint32_t i = 0; i <= color_count; i++) {
        target.images[i] = gpu_make_image(gpu, formats[i], extent, VK_SAMPLE_COUNT_1_BIT);
        views[i] = target.images[i].view;
    }
    make_render_pass(gpu, &target);
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = target.render_pass,
                                    .attachmentCount = color_count + 1,
                                    .pAttachments = views,
                                    .width = extent.width,
                                    .height = extent.height,
                                    .layers = 1};
    (void)GPU_CREATE(gpu, Framebuffer, FRAMEBUFFER, &info, &target.framebuffer);
    return target;
}

void gpu_cover(VkCommandBuffer commands, VkExtent2D extent)
{
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){0, 0, (float)extent.width, (float)extent.height, 0, 1});
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){.extent = extent});
}

void gpu_begin_target(VkCommandBuffer commands, const gpu_target *target, float depth)
{
    VkClearValue clears[GPU_MAX_COLORS + 1] = {0};
    clears[target->color_count].depthStencil = (VkClearDepthStencilValue){depth, 0xFF};
    VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = target->render_pass,
                                  .framebuffer = target->framebuffer,
                                  .renderArea.extent = target->images[0].facts.extent,
                                  .clearValueCount = target->color_count + 1,
                                  .pClearValues = clears};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    gpu_cover(commands, info.renderArea.extent);
}

VkPipelineLayout gpu_make_layout(gpu_device *gpu, VkDescriptorSetLayout set)
{
    VkPushConstantRange constants = {both_shaders, 0, GPU_PUSH_SIZE};
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = set ? 1 : 0,
        .pSetLayouts = &set, .pushConstantRangeCount = 1, .pPushConstantRanges = &constants};
    VkPipelineLayout layout;
    return GPU_CREATE(gpu, PipelineLayout, PIPELINE_LAYOUT, &info, &layout) ? layout
                                                                            : VK_NULL_HANDLE;
}

void gpu_push(VkCommandBuffer commands, VkPipelineLayout layout, const void *constants, size_t size)
{
    vkCmdPushConstants(commands, layout, both_shaders, 0, (uint32_t)size, constants);
}

static VkPipelineShaderStageCreateInfo make_stage(gpu_device *gpu, VkShaderStageFlagBits kind,
                                                  gpu_shader shader)
{
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader.size, .pCode = shader.code};
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = kind, .pName = "main"};
    (void)GPU_CREATE(gpu, ShaderModule, SHADER_MODULE, &info, &stage.module);
    return stage;
}

static VkPipelineVertexInputStateCreateInfo
list_inputs(const gpu_input *inputs, VkVertexInputBindingDescription *bindings,
            VkVertexInputAttributeDescription *attributes)
{
    uint32_t i = 0;
    for (; i < GPU_MAX_INPUTS && inputs[i].format; i++) {
        bindings[i] = (VkVertexInputBindingDescription){i, inputs[i].stride, inputs[i].rate};
        attributes[i] = (VkVertexInputAttributeDescription){i, i, inputs[i].format};
    }
    return (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        i,
        bindings,
        i,
        attributes};
}

VkPipeline gpu_make_pipeline(gpu_device *gpu, const gpu_pipeline_desc *desc)
{
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    static const VkPipelineColorBlendAttachmentState unblended[GPU_MAX_COLORS] = {
        {.colorWriteMask = 0xF}, {.colorWriteMask = 0xF}};
    static const VkPipelineColorBlendAttachmentState masked[GPU_MAX_COLORS] = {0};
    VkPipelineShaderStageCreateInfo stages[] = {
        make_stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex),
        make_stage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment)};
    VkVertexInputBindingDescription bindings[GPU_MAX_INPUTS];
    VkVertexInputAttributeDescription attributes[GPU_MAX_INPUTS];
    VkPipelineVertexInputStateCreateInfo inputs = list_inputs(desc->inputs, bindings, attributes);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = desc->topology};
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .cullMode = desc->cull,
        .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = desc->samples ? desc->samples : VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp =
            desc->reversed_z ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = desc->color_count, .pAttachments = desc->no_color ? masked : unblended};
    VkPipelineDynamicStateCreateInfo states = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                               .dynamicStateCount = 2, .pDynamicStates = dynamic};

    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         desc->rendering,
                                         .stageCount = 2,
                                         .pStages = stages,
                                         .pVertexInputState = &inputs,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState =
                                             desc->depth_stencil ? desc->depth_stencil : &depth,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &states,
                                         .layout = desc->layout,
                                         .renderPass = desc->render_pass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    if (!gpu->failure && gpu_check(gpu, vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1,
                                                                  &info, NULL, &pipeline)))
        gpu_own(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline);
    return pipeline;
}
