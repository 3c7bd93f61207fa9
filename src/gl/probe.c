#include "gl/probe.h"

#include "probe.glsl.h"

/* Attribute 0, which without vertex array objects is the application's. */
typedef struct attribute_state {
    GLint enabled, size, type, normalized, stride, buffer;
    void *pointer;
} attribute_state;

static attribute_state get_attribute(const upk_gl_api *api)
{
    attribute_state held = {0};
    api->GetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &held.enabled);
    api->GetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_SIZE, &held.size);
    api->GetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_TYPE, &held.type);
    api->GetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &held.normalized);
    api->GetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &held.stride);
    api->GetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &held.buffer);
    api->GetVertexAttribPointerv(0, GL_VERTEX_ATTRIB_ARRAY_POINTER, &held.pointer);
    return held;
}

static void set_attribute(upk_gl_state *state, attribute_state to)
{
    const upk_gl_api *api = state->api;
    upk_gl_set(state, GL_ARRAY_BUFFER_BINDING, to.buffer);
    api->VertexAttribPointer(0, to.size, (GLenum)to.type, to.normalized != 0, to.stride,
                             to.pointer);
    (to.enabled ? api->EnableVertexAttribArray : api->DisableVertexAttribArray)(0);
}

static void draw_probe(const upk_gl_prober *prober, const upk_gl_probe *p)
{
    const upk_gl_api *api = &prober->gl->api;
    const float corners[4][4] = {{p->left, p->bottom, p->z, 1},
                                 {p->right, p->bottom, p->z, 1},
                                 {p->right, p->top, p->z, 1},
                                 {p->left, p->top, p->z, 1}};
    api->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STREAM_DRAW);
    if (prober->gl->method == UPK_GL_COLOR)
        api->Uniform3fv(api->GetUniformLocation(prober->program, "color"), 1, p->color);
    else
        api->Uniform4uiv(api->GetUniformLocation(prober->program, "id"), 1,
                         (const GLuint[4]){(GLuint)p->id, (GLuint)(p->id >> 32)});
    api->DrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

static void draw_probes(void *user, const upk_gl_probe *probes, size_t count)
{
    const upk_gl_prober *prober = user;
    upk_gl *gl = prober->gl;
    upk_gl_state *state = &gl->state;
    int before = state->count;
    if (prober->target.framebuffer) {
        upk_irect whole = {0, 0, UPK_PROBE_VIEW_SIZE, UPK_PROBE_VIEW_SIZE};
        upk_gl_set(state, GL_DRAW_FRAMEBUFFER_BINDING, prober->target.framebuffer);
        upk_gl_set_id_drawing(state, whole, whole, false);
        gl->api.ClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
        gl->api.ClearBufferfv(GL_DEPTH, 0, &(const float){1});
    }
    upk_gl_set_plain_drawing(state);
    upk_gl_set(state, GL_CURRENT_PROGRAM, prober->program);
    if (prober->vertex_array)
        upk_gl_set(state, GL_VERTEX_ARRAY_BINDING, prober->vertex_array);

    attribute_state held = get_attribute(&gl->api);
    set_attribute(state, (attribute_state){true, 4, GL_FLOAT, .buffer = (GLint)prober->buffer});
    for (size_t i = 0; i < count; i++)
        draw_probe(prober, &probes[i]);
    if (!prober->vertex_array)
        set_attribute(state, held);
    upk_gl_undo(state, before);
}

upk_status upk_gl_open_prober(upk_gl_prober *prober, upk_gl *gl, upk_gl_test *test)
{
    const upk_gl_api *api = &gl->api;
    bool capture = gl->method == UPK_GL_CAPTURE;
    *prober = (upk_gl_prober){.gl = gl};
    *test = (upk_gl_test){draw_probes, prober, &prober->source, UPK_PROBE_VIEW_SIZE,
                          UPK_PROBE_VIEW_SIZE};
    api->GenBuffers(1, &prober->buffer);
    if (api->has[UPK_HAS_VERSION_3])
        api->GenVertexArrays(1, &prober->vertex_array);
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
                                           true, UPK_PROBE_VIEW_SIZE, UPK_PROBE_VIEW_SIZE);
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
    api->DeleteBuffers(1, &prober->buffer);
    if (prober->vertex_array)
        api->DeleteVertexArrays(1, &prober->vertex_array);
    upk_gl_delete_target(api, &prober->target);
}
