/* Checks each input, and puts its steps in line. */
#include "pointer/line.h"

#include "base/maths.h"

static bool has_place(const upk_input *input)
{
    return input->type == UPK_INPUT_MOVE || input->type == UPK_INPUT_DOWN ||
           input->type == UPK_INPUT_UP;
}

static upk_status check_input(const upk_input *input)
{
    if ((unsigned)input->type > UPK_INPUT_TICK || (unsigned)input->device > UPK_DEVICE_PEN)
        return UPK_BAD_ENUM;
    if (input->cursor < 0 || input->cursor >= UPK_MAX_CURSORS)
        return UPK_BAD_CURSOR;
    return !has_place(input) || upk_is_sane2(input->at) ? UPK_OK : UPK_BAD_COORDINATE;
}

/* An ignored button event still moves the cursor. A release moves it first too, so that a flick
 * with no MOVE in between is a drag. */
static void feed_placed(upk_pointer *pointer, upk_track *track, const upk_input *input)
{
    bool same_button = track->holds && input->button == track->held_button;
    bool press = input->type == UPK_INPUT_DOWN && (!track->holds || same_button);
    bool moved = input->at.x != track->fed.at.x || input->at.y != track->fed.at.y;
    if (press) {
        upk_line_add(pointer, *input, UPK_INPUT_DOWN);
        track->approach++;
        track->holds = true;
        track->held_button = input->button;
    } else if (moved || !track->present) {
        upk_line_add(pointer, *input, UPK_INPUT_MOVE);
    }
    if (input->type == UPK_INPUT_UP && same_button) {
        upk_line_add(pointer, *input, UPK_INPUT_UP);
        track->holds = false;
    }
    track->fed = *input;
    track->present = true;
}

upk_status upk_pointer_feed(upk_pointer *pointer, const upk_input *input)
{
    upk_status status = pointer && input ? check_input(input) : UPK_NULL_ARGUMENT;
    if (status)
        return status;
    pointer->in_hand = NULL;
    if (input->type == UPK_INPUT_TICK) {
        for (int i = 0; i < UPK_MAX_CURSORS; i++)
            pointer->tracks[i].fed.time = input->time;
        return UPK_OK;
    }
    if (!upk_line_reserve(pointer, 2))
        return UPK_NO_MEMORY;

    upk_track *track = &pointer->tracks[input->cursor];
    if (has_place(input))
        feed_placed(pointer, track, input);
    else
        upk_line_add(pointer, *input, input->type);
    if (input->type == UPK_INPUT_AWAY) {
        track->present = false;
        track->approach++;
    }
    if (input->type == UPK_INPUT_CANCEL)
        track->holds = false;
    if (input->type == UPK_INPUT_ABORT) {
        for (int i = 0; i < UPK_MAX_CURSORS; i++) {
            pointer->tracks[i].holds = false;
            pointer->tracks[i].approach++;
        }
    }
    upk_line_advance(pointer);
    return UPK_OK;
}
