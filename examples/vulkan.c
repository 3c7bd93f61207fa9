/* Clicks on a triangle through a small pass on Vulkan. The gpu_ calls stand for your renderer. */
#include <underpick/vulkan.h>

#include "common/vulkan/gpu.h"
#include "triangle_fragment.spv.h"
#include "triangle_vertex.spv.h"

#include <stdio.h>
#include <string.h>

enum {
    TRIANGLE = 42
};

static upk_id click(gpu_device *gpu, upk_vulkan *picker, VkPipeline pipeline, upk_result *result)
{
    upk_view view = {.width = 640, .height = 480};
    upk_queue *queue = upk_vulkan_queue(picker);
    upk_queue_request(queue, &(upk_query){.at = {320, 120}}, NULL);

    while (!gpu->failure) {
        upk_vulkan_finished(picker, gpu_poll(gpu));
        if (upk_queue_poll(queue, result) == UPK_OK)
            return upk_result_count(result) ? upk_result_hit(result, 0)->id : UPK_NONE;

        upk_vulkan_frame frame = gpu_begin(gpu);
        while (upk_vulkan_next_pass(picker, &frame, &view)) {
            vkCmdBindPipeline(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            vkCmdDraw(frame.commands, 3, 1, 0, TRIANGLE);
        }
        gpu_submit(gpu, frame, VK_NULL_HANDLE);
    }
    return UPK_NONE;
}

static upk_id run(gpu_device *gpu)
{
    upk_vulkan_desc desc = {.get_proc_address = vkGetInstanceProcAddr,
                            .instance = gpu->instance,
                            .physical_device = gpu->physical,
                            .device = gpu->device};
    upk_vulkan *picker;
    upk_status status = upk_vulkan_create(&desc, &picker);

    upk_id picked = UPK_NONE;
    upk_result *result = NULL;
    if (!status)
        status = upk_result_create(NULL, &result);
    if (!status) {
        gpu_pipeline_desc ids = {GPU_SHADER(triangle_vertex),
                                 GPU_SHADER(triangle_fragment),
                                 gpu_make_layout(gpu, VK_NULL_HANDLE),
                                 .render_pass = upk_vulkan_render_pass(picker),
                                 .color_count = UPK_VULKAN_COLOR_ATTACHMENTS,
                                 .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        picked = click(gpu, picker, gpu_make_pipeline(gpu, &ids), result);
        status = upk_result_ending(result)->cause;
    }
    if (status)
        fprintf(stderr, "%s\n", upk_status_text(status));

    vkDeviceWaitIdle(gpu->device);
    upk_vulkan_destroy(picker);
    upk_result_destroy(result);
    return picked;
}

int main(int argc, char **argv)
{
    gpu_device gpu;
    bool validate = argc > 1 && !strcmp(argv[1], "--validate");
    const char *problem = gpu_open(&gpu, validate ? GPU_VALIDATE : 0);
    upk_id picked = problem ? UPK_NONE : run(&gpu);
    gpu_close(&gpu);
    printf("%s %u\n", problem ? problem : "picked", (unsigned)picked);
    return picked != TRIANGLE || gpu.complaints;
}
