#include "common/headless.h"

#include "common/drivers.h"

#include <epoxy/egl.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEVICES = 16
};

/* NVIDIA gives just the version that is asked for, so the later ones are tried first. */
static EGLContext make_core_context(EGLDisplay display)
{
    static const EGLint versions[][2] = {{4, 6}, {4, 3}, {3, 3}};
    EGLContext context = EGL_NO_CONTEXT;
    for (size_t i = 0; !context && i < sizeof versions / sizeof *versions; i++) {
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     versions[i][0],
                                     EGL_CONTEXT_MINOR_VERSION,
                                     versions[i][1],
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    return context;
}

static EGLContext make_context(EGLDisplay display, headless_api api)
{
    bool embedded = api >= HEADLESS_GLES_3;
    eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    if (api == HEADLESS_GL_CORE)
        return make_core_context(display);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, api == HEADLESS_GLES_3 ? 3 : 2, EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, embedded ? version : NULL);
}

static bool make_current(const headless *gl)
{
    return gl->context && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
}

/* The best context so far. */
typedef struct search {
    headless_api api;
    bool wants_software;
    bool any_driver, satisfied;
    headless best;
} search;

static void try_display(search *it, EGLDisplay display)
{
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return;
    it->any_driver = true;
    headless made = {display, make_context(display, it->api)};
    bool works = make_current(&made);
    it->satisfied =
        works && drivers_is_software((const char *)glGetString(GL_RENDERER)) == it->wants_software;
    if (it->satisfied || (works && !it->best.context)) {
        headless worse = it->best;
        it->best = made;
        made = worse;
    }
    if (made.context)
        eglDestroyContext(made.display, made.context);
}

static void try_devices(search *it)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return;
    for (EGLint i = 0; i < count && !it->satisfied; i++) {
        bool software = epoxy_extension_in_string(
            eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software");
        if (software == it->wants_software || !it->best.context)
            try_display(it, eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL));
    }
}

/* Mesa offers the surfaceless platform, and NVIDIA its devices. Where both are installed Mesa
 * answers too, with llvmpipe, so the first context that works need not be the card's. */
const char *headless_open(headless *gl, headless_api api)
{
    *gl = (headless){0};
    if (!epoxy_has_egl())
        return "libEGL is not installed";
    const char *software = getenv("LIBGL_ALWAYS_SOFTWARE");
    search it = {api, .wants_software = software && strspn(software, "1tTyY")};
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        try_display(&it, eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
    if (!it.satisfied)
        try_devices(&it);
    if (!it.any_driver)
        return "EGL has no driver that works without a display";
    *gl = it.best;
    if (make_current(gl))
        return NULL;
    headless_close(gl);
    return "the driver cannot make an OpenGL context of the version needed";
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
