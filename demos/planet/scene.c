#include "scene.h"

#include "common/program.h"
#include "common/shell/attribute.h"

#include <underpick/cull.h>

#include "lit_fragment.glsl.h"
#include "sky_fragment.glsl.h"
#include "sky_vertex.glsl.h"
#include "thing_vertex.glsl.h"

/* Towards the sun, in the camera's axes, so that dusk is always at the right. */
static const float sun[3] = {-0.70F, 0.42F, 0.58F};

GLuint scene_create_program(const char *preamble, const char *fragment)
{
    return program_create(
        &(program_desc){.preamble = preamble, .vertex = thing_vertex_glsl, .fragment = fragment});
}

static void upload(GLuint *buffer, GLenum target, const void *data, size_t size)
{
    glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

bool scene_create(scene_renderer *scene, const world_state *world, const orbit_camera *camera,
                  const mesh_data *mesh)
{
    scene->world = world;
    scene->camera = camera;
    glGenVertexArrays(1, &scene->empty_array);
    glGenVertexArrays(1, &scene->vertex_array);
    glBindVertexArray(scene->vertex_array);
    const size_t stride = sizeof(mesh_vertex);
    upload(&scene->indices, GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
           mesh->index_count * sizeof(uint32_t));
    upload(&scene->vertices, GL_ARRAY_BUFFER, mesh->vertices, mesh->vertex_count * stride);
    attribute_set(0, 3, GL_FLOAT, stride, offsetof(mesh_vertex, position), 0);
    attribute_set(1, 3, GL_FLOAT, stride, offsetof(mesh_vertex, normal), 0);
    attribute_set(2, 2, GL_FLOAT, stride, offsetof(mesh_vertex, facade), 0);
    attribute_set(3, 4, GL_UNSIGNED_BYTE, stride, offsetof(mesh_vertex, color), 0);
    glGenBuffers(1, &scene->instances);
    glGenFramebuffers(1, &scene->framebuffer);
    glGenTextures(3, scene->textures);

    scene->lit_program = scene_create_program(NULL, lit_fragment_glsl);
    scene->sky_program =
        program_create(&(program_desc){.vertex = sky_vertex_glsl, .fragment = sky_fragment_glsl});
    return scene->lit_program && scene->sky_program;
}

void scene_destroy(scene_renderer *scene)
{
    glDeleteProgram(scene->lit_program);
    glDeleteProgram(scene->sky_program);
    glDeleteVertexArrays(2, (GLuint[]){scene->vertex_array, scene->empty_array});
    glDeleteBuffers(3, (GLuint[]){scene->vertices, scene->indices, scene->instances});
    glDeleteFramebuffers(1, &scene->framebuffer);
    glDeleteTextures(3, scene->textures);
}

void scene_use_program(const scene_renderer *scene, GLuint program)
{
    const upk_view *view = &scene->camera->view;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->view_matrix);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, view->projection);
    glBindVertexArray(scene->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, scene->instances);
    glEnable(GL_CULL_FACE);
}

/* GLES has no base instance, so the attributes move instead. */
static void draw_range(mesh_range range, size_t first_thing, size_t count)
{
    const size_t stride = sizeof(world_thing), start = first_thing * stride;
    attribute_set(4, 3, GL_FLOAT, stride, start + offsetof(world_thing, base), 1);
    attribute_set(5, 3, GL_FLOAT, stride, start + offsetof(world_thing, side), 1);
    attribute_set(6, 3, GL_FLOAT, stride, start + offsetof(world_thing, up), 1);
    attribute_set(7, 4, GL_UNSIGNED_BYTE, stride, start + offsetof(world_thing, paint), 1);
    attribute_set(8, 2, GL_UNSIGNED_INT, stride, start + offsetof(world_thing, model), 1);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT,
                            buffer_offset(range.first * sizeof(uint32_t)), (GLsizei)count);
}

static void draw_things(const world_state *world, const world_thing *things, size_t count)
{
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *things), things, GL_STREAM_DRAW);
    if (things->model != MODEL_GROUND) {
        draw_range(world->models[things->model], 0, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        draw_range(world->tiles[things[i].instance], i, 1);
}

void scene_draw_instances(scene_renderer *scene, model_kind model, const uint32_t *instances,
                          size_t count)
{
    world_thing *next = scene->batch;
    for (size_t i = 0; i < count; i++) {
        *next = scene->world->groups[model].things[instances[i]];
        next->paint[3] = upk_selection_has(scene->selection, thing_id(next)) ? 255 : 0;
        next += thing_id(next) != scene->hidden;
    }
    if (next > scene->batch)
        draw_things(scene->world, scene->batch, (size_t)(next - scene->batch));
}

/* Drops what the planet itself hides. */
static size_t cull_far_side(scene_renderer *scene, const world_group *group, size_t count)
{
    vec3s to_eye = glms_quat_rotatev(glms_quat_conjugate(scene->camera->turn), GLMS_ZUP);
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        vec4s sphere = group->spheres[scene->kept[i]];
        vec3s center = glms_vec3(sphere);
        if (glms_dot(center, to_eye) > 0 ||
            glms_vec3_norm(glms_cross(center, to_eye)) + sphere.w > PLANET_RADIUS)
            scene->kept[left++] = scene->kept[i];
    }
    return left;
}

static void draw_visible(scene_renderer *scene)
{
    const upk_view *view = &scene->camera->view;
    upk_frustum frustum;
    if (upk_view_frustum(view, (upk_irect){0, 0, view->width, view->height}, &frustum))
        return;
    for (model_kind model = 0; model < MODEL_COUNT; model++) {
        const world_group *group = &scene->world->groups[model];
        size_t count =
            upk_cull_spheres(&frustum, group->spheres->raw, group->count, 0, scene->kept);
        count = cull_far_side(scene, group, count);
        scene_draw_instances(scene, model, scene->kept, count);
    }
}

static void fit_attachments(scene_renderer *scene, const app_frame *frame)
{
    static const struct {
        GLenum attachment;
        GLint internal_format;
        GLenum format, type;
    } kinds[] = {
        {GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_COLOR_ATTACHMENT0 + SCENE_ID_ATTACHMENT, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
        {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT}};
    if (scene->width == frame->width && scene->height == frame->height)
        return;
    scene->width = frame->width;
    scene->height = frame->height;
    for (int i = 0; i < 3; i++) {
        glBindTexture(GL_TEXTURE_2D, scene->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, kinds[i].internal_format, frame->width, frame->height, 0,
                     kinds[i].format, kinds[i].type, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, kinds[i].attachment, GL_TEXTURE_2D,
                               scene->textures[i], 0);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
}

/* The pickers reset this state, and do not put it back. */
static void use_target(const scene_renderer *scene, const app_frame *frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, scene->with_ids ? scene->framebuffer : frame->framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
}

void scene_draw(scene_renderer *scene, const app_frame *frame, bool with_ids, upk_id hovered)
{
    scene->with_ids = with_ids;
    use_target(scene, frame);
    if (with_ids) {
        fit_attachments(scene, frame);
        glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
        glClearBufferuiv(GL_COLOR, SCENE_ID_ATTACHMENT,
                         (GLuint[]){SCENE_NO_ID, SCENE_NO_ID, SCENE_NO_ID, SCENE_NO_ID});
    }
    glClear(GL_DEPTH_BUFFER_BIT); /* the sky covers whatever colour is left */

    GLuint program = scene->lit_program;
    scene_use_program(scene, program);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, sun);
    glUniform4f(glGetUniformLocation(program, "ghost"), 0, 0, 0, 0);
    glUniform1f(glGetUniformLocation(program, "pixel_size"),
                scene->camera->height / (float)frame->height);
    glUniform2ui(glGetUniformLocation(program, "hovered"), upk_id_model(hovered),
                 upk_id_instance(hovered));
    draw_visible(scene);
}

static void draw_sky(const scene_renderer *scene)
{
    const orbit_camera *camera = scene->camera;
    GLuint program = scene->sky_program;
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "window"), camera->half_size.x / PLANET_RADIUS,
                camera->half_size.y / PLANET_RADIUS, camera->lift / PLANET_RADIUS);
    glUniform2f(glGetUniformLocation(program, "half_units"), (float)camera->view.window.x / 2,
                (float)camera->view.window.y / 2);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, sun);
    glBindVertexArray(scene->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_ghost(const scene_renderer *scene, const world_thing *ghost, bool fits)
{
    static const float colors[2][4] = {{1, 0.25F, 0.25F, 0.7F}, {0.35F, 1, 1, 0.8F}};
    scene_use_program(scene, scene->lit_program);
    glUniform4fv(glGetUniformLocation(scene->lit_program, "ghost"), 1, colors[fits]);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_things(scene->world, ghost, 1);
    glDisable(GL_BLEND);
}

void scene_finish(scene_renderer *scene, const app_frame *frame, const world_thing *ghost,
                  bool ghost_fits)
{
    use_target(scene, frame);
    if (scene->with_ids)
        glDrawBuffers(1, (GLenum[]){GL_COLOR_ATTACHMENT0});
    draw_sky(scene);
    if (ghost)
        draw_ghost(scene, ghost, ghost_fits);
    if (!scene->with_ids)
        return;
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame->framebuffer);
    glBlitFramebuffer(0, 0, frame->width, frame->height, 0, 0, frame->width, frame->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
