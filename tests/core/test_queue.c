/* The queue, against a back end that paints each pixel with where and when it was drawn. */
#include "tests/support/check.h"

#include <underpick/backend.h>

enum {
    SIZE = 100,
    MAX_TICKETS = 8000
};

typedef struct fake_slot {
    upk_id pixels[SIZE * SIZE];
    int ready_at;
    upk_status fate;
    bool in_use;
} fake_slot;

static struct {
    fake_slot slots[UPK_MAX_SLOTS];
    int frame, delay;
    bool unreliable;
    uint64_t seed;
    ledger books;
} fake;

static upk_queue *queue;
static upk_result *result;
static const upk_view plain_view = {SIZE, SIZE};

static upk_id paint(int frame, int x, int y)
{
    return upk_id_pair((uint32_t)frame, (uint32_t)(y * SIZE + x));
}

static upk_status fake_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    static const float depths[SIZE * SIZE];
    fake_slot *slot = (fake_slot *)user + read->slot;
    assert_true(slot->in_use);
    if (!wait && fake.frame < slot->ready_at)
        return UPK_NOT_YET;
    slot->in_use = false;
    patch->ids.data = slot->pixels;
    patch->depths.data = depths;
    return slot->fate;
}

static void draw_frame(const upk_view *view)
{
    for (const upk_read *read; (read = upk_queue_next_read(queue, view));) {
        fake_slot *slot = &fake.slots[read->slot];
        upk_irect rect = read->rect;
        assert_false(slot->in_use);
        slot->in_use = true;
        for (int i = 0; i < rect.width * rect.height; i++)
            slot->pixels[i] = paint(fake.frame, rect.x + i % rect.width, rect.y + i / rect.width);
        int luck = fake.unreliable ? random_below(&fake.seed, 12) : -1;
        slot->ready_at = fake.frame + (fake.unreliable ? random_below(&fake.seed, 7) : fake.delay);
        slot->fate = luck == 0 ? UPK_CONTEXT_LOST : luck == 1 ? UPK_DRAW_AGAIN : UPK_OK;
    }
    fake.frame++;
}

static void open_queue(int ring)
{
    upk_queue_destroy(queue);
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        fake.slots[i].in_use = false;
    upk_queue_desc desc = {ring, .reach = 4, .allocator = ledger_allocator(&fake.books)};
    assert_ok(upk_queue_create(&desc, &(upk_backend){fake_fetch, .user = fake.slots}, &queue));
}

static int set_up(void **state)
{
    (void)state;
    memset(&fake, 0, sizeof fake);
    queue = NULL;
    open_queue(0);
    upk_allocator allocator = ledger_allocator(&fake.books);
    return (int)upk_result_create(&allocator, &result);
}

static int tear_down(void **state)
{
    (void)state;
    upk_queue_destroy(queue);
    upk_result_destroy(result);
    return fake.books.bytes != 0;
}

static upk_ticket request(double x, double y)
{
    upk_ticket ticket;
    assert_ok(upk_queue_request(queue, &(upk_query){.at = {x, y}}, &ticket));
    return ticket;
}

static const upk_ending *next_ending(void)
{
    assert_ok(upk_queue_poll(queue, result));
    return upk_result_ending(result);
}

typedef struct ticket_record {
    bool open, hover, cancelled;
    int x, y, frame;
} ticket_record;

static void end_tickets(ticket_record *records, int outcomes[5])
{
    while (upk_queue_poll(queue, result) == UPK_OK) {
        const upk_ending *ending = upk_result_ending(result);
        ticket_record *record = &records[ending->ticket];
        assert_true(record->open);
        record->open = false;
        outcomes[ending->outcome]++;
        assert_int_equal(ending->hover, record->hover);
        assert_true(record->hover || ending->outcome != UPK_OUTCOME_SUPERSEDED);
        assert_true(record->cancelled ? ending->outcome != UPK_OUTCOME_ANSWERED
                                      : ending->outcome != UPK_OUTCOME_CANCELLED);
        int drawn = fake.frame - (int)ending->age;
        if (ending->outcome == UPK_OUTCOME_ANSWERED && record->x < SIZE) {
            assert_ids(result, paint(drawn, record->x, record->y));
            assert_true(drawn >= record->frame);
        } else {
            assert_int_equal(upk_result_count(result), 0);
        }
    }
}

static void act_at_random(ticket_record *records, upk_ticket *latest)
{
    int act = random_below(&fake.seed, 100);
    ticket_record record = {true,
                            act < 60,
                            false,
                            random_below(&fake.seed, SIZE + 9),
                            random_below(&fake.seed, SIZE),
                            fake.frame};
    upk_query query = {.at = {record.x, record.y}};
    if (act < 90) {
        upk_status status =
            (record.hover ? upk_queue_hover : upk_queue_request)(queue, &query, latest);
        assert_status(status, *latest || record.hover ? UPK_OK : UPK_BUSY);
        assert_false(records[*latest].open);
        if (*latest)
            records[*latest] = record;
    } else if (act < 99) {
        assert_status(upk_queue_cancel(queue, *latest),
                      records[*latest].open ? UPK_OK : UPK_UNKNOWN_TICKET);
        records[*latest].cancelled = true;
    } else {
        upk_queue_lose(queue, NULL, UPK_CONTEXT_LOST);
        for (int i = 0; i < UPK_MAX_SLOTS; i++)
            fake.slots[i].in_use = false;
    }
}

TEST(each_ticket_ends_exactly_once_with_its_own_pixels_when_work_is_delayed_and_lost)
{
    static ticket_record records[MAX_TICKETS];
    int outcomes[5] = {0};
    fake.unreliable = true;
    for (int run = 0; run < 60; run++) {
        fake.seed = (uint64_t)run;
        open_queue(1 + run % 5);
        memset(records, 0, sizeof records);
        upk_ticket latest = 0;
        for (int frame = 0; frame < 700; frame++) {
            end_tickets(records, outcomes);
            for (int acts = frame < 600 ? random_below(&fake.seed, 5) : 0; acts > 0; acts--)
                act_at_random(records, &latest);
            draw_frame(&plain_view);
        }
        assert_status(upk_queue_poll(queue, result), UPK_IDLE);
        for (int ticket = 0; ticket < MAX_TICKETS; ticket++)
            assert_false(records[ticket].open);
    }
    for (int outcome = UPK_OUTCOME_ANSWERED; outcome <= UPK_OUTCOME_LOST; outcome++)
        assert_true(outcomes[outcome] > 500);
}

TEST(a_full_ring_says_busy_and_the_others_get_their_own_answers)
{
    upk_ticket tickets[4] = {request(0, 0), request(1, 0), request(2, 0), 99};
    assert_status(upk_queue_request(queue, &(upk_query){0}, &tickets[3]), UPK_BUSY);
    assert_int_equal(tickets[3], 0);
    assert_status(upk_queue_wait(queue, result), UPK_NOT_DRAWN);
    draw_frame(&plain_view);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(next_ending()->ticket, tickets[i]);
        assert_ids(result, paint(0, i, 0));
    }
}

TEST(hovers_never_crowd_out_a_click)
{
    fake.delay = 1000;
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(upk_queue_hover(queue, &(upk_query){0}, NULL));
        draw_frame(&plain_view);
    }
    fake.delay = 0;
    upk_ticket click = request(7, 7);
    draw_frame(&plain_view);
    assert_int_equal(next_ending()->ticket, click);
    assert_status(upk_queue_poll(queue, result), UPK_NOT_YET);
}

TEST(an_answer_uses_the_camera_size_and_lasso_of_the_frame_that_drew_it)
{
    matrix projection = orthographic(SIZE, SIZE, 5, 9, UPK_CLIP_D3D, false);
    upk_view view = {SIZE, SIZE, .projection = projection.m, .clip = UPK_CLIP_D3D};
    upk_vec2 points[] = {{90, 90}, {92, 90}, {90, 92}};
    assert_ok(upk_queue_request(
        queue, &(upk_query){UPK_SHAPE_LASSO, .points = points, .point_count = 3}, NULL));
    memset(points, 0, sizeof points);
    fake.delay = 2;
    draw_frame(&view);
    assert_status(upk_queue_poll(queue, result), UPK_NOT_YET);
    projection.m[12] = 10;
    view.width = view.height = 50;
    draw_frame(&view);
    assert_int_equal(next_ending()->age, 2);
    assert_ids(result, paint(0, 90, 90));
    assert_vec3(hit_at(result, 0)->position, 40.5, -40.5, -5, 1e-5);
}

TEST(a_read_that_must_be_drawn_again_after_a_resize_is_lost)
{
    request(5, 5);
    draw_frame(&plain_view);
    fake.slots[0].fate = UPK_DRAW_AGAIN;
    assert_status(upk_queue_poll(queue, result), UPK_NOT_YET);
    draw_frame(&(upk_view){50, 50});
    assert_status(next_ending()->cause, UPK_RESIZED);
}

static const upk_view halves[2] = {{SIZE, SIZE, .viewport = {0, 0, 40, SIZE}},
                                   {SIZE, SIZE, .viewport = {60, 0, 40, SIZE}}};

TEST(viewports_that_share_a_queue_each_answer_their_own_clicks_and_the_gap_is_a_miss)
{
    request(70, 5);
    request(50, 5);
    request(10, 5);
    assert_ok(upk_queue_hover(queue, &(upk_query){.at = {80, 5}}, NULL));
    draw_frame(&halves[0]);
    draw_frame(&halves[1]);
    next_ending();
    assert_ids(result, paint(1, 70, 5));
    next_ending();
    assert_miss(result);
    next_ending();
    assert_ids(result, paint(0, 10, 5));
    assert_true(next_ending()->hover);
    assert_ids(result, paint(1, 80, 5));
}

TEST(a_click_outside_a_lone_viewport_is_a_miss_at_the_first_poll_or_wait)
{
    request(70, 5);
    upk_ticket cancelled = request(70, 5);
    request(70, 5);
    draw_frame(&halves[0]);
    assert_ok(upk_queue_cancel(queue, cancelled));
    assert_ok(upk_queue_wait(queue, result));
    assert_miss(result);
    draw_frame(&plain_view); /* too late for the third */
    assert_int_equal(next_ending()->outcome, UPK_OUTCOME_CANCELLED);
    next_ending();
    assert_miss(result);
}

TEST(a_read_that_must_be_drawn_again_waits_for_its_own_viewport)
{
    upk_ticket ticket = request(70, 5);
    draw_frame(&halves[1]);
    fake.slots[0].fate = UPK_DRAW_AGAIN;
    assert_status(upk_queue_poll(queue, result), UPK_NOT_YET);
    draw_frame(&halves[0]);
    draw_frame(&halves[1]);
    assert_int_equal(next_ending()->ticket, ticket);
    assert_ids(result, paint(2, 70, 5));
}

TEST(tracking_between_two_viewports_leaves_a_click_for_the_second)
{
    request(70, 5);
    for (int i = 0; i < 2; i++) {
        upk_queue_track(queue, &halves[i], &(upk_query){.at = {70, 5}}, result);
        draw_frame(&halves[i]);
    }
    assert_false(next_ending()->hover);
    assert_ids(result, paint(1, 70, 5));
}

TEST(a_forgotten_id_makes_answers_in_flight_stale_but_not_later_ones)
{
    request(5, 5);
    draw_frame(&plain_view);
    request(5, 5);
    upk_queue_forget(queue, paint(0, 5, 5));
    fake.frame = 0; /* so that the same id is drawn, for another thing */
    draw_frame(&plain_view);
    assert_true(next_ending()->stale);
    assert_miss(result);
    assert_false(next_ending()->stale);
    assert_ids(result, paint(0, 5, 5));
}

TEST(a_peek_answers_the_current_place_from_the_latest_pixels_or_says_why_not)
{
    upk_query now = {.at = {54, 46}};
    assert_status(upk_queue_peek(queue, &plain_view, &now, result), UPK_NOT_YET);
    assert_ok(upk_queue_hover(queue, &(upk_query){.at = {50, 50}}, NULL));
    draw_frame(&plain_view);
    next_ending();
    draw_frame(&plain_view);
    assert_status(upk_queue_poll(queue, result), UPK_IDLE);
    memset(fake.slots, 0, sizeof fake.slots);

    assert_ok(upk_queue_peek(queue, &plain_view, &now, result));
    assert_ids(result, paint(0, 54, 46));
    assert_int_equal(upk_result_ending(result)->age, 2);
    assert_status(upk_queue_peek(queue, &plain_view, &(upk_query){.at = {55, 46}}, result),
                  UPK_OUTSIDE);
    assert_status(upk_queue_peek(queue, &(upk_view){60, 60}, &now, result), UPK_RESIZED);
    upk_queue_forget(queue, paint(0, 54, 46));
    assert_ok(upk_queue_peek(queue, &plain_view, &now, result));
    assert_true(upk_result_ending(result)->stale);
    assert_miss(result);
}

static upk_status track(const upk_view *view, double x, double y)
{
    upk_status status = upk_queue_track(queue, view, &(upk_query){.at = {x, y}}, result);
    draw_frame(view);
    return status;
}

TEST(tracking_follows_the_pointer_at_once_or_after_a_jump_one_frame_late)
{
    assert_status(track(&plain_view, 50, 50), UPK_NOT_YET);
    assert_ok(track(&plain_view, 53, 50));
    assert_ids(result, paint(0, 53, 50));
    assert_ok(track(&plain_view, 10, 10));
    assert_ids(result, paint(1, 53, 50));
    assert_ok(track(&plain_view, 10, 10));
    assert_ids(result, paint(2, 10, 10));
    assert_ok(track(&plain_view, -5, 10));
    assert_miss(result);
    assert_status(track(&(upk_view){60, 60}, 10, 10), UPK_NOT_YET);
    assert_ok(track(&(upk_view){60, 60}, 10, 10));
    assert_status(upk_queue_track(queue, &plain_view, &(upk_query){UPK_SHAPE_RECT}, result),
                  UPK_UNSUPPORTED);
}

TEST(tracking_leaves_clicks_for_a_poll)
{
    upk_ticket click = request(7, 8);
    for (int i = 0; i < 5; i++)
        track(&plain_view, 50, 50);
    assert_int_equal(next_ending()->ticket, click);
    assert_ids(result, paint(0, 7, 8));
}

TEST(a_lost_hover_is_reported_and_the_pixels_before_it_answer_no_more)
{
    track(&plain_view, 50, 50);
    assert_ok(track(&plain_view, 50, 50));
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        fake.slots[i].fate = UPK_PASS_DISTURBED;
    assert_status(track(&plain_view, 50, 50), UPK_PASS_DISTURBED);
    assert_int_equal(upk_result_id(result), UPK_NONE);
    assert_status(upk_queue_peek(queue, &plain_view, &(upk_query){.at = {50, 50}}, result),
                  UPK_NOT_YET);
    assert_ok(track(&plain_view, 50, 50));
}

TEST(kept_pixels_stop_answering_when_they_are_older_than_the_limit)
{
    track(&plain_view, 50, 50);
    for (int age = 1; age < 12; age++) {
        upk_queue_poll(queue, result);
        assert_status(upk_queue_peek(queue, &plain_view, &(upk_query){.at = {50, 50}}, result),
                      age <= 8 ? UPK_OK : UPK_NOT_YET);
        draw_frame(&plain_view);
    }
}

TEST(what_cannot_be_answered_is_refused_or_lost_with_its_cause)
{
    assert_status(upk_queue_request(queue, &(upk_query){.at.x = NAN}, NULL), UPK_BAD_COORDINATE);
    assert_status(upk_queue_request(queue, &(upk_query){.through = true}, NULL), UPK_UNSUPPORTED);
    assert_status(upk_queue_hover(queue, &(upk_query){.layers = 2}, NULL), UPK_NO_FILTERS);
    upk_queue *other;
    assert_status(upk_queue_create(&(upk_queue_desc){17}, &(upk_backend){fake_fetch}, &other),
                  UPK_BAD_RING);
    request(1, 1);
    draw_frame(&(upk_view){SIZE, SIZE, .projection = (float[16]){0}, .clip = UPK_CLIP_GL});
    assert_status(next_ending()->cause, UPK_SINGULAR_MATRIX);
}

TEST(a_steady_frame_allocates_nothing)
{
    size_t warm = 0;
    for (int frame = 0; frame < 60; frame++) {
        upk_query query = {.at = {20 + frame, 50}, .radius = 3};
        while (upk_queue_poll(queue, result) == UPK_OK)
            assert_non_null(upk_result_hit(result, 0));
        assert_ok(upk_queue_hover(queue, &query, NULL));
        assert_ok(upk_queue_request(queue, &query, NULL));
        assert_status(upk_queue_peek(queue, &plain_view, &query, result),
                      frame ? UPK_OK : UPK_NOT_YET);
        draw_frame(&plain_view);
        warm = frame < 10 ? fake.books.allocations : warm;
    }
    assert_int_equal(fake.books.allocations, warm);
}

/* A frame with a lasso and a hover, and a thing forgotten in flight. Counts what lacked memory. */
static int run_needy_frame(void)
{
    static const upk_vec2 corners[] = {{0, 0}, {5, 0}, {5, 4}, {0, 4}};
    const upk_query lasso = {UPK_SHAPE_LASSO, .points = corners, 4},
                    point = {.at = {9, 9}, .radius = 0.8};
    upk_status causes[4] = {upk_queue_request(queue, &lasso, NULL)};
    assert_ok(upk_queue_hover(queue, &point, NULL));
    draw_frame(&plain_view);
    upk_queue_forget(queue, paint(fake.frame - 1, 0, 0));
    for (int i = 1; upk_queue_poll(queue, result) == UPK_OK; i++) {
        const upk_ending *ending = upk_result_ending(result);
        causes[i] = ending->cause;
        assert_int_equal(upk_result_count(result), ending->cause ? 0 : ending->hover ? 4 : 19);
    }
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        assert_true(causes[i] == UPK_OK || causes[i] == UPK_NO_MEMORY);
        failures += causes[i] != UPK_OK;
    }
    /* Pixels that could not be kept leave nothing to peek at, and never older ones. */
    upk_status peeked = upk_queue_peek(queue, &plain_view, &(upk_query){.at = {8, 8}}, result);
    if (!peeked)
        assert_ids(result, paint(fake.frame - 1, 8, 8));
    return failures + (peeked != UPK_OK);
}

TEST(each_allocation_may_fail_and_the_queue_goes_on_working)
{
    upk_allocator allocator = ledger_allocator(&fake.books);
    upk_queue *none;
    fake.books.fail_at = fake.books.allocations + 1;
    assert_status(upk_queue_create(&(upk_queue_desc){.allocator = allocator},
                                   &(upk_backend){fake_fetch}, &none),
                  UPK_NO_MEMORY);
    assert_null(none);

    for (size_t nth = 1, failed = true; failed; nth++) {
        open_queue(0);
        upk_result_destroy(result);
        assert_ok(upk_result_create(&allocator, &result));
        fake.books.fail_at = fake.books.allocations + nth;
        failed = run_needy_frame() > 0;
        assert_int_equal(failed, fake.books.allocations >= fake.books.fail_at);
        fake.books.fail_at = 0;
        assert_int_equal(run_needy_frame(), 0);
    }
}

TEST(roles_are_refused_until_the_drawing_promises_them_and_an_ignored_set_is_copied)
{
    upk_selection *dragged;
    assert_ok(upk_selection_create(NULL, &dragged));
    assert_ok(upk_selection_apply(dragged, UPK_SELECT_ADD, (upk_id[]){7, 8}, 2));
    const upk_query queries[] = {{.ignored = dragged}, {.blocker_layers = 1}, {.only = 1}};
    for (int roles = 0; roles < 2; roles++) {
        upk_queue_destroy(queue);
        upk_backend backend = {fake_fetch, .user = fake.slots, .filters = !roles, .roles = roles};
        assert_ok(upk_queue_create(&(upk_queue_desc){.allocator = ledger_allocator(&fake.books)},
                                   &backend, &queue));
        for (size_t i = COUNT_OF(queries); i-- > 0;)
            assert_status(upk_queue_hover(queue, &queries[i], NULL), roles ? UPK_OK : UPK_NO_ROLES);
    }
    assert_ok(upk_selection_apply(dragged, UPK_SELECT_TOGGLE, (upk_id[]){8, 9}, 2));
    const upk_read *read = upk_queue_next_read(queue, &plain_view);
    assert_int_equal(upk_query_role(read->query, 8, 0), UPK_NONE);
    assert_int_equal(upk_query_role(read->query, 9, 0), 9);
    fake.slots[read->slot].in_use = true;
    while (upk_queue_poll(queue, result) == UPK_OK)
        continue;

    assert_status(upk_queue_peek(queue, &plain_view, queries, result), UPK_UNSUPPORTED);
    assert_ok(upk_selection_apply(dragged, UPK_SELECT_REPLACE, (upk_id[]){8, 7}, 2));
    assert_ok(upk_queue_peek(queue, &plain_view, queries, result));
    assert_status(upk_queue_peek(queue, &plain_view, &(upk_query){0}, result), UPK_UNSUPPORTED);
    upk_selection_destroy(dragged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            each_ticket_ends_exactly_once_with_its_own_pixels_when_work_is_delayed_and_lost, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(a_full_ring_says_busy_and_the_others_get_their_own_answers,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(hovers_never_crowd_out_a_click, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            an_answer_uses_the_camera_size_and_lasso_of_the_frame_that_drew_it, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_read_that_must_be_drawn_again_after_a_resize_is_lost,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            viewports_that_share_a_queue_each_answer_their_own_clicks_and_the_gap_is_a_miss, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(
            a_click_outside_a_lone_viewport_is_a_miss_at_the_first_poll_or_wait, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_read_that_must_be_drawn_again_waits_for_its_own_viewport,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            tracking_between_two_viewports_leaves_a_click_for_the_second, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_forgotten_id_makes_answers_in_flight_stale_but_not_later_ones, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_peek_answers_the_current_place_from_the_latest_pixels_or_says_why_not, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(
            tracking_follows_the_pointer_at_once_or_after_a_jump_one_frame_late, set_up, tear_down),
        cmocka_unit_test_setup_teardown(tracking_leaves_clicks_for_a_poll, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_lost_hover_is_reported_and_the_pixels_before_it_answer_no_more, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            kept_pixels_stop_answering_when_they_are_older_than_the_limit, set_up, tear_down),
        cmocka_unit_test_setup_teardown(what_cannot_be_answered_is_refused_or_lost_with_its_cause,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_steady_frame_allocates_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(each_allocation_may_fail_and_the_queue_goes_on_working,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            roles_are_refused_until_the_drawing_promises_them_and_an_ignored_set_is_copied, set_up,
            tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
