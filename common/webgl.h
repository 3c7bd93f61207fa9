/* A WebGL 2 context, under emscripten. */
#ifndef COMMON_WEBGL_H
#define COMMON_WEBGL_H

#include <underpick/gl.h>

#define WEBGL_CANVAS "#canvas"

/* Makes the canvas's context current, and returns its handle; 0 if the browser has no WebGL 2. */
int webgl_open(void);

upk_gl_function webgl_get_proc_address(const char *name);

#endif
