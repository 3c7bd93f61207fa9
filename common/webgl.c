#include "common/webgl.h"

#include <emscripten/html5.h>
#include <string.h>
#include <webgl/webgl2.h>

int webgl_open(void)
{
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false;
    attributes.stencil = true;
    attributes.antialias = false; /* as on the desktop; nothing can be blitted to samples */
    int context = emscripten_webgl_create_context(WEBGL_CANVAS, &attributes);
    return context > 0 && !emscripten_webgl_make_context_current(context) ? context : 0;
}

upk_gl_function webgl_get_proc_address(const char *name)
{
    /* Emscripten has this function, but its loader does not find it. */
    if (strcmp(name, "glGetBufferSubData") == 0)
        return (upk_gl_function)glGetBufferSubData;
    return (upk_gl_function)emscripten_webgl_get_proc_address(name);
}
