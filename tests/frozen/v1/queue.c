/* A back end of the program's own, the queue, the pointer and the selection. */
#include <underpick/backend.h>
#include <underpick/underpick.h>

#include "holds.h"

/* The left half shows 1, and the right half 2. */
static const uint32_t pixels[] = {1, 1, 2, 2};
static const upk_patch screen = {.rect = {0, 0, 4, 1},
                                 .ids = {.data = pixels, .stride = 4, .pitch = 16},
                                 .encoding = UPK_ENCODING_32};
static const upk_view view = {.width = 4, .height = 1};
static upk_result *result;
static upk_queue *queue;

static upk_status fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    HOLDS(user == &queue && read->slot < UPK_MAX_SLOTS && read->ticket && read->rect.width > 0);
    *patch = screen;
    return wait || read->age > 0 ? UPK_OK : UPK_NOT_YET;
}

static void draw(void)
{
    for (const upk_read *read; (read = upk_queue_next_read(queue, &view));)
        HOLDS(read->viewport.width == 4 && read->query->shape == UPK_SHAPE_POINT);
}

static void use_queue(void)
{
    upk_query left = {.at = {0, 0}}, right = {.at = {3, 0}};
    upk_ticket ticket;
    OK(upk_queue_hover(queue, &left, &ticket));
    HOLDS(upk_queue_poll(queue, result) == UPK_NOT_YET);
    draw();
    OK(upk_queue_poll(queue, result));
    const upk_ending *ending = upk_result_ending(result);
    HOLDS(best(result) == 1 && ending->ticket == ticket &&
          ending->outcome == UPK_OUTCOME_ANSWERED && ending->hover && ending->age == 1);
    OK(upk_queue_peek(queue, &view, &right, result));
    HOLDS(best(result) == 2);

    OK(upk_queue_request(queue, &right, NULL));
    draw();
    upk_queue_forget(queue, 2);
    OK(upk_queue_wait(queue, result));
    HOLDS(best(result) == UPK_NONE && upk_result_ending(result)->stale);

    OK(upk_queue_request(queue, &right, &ticket));
    OK(upk_queue_request(queue, &right, NULL));
    HOLDS(upk_queue_request(queue, &right, NULL) == UPK_BUSY);
    OK(upk_queue_cancel(queue, ticket));
    upk_queue_lose(queue, NULL, UPK_CONTEXT_LOST);
    OK(upk_queue_poll(queue, result));
    HOLDS(upk_result_ending(result)->outcome == UPK_OUTCOME_CANCELLED);
    OK(upk_queue_poll(queue, result));
    HOLDS(upk_result_ending(result)->outcome == UPK_OUTCOME_LOST &&
          upk_result_ending(result)->cause == UPK_CONTEXT_LOST);
    HOLDS(upk_queue_poll(queue, result) == UPK_IDLE);

    HOLDS(upk_queue_track(queue, &view, &left, result) == UPK_NOT_YET);
    draw();
    OK(upk_queue_track(queue, &view, &left, result));
    HOLDS(best(result) == 1);
    draw();
    OK(upk_queue_wait(queue, result));
}

static void run_frame(upk_pointer *pointer, upk_selection *selection)
{
    while (upk_queue_poll(queue, result) == UPK_OK)
        upk_pointer_answer(pointer, upk_result_ending(result)->ticket, result);
    for (const upk_question *question; (question = upk_pointer_next_question(pointer));) {
        if (question->purpose == UPK_FOR_HOVER) {
            OK(upk_pointer_defer(pointer, 1000));
            OK(upk_patch_pick(&screen, &view, &upk_pointer_recall(pointer, 1000)->query, result));
            OK(upk_pointer_answer(pointer, 1000, result));
        } else {
            OK(upk_pointer_send(pointer, queue));
        }
    }
    draw();
    for (const upk_event *event; (event = upk_pointer_next_event(pointer));)
        if (event->type == UPK_EVENT_CLICK)
            OK(upk_selection_apply(selection, UPK_SELECT_TOGGLE, event->ids, event->id_count));
}

static void use_pointer(void)
{
    upk_pointer *pointer;
    upk_selection *selection;
    OK(upk_pointer_create(&(upk_pointer_desc){.slack = 2, .double_time = 0.3}, &pointer));
    OK(upk_selection_create(NULL, &selection));
    OK(upk_pointer_feed(
        pointer, &(upk_input){.type = UPK_INPUT_DOWN, .cursor = 1, .at = {3, 0}, .time = 1}));
    OK(upk_pointer_feed(
        pointer, &(upk_input){.type = UPK_INPUT_UP, .cursor = 1, .at = {3, 0}, .time = 1.1}));
    for (int frame = 0; frame < 3; frame++)
        run_frame(pointer, selection);
    HOLDS(upk_selection_count(selection) == 1 && upk_selection_has(selection, 2) &&
          upk_selection_ids(selection)[0] == 2);
    HOLDS(upk_pointer_cursor(pointer, 1)->hover.id == 2);
    upk_pointer_forget(pointer, 2);
    HOLDS(upk_pointer_next_event(pointer)->type == UPK_EVENT_LEAVE);
    upk_selection_destroy(selection);
    upk_pointer_destroy(pointer);
}

int main(void)
{
    OK(upk_result_create(NULL, &result));
    OK(upk_queue_create(&(upk_queue_desc){.ring = 2, .reach = 8},
                        &(upk_backend){.fetch = fetch, .user = &queue}, &queue));
    use_queue();
    use_pointer();
    upk_queue_destroy(queue);
    upk_result_destroy(result);
    return 0;
}
