/* A model's meshes on the GPU, for any program that draws them. */
#ifndef TOOL_GL_MESHES_H
#define TOOL_GL_MESHES_H

#include "model/parts.h"

#include "common/program.h"

#include <underpick/view.h>

typedef struct gl_mesh {
    GLuint array, buffers[3];
} gl_mesh;

typedef struct gl_meshes {
    const tool_model *model;
    GLuint program;
    GLint to_clip, cutoff; /* uniforms */
    gl_mesh *meshes;
    GLuint *textures; /* the model's, then an opaque one */
    part_culler culler;
} gl_meshes;

/* `shader` lacks the vertex shader, and its fragment shader may call `bool is_cut_out()`. Destroy
 * the meshes after a failure too. */
bool gl_meshes_create(gl_meshes *meshes, const tool_model *model, program_desc shader,
                      failure *why);
void gl_meshes_destroy(gl_meshes *meshes);

/* Draws both sides of the parts that may touch the frustum. Before each, `prepare` sets the
 * caller's own uniforms. */
void gl_meshes_draw(gl_meshes *meshes, const upk_view *view, const upk_frustum *frustum,
                    void (*prepare)(void *user, const model_part *part), void *user);

#endif
