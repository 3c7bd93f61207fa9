#include "tests/gl/hostile.h"

/* A setting, and the versions of GL and GLES from which it exists. */
typedef struct setting {
    GLenum name;
    int gl, gles;
} setting;

enum {
    NEVER = 99,
    BY_EXTENSION = 20, /* in core from GLES 3.0, and Mesa has it before that */
    FIXED = -1
};

static const setting switches[] = {
    {GL_BLEND},
    {GL_DITHER},
    {GL_SCISSOR_TEST},
    {GL_STENCIL_TEST},
    {GL_SAMPLE_ALPHA_TO_COVERAGE},
    {GL_RASTERIZER_DISCARD, 30, 30},
    {GL_COLOR_LOGIC_OP, 0, NEVER},
    {GL_FRAMEBUFFER_SRGB, 30, NEVER},
    {GL_POLYGON_SMOOTH, 0, NEVER},
    {GL_LIGHTING, FIXED},
    {GL_FOG, FIXED},
    {GL_COLOR_SUM, FIXED},
};

static const setting packing[] = {
    {GL_PACK_ROW_LENGTH, 0, BY_EXTENSION},  {GL_PACK_SKIP_ROWS, 0, BY_EXTENSION},
    {GL_PACK_SKIP_PIXELS, 0, BY_EXTENSION}, {GL_PACK_SWAP_BYTES, 0, NEVER},
    {GL_PACK_INVERT_MESA, 0, NEVER},
};

static const setting others[] = {
    {GL_PACK_ALIGNMENT},
    {GL_VIEWPORT},
    {GL_SCISSOR_BOX},
    {GL_DEPTH_TEST},
    {GL_DEPTH_FUNC},
    {GL_DEPTH_WRITEMASK},
    {GL_DEPTH_RANGE},
    {GL_DEPTH_CLEAR_VALUE},
    {GL_STENCIL_WRITEMASK},
    {GL_STENCIL_CLEAR_VALUE},
    {GL_COLOR_CLEAR_VALUE},
    {GL_COLOR_WRITEMASK},
    {GL_BLEND_SRC_RGB},
    {GL_BLEND_DST_RGB},
    {GL_BLEND_SRC_ALPHA},
    {GL_BLEND_DST_ALPHA},
    {GL_CULL_FACE},
    {GL_POLYGON_OFFSET_FILL},
    {GL_FRAMEBUFFER_BINDING},
    {GL_RENDERBUFFER_BINDING},
    {GL_ARRAY_BUFFER_BINDING},
    {GL_CURRENT_PROGRAM},
    {GL_ACTIVE_TEXTURE},
    {GL_READ_FRAMEBUFFER_BINDING, 0, 30},
    {GL_READ_BUFFER, 0, 30},
    {GL_VERTEX_ARRAY_BINDING, 30, 30},
    {GL_PIXEL_PACK_BUFFER_BINDING, 0, BY_EXTENSION},
    {GL_PIXEL_UNPACK_BUFFER_BINDING, 0, 30},
    {GL_SHADER_STORAGE_BUFFER_BINDING, 43, 31},
    {GL_POLYGON_MODE, 0, NEVER},
    {GL_MULTISAMPLE, 0, NEVER},
    {GL_CLIP_DISTANCE0, 0, NEVER},
    {GL_ALPHA_TEST, FIXED},
    {GL_ALPHA_TEST_REF, FIXED},
    {GL_SHADE_MODEL, FIXED},
    {GL_RED_SCALE, FIXED},
    {GL_DEPTH_BIAS, FIXED},
    {GL_CURRENT_COLOR, FIXED},
    {GL_ATTRIB_STACK_DEPTH, FIXED},
};

static const setting of_each_unit[] = {
    {GL_TEXTURE_BINDING_2D},
    {GL_SAMPLER_BINDING, 33, 30},
    {GL_TEXTURE_BINDING_2D_MULTISAMPLE, 32, 31},
    {GL_TEXTURE_2D, FIXED},
};

static bool exists(setting it)
{
    if (it.name == GL_PACK_INVERT_MESA && driver->lacks_pack_invert)
        return false;
    return it.gl == FIXED ? driver->fixed : driver_is_at_least(it.gl, it.gles);
}

static void bind_strange_buffers(void)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_PACK_BUFFER, 1024, NULL, GL_STREAM_DRAW);
    if (driver_is_at_least(0, 30))
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    if (driver_is_at_least(43, 31)) {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer, 256, 64);
        glBindBuffer(GL_SHADER_STORAGE_BUFFER, 0);
    }
}

void hostile_set(void)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (exists(switches[i]))
            glEnable(switches[i].name);
    for (size_t i = 0; i < COUNT_OF(packing); i++)
        if (exists(packing[i]))
            glPixelStorei(packing[i].name, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    glBlendFunc(GL_ONE, GL_ONE);
    if (driver_is_at_least(33, NEVER))
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_COLOR); /* as subpixel text leaves it */
    glStencilFunc(GL_NEVER, 0, 0);
    glStencilMask(0);
    glClearStencil(1);
    glScissor(1, 2, 0, 0);
    glViewport(3, 4, 5, 6);
    glColorMask(0, 1, 0, 0);
    glClearColor(1, 0, 0, 1);
    glDisable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glDepthMask(0);
    glDepthRangef(0.25F, 0.5F);
    glClearDepthf(0.125F);
    glActiveTexture(GL_TEXTURE3);
    bind_strange_buffers();
    if (driver_is_at_least(0, NEVER))
        glLogicOp(GL_INVERT);
    if (driver_is_at_least(30, 32)) {
        glColorMaski(2, 1, 0, 0, 1);
        glDisablei(GL_BLEND, 2);
    }
    if (driver->fixed) {
        glPixelTransferf(GL_RED_SCALE, 0.5F);
        glPixelTransferf(GL_DEPTH_BIAS, 0.1F);
        glSecondaryColor3f(0.2F, 0.2F, 0.2F);
    }
}

void hostile_relax(void)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (exists(switches[i]))
            glDisable(switches[i].name);
    for (size_t i = 0; i < COUNT_OF(packing); i++)
        if (exists(packing[i]))
            glPixelStorei(packing[i].name, 0);
    glBlendFunc(GL_ONE, GL_ZERO);
    glColorMask(1, 1, 1, 1);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(1);
    glStencilMask(0xFF);
    glClearStencil(0);
    glDepthRangef(0, 1);
    glActiveTexture(GL_TEXTURE0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (driver_is_at_least(0, 30))
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    if (driver->fixed)
        glPixelTransferf(GL_RED_SCALE, 1);
}

static float *add_entry(snapshot *taken, GLenum name)
{
    assert_true(taken->count < COUNT_OF(taken->entries));
    taken->entries[taken->count].name = name;
    return taken->entries[taken->count++].values;
}

static void add_settings(snapshot *taken, const setting *settings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (exists(settings[i]))
            glGetFloatv(settings[i].name, add_entry(taken, settings[i].name));
}

static void add_indexed(snapshot *taken, GLenum name, GLuint index)
{
    GLint integers[4] = {0};
    glGetIntegeri_v(name, index, integers);
    float *values = add_entry(taken, name);
    for (int i = 0; i < 4; i++)
        values[i] = (float)integers[i];
}

snapshot snapshot_take(void)
{
    snapshot taken = {0};
    add_settings(&taken, switches, COUNT_OF(switches));
    add_settings(&taken, packing, COUNT_OF(packing));
    add_settings(&taken, others, COUNT_OF(others));
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint index = 0; index < 4; index++) {
        glActiveTexture(GL_TEXTURE0 + index);
        add_settings(&taken, of_each_unit, COUNT_OF(of_each_unit));
        if (driver->fixed)
            glGetTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE,
                          add_entry(&taken, GL_TEXTURE_ENV_MODE));
        if (driver_is_at_least(30, 32)) {
            add_indexed(&taken, GL_COLOR_WRITEMASK, index);
            *add_entry(&taken, GL_BLEND) = glIsEnabledi(GL_BLEND, index);
        }
        if (driver_is_at_least(40, 32))
            add_indexed(&taken, GL_BLEND_DST_RGB, index);
        if (driver_is_at_least(41, NEVER))
            add_indexed(&taken, GL_VIEWPORT, index);
        if (driver_is_at_least(43, 31)) {
            add_indexed(&taken, GL_SHADER_STORAGE_BUFFER_BINDING, index);
            add_indexed(&taken, GL_SHADER_STORAGE_BUFFER_START, index);
            add_indexed(&taken, GL_SHADER_STORAGE_BUFFER_SIZE, index);
        }
    }
    glActiveTexture((GLenum)active);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return taken;
}

void snapshot_assert_unchanged(const snapshot *before)
{
    assert_int_equal(glGetError(), GL_NO_ERROR);
    snapshot after = snapshot_take();
    for (size_t i = 0; i < 4 * after.count; i++) {
        float was = before->entries[i / 4].values[i % 4], is = after.entries[i / 4].values[i % 4];
        if (was != is)
            fail_msg("GL state 0x%04X went from %g to %g", after.entries[i / 4].name, was, is);
    }
}

void snapshot_assert_kept_or_reset(const snapshot *before, const snapshot *initial)
{
    assert_int_equal(glGetError(), GL_NO_ERROR);
    snapshot after = snapshot_take();
    for (size_t i = 0; i < 4 * after.count; i++) {
        GLenum name = after.entries[i / 4].name;
        float was = before->entries[i / 4].values[i % 4], is = after.entries[i / 4].values[i % 4];
        /* Drivers differ in how many bits they give a stencil mask of all ones. */
        bool reset =
            name == GL_STENCIL_WRITEMASK ? is >= 0xFF : is == initial->entries[i / 4].values[i % 4];
        if (name != GL_VIEWPORT && name != GL_SCISSOR_BOX && is != was && !reset)
            fail_msg("GL state 0x%04X went from %g to %g", name, was, is);
    }
}
