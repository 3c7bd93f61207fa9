/* Draws the planet. */
#ifndef PLANET_SCENE_H
#define PLANET_SCENE_H

#include "camera.h"
#include "world.h"

#include "common/gl.h"

#include <underpick/selection.h>

/* The geometry pass's second attachment is RGBA32UI: the model, the instance, and for the peers the
 * bits of the depth. Its words are all SCENE_NO_ID where nothing is drawn. */
#define SCENE_ID_ATTACHMENT 1
#define SCENE_NO_ID 0xFFFFFFFFU

typedef struct scene_renderer {
    const world_state *world;
    const orbit_camera *camera;
    const upk_selection *selection; /* is drawn in a colour of its own */
    upk_id hidden;                  /* is left out of every pass */
    GLuint lit_program, sky_program;
    GLuint vertex_array, empty_array, vertices, indices, instances;
    GLuint framebuffer, textures[3]; /* colour, ids, depth */
    int width, height;
    bool with_ids;
    uint32_t kept[MAX_INSTANCES];
    world_thing batch[MAX_INSTANCES];
} scene_renderer;

/* Even a failure needs scene_destroy. The world and the camera are borrowed. */
bool scene_create(scene_renderer *scene, const world_state *world, const orbit_camera *camera,
                  const mesh_data *mesh);
void scene_destroy(scene_renderer *scene);

/* The geometry pass. With ids it goes to the scene's own framebuffer, and without them straight to
 * the frame's. */
void scene_draw(scene_renderer *scene, const app_frame *frame, bool with_ids, upk_id hovered);

/* Adds what cannot be picked, the sky and any ghost, and shows the frame. */
void scene_finish(scene_renderer *scene, const app_frame *frame, const world_thing *ghost,
                  bool ghost_fits);

/* For other passes: a program of the scene's vertex shader, and a way to draw instances with it. */
GLuint scene_create_program(const char *preamble, const char *fragment);
void scene_use_program(const scene_renderer *scene, GLuint program);
void scene_draw_instances(scene_renderer *scene, model_kind model, const uint32_t *instances,
                          size_t count);

#endif
