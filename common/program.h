#ifndef COMMON_PROGRAM_H
#define COMMON_PROGRAM_H

#include "common/gl.h"

typedef struct program_desc {
    /* The #version line. Default: 330 core, or 420 where the preamble has a storage buffer; on GLES
     * the context's own. */
    const char *version;
    const char *defines;  /* goes before both shaders; may be NULL */
    const char *preamble; /* goes first in the fragment shader, such as upk_gl_glsl; may be NULL */
    const char *vertex, *fragment;
} program_desc;

/* Compiles and links, with high precision as the default on GLES. On failure it prints the driver's
 * log and returns 0. */
GLuint program_create(const program_desc *desc);

#endif
