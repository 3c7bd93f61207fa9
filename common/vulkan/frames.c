#include "common/vulkan/gpu.h"

void gpu_make_frames(gpu_device *gpu, uint32_t queue_family)
{
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, queue_family};
    VkCommandBufferAllocateInfo buffers = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandBufferCount = GPU_FRAMES};
    if (GPU_CREATE(gpu, CommandPool, COMMAND_POOL, &pool, &buffers.commandPool))
        gpu_check(gpu, vkAllocateCommandBuffers(gpu->device, &buffers, gpu->commands));
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    for (int i = 0; i < GPU_FRAMES; i++)
        (void)GPU_CREATE(gpu, Fence, FENCE, &fence, &gpu->fences[i]);
}

static uint64_t finish_frames(gpu_device *gpu, uint64_t last, uint64_t timeout)
{
    while (!gpu->failure && gpu->finished < last) {
        const VkFence *fence = &gpu->fences[(gpu->finished + 1) % GPU_FRAMES];
        VkResult result = timeout ? vkWaitForFences(gpu->device, 1, fence, VK_TRUE, timeout)
                                  : vkGetFenceStatus(gpu->device, *fence);
        if (result == VK_NOT_READY || !gpu_check(gpu, result))
            break;
        gpu_check(gpu, vkResetFences(gpu->device, 1, fence));
        gpu->finished++;
    }
    return gpu->finished;
}

uint64_t gpu_poll(gpu_device *gpu)
{
    return finish_frames(gpu, gpu->submitted, 0);
}

uint64_t gpu_wait(gpu_device *gpu, uint64_t number)
{
    return finish_frames(gpu, number, UINT64_MAX);
}

upk_vulkan_frame gpu_begin(gpu_device *gpu)
{
    uint64_t number = gpu->submitted + 1;
    if (number > GPU_FRAMES)
        gpu_wait(gpu, number - GPU_FRAMES);
    VkCommandBuffer commands = gpu->commands[number % GPU_FRAMES];
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    bool begun = !gpu->failure && gpu_check(gpu, vkBeginCommandBuffer(commands, &info));
    return (upk_vulkan_frame){begun ? commands : NULL, number};
}

void gpu_submit(gpu_device *gpu, upk_vulkan_frame frame, VkSemaphore gate)
{
    const VkPipelineStageFlags held = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkTimelineSemaphoreSubmitInfo value = {VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, NULL,
                                           1, &frame.number};
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO,      gate ? &value : NULL,
                         .waitSemaphoreCount = gate ? 1 : 0, .pWaitSemaphores = &gate,
                         .pWaitDstStageMask = &held,         .commandBufferCount = 1,
                         .pCommandBuffers = &frame.commands};
    if (!gpu->failure && gpu_check(gpu, vkEndCommandBuffer(frame.commands)) &&
        gpu_check(gpu, vkQueueSubmit(gpu->queue, 1, &info, gpu->fences[frame.number % GPU_FRAMES])))
        gpu->submitted = frame.number;
}
