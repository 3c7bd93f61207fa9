/* Readback through pixel buffer objects (PBOs). */
#ifndef UPK_GL_PBO_H
#define UPK_GL_PBO_H

#include "gl/picker.h"

/* Starts to read the slot's target. The caller undoes its changes of state. */
upk_status upk_gl_read_pixels(upk_gl *gl, upk_gl_slot *slot);

/* Gives the patch its planes, once the slot's fence has signalled. */
upk_status upk_gl_fetch_pixels(upk_gl *gl, upk_gl_slot *slot, upk_patch *patch);

#endif
