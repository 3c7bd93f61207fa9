/* A small application on lavapipe, under the validation layers, which draws flat cards. */
#ifndef TESTS_VULKAN_RIG_H
#define TESTS_VULKAN_RIG_H

#include "common/vulkan/gpu.h"
#include "tests/support/check.h"
#include "tests/vulkan/driver.h"

enum {
    WIDTH = 160,
    HEIGHT = 100,
    MAX_CARDS = 32
};

#define EACH_METHOD(method)                                                                        \
    for (upk_vulkan_method method = UPK_VULKAN_PASS; (method) <= UPK_VULKAN_CAPTURE; (method)++)

/* In the world, on the plane z + tilt y. Only its front is drawn, which faces +z. */
typedef struct card {
    float left, bottom, right, top;
    upk_id id;
    float z, tilt;
} card;

/* What the shaders do to each card. */
typedef enum card_effect {
    NO_EFFECT,
    FINE_MESH,   /* 16 by 16 cells of two triangles */
    SKINNED,     /* a morph of 20 along x, and then a bone's quarter turn about z */
    CUT_OUT,     /* nearer than 6, all where x is above 0 */
    LOGARITHMIC, /* depth is the logarithm of the distance, to the base of a million */
} card_effect;

typedef struct test_rig {
    gpu_device gpu;
    ledger books;
    upk_result *result;
    VkPipelineLayout layout;

    /* What rig_start goes by. */
    upk_vulkan_desc desc;
    VkFormat formats[2]; /* of ids and depth */
    bool plain_shader;   /* a pass's shader leaves UPK_PRIMITIVES undefined */
    card_effect effect;

    /* At first the camera is orthographic, looks down -z, and has a pixel for each world unit. */
    matrix projection;
    upk_view view;
    card cards[MAX_CARDS];
    int card_count;

    upk_vulkan *picker;
    upk_queue *queue;
    gpu_target target;
    upk_vulkan_source source;
    VkPipeline pipeline;
    VkSemaphore gate;    /* frames wait for it, unless it is null */
    upk_status captured; /* what the latest capture returned */
} test_rig;

extern test_rig rig;

/* The tear-down fails if the layers said anything, or if anything leaked. */
int rig_set_up(void **state);
int rig_set_up_1_3(void **state);
int rig_tear_down(void **state);

/* Makes a new picker, pipeline and target. */
void rig_start(upk_vulkan_method method);

/* Adds a card that covers these pixels for the first camera. */
void rig_add(upk_id id, upk_irect pixels, float distance);

upk_ticket rig_request(upk_query query);

/* Records the picker's part of a frame, and for a capture draws the cards first. */
void rig_record(const upk_vulkan_frame *frame);

/* Records and submits a frame, and returns its number. */
uint64_t rig_frame(void);

/* Waits for all frames, and says so. */
void rig_finish(void);

/* The next ticket's ending, which must be there. */
const upk_result *rig_poll(void);

/* A request, a frame, the wait and the poll. */
const upk_result *rig_ask(upk_query query);

static inline upk_query point(double x, double y)
{
    return (upk_query){.at = {x, y}};
}

static inline upk_query everything(void)
{
    return (upk_query){UPK_SHAPE_RECT, {-9, -9}, {9999, 9999}};
}

#define assert_lost(result, wanted)                                                                \
    do {                                                                                           \
        const upk_ending *lost = upk_result_ending(result);                                        \
        assert_status(lost->cause, wanted);                                                        \
        assert_int_equal(lost->outcome, UPK_OUTCOME_LOST);                                         \
    } while (0)

#endif
