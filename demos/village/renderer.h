/* Draws the land and sprites as textured quads, with whichever program it is given. */
#ifndef VILLAGE_RENDERER_H
#define VILLAGE_RENDERER_H

#include "common/gl.h"
#include "scene.h"

#include <underpick/view.h>

enum {
    MAX_QUADS = MAX_SPRITES + LAND_COLUMNS * LAND_ROWS
};

typedef struct quad_vertex {
    float x, y, u, v;
    float color[3];
} quad_vertex;

typedef struct quad_renderer {
    const art_atlas *atlas;
    GLuint art_program, atlas_texture, land_texture, vertex_array, buffer;
    quad_vertex vertices[6 * MAX_QUADS];
    size_t vertex_count;
} quad_renderer;

/* False if memory ran out or a shader failed. It keeps `atlas`. */
bool renderer_create(quad_renderer *renderer, const art_atlas *atlas);
void renderer_destroy(quad_renderer *renderer);

/* A program for quads from a fragment shader. 0 if it fails. */
GLuint renderer_create_program(const char *preamble, const char *fragment);

void renderer_add(quad_renderer *renderer, const scene_sprite *sprite, const float color[3]);

/* A quad that is opaque all over, for a program that draws flat colours. */
void renderer_add_tile(quad_renderer *renderer, const upk_vec2 corners[4], const float color[3]);

/* Draws what was added, into the current viewport and with the current blending. */
void renderer_flush(quad_renderer *renderer, GLuint program, const upk_view *view);

/* The picture that the player sees, with one thing lit up. */
void renderer_draw_scene(quad_renderer *renderer, const scene_list *scene, const upk_view *view,
                         upk_id lit);

#endif
