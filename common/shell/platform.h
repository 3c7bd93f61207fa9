/* Between the shell's portable part and a platform, which defines app_run and app_main. */
#ifndef COMMON_SHELL_PLATFORM_H
#define COMMON_SHELL_PLATFORM_H

#include "common/shell/app.h"

typedef struct app_events {
    app_event *at;
    size_t count, capacity;
} app_events;

struct app_shell {
    app_desc desc;
    app_frame frame; /* the next one; the platform keeps its framebuffer and sizes up to date */
    app_events coming, delivered;
    bool pointer_known; /* so a move has somewhere to be measured from */
    bool quitting;
    int status;

    /* Set by the platform. */
    upk_gl_loader loader;
    void (*capture_pointer)(app_shell *app, bool capture); /* may be NULL */
    void (*show_failure)(const char *why);                 /* may be NULL */
    void *window;
};

/* Fills in the descriptor's defaults. */
app_shell app_init(const app_desc *desc);

/* A platform calls these with its context current: start, step until `quitting`, then stop. */
void app_start(app_shell *app);
void app_step(app_shell *app, double time);
void app_stop(app_shell *app);

/* Prints "NAME: why" on standard error, and quits with status 1. */
void app_fail(app_shell *app, const char *why);

/* The desktop's two platforms. The first returns false, having done nothing, without a display. */
bool app_run_in_window(app_shell *app);
void app_run_headless(app_shell *app);

#endif
