#ifndef UPK_GL_PASS_H
#define UPK_GL_PASS_H

#include "gl/picker.h"

/* Opens the pass of the next read that can be drawn, and loses those that cannot. If any is lost,
 * `failure` gets the cause. */
const upk_read *upk_gl_begin_pass(upk_gl *gl, const upk_view *view, upk_status *failure);

/* Starts the open pass's pixels on their way back, and restores the application's state. */
void upk_gl_end_pass(upk_gl *gl);

#endif
