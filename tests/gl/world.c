#include "tests/gl/world.h"

#include "common/program.h"
#include "tests/conformance/reference.h"
#include "world.frag.glsl.h"
#include "world.vert.glsl.h"

#include <stdio.h>

static bool resets_state;
static snapshot initial;

void world_always_reset_state(void)
{
    resets_state = true;
    initial = snapshot_take();
}

static void assert_state_as_promised(const snapshot *before)
{
    if (resets_state && driver_is_at_least(33, 30))
        snapshot_assert_kept_or_reset(before, &initial);
    else
        snapshot_assert_unchanged(before);
}

void world_open(world *w, upk_gl_desc desc, const char *defines)
{
    desc.get_proc_address = driver_loader;
    desc.resets_state = resets_state;
    *w = (world){desc};
    drawing_init(&w->drawing, UPK_CLIP_GL);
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
    return world_open_way_with(w, index, defines, (upk_allocator){0}, false);
}

bool world_open_way_with(world *w, int index, const char *defines, upk_allocator allocator,
                         bool rays)
{
    static const upk_gl_desc ways[] = {{.method = UPK_GL_COLOR},
                                       {.method = UPK_GL_PASS},
                                       {.method = UPK_GL_CAPTURE},
                                       {.route = UPK_GL_ROUTE_STORAGE, .through = true},
                                       {.through = true, .binding = 2}};
    if (index >= (driver->storage ? 5 : driver_is_at_least(33, 30) ? 3 : 1))
        return false;
    bool captures = ways[index].method == UPK_GL_CAPTURE;
    const char *source = driver_has_primitives() ? "#define SOURCE uvec4(id, gl_PrimitiveID, 0u)"
                                                 : "#define SOURCE uvec4(id, 0u, 0u)";
    char all_defines[256];
    snprintf(all_defines, sizeof all_defines, "%s\n%s", captures ? source : "",
             defines ? defines : "");
    upk_gl_desc desc = ways[index];
    desc.rays = desc.roles = rays;
    desc.queue.allocator = allocator;
    desc.queue.max_age = UINT32_MAX; /* a browser may take any number of frames to answer */
    world_open(w, desc, all_defines);
    w->source.primitives = driver_has_primitives();
    if (captures)
        world_make_source(w, GL_RGBA32UI, GL_DEPTH_COMPONENT32F, 0, true);
    return true;
}

void world_close(world *w)
{
    snapshot before = snapshot_take();
    upk_gl_destroy(w->gl);
    assert_state_as_promised(&before);
    hostile_relax();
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
    for (const quad *q = w->drawing.quads; q < w->drawing.quads + w->drawing.count; q++) {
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
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(w->drawing.count * sizeof(quad)), w->drawing.quads,
                 GL_STREAM_DRAW);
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
    glDrawArraysInstanced(mode_of(w), 0, vertices_of(w), (GLsizei)w->drawing.count);
}

void world_draw(const world *w)
{
    static const float places[] = {0, 0, 1, 0, 1, 1, 0, 1};
    if (w->culls && resets_state)
        glEnable(GL_CULL_FACE);
    glUseProgram(w->program);
    glUniformMatrix4fv(glGetUniformLocation(w->program, "view"), 1, false, w->drawing.to_eye.m);
    glUniformMatrix4fv(glGetUniformLocation(w->program, "projection"), 1, false,
                       w->drawing.projection.m);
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

static void draw_at_offset(const world *w, upk_ivec2 offset)
{
    if (w->draw)
        w->draw(w, offset);
    else
        world_draw(w);
}

/* A picker without `rays` gets the frame's own matrices, as from a program that knows no others. */
static void draw_pass(const world *w, const upk_gl_pass *pass)
{
    world seen = *w;
    if (w->desc.rays)
        drawing_for_pass(&seen.drawing, &w->drawing, pass->view, pass->query);
    draw_at_offset(&seen, pass->offset);
}

static void attach(const world *w, GLenum point, GLenum format, int samples, bool texture)
{
    GLuint image;
    int width = w->drawing.view.width, height = w->drawing.view.height;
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
    w->source.revision += resets_state;
    glGenFramebuffers(1, &w->source.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, w->source.framebuffer);
    attach(w, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, textures);
    attach(w, GL_COLOR_ATTACHMENT1, ids, samples, textures);
    if (depth)
        attach(w, w->draw ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depth, samples,
               textures);
    glDrawBuffers(2, (const GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT1});
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    world_draw_source(w);
}

void world_draw_source(const world *w)
{
    hostile_relax();
    glBindFramebuffer(GL_FRAMEBUFFER, w->source.framebuffer);
    upk_irect port = w->drawing.view.viewport.width
                         ? w->drawing.view.viewport
                         : (upk_irect){0, 0, w->drawing.view.width, w->drawing.view.height};
    glViewport(port.x, w->drawing.view.height - port.y - port.height, port.width, port.height);
    glDepthFunc(w->drawing.view.reversed_z ? GL_GEQUAL : GL_LEQUAL);
    glClearBufferuiv(GL_COLOR, 1,
                     (const GLuint[4]){w->source.background[0], w->source.background[1]});
    glClearBufferfv(GL_DEPTH, 0, &(const float){w->drawing.view.reversed_z ? 0 : 1});
    glClear(GL_STENCIL_BUFFER_BIT);
    draw_at_offset(w, (upk_ivec2){0});
}

void world_run(world *w)
{
    hostile_set();
    snapshot before = snapshot_take();
    if (w->desc.method == UPK_GL_CAPTURE)
        upk_gl_capture(w->gl, &w->drawing.view, &w->source);
    else
        for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(w->gl, &w->drawing.view));)
            draw_pass(w, pass);
    assert_state_as_promised(&before);
}

void world_poll(world *w)
{
    upk_status status;
    do {
        world_run(w);
        driver_finish_frame();
        snapshot before = snapshot_take();
        status = upk_queue_poll(w->queue, result);
        assert_state_as_promised(&before);
    } while (status == UPK_NOT_YET);
    assert_ok(status);
}

void world_pick(world *w, upk_query query)
{
    assert_ok(upk_queue_request(w->queue, &query, NULL));
    world_poll(w);
}

static const upk_result *pick_for_reference(void *user, upk_query query)
{
    world_pick(user, query);
    return result;
}

void world_check_random_queries(world *w, uint64_t seed, int count, bool through, uint32_t fields)
{
    reference_check(
        &(reference_trial){&w->drawing, pick_for_reference, w, seed, count, through, fields});
}
