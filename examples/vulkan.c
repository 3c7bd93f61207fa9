/* Clicks on a triangle through a small pass on Vulkan. A stencil mask and a screen-door fade hide
 * parts of it. The gpu_ calls stand for your renderer. */
#include <underpick/vulkan.h>

#include "expect.h"
#include "triangle_fragment.spv.h"
#include "triangle_vertex.spv.h"
#include "vulkan_main.h"

#include <stdio.h>

enum {
    TRIANGLE = 42
};

typedef struct renderer {
    gpu_device *gpu;
    VkPipelineLayout layout;
    VkPipeline mask, ids;
    upk_vulkan *picker;
    upk_result *result;
} renderer;

/* With VK_COMPARE_OP_ALWAYS it draws the mask, and with _EQUAL what is inside. */
static VkPipeline make_pipeline(renderer *self, VkCompareOp stencil_test)
{
    bool masks = stencil_test == VK_COMPARE_OP_ALWAYS;
    VkStencilOpState stencil = {.passOp = VK_STENCIL_OP_REPLACE,
                                .compareOp = stencil_test,
                                .compareMask = 1,
                                .writeMask = 1,
                                .reference = 1};
    VkPipelineDepthStencilStateCreateInfo tests = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = !masks,
        .depthWriteEnable = !masks,
        .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
        .stencilTestEnable = VK_TRUE,
        .front = stencil,
        .back = stencil};
    gpu_pipeline_desc desc = {.vertex = GPU_SHADER(triangle_vertex),
                              .fragment = GPU_SHADER(triangle_fragment),
                              .layout = self->layout,
                              .render_pass = upk_vulkan_render_pass(self->picker),
                              .color_count = UPK_VULKAN_COLOR_ATTACHMENTS,
                              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                              .depth_stencil = &tests,
                              .no_color = masks};
    return gpu_make_pipeline(self->gpu, &desc);
}

static void draw_ids(const renderer *self, VkCommandBuffer commands, const upk_vulkan_pass *pass)
{
    gpu_push(commands, self->layout, &pass->offset, sizeof pass->offset);

    /* The mask is what lies in the first 400 columns of the window. */
    VkRect2D columns = {.extent = {.width = 400, .height = 480}};
    VkRect2D scissor = upk_vulkan_move_scissor(pass, columns);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->mask);
    vkCmdDraw(commands, 3, 1, 0, TRIANGLE);
    vkCmdSetScissor(commands, 0, 1, &pass->scissor);

    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->ids);
    vkCmdDraw(commands, 3, 1, 0, TRIANGLE);
}

/* Whether a click is answered with that id. */
static bool click(renderer *self, upk_vec2 at, upk_id wanted)
{
    gpu_device *gpu = self->gpu;
    upk_vulkan *picker = self->picker;
    upk_result *result = self->result;
    upk_view view = {.width = 640, .height = 480};
    upk_queue *queue = upk_vulkan_queue(picker);
    upk_queue_request(queue, &(upk_query){.at = at}, NULL);

    while (!gpu->failure) {
        upk_vulkan_finished(picker, gpu_poll(gpu));
        if (upk_queue_poll(queue, result) == UPK_OK)
            break;

        upk_vulkan_frame frame = gpu_begin(gpu);
        for (const upk_vulkan_pass *pass; (pass = upk_vulkan_next_pass(picker, &frame, &view));)
            draw_ids(self, frame.commands, pass);
        gpu_submit(gpu, frame, VK_NULL_HANDLE);
    }
    upk_status cause = upk_result_ending(result)->cause;
    printf("picked %u: %s\n", (unsigned)upk_result_id(result), upk_status_text(cause));
    return !gpu->failure && !cause && upk_result_id(result) == wanted;
}

static bool run(gpu_device *gpu)
{
    renderer self = {.gpu = gpu};
    upk_vulkan_desc desc = {.get_proc_address = vkGetInstanceProcAddr,
                            .instance = gpu->instance,
                            .physical_device = gpu->physical,
                            .device = gpu->device,
                            .stencil = true};
    check(upk_vulkan_create(&desc, &self.picker));
    check(upk_result_create(NULL, &self.result));
    self.layout = gpu_make_layout(gpu, VK_NULL_HANDLE);
    self.mask = make_pipeline(&self, VK_COMPARE_OP_ALWAYS);
    self.ids = make_pipeline(&self, VK_COMPARE_OP_EQUAL);
    bool right = click(&self, (upk_vec2){320, 120}, TRIANGLE) &&
                 click(&self, (upk_vec2){321, 120}, UPK_NONE) && /* a hole of the fade */
                 click(&self, (upk_vec2){420, 200}, UPK_NONE);   /* outside the mask */

    vkDeviceWaitIdle(gpu->device);
    upk_vulkan_destroy(self.picker);
    upk_result_destroy(self.result);
    return right;
}

int main(int argc, char **argv)
{
    return vulkan_main(argc, argv, 0, run);
}
