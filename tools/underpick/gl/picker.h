/* What every OpenGL method of the tool shares: the context, and a query's way through the queue. */
#ifndef TOOL_GL_PICKER_H
#define TOOL_GL_PICKER_H

#include "method.h"

#include "common/headless.h"

typedef struct gl_picker gl_picker;

typedef void gl_draw(gl_picker *picker, const upk_view *view, const upk_gl_pass *pass);

/* Put it first in a method's state, and gl_picker_answer and gl_picker_scan fit the method. */
struct gl_picker {
    headless context; /* unused where the caller has one */
    upk_gl *gl;
    gl_draw *draw;
};

/* A picker of UPK_GL_PASS sees through wherever the driver can. Close it after a failure too. */
bool gl_picker_open(gl_picker *picker, const method_desc *desc, upk_gl_method method, gl_draw *draw,
                    failure *why);
void gl_picker_close(gl_picker *picker);

method_answer gl_picker_answer;
bool gl_picker_scan(void *state, const upk_view *view, upk_result *scratch, upk_id *ids,
                    failure *why);

#endif
