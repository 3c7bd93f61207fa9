/* The methods `ids` and `color` for models. */
#include "gl/meshes.h"
#include "gl/picker.h"

#include "model_color.glsl.h"
#include "model_ids.glsl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct model_picker {
    gl_picker picker;
    gl_meshes meshes;
    void (*prepare)(void *user, const model_part *part);
    GLint id, first_primitive, color; /* uniforms */
} model_picker;

static void prepare_id(void *user, const model_part *part)
{
    const model_picker *self = user;
    glUniform2ui(self->id, (GLuint)part->id, (GLuint)(part->id >> 32));
    glUniform1ui(self->first_primitive, part->first_primitive);
}

/* Running out of colours ends the ticket, which is where it is reported. */
static void prepare_color(void *user, const model_part *part)
{
    const model_picker *self = user;
    float color[3] = {0};
    upk_gl_color(self->picker.gl, part->id, color);
    glUniform3fv(self->color, 1, color);
}

static void draw(gl_picker *picker, const upk_view *view, const upk_gl_pass *pass)
{
    model_picker *self = (model_picker *)picker;
    upk_frustum frustum = parts_frustum(view, pass->rect);
    gl_meshes_draw(&self->meshes, view, &frustum, self->prepare, self);
}

static bool create_meshes(model_picker *self, const tool_model *model, bool colored, failure *why)
{
    program_desc shader = {.preamble = upk_gl_glsl(self->picker.gl),
                           .fragment = colored ? model_color_glsl : model_ids_glsl};
    if (!gl_meshes_create(&self->meshes, model, shader, why))
        return false;
    self->prepare = colored ? prepare_color : prepare_id;
    self->id = glGetUniformLocation(self->meshes.program, "id");
    self->first_primitive = glGetUniformLocation(self->meshes.program, "first_primitive");
    self->color = glGetUniformLocation(self->meshes.program, "color");
    return true;
}

static void close_picker(void *state)
{
    model_picker *self = state;
    gl_meshes_destroy(&self->meshes);
    gl_picker_close(&self->picker);
    free(self);
}

static void *open_picker(const method_desc *desc, upk_gl_method method, failure *why)
{
    model_picker *self = allocate(1, sizeof *self);
    if (gl_picker_open(&self->picker, desc, method, draw, why) &&
        create_meshes(self, &desc->document->model, method == UPK_GL_COLOR, why))
        return self;
    close_picker(self);
    return NULL;
}

static void *open_ids(const method_desc *desc, failure *why)
{
    return open_picker(desc, UPK_GL_PASS, why);
}

static void *open_color(const method_desc *desc, failure *why)
{
    return open_picker(desc, UPK_GL_COLOR, why);
}

const tool_method model_ids_method = {.name = "ids",
                                      .kind = DOCUMENT_MODEL,
                                      .sees_through = true,
                                      .open = open_ids,
                                      .close = close_picker,
                                      .answer = gl_picker_answer,
                                      .scan = gl_picker_scan};

const tool_method model_color_method = {.name = "color",
                                        .kind = DOCUMENT_MODEL,
                                        .open = open_color,
                                        .close = close_picker,
                                        .answer = gl_picker_answer,
                                        .scan = gl_picker_scan};
