/* What quad.vert.glsl is given for each quad. The SDL3 tests' vertex shader takes the same. */
#ifndef TESTS_VULKAN_QUAD_H
#define TESTS_VULKAN_QUAD_H

#include "tests/conformance/drawing.h"

typedef struct quad_constants {
    matrix transform;
    float corner[3], y_sign, across[3];
    int32_t effect;
    float up[3];
    int32_t striped;
    upk_id id;
    upk_ivec2 offset;
} quad_constants;

static inline matrix view_projection_of(const drawing *it)
{
    matrix product = {{0}};
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            product.m[i] += it->projection.m[4 * k + i % 4] * it->to_eye.m[i / 4 * 4 + k];
    return product;
}

/* With y as the transform gives it, and no offset. */
static inline quad_constants constants_of(const quad *it, matrix transform, shader_effect effect)
{
    quad_constants constants = {.transform = transform,
                                .y_sign = 1,
                                .effect = (int32_t)effect,
                                .striped = it->state.striped,
                                .id = it->id};
    memcpy(constants.corner, it->corner, sizeof it->corner);
    memcpy(constants.across, it->across, sizeof it->across);
    memcpy(constants.up, it->up, sizeof it->up);
    return constants;
}

#endif
