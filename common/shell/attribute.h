#ifndef COMMON_SHELL_ATTRIBUTE_H
#define COMMON_SHELL_ATTRIBUTE_H

#include "common/gl.h"

/* Feeds a vertex attribute from the bound array buffer, for each vertex or, with a divisor of 1,
 * for each instance. Bytes arrive as 0 to 1, and GL_UNSIGNED_INT as integers. */
static inline void attribute_set(GLuint location, GLint size, GLenum type, size_t stride,
                                 size_t offset, GLuint divisor)
{
    const void *start = buffer_offset(offset);
    if (type == GL_UNSIGNED_INT)
        glVertexAttribIPointer(location, size, type, (GLsizei)stride, start);
    else
        glVertexAttribPointer(location, size, type, type != GL_FLOAT, (GLsizei)stride, start);
    glVertexAttribDivisor(location, divisor);
    glEnableVertexAttribArray(location);
}

#endif
