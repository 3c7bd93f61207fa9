#include "view/art.h"

#include "gl/meshes.h"

#include "model_art_fragment.glsl.h"

#include <stdlib.h>

typedef struct model_painter {
    gl_meshes meshes;
    GLint id; /* a uniform */
    const upk_selection *only;
} model_painter;

static void close_painter(void *state)
{
    gl_meshes_destroy(&((model_painter *)state)->meshes);
    free(state);
}

static void *open_painter(const method_desc *desc, const char *outputs, failure *why)
{
    model_painter *self = allocate(1, sizeof *self);
    program_desc shader = {.preamble = outputs, .fragment = model_art_fragment_glsl};
    if (!gl_meshes_create(&self->meshes, &desc->document->model, shader, why)) {
        close_painter(self);
        return NULL;
    }
    self->id = glGetUniformLocation(self->meshes.program, "id");
    return self;
}

static void prepare(void *user, const model_part *part)
{
    const model_painter *self = user;
    glUniform1ui(self->id, (GLuint)part->id);
    if (self->only && !upk_selection_has(self->only, part->id))
        glEnable(GL_RASTERIZER_DISCARD);
    else
        glDisable(GL_RASTERIZER_DISCARD);
}

static void draw(void *state, const upk_view *view, const upk_selection *only)
{
    model_painter *self = state;
    GLuint program = self->meshes.program;
    upk_frustum frustum;
    if (upk_view_frustum(view, (upk_irect){0, 0, view->width, view->height}, &frustum))
        return;
    self->only = only;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, view->projection);
    glUniform2f(glGetUniformLocation(program, "screen"), (float)view->width, (float)view->height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    gl_meshes_draw(&self->meshes, view, &frustum, prepare, self);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
}

const document_art model_art = {open_painter, close_painter, draw};
