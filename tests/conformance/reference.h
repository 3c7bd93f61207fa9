/* The right answers about a drawing of up to 64 quads, from geometry alone. */
#ifndef TESTS_CONFORMANCE_REFERENCE_H
#define TESTS_CONFORMANCE_REFERENCE_H

#include "tests/conformance/drawing.h"

typedef struct reference_trial {
    const drawing *drawing;
    const upk_result *(*pick)(void *user, upk_query query);
    void *user;
    uint64_t seed;
    int count; /* of queries */
    bool through;
    uint32_t fields; /* what must be known of each hit of a point */
} reference_trial;

/* Holds random queries of every shape to the geometry: ids, positions, normals and primitives. */
void reference_check(const reference_trial *trial);

#endif
