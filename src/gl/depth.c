/* Turns a colour pass's depth into colours. GLES cannot read depth at all, and Mesa waits for the
 * whole frame to read it, even into a pixel buffer. */
#include "gl/depth.h"

#include "depth.glsl.h"

static void bind_depth_texture(upk_gl *gl, const upk_gl_target *pass)
{
    const upk_gl_api *api = &gl->api;
    upk_gl_set(&gl->state, GL_ACTIVE_TEXTURE, GL_TEXTURE0);
    upk_gl_set(&gl->state, GL_TEXTURE_BINDING_2D, pass->images[UPK_GL_DEPTH_IMAGE]);
    if (api->has[UPK_HAS_SAMPLERS])
        upk_gl_set(&gl->state, GL_SAMPLER_BINDING, 0);
    const float size[3] = {(float)pass->width, (float)pass->height};
    api->Uniform3fv(gl->packer.size, 1, size);
}

upk_status upk_gl_pack_depth(upk_gl *gl, const upk_gl_slot *slot)
{
    upk_gl_state *state = &gl->state;
    upk_gl_depth_packer *packer = &gl->packer;
    if (!packer->program) {
        packer->program = upk_gl_build_program(&gl->api, "", "", depth_glsl);
        if (!packer->program)
            return UPK_SHADER_FAILED;
        packer->size = gl->api.GetUniformLocation(packer->program, "size");
    }
    upk_status status = upk_gl_bind_target(state, &packer->target, (upk_gl_formats){{GL_RGBA8}},
                                           false, slot->place);
    if (status)
        return status;

    /* Once more, since the application's drawing may have changed any of it. */
    upk_gl_set_id_drawing(state, slot->place, slot->place, false);
    upk_gl_set_plain_drawing(state);
    upk_gl_set(state, GL_CURRENT_PROGRAM, packer->program);
    bind_depth_texture(gl, &slot->target);
    upk_gl_cover_viewport(state, &gl->cover);
    upk_gl_set(state, GL_READ_FRAMEBUFFER_BINDING, packer->target.framebuffer);
    return UPK_OK;
}

void upk_gl_delete_depth_packer(upk_gl *gl)
{
    if (gl->packer.program)
        gl->api.DeleteProgram(gl->packer.program);
    upk_gl_delete_target(&gl->api, &gl->packer.target);
}
