/* Checks each input, and puts its steps in line. */
#include "pointer/line.h"

#include "base/maths.h"

static bool has_place(const upk_input *input)
{
    return input->type != UPK_INPUT_AWAY && input->type != UPK_INPUT_ABORT;
}

static upk_status check_input(const upk_input *input)
{
    if ((unsigned)input->type > UPK_INPUT_ABORT)
        return UPK_BAD_ENUM;
    if (input->cursor < 0 || input->cursor >= UPK_MAX_CURSORS)
        return UPK_BAD_CURSOR;
    return !has_place(input) || upk_is_sane2(input->at) ? UPK_OK : UPK_BAD_COORDINATE;
}

static void add_step(upk_pointer *pointer, upk_input input, upk_input_type type)
{
    input.type = type;
    upk_input_step *step = &pointer->steps.at[pointer->steps.count++];
    *step = (upk_input_step){.serial = ++pointer->serial, .input = input};
    if (type == UPK_INPUT_DOWN) {
        step->asking = UPK_TO_ASK;
        step->question = upk_question_at(&input, UPK_FOR_PRESS, UPK_NONE);
    }
}

/* A button that is ignored still says where the cursor is. A release moves there first, so that a
 * flick with no move in between is a drag. */
static void feed_placed(upk_pointer *pointer, upk_track *track, const upk_input *input)
{
    bool same_button = track->holds && input->button == track->held_button;
    bool press = input->type == UPK_INPUT_DOWN && (!track->holds || same_button);
    bool moved = input->at.x != track->fed.at.x || input->at.y != track->fed.at.y;
    if (press) {
        add_step(pointer, *input, UPK_INPUT_DOWN);
        track->holds = true;
        track->held_button = input->button;
    } else if (moved || !track->present) {
        add_step(pointer, *input, UPK_INPUT_MOVE);
    }
    if (input->type == UPK_INPUT_UP && same_button) {
        add_step(pointer, *input, UPK_INPUT_UP);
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
    if (!UPK_RESERVE(&pointer->desc.allocator, pointer->steps, pointer->steps.count + 2))
        return UPK_NO_MEMORY;
    pointer->in_hand = NULL;

    upk_track *track = &pointer->tracks[input->cursor];
    if (has_place(input))
        feed_placed(pointer, track, input);
    else
        add_step(pointer, *input, input->type);
    if (input->type == UPK_INPUT_AWAY)
        track->present = false;
    if (input->type == UPK_INPUT_ABORT)
        for (int i = 0; i < UPK_MAX_CURSORS; i++)
            pointer->tracks[i].holds = false;
    upk_pointer_advance(pointer);
    return UPK_OK;
}
