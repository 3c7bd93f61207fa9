/* The platform in a browser: a canvas that fills the page, whose context may come and go. */
#include "common/gl.h"
#include "common/shell/web/input.h"
#include "common/webgl.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <math.h>
#include <stdio.h>

#define SLOW_FRAME 0.04 /* seconds */

static struct {
    app_shell app;
    int context;
    GLsync drawn; /* signals when the GPU has finished the last frame */
    bool stopped; /* by a lost context */
} page;

/* page.html has showStatus. */
EM_JS(void, show_status, (const char *text, bool failed),
      { showStatus(UTF8ToString(text), failed); })

EM_JS(bool, is_touch_screen, (void), { return matchMedia("(pointer: coarse)").matches; })

static void show_failure(const char *why)
{
    char text[256];
    snprintf(text, sizeof text, "The %s cannot run: %s.", page.app.desc.name, why);
    show_status(text, true);
}

/* Zooming, or a move to another screen, changes the ratio with no event to say so. */
static void fit_canvas(app_frame *frame)
{
    double ratio = emscripten_get_device_pixel_ratio();
    emscripten_get_element_css_size(WEBGL_CANVAS, &frame->window.x, &frame->window.y);
    frame->window = (upk_vec2){fmax(frame->window.x, 1), fmax(frame->window.y, 1)};
    emscripten_get_element_css_size("#back", &frame->reserved.x, &frame->reserved.y);
    int width = (int)fmax(round(frame->window.x * ratio), 1);
    int height = (int)fmax(round(frame->window.y * ratio), 1);
    int had_width, had_height;
    emscripten_get_canvas_element_size(WEBGL_CANVAS, &had_width, &had_height);
    if (width != had_width || height != had_height)
        emscripten_set_canvas_element_size(WEBGL_CANVAS, width, height);
    /* The browser may give fewer pixels than were asked for, and stretch them. */
    emscripten_webgl_get_drawing_buffer_size(page.context, &frame->width, &frame->height);
}

/* A browser lets several frames queue up for a GPU that cannot keep pace. Each is a frame of delay
 * for the user, and Chromium makes even a read that is ready wait behind them all. */
static bool gpu_is_behind(const app_frame *frame)
{
    GLint state = GL_SIGNALED;
    if (page.drawn && frame->step > SLOW_FRAME)
        glGetSynciv(page.drawn, GL_SYNC_STATUS, 1, NULL, &state);
    return state != GL_SIGNALED;
}

static void mark_drawn(void)
{
    glDeleteSync(page.drawn);
    page.drawn = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

static EM_BOOL on_frame(double milliseconds, void *user)
{
    app_shell *app = user;
    if (app->quitting) {
        if (!page.stopped)
            app_stop(app);
        page.stopped = true;
        show_failure("the browser's console names the fault"); /* unless a cause is on show */
        return false;
    }
    /* A context is lost some time before its event comes. */
    if (!page.stopped && !emscripten_is_webgl_context_lost(page.context) &&
        !gpu_is_behind(&app->frame)) {
        fit_canvas(&app->frame);
        app_step(app, milliseconds / 1000);
        mark_drawn();
        if (app->frame.number == 1)
            show_status("", false);
    }
    return true;
}

/* Old objects may be deleted while the context is lost, but not once it is restored. */
static EM_BOOL on_context_lost(int type, const void *unused, void *user)
{
    (void)type, (void)unused;
    app_shell *app = user;
    printf("context: lost\n");
    show_status("The browser has taken the graphics away. Wait for them, or reload the page.",
                false);
    if (!page.stopped)
        app->desc.stop(app->desc.user);
    glDeleteSync(page.drawn);
    page.drawn = NULL;
    page.stopped = true;
    if (!app->desc.restart)
        app_fail(app, "the WebGL context was lost");
    return !app->quitting; /* asks the browser to restore it */
}

static EM_BOOL on_context_restored(int type, const void *unused, void *user)
{
    (void)type, (void)unused;
    app_shell *app = user;
    while (glGetError()) /* from questions that the lost context could not answer */
        continue;
    /* What the user did meanwhile was not aimed at any picture. */
    app->coming.count = 0;
    app_send(app, (app_event){APP_FOCUS_LOST});
    app->frame.number = 0;
    page.stopped = false;
    if (app->desc.restart(app->desc.user, app))
        printf("context: restored\n");
    else
        app_fail(app, "cannot go on in the restored context");
    return false;
}

int app_run(const app_desc *desc)
{
    app_shell *app = &page.app;
    *app = app_init(desc);
    app->loader = webgl_get_proc_address;
    app->show_failure = show_failure;
    app->frame.touch = is_touch_screen();
    page.context = webgl_open();
    if (!page.context) {
        app_fail(app, "this browser has no WebGL 2");
        return app->status;
    }
    emscripten_set_webglcontextlost_callback(WEBGL_CANVAS, app, false, on_context_lost);
    emscripten_set_webglcontextrestored_callback(WEBGL_CANVAS, app, false, on_context_restored);
    input_listen(app);
    fit_canvas(&app->frame);
    app_start(app);
    emscripten_request_animation_frame_loop(on_frame, app);
    return app->status;
}

int app_main(const app_desc *desc, int argc, char **argv)
{
    (void)argc, (void)argv;
    return app_run(desc);
}
