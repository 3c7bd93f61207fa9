/* Ranking by what the player meant, within one answer and across merged ones. */
#include "tests/support/check.h"

#include <underpick/backend.h>

/* An id's hundreds are its priority. */
enum {
    GROUND = 1,
    TILE,
    HOUSE = 101,
    BUTTON,
    SOLDIER = 201,
    SERGEANT,
    GIZMO = 301
};

static const upk_view view = {64, 64};
static upk_result *front, *back;
static ledger books;

static int by_hundreds(void *user, upk_id id)
{
    (void)user;
    return (int)(id / 100);
}

static void get_sprite(void *user, size_t index, upk_sprite *sprite)
{
    *sprite = ((const upk_sprite *)user)[index];
}

static void pick_from(upk_sprite *sprites, size_t count, const upk_query *query, upk_result *result)
{
    upk_sprite_array array = {&sprites->rect, .count = count, .stride = sizeof *sprites,
                              .get = get_sprite, .user = sprites};
    assert_ok(upk_sprite_array_pick(&array, &view, query, result));
}

static upk_sprite village[] = {{GROUND, {0, 0, 64, 64}},
                               {HOUSE, {10, 10, 20, 20}},
                               {SOLDIER, {24, 20, 2, 4}},
                               {SERGEANT, {27, 20, 2, 4}},
                               {GIZMO, {10, 40, 30, 1}}};
static upk_sprite interface[] = {{UPK_BLOCKER, {0, 0, 20, 20}}, {BUTTON, {14, 14, 4, 4}}};

static upk_result *in_village(upk_query query)
{
    pick_from(village, COUNT_OF(village), &query, back);
    return back;
}

static upk_result *under_interface(upk_query query)
{
    pick_from(interface, COUNT_OF(interface), &query, front);
    assert_ok(upk_result_merge(front, &query, in_village(query)));
    return front;
}

static int set_up(void **state)
{
    (void)state;
    books = (ledger){0};
    upk_allocator allocator = ledger_allocator(&books);
    return upk_result_create(&allocator, &front) || upk_result_create(NULL, &back);
}

static int tear_down(void **state)
{
    (void)state;
    upk_result_destroy(front);
    upk_result_destroy(back);
    return books.bytes != 0;
}

TEST(a_soldier_within_the_radius_beats_the_house_under_the_cursor)
{
    upk_query query = {.at = {22, 22}, .radius = 6};
    assert_ids(in_village(query), HOUSE, SOLDIER, SERGEANT);
    query.priority = by_hundreds;
    assert_ids(in_village(query), SOLDIER, SERGEANT, HOUSE);
    query.radius = 1;
    assert_ids(in_village(query), HOUSE);
}

TEST(a_thin_gizmo_wins_over_the_scene_even_from_behind_it)
{
    upk_query query = {.at = {20, 43}, .radius = 4, .priority = by_hundreds};
    assert_ids(in_village(query), GIZMO, GROUND);
    query.through = true;
    pick_from((upk_sprite[]){village[4], village[0]}, 2, &query, back);
    assert_ids(back, GIZMO, GROUND);
}

TEST(a_box_keeps_soldiers_and_not_houses_unless_it_has_no_soldier)
{
    upk_query query = {
        UPK_SHAPE_RECT, {0, 0}, {35, 35}, .priority = by_hundreds, .top_priority = true};
    assert_ids(in_village(query), SOLDIER, SERGEANT);
    query.to.x = 20;
    assert_ids(in_village(query), HOUSE);
}

TEST(a_direct_hit_or_a_blocker_in_front_hides_all_that_is_behind)
{
    assert_ids(under_interface((upk_query){.at = {17, 17}, .radius = 9, .priority = by_hundreds}),
               BUTTON);
    assert_miss(under_interface((upk_query){.at = {12, 12}}));
    assert_non_null(upk_result_blocker(front));
    assert_ids(under_interface((upk_query){.at = {25, 21}}), SOLDIER);
    assert_true(hit_at(front, 0)->primitive == 2 && !upk_result_blocker(front));
}

TEST(a_near_miss_in_front_is_ranked_and_cut_with_what_is_behind)
{
    upk_query query = {.at = {21, 17}, .radius = 5};
    assert_ids(under_interface(query), HOUSE, BUTTON, SOLDIER);
    query.priority = by_hundreds;
    assert_ids(under_interface(query), SOLDIER, HOUSE, BUTTON);
    query.max_hits = 2;
    assert_ids(under_interface(query), SOLDIER, HOUSE);
    query.top_priority = true;
    assert_ids(under_interface(query), SOLDIER);
}

TEST(a_direct_hit_that_was_cut_still_hides_the_next_layer)
{
    upk_query query = {.at = {22, 22}, .radius = 3, .priority = by_hundreds, .top_priority = true};
    under_interface(query);
    pick_from(&(upk_sprite){GIZMO, {0, 0, 64, 64}}, 1, &query, back);
    assert_ok(upk_result_merge(front, &query, back));
    assert_ids(front, SOLDIER);
}

TEST(through_and_areas_keep_both_layers_and_no_id_twice)
{
    upk_query query = {.at = {15, 15}, .through = true};
    assert_ids(under_interface(query), BUTTON, HOUSE, GROUND);
    assert_ok(upk_result_merge(front, &query, back));
    assert_ok(upk_result_merge(front, &query, front));
    assert_ids(front, BUTTON, HOUSE, GROUND);
    assert_ids(under_interface((upk_query){UPK_SHAPE_RECT, {8, 8}, {22, 22}}), GROUND, HOUSE,
               BUTTON);
}

TEST(a_blocker_behind_shows_when_nothing_is_in_front)
{
    upk_query query = {.at = {5, 5}};
    pick_from(&village[1], 1, &query, front);
    pick_from(interface, 1, &query, back);
    assert_ok(upk_result_merge(front, &query, back));
    assert_non_null(upk_result_blocker(front));
    assert_ok(upk_result_merge(front, &query, in_village(query)));
    assert_miss(front);
}

static upk_status fetch_house(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    static const upk_id house = HOUSE;
    (void)read, (void)wait;
    patch->ids.data = &house;
    return *(const upk_status *)user;
}

/* The interface over a GPU's house over a tile. Returns the last merge's status. */
static upk_status merge_three(upk_vec2 at, upk_status fate, upk_id forgotten)
{
    upk_query query = {.at = at};
    upk_queue *queue;
    upk_ticket ticket;
    assert_ok(upk_queue_create(NULL, &(upk_backend){fetch_house, .user = &fate}, &queue));
    assert_ok(upk_queue_request(queue, &query, &ticket));
    assert_non_null(upk_queue_next_read(queue, &view));
    upk_queue_forget(queue, forgotten);
    assert_ok(upk_queue_poll(queue, back));
    upk_queue_destroy(queue);

    pick_from(interface, COUNT_OF(interface), &query, front);
    upk_result_merge(front, &query, back);
    pick_from(&(upk_sprite){TILE, {0, 0, 64, 64}}, 1, &query, back);
    upk_status status = upk_result_merge(front, &query, back);
    assert_int_equal(upk_result_ending(front)->ticket, ticket);
    return status;
}

TEST(a_late_layer_passes_on_its_ticket_age_staleness_and_loss_where_it_shows)
{
    const upk_vec2 in_the_open = {40, 40}, on_button = {15, 15};
    const upk_ending *ending = upk_result_ending(front);
    assert_ok(merge_three(in_the_open, UPK_OK, UPK_NONE));
    assert_ids(front, HOUSE);
    assert_true(ending->age == 1 && !ending->stale);
    assert_ok(merge_three(in_the_open, UPK_OK, HOUSE));
    assert_miss(front);
    assert_true(ending->stale);
    assert_status(merge_three(in_the_open, UPK_CONTEXT_LOST, UPK_NONE), UPK_CONTEXT_LOST);
    assert_true(ending->outcome == UPK_OUTCOME_LOST && !upk_result_count(front));
    assert_ok(merge_three(on_button, UPK_CONTEXT_LOST, UPK_NONE));
    assert_ids(front, BUTTON);
    assert_int_equal(ending->age, 0);
}

TEST(a_merge_that_lacks_memory_or_an_argument_leaves_no_hits)
{
    upk_query query = {.at = {15, 15}, .through = true};
    upk_status status = UPK_NO_MEMORY;
    size_t failures = 0;
    for (; status; failures++) {
        assert_false(tear_down(NULL) || set_up(NULL));
        pick_from(&village[2], 1, &query, front);
        books.fail_at = books.allocations + failures + 1;
        status = upk_result_merge(front, &query, in_village(query));
        assert_int_equal(upk_result_count(front), status == UPK_NO_MEMORY ? 0 : 2);
    }
    assert_true(failures > 1);
    assert_status(upk_result_merge(front, &query, NULL), UPK_NULL_ARGUMENT);
    assert_int_equal(upk_result_count(front), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_soldier_within_the_radius_beats_the_house_under_the_cursor, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_thin_gizmo_wins_over_the_scene_even_from_behind_it,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_box_keeps_soldiers_and_not_houses_unless_it_has_no_soldier, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_direct_hit_or_a_blocker_in_front_hides_all_that_is_behind,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_near_miss_in_front_is_ranked_and_cut_with_what_is_behind,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_direct_hit_that_was_cut_still_hides_the_next_layer,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(through_and_areas_keep_both_layers_and_no_id_twice, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_blocker_behind_shows_when_nothing_is_in_front, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            a_late_layer_passes_on_its_ticket_age_staleness_and_loss_where_it_shows, set_up,
            tear_down),
        cmocka_unit_test_setup_teardown(a_merge_that_lacks_memory_or_an_argument_leaves_no_hits,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
