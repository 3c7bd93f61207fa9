/* Reads a colour pass's depth by way of a colour target. */
#ifndef UPK_GL_DEPTH_H
#define UPK_GL_DEPTH_H

#include "gl/picker.h"

/* Draws the depth of a colour pass as RGBA bytes, in UPK_DEPTH_24, and binds the result for
 * reading. The caller undoes its changes of state. */
upk_status upk_gl_pack_depth(upk_gl *gl, const upk_gl_slot *slot);

void upk_gl_delete_depth_packer(upk_gl *gl);

#endif
