/* Picks from a multisampled id image on Vulkan 1.3: resolves it with sample zero, then captures.
 * The gpu_ calls stand for your renderer. */
#include <underpick/vulkan.h>

#include "camera.h"
#include "triangle_fragment.spv.h"
#include "triangle_vertex.spv.h"
#include "vulkan_main.h"

#include <math.h>
#include <stdio.h>

enum {
    TRIANGLE = 42
};

static const VkExtent2D size = {.width = 320, .height = 240};
static const VkFormat id_format = VK_FORMAT_R32_UINT, depth_format = VK_FORMAT_D32_SFLOAT;

/* Makes a multisampled attachment that resolves into `single`. */
static VkRenderingAttachmentInfo resolving(gpu_device *gpu, VkCommandBuffer commands,
                                           const gpu_image *single, VkClearValue clear)
{
    VkImageLayout layout = single->facts.layout;
    gpu_image many = gpu_make_image(gpu, single->facts.format, size, VK_SAMPLE_COUNT_4_BIT);
    gpu_transition(commands, &many, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    gpu_transition(commands, single, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = many.view,
                                       .imageLayout = layout,
                                       .resolveMode = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
                                       .resolveImageView = single->view,
                                       .resolveImageLayout = layout,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                       .clearValue = clear};
}

static void draw(gpu_device *gpu, VkCommandBuffer commands, const gpu_image *ids,
                 const gpu_image *depths)
{
    VkPipelineRenderingCreateInfo formats = {.sType =
                                                 VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .colorAttachmentCount = 1,
                                             .pColorAttachmentFormats = &id_format,
                                             .depthAttachmentFormat = depth_format};
    gpu_pipeline_desc pipeline = {.vertex = GPU_SHADER(triangle_vertex),
                                  .fragment = GPU_SHADER(triangle_fragment),
                                  .layout = gpu_make_layout(gpu, VK_NULL_HANDLE),
                                  .color_count = 1,
                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                  .samples = VK_SAMPLE_COUNT_4_BIT,
                                  .rendering = &formats};
    VkRenderingAttachmentInfo attachments[] = {
        resolving(gpu, commands, ids, (VkClearValue){0}),
        resolving(gpu, commands, depths, (VkClearValue){.depthStencil = {.depth = 1}})};
    VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .renderArea = {.extent = size},
                                 .layerCount = 1,
                                 .colorAttachmentCount = 1,
                                 .pColorAttachments = &attachments[0],
                                 .pDepthAttachment = &attachments[1]};
    vkCmdBeginRendering(commands, &rendering);
    gpu_cover(commands, size);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, gpu_make_pipeline(gpu, &pipeline));
    vkCmdDraw(commands, 3, 1, 0, TRIANGLE);
    vkCmdEndRendering(commands);
}

/* Runs one frame, and waits for it as only a one-shot program would. */
static upk_status ask(gpu_device *gpu, upk_vulkan *picker, upk_query query, upk_result *result)
{
    upk_view view = {.width = (int)size.width,
                     .height = (int)size.height,
                     .projection = identity,
                     .clip = UPK_CLIP_VULKAN};
    gpu_image ids = gpu_make_image(gpu, id_format, size, VK_SAMPLE_COUNT_1_BIT);
    gpu_image depths = gpu_make_image(gpu, depth_format, size, VK_SAMPLE_COUNT_1_BIT);
    upk_queue_request(upk_vulkan_queue(picker), &query, NULL);
    upk_vulkan_frame frame = gpu_begin(gpu);
    draw(gpu, frame.commands, &ids, &depths);

    upk_vulkan_source source = {
        .ids = {.image = ids.facts.image,
                .format = id_format,
                .extent = size,
                .samples = VK_SAMPLE_COUNT_1_BIT,
                .layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
        .depths = {.image = depths.facts.image,
                   .format = depth_format,
                   .extent = size,
                   .samples = VK_SAMPLE_COUNT_1_BIT,
                   .layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
        .encoding = UPK_ENCODING_32,
        .multisampled = true,
    };
    upk_status status = upk_vulkan_capture(picker, &frame, &view, &source);

    gpu_submit(gpu, frame, VK_NULL_HANDLE);
    upk_vulkan_finished(picker, gpu_wait(gpu, frame.number));
    return status ? status : upk_queue_poll(upk_vulkan_queue(picker), result);
}

static bool run(gpu_device *gpu)
{
    upk_vulkan_desc desc = gpu_picker_desc(gpu, UPK_VULKAN_CAPTURE);
    upk_vulkan *picker = NULL;
    upk_result *result = NULL;
    bool right = !upk_vulkan_create(&desc, &picker) && !upk_result_create(NULL, &result);

    /* The box holds the triangle's edges, where an average of samples would make up new ids. */
    upk_query box = {.shape = UPK_SHAPE_RECT, .to = {320, 240}};
    right = right && !ask(gpu, picker, box, result) && upk_result_count(result) == 1;
    right = right && !ask(gpu, picker, (upk_query){.at = {160, 60}}, result);
    const upk_hit *hit = right ? upk_result_hit(result, 0) : NULL;
    if (hit)
        printf("picked %u at z = %g\n", (unsigned)hit->id, hit->position.z);
    right = hit && hit->id == TRIANGLE && fabs(hit->position.z - 0.25) < 1e-6 &&
            hit->estimated & UPK_FIELD_POSITION;
    upk_vulkan_destroy(picker);
    upk_result_destroy(result);
    return right;
}

int main(int argc, char **argv)
{
    return vulkan_main(argc, argv, GPU_VULKAN_1_3, run);
}
