/* Ids as colours. Each thing drawn gets the next token, and its colour is the token scrambled. So
 * the colours in use are sparse, and one that blending or lighting has changed is nearly always
 * caught as unknown, where neighbouring numbers would give another thing's id. */
#include "gl/color.h"

#define SCRAMBLE 0x9E3779B1U
#define UNSCRAMBLE 0x0E8B2F51U
_Static_assert((uint32_t)(SCRAMBLE *UNSCRAMBLE) == 1, "inverses, for any number of bits");

static uint32_t token_mask(const upk_gl_palette *palette)
{
    return upk_low_bits(palette->bits[0] + palette->bits[1] + palette->bits[2]);
}

upk_status upk_gl_color(upk_gl *gl, upk_id id, float color[3])
{
    if (!gl || !color)
        return UPK_NULL_ARGUMENT;
    color[0] = color[1] = color[2] = 0;
    if (gl->method != UPK_GL_COLOR)
        return UPK_WRONG_METHOD;
    upk_gl_slot *slot = gl->drawing;
    if (!slot)
        return UPK_NO_PASS;
    if (id == UPK_NONE)
        return UPK_OK;

    upk_gl_palette *palette = &slot->palette;
    if (!palette->ids.count || palette->ids.at[palette->ids.count - 1] != id) {
        if (palette->ids.count == token_mask(palette))
            return slot->failure = UPK_TOO_MANY_IDS;
        if (!UPK_PUSH(&gl->allocator, palette->ids, id))
            return slot->failure = UPK_NO_MEMORY;
    }
    uint32_t code = (uint32_t)palette->ids.count * SCRAMBLE;
    for (int i = 0; i < 3; i++) {
        uint32_t most = upk_low_bits(palette->bits[i]);
        color[i] = (float)(code & most) / (float)most;
        code >>= palette->bits[i];
    }
    return UPK_OK;
}

upk_status upk_gl_decode_colors(upk_gl *gl, const upk_gl_slot *slot, const uint8_t *rgba,
                                upk_patch *patch)
{
    const upk_gl_palette *palette = &slot->palette;
    size_t count = upk_irect_area(slot->place);
    if (!UPK_RESERVE(&gl->allocator, gl->decoded, count))
        return UPK_NO_MEMORY;
    uint32_t mask = token_mask(palette);
    for (size_t i = 0; i < count; i++, rgba += 4) {
        uint32_t code = 0;
        for (int channel = 2; channel >= 0; channel--) {
            int bits = palette->bits[channel];
            code = code << bits | (rgba[channel] * upk_low_bits(bits) + 127) / 255;
        }
        uint32_t token = code * UNSCRAMBLE & mask;
        if (token > palette->ids.count)
            return UPK_UNKNOWN_COLOR;
        gl->decoded.at[i] = token ? palette->ids.at[token - 1] : UPK_NONE;
    }
    patch->ids.data = gl->decoded.at;
    return UPK_OK;
}

/* GLES 2 promises neither eight bits a channel, nor a stencil beside depth. Returns how many
 * choices there are, the best first. */
static int list_color_formats(const bool *has, upk_gl_formats choices[4])
{
    if (has[UPK_HAS_PBO]) {
        choices[0] = (upk_gl_formats){{GL_RGBA8}, GL_DEPTH24_STENCIL8};
        return 1;
    }
    GLenum depth = has[UPK_HAS_DEPTH_24] ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT16;
    for (int i = 0; i < 2; i++) {
        GLenum color = i ? GL_RGB565 : GL_RGBA;
        choices[i] = has[UPK_HAS_DEPTH_STENCIL]
                         ? (upk_gl_formats){{color}, GL_DEPTH24_STENCIL8}
                         : (upk_gl_formats){{color}, depth, GL_STENCIL_INDEX8};
        choices[2 + i] = (upk_gl_formats){{color}, depth};
    }
    return 4;
}

static upk_status bind_own_target(upk_gl *gl, upk_gl_slot *slot)
{
    upk_gl_formats choices[4];
    int count = 1;
    if (slot->target.framebuffer)
        choices[0] = slot->target.formats;
    else
        count = list_color_formats(gl->api.has, choices);
    upk_status status = UPK_NO_TARGET;
    for (int i = 0; i < count && status; i++)
        status =
            upk_gl_bind_target(&gl->state, &slot->target, choices[i], gl->packs_depth, slot->place);
    return status;
}

upk_status upk_gl_bind_color_target(upk_gl *gl, upk_gl_slot *slot, const upk_view *view)
{
    const upk_gl_api *api = &gl->api;
    bool own = api->has[UPK_HAS_FRAMEBUFFERS];
    upk_status status = own ? bind_own_target(gl, slot) : UPK_OK;
    if (status)
        return status;
    if (!own && view->projection && !upk_gl_integer(api, GL_DEPTH_BITS))
        return UPK_NO_TARGET;

    slot->has_depth = view->projection && gl->info.positions;
    slot->palette.ids.count = 0;
    for (int i = 0; i < 3; i++) {
        int bits = slot->target.formats.colors[0] == GL_RGBA8
                       ? 8
                       : upk_gl_integer(api, GL_RED_BITS + (GLenum)i);
        if (bits < 1)
            return UPK_TOO_FEW_BITS;
        slot->palette.bits[i] = UPK_MIN(bits, 8);
    }
    return UPK_OK;
}

/* The first texture gives only its alpha, and the colour is glColor's, untouched. */
static void set_fixed_functions(const upk_gl_api *api)
{
    static const GLenum off[] = {GL_LIGHTING, GL_FOG, GL_POINT_SMOOTH};
    static const GLenum textures[] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D,
                                      GL_TEXTURE_CUBE_MAP};
    static const GLint combiner[][2] = {
        {GL_TEXTURE_ENV_MODE, GL_COMBINE},
        {GL_COMBINE_RGB, GL_REPLACE},
        {GL_SRC0_RGB, GL_PRIMARY_COLOR},
        {GL_OPERAND0_RGB, GL_SRC_COLOR},
        {GL_RGB_SCALE, 1},
        {GL_COMBINE_ALPHA, GL_MODULATE},
        {GL_SRC0_ALPHA, GL_TEXTURE},
        {GL_OPERAND0_ALPHA, GL_SRC_ALPHA},
        {GL_SRC1_ALPHA, GL_PRIMARY_COLOR},
        {GL_OPERAND1_ALPHA, GL_SRC_ALPHA},
        {GL_ALPHA_SCALE, 1},
    };
    for (size_t i = 0; i < UPK_COUNT_OF(off); i++)
        api->Disable(off[i]);
    for (GLint unit = api->fixed_units - 1; unit > 0; unit--) {
        api->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        for (size_t i = 0; i < UPK_COUNT_OF(textures); i++)
            api->Disable(textures[i]);
    }
    api->ActiveTexture(GL_TEXTURE0);
    for (size_t i = 0; i < UPK_COUNT_OF(combiner); i++)
        api->TexEnvi(GL_TEXTURE_ENV, (GLenum)combiner[i][0], combiner[i][1]);
    api->ShadeModel(GL_FLAT);
    api->Enable(GL_ALPHA_TEST);
    /* 0.9 itself may be rounded to 230 / 255, which would drop an alpha that is above it. */
    api->AlphaFunc(GL_GREATER, 0.899F);
}

static void set_plain_transfer(const upk_gl_api *api)
{
    static const GLenum scales[] = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_DEPTH_SCALE};
    static const GLenum zeroed[] = {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_DEPTH_BIAS,
                                    GL_MAP_COLOR};
    for (size_t i = 0; i < UPK_COUNT_OF(scales); i++)
        api->PixelTransferf(scales[i], 1);
    for (size_t i = 0; i < UPK_COUNT_OF(zeroed); i++)
        api->PixelTransferf(zeroed[i], 0);
}

void upk_gl_begin_colors(upk_gl *gl, const upk_gl_slot *slot)
{
    static const struct {
        upk_gl_feature feature;
        GLenum name;
    } off[] = {
        {UPK_HAS_BASE, GL_DITHER},         {UPK_HAS_DESKTOP, GL_MULTISAMPLE},
        {UPK_HAS_DESKTOP, GL_LINE_SMOOTH}, {UPK_HAS_SRGB_SWITCH, GL_FRAMEBUFFER_SRGB},
        {UPK_HAS_FIXED, GL_COLOR_SUM}, /* which Mesa's glPopAttrib does not put back */
    };
    const upk_gl_api *api = &gl->api;
    for (size_t i = 0; i < UPK_COUNT_OF(off); i++)
        if (api->has[off[i].feature])
            upk_gl_switch(&gl->state, off[i].name, false);
    if (api->has[UPK_HAS_FIXED]) {
        /* The pop sets the read buffer of what is bound, which a blind log can know only so. */
        if (gl->state.blind)
            upk_gl_set(&gl->state, GL_READ_FRAMEBUFFER_BINDING, slot->target.framebuffer);
        api->PushAttrib(GL_ENABLE_BIT | GL_COLOR_BUFFER_BIT | GL_TEXTURE_BIT | GL_LIGHTING_BIT |
                        GL_CURRENT_BIT | GL_PIXEL_MODE_BIT);
        set_fixed_functions(api);
        set_plain_transfer(api);
    }
}

void upk_gl_end_colors(upk_gl *gl)
{
    if (gl->api.has[UPK_HAS_FIXED])
        gl->api.PopAttrib();
}
