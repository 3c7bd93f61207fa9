/* Prepares a picker's GLSL. */
#ifndef UPK_GL_GLSL_H
#define UPK_GL_GLSL_H

#include "gl/picker.h"

/* Writes the text of upk_gl_glsl, once the picker's method and binding are known. */
upk_status upk_gl_write_glsl(upk_gl *gl);

#endif
