/* A small application that draws quads, for the GL tests. */
#ifndef TESTS_GL_WORLD_H
#define TESTS_GL_WORLD_H

#include "tests/conformance/drawing.h"
#include "tests/gl/hostile.h"

typedef struct world {
    upk_gl_desc desc;
    upk_gl *gl;
    upk_queue *queue;
    upk_gl_source source;
    drawing drawing;
    const float *mesh; /* if set, triangles within the unit square, in place of each quad's two */
    int mesh_vertices;
    bool culls;         /* so with `resets_state` each drawing turns that on again */
    const float *color; /* if set, used in place of upk_gl_color */
    /* If set, draws passes and sources in place of world_draw. A source then has its stencil. */
    void (*draw)(const struct world *w, upk_ivec2 offset);
    GLuint program, vertex_array, buffers[2];
} world;

/* Gives `resets_state` to every world from now on. The context must still be in its initial state.
 */
void world_always_reset_state(void);

/* Makes the picker and a program with `defines`, under a perspective camera at the origin. */
void world_open(world *w, upk_gl_desc desc, const char *defines);
void world_close(world *w);

/* The ways in which the driver can pick: colours, a small pass, a capture, and with storage buffers
 * a small pass that sees through, by each route. Opens the one of this index, or returns false
 * after the last. */
bool world_open_way(world *w, int index, const char *defines);
bool world_open_way_with(world *w, int index, const char *defines, upk_allocator allocator,
                         bool rays);

/* Draws into whatever is bound, and leaves the bindings as they were. */
void world_draw(const world *w);

/* Makes and draws a source of a capture, with ids in attachment 1. `depth` may be 0. */
void world_make_source(world *w, GLenum ids, GLenum depth, int samples, bool textures);
void world_draw_source(const world *w);

/* The back end's part of a frame, from hostile state, which must then be as it was, or
 * with `resets_state` as GL began. */
void world_run(world *w);

/* Runs and polls until a ticket ends. */
void world_poll(world *w);

/* The same, after a request. */
void world_pick(world *w, upk_query query);

/* Holds `count` random queries to the geometry. `fields` must be known of each hit of a point. */
void world_check_random_queries(world *w, uint64_t seed, int count, bool through, uint32_t fields);

#endif
