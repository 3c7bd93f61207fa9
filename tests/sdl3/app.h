/* An application on SDL3 that draws the conformance suite's quads, for the rig and the tests. */
#ifndef TESTS_SDL3_APP_H
#define TESTS_SDL3_APP_H

#include "common/sdl3/gpu.h"
#include "tests/conformance/drawing.h"
#include "tests/sdl3/driver.h"

/* Not a quad's use of depth, but that of the drawing which clears it. */
#define DEPTH_ERASED DEPTH_USES

typedef struct test_app {
    sdl_gpu gpu;
    ledger books;
    upk_result *result;

    /* Read by app_start. */
    upk_sdl3_desc desc;
    SDL_GPUTextureFormat formats[2]; /* of the ids and of depth */
    shader_effect effect;
    bool cull, glsl;
    bool never_crops; /* it draws passes with the frame's matrices as they are */

    drawing drawing;
    upk_sdl3 *picker;
    upk_queue *queue;
    upk_sdl3_texture ids, depths;
    upk_sdl3_source source;
    upk_status captured; /* what the latest capture returned */
    SDL_GPUGraphicsPipeline *pipelines[2][2][DEPTH_USES + 1][STENCIL_USES];
} test_app;

extern test_app app;

#define APP_TEST(name) cmocka_unit_test_setup_teardown(name, app_set_up, app_tear_down)
int app_set_up(void **state);
int app_tear_down(void **state);

/* Replaces any picker with a new one. */
void app_start(upk_sdl3_method method);
void app_stop(void);

/* Makes the application's own textures, and `source`, for the view's size. */
void app_make_target(void);

/* Draws to those. */
void app_draw_frame(SDL_GPUCommandBuffer *commands);

/* The passes, or the ids and their capture. */
void app_record(const upk_sdl3_frame *frame);

/* Records and submits. */
void app_frame(void);

/* Records and cancels, and then submits a frame of the same number. */
void app_drop_frame(void);

/* Waits for all frames, and tells the picker. */
void app_finish(void);

#include "tests/support/asking.h"

#endif
