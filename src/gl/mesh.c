/* Fills and draws a small vertex buffer, with or without vertex array objects. */
#include "gl/mesh.h"

/* The state of attribute 0. Without vertex array objects it is shared with the application, and
 * must be restored. */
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

static attribute_state attribute_of(const upk_gl_mesh *mesh)
{
    return (attribute_state){true, 4, GL_FLOAT, .buffer = (GLint)mesh->buffer};
}

void upk_gl_fill_mesh(upk_gl_state *state, upk_gl_mesh *mesh, const float *corners, GLsizei count)
{
    const upk_gl_api *api = state->api;
    int before = state->count;
    if (!mesh->buffer)
        api->GenBuffers(1, &mesh->buffer);
    upk_gl_set(state, GL_ARRAY_BUFFER_BINDING, mesh->buffer);
    api->BufferData(GL_ARRAY_BUFFER, count * (ptrdiff_t)sizeof(float[4]), corners, GL_STATIC_DRAW);
    mesh->count = count;
    if (!mesh->vertex_array && api->has[UPK_HAS_VERSION_3]) {
        api->GenVertexArrays(1, &mesh->vertex_array);
        upk_gl_set(state, GL_VERTEX_ARRAY_BINDING, mesh->vertex_array);
        set_attribute(state, attribute_of(mesh));
    }
    upk_gl_undo(state, before);
}

void upk_gl_draw_mesh(upk_gl_state *state, const upk_gl_mesh *mesh)
{
    int before = state->count;
    if (mesh->vertex_array) {
        upk_gl_set(state, GL_VERTEX_ARRAY_BINDING, mesh->vertex_array);
        state->api->DrawArrays(GL_TRIANGLES, 0, mesh->count);
    } else {
        attribute_state held = get_attribute(state->api);
        set_attribute(state, attribute_of(mesh));
        state->api->DrawArrays(GL_TRIANGLES, 0, mesh->count);
        set_attribute(state, held);
    }
    upk_gl_undo(state, before);
}

void upk_gl_cover_viewport(upk_gl_state *state, upk_gl_mesh *mesh)
{
    static const float corners[] = {-1, -1, 0.5F, 1, 3, -1, 0.5F, 1, -1, 3, 0.5F, 1};
    if (!mesh->count)
        upk_gl_fill_mesh(state, mesh, corners, 3);
    upk_gl_draw_mesh(state, mesh);
}

void upk_gl_delete_mesh(const upk_gl_api *api, upk_gl_mesh *mesh)
{
    if (mesh->vertex_array)
        api->DeleteVertexArrays(1, &mesh->vertex_array);
    if (mesh->buffer)
        api->DeleteBuffers(1, &mesh->buffer);
    *mesh = (upk_gl_mesh){0};
}
