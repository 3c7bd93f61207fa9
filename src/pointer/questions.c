/* Hands out questions, and takes in their answers. */
#include "pointer/events.h"
#include "pointer/gestures.h"
#include "pointer/line.h"
#include "pointer/sightings.h"

/* Asking */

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
            .approach = track->approach,
            .held = track->holds,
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
    upk_line_end_frame(pointer);
}

upk_question *upk_pointer_next_question(upk_pointer *pointer)
{
    if (!pointer)
        return NULL;
    upk_line_advance(pointer);
    upk_input_step *step = upk_line_hand_out(&pointer->line);
    pointer->in_hand = step ? step : next_hover(pointer);
    if (pointer->in_hand)
        return &pointer->in_hand->question;
    end_frame(pointer);
    return NULL;
}

static upk_input_step *find_open(const upk_pointer *pointer, upk_ticket ticket)
{
    const upk_input_step *hovers = pointer->open_hovers;
    upk_input_step *step = upk_line_find(&pointer->line, ticket);
    for (size_t i = 0; i < UPK_OPEN_HOVERS && !step; i++)
        if (hovers[i].asking == UPK_ASKED && hovers[i].ticket == ticket)
            step = (upk_input_step *)&hovers[i];
    return step;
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
        upk_line_lose(&pointer->line, step, UPK_NO_ANSWER);

    if (pointer->in_hand != &pointer->hover) {
        upk_line_defer(&pointer->line, pointer->in_hand, ticket);
        return UPK_OK;
    }
    step = &pointer->open_hovers[pointer->hovers_deferred++ % UPK_OPEN_HOVERS];
    *step = pointer->hover;
    step->asking = UPK_ASKED;
    step->ticket = ticket;
    return UPK_OK;
}

/* Answering */

/* The best hit other than the dragged object, which a method may have been unable to ignore. */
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
    bool ahead_of_line =
        !upk_line_is_empty(&pointer->line) && step->serial > upk_line_front(&pointer->line)->serial;
    bool no_news =
        ending->outcome == UPK_OUTCOME_SUPERSEDED || ending->outcome == UPK_OUTCOME_CANCELLED;
    if (!overtaken && !ahead_of_line && !no_news) {
        if (!upk_pointer_make_room(pointer))
            return UPK_NO_MEMORY;
        track->hover_serial = step->serial;
        const upk_hit *blocker = upk_result_blocker(result);
        track->shown.age = ending->age;
        track->shown.blocker = blocker ? *blocker : (upk_hit){0};
        upk_track_hover(pointer, track, hit_beneath(result, track->shown.dragged));
    }
    /* Even an answer that is not shown says what the cursor was over. A stale one does not, since
     * its best hit may have been behind the forgotten object. */
    const upk_hit *best = upk_result_hit(result, 0);
    if (best && !ending->stale)
        upk_sightings_add(pointer, step, best);
    step->asking = UPK_REPLIED;
    return UPK_OK;
}

static bool keep_ids(upk_pointer *pointer, upk_input_step *step, const upk_result *result)
{
    size_t count = upk_result_count(result);
    if (pointer->events_read >= pointer->events_with_ids)
        pointer->ids.count = 0;
    if (!UPK_RESERVE(&pointer->desc.allocator, pointer->ids, pointer->ids.count + count))
        return false;
    step->first = pointer->ids.count;
    step->count = count;
    for (size_t rank = 0; rank < count; rank++)
        pointer->ids.at[pointer->ids.count++] = upk_result_ids(result)[rank];
    return true;
}

static bool keep_hits(upk_pointer *pointer, upk_input_step *step, const upk_result *result)
{
    const upk_hit *hits = upk_result_hit(result, 0);
    size_t count = hits ? upk_result_count(result) : 0;
    if (step->input.type == UPK_INPUT_UP) {
        hits = hit_beneath(result, pointer->tracks[step->input.cursor].shown.dragged);
        count = hits != NULL;
    }
    const upk_hit *blocker = upk_result_blocker(result);
    if (!UPK_RESERVE(&pointer->desc.allocator, pointer->hits,
                     pointer->hits.count + count + (blocker != NULL)))
        return false;
    step->first = pointer->hits.count;
    step->count = count;
    step->blocked = blocker != NULL;
    step->has_hits = count || blocker;
    for (size_t rank = 0; rank < count; rank++)
        pointer->hits.at[pointer->hits.count++] = hits[rank];
    if (blocker)
        pointer->hits.at[pointer->hits.count++] = *blocker;
    return true;
}

static upk_status take_answer(upk_pointer *pointer, upk_input_step *step, const upk_result *result)
{
    const upk_ending *ending = upk_result_ending(result);
    bool area = step->question.purpose == UPK_FOR_AREA;
    /* A point's stale answer is lost, since the forgotten object may be the very one that was aimed
     * at. */
    if (ending->outcome != UPK_OUTCOME_ANSWERED || (ending->stale && !area)) {
        upk_line_lose(&pointer->line, step, result ? ending->cause : UPK_NO_ANSWER);
        return UPK_OK;
    }
    if (!(area ? keep_ids : keep_hits)(pointer, step, result)) {
        upk_line_lose(&pointer->line, step, UPK_NO_MEMORY);
        return UPK_NO_MEMORY;
    }
    upk_line_reply(&pointer->line, step);
    step->age = ending->age;
    step->answered_in = pointer->frame;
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
    upk_line_advance(pointer);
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
        upk_line_lose(&pointer->line, step, status);
    return status;
}
