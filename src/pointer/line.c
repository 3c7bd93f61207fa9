#include "pointer/line.h"

#include "pointer/events.h"
#include "pointer/gestures.h"

#include <string.h>

upk_question upk_question_at(const upk_input *input, upk_purpose purpose, upk_id ignore)
{
    return (upk_question){.query = {.at = input->at, .ignore = ignore},
                          .purpose = purpose,
                          .cursor = input->cursor,
                          .button = input->button,
                          .modifiers = input->modifiers};
}

static void ask_about_release(const upk_cursor *shown, upk_input_step *step)
{
    bool drop = shown->gesture == UPK_GESTURE_DRAG;
    step->asking = UPK_TO_ASK;
    step->question =
        upk_question_at(&step->input, drop ? UPK_FOR_DROP : UPK_FOR_AREA, shown->dragged);
    if (shown->gesture == UPK_GESTURE_RECT)
        step->question.query = (upk_query){UPK_SHAPE_RECT, .at = shown->from, .to = step->input.at};
    else if (shown->gesture == UPK_GESTURE_LASSO)
        step->question.query = (upk_query){UPK_SHAPE_LASSO, .points = shown->points,
                                           .point_count = shown->point_count};
}

void upk_pointer_advance(upk_pointer *pointer)
{
    size_t taken = 0;
    for (; taken < pointer->steps.count; taken++) {
        upk_input_step *step = &pointer->steps.at[taken];
        upk_track *track = &pointer->tracks[step->input.cursor];
        if (step->input.type == UPK_INPUT_UP && !step->asking && track->shown.gesture)
            ask_about_release(&track->shown, step);
        if (step->asking == UPK_TO_ASK || step->asking == UPK_ASKED ||
            !upk_pointer_make_room(pointer))
            break;
        upk_take_step(pointer, step);
    }
    if (!taken)
        return;
    pointer->frames_held_up = 0;
    pointer->steps.count -= taken;
    memmove(pointer->steps.at, pointer->steps.at + taken,
            pointer->steps.count * sizeof *pointer->steps.at);

    bool hits_needed = false;
    for (size_t i = 0; i < pointer->steps.count; i++)
        hits_needed |= pointer->steps.at[i].count > 0;
    if (!hits_needed)
        pointer->hits.count = 0;
}
