/* Captures from the application's attachments by drawing from them. glReadPixels could read neither
 * depth on GLES nor one chosen sample, and drivers that read colour without waiting still wait for
 * depth. A renderbuffer cannot be drawn from, so its pixels are first blitted to a small texture.
 */
#include "gl/capture.h"

#include "capture.glsl.h"
#include "gl/pass.h"
#include "gl/trim.h"
#include "gpu/reads.h"

#include <string.h>

#define WRONG_SIZE_MARK 0xFFFFFFFEU

static GLint attachment_value(const upk_gl_api *api, GLenum point, GLenum name)
{
    GLint value = 0;
    api->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point, name, &value);
    return value;
}

static GLint renderbuffer_value(const upk_gl_api *api, GLenum name)
{
    GLint value = 0;
    api->GetRenderbufferParameteriv(GL_RENDERBUFFER, name, &value);
    return value;
}

/* The format that was asked for may have left the size to the driver. */
static GLenum depth_format(const upk_gl_api *api)
{
    bool stencil = renderbuffer_value(api, GL_RENDERBUFFER_STENCIL_SIZE) > 0;
    if (attachment_value(api, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) ==
        GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    GLint bits = renderbuffer_value(api, GL_RENDERBUFFER_DEPTH_SIZE);
    if (bits == 24)
        return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
}

static upk_status find_image(upk_gl *gl, GLenum point, const upk_view *view,
                             upk_gl_source_image *image)
{
    const upk_gl_api *api = &gl->api;
    GLint type = attachment_value(api, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (type == GL_NONE)
        return point == GL_DEPTH_ATTACHMENT ? UPK_OK : UPK_BAD_SOURCE;
    image->name = (GLuint)attachment_value(api, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (type == GL_TEXTURE)
        return attachment_value(api, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) ||
                       attachment_value(api, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER) ||
                       attachment_value(api, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE)
                   ? UPK_BAD_SOURCE
                   : UPK_OK;

    upk_gl_set(&gl->state, GL_RENDERBUFFER_BINDING, image->name);
    if (point == GL_DEPTH_ATTACHMENT) {
        image->stage = depth_format(api);
        return UPK_OK;
    }
    image->stage = (GLenum)renderbuffer_value(api, GL_RENDERBUFFER_INTERNAL_FORMAT);
    return (renderbuffer_value(api, GL_RENDERBUFFER_WIDTH) != view->width ||
            renderbuffer_value(api, GL_RENDERBUFFER_HEIGHT) != view->height)
               ? UPK_SOURCE_SIZE
               : UPK_OK;
}

static upk_status check_format(const upk_gl_api *api, GLenum point, const upk_gl_source *source)
{
    if (attachment_value(api, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_UNSIGNED_INT)
        return UPK_SOURCE_FORMAT;
    GLenum last_channel = (GLenum)(source->encoding != UPK_ENCODING_32) + source->primitives;
    GLint bits = attachment_value(api, point, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE + last_channel);
    if (!bits)
        return UPK_SOURCE_FORMAT;
    /* A background that does not fit would come back as some id. */
    uint32_t background =
        source->background[0] | source->background[source->encoding != UPK_ENCODING_32];
    return bits < 32 && (source->encoding == UPK_ENCODING_64 || background >> bits)
               ? UPK_TOO_FEW_BITS
               : UPK_OK;
}

/* Leaves its bindings in the log. */
static upk_status find_images(upk_gl *gl, const upk_view *view, const upk_gl_source *source,
                              upk_gl_source_images *images)
{
    const upk_gl_api *api = &gl->api;
    if (!source)
        return UPK_NULL_ARGUMENT;
    if ((unsigned)source->encoding > UPK_ENCODING_PAIR)
        return UPK_BAD_ENUM;
    if (!upk_gl_is_alive(api))
        return UPK_CONTEXT_LOST;
    if (!api->IsFramebuffer(source->framebuffer) || source->attachment < 0 ||
        source->attachment >= upk_gl_integer(api, GL_MAX_COLOR_ATTACHMENTS))
        return UPK_BAD_SOURCE;
    upk_gl_set(&gl->state, GL_DRAW_FRAMEBUFFER_BINDING, source->framebuffer);
    if (api->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return UPK_BAD_SOURCE;

    GLenum point = GL_COLOR_ATTACHMENT0 + (GLenum)source->attachment;
    upk_status status = find_image(gl, point, view, &images->ids);
    if (!status)
        status = find_image(gl, GL_DEPTH_ATTACHMENT, view, &images->depths);
    if (status)
        return status;
    /* GLES resolves only to the same place in a target, which would have to be as large. */
    images->multisampled = upk_gl_integer(api, GL_SAMPLE_BUFFERS) > 0;
    if (images->multisampled && api->has[UPK_HAS_GLES] &&
        (images->ids.stage || images->depths.stage))
        return UPK_SOURCE_MULTISAMPLED;
    return check_format(api, point, source);
}

static bool is_known_source(const upk_gl_source_images *known, const upk_view *view,
                            const upk_gl_source *source)
{
    const upk_gl_source *last = &known->source;
    return source && source->revision && source->revision == last->revision &&
           source->framebuffer == last->framebuffer && source->attachment == last->attachment &&
           source->encoding == last->encoding && source->primitives == last->primitives &&
           !memcmp(source->background, last->background, sizeof last->background) &&
           view->width == known->width && view->height == known->height;
}

static upk_status examine_source(upk_gl *gl, const upk_view *view, const upk_gl_source *source)
{
    upk_gl_source_images *images = &gl->copier.images;
    if (is_known_source(images, view, source))
        return UPK_OK;
    *images = (upk_gl_source_images){.width = view->width, .height = view->height};
    int before = gl->state.count;
    upk_status status = find_images(gl, view, source, images);
    upk_gl_undo(&gl->state, before);
    if (!status)
        images->source = *source;
    return status;
}

static upk_status stage_renderbuffers(upk_gl *gl, const upk_gl_source *source,
                                      const upk_gl_source_images *images, upk_irect from)
{
    upk_gl_state *state = &gl->state;
    int before = state->count;
    /* Always with a colour attachment, without which older drivers call a target incomplete. */
    upk_gl_formats formats = {{images->ids.stage ? images->ids.stage : GL_R8UI},
                              images->depths.stage};
    upk_status status = upk_gl_bind_target(state, &gl->copier.stage, formats, true,
                                           (upk_irect){0, 0, from.width, from.height});
    if (status)
        return status;
    upk_gl_set(state, GL_READ_FRAMEBUFFER_BINDING, source->framebuffer);
    upk_gl_set(state, GL_READ_BUFFER, GL_COLOR_ATTACHMENT0 + source->attachment);
    gl->api.BlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, 0, 0,
                            from.width, from.height,
                            (images->ids.stage ? GL_COLOR_BUFFER_BIT : 0U) |
                                (images->depths.stage ? GL_DEPTH_BUFFER_BIT : 0U),
                            GL_NEAREST);
    upk_gl_undo(state, before);
    return UPK_OK;
}

/* Makes a texture complete, and a shadow map plain, whatever its own parameters. */
static GLuint make_plain_sampler(const upk_gl_api *api)
{
    GLuint sampler = 0;
    api->GenSamplers(1, &sampler);
    api->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    api->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return sampler;
}

/* `multisampled` has a bit for the ids and one for the depths. Returns NULL on failure. */
static const upk_gl_copy_program *use_copier(upk_gl *gl, int multisampled)
{
    static const char *const defines[] = {
        "", "#define MULTISAMPLED_IDS\n", "#define MULTISAMPLED_DEPTHS\n",
        "#define MULTISAMPLED_IDS\n#define MULTISAMPLED_DEPTHS\n"};
    const upk_gl_api *api = &gl->api;
    upk_gl_copier *copier = &gl->copier;
    if (!copier->sampler)
        copier->sampler = make_plain_sampler(api);
    upk_gl_copy_program *program = &copier->programs[multisampled];
    if (!program->name) {
        GLuint name =
            upk_gl_build_program(api, upk_gl_glsl(gl), defines[multisampled], capture_glsl);
        if (!name)
            return NULL;
        *program = (upk_gl_copy_program){
            name, api->GetUniformLocation(name, "depths"), api->GetUniformLocation(name, "corners"),
            api->GetUniformLocation(name, "source"), api->GetUniformLocation(name, "format")};
    }
    upk_gl_set(&gl->state, GL_CURRENT_PROGRAM, program->name);
    upk_gl_set_plain_drawing(&gl->state);
    return program;
}

/* Returns false for an array or a rectangle texture. Nothing tells those apart beforehand, and the
 * unit then keeps whatever texture it had. */
static bool bind_texture(upk_gl *gl, int unit, GLuint texture, bool multisampled)
{
    upk_gl_state *state = &gl->state;
    GLenum binding = multisampled ? GL_TEXTURE_BINDING_2D_MULTISAMPLE : GL_TEXTURE_BINDING_2D;
    upk_gl_set(state, GL_ACTIVE_TEXTURE, GL_TEXTURE0 + unit);
    upk_gl_set(state, binding, texture);
    upk_gl_set_4(state, GL_SAMPLER_BINDING, unit, gl->copier.sampler, 0, 0, 0);
    if (!gl->copier.images.copied && (GLuint)upk_gl_integer(&gl->api, binding) != texture)
        return false;

    /* What a sampler does not override. WebGL has neither. */
    int target = multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    for (int i = 0; i < 3 && texture && !gl->api.web; i++)
        upk_gl_set_4(state, GL_TEXTURE_SWIZZLE_R + (GLenum)i, target, GL_RED + i, 0, 0, 0);
    if (texture && gl->api.has[UPK_HAS_STENCIL_TEXTURES])
        upk_gl_set_4(state, GL_DEPTH_STENCIL_TEXTURE_MODE, target, GL_DEPTH_COMPONENT, 0, 0, 0);
    return true;
}

static upk_status copy_pixels(upk_gl *gl, const upk_view *view, const upk_gl_source *source,
                              const upk_gl_source_images *images, const upk_read *read)
{
    const upk_gl_api *api = &gl->api;
    const upk_gl_target *stage = &gl->copier.stage;
    upk_gl_source_image ids = images->ids, depths = images->depths;
    upk_irect from = upk_gpu_stored_rect(read->rect, view, gl->drawing->bottom_up);
    gl->drawing->has_depth = depths.name;
    gl->drawing->multisampled = images->multisampled;
    upk_status status =
        ids.stage || depths.stage ? stage_renderbuffers(gl, source, images, from) : UPK_OK;
    if (status)
        return status;

    bool sampled_ids = images->multisampled && !ids.stage;
    bool sampled_depths = images->multisampled && depths.name && !depths.stage;
    const upk_gl_copy_program *program = use_copier(gl, sampled_ids | sampled_depths << 1);
    if (!program)
        return UPK_SHADER_FAILED;
    if (!bind_texture(gl, 0, ids.stage ? stage->images[0] : ids.name, sampled_ids) ||
        !bind_texture(gl, 1, depths.stage ? stage->images[UPK_GL_DEPTH_IMAGE] : depths.name,
                      sampled_depths))
        return UPK_BAD_SOURCE;
    gl->copier.images.copied = true;

    const GLint corners[4] = {ids.stage ? 0 : from.x, ids.stage ? 0 : from.y,
                              depths.stage ? 0 : from.x, depths.stage ? 0 : from.y};
    const GLint facts[4] = {ids.stage ? stage->width : view->width,
                            ids.stage ? stage->height : view->height, depths.name != 0,
                            source->primitives};
    const GLuint format[4] = {source->background[0], source->background[1], source->encoding};
    api->Uniform1i(program->depths, 1);
    api->Uniform4iv(program->corners, 1, corners);
    api->Uniform4iv(program->source, 1, facts);
    api->Uniform4uiv(program->format, 1, format);
    upk_gl_set_4(&gl->state, GL_VIEWPORT, 0, 0, 0, from.width, from.height);
    upk_gl_cover_viewport(&gl->state, &gl->cover);
    return UPK_OK;
}

upk_status upk_gl_capture(upk_gl *gl, const upk_view *view, const upk_gl_source *source)
{
    if (!gl)
        return UPK_NULL_ARGUMENT;
    if (gl->method != UPK_GL_CAPTURE)
        return UPK_WRONG_METHOD;

    upk_gl_trim(gl);
    upk_status status = upk_gpu_check_view(view);
    if (!status)
        status = examine_source(gl, view, source);
    if (status) {
        upk_gpu_refuse_reads(gl->queue, view, status);
        return status;
    }

    for (const upk_read *read; (read = upk_gl_begin_pass(gl, view, &status));) {
        upk_status copied = copy_pixels(gl, view, source, &gl->copier.images, read);
        gl->drawing->failure = copied;
        status = copied ? copied : status;
        upk_gl_end_pass(gl);
    }
    return status;
}

upk_status upk_gl_check_captured(const upk_patch *patch)
{
    upk_fragment first = {0};
    if (patch->ids.data || patch->fragment_count)
        memcpy(&first, patch->ids.data ? patch->ids.data : patch->fragments,
               offsetof(upk_fragment, slope));
    bool marked = (first.id[0] & first.id[1]) == UINT32_MAX && first.primitive == WRONG_SIZE_MARK;
    return marked ? UPK_SOURCE_SIZE : UPK_OK;
}

void upk_gl_delete_copier(upk_gl *gl)
{
    upk_gl_copier *copier = &gl->copier;
    for (size_t i = 0; i < UPK_COUNT_OF(copier->programs); i++)
        if (copier->programs[i].name)
            gl->api.DeleteProgram(copier->programs[i].name);
    if (copier->sampler)
        gl->api.DeleteSamplers(1, &copier->sampler);
    upk_gl_delete_target(&gl->api, &copier->stage);
}
