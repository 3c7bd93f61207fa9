/* Assembles the GLSL that a picker gives to the application. */
#include "gl/glsl.h"

#include "color.glsl.h"
#include "underpick.glsl.h"

#include <stdio.h>
#include <string.h>

/* The text starts with the lines that enable the storage buffer, if there is one. `plain_glsl`
 * points just after them. */
upk_status upk_gl_write_glsl(upk_gl *gl)
{
    char storage[320] = "";
    if (gl->binding >= 0)
        snprintf(storage, sizeof storage,
                 "#if !defined(GL_ES) && __VERSION__ < 430\n"
                 "#extension GL_ARB_shader_storage_buffer_object : require\n"
                 "#extension GL_ARB_shader_image_load_store : enable\n" /* for `coherent` */
                 "#extension GL_ARB_shading_language_420pack : enable\n"
                 "#endif\n"
                 "#define UPK_BINDING %d\n",
                 gl->binding);
    const char *primitive = gl->api.softpipe ? "#define UPK_PRIMITIVE 0xFFFFFFFFu\n" : "";
    const char *body = gl->method == UPK_GL_COLOR ? color_glsl : underpick_glsl;
    size_t size = strlen(storage) + strlen(primitive) + strlen(body) + 1;
    if (!UPK_RESERVE(&gl->allocator, gl->glsl, size))
        return UPK_NO_MEMORY;
    snprintf((char *)gl->glsl.at, size, "%s%s%s", storage, primitive, body);
    gl->plain_glsl = (const char *)gl->glsl.at + strlen(storage);
    return UPK_OK;
}

const char *upk_gl_glsl(const upk_gl *gl)
{
    return gl ? (const char *)gl->glsl.at : NULL;
}

const char *upk_gl_shader(upk_gl *gl, const char *before, const char *after)
{
    if (!gl || !before || !after)
        return NULL;
    size_t size = strlen(before) + strlen(upk_gl_glsl(gl)) + strlen(after) + sizeof "\n";
    if (!UPK_RESERVE(&gl->allocator, gl->shader, size))
        return NULL;
    snprintf((char *)gl->shader.at, size, "%s\n%s%s", before, upk_gl_glsl(gl), after);
    return (const char *)gl->shader.at;
}
