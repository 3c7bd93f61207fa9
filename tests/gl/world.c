#include "tests/gl/world.h"

#include "common/program.h"
#include "world.frag.glsl.h"
#include "world.vert.glsl.h"

#include <stdio.h>

enum {
    SCATTERED = 40
};

void world_open(world *w, upk_gl_desc desc, const char *defines)
{
    desc.get_proc_address = driver_loader;
    *w = (world){desc, .to_eye = look_at((upk_vec3){0}, (upk_vec3){0, 0, -1})};
    w->projection = perspective(60, (double)WORLD_WIDTH / WORLD_HEIGHT, 1, 100, UPK_CLIP_GL, false);
    w->view = (upk_view){WORLD_WIDTH, WORLD_HEIGHT, .view_matrix = w->to_eye.m, w->projection.m,
                         UPK_CLIP_GL};
    assert_ok(upk_gl_create(&desc, &w->gl));
    w->queue = upk_gl_queue(w->gl);

    char all_defines[512];
    snprintf(all_defines, sizeof all_defines, "%s\n%s",
             desc.method == UPK_GL_COLOR ? "#define COLOR" : "", defines ? defines : "");
    const char *old_version = driver->gles_version ? "#version 100" : "#version 120";
    w->program = program_create(
        &(program_desc){.version = driver_is_at_least(33, 30) ? NULL : old_version,
                        .defines = all_defines,
                        .preamble = desc.method == UPK_GL_CAPTURE ? NULL : upk_gl_glsl(w->gl),
                        .vertex = world_vert_glsl,
                        .fragment = world_frag_glsl});
    assert_true(w->program);
    if (driver_is_at_least(30, 30))
        glGenVertexArrays(1, &w->vertex_array);
    glGenBuffers(2, w->buffers);
}

bool world_open_way(world *w, int index, const char *defines)
{
    static const upk_gl_desc ways[] = {{.method = UPK_GL_COLOR},
                                       {.route = UPK_GL_ROUTE_PBO},
                                       {.method = UPK_GL_CAPTURE},
                                       {.route = UPK_GL_ROUTE_STORAGE}};
    if (index >= (driver->storage ? 4 : driver_is_at_least(33, 30) ? 3 : 1))
        return false;
    bool captures = ways[index].method == UPK_GL_CAPTURE;
    const char *source = driver_has_primitives() ? "#define SOURCE uvec4(id, gl_PrimitiveID, 0u)"
                                                 : "#define SOURCE uvec4(id, 0u, 0u)";
    char all_defines[256];
    snprintf(all_defines, sizeof all_defines, "%s\n%s", captures ? source : "",
             defines ? defines : "");
    world_open(w, ways[index], all_defines);
    w->source.primitives = driver_has_primitives();
    if (captures)
        world_make_source(w, GL_RGBA32UI, GL_DEPTH_COMPONENT32F, 0, true);
    return true;
}

void world_close(world *w)
{
    snapshot before = snapshot_take();
    upk_gl_destroy(w->gl);
    snapshot_assert_unchanged(&before);
    hostile_relax();
}

void world_scatter(world *w, uint64_t seed)
{
    static quad quads[SCATTERED];
    for (int i = 0; i < SCATTERED; i++) {
        quads[i].id = i % 9 == 8 ? UPK_BLOCKER : i % 7 == 6 ? quads[i - 1].id : random_bits(&seed);
        for (int axis = 0; axis < 3; axis++) {
            quads[i].corner[axis] = random_between(&seed, -8, 6) - (axis == 2 ? 16.0F : 0);
            quads[i].across[axis] = random_between(&seed, -1.5F, 1.5F) + (axis == 0 ? 3.0F : 0);
            quads[i].up[axis] = random_between(&seed, -1.5F, 1.5F) + (axis == 1 ? 3.0F : 0);
        }
    }
    w->quads = quads;
    w->count = SCATTERED;
    w->to_eye = look_at((upk_vec3){3, 2, 1}, (upk_vec3){0, 0, -16});
}

quad quad_facing(upk_id id, float size, float z)
{
    return (quad){id, {-size, -size, z}, {2 * size, 0, 0}, {0, 2 * size, 0}};
}

static GLuint attribute(const world *w, const char *name)
{
    return (GLuint)glGetAttribLocation(w->program, name);
}

static GLenum mode_of(const world *w)
{
    return w->mesh ? GL_TRIANGLES : GL_TRIANGLE_FAN;
}

static GLsizei vertices_of(const world *w)
{
    return w->mesh ? w->mesh_vertices : 4;
}

static void draw_in_colors(const world *w)
{
    for (const quad *q = w->quads; q < w->quads + w->count; q++) {
        float color[3];
        upk_gl_color(w->gl, q->id, color);
        glUniform3fv(glGetUniformLocation(w->program, "color"), 1, w->color ? w->color : color);
        glVertexAttrib3fv(attribute(w, "corner"), q->corner);
        glVertexAttrib3fv(attribute(w, "across"), q->across);
        glVertexAttrib3fv(attribute(w, "up"), q->up);
        glDrawArrays(mode_of(w), 0, vertices_of(w));
    }
}

static void draw_instanced(const world *w)
{
    static const char *const names[] = {"instance_id", "corner", "across", "up"};
    static const size_t offsets[] = {0, offsetof(quad, corner), offsetof(quad, across),
                                     offsetof(quad, up)};
    glBindBuffer(GL_ARRAY_BUFFER, w->buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(w->count * sizeof(quad)), w->quads, GL_STREAM_DRAW);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        GLuint location = attribute(w, names[i]);
        if (i == 0)
            glVertexAttribIPointer(location, 2, GL_UNSIGNED_INT, sizeof(quad), NULL);
        else
            glVertexAttribPointer(location, 3, GL_FLOAT, false, sizeof(quad),
                                  buffer_offset(offsets[i]));
        glVertexAttribDivisor(location, 1);
        glEnableVertexAttribArray(location);
    }
    glDrawArraysInstanced(mode_of(w), 0, vertices_of(w), (GLsizei)w->count);
}

void world_draw(const world *w)
{
    static const float places[] = {0, 0, 1, 0, 1, 1, 0, 1};
    glUseProgram(w->program);
    glUniformMatrix4fv(glGetUniformLocation(w->program, "view"), 1, false, w->to_eye.m);
    glUniformMatrix4fv(glGetUniformLocation(w->program, "projection"), 1, false, w->projection.m);
    if (w->vertex_array)
        glBindVertexArray(w->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, w->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(float[2]) * vertices_of(w),
                 w->mesh ? w->mesh : places, GL_STREAM_DRAW);
    glVertexAttribPointer(attribute(w, "place"), 2, GL_FLOAT, false, 0, NULL);
    glEnableVertexAttribArray(attribute(w, "place"));
    (w->desc.method == UPK_GL_COLOR ? draw_in_colors : draw_instanced)(w);
    if (w->vertex_array)
        glBindVertexArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glUseProgram(0);
}

static void attach(const world *w, GLenum point, GLenum format, int samples, bool texture)
{
    GLuint image;
    int width = w->view.width, height = w->view.height;
    if (!texture) {
        glGenRenderbuffers(1, &image);
        glBindRenderbuffer(GL_RENDERBUFFER, image);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, image);
        return;
    }
    GLenum target = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    glGenTextures(1, &image);
    glBindTexture(target, image);
    if (samples)
        glTexStorage2DMultisample(target, samples, format, width, height, true);
    else
        glTexStorage2D(target, 1, format, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, target, image, 0);
    glBindTexture(target, 0);
}

void world_make_source(world *w, GLenum ids, GLenum depth, int samples, bool textures)
{
    w->source.attachment = 1;
    glGenFramebuffers(1, &w->source.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, w->source.framebuffer);
    attach(w, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, textures);
    attach(w, GL_COLOR_ATTACHMENT1, ids, samples, textures);
    if (depth)
        attach(w, GL_DEPTH_ATTACHMENT, depth, samples, textures);
    glDrawBuffers(2, (const GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT1});
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    world_draw_source(w);
}

void world_draw_source(const world *w)
{
    hostile_relax();
    glBindFramebuffer(GL_FRAMEBUFFER, w->source.framebuffer);
    upk_irect port = w->view.viewport.width ? w->view.viewport
                                            : (upk_irect){0, 0, w->view.width, w->view.height};
    glViewport(port.x, w->view.height - port.y - port.height, port.width, port.height);
    glDepthFunc(w->view.reversed_z ? GL_GEQUAL : GL_LEQUAL);
    glClearBufferuiv(GL_COLOR, 1,
                     (const GLuint[4]){w->source.background[0], w->source.background[1]});
    glClearBufferfv(GL_DEPTH, 0, &(const float){w->view.reversed_z ? 0 : 1});
    world_draw(w);
}

void world_run(world *w)
{
    hostile_set();
    snapshot before = snapshot_take();
    if (w->desc.method == UPK_GL_CAPTURE)
        upk_gl_capture(w->gl, &w->view, &w->source);
    else
        while (upk_gl_next_pass(w->gl, &w->view))
            world_draw(w);
    snapshot_assert_unchanged(&before);
}

void world_poll(world *w)
{
    upk_status status;
    do {
        world_run(w);
        driver_finish_frame();
        snapshot before = snapshot_take();
        status = upk_queue_poll(w->queue, result);
        snapshot_assert_unchanged(&before);
    } while (status == UPK_NOT_YET);
    assert_ok(status);
}

void world_pick(world *w, upk_query query)
{
    assert_ok(upk_queue_request(w->queue, &query, NULL));
    world_poll(w);
}

/* The reference */

static upk_vec3 cross(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(upk_vec3 a, upk_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

typedef struct meeting {
    double t; /* INFINITY for none */
    upk_vec3 position, normal;
    double across, up;
} meeting;

static meeting meet(const quad *q, upk_ray ray)
{
    upk_vec3 across = {q->across[0], q->across[1], q->across[2]},
             up = {q->up[0], q->up[1], q->up[2]};
    upk_vec3 from = {ray.origin.x - q->corner[0], ray.origin.y - q->corner[1],
                     ray.origin.z - q->corner[2]};
    upk_vec3 normal = cross(across, up), d = ray.direction;
    double facing = dot(normal, d), t = -dot(normal, from) / facing;
    double unit = (facing > 0 ? -1 : 1) / sqrt(dot(normal, normal));
    meeting met = {t,
                   {ray.origin.x + t * d.x, ray.origin.y + t * d.y, ray.origin.z + t * d.z},
                   {normal.x * unit, normal.y * unit, normal.z * unit},
                   dot(cross(from, up), d) / facing,
                   dot(cross(across, from), d) / facing};
    if (!(fmin(met.across, met.up) >= 0 && fmax(met.across, met.up) <= 1 && t >= 0 &&
          t <= ray.range))
        met.t = INFINITY;
    return met;
}

static upk_ray ray_at(const world *w, double x, double y)
{
    upk_ray ray;
    assert_ok(upk_view_ray(&w->view, (upk_vec2){x, y}, &ray));
    return ray;
}

/* The quads that a place shows, a bit each. */
static uint64_t shown_at(const world *w, double x, double y, bool through)
{
    upk_ray ray = ray_at(w, x, y);
    uint64_t shown = 0;
    double nearest = INFINITY;
    for (size_t i = 0; i < w->count; i++) {
        double t = meet(&w->quads[i], ray).t;
        if (t < (through ? INFINITY : nearest))
            shown = (through ? shown : 0) | (uint64_t)1 << i;
        nearest = fmin(nearest, t);
    }
    return shown;
}

/* What a pixel shows however its centre is nudged, and what it shows for some nudge. */
typedef struct verdict {
    uint64_t must, may;
} verdict;

static verdict judge_pixel(const world *w, int x, int y, bool through)
{
    uint64_t shown = shown_at(w, x + 0.5, y + 0.5, through);
    verdict pixel = {shown, shown};
    for (int i = 0; i < 4; i++) {
        shown = shown_at(w, x + (i & 1 ? 0.52 : 0.48), y + (i & 2 ? 0.52 : 0.48), through);
        pixel = (verdict){pixel.must & shown, pixel.may | shown};
    }
    return pixel;
}

static uint64_t quads_of(const world *w, upk_id id)
{
    uint64_t quads = 0;
    for (size_t i = 0; i < w->count; i++)
        quads |= (uint64_t)(w->quads[i].id == id) << i;
    return quads;
}

/* Returns the nearest meeting with the hit's own quads at its pixel. */
static meeting check_hit(const world *w, const upk_hit *hit, verdict pixel)
{
    uint64_t own = quads_of(w, hit->id);
    assert_true(pixel.may & own);
    meeting best = {INFINITY};
    for (size_t i = 0; i < w->count; i++) {
        meeting met = meet(&w->quads[i], ray_at(w, hit->pixel.x + 0.5, hit->pixel.y + 0.5));
        best = own >> i & 1 && met.t < best.t ? met : best;
    }
    bool sure = pixel.must == pixel.may && (own & (own - 1)) == 0;
    if (sure && hit->exact & UPK_FIELD_POSITION)
        assert_vec3(hit->position, best.position.x, best.position.y, best.position.z, 0.02);
    if (sure && (hit->exact | hit->estimated) & UPK_FIELD_NORMAL)
        assert_vec3(hit->normal, best.normal.x, best.normal.y, best.normal.z, 0.03);
    if (sure && hit->exact & UPK_FIELD_PRIMITIVE && fabs(best.up - best.across) > 0.01)
        assert_int_equal(hit->primitive, best.up > best.across);
    return best;
}

void world_check_random_queries(world *w, uint64_t seed, int count, bool through, uint32_t fields)
{
    static verdict pixels[WORLD_HEIGHT][WORLD_WIDTH];
    for (int y = 0; y < WORLD_HEIGHT; y++)
        for (int x = 0; x < WORLD_WIDTH; x++)
            pixels[y][x] = judge_pixel(w, x, y, through);

    size_t hits = 0;
    for (int i = 0; i < count; i++) {
        upk_vec2 points[8];
        upk_query query = random_query(&seed, i, WORLD_WIDTH, WORLD_HEIGHT, points);
        query.through = through;
        world_pick(w, query);
        assert_ok(upk_result_ending(result)->cause);

        uint64_t missing = 0;
        double offset, last_t = -INFINITY;
        for (int y = 0; y < WORLD_HEIGHT; y++)
            for (int x = 0; x < WORLD_WIDTH; x++)
                missing |= query_holds(&query, x, y, &offset) ? pixels[y][x].must : 0;
        for (size_t rank = 0; rank < upk_result_count(result); rank++, hits++) {
            const upk_hit *hit = hit_at(result, rank);
            verdict pixel = pixels[hit->pixel.y][hit->pixel.x];
            assert_true(query_holds(&query, hit->pixel.x, hit->pixel.y, &offset));
            assert_true(query.shape != UPK_SHAPE_POINT ||
                        ((hit->exact | hit->estimated) & fields) == fields);
            double t = check_hit(w, hit, pixel).t;
            assert_true(i % 4 || pixel.must != pixel.may || t > last_t - 0.01);
            last_t = t;
            missing &= ~quads_of(w, hit->id);
        }
        assert_int_equal(missing & ~quads_of(w, UPK_BLOCKER), 0);
    }
    assert_true(hits > (size_t)count);
}
