/* An OpenGL context with no window and no display, through EGL. Draw into a framebuffer object. */
#ifndef COMMON_HEADLESS_H
#define COMMON_HEADLESS_H

#include <underpick/gl.h>

typedef enum headless_api {
    HEADLESS_GL_CORE,   /* 3.3 or later */
    HEADLESS_GL_LEGACY, /* 2.1 or later, with the fixed functions */
    HEADLESS_GLES_3,
    HEADLESS_GLES_2
} headless_api;

typedef struct headless {
    void *display, *context;
} headless;

/* Makes a context current, on a card if there is one and LIBGL_ALWAYS_SOFTWARE is not set. Returns
 * NULL, or a sentence that says why it could not. */
const char *headless_open(headless *gl, headless_api api);
void headless_close(headless *gl);

upk_gl_function headless_get_proc_address(const char *name);

#endif
