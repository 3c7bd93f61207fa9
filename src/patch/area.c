/* The distinct ids in a large area, at close to the speed of reading it. A pixel that equals the
 * one to its left or the one above has nothing new, so only the upper left corners of shapes reach
 * the collector. */
#include "patch/area.h"

#include "base/cpu.h"

/* Which of `count` ids, up to 32, are the same in two runs of pixels: a bit each. */
static uint32_t equal_ids_portable(const uint8_t *a, const uint8_t *b, size_t stride, size_t size,
                                   int count)
{
    uint32_t equal = 0;
    for (int i = 0; i < count; i++, a += stride, b += stride)
        equal |= (uint32_t)(size == 4 ? !memcmp(a, b, 4) : !memcmp(a, b, 8)) << i;
    return equal;
}

#ifdef UPK_AVX2
UPK_AVX2 static inline __m256 equal_words_8(const uint8_t *a, const uint8_t *b)
{
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_loadu_si256((const __m256i *)a),
                                                  _mm256_loadu_si256((const __m256i *)b)));
}

UPK_AVX2 static inline __m256d equal_pairs_4(const uint8_t *a, const uint8_t *b)
{
    return _mm256_castsi256_pd(_mm256_cmpeq_epi64(_mm256_loadu_si256((const __m256i *)a),
                                                  _mm256_loadu_si256((const __m256i *)b)));
}

UPK_AVX2 static uint32_t equal_ids_avx2(const uint8_t *a, const uint8_t *b, size_t stride,
                                        size_t size, int count)
{
    if (count < 32 || stride != size)
        return equal_ids_portable(a, b, stride, size, count);
    uint32_t equal = 0;
    if (size == 4) {
        for (size_t i = 0; i < 32; i += 8)
            equal |= (uint32_t)_mm256_movemask_ps(equal_words_8(a + 4 * i, b + 4 * i)) << i;
    } else {
        for (size_t i = 0; i < 32; i += 4)
            equal |= (uint32_t)_mm256_movemask_pd(equal_pairs_4(a + 8 * i, b + 8 * i)) << i;
    }
    return equal;
}
#endif

#ifdef UPK_WASM
static uint32_t equal_ids_wasm(const uint8_t *a, const uint8_t *b, size_t stride, size_t size,
                               int count)
{
    uint32_t equal = 0;
    if (count < 32 || stride != size)
        return equal_ids_portable(a, b, stride, size, count);
    for (size_t i = 0; size == 4 && i < 32; i += 4)
        equal |= (uint32_t)wasm_i32x4_bitmask(
                     wasm_i32x4_eq(wasm_v128_load(a + 4 * i), wasm_v128_load(b + 4 * i)))
                 << i;
    for (size_t i = 0; size == 8 && i < 32; i += 2)
        equal |= (uint32_t)wasm_i64x2_bitmask(
                     wasm_i64x2_eq(wasm_v128_load(a + 8 * i), wasm_v128_load(b + 8 * i)))
                 << i;
    return equal;
}
#endif

/* Of the region's pixels in one word of a row, those that are unlike both neighbours. */
static uint32_t find_corners(const upk_patch *patch, const upk_region *region, int y, int word)
{
    uint32_t held = upk_region_word(region, y, word), corners = held;
    int x = region->rect.x + 32 * word, count = UPK_MIN(32, region->rect.width - 32 * word);
    size_t stride = patch->ids.stride, size = upk_id_size(patch->encoding);
    const uint8_t *ids = upk_plane_at(patch, &patch->ids, x, y);

    if (corners && y > region->rect.y) {
        const uint8_t *above = upk_plane_at(patch, &patch->ids, x, y - 1);
        corners &= ~(UPK_KERNEL_OR_WASM(equal_ids)(ids, above, stride, size, count) &
                     upk_region_word(region, y - 1, word));
    }
    if (corners && word == 0) {
        corners &= ~((equal_ids_portable(ids + stride, ids, stride, size, count - 1) & held) << 1);
    } else if (corners) {
        uint32_t held_left = held << 1 | upk_region_word(region, y, word - 1) >> 31;
        corners &=
            ~(UPK_KERNEL_OR_WASM(equal_ids)(ids, ids - stride, stride, size, count) & held_left);
    }
    return corners;
}

void upk_collect_area(upk_result *result, const upk_patch *patch, const upk_region *region)
{
    upk_irect rect = region->rect;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int word = 0; 32 * word < rect.width; word++) {
            for (uint32_t left = find_corners(patch, region, y, word); left; left &= left - 1) {
                int x = rect.x + 32 * word + upk_lowest_bit(left);
                upk_collect(result,
                            &(upk_candidate){.id = upk_plane_id(patch, x, y), .pixel = {x, y}});
            }
        }
    }
}
