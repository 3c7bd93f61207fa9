/* The selection, against an array of flags. */
#include "tests/support/check.h"

enum {
    UNIVERSE = 300
};

static upk_selection *selection;
static ledger books;
static bool flags[UNIVERSE];

static int set_up(void **state)
{
    (void)state;
    books = (ledger){0};
    memset(flags, 0, sizeof flags);
    upk_allocator allocator = ledger_allocator(&books);
    return (int)upk_selection_create(&allocator, &selection);
}

static int tear_down(void **state)
{
    (void)state;
    upk_selection_destroy(selection);
    return books.bytes != 0;
}

/* Scattered, so that they collide in a table. */
static upk_id id_of(int number)
{
    uint64_t seed = (uint64_t)number;
    return upk_id_pair((uint32_t)number, (uint32_t)random_bits(&seed));
}

static void check_against_flags(void)
{
    size_t count = 0;
    for (int number = 0; number < UNIVERSE; number++) {
        assert_int_equal(upk_selection_has(selection, id_of(number)), flags[number]);
        count += flags[number];
    }
    assert_int_equal(upk_selection_count(selection), count);
    for (size_t i = 0; i < count; i++)
        assert_true(flags[upk_id_model(upk_selection_ids(selection)[i])]);
}

/* One change in four is made with a part of the selection's own array. */
static void change_at_random(uint64_t *seed)
{
    upk_id ids[100];
    upk_select how = random_below(seed, 9) ? (upk_select)(1 + random_below(seed, 3)) : 0;
    size_t count = (size_t)random_below(seed, 100), held = upk_selection_count(selection);
    const upk_id *own = NULL;
    if (count < held && !random_below(seed, 4))
        own = upk_selection_ids(selection) + random_below(seed, (int)(held - count) + 1);
    for (size_t i = 0; i < count; i++)
        ids[i] = own ? own[i] : id_of(random_below(seed, UNIVERSE));

    size_t before = books.allocations;
    upk_status status = upk_selection_apply(selection, how, own ? own : ids, count);
    bool starved = before < books.fail_at && books.fail_at <= books.allocations;
    assert_status(status, starved ? UPK_NO_MEMORY : UPK_OK);
    if (!status && how == UPK_SELECT_REPLACE)
        memset(flags, 0, sizeof flags);
    for (size_t i = 0; i < count && !status; i++) {
        bool *flag = &flags[upk_id_model(ids[i])];
        *flag = how == UPK_SELECT_TOGGLE ? !*flag : how != UPK_SELECT_SUBTRACT;
    }
    check_against_flags();
}

TEST(random_changes_agree_with_flags_and_soon_allocate_nothing)
{
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++)
        change_at_random(&seed);
    assert_in_range(books.allocations, 3, 16);
}

TEST(a_change_that_lacks_memory_changes_nothing)
{
    for (size_t fail_at = 2; fail_at == 2 || books.allocations >= books.fail_at; fail_at++) {
        assert_false(tear_down(NULL) || set_up(NULL));
        books.fail_at = fail_at;
        uint64_t seed = 2;
        for (int i = 0; i < 100; i++)
            change_at_random(&seed);
    }
}

TEST(ids_keep_their_order_and_the_two_that_name_nothing_are_skipped)
{
    const upk_id given[] = {9, UPK_NONE, 3, 9, UPK_BLOCKER, 5}, kept[] = {9, 3, 5};
    assert_ok(upk_selection_apply(selection, UPK_SELECT_ADD, given, COUNT_OF(given)));
    assert_status(upk_selection_apply(selection, (upk_select)4, kept, 3), UPK_BAD_ENUM);
    assert_status(upk_selection_apply(selection, UPK_SELECT_REPLACE, NULL, 1), UPK_NULL_ARGUMENT);
    assert_int_equal(upk_selection_count(selection), 3);
    assert_memory_equal(upk_selection_ids(selection), kept, sizeof kept);
    assert_false(upk_selection_has(selection, UPK_NONE));
    assert_ok(upk_selection_apply(selection, UPK_SELECT_REPLACE, NULL, 0));
    assert_int_equal(upk_selection_count(selection), 0);
}

TEST(a_million_ids_can_be_added_and_taken_away_one_at_a_time)
{
    const upk_id million = 1000000;
    for (upk_id id = 1; id <= million; id++)
        assert_false(upk_selection_apply(selection, UPK_SELECT_TOGGLE, &id, 1));
    assert_int_equal(upk_selection_count(selection), million);
    for (upk_id id = 2; id <= million; id++)
        assert_false(upk_selection_apply(selection, UPK_SELECT_TOGGLE, &id, 1));
    assert_true(upk_selection_count(selection) == 1 && upk_selection_has(selection, 1));
    assert_in_range(books.allocations, 3, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(random_changes_agree_with_flags_and_soon_allocate_nothing,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_change_that_lacks_memory_changes_nothing, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            ids_keep_their_order_and_the_two_that_name_nothing_are_skipped, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_million_ids_can_be_added_and_taken_away_one_at_a_time,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
