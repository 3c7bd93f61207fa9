/* The self-test passes a sound drawing, and names what is wrong with another. */
#include "tests/vulkan/app.h"

typedef enum fault {
    NO_FAULT,
    DRAWS_NOTHING,
    LEAVES_A_BACKGROUND,
    MIRRORS,
    CUTS_IDS,
    SHIFTS_IDS,
    HALVES_DEPTH,
    CANNOT_BEGIN,
    DROPS_THE_FRAME,
    LOSES_THE_DEVICE
} fault;

static VkCommandBuffer begin(void *user)
{
    return *(fault *)user == CANNOT_BEGIN ? NULL : gpu_begin(&app.gpu).commands;
}

static void draw(void *user, VkCommandBuffer commands, const upk_vulkan_pass *pass,
                 const upk_vulkan_probe *probes, size_t count)
{
    fault wrong = *(fault *)user;
    float y_sign = wrong == MIRRORS ? -1 : 1;
    assert_true(count < MAX_QUADS);
    app.drawing.count = wrong == DRAWS_NOTHING ? 0 : count;
    for (size_t i = 0; i < count; i++) {
        upk_vulkan_probe it = probes[i];
        app.quads[i] =
            (quad){(wrong == CUTS_IDS ? it.id & 0xFFFFFF : it.id) + (wrong == SHIFTS_IDS),
                   {it.min_x, y_sign * it.min_y, wrong == HALVES_DEPTH ? it.z / 2 : it.z},
                   {it.max_x - it.min_x},
                   {0, y_sign * (it.max_y - it.min_y)}};
    }
    if (wrong == LEAVES_A_BACKGROUND)
        app.quads[app.drawing.count++] = quad_facing(0x3F000000, 1, 0.9F);
    if (pass)
        app_draw_pass(commands, pass);
    else
        app_draw_frame(commands);
}

static VkResult submit_and_wait(void *user, VkCommandBuffer commands)
{
    fault wrong = *(fault *)user;
    if (wrong == DROPS_THE_FRAME || wrong == LOSES_THE_DEVICE) {
        vkResetCommandBuffer(commands, 0);
        return wrong == LOSES_THE_DEVICE ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
    }
    gpu_submit(&app.gpu, (upk_vulkan_frame){commands, app.gpu.submitted + 1}, VK_NULL_HANDLE);
    gpu_wait(&app.gpu, app.gpu.submitted);
    return app.gpu.failure;
}

/* The pipelines are those of the application's own picker. */
static upk_status self_test(fault wrong)
{
    const upk_view *view = &app.drawing.view;
    app.cull = false;
    app.drawing.to_eye = app.drawing.projection = (matrix){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    upk_vulkan_test test = {begin,       draw,       submit_and_wait,  &wrong,
                            &app.source, view->clip, view->reversed_z, view->flipped_y};
    return upk_vulkan_self_test_wait(&app.desc, &test);
}

TEST(a_sound_drawing_passes_under_each_convention)
{
    for (int i = 0; i < 4; i++) {
        app.drawing.view.clip = i ? UPK_CLIP_D3D : UPK_CLIP_VULKAN;
        app.drawing.view.flipped_y = i == 1 || i == 2;
        app.drawing.view.reversed_z = i % 2;
        app.desc.flip = i == 1 ? UPK_VULKAN_FLIP_VIEWPORT : UPK_VULKAN_FLIP_SHADER;
        app.desc.bottom_up = i == 3;
        app.formats[0] = i % 2 ? VK_FORMAT_R32_UINT : VK_FORMAT_R32G32_UINT;
        EACH_METHOD (method) {
            app.desc.through = method == UPK_VULKAN_PASS && i < 2;
            app_start(method);
            assert_ok(self_test(NO_FAULT));
        }
    }
}

TEST(each_fault_of_a_drawing_is_named)
{
    EACH_METHOD (method) {
        app_start(method);
        assert_status(self_test(DRAWS_NOTHING), UPK_NOTHING_DRAWN);
        assert_status(self_test(LEAVES_A_BACKGROUND), UPK_WRONG_CLEAR);
        assert_status(self_test(MIRRORS), UPK_FLIPPED_Y);
        assert_status(self_test(CUTS_IDS), UPK_TOO_FEW_BITS);
        assert_status(self_test(SHIFTS_IDS), UPK_WRONG_ID);
        assert_status(self_test(HALVES_DEPTH), UPK_WRONG_DEPTH);
    }
    app.source.ids.samples = VK_SAMPLE_COUNT_4_BIT;
    assert_status(self_test(NO_FAULT), UPK_SOURCE_MULTISAMPLED);

    app.desc.through = app.never_stores = true;
    app_start(UPK_VULKAN_PASS);
    assert_status(self_test(NO_FAULT), UPK_NOT_STORED);
}

TEST(a_frame_that_does_not_run_is_no_fault_of_the_drawing)
{
    app_start(UPK_VULKAN_PASS);
    assert_status(self_test(CANNOT_BEGIN), UPK_NOT_RUN);
    assert_status(self_test(DROPS_THE_FRAME), UPK_NOT_RUN);
    assert_status(self_test(LOSES_THE_DEVICE), UPK_CONTEXT_LOST);
}

TEST(a_test_that_lacks_a_part_is_refused)
{
    upk_vulkan_test test = {begin, draw};
    assert_status(upk_vulkan_self_test_wait(&app.desc, NULL), UPK_NULL_ARGUMENT);
    assert_status(upk_vulkan_self_test_wait(&app.desc, &test), UPK_NULL_ARGUMENT);
    test.submit_and_wait = submit_and_wait;
    assert_status(upk_vulkan_self_test_wait(NULL, &test), UPK_NULL_ARGUMENT);
    app.desc.method = UPK_VULKAN_CAPTURE;
    assert_status(upk_vulkan_self_test_wait(&app.desc, &test), UPK_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        APP_TEST(a_sound_drawing_passes_under_each_convention),
        APP_TEST(each_fault_of_a_drawing_is_named),
        APP_TEST(a_frame_that_does_not_run_is_no_fault_of_the_drawing),
        APP_TEST(a_test_that_lacks_a_part_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
