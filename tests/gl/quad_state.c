#include "tests/gl/quad_state.h"

static void clear_depth(float farthest)
{
    if (driver_is_at_least(30, 30))
        glClearBufferfv(GL_DEPTH, 0, &farthest);
    else
        glClear(GL_DEPTH_BUFFER_BIT);
}

static void set_depth(depth_use use, bool reversed)
{
    if (use == DEPTH_STRICT)
        glDepthFunc(reversed ? GL_GREATER : GL_LESS);
    if (use == DEPTH_OFF)
        glDisable(GL_DEPTH_TEST);
    if (use == DEPTH_ALWAYS)
        glDepthFunc(GL_ALWAYS);
    if (use == DEPTH_READ_ONLY)
        glDepthMask(false);
    if (use == DEPTH_CLEARED)
        clear_depth(reversed ? 0 : 1);
    if (use == DEPTH_SQUEEZED)
        glDepthRangef(reversed ? 0.99F : 0, reversed ? 1 : 0.01F);
}

/* To the two draw buffers in use. The others keep their hostile masks, for the snapshot. */
static void write_colors(bool on)
{
    if (!driver_is_at_least(30, 32))
        glColorMask(on, on, on, on);
    for (GLuint buffer = 0; buffer < 2 && driver_is_at_least(30, 32); buffer++)
        glColorMaski(buffer, on, on, on, on);
}

static void set_stencil(stencil_use use)
{
    if (use == STENCIL_OFF)
        return;
    bool masks = use == STENCIL_MASK;
    glEnable(GL_STENCIL_TEST);
    glStencilMask(0xFF);
    glStencilFunc(masks ? GL_ALWAYS : GL_EQUAL, use != STENCIL_OUTSIDE, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, masks ? GL_REPLACE : GL_KEEP);
    if (masks) {
        write_colors(false);
        glDepthMask(false);
    }
}

static void set_scissor(upk_irect rect, const upk_view *view, upk_ivec2 offset)
{
    if (!rect.width)
        return;
    glEnable(GL_SCISSOR_TEST);
    glScissor(rect.x - offset.x, view->height - rect.y - rect.height - offset.y, rect.width,
              rect.height);
}

void draw_with_state(const world *w, upk_ivec2 offset)
{
    bool reversed = w->drawing.view.reversed_z;
    GLint stencil_mask;
    glGetIntegerv(GL_STENCIL_WRITEMASK, &stencil_mask);
    world one = *w;
    one.drawing.count = 1;
    for (size_t i = 0; i < w->drawing.count; i++) {
        one.drawing.quads = &w->drawing.quads[i];
        quad_state how = one.drawing.quads->state;
        set_scissor(how.scissor, &w->drawing.view, offset);
        set_depth(how.depth, reversed);
        set_stencil(how.stencil);
        glUseProgram(w->program);
        glUniform3f(glGetUniformLocation(w->program, "stripes"), (float)offset.x, (float)offset.y,
                    how.striped);
        world_draw(&one);

        /* As a renderer goes back to its defaults, which have no scissor. */
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_STENCIL_TEST);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(reversed ? GL_GEQUAL : GL_LEQUAL);
        glDepthMask(true);
        glDepthRangef(0, 1);
        if (how.stencil == STENCIL_MASK)
            write_colors(true);
    }
    glStencilMask((GLuint)stencil_mask);
}
