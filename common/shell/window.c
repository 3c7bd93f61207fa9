/* The platform with a display: a GLFW window. */
#include "common/shell/platform.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static void send_now(GLFWwindow *window, app_event event)
{
    event.time = glfwGetTime();
    app_send(glfwGetWindowUserPointer(window), event);
}

/* GLFW's screen coordinates are points on macOS and Wayland, but pixels on X11 and Windows. Window
 * units are points everywhere, so that text and pick radii keep their size on a dense screen. */
static upk_vec2 to_window_units(GLFWwindow *window, double x, double y)
{
    int width, pixels;
    float scale;
    glfwGetWindowSize(window, &width, NULL);
    glfwGetFramebufferSize(window, &pixels, NULL);
    glfwGetWindowContentScale(window, &scale, NULL);
    return width == pixels && scale > 0 ? (upk_vec2){x / scale, y / scale} : (upk_vec2){x, y};
}

static void on_move(GLFWwindow *window, double x, double y)
{
    send_now(window, (app_event){APP_MOVE, .at = to_window_units(window, x, y)});
}

static void on_enter(GLFWwindow *window, int entered)
{
    if (!entered) {
        send_now(window, (app_event){APP_LEAVE});
        return;
    }
    /* A window that opens under the pointer can be clicked before any move. */
    app_shell *app = glfwGetWindowUserPointer(window);
    if (!app->pointer_known) {
        double x, y;
        glfwGetCursorPos(window, &x, &y);
        on_move(window, x, y);
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    static const app_button buttons[] = {[GLFW_MOUSE_BUTTON_LEFT] = APP_LEFT,
                                         [GLFW_MOUSE_BUTTON_RIGHT] = APP_RIGHT,
                                         [GLFW_MOUSE_BUTTON_MIDDLE] = APP_MIDDLE};
    app_event_type type = action == GLFW_PRESS ? APP_PRESS : APP_RELEASE;
    if (button < APP_BUTTON_COUNT)
        send_now(window, (app_event){type, .button = buttons[button]});
}

static void on_scroll(GLFWwindow *window, double x, double y)
{
    send_now(window, (app_event){APP_SCROLL, .delta = {x, y}});
}

/* Returns 0 for a key that the shell has no name for. */
static int translate_key(int key)
{
    static const unsigned char named[GLFW_KEY_LAST + 1] = {
        [GLFW_KEY_ESCAPE] = APP_KEY_ESCAPE,
        [GLFW_KEY_ENTER] = APP_KEY_ENTER,
        [GLFW_KEY_KP_ENTER] = APP_KEY_ENTER,
        [GLFW_KEY_KP_ADD] = '=',
        [GLFW_KEY_KP_SUBTRACT] = '-',
        [GLFW_KEY_F2] = APP_KEY_F2,
        [GLFW_KEY_TAB] = APP_KEY_TAB,
        [GLFW_KEY_DELETE] = APP_KEY_DELETE,
        [GLFW_KEY_BACKSPACE] = APP_KEY_DELETE,
        [GLFW_KEY_LEFT] = APP_ARROW_LEFT,
        [GLFW_KEY_RIGHT] = APP_ARROW_RIGHT,
        [GLFW_KEY_UP] = APP_ARROW_UP,
        [GLFW_KEY_DOWN] = APP_ARROW_DOWN,
        [GLFW_KEY_LEFT_SHIFT] = APP_KEY_SHIFT,
        [GLFW_KEY_RIGHT_SHIFT] = APP_KEY_SHIFT,
        [GLFW_KEY_LEFT_CONTROL] = APP_KEY_CONTROL,
        [GLFW_KEY_RIGHT_CONTROL] = APP_KEY_CONTROL,
        [GLFW_KEY_LEFT_ALT] = APP_KEY_ALT,
        [GLFW_KEY_RIGHT_ALT] = APP_KEY_ALT};
    if (key == GLFW_KEY_UNKNOWN)
        return 0;
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        return '0' + key - GLFW_KEY_KP_0;
    return key <= GLFW_KEY_GRAVE_ACCENT ? key : named[key];
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    app_event event = {action == GLFW_PRESS ? APP_KEY_DOWN : APP_KEY_UP, .key = translate_key(key)};
    if (key == GLFW_KEY_Q && action == GLFW_PRESS && modifiers & GLFW_MOD_CONTROL)
        glfwSetWindowShouldClose(window, true);
    else if (event.key && action != GLFW_REPEAT)
        send_now(window, event);
}

static void on_focus(GLFWwindow *window, int focused)
{
    if (!focused)
        send_now(window, (app_event){APP_FOCUS_LOST});
}

static void capture_pointer(app_shell *app, bool capture)
{
    glfwSetInputMode(app->window, GLFW_CURSOR, capture ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    /* The pointer jumps, which is no move of the user's. */
    double x, y;
    glfwGetCursorPos(app->window, &x, &y);
    app->frame.pointer = to_window_units(app->window, x, y);
}

static GLFWwindow *open_window(app_shell *app)
{
    const app_desc *desc = &app->desc;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    if (desc->gles) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    } else {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(desc->width, desc->height, desc->name, NULL, NULL);
    if (!window)
        return NULL;
    glfwSetWindowUserPointer(window, app);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetKeyCallback(window, on_key);
    glfwSetWindowFocusCallback(window, on_focus);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

/* Returns false while the window is minimised. */
static bool measure(app_shell *app)
{
    int width, height;
    glfwGetWindowSize(app->window, &width, &height);
    glfwGetFramebufferSize(app->window, &app->frame.width, &app->frame.height);
    app->frame.window = to_window_units(app->window, width, height);
    return width > 0 && height > 0 && app->frame.width > 0 && app->frame.height > 0;
}

static void run(app_shell *app)
{
    app->loader = glfwGetProcAddress;
    app->capture_pointer = capture_pointer;
    measure(app);
    app_start(app);
    while (!app->quitting && !glfwWindowShouldClose(app->window)) {
        glfwPollEvents();
        if (measure(app)) {
            app_step(app, glfwGetTime());
            glfwSwapBuffers(app->window);
        } else {
            glfwWaitEvents();
        }
    }
    app_stop(app);
}

bool app_run_in_window(app_shell *app)
{
    if (!glfwInit())
        return false;
    app->window = open_window(app);
    if (app->window) {
        run(app);
    } else {
        const char *why = NULL;
        glfwGetError(&why);
        app_fail(app, why ? why : "cannot open a window");
    }
    glfwTerminate();
    return true;
}
