/* Colour picking (UPK_GL_COLOR), which works even without integer targets. */
#ifndef UPK_GL_COLOR_H
#define UPK_GL_COLOR_H

#include "gl/picker.h"

/* Binds the target of the slot's colour pass, and empties its palette. */
upk_status upk_gl_bind_color_target(upk_gl *gl, upk_gl_slot *slot, const upk_view *view);

/* Between these two calls, no GL state alters a colour as it is drawn or read back. */
void upk_gl_begin_colors(upk_gl *gl, const upk_gl_slot *slot);
void upk_gl_end_colors(upk_gl *gl);

/* Decodes the slot's colours into ids, and points the patch at them. They last until the next
 * call. */
upk_status upk_gl_decode_colors(upk_gl *gl, const upk_gl_slot *slot, const uint8_t *rgba,
                                upk_patch *patch);

#endif
