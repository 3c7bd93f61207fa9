/* The instance tree by itself, and the validator that debug builds rely on. */
#include "tree/dynamic.h"

#include "tests/support/check.h"

enum {
    ITEMS = 700
};

static upk_box boxes[ITEMS];
static uint32_t places[ITEMS];

static upk_box box_of(const void *context, uint32_t item)
{
    return ((const upk_box *)context)[item];
}

static const upk_dynamic_items source = {box_of, boxes, places};

/* Sizes and distances are spread over many powers of ten. */
static upk_box random_box(uint64_t *seed)
{
    double out = pow(10, random_below(seed, 9)), size = pow(10, random_below(seed, 7) - 4);
    return upk_box_around(
        (upk_vec3){out * random_between(seed, -1, 1), out, random_between(seed, -9, 9)},
        (upk_vec3){size, size * random_below(seed, 2), 0.01});
}

TEST(the_tree_stays_valid_among_wild_boxes_and_the_validator_sees_each_kind_of_damage)
{
    ledger books = {0};
    upk_allocator allocator = ledger_allocator(&books);
    upk_dynamic_tree tree = {0};
    uint64_t seed = 1;
    for (uint32_t turn = 0; turn < 4 * ITEMS; turn++) {
        uint32_t item = turn % ITEMS;
        if (turn >= ITEMS)
            upk_dynamic_remove(&tree, &source, item);
        boxes[item] = random_box(&seed);
        assert_true(upk_dynamic_insert(&tree, &allocator, &source, &item, 1) > 0);
        assert_true(upk_dynamic_is_valid(&tree, &source));
    }

    uint32_t *counts[] = {&places[5], &tree.nodes.at->items, &tree.free_count,
                          &tree.nodes.at[places[5] / UPK_TREE_WIDTH].place};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        ++*counts[i];
        assert_false(upk_dynamic_is_valid(&tree, &source));
        --*counts[i];
    }
    boxes[9].high[2] += 1e9;
    assert_false(upk_dynamic_is_valid(&tree, &source));
    upk_dynamic_free(&tree, &allocator);
    assert_int_equal(books.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(
        the_tree_stays_valid_among_wild_boxes_and_the_validator_sees_each_kind_of_damage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
