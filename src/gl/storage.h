/* Readback through a shader storage buffer. */
#ifndef UPK_GL_STORAGE_H
#define UPK_GL_STORAGE_H

#include "gl/picker.h"

/* Binds an empty buffer for the read's fragments. The caller undoes the binding. */
upk_status upk_gl_bind_storage(upk_gl *gl, upk_gl_slot *slot, const upk_read *read);

/* Gives the patch its fragments, once the slot's fence has signalled. */
upk_status upk_gl_fetch_storage(upk_gl *gl, upk_gl_slot *slot, upk_patch *patch);

#endif
