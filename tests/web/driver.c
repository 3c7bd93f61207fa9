/* The GL tests' driver in a browser. Asyncify lets a test give the browser a tick mid-function. */
#include "tests/web/driver.h"

#include "common/webgl.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

static const driver_facts webgl = {"webgl", "WebKit WebGL", .gles_version = "3.0"};
static bool lost; /* as the browser's events last said */

void driver_finish_frame(void)
{
    emscripten_sleep(0);
}

static EM_BOOL on_context_event(int type, const void *unused, void *user)
{
    (void)unused, (void)user;
    lost = type == EMSCRIPTEN_EVENT_WEBGLCONTEXTLOST;
    return true;
}

void driver_lose_context(void)
{
    emscripten_run_script("self.loser = Module.ctx.getExtension('WEBGL_lose_context');"
                          "self.loser.loseContext()");
}

void driver_restore_context(void)
{
    while (!lost)
        driver_finish_frame();
    emscripten_run_script("self.loser.restoreContext()");
    while (lost)
        driver_finish_frame();
    while (glGetError())
        continue;
}

const char *driver_open(void)
{
    driver = &webgl;
    if (!webgl_open())
        return "there is no WebGL 2";
    emscripten_set_webglcontextlost_callback(WEBGL_CANVAS, NULL, false, on_context_event);
    emscripten_set_webglcontextrestored_callback(WEBGL_CANVAS, NULL, false, on_context_event);
    return NULL;
}

/* A canvas has one context for life, so the next test gets a new canvas. */
void driver_close(void)
{
    emscripten_webgl_destroy_context(emscripten_webgl_get_current_context());
    emscripten_run_script("canvas.replaceWith(canvas.cloneNode())");
}

upk_gl_function driver_find(const char *name)
{
    return webgl_get_proc_address(name);
}

int driver_version(void)
{
    return 30;
}
