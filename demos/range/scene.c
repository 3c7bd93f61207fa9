#include "scene.h"

#include "hills.h"

#include "common/shell/attribute.h"

#include <string.h>

#include "lit_fragment.glsl.h"
#include "part_vertex.glsl.h"
#include "shadow_fragment.glsl.h"
#include "sky_fragment.glsl.h"
#include "sky_vertex.glsl.h"

enum {
    SHADOW_SIZE = 2048
};

static const vec3s sun = {{-0.68F, 0.52F, 0.517F}};

scene_program scene_create_program(const char *preamble, const char *fragment)
{
    GLuint name = program_create(
        &(program_desc){.preamble = preamble, .vertex = part_vertex_glsl, .fragment = fragment});
    if (!name)
        return (scene_program){0};
    return (scene_program){name, glGetUniformLocation(name, "to_world"),
                           glGetUniformLocation(name, "paint"), glGetUniformLocation(name, "id"),
                           glGetUniformLocation(name, "bones")};
}

static GLuint create_texture(GLint filter)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    return texture;
}

/* The nearest texel, as a mask has it. */
static GLuint create_image(const void *pixels, int width, int height)
{
    GLuint texture = create_texture(GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

static void create_shadow_map(scene_renderer *scene)
{
    scene->shadow_map = create_texture(GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &scene->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, scene->shadow_map,
                           0);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

static void upload_shapes(scene_renderer *scene, const shape_set *shapes)
{
    glGenVertexArrays(1, &scene->array);
    glGenBuffers(1, &scene->buffer);
    glGenBuffers(1, &scene->indices);
    glBindVertexArray(scene->array);
    glBindBuffer(GL_ARRAY_BUFFER, scene->buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof shapes->vertices, shapes->vertices, GL_DYNAMIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scene->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof shapes->indices, shapes->indices, GL_STATIC_DRAW);
    attribute_set(0, 3, GL_FLOAT, sizeof(shape_vertex), offsetof(shape_vertex, position), 0);
    attribute_set(1, 2, GL_FLOAT, sizeof(shape_vertex), offsetof(shape_vertex, uv), 0);
    attribute_set(2, 4, GL_UNSIGNED_BYTE, sizeof(shape_vertex), offsetof(shape_vertex, tint), 0);
    glVertexAttribIPointer(3, 2, GL_UNSIGNED_BYTE, sizeof(shape_vertex),
                           buffer_offset(offsetof(shape_vertex, joints)));
    glEnableVertexAttribArray(3);
    attribute_set(4, 2, GL_UNSIGNED_BYTE, sizeof(shape_vertex), offsetof(shape_vertex, weights), 0);
}

/* Whole rows lie together in the buffer. */
void scene_reshape_hills(const scene_renderer *scene, upk_irect region)
{
    const shape_set *shapes = &scene->world->shapes;
    const GLsizeiptr size = sizeof(shape_vertex);
    int first = shapes->meshes[SHAPE_HILLS].first_vertex + region.y * HILL_COLUMNS;
    glBindBuffer(GL_ARRAY_BUFFER, scene->buffer);
    glBufferSubData(GL_ARRAY_BUFFER, size * first, size * region.height * HILL_COLUMNS,
                    &shapes->vertices[first]);
}

bool scene_create(scene_renderer *scene, const world_state *world)
{
    *scene = (scene_renderer){
        world,
        scene_create_program(NULL, lit_fragment_glsl),
        scene_create_program(NULL, shadow_fragment_glsl),
        program_create(&(program_desc){.vertex = sky_vertex_glsl, .fragment = sky_fragment_glsl}),
        .picket = create_image(world->shapes.picket, PICKET_WIDTH, PICKET_HEIGHT),
        .white = create_image(&(uint32_t){0xFFFFFFFF}, 1, 1)};
    upload_shapes(scene, &world->shapes);
    create_shadow_map(scene);
    return scene->lit.name && scene->shadow.name && scene->sky;
}

void scene_destroy(scene_renderer *scene)
{
    glDeleteProgram(scene->lit.name);
    glDeleteProgram(scene->shadow.name);
    glDeleteProgram(scene->sky);
    glDeleteVertexArrays(1, &scene->array);
    glDeleteBuffers(2, (GLuint[]){scene->buffer, scene->indices});
    glDeleteTextures(3, (GLuint[]){scene->picket, scene->white, scene->shadow_map});
    glDeleteFramebuffers(1, &scene->shadow_framebuffer);
}

static mat4s load_matrix(const float *floats)
{
    mat4s matrix;
    memcpy(matrix.raw, floats, sizeof matrix.raw);
    return matrix;
}

static void set_matrix(GLuint program, const char *name, mat4s matrix)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix.raw[0]);
}

static void set_vector(GLuint program, const char *name, vec3s vector)
{
    glUniform3fv(glGetUniformLocation(program, name), 1, vector.raw);
}

void scene_use_program(const scene_renderer *scene, const scene_program *program,
                       const upk_view *view)
{
    glUseProgram(program->name);
    glBindVertexArray(scene->array);
    set_matrix(program->name, "to_clip",
               glms_mat4_mul(load_matrix(view->projection), load_matrix(view->view_matrix)));
}

void scene_draw_part(const scene_renderer *scene, const scene_program *program,
                     const world_part *part)
{
    float paint[4];
    for (int i = 0; i < 4; i++)
        paint[i] = (float)(part->color >> (48 - 8 * i) % 32 & 255) / 255;
    glUniformMatrix4fv(program->to_world, 1, GL_FALSE, part->transform.raw[0]);
    glUniform4fv(program->paint, 1, paint);
    glUniform2ui(program->id, (GLuint)part->id, (GLuint)(part->id >> 32));
    glBindTexture(GL_TEXTURE_2D, part->shape == SHAPE_FENCE ? scene->picket : scene->white);
    if (part->bones)
        glUniformMatrix4fv(program->bones, DANCER_BONES, GL_FALSE, part->bones->raw[0]);
    const shape_mesh *mesh = &scene->world->shapes.meshes[part->shape];
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT,
                   buffer_offset((size_t)mesh->first_index * sizeof(uint16_t)));
}

/* Returns the matrix from the world to the sun's clip space. */
static mat4s draw_shadows(const scene_renderer *scene)
{
    const world_state *world = scene->world;
    mat4s view = glms_look(XYZ(0, 0, -9), glms_vec3_negate(sun), GLMS_YUP);
    mat4s projection = glms_ortho(-46, 22, -14, 30, -40, 60);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
    scene_use_program(scene, &scene->shadow,
                      &(upk_view){.view_matrix = view.raw[0], .projection = projection.raw[0]});
    for (uint32_t i = 0; i < world->count; i++)
        if (world->parts[i].layer != LAYER_GROUND)
            scene_draw_part(scene, &scene->shadow, &world->parts[i]);
    return glms_mat4_mul(projection, view);
}

static void draw_sky(const scene_renderer *scene, const upk_view *view)
{
    mat4s turn = load_matrix(view->view_matrix);
    turn.col[3] = (vec4s){{0, 0, 0, 1}};
    glUseProgram(scene->sky);
    set_matrix(scene->sky, "from_clip",
               glms_mat4_inv(glms_mat4_mul(load_matrix(view->projection), turn)));
    set_vector(scene->sky, "sun", sun);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void scene_draw(const scene_renderer *scene, const app_frame *frame, const upk_view *view)
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    mat4s to_sun = draw_shadows(scene);

    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, scene->shadow_map);
    glActiveTexture(GL_TEXTURE0);

    GLuint lit = scene->lit.name;
    scene_use_program(scene, &scene->lit, view);
    glUniform1i(glGetUniformLocation(lit, "shadows"), 1);
    set_matrix(lit, "to_sun", to_sun);
    set_vector(lit, "sun", sun);
    set_vector(lit, "eye", glms_vec3(glms_mat4_inv(load_matrix(view->view_matrix)).col[3]));
    for (uint32_t i = 0; i < scene->world->count; i++)
        scene_draw_part(scene, &scene->lit, &scene->world->parts[i]);
    draw_sky(scene, view);
}
