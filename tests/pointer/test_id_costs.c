/* No choice of ids makes a selection or an answer slow. */
#include "tests/support/check.h"
#include "tests/support/work.h"

enum {
    MANY = 1 << 14
};

static upk_id ids[MANY];

static void fill_ids(uint64_t stride)
{
    for (uint64_t i = 0; i < MANY; i++)
        ids[i] = 1 + i * stride;
}

static void assert_cheap_to_select(upk_selection *selection, uint64_t stride)
{
    fill_ids(stride);
    take_steps();
    assert_ok(upk_selection_apply(selection, UPK_SELECT_REPLACE, ids, MANY));
    assert_int_equal(upk_selection_count(selection), MANY);
    assert_ok(upk_selection_apply(selection, UPK_SELECT_SUBTRACT, ids, MANY));
    assert_int_equal(upk_selection_count(selection), 0);
    assert_in_range(take_steps(), MANY, 12 * MANY);
}

TEST(ids_at_any_stride_take_a_few_probes_each)
{
    upk_selection *selection;
    assert_ok(upk_selection_create(NULL, &selection));
    /* Among these are multiples of 2^32, and pairs whose model and instance are equal. */
    for (int bit = 0; bit <= 50; bit++) {
        assert_cheap_to_select(selection, (uint64_t)1 << bit);
        assert_cheap_to_select(selection, ((uint64_t)1 << bit) + 1);
    }
    /* Fibonacci numbers are the worst for a hash that multiplies by the golden ratio. */
    for (uint64_t stride = 2, last = 1; stride < (uint64_t)1 << 50; last = stride - last) {
        assert_cheap_to_select(selection, stride);
        stride += last;
    }
    upk_selection_destroy(selection);
}

TEST(a_click_after_a_huge_selection_clears_no_table)
{
    upk_selection *selection;
    assert_ok(upk_selection_create(NULL, &selection));
    fill_ids(1);
    assert_ok(upk_selection_apply(selection, UPK_SELECT_REPLACE, ids, MANY));
    take_steps();
    assert_ok(upk_selection_apply(selection, UPK_SELECT_REPLACE, ids, 1));
    assert_in_range(take_steps(), 0, 8);
    assert_true(upk_selection_has(selection, ids[0]));
    assert_false(upk_selection_has(selection, ids[1]));
    upk_selection_destroy(selection);
}

TEST(a_point_after_a_huge_box_clears_no_table)
{
    upk_result *result;
    assert_ok(upk_result_create(NULL, &result));
    fill_ids(75025);
    upk_patch patch = {{0, 0, 128, MANY / 128}, .ids = {ids}};
    upk_view view = {128, MANY / 128};
    take_work();
    assert_ok(
        upk_patch_pick(&patch, &view, &(upk_query){UPK_SHAPE_RECT, .to = {128, 128}}, result));
    assert_int_equal(upk_result_count(result), MANY);
    assert_in_range(take_work().items, MANY, 16 * MANY);

    assert_ok(upk_patch_pick(&patch, &view, &(upk_query){.at = {5.5, 0.5}}, result));
    assert_ids(result, ids[5]);
    assert_in_range(take_work().items, 0, 8);
    upk_result_destroy(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_at_any_stride_take_a_few_probes_each),
        cmocka_unit_test(a_click_after_a_huge_selection_clears_no_table),
        cmocka_unit_test(a_point_after_a_huge_box_clears_no_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
