/* The conformance suite's rig for Vulkan. */
#include "tests/conformance/rig.h"

#include "tests/vulkan/app.h"

int rig_set_up(void **state)
{
    return app_set_up(state);
}

int rig_tear_down(void **state)
{
    return app_tear_down(state);
}

bool rig_open(const rig_desc *desc, rig_facts *facts)
{
    /* The two methods, then a pass that can see through. */
    if (desc->way > (app.gpu.stores ? 2 : 1))
        return false;
    upk_vulkan_method method = desc->way == 1 ? UPK_VULKAN_CAPTURE : UPK_VULKAN_PASS;
    app.desc.through = desc->way == 2;
    app.effect = desc->effect;
    app.cull = desc->cull;
    app.desc.rays = app.desc.roles = desc->rays;
    app.desc.stencil = desc->effect == WITH_STATE;
    app.formats[1] = app.desc.stencil ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D32_SFLOAT;
    if (!app_has_depth_format(app.formats[1]))
        app.formats[1] = VK_FORMAT_D24_UNORM_S8_UINT;
    if (desc->allocator.allocate)
        app.desc.queue.allocator = desc->allocator;
    app_start(method);
    *facts = (rig_facts){app.queue,
                         UPK_CLIP_VULKAN,
                         .positions = true,
                         .primitives = app.gpu.primitives,
                         .through = app.desc.through,
                         .writes_depth = true,
                         .rays = desc->rays && method == UPK_VULKAN_PASS,
                         .stores_in_order =
                             app.gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    return true;
}

void rig_close(void)
{
    app_stop();
}

static void take_drawing(const drawing *it)
{
    app.drawing = *it;
    VkExtent2D size = app.source.ids.extent;
    if ((int)size.width != it->view.width || (int)size.height != it->view.height)
        app_make_target();
}

void rig_run(const drawing *it)
{
    take_drawing(it);
    app_frame();
}

void rig_read_screen(const drawing *it, uint8_t ids[SCREEN_HEIGHT][SCREEN_WIDTH])
{
    take_drawing(it);
    const gpu_image *image = &app.target.images[0];
    const size_t texel = 4 * sizeof(uint32_t);
    gpu_buffer copy = gpu_make_buffer(&app.gpu, texel * SCREEN_WIDTH * SCREEN_HEIGHT,
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
                             .imageExtent = {SCREEN_WIDTH, SCREEN_HEIGHT, 1}};
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};

    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    app_draw_frame(frame.commands);
    gpu_transition(frame.commands, image, image->facts.layout,
                   VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(frame.commands, image->facts.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           copy.buffer, 1, &all);
    vkCmdPipelineBarrier(frame.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &to_host, 0, NULL, 0, NULL);
    gpu_submit(&app.gpu, frame, VK_NULL_HANDLE);
    app_finish();
    for (size_t i = 0; i < (size_t)SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        ids[i / SCREEN_WIDTH][i % SCREEN_WIDTH] = copy.mapped[i * texel];
}

void rig_finish(void)
{
    app_finish();
}

size_t rig_memory(void)
{
    return driver.memory;
}

void rig_lose_frame(const drawing *it)
{
    take_drawing(it);
    app_drop_frame();
}

void rig_lose_device(void)
{
    upk_vulkan_device_lost(app.picker);
}
