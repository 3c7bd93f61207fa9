/* OpenGL's own declarations, for the programs around the library. */
#ifndef COMMON_GL_H
#define COMMON_GL_H

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include <stddef.h>

/* GL takes an offset into the bound buffer in the guise of a pointer. */
static inline const void *buffer_offset(size_t offset)
{
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
