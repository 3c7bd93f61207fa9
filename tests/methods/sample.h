/* Seeded things behind every method that runs on the CPU, for the tests of what all have in common.
 * Each method has things of its own. */
#ifndef TESTS_METHODS_SAMPLE_H
#define TESTS_METHODS_SAMPLE_H

#include "tests/support/check.h"

enum {
    SAMPLE_WIDTH = 64,
    SAMPLE_HEIGHT = 48
};

typedef enum method {
    BY_SCENE,
    BY_LIST,
    BY_INDEX,
    BY_ARRAY,
    BY_OCCUPANTS,
    BY_CELLS,
    BY_FRAGMENTS,
    BY_PEEK,
    METHOD_COUNT
} method;

typedef struct sample sample;

/* Everything, the camera too, is moved by `shift`: whole numbers below 2^17, so that no float is
 * rounded. The seed also chooses the grid's tiling. */
sample *sample_create(uint64_t seed, upk_vec2 shift);
void sample_destroy(sample *it);

const upk_masks *sample_masks(const sample *it);

upk_status sample_pick(const sample *it, method by, const upk_query *query, upk_result *result);

/* Whether both hold the same ids in the same order, at the same offsets, and alike a blocker. */
bool same_answer(const upk_result *a, const upk_result *b);

#endif
