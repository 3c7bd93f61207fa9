#include "gl/meshes.h"

#include "cutout.glsl.h"
#include "mesh_vertex.glsl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void upload_attribute(GLuint location, GLuint buffer, const float *triples, size_t count)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(float[3])), triples, GL_STATIC_DRAW);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

static void upload_mesh(gl_mesh *to, const model_mesh *mesh)
{
    glGenVertexArrays(1, &to->array);
    glGenBuffers(3, to->buffers);
    glBindVertexArray(to->array);
    upload_attribute(0, to->buffers[0], mesh->positions, mesh->vertex_count);
    if (mesh->cutout.vertices)
        upload_attribute(1, to->buffers[1], mesh->cutout.vertices, mesh->vertex_count);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, to->buffers[2]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(sizeof(uint32_t) * mesh->corners * mesh->primitive_count),
                 mesh->indices, GL_STATIC_DRAW);
}

static void upload_texture(GLuint *to, const model_texture *texture)
{
    glGenTextures(1, to);
    glBindTexture(GL_TEXTURE_2D, *to);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, texture->width, texture->height, 0, GL_RED,
                 GL_UNSIGNED_BYTE, texture->alphas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static GLuint create_program(program_desc shader)
{
    size_t size = sizeof cutout_glsl + strlen(shader.fragment);
    char *fragment = allocate(size, 1);
    snprintf(fragment, size, "%s%s", cutout_glsl, shader.fragment);
    shader.vertex = mesh_vertex_glsl;
    shader.fragment = fragment;
    GLuint program = program_create(&shader);
    free(fragment);
    return program;
}

bool gl_meshes_create(gl_meshes *meshes, const tool_model *model, program_desc shader, failure *why)
{
    *meshes = (gl_meshes){.program = create_program(shader)};
    if (!meshes->program)
        return FAIL(why, BAD_FILE, "the driver cannot compile the model's shaders");
    meshes->model = model;
    meshes->to_clip = glGetUniformLocation(meshes->program, "to_clip");
    meshes->cutoff = glGetUniformLocation(meshes->program, "cutoff");
    meshes->meshes = allocate(model->mesh_count, sizeof *meshes->meshes);
    meshes->textures = allocate(model->texture_count + 1, sizeof *meshes->textures);
    meshes->culler = parts_bound(model);

    for (size_t i = 0; i < model->mesh_count; i++)
        upload_mesh(&meshes->meshes[i], &model->meshes[i]);
    for (size_t i = 0; i < model->texture_count; i++)
        upload_texture(&meshes->textures[i], &model->textures[i]);
    upload_texture(&meshes->textures[model->texture_count],
                   &(model_texture){1, 1, (uint8_t[]){255}});
    return glGetError() == GL_NO_ERROR ||
           FAIL(why, BAD_FILE, "the model or one of its textures is too large for the driver");
}

void gl_meshes_destroy(gl_meshes *meshes)
{
    if (!meshes->program)
        return;
    for (size_t i = 0; i < meshes->model->mesh_count; i++) {
        glDeleteVertexArrays(1, &meshes->meshes[i].array);
        glDeleteBuffers(3, meshes->meshes[i].buffers);
    }
    glDeleteTextures((GLsizei)meshes->model->texture_count + 1, meshes->textures);
    glDeleteProgram(meshes->program);
    free(meshes->meshes);
    free(meshes->textures);
    parts_clear(&meshes->culler);
}

static void set_cutout(const gl_meshes *meshes, const model_cutout *cutout)
{
    static const GLint wraps[] = {[MODEL_REPEAT] = GL_REPEAT,
                                  [MODEL_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [MODEL_MIRROR] = GL_MIRRORED_REPEAT};
    glUniform1f(meshes->cutoff, cutout->vertices ? cutout->cutoff : 0);
    if (!cutout->vertices)
        return;
    size_t texture = cutout->texture < 0 ? meshes->model->texture_count : (size_t)cutout->texture;
    glBindTexture(GL_TEXTURE_2D, meshes->textures[texture]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[cutout->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[cutout->wrap[1]]);
}

void gl_meshes_draw(gl_meshes *meshes, const upk_view *view, const upk_frustum *frustum,
                    void (*prepare)(void *user, const model_part *part), void *user)
{
    static const GLenum modes[] = {[1] = GL_POINTS, [2] = GL_LINES, [3] = GL_TRIANGLES};
    glUseProgram(meshes->program);
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_CULL_FACE);
    for (size_t i = 0, count = parts_cull(&meshes->culler, view, *frustum); i < count; i++) {
        const model_part *part = &meshes->model->parts[meshes->culler.kept[i]];
        const model_mesh *mesh = &meshes->model->meshes[part->mesh];
        float to_clip[16];
        parts_to_clip(part, view, to_clip);
        glUniformMatrix4fv(meshes->to_clip, 1, GL_FALSE, to_clip);
        set_cutout(meshes, &mesh->cutout);
        prepare(user, part);
        glBindVertexArray(meshes->meshes[part->mesh].array);
        glDrawElements(modes[mesh->corners], (GLsizei)(mesh->corners * mesh->primitive_count),
                       GL_UNSIGNED_INT, NULL);
    }
}
