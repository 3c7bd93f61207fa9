/* What a rig draws, in no graphics API's terms: quads under a camera. */
#ifndef TESTS_CONFORMANCE_DRAWING_H
#define TESTS_CONFORMANCE_DRAWING_H

#include "tests/support/check.h"

enum {
    SCREEN_WIDTH = 90,
    SCREEN_HEIGHT = 70
};

/* Its first triangle holds `across`, and its second `up`. It is anticlockwise from the front. */
typedef struct quad {
    upk_id id;
    float corner[3], across[3], up[3];
} quad;

/* Its view points to its matrices, so a copy still has the camera of the original. */
typedef struct drawing {
    matrix to_eye, projection;
    upk_view view;
    const quad *quads;
    size_t count;
} drawing;

/* What the shaders do to every quad. */
typedef enum shader_effect {
    NO_EFFECT,
    FINE_MESH,  /* 16 by 16 cells of two triangles, by rows from the corner */
    SKINNED,    /* a morph of 20 along x, and then a bone's quarter turn about z */
    CUT_OUT,    /* discards what is nearer than 6 and has x above 0 */
    LOGARITHMIC /* depth is the logarithm of -z, to the base of a million */
} shader_effect;

/* No quads, and a perspective camera at the origin that looks down -z. */
void drawing_init(drawing *it, upk_clip clip);

/* Forty tilted quads with 64-bit ids, of which some share an id and some are blockers. */
void drawing_scatter(drawing *it, uint64_t seed);

/* A quad that faces the camera, from (-size, -size) to (size, size). */
quad quad_facing(upk_id id, float size, float z);

/* A quad on just these pixels, for an orthographic camera with a pixel for each world unit. */
quad quad_on_pixels(const drawing *it, upk_id id, upk_irect pixels, float z);

#endif
