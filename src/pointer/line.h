/* The line: the steps that have not been turned into events yet, oldest first. */
#ifndef UPK_POINTER_LINE_H
#define UPK_POINTER_LINE_H

#include "pointer/pointer.h"

upk_question upk_question_at(const upk_input *input, upk_purpose purpose, upk_id ignore);

/* Makes room for more steps, and for their tickets. False if memory ran out. */
bool upk_line_reserve(upk_pointer *pointer, size_t more);

void upk_line_add(upk_pointer *pointer, upk_input input, upk_input_type type);

static inline bool upk_line_is_empty(const upk_input_line *line)
{
    return line->front == line->steps.count;
}

/* The oldest step, of which there must be one. */
static inline upk_input_step *upk_line_front(const upk_input_line *line)
{
    UPK_ASSERT(line->front < line->steps.count);
    return &line->steps.at[line->front];
}

/* The next step whose question is to be asked, and was not handed out in this frame; or NULL. */
upk_input_step *upk_line_hand_out(upk_input_line *line);

/* The step that waits for the answer to a ticket, or NULL. */
upk_input_step *upk_line_find(const upk_input_line *line, upk_ticket ticket);

/* Records the ticket under which the step will be answered. No other step may have it. */
void upk_line_defer(upk_input_line *line, upk_input_step *step, upk_ticket ticket);

/* These mark a step as answered, or as lost. Both also accept a hover, which is not in the line. */
void upk_line_reply(upk_input_line *line, upk_input_step *step);
void upk_line_lose(upk_input_line *line, upk_input_step *step, upk_status cause);

/* Takes steps until one has to wait, for its answer or for memory. It may move the others. */
void upk_line_advance(upk_pointer *pointer);

/* Gives up the questions that have held up the line for too long. */
void upk_line_end_frame(upk_pointer *pointer);

#endif
