#include "common/headless.h"

#include <epoxy/egl.h>

static EGLDisplay initialised(EGLDisplay display)
{
    return display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) ? display
                                                                           : EGL_NO_DISPLAY;
}

/* Mesa offers the surfaceless platform, and NVIDIA its devices. */
static EGLDisplay open_display(void)
{
    EGLDisplay display = EGL_NO_DISPLAY;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        display = initialised(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));

    EGLDeviceEXT device;
    EGLint count = 0;
    if (display == EGL_NO_DISPLAY &&
        epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
        eglQueryDevicesEXT(1, &device, &count) && count)
        display = initialised(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL));
    return display;
}

const char *headless_open(headless *gl, headless_api api)
{
    static const EGLint attributes[][7] = {
        [HEADLESS_GL_CORE] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_NONE},
        [HEADLESS_GL_LEGACY] = {EGL_NONE},
        [HEADLESS_GLES_3] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE},
        [HEADLESS_GLES_2] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE},
    };
    *gl = (headless){0};
    if (!epoxy_has_egl())
        return "libEGL is not installed";
    gl->display = open_display();
    if (gl->display == EGL_NO_DISPLAY)
        return "EGL has no driver that works without a display";

    eglBindAPI(api >= HEADLESS_GLES_3 ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes[api]);
    if (!gl->context || !eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context)) {
        headless_close(gl);
        return "the driver cannot make an OpenGL context of the version needed";
    }
    return NULL;
}

void headless_close(headless *gl)
{
    if (!gl->display)
        return;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (gl->context)
        eglDestroyContext(gl->display, gl->context);
    *gl = (headless){0};
}

upk_gl_function headless_get_proc_address(const char *name)
{
    return eglGetProcAddress(name);
}
