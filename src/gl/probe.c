#include "gl/probe.h"

#include "probe.glsl.h"

static const upk_irect whole_probe_view = {0, 0, UPK_GPU_PROBE_VIEW_SIZE, UPK_GPU_PROBE_VIEW_SIZE};

static void draw_probe(upk_gl_prober *prober, const upk_gl_probe *p)
{
    const upk_gl_api *api = &prober->gl->api;
    const float corners[6][4] = {{p->left, p->bottom, p->z, 1}, {p->right, p->bottom, p->z, 1},
                                 {p->right, p->top, p->z, 1},   {p->left, p->bottom, p->z, 1},
                                 {p->right, p->top, p->z, 1},   {p->left, p->top, p->z, 1}};
    upk_gl_fill_mesh(&prober->gl->state, &prober->mesh, corners[0], 6);
    if (prober->gl->method == UPK_GL_COLOR)
        api->Uniform3fv(api->GetUniformLocation(prober->program, "color"), 1, p->color);
    else
        api->Uniform4uiv(api->GetUniformLocation(prober->program, "id"), 1,
                         (const GLuint[4]){(GLuint)p->id, (GLuint)(p->id >> 32)});
    upk_gl_draw_mesh(&prober->gl->state, &prober->mesh);
}

static void draw_probes(void *user, const upk_gl_probe *probes, size_t count)
{
    upk_gl_prober *prober = user;
    upk_gl *gl = prober->gl;
    upk_gl_state *state = &gl->state;
    int before = state->count;
    if (prober->target.framebuffer) {
        upk_gl_set(state, GL_DRAW_FRAMEBUFFER_BINDING, prober->target.framebuffer);
        upk_gl_set_id_drawing(state, whole_probe_view, whole_probe_view, false);
        gl->api.ClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
        gl->api.ClearBufferfv(GL_DEPTH, 0, &(const float){1});
    }
    upk_gl_set_plain_drawing(state);
    upk_gl_set(state, GL_CURRENT_PROGRAM, prober->program);
    for (size_t i = 0; i < count; i++)
        draw_probe(prober, &probes[i]);
    upk_gl_undo(state, before);
}

upk_status upk_gl_open_prober(upk_gl_prober *prober, upk_gl *gl, upk_gl_test *test)
{
    const upk_gl_api *api = &gl->api;
    bool capture = gl->method == UPK_GL_CAPTURE;
    *prober = (upk_gl_prober){.gl = gl};
    *test = (upk_gl_test){draw_probes, prober, &prober->source, UPK_GPU_PROBE_VIEW_SIZE,
                          UPK_GPU_PROBE_VIEW_SIZE};
    /* A capture's source is drawn outside any pass, so with no storage buffer bound. */
    prober->program =
        upk_gl_build_program(api, capture ? gl->plain_glsl : upk_gl_glsl(gl),
                             gl->method == UPK_GL_COLOR ? "#define COLOR\n" : "", probe_glsl);
    if (!prober->program)
        return UPK_SHADER_FAILED;
    if (!capture)
        return UPK_OK;

    upk_status status = upk_gl_bind_target(&gl->state, &prober->target,
                                           (upk_gl_formats){{GL_RGBA32UI}, GL_DEPTH_COMPONENT24},
                                           true, whole_probe_view);
    upk_gl_undo(&gl->state, 0);
    prober->source.framebuffer = prober->target.framebuffer;
    return status;
}

void upk_gl_close_prober(upk_gl_prober *prober)
{
    if (!prober->gl)
        return;
    const upk_gl_api *api = &prober->gl->api;
    api->DeleteProgram(prober->program);
    upk_gl_delete_mesh(api, &prober->mesh);
    upk_gl_delete_target(api, &prober->target);
}
