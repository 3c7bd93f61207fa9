/* Draws the world. */
#ifndef RANGE_SCENE_H
#define RANGE_SCENE_H

#include "world.h"

#include "common/program.h"
#include "common/shell/app.h"

/* A program that draws parts, and the uniforms that change with each. */
typedef struct scene_program {
    GLuint name;
    GLint to_world, paint, id, bones;
} scene_program;

typedef struct scene_renderer {
    const world_state *world;
    scene_program lit, shadow;
    GLuint sky, array, buffer, indices, picket, white, shadow_map, shadow_framebuffer;
} scene_renderer;

/* Even a failure needs scene_destroy. */
bool scene_create(scene_renderer *scene, const world_state *world);
void scene_destroy(scene_renderer *scene);

/* Call it when those columns and rows of the hills have changed. */
void scene_reshape_hills(const scene_renderer *scene, upk_irect region);

void scene_draw(const scene_renderer *scene, const app_frame *frame, const upk_view *view);

/* For other passes over the same parts. The name is 0 after a failure. */
scene_program scene_create_program(const char *preamble, const char *fragment);
void scene_use_program(const scene_renderer *scene, const scene_program *program,
                       const upk_view *view);
void scene_draw_part(const scene_renderer *scene, const scene_program *program,
                     const world_part *part);

#endif
