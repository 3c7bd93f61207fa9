/* Runs the frames of a self-test, which the application draws and submits. */
#include "vulkan/picker.h"

#include "gpu/diagnosis.h"

typedef struct vulkan_self_test {
    upk_vulkan *vulkan;
    const upk_vulkan_test *app;
} vulkan_self_test;

/* A failure here is reported through the ticket. */
static void record_probes(const vulkan_self_test *test, const upk_vulkan_frame *frame,
                          const upk_view *view, const upk_vulkan_probe *probes)
{
    const upk_vulkan_test *app = test->app;
    if (test->vulkan->method == UPK_VULKAN_CAPTURE) {
        app->draw(app->user, frame->commands, NULL, probes, UPK_GPU_PROBES);
        upk_vulkan_capture(test->vulkan, frame, view, app->source);
        return;
    }
    for (const upk_vulkan_pass *pass; (pass = upk_vulkan_next_pass(test->vulkan, frame, view));)
        app->draw(app->user, frame->commands, pass, probes, UPK_GPU_PROBES);
}

static upk_status run_vulkan_frame(void *user, const upk_view *view,
                                   const upk_gpu_probe shared[UPK_GPU_PROBES])
{
    const vulkan_self_test *test = user;
    upk_vulkan_probe probes[UPK_GPU_PROBES];
    for (int i = 0; i < UPK_GPU_PROBES; i++) {
        upk_gpu_probe it = shared[i];
        probes[i] = (upk_vulkan_probe){it.id, it.min_x, it.min_y, it.max_x, it.max_y, it.z};
    }
    upk_vulkan_frame frame = {test->app->begin(test->app->user), test->vulkan->finished + 1};
    if (!frame.commands)
        return UPK_NOT_RUN;
    record_probes(test, &frame, view, probes);
    VkResult result = test->app->submit_and_wait(test->app->user, frame.commands);
    if (result)
        return result == VK_ERROR_DEVICE_LOST ? UPK_CONTEXT_LOST : UPK_NOT_RUN;
    upk_vulkan_finished(test->vulkan, frame.number);
    return UPK_OK;
}

static upk_status diagnose_vulkan(upk_vulkan *vulkan, const upk_vulkan_test *app)
{
    bool capture = vulkan->method == UPK_VULKAN_CAPTURE;
    upk_view view = {
        .width = capture ? (int)app->source->ids.extent.width : UPK_GPU_PROBE_VIEW_SIZE,
        .height = capture ? (int)app->source->ids.extent.height : UPK_GPU_PROBE_VIEW_SIZE,
        .clip = app->clip ? app->clip : UPK_CLIP_VULKAN,
        .reversed_z = app->reversed_z,
        .flipped_y = app->flipped_y};
    upk_gpu_trial trial = {.queue = vulkan->queue,
                           .allocator = &vulkan->allocator,
                           .run_frame = run_vulkan_frame,
                           .user = &(vulkan_self_test){vulkan, app},
                           .view = view,
                           .one_word = capture && app->source->encoding == UPK_ENCODING_32,
                           .through = vulkan->api.storage};
    return upk_gpu_diagnose(&trial);
}

upk_status upk_vulkan_self_test_wait(const upk_vulkan_desc *desc, const upk_vulkan_test *test)
{
    if (!desc || !test || !test->begin || !test->draw || !test->submit_and_wait ||
        (desc->method == UPK_VULKAN_CAPTURE && !test->source))
        return UPK_NULL_ARGUMENT;
    upk_vulkan *vulkan;
    upk_status status = upk_vulkan_create(desc, &vulkan);
    if (!status)
        status = diagnose_vulkan(vulkan, test);
    upk_vulkan_destroy(vulkan);
    return status;
}
