/* From the shell's events to Underpick's pointer and selection. */
#ifndef COMMON_SHELL_FEED_H
#define COMMON_SHELL_FEED_H

#include "common/shell/app.h"

#include <underpick/pointer.h>
#include <underpick/selection.h>

/* Passes over keys, the wheel and two-finger gestures. Only one finger points at a time, so it
 * shares cursor 0 with the mouse. */
static inline upk_status app_feed(upk_pointer *pointer, const app_event *event)
{
    static const upk_input_type types[] = {
        [APP_MOVE] = UPK_INPUT_MOVE,        [APP_PRESS] = UPK_INPUT_DOWN,
        [APP_RELEASE] = UPK_INPUT_UP,       [APP_LEAVE] = UPK_INPUT_AWAY,
        [APP_FOCUS_LOST] = UPK_INPUT_ABORT, [APP_CANCEL] = UPK_INPUT_CANCEL};
    if (event->type == APP_SCROLL || event->type == APP_PAN || event->type == APP_KEY_DOWN ||
        event->type == APP_KEY_UP)
        return UPK_OK;
    upk_input input = {.type = types[event->type],
                       .at = event->at,
                       .button = (int)event->button,
                       .modifiers = event->modifiers,
                       .time = event->time,
                       .device = event->pointer ? UPK_DEVICE_TOUCH : UPK_DEVICE_MOUSE};
    upk_status status = upk_pointer_feed(pointer, &input);
    bool lifted = event->pointer && (event->type == APP_RELEASE || event->type == APP_CANCEL);
    return lifted && !status ? upk_pointer_feed(pointer, &(upk_input){UPK_INPUT_AWAY}) : status;
}

/* What Escape does first. True if it gave up a press, and false if there was none. */
static inline bool app_give_up_press(upk_pointer *pointer, const app_frame *frame)
{
    bool pressed = frame->buttons[APP_LEFT] || upk_pointer_cursor(pointer, 0)->gesture;
    return pressed && upk_pointer_feed(pointer, &(upk_input){UPK_INPUT_ABORT}) == UPK_OK;
}

/* Shift adds, Control toggles and Alt subtracts. */
static inline upk_select app_select_how(uint32_t modifiers)
{
    return modifiers & APP_ALT       ? UPK_SELECT_SUBTRACT
           : modifiers & APP_CONTROL ? UPK_SELECT_TOGGLE
           : modifiers & APP_SHIFT   ? UPK_SELECT_ADD
                                     : UPK_SELECT_REPLACE;
}

#endif
