/* Reads, sets and restores each piece of GL state that a pass touches. */
#include "gl/state.h"

#include "base/checks.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

/* Where a setting has one value for each viewport or draw buffer, its non-indexed call would
 * overwrite them all. So the indexed call is used wherever the context has it. */

static const GLenum blend_factors[4] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                        GL_BLEND_DST_ALPHA};

static bool is_texture_parameter(GLenum name)
{
    return (name >= GL_TEXTURE_SWIZZLE_R && name <= GL_TEXTURE_SWIZZLE_B) ||
           name == GL_DEPTH_STENCIL_TEXTURE_MODE;
}

static void apply_switch(const upk_gl_api *api, GLenum name, int index, bool on)
{
    bool indexed = (name == GL_BLEND && api->has[UPK_HAS_INDEXED_BLEND]) ||
                   (name == GL_SCISSOR_TEST && api->has[UPK_HAS_VIEWPORTS]);
    if (indexed)
        (on ? api->Enablei : api->Disablei)(name, (GLuint)index);
    else
        (on ? api->Enable : api->Disable)(name);
}

static void apply_viewport_setting(const upk_gl_api *api, GLenum name, const double *v)
{
    bool indexed = api->has[UPK_HAS_VIEWPORTS];
    if (name == GL_VIEWPORT && indexed)
        api->ViewportIndexedf(0, (float)v[0], (float)v[1], (float)v[2], (float)v[3]);
    else if (name == GL_VIEWPORT)
        api->Viewport((GLint)v[0], (GLint)v[1], (GLint)v[2], (GLint)v[3]);
    else if (name == GL_SCISSOR_BOX && indexed)
        api->ScissorIndexed(0, (GLint)v[0], (GLint)v[1], (GLint)v[2], (GLint)v[3]);
    else if (name == GL_SCISSOR_BOX)
        api->Scissor((GLint)v[0], (GLint)v[1], (GLint)v[2], (GLint)v[3]);
    else if (indexed)
        api->DepthRangeIndexed(0, v[0], v[1]);
    else if (api->has[UPK_HAS_DESKTOP])
        api->DepthRange(v[0], v[1]);
    else
        api->DepthRangef((float)v[0], (float)v[1]);
}

/* Returns false if the name is not that of a binding. */
static bool apply_binding(const upk_gl_api *api, GLenum name, GLuint object)
{
    const struct {
        GLenum name, target;
        void(UPK_GL_CALL *bind)(GLenum, GLuint);
    } bindings[] = {
        {GL_DRAW_FRAMEBUFFER_BINDING, upk_gl_draw_target(api), api->BindFramebuffer},
        {GL_READ_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER, api->BindFramebuffer},
        {GL_RENDERBUFFER_BINDING, GL_RENDERBUFFER, api->BindRenderbuffer},
        {GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER, api->BindBuffer},
        {GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER, api->BindBuffer},
        {GL_ARRAY_BUFFER_BINDING, GL_ARRAY_BUFFER, api->BindBuffer},
        {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER, api->BindBuffer},
        {GL_TEXTURE_BINDING_2D, GL_TEXTURE_2D, api->BindTexture},
        {GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE, api->BindTexture},
    };
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        if (bindings[i].name == name) {
            bindings[i].bind(bindings[i].target, object);
            return true;
        }
    }
    return false;
}

static void apply_setting(const upk_gl_api *api, const upk_gl_change *change)
{
    const double *v = change->values;
    GLuint index = (GLuint)change->index, first = (GLuint)(int64_t)v[0];
    switch (change->name) {
    case GL_VIEWPORT:
    case GL_SCISSOR_BOX:
    case GL_DEPTH_RANGE:
        apply_viewport_setting(api, change->name, v);
        break;
    case GL_COLOR_WRITEMASK:
        if (api->has[UPK_HAS_INDEXED_BLEND])
            api->ColorMaski(index, v[0] != 0, v[1] != 0, v[2] != 0, v[3] != 0);
        else
            api->ColorMask(v[0] != 0, v[1] != 0, v[2] != 0, v[3] != 0);
        break;
    case GL_BLEND_SRC_RGB: /* stands for all four factors */
        if (api->has[UPK_HAS_INDEXED_FACTORS])
            api->BlendFuncSeparatei(index, first, (GLenum)v[1], (GLenum)v[2], (GLenum)v[3]);
        else
            api->BlendFuncSeparate(first, (GLenum)v[1], (GLenum)v[2], (GLenum)v[3]);
        break;
    case GL_COLOR_CLEAR_VALUE:
        api->ClearColor((float)v[0], (float)v[1], (float)v[2], (float)v[3]);
        break;
    case GL_DEPTH_CLEAR_VALUE:
        if (api->has[UPK_HAS_DESKTOP])
            api->ClearDepth(v[0]);
        else
            api->ClearDepthf((float)v[0]);
        break;
    case GL_SHADER_STORAGE_BUFFER_START: /* stands for the whole of a binding point */
        if (v[2] > 0)
            api->BindBufferRange(GL_SHADER_STORAGE_BUFFER, index, first, (ptrdiff_t)v[1],
                                 (ptrdiff_t)v[2]);
        else
            api->BindBufferBase(GL_SHADER_STORAGE_BUFFER, index, first);
        break;
    case GL_POLYGON_MODE: /* core profiles have one mode for both faces, and may report only one */
        api->PolygonMode(GL_FRONT_AND_BACK, first);
        if (v[1] != 0 && v[1] != v[0])
            api->PolygonMode(GL_BACK, (GLenum)v[1]);
        break;
    case GL_DEPTH_FUNC:
        api->DepthFunc(first);
        break;
    case GL_DEPTH_WRITEMASK:
        api->DepthMask(first != 0);
        break;
    case GL_STENCIL_CLEAR_VALUE:
        api->ClearStencil((GLint)first);
        break;
    case GL_STENCIL_WRITEMASK:
        api->StencilMaskSeparate(GL_FRONT, first);
        break;
    case GL_CURRENT_PROGRAM:
        api->UseProgram(first);
        break;
    case GL_VERTEX_ARRAY_BINDING:
        api->BindVertexArray(first);
        break;
    case GL_ACTIVE_TEXTURE:
        api->ActiveTexture(first);
        break;
    case GL_SAMPLER_BINDING: /* `index` is the active unit */
        api->BindSampler(index, first);
        break;
    case GL_READ_BUFFER:
        api->ReadBuffer(first);
        break;
    default:
        if (is_texture_parameter(change->name))
            api->TexParameteri(index, change->name, (GLint)first);
        else if (!apply_binding(api, change->name, first))
            api->PixelStorei(change->name, (GLint)first);
    }
}

static void read_setting(const upk_gl_api *api, upk_gl_change *change)
{
    GLenum name = change->name;
    GLuint index = (GLuint)change->index;
    /* Each type of value is read by the call that does not round it. The other arrays stay zero, so
     * their sum is the value. */
    GLboolean flags[4] = {0};
    float floats[4] = {0};
    GLint integers[4] = {0};
    int64_t wide[4] = {0};
    if (name == GL_COLOR_WRITEMASK && api->has[UPK_HAS_INDEXED_BLEND]) {
        api->GetBooleani_v(name, index, flags);
    } else if (name == GL_COLOR_WRITEMASK || name == GL_DEPTH_WRITEMASK) {
        api->GetBooleanv(name, flags);
    } else if (name == GL_VIEWPORT || name == GL_DEPTH_RANGE || name == GL_COLOR_CLEAR_VALUE ||
               name == GL_DEPTH_CLEAR_VALUE) {
        api->GetFloatv(name, floats);
    } else if (name == GL_SHADER_STORAGE_BUFFER_START) {
        api->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_BINDING, index, &wide[0]);
        api->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, index, &wide[1]);
        api->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, index, &wide[2]);
    } else if (name == GL_BLEND_SRC_RGB) {
        for (int i = 0; i < 4; i++) {
            if (api->has[UPK_HAS_INDEXED_FACTORS])
                api->GetIntegeri_v(blend_factors[i], index, &integers[i]);
            else
                api->GetIntegerv(blend_factors[i], &integers[i]);
        }
    } else if (is_texture_parameter(name)) {
        api->GetTexParameteriv(index, name, integers);
    } else {
        api->GetIntegerv(name, integers);
    }
    for (int i = 0; i < 4; i++)
        change->values[i] = (double)floats[i] + flags[i] + integers[i] + (double)wide[i];
}

static upk_gl_change *next_change(upk_gl_state *state)
{
    UPK_ASSERT((size_t)state->count < UPK_COUNT_OF(state->log));
    return &state->log[state->count++];
}

void upk_gl_switch(upk_gl_state *state, GLenum name, bool on)
{
    bool logged = state->blind ? on : state->api->IsEnabled(name);
    *next_change(state) = (upk_gl_change){name, 0, true, {logged}};
    apply_switch(state->api, name, 0, on);
}

void upk_gl_set_4(upk_gl_state *state, GLenum name, int index, double a, double b, double c,
                  double d)
{
    upk_gl_change change = {name, index, false, {a, b, c, d}}, *logged = next_change(state);
    *logged = change;
    if (!state->blind)
        read_setting(state->api, logged);
    apply_setting(state->api, &change);
}

void upk_gl_set(upk_gl_state *state, GLenum name, double value)
{
    upk_gl_set_4(state, name, 0, value, 0, 0, 0);
}

static upk_gl_change initial_setting(upk_gl_change change)
{
    static const struct {
        GLenum name;
        double values[4];
    } nonzero[] = {
        {GL_DITHER, {true}},
        {GL_MULTISAMPLE, {true}},
        {GL_DEPTH_FUNC, {GL_LESS}},
        {GL_DEPTH_WRITEMASK, {true}},
        {GL_DEPTH_RANGE, {0, 1}},
        {GL_DEPTH_CLEAR_VALUE, {1}},
        {GL_STENCIL_WRITEMASK, {UINT32_MAX}},
        {GL_COLOR_WRITEMASK, {true, true, true, true}},
        {GL_POLYGON_MODE, {GL_FILL}},
        {GL_PACK_ALIGNMENT, {4}},
        {GL_ACTIVE_TEXTURE, {GL_TEXTURE0}},
        {GL_READ_BUFFER, {GL_COLOR_ATTACHMENT0}},
    };
    memset(change.values, 0, sizeof change.values);
    for (size_t i = 0; i < UPK_COUNT_OF(nonzero); i++)
        if (nonzero[i].name == change.name)
            memcpy(change.values, nonzero[i].values, sizeof change.values);
    return change;
}

/* Returns the setting that undoes a change which has just been popped from a blind log. */
static upk_gl_change guess_before(const upk_gl_state *state, upk_gl_change change)
{
    GLenum name = change.name;
    /* Earlier texture bindings in the log were for another unit, so they do not count. */
    bool of_unit = name == GL_TEXTURE_BINDING_2D || name == GL_TEXTURE_BINDING_2D_MULTISAMPLE;
    for (int i = state->count - 1; i >= 0 && !of_unit; i--)
        if (state->log[i].name == name && state->log[i].index == change.index)
            return state->log[i];
    /* The viewport and the scissor have no fixed initial value, and texture parameters are only
     * ever set to theirs, so these are left as they are. */
    bool stays = name == GL_VIEWPORT || name == GL_SCISSOR_BOX || is_texture_parameter(name);
    return stays ? change : initial_setting(change);
}

void upk_gl_undo(upk_gl_state *state, int count)
{
    while (state->count > count) {
        upk_gl_change before = state->log[--state->count];
        if (state->blind)
            before = guess_before(state, before);
        if (before.is_switch)
            apply_switch(state->api, before.name, before.index, before.values[0] != 0);
        else
            apply_setting(state->api, &before);
    }
}

/* Whether the blend state forbids drawing to two buffers. Blending does not apply to integer
 * buffers, but an advanced blend equation makes such a draw an error. So do dual-source factors,
 * even with blending off. */
static bool blending_allows_one_buffer(const upk_gl_api *api)
{
    for (int i = 0; i < 4 && api->has[UPK_HAS_DUAL_SOURCE]; i++) {
        GLint factor = upk_gl_integer(api, blend_factors[i]);
        if (factor == GL_SRC1_ALPHA ||
            (factor >= GL_SRC1_COLOR && factor <= GL_ONE_MINUS_SRC1_ALPHA))
            return true;
    }
    return api->has[UPK_HAS_INDEXED_BLEND] &&
           upk_gl_integer(api, GL_BLEND_EQUATION_RGB) > GL_FUNC_REVERSE_SUBTRACT;
}

static void set_no_blending(upk_gl_state *state)
{
    const upk_gl_api *api = state->api;
    if (state->blind) {
        api->Disable(GL_BLEND);
        api->BlendFuncSeparate(1, 0, 1, 0);
        return;
    }
    upk_gl_switch(state, GL_BLEND, false);
    if (!api->has[UPK_HAS_IDS] || !blending_allows_one_buffer(api))
        return;
    int buffers = UPK_MIN(upk_gl_integer(api, GL_MAX_DRAW_BUFFERS), 16);
    for (int buffer = 0; buffer < buffers; buffer++) {
        if (api->has[UPK_HAS_INDEXED_BLEND] && api->IsEnabledi(GL_BLEND, (GLuint)buffer)) {
            *next_change(state) = (upk_gl_change){GL_BLEND, buffer, true, {true}};
            apply_switch(api, GL_BLEND, buffer, false);
        }
        if (buffer == 0 || api->has[UPK_HAS_INDEXED_FACTORS])
            upk_gl_set_4(state, GL_BLEND_SRC_RGB, buffer, 1, 0, 1, 0);
    }
}

void upk_gl_set_id_drawing(upk_gl_state *state, upk_irect viewport, upk_irect scissor,
                           bool reversed_z)
{
    const bool *has = state->api->has;
    upk_gl_set_4(state, GL_VIEWPORT, 0, viewport.x, viewport.y, viewport.width, viewport.height);
    upk_gl_set_4(state, GL_SCISSOR_BOX, 0, scissor.x, scissor.y, scissor.width, scissor.height);
    upk_gl_switch(state, GL_SCISSOR_TEST, true);

    upk_gl_switch(state, GL_DEPTH_TEST, true);
    upk_gl_set(state, GL_DEPTH_FUNC, reversed_z ? GL_GEQUAL : GL_LEQUAL);
    upk_gl_set(state, GL_DEPTH_WRITEMASK, true);
    upk_gl_set_4(state, GL_DEPTH_RANGE, 0, 0, 1, 0, 0);
    upk_gl_switch(state, GL_STENCIL_TEST, false);

    set_no_blending(state);
    for (int buffer = 0; buffer < (has[UPK_HAS_INDEXED_BLEND] ? 2 : 1); buffer++)
        upk_gl_set_4(state, GL_COLOR_WRITEMASK, buffer, true, true, true, true);
    if (has[UPK_HAS_DESKTOP]) {
        upk_gl_switch(state, GL_COLOR_LOGIC_OP, false);
        upk_gl_switch(state, GL_POLYGON_SMOOTH, false); /* it would fill every pixel touched */
    }
    if (has[UPK_HAS_VERSION_3])
        upk_gl_switch(state, GL_RASTERIZER_DISCARD, false);
}

void upk_gl_set_plain_drawing(upk_gl_state *state)
{
    upk_gl_switch(state, GL_CULL_FACE, false);
    upk_gl_switch(state, GL_POLYGON_OFFSET_FILL, false);
    if (state->api->has[UPK_HAS_FIXED]) {
        upk_gl_switch(state, GL_POLYGON_STIPPLE, false);
        upk_gl_switch(state, GL_ALPHA_TEST, false);
    }
    if (state->api->has[UPK_HAS_DESKTOP])
        upk_gl_set(state, GL_POLYGON_MODE, GL_FILL);
    for (int i = 0; i < UPK_MIN(state->api->clip_distances, 8); i++)
        upk_gl_switch(state, GL_CLIP_DISTANCE0 + (GLenum)i, false);
}
