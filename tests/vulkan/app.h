/* A small application under the validation layers, which draws quads. It runs on lavapipe, unless
 * VK_DRIVER_FILES names another driver. If UPK_TEST_DEVICE is set, the device's name must hold it.
 */
#ifndef TESTS_VULKAN_APP_H
#define TESTS_VULKAN_APP_H

#include "common/vulkan/gpu.h"
#include "tests/conformance/drawing.h"
#include "tests/vulkan/driver.h"

enum {
    WIDTH = 160,
    HEIGHT = 100,
    MAX_QUADS = 8
};

#define EACH_METHOD(method)                                                                        \
    for (upk_vulkan_method method = UPK_VULKAN_PASS; (method) <= UPK_VULKAN_CAPTURE; (method)++)

typedef struct test_app {
    gpu_device gpu;
    ledger books;
    upk_result *result;
    VkPipelineLayout layout;

    /* What app_start goes by. */
    upk_vulkan_desc desc;
    VkFormat formats[2]; /* of ids and depth */
    bool plain_shader;   /* the shaders leave UPK_PRIMITIVES undefined, as some devices need */
    bool never_stores;   /* and UPK_STORAGE_SET, even with `through` */
    shader_effect effect;
    bool cull;

    /* At first the camera is orthographic, looks down -z, and has a pixel for each world unit. */
    drawing drawing;
    quad quads[MAX_QUADS];

    upk_vulkan *picker;
    upk_queue *queue;
    gpu_target target;
    upk_vulkan_source source;
    /* Made when first needed: for the target or a pass, by reversed_z, and by a quad's state. */
    VkPipeline pipelines[2][2][DEPTH_USES][STENCIL_USES];
    VkSemaphore gate;    /* frames wait for it, unless it is null */
    upk_status captured; /* what the latest capture returned */
} test_app;

extern test_app app;

/* The tear-down fails if the layers said anything, or if anything leaked. */
int app_set_up(void **state);
int app_set_up_1_3(void **state);
int app_tear_down(void **state);

#define APP_TEST(name) cmocka_unit_test_setup_teardown(name, app_set_up, app_tear_down)

bool app_has_depth_format(VkFormat format);

/* Makes a new picker, and for a capture a target. */
void app_start(upk_vulkan_method method);

/* Finishes all frames, and destroys the picker. */
void app_stop(void);

/* Gives the target and the source the size of the view. */
void app_make_target(void);

/* Adds a quad that covers these pixels for the first camera. */
void app_add(upk_id id, upk_irect pixels, float distance);

/* Draws the quads in a pass. */
void app_draw_pass(VkCommandBuffer commands, const upk_vulkan_pass *pass);

/* Draws the quads to the target. */
void app_draw_frame(VkCommandBuffer commands);

/* Records the picker's part of a frame, and for a capture draws the quads first. */
void app_record(const upk_vulkan_frame *frame);

/* Records and submits a frame, and returns its number. */
uint64_t app_frame(void);

/* Records a frame that never runs, as after an out-of-date swapchain, or on a lost device whose
 * fences still signal. Another then takes its number. */
void app_drop_frame(void);

/* Waits for all frames, and says so. */
void app_finish(void);

static inline upk_query everything(void)
{
    return (upk_query){UPK_SHAPE_RECT, {-9, -9}, {9999, 9999}};
}

#include "tests/support/asking.h"

#endif
