#include "view/stage.h"

#include "common/program.h"

#include "art.glsl.h"
#include "compose_fragment.glsl.h"
#include "compose_vertex.glsl.h"

bool stage_open(view_stage *stage, const method_desc *desc, failure *why)
{
    glGenVertexArrays(1, &stage->array);
    glGenFramebuffers(1, &stage->framebuffer);
    glGenRenderbuffers(1, &stage->depth);
    glGenTextures(STAGE_IMAGES, stage->images);
    stage->program = program_create(
        &(program_desc){.vertex = compose_vertex_glsl, .fragment = compose_fragment_glsl});
    if (!stage->program)
        return FAIL(why, BAD_FILE, "the driver cannot compile the viewer's shaders");
    stage->art = desc->document->kind == DOCUMENT_MAP ? &map_art : &model_art;
    stage->state = stage->art->open(desc, art_glsl, why);
    return stage->state != NULL;
}

void stage_close(view_stage *stage)
{
    if (stage->state)
        stage->art->close(stage->state);
    glDeleteProgram(stage->program);
    glDeleteVertexArrays(1, &stage->array);
    glDeleteFramebuffers(1, &stage->framebuffer);
    glDeleteRenderbuffers(1, &stage->depth);
    glDeleteTextures(STAGE_IMAGES, stage->images);
}

static void resize(view_stage *stage, int width, int height)
{
    stage->width = width;
    stage->height = height;
    for (GLenum i = 0; i < STAGE_IMAGES; i++) {
        glBindTexture(GL_TEXTURE_2D, stage->images[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, stage->images[i], 0);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindRenderbuffer(GL_RENDERBUFFER, stage->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, stage->depth);
}

static void draw_document(const view_stage *stage, const upk_view *view, const upk_selection *only)
{
    glDrawBuffers(2, (GLenum[]){only ? GL_NONE : GL_COLOR_ATTACHMENT0 + STAGE_COLORS,
                                GL_COLOR_ATTACHMENT0 + (only ? STAGE_SELECTED_IDS : STAGE_IDS)});
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_DITHER);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!only || upk_selection_count(only))
        stage->art->draw(stage->state, view, only);
    glDisable(GL_BLEND);
}

static void compose(const view_stage *stage, upk_id hovered, const app_frame *frame)
{
    static const char *const samplers[STAGE_IMAGES] = {"colors", "ids", "selected_ids"};
    GLuint program = stage->program;
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glUseProgram(program);
    for (GLenum i = 0; i < STAGE_IMAGES; i++) {
        glActiveTexture(GL_TEXTURE1 + i);
        glBindTexture(GL_TEXTURE_2D, stage->images[i]);
        glUniform1i(glGetUniformLocation(program, samplers[i]), 1 + (GLint)i);
    }
    glActiveTexture(GL_TEXTURE0);
    glUniform1ui(glGetUniformLocation(program, "hovered"), hovered ? (GLuint)hovered : ~0U);
    glUniform1i(glGetUniformLocation(program, "overlay"), stage->overlay);
    glUniform1i(glGetUniformLocation(program, "thickness"),
                (GLint)ceil(1.5 * frame->width / frame->window.x));
    glBindVertexArray(stage->array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void stage_draw(view_stage *stage, const view_picking *picking, const app_frame *frame)
{
    const view_navigator *navigator = picking->navigator;
    bool moved = stage->camera_version != navigator->version;
    glBindFramebuffer(GL_FRAMEBUFFER, stage->framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    if (stage->width != frame->width || stage->height != frame->height)
        resize(stage, frame->width, frame->height);
    if (moved)
        draw_document(stage, &navigator->camera.view, NULL);
    if (moved || stage->selection_version != picking->version)
        draw_document(stage, &navigator->camera.view, picking->selection);
    stage->camera_version = navigator->version;
    stage->selection_version = picking->version;
    compose(stage, upk_pointer_cursor(picking->pointer, 0)->hover.id, frame);
}
