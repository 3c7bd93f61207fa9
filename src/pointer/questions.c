/* Hands out questions, and takes in their answers. */
#include "pointer/events.h"
#include "pointer/gestures.h"
#include "pointer/line.h"

enum {
    PATIENCE_FRAMES = 256
};

static void lose_step(upk_input_step *step, upk_status cause)
{
    step->asking = UPK_REPLIED;
    step->lost = true;
    step->cause = cause;
}

/* Asking */

static upk_input_step *next_in_line(upk_pointer *pointer)
{
    for (size_t i = 0; i < pointer->steps.count; i++) {
        upk_input_step *step = &pointer->steps.at[i];
        if (step->asking == UPK_TO_ASK && step->handed_in != pointer->frame) {
            step->handed_in = pointer->frame;
            return step;
        }
    }
    return NULL;
}

static upk_input_step *next_hover(upk_pointer *pointer)
{
    while (pointer->cursors_hovered < UPK_MAX_CURSORS) {
        int cursor = (pointer->first_to_hover + pointer->cursors_hovered++) % UPK_MAX_CURSORS;
        const upk_track *track = &pointer->tracks[cursor];
        if (!track->present)
            continue;
        pointer->last_hovered = cursor;
        pointer->hover = (upk_input_step){
            .serial = ++pointer->serial,
            .input = track->fed,
            .asking = UPK_TO_ASK,
            .question = upk_question_at(&track->fed, UPK_FOR_HOVER, track->shown.dragged)};
        return &pointer->hover;
    }
    return NULL;
}

static void end_frame(upk_pointer *pointer)
{
    pointer->frame++;
    pointer->cursors_hovered = 0;
    /* A queue draws only the last hover of a frame, so the cursors take turns to be last. */
    pointer->first_to_hover = pointer->last_hovered;

    upk_input_step *oldest = pointer->steps.at;
    if (pointer->steps.count && ++pointer->frames_held_up >= PATIENCE_FRAMES &&
        (oldest->asking == UPK_TO_ASK || oldest->asking == UPK_ASKED)) {
        lose_step(oldest, UPK_NO_ANSWER);
        upk_pointer_advance(pointer);
    }
}

upk_question *upk_pointer_next_question(upk_pointer *pointer)
{
    if (!pointer)
        return NULL;
    upk_pointer_advance(pointer);
    upk_input_step *step = next_in_line(pointer);
    pointer->in_hand = step ? step : next_hover(pointer);
    if (pointer->in_hand)
        return &pointer->in_hand->question;
    end_frame(pointer);
    return NULL;
}

static const upk_input_step *find_ticket(const upk_input_step *steps, size_t count,
                                         upk_ticket ticket)
{
    for (size_t i = 0; i < count; i++)
        if (steps[i].asking == UPK_ASKED && steps[i].ticket == ticket)
            return &steps[i];
    return NULL;
}

static upk_input_step *find_open(const upk_pointer *pointer, upk_ticket ticket)
{
    const upk_input_step *step = find_ticket(pointer->steps.at, pointer->steps.count, ticket);
    return (upk_input_step *)(step ? step
                                   : find_ticket(pointer->open_hovers, UPK_OPEN_HOVERS, ticket));
}

const upk_question *upk_pointer_recall(const upk_pointer *pointer, upk_ticket ticket)
{
    const upk_input_step *step = pointer ? find_open(pointer, ticket) : NULL;
    return step ? &step->question : NULL;
}

static upk_status check_hand(const upk_pointer *pointer)
{
    if (!pointer)
        return UPK_NULL_ARGUMENT;
    return pointer->in_hand && pointer->in_hand->asking == UPK_TO_ASK ? UPK_OK : UPK_NO_QUESTION;
}

upk_status upk_pointer_defer(upk_pointer *pointer, upk_ticket ticket)
{
    upk_status status = check_hand(pointer);
    if (status || !ticket)
        return status ? status : UPK_UNKNOWN_TICKET;

    /* A ticket that comes twice is from a new queue, and the old one will not answer. */
    upk_input_step *step = find_open(pointer, ticket);
    if (step)
        lose_step(step, UPK_NO_ANSWER);

    step = pointer->in_hand;
    if (step == &pointer->hover) {
        step = &pointer->open_hovers[pointer->hovers_deferred++ % UPK_OPEN_HOVERS];
        *step = pointer->hover;
    }
    step->asking = UPK_ASKED;
    step->ticket = ticket;
    return UPK_OK;
}

/* Answering */

/* The best hit but for the thing being dragged, which a method may have been unable to ignore. */
static const upk_hit *hit_beneath(const upk_result *result, upk_id dragged)
{
    const upk_hit *hit = upk_result_hit(result, 0);
    return hit && hit->id == dragged ? upk_result_hit(result, 1) : hit;
}

static upk_status take_hover(upk_pointer *pointer, upk_input_step *step, const upk_result *result)
{
    const upk_ending *ending = upk_result_ending(result);
    upk_track *track = &pointer->tracks[step->input.cursor];
    bool overtaken = step->serial < track->hover_serial;
    bool ahead_of_line = pointer->steps.count && step->serial > pointer->steps.at[0].serial;
    bool no_news =
        ending->outcome == UPK_OUTCOME_SUPERSEDED || ending->outcome == UPK_OUTCOME_CANCELLED;
    if (!overtaken && !ahead_of_line && !no_news) {
        if (!upk_pointer_make_room(pointer))
            return UPK_NO_MEMORY;
        track->hover_serial = step->serial;
        track->shown.age = ending->age;
        upk_track_hover(pointer, track, hit_beneath(result, track->shown.dragged));
    }
    step->asking = UPK_REPLIED;
    return UPK_OK;
}

static bool keep_ids(upk_pointer *pointer, upk_input_step *step, const upk_result *result)
{
    size_t count = upk_result_count(result);
    bool ids_needed = false;
    for (size_t i = pointer->events_read; i < pointer->events.count; i++)
        ids_needed |= pointer->events.at[i].event.type == UPK_EVENT_RECT ||
                      pointer->events.at[i].event.type == UPK_EVENT_LASSO;
    if (!ids_needed)
        pointer->ids.count = 0;
    if (!UPK_RESERVE(&pointer->desc.allocator, pointer->ids, pointer->ids.count + count))
        return false;
    step->first = pointer->ids.count;
    step->count = count;
    for (size_t rank = 0; rank < count; rank++)
        pointer->ids.at[pointer->ids.count++] = upk_result_hit(result, rank)->id;
    return true;
}

static bool keep_hits(upk_pointer *pointer, upk_input_step *step, const upk_result *result)
{
    const upk_hit *hits = upk_result_hit(result, 0);
    size_t count = upk_result_count(result);
    if (step->input.type == UPK_INPUT_UP) {
        hits = hit_beneath(result, pointer->tracks[step->input.cursor].shown.dragged);
        count = hits != NULL;
    }
    if (!UPK_RESERVE(&pointer->desc.allocator, pointer->hits, pointer->hits.count + count))
        return false;
    step->first = pointer->hits.count;
    step->count = count;
    for (size_t rank = 0; rank < count; rank++)
        pointer->hits.at[pointer->hits.count++] = hits[rank];
    return true;
}

static upk_status take_answer(upk_pointer *pointer, upk_input_step *step, const upk_result *result)
{
    const upk_ending *ending = upk_result_ending(result);
    bool area = step->question.purpose == UPK_FOR_AREA;
    /* What has gone from a point's answer may be the very thing that was aimed at. */
    if (ending->outcome != UPK_OUTCOME_ANSWERED || (ending->stale && !area)) {
        lose_step(step, result ? ending->cause : UPK_NO_ANSWER);
        return UPK_OK;
    }
    if (!(area ? keep_ids : keep_hits)(pointer, step, result)) {
        lose_step(step, UPK_NO_MEMORY);
        return UPK_NO_MEMORY;
    }
    step->asking = UPK_REPLIED;
    step->blocked = upk_result_blocker(result) != NULL;
    step->age = ending->age;
    return UPK_OK;
}

upk_status upk_pointer_answer(upk_pointer *pointer, upk_ticket ticket, const upk_result *result)
{
    upk_status status = pointer && ticket ? UPK_OK : check_hand(pointer);
    if (status)
        return status;
    upk_input_step *step = ticket ? find_open(pointer, ticket) : pointer->in_hand;
    if (!step)
        return UPK_UNKNOWN_TICKET;
    pointer->in_hand = NULL;
    if (step->question.purpose == UPK_FOR_HOVER)
        return take_hover(pointer, step, result);
    status = take_answer(pointer, step, result);
    upk_pointer_advance(pointer);
    return status;
}

upk_status upk_pointer_send(upk_pointer *pointer, upk_queue *queue)
{
    upk_status status = check_hand(pointer);
    if (status)
        return status;
    upk_input_step *step = pointer->in_hand;
    bool hover = step == &pointer->hover;
    upk_ticket ticket;
    status = (hover ? upk_queue_hover : upk_queue_request)(queue, &step->question.query, &ticket);
    if (status == UPK_OK)
        return upk_pointer_defer(pointer, ticket);
    if (status == UPK_BUSY)
        return UPK_OK;
    if (hover)
        take_hover(pointer, step, NULL);
    else
        lose_step(step, status);
    return status;
}
