/* What a pick costs the thread that records the frames, on Vulkan. The scene is the GL rows'. */
#include "bench/city.h"

#ifdef HAVE_VULKAN
#include "common/drivers.h"
#include "common/vulkan/gpu.h"
#include "vulkan_city_fragment.spv.h"
#include "vulkan_city_vertex.spv.h"

#include <string.h>

enum {
    CUBES = 1500, /* which makes a frame of about 13 ms on two cores */
    FRAMES = 200
};

typedef struct vulkan_city {
    city scene;
    gpu_device gpu;
    gpu_target target;
    gpu_buffer cubes, copied;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    upk_vulkan *picker;
    upk_vulkan_source source;
} vulkan_city;

static void open_city(vulkan_city *it)
{
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R32_UINT,
                                       VK_FORMAT_X8_D24_UNORM_PACK32};
    gpu_device *gpu = &it->gpu;
    require(drivers_choose_lavapipe(), "lavapipe is not installed");
    const char *failure = gpu_open(gpu, 0);
    require(!failure, failure);
    city_lay_out(&it->scene, CUBES, UPK_CLIP_VULKAN);

    const size_t spheres_size = CUBES * sizeof *it->scene.spheres;
    it->target = gpu_make_target(gpu, (VkExtent2D){CITY_WIDTH, CITY_HEIGHT}, formats, 2);
    it->cubes =
        gpu_make_buffer(gpu, spheres_size + sizeof city_faces,
                        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    it->copied = gpu_make_buffer(gpu, sizeof(uint32_t), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    it->layout = gpu_make_layout(gpu, VK_NULL_HANDLE);
    gpu_input sphere = {VK_FORMAT_R32G32B32A32_SFLOAT, sizeof *it->scene.spheres,
                        VK_VERTEX_INPUT_RATE_INSTANCE};
    it->pipeline = gpu_make_pipeline(
        gpu, &(gpu_pipeline_desc){GPU_SHADER(vulkan_city_vertex), GPU_SHADER(vulkan_city_fragment),
                                  it->layout, it->target.render_pass, 2,
                                  VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, .inputs = {sphere},
                                  .cull = VK_CULL_MODE_BACK_BIT});
    require(!gpu->failure, "the driver cannot make the scene");
    memcpy(it->cubes.mapped, it->scene.spheres, spheres_size);
    memcpy(it->cubes.mapped + spheres_size, city_faces, sizeof city_faces);

    upk_vulkan_desc desc = gpu_picker_desc(gpu, UPK_VULKAN_CAPTURE);
    require_ok(upk_vulkan_create(&desc, &it->picker));
    it->source = (upk_vulkan_source){it->target.images[1].facts, it->target.images[2].facts,
                                     UPK_ENCODING_32};
}

static upk_vulkan_frame draw_frame(vulkan_city *it)
{
    upk_vulkan_frame frame = gpu_begin(&it->gpu);
    gpu_begin_target(frame.commands, &it->target, 1);
    vkCmdBindPipeline(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, it->pipeline);
    gpu_push(frame.commands, it->layout, it->scene.view_projection, sizeof(float[16]));
    vkCmdBindVertexBuffers(frame.commands, 0, 1, &it->cubes.buffer, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(frame.commands, it->cubes.buffer, CUBES * sizeof *it->scene.spheres,
                         VK_INDEX_TYPE_UINT16);
    vkCmdDrawIndexed(frame.commands, 36, CUBES, 0, 0, 0);
    vkCmdEndRenderPass(frame.commands);
    return frame;
}

/* Submitting is not timed for either. The wait here stands for vsync. */
static double pick_ours(void *renderer, upk_vec2 at, uint32_t *id)
{
    vulkan_city *it = renderer;
    upk_queue *queue = upk_vulkan_queue(it->picker);
    upk_query query = {.at = at};
    upk_vulkan_frame frame = draw_frame(it);
    double start = clock_seconds();
    require_ok(upk_queue_request(queue, &query, NULL));
    require_ok(upk_vulkan_capture(it->picker, &frame, &it->scene.view, &it->source));
    double recorded = clock_seconds();
    gpu_submit(&it->gpu, frame, VK_NULL_HANDLE);
    uint64_t finished = gpu_wait(&it->gpu, frame.number);

    double next_start = clock_seconds();
    upk_vulkan_finished(it->picker, finished);
    require_ok(upk_queue_poll(queue, it->scene.result));
    *id = city_answer(&it->scene);
    return recorded - start + clock_seconds() - next_start;
}

/* Copies the one id, and waits for the copy. */
static double pick_by_waiting(void *renderer, upk_vec2 at, uint32_t *id)
{
    vulkan_city *it = renderer;
    const gpu_image *ids = &it->target.images[1];
    const VkImageLayout copying = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkBufferImageCopy pixel = {.imageSubresource = {ids->aspects, .layerCount = 1},
                               .imageOffset = {(int)at.x, (int)at.y},
                               .imageExtent = {1, 1, 1}};
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    upk_vulkan_frame frame = draw_frame(it);
    double start = clock_seconds();
    gpu_transition(frame.commands, ids, ids->facts.layout, copying);
    vkCmdCopyImageToBuffer(frame.commands, ids->facts.image, copying, it->copied.buffer, 1, &pixel);
    vkCmdPipelineBarrier(frame.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &to_host, 0, NULL, 0, NULL);
    double recorded = clock_seconds();
    gpu_submit(&it->gpu, frame, VK_NULL_HANDLE);

    double submitted = clock_seconds();
    gpu_wait(&it->gpu, frame.number);
    memcpy(id, it->copied.mapped, sizeof(uint32_t));
    return recorded - start + clock_seconds() - submitted;
}

figures bench_read_vulkan(void)
{
    static vulkan_city it;
    open_city(&it);
    return city_compare_picks(&it, pick_ours, pick_by_waiting, FRAMES);
}
#else
figures bench_read_vulkan(void)
{
    require(false, "this row needs a build with UPK_VULKAN");
    return (figures){0};
}
#endif
