#include "tests/vulkan/app.h"

#include "common/drivers.h"
#include "quad_frame.spv.h"
#include "quad_log_frame.spv.h"
#include "quad_log_pass.spv.h"
#include "quad_log_storing.spv.h"
#include "quad_pass.spv.h"
#include "quad_plain_frame.spv.h"
#include "quad_plain_pass.spv.h"
#include "quad_plain_storing.spv.h"
#include "quad_storing.spv.h"
#include "quad_vertex.spv.h"
#include "tests/vulkan/quad.h"

test_app app;

static int set_up(unsigned options)
{
    driver = (driver_state){0};
    app = (test_app){.formats = {VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_D32_SFLOAT}, .cull = true};
    drawing_init(&app.drawing, UPK_CLIP_VULKAN);
    app.drawing.projection = orthographic(WIDTH, HEIGHT, 1, 100, UPK_CLIP_VULKAN, false);
    app.drawing.view.width = WIDTH;
    app.drawing.view.height = HEIGHT;
    app.drawing.quads = app.quads;
    assert_true(getenv("VK_DRIVER_FILES") || drivers_choose_lavapipe());
    const char *problem = gpu_open(&app.gpu, GPU_VALIDATE | options);
    assert_string_equal(problem ? problem : "", "");
    const char *device = getenv("UPK_TEST_DEVICE");
    assert_non_null(strstr(app.gpu.properties.deviceName, device ? device : ""));
    assert_ok(upk_result_create(NULL, &app.result));
    app.plain_shader = !app.gpu.primitives;
    app.desc = gpu_picker_desc(&app.gpu, UPK_VULKAN_PASS);
    app.desc.filters = true;
    app.desc.get_proc_address = driver_get_proc_address;
    app.desc.queue.allocator = ledger_allocator(&app.books);
    return 0;
}

int app_set_up(void **state)
{
    (void)state;
    return set_up(0);
}

int app_set_up_1_3(void **state)
{
    (void)state;
    return set_up(GPU_VULKAN_1_3);
}

void app_stop(void)
{
    /* A test that failed may have left frames at the gate. */
    uint64_t opened = UINT64_MAX;
    if (app.gate)
        vkGetSemaphoreCounterValue(app.gpu.device, app.gate, &opened);
    if (opened < app.gpu.submitted)
        vkSignalSemaphore(app.gpu.device,
                          &(VkSemaphoreSignalInfo){VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL,
                                                   app.gate, app.gpu.submitted});
    app_finish();
    upk_vulkan_destroy(app.picker);
    app.picker = NULL;
}

int app_tear_down(void **state)
{
    (void)state;
    app_stop();
    upk_result_destroy(app.result);
    gpu_close(&app.gpu);
    assert_int_equal(app.gpu.failure, VK_SUCCESS);
    assert_int_equal(app.gpu.complaints, 0);
    assert_int_equal(app.books.bytes, 0);
    assert_false(driver.asked_to_block);
    return 0;
}

bool app_has_depth_format(VkFormat format)
{
    VkFormatProperties offered;
    vkGetPhysicalDeviceFormatProperties(app.gpu.physical, format, &offered);
    return offered.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
}

void app_make_target(void)
{
    bool primitives = app.formats[0] == VK_FORMAT_R32G32B32A32_UINT && !app.plain_shader &&
                      app.effect != LOGARITHMIC;
    VkExtent2D extent = {(uint32_t)app.drawing.view.width, (uint32_t)app.drawing.view.height};
    app.target = gpu_make_target(&app.gpu, extent, app.formats, 1);
    app.source = (upk_vulkan_source){app.target.images[0].facts, app.target.images[1].facts,
                                     app.formats[0] == VK_FORMAT_R32_UINT ? UPK_ENCODING_32
                                                                          : UPK_ENCODING_64,
                                     .primitives = primitives};
}

void app_start(upk_vulkan_method method)
{
    app_stop();
    app.desc.method = method;
    assert_ok(upk_vulkan_create(&app.desc, &app.picker));
    app.queue = upk_vulkan_queue(app.picker);
    app.layout = gpu_make_layout(&app.gpu, upk_vulkan_storage_layout(app.picker));
    memset(app.pipelines, 0, sizeof app.pipelines);
    if (method == UPK_VULKAN_CAPTURE)
        app_make_target();
    assert_int_equal(app.gpu.failure, VK_SUCCESS);
}

void app_add(upk_id id, upk_irect pixels, float distance)
{
    app.quads[app.drawing.count++] = quad_on_pixels(&app.drawing, id, pixels, -distance);
}

static gpu_shader fragment_shader(bool in_pass)
{
    if (in_pass && app.desc.through && !app.never_stores) {
        if (app.effect == LOGARITHMIC)
            return GPU_SHADER(quad_log_storing);
        return app.plain_shader ? GPU_SHADER(quad_plain_storing) : GPU_SHADER(quad_storing);
    }
    if (app.effect == LOGARITHMIC)
        return in_pass ? GPU_SHADER(quad_log_pass) : GPU_SHADER(quad_log_frame);
    if (!in_pass)
        return app.plain_shader ? GPU_SHADER(quad_plain_frame) : GPU_SHADER(quad_frame);
    return app.plain_shader ? GPU_SHADER(quad_plain_pass) : GPU_SHADER(quad_pass);
}

static VkPipelineDepthStencilStateCreateInfo depth_and_stencil(quad_state how)
{
    bool reversed = app.drawing.view.reversed_z, masks = how.stencil == STENCIL_MASK;
    VkCompareOp compare = reversed ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL;
    if (how.depth == DEPTH_STRICT)
        compare = reversed ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS;
    VkStencilOpState stencil = {.passOp = masks ? VK_STENCIL_OP_REPLACE : VK_STENCIL_OP_KEEP,
                                .compareOp = masks ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_EQUAL,
                                .compareMask = 0xFF,
                                .writeMask = 0xFF,
                                .reference = how.stencil != STENCIL_OUTSIDE};
    return (VkPipelineDepthStencilStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = how.depth != DEPTH_OFF,
        .depthWriteEnable = how.depth != DEPTH_READ_ONLY && !masks,
        .depthCompareOp = how.depth == DEPTH_ALWAYS ? VK_COMPARE_OP_ALWAYS : compare,
        .stencilTestEnable = how.stencil != STENCIL_OFF,
        .front = stencil,
        .back = stencil};
}

static VkPipeline make_pipeline(bool in_pass, quad_state how)
{
    VkPipelineDepthStencilStateCreateInfo tests = depth_and_stencil(how);
    /* Culling shows that a pass keeps the winding that the application's own viewport gives. */
    VkCullModeFlags back = app.desc.bottom_up ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT;
    gpu_pipeline_desc desc = {GPU_SHADER(quad_vertex),
                              fragment_shader(in_pass),
                              app.layout,
                              in_pass ? upk_vulkan_render_pass(app.picker) : app.target.render_pass,
                              in_pass ? UPK_VULKAN_COLOR_ATTACHMENTS : 1,
                              VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                              .cull = app.cull ? back : VK_CULL_MODE_NONE,
                              .depth_stencil = &tests,
                              .no_color = how.stencil == STENCIL_MASK};
    VkPipeline pipeline = gpu_make_pipeline(&app.gpu, &desc);
    assert_int_equal(app.gpu.failure, VK_SUCCESS);
    return pipeline;
}

static void push_quad(VkCommandBuffer commands, const quad *it, const upk_vulkan_pass *pass)
{
    quad_constants constants = constants_of(it, view_projection_of(&app.drawing), app.effect);
    if (app.drawing.view.flipped_y && app.desc.flip == UPK_VULKAN_FLIP_SHADER)
        constants.y_sign = -1;
    if (pass)
        constants.offset = pass->offset;
    if (pass && it->id == pass->query->ignore)
        constants.id = UPK_NONE;
    gpu_push(commands, app.layout, &constants, sizeof constants);
}

static VkViewport frame_viewport(void)
{
    const upk_view *view = &app.drawing.view;
    VkExtent2D size = app.target.images[0].facts.extent;
    upk_irect rect = view->viewport.width ? view->viewport
                                          : (upk_irect){0, 0, (int)size.width, (int)size.height};
    int y = app.desc.bottom_up ? (int)size.height - rect.y - rect.height : rect.y;
    bool negative = view->flipped_y && app.desc.flip == UPK_VULKAN_FLIP_VIEWPORT;
    return (VkViewport){(float)rect.x, (float)(negative ? y + rect.height : y), (float)rect.width,
                        (float)(negative ? -rect.height : rect.height), .maxDepth = 1};
}

static void clear_within(VkCommandBuffer commands, VkImageAspectFlags aspect, VkRect2D rect)
{
    VkClearAttachment what = {aspect,
                              .clearValue.depthStencil = {app.drawing.view.reversed_z ? 0 : 1}};
    if (rect.extent.width && rect.extent.height)
        vkCmdClearAttachments(commands, 1, &what, 1, &(VkClearRect){rect, 0, 1});
}

static VkRect2D scissor_of(upk_irect rect, const upk_vulkan_pass *pass)
{
    VkExtent2D size = app.target.images[0].facts.extent;
    if (!rect.width)
        return pass ? pass->scissor : (VkRect2D){.extent = size};
    if (pass)
        return upk_vulkan_move_scissor(
            pass, (VkRect2D){{rect.x, rect.y}, {(uint32_t)rect.width, (uint32_t)rect.height}});
    VkOffset2D from = {(int)fmax(rect.x, 0), (int)fmax(rect.y, 0)};
    return (VkRect2D){from,
                      {(uint32_t)fdim(fmin(rect.x + rect.width, size.width), from.x),
                       (uint32_t)fdim(fmin(rect.y + rect.height, size.height), from.y)}};
}

static void set_dynamic_state(VkCommandBuffer commands, quad_state how, const upk_vulkan_pass *pass)
{
    VkViewport viewport = pass ? pass->viewport : frame_viewport();
    if (how.depth == DEPTH_SQUEEZED && app.drawing.view.reversed_z)
        viewport.minDepth = 0.99F;
    else if (how.depth == DEPTH_SQUEEZED)
        viewport.maxDepth = 0.01F;
    VkRect2D scissor = scissor_of(how.scissor, pass);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    if (how.depth == DEPTH_CLEARED)
        clear_within(commands, VK_IMAGE_ASPECT_DEPTH_BIT, scissor);
}

/* `pass` is NULL for the application's own target. */
static void draw_quads(VkCommandBuffer commands, const upk_vulkan_pass *pass)
{
    for (size_t i = 0; i < app.drawing.count; i++) {
        quad_state how = app.drawing.quads[i].state;
        VkPipeline *pipeline =
            &app.pipelines[pass != NULL][app.drawing.view.reversed_z][how.depth][how.stencil];
        if (!*pipeline)
            *pipeline = make_pipeline(pass, how);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline);
        if (app.effect == WITH_STATE)
            set_dynamic_state(commands, how, pass);
        push_quad(commands, &app.drawing.quads[i], pass);
        vkCmdDraw(commands, app.effect == FINE_MESH ? 6 * 256 : 6, 1, 0, 0);
    }
}

/* A picker without `rays` gets the frame's own matrices, as from a program that knows no others. */
void app_draw_pass(VkCommandBuffer commands, const upk_vulkan_pass *pass)
{
    drawing frame = app.drawing;
    if (app.desc.rays)
        drawing_for_pass(&app.drawing, &frame, pass->view, pass->query);
    if (pass->storage)
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, app.layout, 0, 1,
                                &pass->storage, 0, NULL);
    draw_quads(commands, pass);
    driver.stored |= pass->query->through;
    app.drawing = frame;
}

void app_draw_frame(VkCommandBuffer commands)
{
    VkViewport viewport = frame_viewport();
    gpu_begin_target(commands, &app.target, app.drawing.view.reversed_z ? 0 : 1);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    if (app.effect == WITH_STATE)
        clear_within(commands, VK_IMAGE_ASPECT_STENCIL_BIT, scissor_of((upk_irect){0}, NULL));
    draw_quads(commands, NULL);
    vkCmdEndRenderPass(commands);
}

void app_record(const upk_vulkan_frame *frame)
{
    if (app.desc.method == UPK_VULKAN_CAPTURE) {
        app_draw_frame(frame->commands);
        app.captured = upk_vulkan_capture(app.picker, frame, &app.drawing.view, &app.source);
    } else {
        for (const upk_vulkan_pass *pass;
             (pass = upk_vulkan_next_pass(app.picker, frame, &app.drawing.view));)
            app_draw_pass(frame->commands, pass);
    }
    assert_false(driver.unpublished || driver.stored);
}

uint64_t app_frame(void)
{
    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    app_record(&frame);
    gpu_submit(&app.gpu, frame, app.gate);
    return frame.number;
}

void app_drop_frame(void)
{
    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    app_record(&frame);
    vkResetCommandBuffer(frame.commands, 0);
    app_frame();
}

void app_finish(void)
{
    upk_vulkan_finished(app.picker, gpu_wait(&app.gpu, app.gpu.submitted));
}
