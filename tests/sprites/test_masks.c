#include "tests/support/check.h"

static upk_masks *masks;

static int set_up(void **state)
{
    (void)state;
    return (int)upk_masks_create(NULL, &masks);
}

static int tear_down(void **state)
{
    (void)state;
    upk_masks_destroy(masks);
    return 0;
}

static upk_mask add(upk_mask_desc desc)
{
    upk_mask mask;
    assert_ok(upk_masks_add(masks, &desc, &mask));
    return mask;
}

/* The mask's rows, with # for a pixel that counts and a space after each row but the last. */
static const char *text_of(upk_mask_desc desc)
{
    static char text[256];
    upk_mask mask = add(desc);
    int width, height, length = 0;
    assert_ok(upk_masks_size(masks, mask, &width, &height));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            text[length++] = upk_masks_test(masks, mask, x, y) ? '#' : '.';
        text[length++] = y + 1 < height ? ' ' : 0;
    }
    return text;
}

/* Blots within a random box, so that there are empty, full and mixed tiles. */
static uint8_t *make_blots(uint64_t *seed, int width, int height)
{
    uint8_t *alpha = test_calloc((size_t)width, (size_t)height);
    int left = random_below(seed, width), top = random_below(seed, height) / 2;
    float size = random_between(seed, 0.5F, 12);
    for (int y = top; y < height; y++)
        for (int x = left / 2; x <= (width + left) / 2 && x < width; x++)
            alpha[y * width + x] = (sin(x / (double)size) + sin(y / (size + 1.0)) > 0) !=
                                   (random_below(seed, 200) == 0);
    return alpha;
}

static void check_blots(uint64_t seed, int width, int height)
{
    uint8_t *alpha = make_blots(&seed, width, height);
    upk_mask mask = add((upk_mask_desc){alpha, width, height, .format = UPK_FORMAT_ALPHA});
    size_t wrong = 0;
    for (int y = -5; y < height + 5; y++)
        for (int x = -5; x < width + 5; x++)
            wrong += upk_masks_test(masks, mask, x, y) !=
                     (x >= 0 && y >= 0 && x < width && y < height && alpha[y * width + x]);
    assert_int_equal(wrong, 0);
    assert_false(upk_masks_test(masks, mask, INT32_MIN, INT32_MAX));
    test_free(alpha);
}

TEST(a_mask_of_any_size_has_just_its_pictures_pixels)
{
    uint64_t seed = 1;
    for (uint64_t i = 0; i < 200; i++) {
        int width = 1 + random_below(&seed, 90);
        check_blots(i, width, 1 + random_below(&seed, 90));
    }
    check_blots(1, 255, 255);
    check_blots(2, 256, 255);
    check_blots(3, 4096, 1500);
    check_blots(4, UPK_MAX_MASK_SIZE, 5);
    check_blots(5, 5, UPK_MAX_MASK_SIZE);
    assert_string_equal(text_of((upk_mask_desc){"\0\0", 1, 2, .format = UPK_FORMAT_ALPHA}), ". .");
}

TEST(only_alpha_above_the_cutoff_counts)
{
    static const uint8_t alpha[] = {0, 1, 51, 52, 229, 230, 255};
    upk_mask_desc desc = {alpha, 7, 1, .format = UPK_FORMAT_ALPHA};
    assert_string_equal(text_of(desc), ".######");
    desc.cutoff = 0.2F;
    assert_string_equal(text_of(desc), "...####");
    desc.cutoff = 0.9F;
    assert_string_equal(text_of(desc), ".....##");
    desc.cutoff = nextafterf(1, 0);
    assert_string_equal(text_of(desc), "......#");
}

TEST(each_format_reads_its_alpha_and_its_key)
{
    static const uint8_t four[] = {1, 2, 3, 255, 3, 2, 1, 255, 9, 9, 9, 0};
    static const uint8_t three[] = {1, 2, 3, 3, 2, 1}, indices[] = {2, 1, 0};
    assert_string_equal(text_of((upk_mask_desc){four, 3, 1}), "##.");
    assert_string_equal(text_of((upk_mask_desc){four, 3, 1, .keyed = true, 0x010203}), ".#.");
    assert_string_equal(
        text_of((upk_mask_desc){four, 3, 1, 0, UPK_FORMAT_BGRA, .keyed = true, 0x010203}), "#..");
    assert_string_equal(text_of((upk_mask_desc){three, 2, 1, 0, UPK_FORMAT_RGB}), "##");
    assert_string_equal(
        text_of((upk_mask_desc){three, 2, 1, 0, UPK_FORMAT_RGB, .keyed = true, 0x010203}), ".#");
    assert_string_equal(
        text_of((upk_mask_desc){three, 2, 1, 0, UPK_FORMAT_BGR, .keyed = true, 0x010203}), "#.");
    assert_string_equal(text_of((upk_mask_desc){indices, 3, 1, 0, UPK_FORMAT_PALETTED, four, 3}),
                        ".##");
    assert_string_equal(
        text_of((upk_mask_desc){indices, 3, 1, 0, UPK_FORMAT_PALETTED, .keyed = true, 1}), "#.#");
}

TEST(rows_may_be_padded_or_bottom_up)
{
    static const uint8_t alpha[] = {1, 0, 9, 1, 1, 9, 0, 0};
    assert_string_equal(text_of((upk_mask_desc){alpha, 2, 3, 3, UPK_FORMAT_ALPHA}), "#. ## ..");
    assert_string_equal(text_of((upk_mask_desc){alpha + 6, 2, 3, -3, UPK_FORMAT_ALPHA}),
                        ".. ## #.");
}

TEST(a_frame_never_takes_in_its_neighbours)
{
    uint8_t atlas[48][48];
    memset(atlas, 255, sizeof atlas);
    upk_mask mask =
        add((upk_mask_desc){atlas, 48, 48, .format = UPK_FORMAT_ALPHA, .frame = {15, 15, 17, 17}});
    for (int y = -8; y < 24; y++)
        for (int x = -8; x < 24; x++)
            assert_int_equal(upk_masks_test(masks, mask, x, y),
                             x >= 0 && y >= 0 && x < 17 && y < 17);
}

TEST(a_trimmed_and_rotated_frame_is_put_back_as_it_was_drawn)
{
    static const uint8_t atlas[] = {9, 9, 9, 9, /**/ 9, 1, 0, 1, /**/ 9, 0, 0, 1};
    upk_mask_desc desc = {atlas, 4, 3, .format = UPK_FORMAT_ALPHA, .frame = {1, 1, 3, 2}};
    assert_string_equal(text_of(desc), "#.# ..#");
    desc.rotated = true;
    assert_string_equal(text_of(desc), "## .. #.");
    desc.trim.x = 2;
    desc.trim.y = 1;
    desc.trim.width = desc.trim.height = 5;
    assert_string_equal(text_of(desc), "..... ..##. ..... ..#.. .....");
}

static size_t blob_size(void)
{
    size_t size;
    assert_ok(upk_masks_save(masks, NULL, 0, &size));
    return size;
}

TEST(an_equal_mask_gets_a_number_of_its_own_and_four_bytes)
{
    for (uint64_t i = 0; i < 100; i++)
        check_blots(i, 30, 30);
    size_t size = blob_size();
    for (uint64_t i = 0; i < 100; i++)
        check_blots(i, 30, 30);
    assert_int_equal(upk_masks_count(masks), 200);
    assert_int_equal(blob_size(), size + 400);
}

static void assert_refused(upk_mask_desc desc, upk_status wanted)
{
    static const uint8_t pixels[64] = {0, 5};
    upk_mask mask = 1;
    desc.pixels = pixels;
    assert_status(upk_masks_add(masks, &desc, &mask), wanted);
    assert_int_equal(mask, 0);
    assert_int_equal(upk_masks_count(masks), 0);
}

TEST(each_fault_in_a_descriptor_is_named)
{
    static const uint8_t palette[8] = {0};
    assert_refused((upk_mask_desc){0, 0, 4}, UPK_BAD_MASK_SIZE);
    assert_refused((upk_mask_desc){0, 4, -1}, UPK_BAD_MASK_SIZE);
    assert_refused((upk_mask_desc){0, UPK_MAX_MASK_SIZE + 1, 1}, UPK_BAD_MASK_SIZE);
    assert_refused((upk_mask_desc){0, 4, 4, 15}, UPK_BAD_STRIDE);
    assert_refused((upk_mask_desc){0, 4, 4, -15}, UPK_BAD_STRIDE);
    assert_refused((upk_mask_desc){0, 4, 4, 0, UPK_FORMAT_PALETTED + 1}, UPK_BAD_ENUM);
    assert_refused((upk_mask_desc){0, 4, 4, .cutoff = 1}, UPK_BAD_CUTOFF);
    assert_refused((upk_mask_desc){0, 4, 4, .cutoff = NAN}, UPK_BAD_CUTOFF);
    assert_refused((upk_mask_desc){0, 4, 4, 0, UPK_FORMAT_PALETTED, palette, 0}, UPK_BAD_PALETTE);
    assert_refused((upk_mask_desc){0, 4, 4, 0, UPK_FORMAT_PALETTED, palette, 2}, UPK_BAD_PALETTE);
    assert_refused((upk_mask_desc){0, 4, 4, .keyed = true, 0xFFFF00FF}, UPK_BAD_KEY);
    assert_refused((upk_mask_desc){0, 4, 4, 0, UPK_FORMAT_ALPHA, .keyed = true}, UPK_BAD_KEY);
    assert_refused((upk_mask_desc){0, 4, 4, .frame = {1, 0, 4, 4}}, UPK_BAD_ATLAS_FRAME);
    assert_refused((upk_mask_desc){0, 4, 4, .frame = {0, -1, 2, 2}}, UPK_BAD_ATLAS_FRAME);
    assert_refused((upk_mask_desc){0, 4, 4, .frame = {1, 1, 0, 0}}, UPK_BAD_ATLAS_FRAME);
    assert_refused((upk_mask_desc){0, 4, 4, .frame = {INT32_MAX, 0, 2, 2}}, UPK_BAD_ATLAS_FRAME);
    assert_refused((upk_mask_desc){0, 4, 4, .trim = {1, 0, 4, 4}}, UPK_BAD_TRIM);
    assert_refused((upk_mask_desc){0, 4, 2, .rotated = true, {0, 0, 4, 2}}, UPK_BAD_TRIM);
    assert_status(upk_masks_add(masks, &(upk_mask_desc){0, 4, 4}, &(upk_mask){0}),
                  UPK_NULL_ARGUMENT);
}

TEST(an_unknown_mask_has_no_size_and_no_pixels)
{
    int width, height;
    add((upk_mask_desc){"#", 1, 1, .format = UPK_FORMAT_ALPHA});
    for (upk_mask mask = 0; mask < 3; mask++) {
        assert_status(upk_masks_size(masks, mask, &width, &height),
                      mask == 1 ? UPK_OK : UPK_UNKNOWN_MASK);
        assert_int_equal(upk_masks_test(masks, mask, 0, 0), mask == 1);
    }
}

/* Adds one-row pictures that spell their own numbers, then goes through a blob. */
static upk_status grow_and_reload(const upk_allocator *allocator, upk_masks **set)
{
    upk_status status = *set ? UPK_OK : upk_masks_create(allocator, set);
    for (uint32_t next; !status && (next = upk_masks_count(*set) + 1) <= 40;) {
        uint8_t alpha[8];
        for (int x = 0; x < 8; x++)
            alpha[x] = next >> x & 1;
        status =
            upk_masks_add(*set, &(upk_mask_desc){alpha, 8, 1, 0, UPK_FORMAT_ALPHA}, &(upk_mask){0});
    }
    uint8_t blob[1024];
    size_t size;
    upk_masks *loaded = NULL;
    if (!status)
        status = upk_masks_save(*set, blob, sizeof blob, &size);
    if (!status)
        status = upk_masks_load(allocator, blob, size, &loaded);
    for (uint32_t i = 0; !status && i < 40 * 8; i++)
        assert_int_equal(upk_masks_test(loaded, i / 8 + 1, (int)i % 8, 0),
                         (i / 8 + 1) >> i % 8 & 1);
    upk_masks_destroy(loaded);
    return status;
}

TEST(each_allocation_may_fail_and_the_set_goes_on_working)
{
    ledger books = {0};
    upk_status status;
    do {
        books = (ledger){.fail_at = books.fail_at + 1};
        upk_allocator allocator = ledger_allocator(&books);
        upk_masks *set = NULL;
        status = grow_and_reload(&allocator, &set);
        assert_status(status, books.allocations < books.fail_at ? UPK_OK : UPK_NO_MEMORY);
        books.fail_at *= status != UPK_OK;
        assert_ok(grow_and_reload(&allocator, &set));
        upk_masks_destroy(set);
        assert_int_equal(books.bytes, 0);
    } while (status);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_mask_of_any_size_has_just_its_pictures_pixels, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(only_alpha_above_the_cutoff_counts, set_up, tear_down),
        cmocka_unit_test_setup_teardown(each_format_reads_its_alpha_and_its_key, set_up, tear_down),
        cmocka_unit_test_setup_teardown(rows_may_be_padded_or_bottom_up, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_frame_never_takes_in_its_neighbours, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_trimmed_and_rotated_frame_is_put_back_as_it_was_drawn,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_equal_mask_gets_a_number_of_its_own_and_four_bytes,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(each_fault_in_a_descriptor_is_named, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_unknown_mask_has_no_size_and_no_pixels, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(each_allocation_may_fail_and_the_set_goes_on_working,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
