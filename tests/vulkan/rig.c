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
    if (desc->way > UPK_VULKAN_CAPTURE)
        return false;
    app.effect = desc->effect;
    app.cull = desc->cull;
    if (desc->allocator.allocate)
        app.desc.queue.allocator = desc->allocator;
    app_start((upk_vulkan_method)desc->way);
    *facts = (rig_facts){app.queue, UPK_CLIP_VULKAN, .positions = true, .primitives = true,
                         .writes_depth = true};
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

void rig_finish(void)
{
    app_finish();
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
