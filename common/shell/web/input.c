/* The browser's events, as the shell's. The canvas fills the page, so a place on the page in CSS
 * pixels is a place in window units. */
#include "common/shell/web/input.h"

#include "common/webgl.h"

#include <emscripten/html5.h>
#include <math.h>
#include <string.h>

enum {
    MAX_FINGERS = 10
};

#define PINCH_PER_NOTCH 1.14

/* A finger's pointer number is its index, plus 1. */
static struct finger {
    bool down;
    long identifier;
    upk_vec2 at;
} fingers[MAX_FINGERS];

/* From when a second finger lands until all have lifted, they move the camera and pick nothing. */
static bool steering;

static void send_now(app_shell *app, app_event event)
{
    event.time = emscripten_performance_now() / 1000;
    if (!app->quitting)
        app_send(app, event);
}

static void follow_mouse(app_shell *app, const EmscriptenMouseEvent *mouse)
{
    upk_vec2 from = app->frame.pointer, to = {mouse->clientX, mouse->clientY};
    if (app->frame.pointer_captured)
        to = (upk_vec2){from.x + mouse->movementX, from.y + mouse->movementY};
    if (!app->frame.pointer_inside || to.x != from.x || to.y != from.y)
        send_now(app, (app_event){APP_MOVE, .at = to});
}

static EM_BOOL on_mouse(int type, const EmscriptenMouseEvent *mouse, void *app)
{
    static const app_button buttons[] = {APP_LEFT, APP_MIDDLE, APP_RIGHT};
    if (type == EMSCRIPTEN_EVENT_MOUSELEAVE) {
        send_now(app, (app_event){APP_LEAVE});
        return false;
    }
    follow_mouse(app, mouse);
    if (type == EMSCRIPTEN_EVENT_MOUSEMOVE || mouse->button >= APP_BUTTON_COUNT)
        return false;
    app_event_type change = type == EMSCRIPTEN_EVENT_MOUSEDOWN ? APP_PRESS : APP_RELEASE;
    send_now(app, (app_event){change, .button = buttons[mouse->button]});
    /* The browser needs the left button, to give the page the focus. */
    return buttons[mouse->button] != APP_LEFT;
}

static EM_BOOL on_wheel(int type, const EmscriptenWheelEvent *wheel, void *app)
{
    (void)type;
    static const double per_notch[] = {
        [DOM_DELTA_PIXEL] = 100, [DOM_DELTA_LINE] = 3, [DOM_DELTA_PAGE] = 1};
    double notch = -per_notch[wheel->deltaMode];
    send_now(app, (app_event){APP_SCROLL, .delta = {wheel->deltaX / notch, wheel->deltaY / notch}});
    return true;
}

/* Returns NULL for a finger too many. */
static struct finger *find_finger(long identifier, bool landing)
{
    for (struct finger *finger = fingers; finger < fingers + MAX_FINGERS; finger++)
        if (landing ? !finger->down : finger->down && finger->identifier == identifier)
            return finger;
    return NULL;
}

static void follow_finger(app_shell *app, app_event_type type, const EmscriptenTouchPoint *touch)
{
    struct finger *finger = find_finger(touch->identifier, type == APP_PRESS);
    if (!finger)
        return;
    app_event event = {type, (int)(finger - fingers) + 1, .at = {touch->clientX, touch->clientY}};
    if (type == APP_MOVE)
        event.delta = (upk_vec2){event.at.x - finger->at.x, event.at.y - finger->at.y};
    *finger = (struct finger){type == APP_PRESS || type == APP_MOVE, touch->identifier, event.at};
    if (!steering)
        send_now(app, event);
}

/* The first two fingers. The gap is 0 unless both are down. */
typedef struct finger_pair {
    upk_vec2 middle;
    double gap;
} finger_pair;

static finger_pair measure_pair(void)
{
    upk_vec2 a = fingers[0].at, b = fingers[1].at;
    return (finger_pair){{(a.x + b.x) / 2, (a.y + b.y) / 2},
                         fingers[0].down && fingers[1].down ? hypot(a.x - b.x, a.y - b.y) : 0};
}

static void follow_pair(app_shell *app, finger_pair from, finger_pair to)
{
    upk_vec2 moved = {to.middle.x - from.middle.x, to.middle.y - from.middle.y};
    send_now(app, (app_event){APP_PAN, .delta = moved});
    send_now(app,
             (app_event){APP_SCROLL, .delta = {0, log(to.gap / from.gap) / log(PINCH_PER_NOTCH)}});
}

/* The finger that was pointing gives up its press. */
static void start_steering(app_shell *app)
{
    for (int i = 0; i < MAX_FINGERS && !steering; i++)
        if (fingers[i].down)
            send_now(app, (app_event){APP_CANCEL, i + 1, .at = fingers[i].at});
    steering = true;
}

static EM_BOOL on_touch(int type, const EmscriptenTouchEvent *event, void *app)
{
    app_event_type change = type == EMSCRIPTEN_EVENT_TOUCHSTART    ? APP_PRESS
                            : type == EMSCRIPTEN_EVENT_TOUCHEND    ? APP_RELEASE
                            : type == EMSCRIPTEN_EVENT_TOUCHCANCEL ? APP_CANCEL
                                                                   : APP_MOVE;
    if (change == APP_PRESS && event->numTouches > 1)
        start_steering(app);
    else if (change == APP_PRESS)
        steering = false;
    finger_pair before = measure_pair();
    for (int i = 0; i < event->numTouches; i++)
        if (event->touches[i].isChanged)
            follow_finger(app, change, &event->touches[i]);
    finger_pair after = measure_pair();
    if (before.gap > 0 && after.gap > 0)
        follow_pair(app, before, after);
    return change != APP_CANCEL; /* or the browser would play a tap again with the mouse */
}

/* From the name of a key's place on the keyboard. Returns 0 if the shell has no name for it. */
static int translate_key(const char *code)
{
    static const struct {
        const char *prefix;
        int key;
    } named[] = {
        {"Escape", APP_KEY_ESCAPE},
        {"Enter", APP_KEY_ENTER},
        {"NumpadEnter", APP_KEY_ENTER},
        {"NumpadAdd", '='},
        {"NumpadSubtract", '-'},
        {"F2", APP_KEY_F2},
        {"Tab", APP_KEY_TAB},
        {"Delete", APP_KEY_DELETE},
        {"Backspace", APP_KEY_DELETE},
        {"ArrowLeft", APP_ARROW_LEFT},
        {"ArrowRight", APP_ARROW_RIGHT},
        {"ArrowUp", APP_ARROW_UP},
        {"ArrowDown", APP_ARROW_DOWN},
        {"Shift", APP_KEY_SHIFT},
        {"Control", APP_KEY_CONTROL},
        {"Meta", APP_KEY_CONTROL}, /* on a Mac, Control makes a click a right click */
        {"Alt", APP_KEY_ALT},
        {"Space", ' '},
        {"Minus", '-'},
        {"Equal", '='},
    };
    bool pad_digit = strncmp(code, "Numpad", 6) == 0 && strlen(code) == 7;
    if (strncmp(code, "Key", 3) == 0 || strncmp(code, "Digit", 5) == 0 || pad_digit)
        return code[strlen(code) - 1];
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (strncmp(code, named[i].prefix, strlen(named[i].prefix)) == 0)
            return named[i].key;
    return 0;
}

/* Escape still has to give up a drag that is made with a modifier. */
static bool is_shortcut(const EmscriptenKeyboardEvent *press, int key)
{
    return (press->ctrlKey || press->metaKey || press->altKey) && key != APP_KEY_ESCAPE &&
           key != APP_KEY_SHIFT && key != APP_KEY_CONTROL && key != APP_KEY_ALT;
}

/* A shortcut is the browser's alone. */
static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *key, void *app)
{
    app_event event = {type == EMSCRIPTEN_EVENT_KEYDOWN ? APP_KEY_DOWN : APP_KEY_UP,
                       .key = translate_key(key->code)};
    if (event.key && !key->repeat && !(event.type == APP_KEY_DOWN && is_shortcut(key, event.key)))
        send_now(app, event);
    return false;
}

static EM_BOOL on_blur(int type, const EmscriptenFocusEvent *event, void *app)
{
    (void)type, (void)event;
    send_now(app, (app_event){APP_FOCUS_LOST});
    return false;
}

static EM_BOOL on_lock_change(int type, const EmscriptenPointerlockChangeEvent *lock, void *user)
{
    (void)type;
    app_shell *app = user;
    app->frame.pointer_captured = lock->isActive;
    return false;
}

static void capture_pointer(app_shell *app, bool capture)
{
    (void)app;
    if (capture)
        emscripten_request_pointerlock(WEBGL_CANVAS, true);
    else
        emscripten_exit_pointerlock();
}

void input_listen(app_shell *app)
{
    /* Moves and releases come from the window, so that a drag goes on outside it. */
    const char *canvas = WEBGL_CANVAS, *window = EMSCRIPTEN_EVENT_TARGET_WINDOW;
    emscripten_set_mousedown_callback(canvas, app, false, on_mouse);
    emscripten_set_mouseleave_callback(canvas, app, false, on_mouse);
    emscripten_set_mousemove_callback(window, app, false, on_mouse);
    emscripten_set_mouseup_callback(window, app, false, on_mouse);
    emscripten_set_wheel_callback(canvas, app, false, on_wheel);
    emscripten_set_touchstart_callback(canvas, app, false, on_touch);
    emscripten_set_touchmove_callback(canvas, app, false, on_touch);
    emscripten_set_touchend_callback(canvas, app, false, on_touch);
    emscripten_set_touchcancel_callback(canvas, app, false, on_touch);
    emscripten_set_keydown_callback(window, app, false, on_key);
    emscripten_set_keyup_callback(window, app, false, on_key);
    emscripten_set_blur_callback(window, app, false, on_blur);
    emscripten_set_pointerlockchange_callback(EMSCRIPTEN_EVENT_TARGET_DOCUMENT, app, false,
                                              on_lock_change);
    app->capture_pointer = capture_pointer;
}
