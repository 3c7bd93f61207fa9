#ifndef UPK_GL_COLOR_H
#define UPK_GL_COLOR_H

#include "gl/picker.h"

/* Binds what the slot's colours are drawn to, and empties its palette. */
upk_status upk_gl_bind_color_target(upk_gl *gl, upk_gl_slot *slot, const upk_view *view);

/* Between these two, nothing changes a colour on its way to the target or back. */
void upk_gl_begin_colors(upk_gl *gl, const upk_gl_slot *slot);
void upk_gl_end_colors(upk_gl *gl);

/* Gives the patch the ids of the slot's pixels. They last until the next call. */
upk_status upk_gl_decode_colors(upk_gl *gl, const upk_gl_slot *slot, const uint8_t *rgba,
                                upk_patch *patch);

#endif
