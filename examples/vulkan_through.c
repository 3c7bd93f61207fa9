/* Checks its own drawing with the self-test, then lists a stack of cards under a click and along
 * a ray, on Vulkan. The gpu_ calls stand for your renderer. */
#include <underpick/vulkan.h>

#include "camera.h"
#include "card_fragment.spv.h"
#include "card_vertex.spv.h"
#include "expect.h"
#include "vulkan_main.h"

#include <stdio.h>

typedef struct card {
    upk_id id;
    float from[2], to[2], z;
} card;

typedef struct renderer {
    gpu_device *gpu;
    upk_vulkan_frame frame;
    VkPipelineLayout layout;
    VkPipeline ids;
    upk_vulkan *picker;
    upk_result *result;
} renderer;

static void make_pipeline(renderer *self)
{
    self->layout = gpu_make_layout(self->gpu, upk_vulkan_storage_layout(self->picker));
    gpu_pipeline_desc desc = {.vertex = GPU_SHADER(card_vertex),
                              .fragment = GPU_SHADER(card_fragment),
                              .layout = self->layout,
                              .render_pass = upk_vulkan_render_pass(self->picker),
                              .color_count = UPK_VULKAN_COLOR_ATTACHMENTS,
                              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    self->ids = gpu_make_pipeline(self->gpu, &desc);
}

static void bind_ids(const renderer *self, VkCommandBuffer commands, const upk_vulkan_pass *pass)
{
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->ids);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->layout, 0, 1,
                            &pass->storage, 0, NULL);
}

static void draw_card(const renderer *self, VkCommandBuffer commands, const float transform[16],
                      card it)
{
    struct {
        float transform[16];
        card card;
    } constants = {.card = it};
    memcpy(constants.transform, transform, sizeof constants.transform);
    gpu_push(commands, self->layout, &constants, sizeof constants);
    vkCmdDraw(commands, 4, 1, 0, 0);
}

static VkCommandBuffer begin(void *user)
{
    renderer *self = user;
    self->frame = gpu_begin(self->gpu);
    return self->frame.commands;
}

static void draw_probes(void *user, VkCommandBuffer commands, const upk_vulkan_pass *pass,
                        const upk_vulkan_probe *probes, size_t count)
{
    bind_ids(user, commands, pass);
    for (const upk_vulkan_probe *p = probes; p < probes + count; p++) {
        card it = {
            .id = p->id, .from = {p->min_x, p->min_y}, .to = {p->max_x, p->max_y}, .z = p->z};
        draw_card(user, commands, identity, it);
    }
}

static VkResult submit_and_wait(void *user, VkCommandBuffer commands)
{
    (void)commands;
    renderer *self = user;
    gpu_submit(self->gpu, self->frame, VK_NULL_HANDLE);
    gpu_wait(self->gpu, self->frame.number);
    return self->gpu->failure;
}

static void draw_cards(const renderer *self, VkCommandBuffer commands, const upk_vulkan_pass *pass)
{
    static const card cards[] = {{.id = 2, .from = {-1, -1}, .to = {1, 1}, .z = 0.5F},
                                 {.id = 1, .from = {-1, -1}, .to = {1, 1}, .z = 0.25F},
                                 {.id = 3, .from = {-1, -1}, .to = {1, 1}, .z = 0.75F}};
    float transform[16];
    view_projection_of(pass->view, transform);
    bind_ids(self, commands, pass);
    for (int i = 0; i < 3; i++) {
        card it = cards[i];
        it.id = upk_query_role(pass->query, it.id, 0);
        if (it.id != UPK_NONE)
            draw_card(self, commands, transform, it);
    }
}

/* Whether a query finds just these cards, in this order. Each digit is an id. */
static bool finds(renderer *self, upk_query query, const char *wanted)
{
    gpu_device *gpu = self->gpu;
    upk_view view = PLAIN_VIEW(UPK_CLIP_VULKAN);
    upk_queue *queue = upk_vulkan_queue(self->picker);
    check(upk_queue_request(queue, &query, NULL));

    while (!gpu->failure && upk_queue_poll(queue, self->result) == UPK_NOT_YET) {
        upk_vulkan_frame frame = gpu_begin(gpu);
        for (const upk_vulkan_pass *pass;
             (pass = upk_vulkan_next_pass(self->picker, &frame, &view));)
            draw_cards(self, frame.commands, pass);
        gpu_submit(gpu, frame, VK_NULL_HANDLE);
        upk_vulkan_finished(self->picker, gpu_poll(gpu));
    }
    char found[4] = "";
    for (size_t rank = 0; rank < 3 && rank < upk_result_count(self->result); rank++)
        found[rank] = (char)('0' + upk_result_hit(self->result, rank)->id);
    printf("cards: %s\n", found);
    return upk_result_count(self->result) == strlen(wanted) && !strcmp(found, wanted);
}

static bool run(gpu_device *gpu)
{
    renderer self = {.gpu = gpu};
    upk_vulkan_desc desc = gpu_picker_desc(gpu, UPK_VULKAN_PASS);
    desc.through = desc.roles = desc.rays = true;
    check(upk_vulkan_create(&desc, &self.picker));
    check(upk_result_create(NULL, &self.result));
    make_pipeline(&self);

    upk_vulkan_test test = {
        .begin = begin, .draw = draw_probes, .submit_and_wait = submit_and_wait, .user = &self};
    check(upk_vulkan_self_test_wait(&desc, &test));
    upk_query click = {.at = {320, 240}, .through = true};
    upk_query from_behind = {.shape = UPK_SHAPE_RAY,
                             .ray = {.origin = {0, 0, 3}, .direction = {0, 0, -1}, .range = 10},
                             .through = true,
                             .ignore = 2};
    bool right = finds(&self, click, "123") && finds(&self, from_behind, "31");

    vkDeviceWaitIdle(gpu->device);
    upk_vulkan_destroy(self.picker);
    upk_result_destroy(self.result);
    return right;
}

int main(int argc, char **argv)
{
    return vulkan_main(argc, argv, 0, run);
}
