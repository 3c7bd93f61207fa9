/* The platform without a display: an EGL context, a script for a user, a picture for a screen. */
#include "common/shell/platform.h"

#include "common/clock.h"
#include "common/gl.h"
#include "common/headless.h"

#include <errno.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void attach(const app_frame *frame, GLenum attachment, GLenum format)
{
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, frame->width, frame->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

/* It lives as long as the context. */
static bool make_framebuffer(app_shell *app)
{
    app_frame *frame = &app->frame;
    frame->window = (upk_vec2){app->desc.width, app->desc.height};
    frame->width = (int)lround(frame->window.x * app->desc.scale);
    frame->height = (int)lround(frame->window.y * app->desc.scale);
    glGenFramebuffers(1, &frame->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    attach(frame, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(frame, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool write_picture(const app_frame *frame, const char *path)
{
    size_t size = (size_t)frame->width * (size_t)frame->height * 4;
    unsigned char *pixels = malloc(size);
    if (!pixels)
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t alpha = 3; alpha < size; alpha += 4)
        pixels[alpha] = 255; /* as a window shows it */
    stbi_flip_vertically_on_write(1);
    bool written = stbi_write_png(path, frame->width, frame->height, 4, pixels, 0);
    free(pixels);
    return written;
}

static void save_picture(app_shell *app)
{
    char name[256];
    snprintf(name, sizeof name, "%s.png", app->desc.name);
    const char *path = app->desc.output ? app->desc.output : name;
    if (!write_picture(&app->frame, path)) {
        fprintf(stderr, "%s: cannot write %s: %s\n", app->desc.name, path, strerror(errno));
        app_quit(app, EXIT_FAILURE);
        return;
    }
    /* ./dev runs a demo in another folder than the user's. */
    char *whole_path = realpath(path, NULL);
    printf("saved %s\n", whole_path ? whole_path : path);
    free(whole_path);
}

static void play(app_shell *app)
{
    const app_frame *frame = &app->frame;
    printf("%s: playing a script without a window, %d x %d pixels on %s\n", app->desc.name,
           frame->width, frame->height, (const char *)glGetString(GL_RENDERER));
    double start = clock_seconds();
    while (!app->quitting && app->desc.script(app->desc.user, app, frame->number)) {
        app_step(app, frame->number / 60.0);
        glFinish(); /* paces the loop, as a swap would */
        GLenum error = glGetError();
        if (error) {
            char why[64];
            snprintf(why, sizeof why, "OpenGL error 0x%04X in frame %d", error, frame->number - 1);
            app_fail(app, why);
        }
    }
    double seconds = clock_seconds() - start;
    if (frame->number) {
        printf("%d frames in %.2f s, %.1f ms each\n", frame->number, seconds,
               1e3 * seconds / frame->number);
        save_picture(app);
    }
}

void app_run_headless(app_shell *app)
{
    headless context;
    const char *why = headless_open(&context, app->desc.gles ? HEADLESS_GLES_3 : HEADLESS_GL_CORE);
    if (why) {
        app_fail(app, why);
        return;
    }
    app->loader = headless_get_proc_address;
    if (make_framebuffer(app)) {
        app_start(app);
        if (!app->quitting)
            play(app);
        app_stop(app);
    } else {
        app_fail(app, "the driver cannot make a framebuffer of that size");
    }
    headless_close(&context);
}
