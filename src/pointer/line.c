#include "pointer/line.h"

#include "pointer/events.h"
#include "pointer/gestures.h"
#include "pointer/sightings.h"

#include <string.h>

enum {
    PATIENCE_FRAMES = 256,
    LEAST_PATIENCE_FRAMES = 16,
    HOVER_PATIENCE_FRAMES = 4
};

upk_question upk_question_at(const upk_input *input, upk_purpose purpose, upk_id ignore)
{
    return (upk_question){.query = {.at = input->at, .ignore = ignore},
                          .purpose = purpose,
                          .cursor = input->cursor,
                          .button = input->button,
                          .modifiers = input->modifiers,
                          .device = input->device};
}

bool upk_line_reserve(upk_pointer *pointer, size_t more)
{
    upk_input_line *line = &pointer->line;
    size_t without_ticket = line->steps.count - line->front - line->tickets.count;
    return UPK_RESERVE(&pointer->desc.allocator, line->steps, line->steps.count + more) &&
           upk_table_reserve(&pointer->desc.allocator, &line->tickets, without_ticket + more);
}

void upk_line_add(upk_pointer *pointer, upk_input input, upk_input_type type)
{
    upk_input_line *line = &pointer->line;
    UPK_ASSERT(line->steps.count < line->steps.capacity);
    if (upk_line_is_empty(line))
        line->front_since = pointer->frame;
    input.type = type;
    upk_input_step *step = &line->steps.at[line->steps.count++];
    *step = (upk_input_step){.serial = ++pointer->serial,
                             .input = input,
                             .approach = pointer->tracks[input.cursor].approach,
                             .fed_in = pointer->frame};
    if (type == UPK_INPUT_DOWN) {
        step->asking = UPK_TO_ASK;
        step->asked_in = pointer->frame;
        step->question = upk_question_at(&input, UPK_FOR_PRESS, UPK_NONE);
    }
}

/* Questions */

upk_input_step *upk_line_hand_out(upk_input_line *line)
{
    if (upk_line_is_empty(line))
        return NULL;
    /* A release turns out to need a question only when it reaches the front, which may be after the
     * loop below has passed it. */
    upk_input_step *front = upk_line_front(line);
    if (front->asking == UPK_TO_ASK && front->input.type == UPK_INPUT_UP && !line->front_handed) {
        line->front_handed = true;
        return front;
    }
    while (line->unhanded < line->steps.count) {
        UPK_COUNT(items, 1);
        size_t index = line->unhanded++;
        upk_input_step *step = &line->steps.at[index];
        if (step->asking == UPK_TO_ASK && step->input.type == UPK_INPUT_DOWN)
            return step;
        line->unasked += line->unasked == index;
    }
    return NULL;
}

upk_input_step *upk_line_find(const upk_input_line *line, upk_ticket ticket)
{
    const upk_open_ticket *open = upk_table_find(&line->tickets, ticket);
    upk_input_step *step = open ? &line->steps.at[open->step - line->dropped] : NULL;
    UPK_ASSERT(!step || (step->asking == UPK_ASKED && step->ticket == ticket));
    return step;
}

void upk_line_defer(upk_input_line *line, upk_input_step *step, upk_ticket ticket)
{
    upk_open_ticket *open = upk_table_put(&line->tickets, ticket);
    open->step = line->dropped + (uint64_t)(step - line->steps.at);
    step->asking = UPK_ASKED;
    step->ticket = ticket;
}

void upk_line_reply(upk_input_line *line, upk_input_step *step)
{
    upk_open_ticket *open = upk_table_find(&line->tickets, step->ticket);
    if (open)
        upk_table_remove(&line->tickets, open);
    step->asking = UPK_REPLIED;
    line->steps_with_hits += step->has_hits;
}

void upk_line_lose(upk_input_line *line, upk_input_step *step, upk_status cause)
{
    upk_line_reply(line, step);
    step->lost = true;
    step->cause = cause;
}

/* Moving on */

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

static bool awaits_answer(const upk_input_step *step)
{
    return step->asking == UPK_TO_ASK || step->asking == UPK_ASKED;
}

/* A queue ends requests before hovers, so a press's answer overtakes hovers that come back in the
 * same frame. The press waits for them only briefly, and then goes on unharmed, because an
 * application need not answer its hovers. */
static bool awaits_hovers(const upk_pointer *pointer, const upk_input_step *step)
{
    return pointer->desc.forgive_time > 0 && step->input.type == UPK_INPUT_DOWN && !step->lost &&
           pointer->frame - step->answered_in < HOVER_PATIENCE_FRAMES &&
           upk_sightings_pending(pointer, step);
}

/* Compacts the array only once taken steps are the majority, so that each step is moved about
 * once. */
static void drop_taken_steps(upk_input_line *line)
{
    size_t taken = line->front, left = line->steps.count - taken;
    if (!taken || taken < left)
        return;
    UPK_COUNT(items, left);
    memmove(line->steps.at, line->steps.at + taken, left * sizeof *line->steps.at);
    line->steps.count = left;
    line->dropped += taken;
    line->front = 0;
    line->unasked -= UPK_MIN(taken, line->unasked);
    line->unhanded -= UPK_MIN(taken, line->unhanded);
}

void upk_line_advance(upk_pointer *pointer)
{
    upk_input_line *line = &pointer->line;
    for (; !upk_line_is_empty(line); line->front++) {
        upk_input_step *step = upk_line_front(line);
        UPK_COUNT(items, 1);
        const upk_cursor *shown = &pointer->tracks[step->input.cursor].shown;
        if (step->input.type == UPK_INPUT_UP && !step->asking && shown->gesture) {
            ask_about_release(shown, step);
            step->asked_in = pointer->frame;
        }
        if (awaits_answer(step) || awaits_hovers(pointer, step) || !upk_pointer_make_room(pointer))
            break;
        upk_take_step(pointer, step);
        line->steps_with_hits -= step->has_hits;
        line->front_since = pointer->frame;
        line->front_handed = false;
    }
    drop_taken_steps(line);
    if (!line->steps_with_hits)
        pointer->hits.count = 0;
}

/* Normally a step's timeout starts when it reaches the front, so a line that keeps moving never
 * times out. But whatever lost one answer has probably lost those behind it too, so their timeouts
 * do not restart at the front. */
static bool front_is_overdue(const upk_input_line *line, uint64_t frame)
{
    const upk_input_step *front = upk_line_front(line);
    if (!awaits_answer(front))
        return false;
    if (front->serial > line->last_doubted)
        return frame - line->front_since >= PATIENCE_FRAMES;
    return frame - front->fed_in >= PATIENCE_FRAMES &&
           frame - front->asked_in >= LEAST_PATIENCE_FRAMES;
}

void upk_line_end_frame(upk_pointer *pointer)
{
    upk_input_line *line = &pointer->line;
    while (!upk_line_is_empty(line) && front_is_overdue(line, pointer->frame)) {
        upk_line_lose(line, upk_line_front(line), UPK_NO_ANSWER);
        line->last_doubted = pointer->serial;
        upk_line_advance(pointer);
    }
    line->unhanded = line->unasked;
    line->front_handed = false;
}
