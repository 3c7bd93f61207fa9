/* The start and end of a small pass, which drawing and capturing share. */
#ifndef UPK_GL_PASS_H
#define UPK_GL_PASS_H

#include "gl/picker.h"

/* Opens the pass of the next read that can be drawn, and fails the reads that cannot. If any fails,
 * `failure` gets the cause. */
const upk_read *upk_gl_begin_pass(upk_gl *gl, const upk_view *view, upk_status *failure);

/* Starts the readback of the open pass, and restores the application's state. */
void upk_gl_end_pass(upk_gl *gl);

#endif
