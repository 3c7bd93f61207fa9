/* Frees a GL picker's oversized targets and buffers. */
#ifndef UPK_GL_TRIM_H
#define UPK_GL_TRIM_H

#include "gl/picker.h"

/* Counts a frame, and frees what is too large for the recent reads. No pass may be open. */
void upk_gl_trim(upk_gl *gl);

#endif
