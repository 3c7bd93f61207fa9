/* Any calls on a queue. Every ticket ends just once, in its turn, with its own pixels. */
#include "back_end.h"

enum {
    MOST_TICKETS = 256
};

/* The requests, then the hovers. */
static struct ticket_line {
    upk_ticket tickets[MOST_TICKETS];
    upk_query queries[MOST_TICKETS];
    int given, ended;
} lines[2];

static upk_queue *queue;
static upk_view view;

static void ask(bool hover)
{
    struct ticket_line *line = &lines[hover];
    upk_query *query = &line->queries[line->given];
    *query = fuzz_query();
    upk_ticket *ticket = &line->tickets[line->given];
    upk_status status = (hover ? upk_queue_hover : upk_queue_request)(queue, query, ticket);
    REQUIRE(!status == (*ticket != 0) && !(hover && status == UPK_BUSY));
    line->given += !status;
}

static void check_hit_of_ray(const upk_hit *hit, const upk_ray *ray)
{
    if (!hit)
        return;
    REQUIRE(!(hit->exact & UPK_FIELD_PIXEL) && hit->offset == 0);
    REQUIRE(hit->distance >= 0 && (ray->range == 0 || hit->distance <= ray->range));
}

static upk_status end_one(bool wait)
{
    upk_status status = (wait ? upk_queue_wait : upk_queue_poll)(queue, fuzz_result);
    bool idle = lines[0].ended == lines[0].given && lines[1].ended == lines[1].given;
    REQUIRE((status == UPK_IDLE) == idle);
    if (status)
        return status;
    const upk_ending *ending = upk_result_ending(fuzz_result);
    struct ticket_line *line = &lines[ending->hover];
    REQUIRE(line->ended < line->given && ending->ticket == line->tickets[line->ended]);
    REQUIRE((ending->outcome == UPK_OUTCOME_LOST) == (ending->cause != UPK_OK));
    REQUIRE(ending->outcome == UPK_OUTCOME_ANSWERED || !upk_result_count(fuzz_result));
    const upk_query *query = &line->queries[line->ended++];
    fuzz_check(query, ending->cause, back_end_fetched);
    if (query->shape == UPK_SHAPE_RAY) {
        check_hit_of_ray(upk_result_hit(fuzz_result, 0), &query->ray);
        check_hit_of_ray(upk_result_blocker(fuzz_result), &query->ray);
    }
    return UPK_OK;
}

static upk_status peek(const upk_query *query)
{
    return upk_queue_peek(queue, &view, query, fuzz_result);
}

static void call(void)
{
    int choice = fuzz_below(32);
    if (choice < 9)
        ask(choice % 2);
    else if (choice < 15)
        back_end_draw(queue, &view);
    else if (choice < 24)
        end_one(choice == 23);
    else if (choice < 27)
        fuzz_pick(peek, fuzz_query(), fuzz_was_given);
    else if (choice == 27)
        upk_queue_cancel(queue, (upk_ticket)fuzz_int());
    else if (choice < 30)
        back_end_forget(queue, fuzz_id());
    else if (choice == 30)
        view = fuzz_view(true);
    else
        back_end_lose_all(queue);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_begin(data, size);
    lines[0].given = lines[0].ended = lines[1].given = lines[1].ended = 0;
    view = fuzz_view(true);
    queue = back_end_open();
    while (queue && fuzz_more())
        call();
    while (queue && end_one(true) != UPK_IDLE)
        back_end_draw(queue, &view);
    upk_queue_destroy(queue);
    fuzz_end();
    return 0;
}
