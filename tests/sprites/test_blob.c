#include "tests/sprites/seal.h"
#include "tests/support/check.h"

#include <stdio.h>

/* masks-v1.blob was saved by the first version from these pictures. It must never be saved again.
 */
static const upk_ivec2 frozen_sizes[] = {{21, 30}, {3, 2}, {300, 22}, {21, 30}, {9, 9}};

static bool frozen_pixel(upk_mask mask, int x, int y)
{
    if (mask == 2)
        return false;
    if (mask == 3)
        return x > 10 && y > 2 && (x + y) / 37 % 2;
    return mask == 5 || (x - 11) * (x - 11) + (y - 17) * (y - 17) < 70;
}

static upk_mask add_frozen(upk_masks *masks, upk_mask number)
{
    static uint8_t alpha[300 * 30];
    upk_ivec2 size = frozen_sizes[number - 1];
    for (int i = 0; i < size.x * size.y; i++)
        alpha[i] = frozen_pixel(number, i % size.x, i / size.x);
    upk_mask mask;
    assert_ok(
        upk_masks_add(masks, &(upk_mask_desc){alpha, size.x, size.y, 0, UPK_FORMAT_ALPHA}, &mask));
    return mask;
}

static void assert_frozen(const upk_masks *masks, upk_mask mask, upk_mask number)
{
    upk_ivec2 size;
    assert_ok(upk_masks_size(masks, mask, &size.x, &size.y));
    assert_memory_equal(&size, &frozen_sizes[number - 1], sizeof size);
    for (int y = 0; y < size.y; y++)
        for (int x = 0; x < size.x; x++)
            assert_int_equal(upk_masks_test(masks, mask, x, y), frozen_pixel(number, x, y));
}

typedef struct blob {
    uint8_t bytes[1024];
    size_t size;
} blob;

static blob read_frozen(void)
{
    blob frozen = {0};
    FILE *file = fopen(FROZEN_BLOB, "rb");
    assert_non_null(file);
    frozen.size = fread(frozen.bytes, 1, sizeof frozen.bytes, file);
    fclose(file);
    return frozen;
}

/* From memory of just its size, so that a sanitizer sees any overrun. */
static upk_status load(const blob *from, upk_masks **masks)
{
    uint8_t *copy = malloc(from->size + !from->size);
    assert_non_null(copy);
    upk_status status =
        upk_masks_load(NULL, memcpy(copy, from->bytes, from->size), from->size, masks);
    free(copy);
    assert_int_equal(*masks == NULL, status != UPK_OK);
    return status;
}

TEST(a_blob_of_the_first_version_loads_with_the_right_pixels)
{
    blob frozen = read_frozen();
    upk_masks *masks;
    assert_ok(load(&frozen, &masks));
    assert_int_equal(upk_masks_count(masks), COUNT_OF(frozen_sizes));
    for (upk_mask mask = 1; mask <= COUNT_OF(frozen_sizes); mask++)
        assert_frozen(masks, mask, mask);
    upk_masks_destroy(masks);
}

TEST(equal_pictures_save_as_equal_bytes)
{
    blob frozen = read_frozen(), saved;
    upk_masks *masks;
    assert_ok(upk_masks_create(NULL, &masks));
    for (upk_mask mask = 1; mask <= COUNT_OF(frozen_sizes); mask++)
        add_frozen(masks, mask);
    assert_status(upk_masks_save(masks, saved.bytes, 100, &saved.size), UPK_NO_ROOM_FOR_BLOB);
    assert_ok(upk_masks_save(masks, saved.bytes, saved.size, &saved.size));
    assert_int_equal(saved.size, frozen.size);
    assert_memory_equal(saved.bytes, frozen.bytes, frozen.size);
    upk_masks_destroy(masks);
}

TEST(a_loaded_set_grows_and_shares_as_before)
{
    blob frozen = read_frozen();
    upk_masks *masks;
    assert_ok(load(&frozen, &masks));
    assert_frozen(masks, add_frozen(masks, 3), 3);
    size_t size;
    assert_ok(upk_masks_save(masks, NULL, 0, &size));
    assert_int_equal(size, frozen.size + 4);
    upk_masks_destroy(masks);
}

TEST(an_empty_set_saves_and_loads)
{
    blob empty;
    upk_masks *masks;
    assert_ok(upk_masks_create(NULL, &masks));
    assert_ok(upk_masks_save(masks, empty.bytes, sizeof empty.bytes, &empty.size));
    upk_masks_destroy(masks);
    assert_ok(load(&empty, &masks));
    assert_int_equal(add_frozen(masks, 3), 1);
    upk_masks_destroy(masks);
}

TEST(a_blob_cut_anywhere_is_called_cut_off)
{
    upk_masks *masks;
    for (blob cut = read_frozen(); cut.size--;)
        assert_status(load(&cut, &masks), UPK_TRUNCATED_BLOB);
}

TEST(any_flipped_bit_or_added_byte_is_called_damage)
{
    blob damaged = read_frozen();
    upk_masks *masks;
    for (size_t bit = 0; bit < 8 * damaged.size; bit++) {
        damaged.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_status(load(&damaged, &masks), bit < 32 ? UPK_NOT_A_BLOB : UPK_DAMAGED_BLOB);
        damaged.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    damaged.size++;
    assert_status(load(&damaged, &masks), UPK_DAMAGED_BLOB);
}

TEST(a_later_version_is_called_newer)
{
    blob newer = read_frozen();
    upk_masks *masks;
    put_word(newer.bytes + 4, 2);
    seal_blob(newer.bytes, newer.size);
    assert_status(load(&newer, &masks), UPK_NEWER_BLOB);
}

TEST(records_are_checked_even_when_the_checksums_are_right)
{
    enum {
        COUNT = 20,
        STARTS = 24,
        RECORD = STARTS + 4 * COUNT_OF(frozen_sizes)
    };
    blob frozen = read_frozen();
    size_t wide_record = RECORD + frozen.bytes[STARTS + 8];
    const struct {
        size_t at;
        uint8_t value;
    } faults[] = {
        {COUNT, 4},         {COUNT + 3, 64},         {STARTS + 4, 0},       {STARTS + 12, 1},
        {STARTS + 19, 1},   {RECORD + 1, 0},         {RECORD + 2, 20},      {RECORD + 5, 255},
        {RECORD + 6, 0xFF}, {wide_record + 2, 0x90}, {wide_record + 13, 99}};
    upk_masks *masks;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        blob faulty = frozen;
        faulty.bytes[faults[i].at] = faults[i].value;
        seal_blob(faulty.bytes, faulty.size);
        assert_status(load(&faulty, &masks), UPK_DAMAGED_BLOB);
    }
    while (frozen.size-- > BLOB_HEADER_SIZE) {
        seal_blob(frozen.bytes, frozen.size);
        assert_status(load(&frozen, &masks), UPK_DAMAGED_BLOB);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blob_of_the_first_version_loads_with_the_right_pixels),
        cmocka_unit_test(equal_pictures_save_as_equal_bytes),
        cmocka_unit_test(a_loaded_set_grows_and_shares_as_before),
        cmocka_unit_test(an_empty_set_saves_and_loads),
        cmocka_unit_test(a_blob_cut_anywhere_is_called_cut_off),
        cmocka_unit_test(any_flipped_bit_or_added_byte_is_called_damage),
        cmocka_unit_test(a_later_version_is_called_newer),
        cmocka_unit_test(records_are_checked_even_when_the_checksums_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
