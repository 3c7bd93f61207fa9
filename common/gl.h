/* OpenGL's own declarations, for the programs around the library. */
#ifndef COMMON_GL_H
#define COMMON_GL_H

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#endif
