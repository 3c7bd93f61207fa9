/* The shell around a demo or a viewer: a window, or without a display an offscreen framebuffer and
 * a scripted pointer, or a web page. The shell owns the loop, since a browser does. */
#ifndef COMMON_SHELL_APP_H
#define COMMON_SHELL_APP_H

#include <underpick/gl.h>

typedef enum app_event_type {
    APP_MOVE,
    APP_PRESS,
    APP_RELEASE,
    APP_SCROLL,   /* the wheel, or a pinch */
    APP_PAN,      /* two fingers moved together, by `delta` */
    APP_KEY_DOWN, /* not repeated while the key is held */
    APP_KEY_UP,
    APP_LEAVE,      /* the pointer left the window */
    APP_FOCUS_LOST, /* give up any drag: its release may never come */
    APP_CANCEL      /* in place of a finger's release: it was a palm, or now steers the camera */
} app_event_type;

typedef enum app_button {
    APP_LEFT,
    APP_RIGHT,
    APP_MIDDLE,
    APP_BUTTON_COUNT
} app_button;

/* Any other key is the ASCII character on it, in upper case: 'W', '1', ' '. */
enum {
    APP_KEY_ESCAPE = 128,
    APP_KEY_ENTER,
    APP_KEY_TAB,
    APP_KEY_DELETE,
    APP_ARROW_LEFT,
    APP_ARROW_RIGHT,
    APP_ARROW_UP,
    APP_ARROW_DOWN,
    APP_KEY_SHIFT,
    APP_KEY_CONTROL,
    APP_KEY_ALT,
    APP_KEY_F2, /* see app_list */
    APP_KEY_COUNT
};

enum {
    APP_SHIFT = 1 << 0,
    APP_CONTROL = 1 << 1,
    APP_ALT = 1 << 2
};

/* In window units. A negative size reaches left or up. */
typedef struct app_box {
    double x, y, width, height;
} app_box;

typedef struct app_event {
    app_event_type type;
    int pointer;    /* 0 for the mouse; fingers count from 1 */
    double time;    /* seconds, on the frames' clock */
    upk_vec2 at;    /* the pointer, in window units from the top left */
    upk_vec2 delta; /* a move, in window units; a scroll, in notches, with y away from the user */
    app_button button;
    int key;
    unsigned modifiers; /* those held once the event has happened */
} app_event;

typedef struct app_frame {
    int number;
    double time, step;    /* seconds since the start and the last frame; a script runs at 60 Hz */
    unsigned framebuffer; /* what is shown; it has depth and stencil, and is bound to begin with */
    int width, height;    /* in pixels, never 0 */
    upk_vec2 window;      /* the same in window units, as a upk_view takes it */
    upk_vec2 reserved;    /* the size of the top left corner that a page keeps for its own link */

    const app_event *events; /* since the last frame, in order */
    size_t event_count;

    /* How things stand after those events. */
    upk_vec2 pointer;
    bool pointer_inside, pointer_captured;
    bool touch;   /* a finger pointed last; before anything has, the device is a touch screen */
    bool listing; /* see app_list */
    bool buttons[APP_BUTTON_COUNT], keys[APP_KEY_COUNT];
} app_frame;

typedef struct app_shell app_shell;

typedef struct app_desc {
    const char *name;  /* for the title, for messages, and for the picture: NAME.png */
    const char *help;  /* what --help says after the options; may be NULL */
    int width, height; /* in window units; default 1280 x 720 */

    /* Each is called with the context current. `stop` is called even if `start` failed. */
    void *user;
    bool (*start)(void *user, app_shell *app); /* if it fails, it says why on standard error */
    void (*frame)(void *user, app_shell *app, const app_frame *frame);
    void (*stop)(void *user);

    /* Without a window: called before each frame to play the user, through app_send and the calls
     * after it. Once it returns false, the last frame is saved. Without a script, a program needs a
     * window. */
    bool (*script)(void *user, app_shell *app, int frame_number);

    /* In a browser, a lost context calls `stop`, and a restored one this; frames then count from 0
     * again. Without it, the loss ends the run. */
    bool (*restart)(void *user, app_shell *app);

    /* What app_main takes from the command line. */
    bool headless;      /* no window, even where there is a display */
    bool gles;          /* OpenGL ES 3, not OpenGL 3.3 */
    double scale;       /* without a window: pixels for each window unit; default 1 */
    const char *output; /* without a window: where the picture goes */
} app_desc;

/* Runs until the window closes, the script ends or app_quit is called. Returns the exit status. In
 * a browser it returns at once, so `user` must not live on main's stack. */
int app_run(const app_desc *desc);

/* The same, after applying the command line. */
int app_main(const app_desc *desc, int argc, char **argv);

/* Ends the run after this frame, with that exit status. */
void app_quit(app_shell *app, int status);

/* For upk_gl_desc's get_proc_address. */
upk_gl_loader app_loader(const app_shell *app);

/* Hides the pointer and holds it in the window, so that only the `delta` of moves has meaning. It
 * is let go when the focus is lost. */
void app_capture_pointer(app_shell *app, bool capture);

/* F2 asks for a list of what the next frame shows, so that a test can find its targets and read the
 * text. In that frame this prints "shows: KIND X Y WIDTH HEIGHT NAME", and "listed" comes last. */
void app_list(const app_frame *frame, const char *kind, app_box box, const char *name);

/* Adds an event to the next frame. The shell sets `modifiers`, the time if it is 0, and for the
 * mouse a move's `delta` and any other event's `at`. */
void app_send(app_shell *app, app_event event);
void app_send_move(app_shell *app, upk_vec2 to);
void app_send_click(app_shell *app, app_button button); /* a press and a release */
void app_send_key(app_shell *app, int key);             /* down and up */

#endif
