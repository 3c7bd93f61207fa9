#include "tests/vulkan/rig.h"

#include "card_frame.spv.h"
#include "card_log_frame.spv.h"
#include "card_log_pass.spv.h"
#include "card_pass.spv.h"
#include "card_plain_pass.spv.h"
#include "card_vertex.spv.h"
#include "common/drivers.h"

test_rig rig;

static int set_up(unsigned options)
{
    driver = (driver_state){0};
    rig = (test_rig){.formats = {VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_D32_SFLOAT},
                     .projection = orthographic(WIDTH, HEIGHT, 1, 100, UPK_CLIP_VULKAN, false),
                     .view = {WIDTH, HEIGHT, .projection = rig.projection.m, UPK_CLIP_VULKAN}};
    assert_true(drivers_choose_lavapipe());
    const char *problem = gpu_open(&rig.gpu, GPU_VALIDATE | options);
    assert_string_equal(problem ? problem : "", "");
    assert_ok(upk_result_create(NULL, &rig.result));
    rig.layout = gpu_make_layout(&rig.gpu, VK_NULL_HANDLE);
    rig.desc = gpu_picker_desc(&rig.gpu, UPK_VULKAN_PASS);
    rig.desc.filters = true;
    rig.desc.get_proc_address = driver_get_proc_address;
    rig.desc.queue.allocator = ledger_allocator(&rig.books);
    return 0;
}

int rig_set_up(void **state)
{
    (void)state;
    return set_up(0);
}

int rig_set_up_1_3(void **state)
{
    (void)state;
    return set_up(GPU_VULKAN_1_3);
}

static void stop(void)
{
    /* A test that failed may have left frames at the gate. */
    uint64_t opened = UINT64_MAX;
    if (rig.gate)
        vkGetSemaphoreCounterValue(rig.gpu.device, rig.gate, &opened);
    if (opened < rig.gpu.submitted)
        vkSignalSemaphore(rig.gpu.device,
                          &(VkSemaphoreSignalInfo){VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL,
                                                   rig.gate, rig.gpu.submitted});
    rig_finish();
    upk_vulkan_destroy(rig.picker);
    rig.picker = NULL;
}

int rig_tear_down(void **state)
{
    (void)state;
    stop();
    upk_result_destroy(rig.result);
    gpu_close(&rig.gpu);
    assert_int_equal(rig.gpu.failure, VK_SUCCESS);
    assert_int_equal(rig.gpu.complaints, 0);
    assert_int_equal(rig.books.bytes, 0);
    assert_false(driver.asked_to_block);
    return 0;
}

void rig_start(upk_vulkan_method method)
{
    stop();
    rig.desc.method = method;
    assert_ok(upk_vulkan_create(&rig.desc, &rig.picker));
    rig.queue = upk_vulkan_queue(rig.picker);

    /* Culling shows that a pass keeps the winding that the application's own viewport gives. */
    gpu_pipeline_desc desc = {
        GPU_SHADER(card_vertex),
        rig.plain_shader ? GPU_SHADER(card_plain_pass) : GPU_SHADER(card_pass),
        rig.layout,
        upk_vulkan_render_pass(rig.picker),
        .color_count = 2,
        rig.effect == FINE_MESH ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                                : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        .cull = rig.desc.bottom_up ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT,
        .reversed_z = rig.view.reversed_z};
    if (method == UPK_VULKAN_CAPTURE) {
        rig.target = gpu_make_target(&rig.gpu, (VkExtent2D){WIDTH, HEIGHT}, rig.formats, 1);
        rig.source = (upk_vulkan_source){
            rig.target.images[0].facts, rig.target.images[1].facts,
            rig.formats[0] == VK_FORMAT_R32_UINT ? UPK_ENCODING_32 : UPK_ENCODING_64,
            .primitives = rig.formats[0] == VK_FORMAT_R32G32B32A32_UINT};
        desc.fragment = GPU_SHADER(card_frame);
        desc.render_pass = rig.target.render_pass;
        desc.color_count = 1;
    }
    if (rig.effect == LOGARITHMIC)
        desc.fragment =
            method == UPK_VULKAN_PASS ? GPU_SHADER(card_log_pass) : GPU_SHADER(card_log_frame);
    rig.pipeline = gpu_make_pipeline(&rig.gpu, &desc);
    assert_int_equal(rig.gpu.failure, VK_SUCCESS);
}

void rig_add(upk_id id, upk_irect pixels, float distance)
{
    float left = (float)pixels.x - WIDTH / 2.0F, top = HEIGHT / 2.0F - (float)pixels.y;
    rig.cards[rig.card_count++] =
        (card){left, top - (float)pixels.height, left + (float)pixels.width, top, id, -distance};
}

static void draw_cards(VkCommandBuffer commands, upk_id ignored)
{
    bool negates = rig.view.flipped_y && rig.desc.flip == UPK_VULKAN_FLIP_SHADER;
    struct {
        matrix projection;
        card card;
        float eye[2], y_sign;
        int32_t effect;
    } constants = {rig.projection, .eye = {(float)rig.view.origin.x, (float)rig.view.origin.y},
                   negates ? -1 : 1, (int32_t)rig.effect};
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, rig.pipeline);
    for (int i = 0; i < rig.card_count; i++) {
        constants.card = rig.cards[i];
        constants.card.id = constants.card.id == ignored ? UPK_NONE : constants.card.id;
        gpu_push(commands, rig.layout, &constants, sizeof constants);
        vkCmdDraw(commands, rig.effect == FINE_MESH ? 6 * 256 : 4, 1, 0, 0);
    }
}

static void draw_frame(VkCommandBuffer commands)
{
    upk_irect rect = rig.view.viewport.width ? rig.view.viewport : (upk_irect){0, 0, WIDTH, HEIGHT};
    int y = rig.desc.bottom_up ? HEIGHT - rect.y - rect.height : rect.y;
    bool negative = rig.view.flipped_y && rig.desc.flip == UPK_VULKAN_FLIP_VIEWPORT;
    VkViewport viewport = {(float)rect.x, (float)(negative ? y + rect.height : y),
                           (float)rect.width, (float)(negative ? -rect.height : rect.height),
                           .maxDepth = 1};
    gpu_begin_target(commands, &rig.target, rig.view.reversed_z ? 0 : 1);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    draw_cards(commands, UPK_NONE);
    vkCmdEndRenderPass(commands);
}

void rig_record(const upk_vulkan_frame *frame)
{
    if (rig.desc.method == UPK_VULKAN_CAPTURE) {
        draw_frame(frame->commands);
        rig.captured = upk_vulkan_capture(rig.picker, frame, &rig.view, &rig.source);
    } else {
        for (const upk_vulkan_pass *pass;
             (pass = upk_vulkan_next_pass(rig.picker, frame, &rig.view));)
            draw_cards(frame->commands, pass->query->ignore);
    }
    assert_false(driver.unpublished);
}

uint64_t rig_frame(void)
{
    upk_vulkan_frame frame = gpu_begin(&rig.gpu);
    rig_record(&frame);
    gpu_submit(&rig.gpu, frame, rig.gate);
    return frame.number;
}

void rig_finish(void)
{
    upk_vulkan_finished(rig.picker, gpu_wait(&rig.gpu, rig.gpu.submitted));
}

upk_ticket rig_request(upk_query query)
{
    upk_ticket ticket;
    assert_ok(upk_queue_request(rig.queue, &query, &ticket));
    return ticket;
}

const upk_result *rig_poll(void)
{
    assert_ok(upk_queue_poll(rig.queue, rig.result));
    return rig.result;
}

const upk_result *rig_ask(upk_query query)
{
    rig_request(query);
    rig_frame();
    rig_finish();
    return rig_poll();
}
