/* Checks its own drawing with the self-test, then lists a stack of cards under a click, on Vulkan.
 * The gpu_ calls stand for your renderer. */
#include <underpick/vulkan.h>

#include "card_fragment.spv.h"
#include "card_vertex.spv.h"
#include "common/vulkan/gpu.h"

#include <stdio.h>
#include <string.h>

/* As the vertex shader has it. */
typedef struct card {
    upk_id id;
    float from[2], to[2], z;
} card;

typedef struct renderer {
    gpu_device gpu;
    upk_vulkan_frame frame;
    VkPipelineLayout layout;
    VkPipeline ids;
    upk_vulkan *picker;
    upk_result *result;
} renderer;

static void make_pipeline(renderer *self)
{
    self->layout = gpu_make_layout(&self->gpu, upk_vulkan_storage_layout(self->picker));
    gpu_pipeline_desc desc = {GPU_SHADER(card_vertex),
                              GPU_SHADER(card_fragment),
                              self->layout,
                              .render_pass = upk_vulkan_render_pass(self->picker),
                              .color_count = UPK_VULKAN_COLOR_ATTACHMENTS,
                              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    self->ids = gpu_make_pipeline(&self->gpu, &desc);
}

static void bind_ids(const renderer *self, VkCommandBuffer commands, const upk_vulkan_pass *pass)
{
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->ids);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->layout, 0, 1,
                            &pass->storage, 0, NULL);
}

static void draw_card(const renderer *self, VkCommandBuffer commands, card it)
{
    gpu_push(commands, self->layout, &it, sizeof it);
    vkCmdDraw(commands, 4, 1, 0, 0);
}

static VkCommandBuffer begin(void *user)
{
    renderer *self = user;
    self->frame = gpu_begin(&self->gpu);
    return self->frame.commands;
}

static void draw_probes(void *user, VkCommandBuffer commands, const upk_vulkan_pass *pass,
                        const upk_vulkan_probe *probes, size_t count)
{
    bind_ids(user, commands, pass);
    for (const upk_vulkan_probe *p = probes; p < probes + count; p++)
        draw_card(user, commands, (card){p->id, {p->min_x, p->min_y}, {p->max_x, p->max_y}, p->z});
}

static VkResult submit_and_wait(void *user, VkCommandBuffer commands)
{
    (void)commands;
    renderer *self = user;
    gpu_submit(&self->gpu, self->frame, VK_NULL_HANDLE);
    gpu_wait(&self->gpu, self->frame.number);
    return self->gpu.failure;
}

/* Whether all three cards are found, from front to back. */
static bool list_cards(renderer *self)
{
    static const card cards[] = {
        {2, {-1, -1}, {1, 1}, 0.5F}, {1, {-1, -1}, {1, 1}, 0.25F}, {3, {-1, -1}, {1, 1}, 0.75F}};
    gpu_device *gpu = &self->gpu;
    upk_view view = {.width = 640, .height = 480};
    upk_queue *queue = upk_vulkan_queue(self->picker);
    upk_queue_request(queue, &(upk_query){.at = {320, 240}, .through = true}, NULL);

    while (!gpu->failure && upk_queue_poll(queue, self->result) == UPK_NOT_YET) {
        upk_vulkan_frame frame = gpu_begin(gpu);
        for (const upk_vulkan_pass *pass;
             (pass = upk_vulkan_next_pass(self->picker, &frame, &view));) {
            bind_ids(self, frame.commands, pass);
            for (int i = 0; i < 3; i++)
                draw_card(self, frame.commands, cards[i]);
        }
        gpu_submit(gpu, frame, VK_NULL_HANDLE);
        upk_vulkan_finished(self->picker, gpu_poll(gpu));
    }
    bool right = upk_result_count(self->result) == 3;
    for (size_t rank = 0; rank < upk_result_count(self->result); rank++) {
        upk_id id = upk_result_hit(self->result, rank)->id;
        printf("card %u\n", (unsigned)id);
        right &= id == rank + 1;
    }
    return right;
}

static bool run(renderer *self)
{
    upk_vulkan_desc desc = gpu_picker_desc(&self->gpu, UPK_VULKAN_PASS);
    desc.through = true;
    upk_status status = upk_vulkan_create(&desc, &self->picker);
    if (!status)
        status = upk_result_create(NULL, &self->result);
    if (!status) {
        make_pipeline(self);
        upk_vulkan_test test = {begin, draw_probes, submit_and_wait, .user = self};
        status = upk_vulkan_self_test_wait(&desc, &test);
    }
    if (status)
        fprintf(stderr, "%s\n", upk_status_text(status));
    bool right = !status && list_cards(self);

    vkDeviceWaitIdle(self->gpu.device);
    upk_vulkan_destroy(self->picker);
    upk_result_destroy(self->result);
    return right;
}

int main(int argc, char **argv)
{
    renderer self = {0};
    bool validate = argc > 1 && !strcmp(argv[1], "--validate");
    const char *problem = gpu_open(&self.gpu, validate ? GPU_VALIDATE : 0);
    if (problem)
        fprintf(stderr, "%s\n", problem);
    bool right = !problem && run(&self);
    gpu_close(&self.gpu);
    return !right || self.gpu.complaints;
}
