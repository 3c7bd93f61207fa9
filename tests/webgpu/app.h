/* A small WebGPU application on lavapipe, which draws quads. */
#ifndef TESTS_WEBGPU_APP_H
#define TESTS_WEBGPU_APP_H

#include "common/webgpu/device.h"
#include "tests/conformance/drawing.h"
#include "tests/webgpu/driver.h"

#define EACH_METHOD(method)                                                                        \
    for (upk_webgpu_method method = UPK_WEBGPU_PASS; (method) <= UPK_WEBGPU_CAPTURE; (method)++)

typedef struct test_app {
    ledger books;
    upk_result *result;

    /* What app_start goes by. The frame has the same depth format as a pass. */
    upk_webgpu_desc desc;
    WGPUTextureFormat id_format;
    shader_effect effect;
    bool cull, pairs;

    /* At first the camera is orthographic, looks down -z, and has a pixel for each world unit. Quad
     * 7 is 5 away, on the pixels from (10, 10) up to (30, 20). */
    drawing drawing;
    quad first;

    upk_webgpu *picker;
    upk_queue *queue;
    upk_webgpu_source source;
    /* Made when first needed: for the frame or a pass, by reversed_z, and by a quad's state. The
     * extra use of depth clears it. */
    WGPURenderPipeline pipelines[2][2][DEPTH_USES + 1][STENCIL_USES];
} test_app;

extern webgpu_device gpu; /* one for all tests */
extern test_app app;

/* The tear-down fails if validation said anything, or if anything leaked. */
int app_set_up(void **state);
int app_tear_down(void **state);

/* Makes a new picker. */
void app_start(upk_webgpu_method method);
void app_stop(void);

/* For a test that has destroyed it. */
void app_replace_device(void);

/* Draws the quads to the source's textures, which it first gives the size of the view. */
void app_draw_frame(WGPUCommandEncoder commands);

/* Records the picker's part of a frame, and for a capture draws the quads first. */
WGPUCommandEncoder app_record(void);

/* Submits it, and says so. */
void app_submit(WGPUCommandEncoder commands);

/* Records and submits a frame. */
void app_frame(void);

/* Lets the frames finish. */
void app_finish(void);

#define APP_TEST(name) cmocka_unit_test_setup_teardown(name, app_set_up, app_tear_down)

#include "tests/support/asking.h"

#endif
