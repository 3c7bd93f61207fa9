#include "bench/city.h"

#include "city.frag.glsl.h"
#include "city.vert.glsl.h"
#include "common/drivers.h"
#include "common/headless.h"
#include "common/program.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

const uint16_t city_faces[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

static city_instance instance_of(const city *it, uint32_t index)
{
    const float *sphere = it->spheres[index];
    return (city_instance){{sphere[0], sphere[1], sphere[2], sphere[3]}, index + 1};
}

static GLuint make_cube_array(GLuint instances)
{
    static const float corners[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                        {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof city_faces, city_faces, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, false, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    glVertexAttribPointer(1, 4, GL_FLOAT, false, sizeof(city_instance), NULL);
    glVertexAttribIPointer(2, 1, GL_UNSIGNED_INT, sizeof(city_instance),
                           buffer_offset(offsetof(city_instance, id)));
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, i > 0);
    }
    return array;
}

static void place_cubes(city *it)
{
    uint64_t seed = 1;
    float size = 110 / sqrtf((float)it->count);
    it->spheres = must_allocate(it->count, sizeof *it->spheres);
    it->kept = must_allocate(it->count, sizeof *it->kept);
    it->few = must_allocate(it->count, sizeof *it->few);
    for (uint32_t i = 0; i < it->count; i++) {
        float *sphere = it->spheres[i];
        sphere[0] = random_between(&seed, -100, 100);
        sphere[1] = random_between(&seed, 0, size);
        sphere[2] = random_between(&seed, -100, 60);
        sphere[3] = size * random_between(&seed, 0.6F, 1.2F);
        it->few[i] = instance_of(it, i);
    }
}

static void upload_cubes(city *it)
{
    GLuint all;
    glGenBuffers(1, &all);
    it->all_array = make_cube_array(all);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(it->count * sizeof *it->few), it->few,
                 GL_STATIC_DRAW);
    glGenBuffers(1, &it->few_buffer);
    it->few_array = make_cube_array(it->few_buffer);
}

static void make_target(city *it, bool id_colors)
{
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24, GL_R32UI};
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT,
                                    GL_COLOR_ATTACHMENT1};
    it->source = (upk_gl_source){.attachment = !id_colors, .encoding = UPK_ENCODING_32};
    glGenFramebuffers(1, &it->source.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, it->source.framebuffer);
    for (int i = 0; i < (id_colors ? 2 : 3); i++) {
        GLuint texture;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, formats[i], CITY_WIDTH, CITY_HEIGHT);
        glFramebufferTexture2D(GL_FRAMEBUFFER, points[i], GL_TEXTURE_2D, texture, 0);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    glDrawBuffers(id_colors ? 1 : 2, (const GLenum[]){points[0], points[2]});
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)it->source.attachment);
    glViewport(0, 0, CITY_WIDTH, CITY_HEIGHT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

static GLuint make_program(const city *it, const char *defines, const char *preamble)
{
    GLuint program =
        program_create(&(program_desc){NULL, defines, preamble, city_vert_glsl, city_frag_glsl});
    require(program, "a shader did not compile");
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, false,
                       it->view_projection);
    return program;
}

void city_lay_out(city *it, uint32_t count, upk_clip clip)
{
    mat4 to_eye, projection, both;
    glm_lookat((vec3){0, 90, 90}, (vec3){0, 0, 0}, GLM_YUP, to_eye);
    glm_perspective(glm_rad(45), (float)CITY_WIDTH / CITY_HEIGHT, 10, 400, projection);
    mat4 to_vulkan = {{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 0.5F, 0}, {0, 0, 0.5F, 1}};
    if (clip == UPK_CLIP_VULKAN)
        glm_mat4_mul(to_vulkan, projection, projection);
    glm_mat4_mul(projection, to_eye, both);
    *it = (city){
        count, .view = {CITY_WIDTH, CITY_HEIGHT, .view_matrix = it->to_eye, it->projection, clip}};
    memcpy(it->to_eye, to_eye, sizeof to_eye);
    memcpy(it->projection, projection, sizeof projection);
    memcpy(it->view_projection, both, sizeof both);
    place_cubes(it);
    require_ok(upk_result_create(NULL, &it->result));
}

void city_open(city *it, const char *driver, uint32_t count, upk_gl_desc desc, bool id_colors)
{
    headless context;
    require(drivers_choose(driver), "lavapipe is not installed");
    const char *failure = headless_open(&context, HEADLESS_GL_CORE);
    require(!failure, failure);

    city_lay_out(it, count, UPK_CLIP_GL);
    desc.get_proc_address = headless_get_proc_address;
    require_ok(upk_gl_create(&desc, &it->gl));
    it->queue = upk_gl_queue(it->gl);
    it->frame_program = make_program(it, id_colors ? "#define ID_COLORS" : "", NULL);
    it->pass_program =
        make_program(it, desc.method == UPK_GL_COLOR ? "#define COLOR_PASS" : "#define SMALL_PASS",
                     upk_gl_glsl(it->gl));
    upload_cubes(it);
    make_target(it, id_colors);
    it->method = desc.method;
    it->resets_state = desc.resets_state;
}

void city_index(city *it)
{
    upk_geometry ball;
    require_ok(upk_scene_create(NULL, &it->bounds));
    require_ok(upk_scene_add_geometry(
        it->bounds, &(upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 1}, &ball));
    for (uint32_t i = 0; i < it->count; i++) {
        const float *sphere = it->spheres[i];
        const float scale[16] = {[0] = sphere[3], [5] = sphere[3], [10] = sphere[3], [15] = 1};
        upk_instance_desc desc = {ball, i + 1, .transform = scale,
                                  .position = {sphere[0], sphere[1], sphere[2]}};
        require_ok(upk_scene_add_instances(it->bounds, &desc, 1, NULL));
    }
    require_ok(upk_scene_commit(it->bounds));
}

void city_draw_frame(const city *it)
{
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    glClearBufferuiv(GL_COLOR, 1, (const GLuint[4]){0});
    glClearBufferfv(GL_DEPTH, 0, &(const float){1});
    glUseProgram(it->frame_program);
    glBindVertexArray(it->all_array);
    glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL, (GLsizei)it->count);
}

/* A colour travels in the place of the id, a byte for each channel. */
static uint32_t packed_color(const city *it, upk_id id)
{
    float color[3];
    require_ok(upk_gl_color(it->gl, id, color));
    return (uint32_t)(lroundf(255 * color[0]) | lroundf(255 * color[1]) << 8 |
                      lroundf(255 * color[2]) << 16);
}

static size_t cull(city *it, const upk_gl_pass *pass)
{
    if (!it->bounds)
        return upk_cull_spheres(&pass->frustum, it->spheres[0], it->count, 0, it->kept);
    upk_query all = *pass->query;
    all.through = true;
    require_ok(upk_scene_pick(it->bounds, &it->view, &all, it->result));
    size_t count = upk_result_count(it->result);
    for (size_t i = 0; i < count; i++)
        it->kept[i] = (uint32_t)upk_result_hit(it->result, i)->id - 1;
    return count;
}

/* What a frame needs, of all that such a picker leaves changed. */
static void reset_state(const city *it)
{
    glBindFramebuffer(GL_FRAMEBUFFER, it->source.framebuffer);
    glViewport(0, 0, CITY_WIDTH, CITY_HEIGHT);
    glEnable(GL_DEPTH_TEST);
}

void city_run_picker(city *it)
{
    if (it->method == UPK_GL_CAPTURE) {
        require_ok(upk_gl_capture(it->gl, &it->view, &it->source));
        return;
    }
    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(it->gl, &it->view));) {
        size_t count = cull(it, pass);
        for (size_t i = 0; i < count; i++)
            it->few[i] = instance_of(it, it->kept[i]);
        for (size_t i = 0; it->method == UPK_GL_COLOR && i < count; i++)
            it->few[i].id = packed_color(it, it->few[i].id);
        glUseProgram(it->pass_program);
        glBindVertexArray(it->few_array);
        glBindBuffer(GL_ARRAY_BUFFER, it->few_buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *it->few), it->few,
                     GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL, (GLsizei)count);
    }
    if (it->resets_state)
        reset_state(it);
}

uint32_t city_answer(const city *it)
{
    require_ok(upk_result_ending(it->result)->cause);
    const upk_hit *hit = upk_result_hit(it->result, 0);
    return hit ? (uint32_t)hit->id : 0;
}

upk_vec2 city_pointer(int frame)
{
    return (upk_vec2){floor(960 + 700 * sin(frame * 0.31)) + 0.5,
                      floor(600 + 350 * sin(frame * 0.47)) + 0.5};
}

void city_read(const city *it, upk_vec2 at, void *to)
{
    bool colors = it->source.attachment == 0;
    glReadPixels((int)at.x, CITY_HEIGHT - 1 - (int)at.y, 1, 1, colors ? GL_RGBA : GL_RED_INTEGER,
                 colors ? GL_UNSIGNED_BYTE : GL_UNSIGNED_INT, to);
}

static double slow_pick(void *renderer, city_pick *pick, int frames, int warm_up, uint32_t *ids)
{
    int count = warm_up + frames;
    double *seconds = must_allocate((size_t)count, sizeof *seconds);
    for (int i = 0; i < count; i++)
        seconds[i] = pick(renderer, city_pointer(i), &ids[i]);
    double slow = percentile(seconds + warm_up, (size_t)frames, 0.95);
    free(seconds);
    return slow;
}

figures city_compare_picks(void *renderer, city_pick *ours, city_pick *peer, int frames)
{
    const int warm_up = 10, count = warm_up + frames;
    uint32_t *our_ids = must_allocate((size_t)count, sizeof *our_ids);
    uint32_t *peer_ids = must_allocate((size_t)count, sizeof *peer_ids);
    drivers_yield_to_caller();
    double peer_seconds = slow_pick(renderer, peer, frames, warm_up, peer_ids);
    double our_seconds = slow_pick(renderer, ours, frames, warm_up, our_ids);
    int hits = 0;
    for (int i = 0; i < count; i++) {
        require(our_ids[i] == peer_ids[i], "the answers differ from the peer's");
        hits += our_ids[i] != 0;
    }
    require(hits, "nothing was picked");
    free(our_ids);
    free(peer_ids);
    return (figures){1e6 * our_seconds, 1e6 * peer_seconds, "us"};
}
