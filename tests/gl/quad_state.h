/* Draws a world's quads one at a time, each under its own quad_state. */
#ifndef TESTS_GL_QUAD_STATE_H
#define TESTS_GL_QUAD_STATE_H

#include "tests/gl/world.h"

/* A world's `draw`, whose program was made with STRIPES defined. */
void draw_with_state(const world *w, upk_ivec2 offset);

#endif
