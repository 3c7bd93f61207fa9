/* A world of quads that the GL tests draw, and the right answers about it, from geometry alone. */
#ifndef TESTS_GL_WORLD_H
#define TESTS_GL_WORLD_H

#include "tests/gl/hostile.h"

enum {
    WORLD_WIDTH = 90,
    WORLD_HEIGHT = 70
};

typedef struct quad {
    upk_id id;
    float corner[3], across[3], up[3];
} quad;

typedef struct world {
    upk_gl_desc desc;
    upk_gl *gl;
    upk_queue *queue;
    upk_gl_source source;
    matrix to_eye, projection;
    upk_view view;
    const quad *quads;
    size_t count;
    const float *mesh; /* if set, triangles within the unit square, in place of each quad's two */
    int mesh_vertices;
    const float *color; /* if set, used in place of upk_gl_color */
    GLuint program, vertex_array, buffers[2];
} world;

/* Makes the picker and a program with `defines`, under a perspective camera at the origin. */
void world_open(world *w, upk_gl_desc desc, const char *defines);
void world_close(world *w);

/* The ways in which the driver can pick: a small pass by each route, a capture, and colours. Opens
 * the one of this index, or returns false after the last. */
bool world_open_way(world *w, int index, const char *defines);

/* Forty tilted quads with 64-bit ids, of which some share an id and some are blockers. */
void world_scatter(world *w, uint64_t seed);

/* A quad that faces the camera, from (-size, -size) to (size, size). */
quad quad_facing(upk_id id, float size, float z);

/* Draws into whatever is bound, and leaves the bindings as they were. */
void world_draw(const world *w);

/* Makes and draws a source of a capture, with ids in attachment 1. `depth` may be 0. */
void world_make_source(world *w, GLenum ids, GLenum depth, int samples, bool textures);
void world_draw_source(const world *w);

/* The back end's part of a frame, from hostile state, which must then be as it was. */
void world_run(world *w);

/* Runs and polls until a ticket ends. */
void world_poll(world *w);

/* The same, after a request. */
void world_pick(world *w, upk_query query);

/* Holds `count` random queries to the geometry. `fields` must be known of each hit of a point. */
void world_check_random_queries(world *w, uint64_t seed, int count, bool through, uint32_t fields);

#endif
