/* The method `vulkan` for models, and its self-test. */
#include "method.h"
#include "vulkan/examine.h"
#include "vulkan/meshes.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct vulkan_picker {
    gpu_device gpu;
    upk_vulkan *vulkan;
    vulkan_meshes meshes;
} vulkan_picker;

static bool run_frame(void *state, const upk_view *gl_view, upk_result *result, failure *why)
{
    vulkan_picker *self = state;
    float projection[16];
    gpu_convert_projection(gl_view->projection, projection);
    upk_view view = *gl_view;
    view.projection = projection;
    view.clip = UPK_CLIP_VULKAN;

    upk_vulkan_frame frame = gpu_begin(&self->gpu);
    for (const upk_vulkan_pass *pass; (pass = upk_vulkan_next_pass(self->vulkan, &frame, &view));)
        vulkan_meshes_draw(&self->meshes, frame.commands, &view, pass);
    gpu_submit(&self->gpu, frame, VK_NULL_HANDLE);
    upk_vulkan_finished(self->vulkan, gpu_wait(&self->gpu, self->gpu.submitted));
    if (self->gpu.failure)
        return FAIL(why, BAD_FILE, "the Vulkan device failed (VkResult %d)", self->gpu.failure);
    upk_status status = upk_queue_poll(upk_vulkan_queue(self->vulkan), result);
    return method_succeeded(status ? status : upk_result_ending(result)->cause, why);
}

static bool answer(void *state, const upk_view *view, const upk_query *query, upk_result *result,
                   failure *why)
{
    vulkan_picker *self = state;
    return method_succeeded(upk_queue_request(upk_vulkan_queue(self->vulkan), query, NULL), why) &&
           run_frame(self, view, result, why);
}

static bool scan(void *state, const upk_view *view, upk_result *scratch, upk_id *ids, failure *why)
{
    vulkan_picker *self = state;
    return method_scan_tiles(upk_vulkan_queue(self->vulkan), run_frame, self, view, scratch, ids,
                             why);
}

static bool load_model(vulkan_picker *self, const tool_model *model, failure *why)
{
    vulkan_meshes_clear(&self->meshes);
    return vulkan_meshes_create(&self->meshes, &self->gpu, model,
                                upk_vulkan_render_pass(self->vulkan), why);
}

/* Two triangles over the top half of a view, under an id that needs all its bits. A driver that
 * draws ids wrongly would otherwise give misses, in silence. */
static bool test_driver(vulkan_picker *self, failure *why)
{
    const upk_id id = 0xFEDCBA9876543210;
    float corners[] = {-1, 0, 0, 1, 0, 0, 1, 1, 0, -1, 1, 0}, identity[16];
    model_mesh mesh = {3,
                       4,
                       2,
                       corners,
                       .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                       .bounds = {{-1, 0, 0}, {1, 1, 0}}};
    model_part part = {id, .to_world = matrix_identity()};
    tool_model model = {.parts = &part, &mesh, .part_count = 1, 1, .bounds = mesh.bounds};
    matrix_narrow(matrix_identity(), identity);
    upk_view view = {16, 16, .view_matrix = identity, identity, UPK_CLIP_GL};

    upk_result *result = NULL;
    bool ran = method_succeeded(upk_result_create(NULL, &result), why) &&
               load_model(self, &model, why) &&
               answer(self, &view, &(upk_query){.at = {1, 1}}, result, why);
    const upk_hit *hit = ran ? upk_result_hit(result, 0) : NULL;
    upk_status fault = UPK_OK;
    if (!hit || hit->id != id)
        fault = hit ? UPK_WRONG_ID : UPK_NOTHING_DRAWN;
    else if (self->gpu.primitives && hit->primitive != 1)
        fault = UPK_WRONG_PRIMITIVE;
    upk_result_destroy(result);
    return ran && method_succeeded(fault, why);
}

static bool open_device(vulkan_picker *self, failure *why)
{
    const char *problem = gpu_open(&self->gpu, 0);
    if (problem)
        return FAIL(why, BAD_FILE, "this method needs Vulkan 1.1, but %s", problem);
    upk_vulkan_desc desc = gpu_picker_desc(&self->gpu, UPK_VULKAN_PASS);
    desc.queue.reach = METHOD_REACH;
    return method_succeeded(upk_vulkan_create(&desc, &self->vulkan), why) && test_driver(self, why);
}

static void close_picker(void *state)
{
    vulkan_picker *self = state;
    vulkan_meshes_clear(&self->meshes);
    upk_vulkan_destroy(self->vulkan);
    gpu_close(&self->gpu);
    free(self);
}

static void *open_picker(const method_desc *desc, failure *why)
{
    vulkan_picker *self = allocate(1, sizeof *self);
    if (open_device(self, why) && load_model(self, &desc->document->model, why))
        return self;
    close_picker(self);
    return NULL;
}

bool vulkan_examine(vulkan_facts *facts, failure *why)
{
    vulkan_picker *self = allocate(1, sizeof *self);
    bool works = open_device(self, why);
    const VkPhysicalDeviceProperties *device = &self->gpu.properties;
    if (self->gpu.physical)
        snprintf(facts->device, sizeof facts->device, "%s, Vulkan %u.%u", device->deviceName,
                 VK_API_VERSION_MAJOR(device->apiVersion),
                 VK_API_VERSION_MINOR(device->apiVersion));
    facts->primitives = self->gpu.primitives;
    close_picker(self);
    return works;
}

const tool_method model_vulkan_method = {.name = "vulkan",
                                         .kind = DOCUMENT_MODEL,
                                         .open = open_picker,
                                         .close = close_picker,
                                         .answer = answer,
                                         .scan = scan};
