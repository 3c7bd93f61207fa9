/* What holds for every method on the CPU, over seeded things and queries. */
#include "tests/methods/sample.h"

enum {
    SEEDS = 4,
    QUERIES = 48
};

static const upk_vec2 shift = {100003, -70001};
static sample *home, *away;
static upk_result *result, *other;

/* `check` leaves an answer in `result`. Each method must find things, or nothing was shown. */
static void for_each_query(void (*check)(method by, upk_query query))
{
    size_t hits[METHOD_COUNT] = {0};
    assert_ok(upk_result_create(NULL, &result));
    assert_ok(upk_result_create(NULL, &other));
    for (uint64_t first = 0; first < SEEDS; first++) {
        home = sample_create(first, (upk_vec2){0});
        away = sample_create(first, shift);
        uint64_t seed = first;
        for (int i = 0; i < QUERIES; i++) {
            upk_vec2 points[8];
            upk_query query = random_query(&seed, i, SAMPLE_WIDTH, SAMPLE_HEIGHT, points);
            query.through = i / 4 % 2;
            for (method by = 0; by < METHOD_COUNT; by++) {
                check(by, query);
                hits[by] += upk_result_count(result);
            }
        }
        sample_destroy(home);
        sample_destroy(away);
    }
    upk_result_destroy(result);
    upk_result_destroy(other);
    for (method by = 0; by < METHOD_COUNT; by++)
        assert_true(hits[by] > (size_t)SEEDS * QUERIES);
}

static void check_moved(method by, upk_query query)
{
    assert_ok(sample_pick(home, by, &query, result));
    assert_ok(sample_pick(away, by, &query, other));
    assert_true(same_answer(result, other));
    for (size_t i = 0; query.shape == UPK_SHAPE_POINT && i < upk_result_count(result); i++) {
        const upk_hit *here = hit_at(result, i), *there = hit_at(other, i);
        assert_true((here->exact | here->estimated) & UPK_FIELD_POSITION);
        assert_vec3(there->position, here->position.x + shift.x, here->position.y + shift.y,
                    here->position.z, 1e-5);
    }
}

TEST(moving_the_world_and_the_camera_together_moves_the_hits_and_changes_nothing_else)
{
    for_each_query(check_moved);
}

static void check_subset(method by, upk_query query)
{
    query.through = false;
    assert_ok(sample_pick(home, by, &query, result));
    query.through = true;
    assert_ok(sample_pick(home, by, &query, other));
    for (size_t i = 0; i < upk_result_count(result); i++) {
        size_t rank = 0;
        while (hit_at(other, rank)->id != hit_at(result, i)->id)
            rank++;
        assert_true(hit_at(other, rank)->offset <= hit_at(result, i)->offset);
    }
}

TEST(all_that_is_visible_is_found_by_seeing_through)
{
    for_each_query(check_subset);
}

static void check_lasso(method by, upk_query query)
{
    /* Every other corner is on a pixel's centre, where the rule for edges decides. */
    upk_vec2 a = query.at, b = query.to;
    if (query.shape == UPK_SHAPE_LASSO) {
        a = (upk_vec2){floor(query.points[0].x) + 0.5, floor(query.points[0].y) + 0.5};
        b = (upk_vec2){floor(query.points[1].x) + 0.5, floor(query.points[1].y) + 0.5};
    }
    const upk_vec2 corners[] = {a, {b.x, a.y}, b, {a.x, b.y}};
    upk_query rect = {UPK_SHAPE_RECT, a, b, .through = query.through};
    upk_query lasso = {UPK_SHAPE_LASSO, .points = corners, 4, .through = query.through};
    assert_ok(sample_pick(home, by, &rect, result));
    assert_ok(sample_pick(home, by, &lasso, other));
    assert_true(same_answer(result, other));
}

TEST(a_rectangle_finds_what_the_same_lasso_finds)
{
    for_each_query(check_lasso);
}

/* The result starts empty each time, so each of its arrays has to grow. */
static void check_without_memory(method by, upk_query query)
{
    assert_ok(sample_pick(home, by, &query, result));
    for (size_t fail_at = 1, made = 1; made >= fail_at - 1; fail_at++) {
        ledger books = {.fail_at = fail_at};
        upk_allocator allocator = ledger_allocator(&books);
        upk_result *fresh;
        upk_status status = upk_result_create(&allocator, &fresh);
        if (!status)
            status = sample_pick(home, by, &query, fresh);
        made = books.allocations;
        assert_status(status, made < fail_at ? UPK_OK : UPK_NO_MEMORY);
        if (fresh && status) {
            assert_int_equal(upk_result_count(fresh), 0);
            assert_status(upk_result_ending(fresh)->cause, UPK_NO_MEMORY);
            assert_ok(sample_pick(home, by, &query, fresh));
        }
        assert_true(!fresh || same_answer(fresh, result));
        upk_result_destroy(fresh);
        assert_int_equal(books.bytes, 0);
    }
}

TEST(each_allocation_of_a_pick_may_fail_and_the_result_goes_on_working)
{
    for_each_query(check_without_memory);
}

static void check_brush(method by, upk_query query)
{
    query = (upk_query){.at = {20.31 + query.at.x / 3, 15.1 + query.at.y / 3},
                        .radius = 3 + query.radius,
                        .through = query.through};
    assert_ok(sample_pick(home, by, &query, other));
    query.shape = UPK_SHAPE_BRUSH;
    assert_ok(sample_pick(home, by, &query, result));
    assert_int_equal(upk_result_count(result), upk_result_count(other));
    assert_ok(upk_result_merge(other, &query, result));
    assert_int_equal(upk_result_count(result), upk_result_count(other));
}

TEST(a_brush_finds_the_things_that_the_same_radius_finds)
{
    for_each_query(check_brush);
}

static void check_bare_ids(method by, upk_query query)
{
    assert_ok(sample_pick(home, by, &query, result));
    size_t count = upk_result_count(result);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(upk_result_ids(result)[i], hit_at(result, i)->id);
    query.centres = query.shape == UPK_SHAPE_POINT; /* for which it does nothing */
    query.frontmost = !query.centres;
    query.find = UPK_FIND_IDS;
    assert_ok(sample_pick(home, by, &query, other));
    assert_int_equal(upk_result_count(other), count);
    assert_int_equal(!upk_result_hit(other, 0), !count || query.shape != UPK_SHAPE_POINT);
    assert_ok(upk_result_merge(other, &query, result));
    assert_int_equal(upk_result_count(other), count);
}

TEST(ids_alone_are_those_of_the_hits)
{
    for_each_query(check_bare_ids);
}

static void check_roles(method by, upk_query query)
{
    assert_ok(sample_pick(home, by, &query, result));
    upk_id best = upk_result_id(result);
    if (!best || by >= BY_FRAGMENTS)
        return;
    upk_selection *ignored;
    assert_ok(upk_selection_create(NULL, &ignored));
    assert_ok(upk_selection_apply(ignored, UPK_SELECT_ADD, &best, 1));
    upk_query changed = query;
    changed.only = upk_result_ids(result)[upk_result_count(result) - 1];
    assert_ok(sample_pick(home, by, &changed, other));
    assert_ids(other, changed.only);
    changed = query;
    changed.blocker_layers = ~0U;
    assert_ok(sample_pick(home, by, &changed, other));
    assert_miss(other);

    changed = query;
    changed.ignored = ignored;
    query.ignore = best;
    assert_ok(sample_pick(home, by, &changed, other));
    assert_ok(sample_pick(home, by, &query, result));
    assert_true(same_answer(result, other));
    upk_selection_destroy(ignored);
}

TEST(every_method_that_knows_its_things_applies_the_roles_of_a_query)
{
    for_each_query(check_roles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            moving_the_world_and_the_camera_together_moves_the_hits_and_changes_nothing_else),
        cmocka_unit_test(all_that_is_visible_is_found_by_seeing_through),
        cmocka_unit_test(a_rectangle_finds_what_the_same_lasso_finds),
        cmocka_unit_test(each_allocation_of_a_pick_may_fail_and_the_result_goes_on_working),
        cmocka_unit_test(a_brush_finds_the_things_that_the_same_radius_finds),
        cmocka_unit_test(ids_alone_are_those_of_the_hits),
        cmocka_unit_test(every_method_that_knows_its_things_applies_the_roles_of_a_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
