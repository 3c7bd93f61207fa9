/* What a rig draws, in no graphics API's terms: quads under a camera. */
#ifndef TESTS_CONFORMANCE_DRAWING_H
#define TESTS_CONFORMANCE_DRAWING_H

#include "tests/support/check.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREEN_WIDTH = 90,
    SCREEN_HEIGHT = 70
};

typedef enum depth_use {
    DEPTH_USUAL,  /* the nearer or equal passes, and is written */
    DEPTH_STRICT, /* only the nearer passes */
    DEPTH_OFF,
    DEPTH_ALWAYS,
    DEPTH_READ_ONLY,
    DEPTH_CLEARED,  /* within the scissor, just before the quad */
    DEPTH_SQUEEZED, /* into the nearest hundredth of its range */
    DEPTH_USES
} depth_use;

typedef enum stencil_use {
    STENCIL_OFF,
    STENCIL_MASK,    /* it writes 1, and neither colour nor depth */
    STENCIL_INSIDE,  /* it is drawn where the stencil is 1 */
    STENCIL_OUTSIDE, /* and this where it is 0 */
    STENCIL_USES
} stencil_use;

/* What the application sets for one quad, in a pass as on its screen. */
typedef struct quad_state {
    depth_use depth;
    stencil_use stencil;
    upk_irect scissor; /* in pixels from the top left; none if its width is 0 */
    bool striped;      /* after it has written, the shader discards by gl_FragCoord */
} quad_state;

/* Its first triangle holds `across`, and its second `up`. It is anticlockwise from the front. */
typedef struct quad {
    upk_id id;
    float corner[3], across[3], up[3];
    quad_state state; /* only under WITH_STATE */
    uint32_t layers;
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
    FINE_MESH,   /* 16 by 16 cells of two triangles, by rows from the corner */
    SKINNED,     /* a morph of 20 along x, and then a bone's quarter turn about z */
    CUT_OUT,     /* discards what is nearer than 6 and has x above 0 */
    LOGARITHMIC, /* depth is the logarithm of -z, to the base of a million */
    WITH_STATE   /* each quad has its own, and the picker has a stencil */
} shader_effect;

/* No quads, and a perspective camera at the origin that looks down -z. */
void drawing_init(drawing *it, upk_clip clip);

/* Makes `shown` what a pass draws of `it`: under the pass's view, and with the ids that the query's
 * roles give. Its quads last until the next call. */
void drawing_for_pass(drawing *shown, const drawing *it, const upk_view *view,
                      const upk_query *query);

/* Forty tilted quads with 64-bit ids, of which some share an id and some are blockers. */
void drawing_scatter(drawing *it, uint64_t seed);

/* A quad that faces the camera, from (-size, -size) to (size, size). */
quad quad_facing(upk_id id, float size, float z);

/* A quad on just these pixels, for an orthographic camera with a pixel for each world unit. */
quad quad_on_pixels(const drawing *it, upk_id id, upk_irect pixels, float z);

#ifdef __cplusplus
}
#endif

#endif
