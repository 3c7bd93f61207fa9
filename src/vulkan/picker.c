/* A picker's life, and what it asks of each frame. */
#include "vulkan/picker.h"

#include "base/memory.h"

static upk_status init_vulkan(upk_vulkan *vulkan, const upk_vulkan_desc *desc)
{
    vulkan->allocator = desc->queue.allocator;
    vulkan->method = desc->method;
    vulkan->flip = desc->flip;
    vulkan->bottom_up = desc->bottom_up;
    if (desc->callbacks) {
        vulkan->callbacks = *desc->callbacks;
        vulkan->api.callbacks = &vulkan->callbacks;
    }
    bool draws = desc->method == UPK_VULKAN_PASS;
    upk_status status = upk_vulkan_load(&vulkan->api, desc);
    if (!status && draws)
        status = upk_vulkan_make_render_pass(&vulkan->api, &vulkan->render_pass);
    if (!status && desc->through)
        status = draws ? upk_vulkan_make_storage(&vulkan->api, &vulkan->storage) : UPK_NO_STORAGE;
    upk_backend backend = {.fetch = upk_vulkan_fetch,
                           .user = vulkan,
                           .through = desc->through,
                           .filters = desc->filters,
                           .apron = !draws,
                           .roles = desc->roles,
                           .rays = desc->rays};
    return status ? status : upk_gpu_make_queue(&desc->queue, backend, !draws, &vulkan->queue);
}

upk_status upk_vulkan_create(const upk_vulkan_desc *desc, upk_vulkan **vulkan)
{
    if (!vulkan)
        return UPK_NULL_ARGUMENT;
    *vulkan = NULL;
    if (!desc || !desc->get_proc_address || !desc->instance || !desc->physical_device ||
        !desc->device)
        return UPK_NULL_ARGUMENT;
    if ((unsigned)desc->method > UPK_VULKAN_CAPTURE ||
        (unsigned)desc->flip > UPK_VULKAN_FLIP_SHADER)
        return UPK_BAD_ENUM;

    upk_vulkan *made = upk_allocate(&desc->queue.allocator, sizeof *made);
    upk_status status = made ? init_vulkan(made, desc) : UPK_NO_MEMORY;
    if (status)
        upk_vulkan_destroy(made);
    else
        *vulkan = made;
    return status;
}

void upk_vulkan_destroy(upk_vulkan *vulkan)
{
    if (!vulkan)
        return;
    const upk_vulkan_api *api = &vulkan->api;
    for (int i = 0; i < UPK_MAX_SLOTS; i++) {
        upk_vulkan_destroy_buffer(api, &vulkan->slots[i].pixels);
        upk_vulkan_destroy_target(api, &vulkan->slots[i].replaced);
    }
    upk_vulkan_destroy_target(api, &vulkan->target);
    upk_vulkan_destroy_storage(api, &vulkan->storage);
    if (vulkan->render_pass)
        api->DestroyRenderPass(api->device, vulkan->render_pass, api->callbacks);
    upk_queue_destroy(vulkan->queue);
    upk_release(&vulkan->allocator, vulkan, sizeof *vulkan);
}

upk_queue *upk_vulkan_queue(upk_vulkan *vulkan)
{
    return vulkan ? vulkan->queue : NULL;
}

VkRenderPass upk_vulkan_render_pass(const upk_vulkan *vulkan)
{
    return vulkan ? vulkan->render_pass : VK_NULL_HANDLE;
}

VkDescriptorSetLayout upk_vulkan_storage_layout(const upk_vulkan *vulkan)
{
    return vulkan ? vulkan->storage.layout : VK_NULL_HANDLE;
}

void upk_vulkan_finished(upk_vulkan *vulkan, uint64_t number)
{
    if (vulkan && number > vulkan->finished)
        vulkan->finished = number;
}

void upk_vulkan_device_lost(upk_vulkan *vulkan)
{
    if (!vulkan)
        return;
    vulkan->lost = true;
    upk_queue_lose(vulkan->queue, NULL, UPK_CONTEXT_LOST);
}

void upk_vulkan_lose(upk_vulkan *vulkan, const upk_read *read, upk_status cause)
{
    if (cause == UPK_CONTEXT_LOST)
        upk_vulkan_device_lost(vulkan);
    else
        upk_queue_lose(vulkan->queue, read, cause);
}

static upk_status check_axes(const upk_vulkan *vulkan, const upk_view *view)
{
    const upk_gpu_axes axes = {UPK_CLIP_VULKAN};
    upk_status status = upk_gpu_check_clip(view, axes);
    if (status)
        return status;
    if (upk_gpu_is_bottom_up(view, axes) != vulkan->bottom_up)
        return UPK_UPSIDE_DOWN;
    bool needs_flip = view->flipped_y && vulkan->method == UPK_VULKAN_PASS;
    return needs_flip && !vulkan->flip ? UPK_NO_FLIP : UPK_OK;
}

upk_status upk_vulkan_check_frame(const upk_vulkan *vulkan, upk_vulkan_method method,
                                  const upk_vulkan_frame *frame, const upk_view *view)
{
    if (vulkan->lost)
        return UPK_CONTEXT_LOST;
    if (method != vulkan->method)
        return UPK_WRONG_METHOD;
    if (!frame || !frame->commands || !view)
        return UPK_NULL_ARGUMENT;
    if (frame->number <= vulkan->finished)
        return UPK_FINISHED_FRAME;
    upk_status status = check_axes(vulkan, view);
    if (!status)
        return UPK_OK;
    /* What is wrong with the view itself is the better clue. */
    upk_status own = upk_gpu_check_view(view);
    return own ? own : status;
}
