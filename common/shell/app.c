/* The part of the shell that is the same on every platform: events and frames. */
#include "common/shell/platform.h"

#include "common/gl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

app_shell app_init(const app_desc *desc)
{
    app_shell app = {.desc = *desc};
    if (!desc->width || !desc->height) {
        app.desc.width = 1280;
        app.desc.height = 720;
    }
    if (desc->scale == 0)
        app.desc.scale = 1;
    return app;
}

void app_start(app_shell *app)
{
    if (!app->desc.start(app->desc.user, app))
        app_quit(app, EXIT_FAILURE);
}

void app_step(app_shell *app, double time)
{
    /* The frame gets copies, so that what is sent during it waits for the next. */
    app_events events = app->coming;
    app->coming = app->delivered;
    app->coming.count = 0;
    app->delivered = events;

    app->frame.step = app->frame.number ? time - app->frame.time : 0;
    app->frame.time = time;
    app_frame frame = app->frame;
    frame.events = events.at;
    frame.event_count = events.count;
    app->frame.listing = false;

    glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
    glViewport(0, 0, frame.width, frame.height);
    app->desc.frame(app->desc.user, app, &frame);
    app->frame.number++;
    if (frame.listing)
        puts("listed");
}

void app_list(const app_frame *frame, const char *kind, app_box box, const char *name)
{
    if (frame->listing)
        printf("shows: %s %.1f %.1f %.1f %.1f %s\n", kind, box.x, box.y, box.width, box.height,
               name);
}

void app_stop(app_shell *app)
{
    app->desc.stop(app->desc.user);
    free(app->coming.at);
    free(app->delivered.at);
}

void app_quit(app_shell *app, int status)
{
    app->quitting = true;
    if (!app->status)
        app->status = status;
}

void app_fail(app_shell *app, const char *why)
{
    fprintf(stderr, "%s: %s\n", app->desc.name, why);
    if (app->show_failure)
        app->show_failure(why);
    app_quit(app, EXIT_FAILURE);
}

upk_gl_loader app_loader(const app_shell *app)
{
    return app->loader;
}

void app_capture_pointer(app_shell *app, bool capture)
{
    if (capture == app->frame.pointer_captured)
        return;
    app->frame.pointer_captured = capture;
    if (app->capture_pointer)
        app->capture_pointer(app, capture);
}

static void track_mouse(app_shell *app, app_event *event)
{
    app_frame *frame = &app->frame;
    if (event->type == APP_MOVE) {
        upk_vec2 from = app->pointer_known ? frame->pointer : event->at;
        event->delta = (upk_vec2){event->at.x - from.x, event->at.y - from.y};
        frame->pointer = event->at;
        frame->pointer_inside = event->at.x >= 0 && event->at.x < frame->window.x &&
                                event->at.y >= 0 && event->at.y < frame->window.y;
        app->pointer_known = true;
    } else if (event->type == APP_LEAVE) {
        frame->pointer_inside = false;
    } else if (event->type == APP_PRESS || event->type == APP_RELEASE) {
        frame->buttons[event->button] = event->type == APP_PRESS;
    }
    event->at = frame->pointer;
}

static void track_keys(app_shell *app, app_event *event)
{
    bool *keys = app->frame.keys;
    if (event->type == APP_KEY_DOWN || event->type == APP_KEY_UP)
        keys[event->key] = event->type == APP_KEY_DOWN;
    app->frame.listing |= event->type == APP_KEY_DOWN && event->key == APP_KEY_F2;
    event->modifiers = (keys[APP_KEY_SHIFT] ? APP_SHIFT : 0U) |
                       (keys[APP_KEY_CONTROL] ? APP_CONTROL : 0U) |
                       (keys[APP_KEY_ALT] ? APP_ALT : 0U);
}

static bool make_room(app_events *events)
{
    if (events->count < events->capacity)
        return true;
    size_t capacity = 2 * events->capacity + 64;
    app_event *grown = realloc(events->at, capacity * sizeof *grown);
    if (grown)
        *events = (app_events){grown, events->count, capacity};
    return grown != NULL;
}

void app_send(app_shell *app, app_event event)
{
    if (event.type == APP_FOCUS_LOST) {
        memset(app->frame.buttons, 0, sizeof app->frame.buttons);
        memset(app->frame.keys, 0, sizeof app->frame.keys);
        app_capture_pointer(app, false);
    }
    if (event.type == APP_MOVE || event.type == APP_PRESS)
        app->frame.touch = event.pointer != 0;
    if (event.pointer == 0)
        track_mouse(app, &event);
    else
        app->frame.pointer_inside = false;
    track_keys(app, &event);
    if (event.time == 0)
        event.time = app->frame.time;

    if (make_room(&app->coming))
        app->coming.at[app->coming.count++] = event;
    else
        app_fail(app, "out of memory");
}

void app_send_move(app_shell *app, upk_vec2 to)
{
    app_send(app, (app_event){APP_MOVE, .at = to});
}

void app_send_click(app_shell *app, app_button button)
{
    app_send(app, (app_event){APP_PRESS, .button = button});
    app_send(app, (app_event){APP_RELEASE, .button = button});
}

void app_send_key(app_shell *app, int key)
{
    app_send(app, (app_event){APP_KEY_DOWN, .key = key});
    app_send(app, (app_event){APP_KEY_UP, .key = key});
}
