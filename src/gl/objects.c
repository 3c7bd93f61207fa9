#include "gl/objects.h"

#include "base/maths.h"
#include "gpu/memory.h"

#include <string.h>

static bool has_stencil(GLenum format)
{
    return format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8;
}

static GLuint attach_texture(upk_gl_state *state, GLenum point, GLenum format, int width,
                             int height)
{
    const upk_gl_api *api = state->api;
    GLuint texture = 0;
    api->GenTextures(1, &texture);
    upk_gl_set(state, GL_TEXTURE_BINDING_2D, texture);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (api->has[UPK_HAS_TEXTURE_STORE]) {
        api->TexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    } else {
        GLenum layout = format == GL_RGBA || format == GL_RGBA8 ? GL_RGBA : GL_RGBA_INTEGER,
               type = GL_UNSIGNED_BYTE;
        if (point == GL_DEPTH_ATTACHMENT) {
            layout = has_stencil(format) ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT;
            type = has_stencil(format) ? GL_UNSIGNED_INT_24_8 : GL_FLOAT;
        }
        if (api->has[UPK_HAS_PBO])
            upk_gl_set(state, GL_PIXEL_UNPACK_BUFFER_BINDING, 0);
        api->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, layout, type, NULL);
    }
    api->FramebufferTexture2D(upk_gl_draw_target(api), point, GL_TEXTURE_2D, texture, 0);
    if (has_stencil(format))
        api->FramebufferTexture2D(upk_gl_draw_target(api), GL_STENCIL_ATTACHMENT, GL_TEXTURE_2D,
                                  texture, 0);
    return texture;
}

static GLuint attach_renderbuffer(upk_gl_state *state, GLenum point, GLenum format, int width,
                                  int height)
{
    const upk_gl_api *api = state->api;
    GLuint renderbuffer = 0;
    api->GenRenderbuffers(1, &renderbuffer);
    upk_gl_set(state, GL_RENDERBUFFER_BINDING, renderbuffer);
    api->RenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    api->FramebufferRenderbuffer(upk_gl_draw_target(api), point, GL_RENDERBUFFER, renderbuffer);
    if (has_stencil(format)) /* GLES 2 has no point for both */
        api->FramebufferRenderbuffer(upk_gl_draw_target(api), GL_STENCIL_ATTACHMENT,
                                     GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

/* GLES 2 can draw to eight bits a channel only in a texture, which is asked for as GL_RGBA. */
static bool is_texture(const upk_gl_target *target, int image)
{
    return target->textures || (image == 0 && target->formats.colors[0] == GL_RGBA);
}

static void attach_images(upk_gl_state *state, upk_gl_target *target)
{
    upk_gl_formats wanted = target->formats;
    const GLenum formats[UPK_GL_IMAGES] = {wanted.colors[0], wanted.colors[1], wanted.depth,
                                           wanted.stencil};
    const GLenum points[UPK_GL_IMAGES] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0 + 1,
                                          GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT};
    int before = state->count;
    for (int i = 0; i < UPK_GL_IMAGES; i++)
        if (formats[i])
            target->images[i] = (is_texture(target, i) ? attach_texture : attach_renderbuffer)(
                state, points[i], formats[i], target->width, target->height);
    upk_gl_undo(state, before);

    if (state->api->has[UPK_HAS_IDS]) {
        GLenum buffers[2] = {formats[0] ? points[0] : GL_NONE, formats[1] ? points[1] : GL_NONE};
        state->api->DrawBuffers(2, buffers);
    }
}

upk_status upk_gl_bind_target(upk_gl_state *state, upk_gl_target *target, upk_gl_formats formats,
                              bool textures, upk_irect pixels)
{
    const upk_gl_api *api = state->api;
    int width = pixels.x + pixels.width, height = pixels.y + pixels.height;
    bool same_formats = !memcmp(&formats, &target->formats, sizeof formats);
    if (same_formats && target->width >= width && target->height >= height) {
        upk_gl_set(state, GL_DRAW_FRAMEBUFFER_BINDING, target->framebuffer);
        return UPK_OK;
    }

    int most = upk_gl_integer(api, textures ? GL_MAX_TEXTURE_SIZE : GL_MAX_RENDERBUFFER_SIZE);
    if (width > most || height > most)
        return UPK_NO_TARGET;
    upk_gl_target grown = {
        .textures = textures,
        .formats = formats,
        .width = upk_gpu_target_side(width, same_formats ? target->width : 0, most),
        .height = upk_gpu_target_side(height, same_formats ? target->height : 0, most)};
    upk_gl_delete_target(api, target);
    *target = grown;
    int before = state->count;
    api->GenFramebuffers(1, &target->framebuffer);
    upk_gl_set(state, GL_DRAW_FRAMEBUFFER_BINDING, target->framebuffer);
    attach_images(state, target);
    if (api->CheckFramebufferStatus(upk_gl_draw_target(api)) == GL_FRAMEBUFFER_COMPLETE)
        return UPK_OK;
    upk_gl_undo(state, before);
    upk_gl_delete_target(api, target);
    return UPK_NO_TARGET;
}

void upk_gl_delete_target(const upk_gl_api *api, upk_gl_target *target)
{
    if (target->framebuffer)
        api->DeleteFramebuffers(1, &target->framebuffer);
    for (int i = 0; i < UPK_GL_IMAGES; i++)
        if (target->images[i])
            (is_texture(target, i) ? api->DeleteTextures
                                   : api->DeleteRenderbuffers)(1, &target->images[i]);
    *target = (upk_gl_target){0};
}

upk_status upk_gl_bind_buffer(upk_gl_state *state, upk_gl_buffer *buffer, size_t size,
                              bool persistent)
{
    const upk_gl_api *api = state->api;
    if (buffer->size >= size) {
        upk_gl_set(state, GL_PIXEL_PACK_BUFFER_BINDING, buffer->name);
        /* Chromium warns of each write to a store that has been read from before. */
        if (api->web)
            api->BufferData(GL_PIXEL_PACK_BUFFER, (ptrdiff_t)size, NULL, GL_STREAM_READ);
        return UPK_OK;
    }
    if (size > INT32_MAX / 4 * 3)
        return UPK_NO_TARGET;

    size = (size_t)upk_gpu_buffer_size(size);
    upk_gl_delete_buffer(api, buffer);
    api->GenBuffers(1, &buffer->name);
    upk_gl_set(state, GL_PIXEL_PACK_BUFFER_BINDING, buffer->name);
    GLbitfield access =
        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    if (persistent)
        api->BufferStorage(GL_PIXEL_PACK_BUFFER, (ptrdiff_t)size, NULL, access);
    else
        api->BufferData(GL_PIXEL_PACK_BUFFER, (ptrdiff_t)size, NULL, GL_STREAM_READ);

    /* Where the map will tell whether there is a store, there is no need to ask. */
    GLint made = 0;
    if (persistent)
        buffer->mapped = api->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (ptrdiff_t)size, access);
    else
        api->GetBufferParameteriv(GL_PIXEL_PACK_BUFFER, GL_BUFFER_SIZE, &made);
    if (!buffer->mapped && (size_t)made != size)
        return UPK_NO_TARGET;
    buffer->size = size;
    buffer->persistent = persistent;
    return UPK_OK;
}

void *upk_gl_map(upk_gl_state *state, upk_gl_buffer *buffer, size_t size, GLbitfield access)
{
    if (!buffer->persistent) {
        upk_gl_set(state, GL_PIXEL_PACK_BUFFER_BINDING, buffer->name);
        buffer->mapped =
            state->api->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (ptrdiff_t)size, access);
        upk_gl_undo(state, state->count - 1);
    }
    return buffer->mapped;
}

void upk_gl_unmap(upk_gl_state *state, upk_gl_buffer *buffer)
{
    if (buffer->persistent || !buffer->mapped)
        return;
    upk_gl_set(state, GL_PIXEL_PACK_BUFFER_BINDING, buffer->name);
    state->api->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    upk_gl_undo(state, state->count - 1);
    buffer->mapped = NULL;
}

void upk_gl_delete_buffer(const upk_gl_api *api, upk_gl_buffer *buffer)
{
    if (buffer->name)
        api->DeleteBuffers(1, &buffer->name);
    *buffer = (upk_gl_buffer){0};
}

static const char *version_line(const upk_gl_api *api)
{
    if (!api->has[UPK_HAS_GLES])
        return api->version >= 43   ? "#version 430\n"
               : api->version >= 42 ? "#version 420\n"
               : api->version >= 40 ? "#version 400\n"
               : api->version >= 33 ? "#version 330\n"
               : api->version >= 32 ? "#version 150\n"
               : api->version >= 30 ? "#version 130\n"
                                    : "#version 120\n";
    static const char *const lines[] = {"#version 300 es\n", "#version 310 es\n",
                                        "#version 320 es\n"};
    return api->version >= 30 ? lines[UPK_MIN(api->version, 32) - 30] : "#version 100\n";
}

GLuint upk_gl_build_program(const upk_gl_api *api, const char *preamble, const char *defines,
                            const char *text)
{
    GLuint program = api->CreateProgram();
    for (int vertex = 0; vertex < 2; vertex++) {
        const char *parts[] = {version_line(api), vertex ? "#define VERTEX\n" : preamble, defines,
                               text};
        GLuint shader = api->CreateShader(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        api->ShaderSource(shader, 4, parts, NULL);
        api->CompileShader(shader);
        api->AttachShader(program, shader);
        api->DeleteShader(shader);
    }
    api->BindAttribLocation(program, 0, "corner");
    api->LinkProgram(program);
    GLint linked = 0;
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    api->DeleteProgram(program);
    return 0;
}
