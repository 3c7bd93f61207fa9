/* What the rest of the GL back end needs from captures. */
#ifndef UPK_GL_CAPTURE_H
#define UPK_GL_CAPTURE_H

#include "gl/picker.h"

/* UPK_SOURCE_SIZE if the shader found that the source was not of the view's size. */
upk_status upk_gl_check_captured(const upk_patch *patch);

void upk_gl_delete_copier(upk_gl *gl);

#endif
