/* The distinct ids in a large area, at close to the speed of reading it. A pixel that *repeats* the
 * one to its left, above or above right has nothing new, so few but the tops of shapes reach the
 * collector. */
#include "patch/area.h"

#include "base/cpu.h"

static UPK_INLINE bool same_id(const uint8_t *a, const uint8_t *b, size_t size)
{
    return size == 4 ? !memcmp(a, b, 4) : !memcmp(a, b, 8);
}

/* Which of up to 32 ids repeat, a bit each. */
static uint32_t find_repeats(const uint8_t *ids, const uint8_t *above, size_t stride, size_t size,
                             int count)
{
    uint32_t repeats = 0;
    for (int i = 0; i < count; i++, ids += stride, above += stride)
        repeats |= (uint32_t)(same_id(ids, above, size) || same_id(ids, ids - stride, size) ||
                              same_id(ids, above + stride, size))
                   << i;
    return repeats;
}

/* The same for 32 ids that are packed. */
typedef uint32_t repeats_kernel(const uint8_t *ids, const uint8_t *above, size_t size);

#ifndef UPK_WASM
static UPK_INLINE uint32_t repeats_portable(const uint8_t *ids, const uint8_t *above, size_t size)
{
    return find_repeats(ids, above, size, size, 32);
}
#else
static UPK_INLINE v128_t same_ids_wasm(const uint8_t *a, const uint8_t *b, size_t size)
{
    return size == 4 ? wasm_i32x4_eq(wasm_v128_load(a), wasm_v128_load(b))
                     : wasm_i64x2_eq(wasm_v128_load(a), wasm_v128_load(b));
}

static UPK_INLINE uint32_t repeats_wasm(const uint8_t *ids, const uint8_t *above, size_t size)
{
    uint32_t repeats = 0;
    for (size_t i = 0; i < 32; i += 16 / size, ids += 16, above += 16) {
        v128_t same = wasm_v128_or(
            wasm_v128_or(same_ids_wasm(ids, above, size), same_ids_wasm(ids, ids - size, size)),
            same_ids_wasm(ids, above + size, size));
        repeats |= (uint32_t)(size == 4 ? wasm_i32x4_bitmask(same) : wasm_i64x2_bitmask(same)) << i;
    }
    return repeats;
}
#endif

#ifdef UPK_AVX2
UPK_AVX2 static UPK_INLINE __m256 same_ids_avx2(const uint8_t *a, const uint8_t *b, size_t size)
{
    __m256i first = _mm256_loadu_si256((const __m256i *)a);
    __m256i second = _mm256_loadu_si256((const __m256i *)b);
    return _mm256_castsi256_ps(size == 4 ? _mm256_cmpeq_epi32(first, second)
                                         : _mm256_cmpeq_epi64(first, second));
}

UPK_AVX2 static UPK_INLINE uint32_t repeats_avx2(const uint8_t *ids, const uint8_t *above,
                                                 size_t size)
{
    uint32_t repeats = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < 32; i += 32 / size, ids += 32, above += 32) {
        __m256 same = _mm256_or_ps(
            _mm256_or_ps(same_ids_avx2(ids, above, size), same_ids_avx2(ids, ids - size, size)),
            same_ids_avx2(ids, above + size, size));
        repeats |= (uint32_t)(size == 4 ? _mm256_movemask_ps(same)
                                        : _mm256_movemask_pd(_mm256_castps_pd(same)))
                   << i;
    }
    return repeats;
}
#endif

/* A row of the region, and the one above it. */
typedef struct id_rows {
    const uint8_t *ids, *above;
    size_t stride, size;
    int width;
} id_rows;

/* A row's first and last pixels each lack a neighbour, and never repeat. */
static UPK_INLINE uint32_t repeats_in_word(repeats_kernel *kernel, id_rows rows, int word)
{
    int first = word == 0, count = UPK_MIN(32, rows.width - 1 - 32 * word) - first;
    size_t start = (size_t)(32 * word + first) * rows.stride;
    const uint8_t *ids = rows.ids + start, *above = rows.above + start;
    if (count < 32 || rows.stride != rows.size)
        return find_repeats(ids, above, rows.stride, rows.size, count) << first;
    return rows.size == 4 ? kernel(ids, above, 4) : kernel(ids, above, 8);
}

/* The pixels of a lasso's word whose three neighbours are in the lasso too. */
static UPK_INLINE uint32_t with_neighbours(const upk_region *lasso, int y, int word)
{
    uint32_t left = upk_region_word(lasso, y, word) << 1;
    uint32_t above = upk_region_word(lasso, y - 1, word), above_right = above >> 1;
    if (word > 0)
        left |= upk_region_word(lasso, y, word - 1) >> 31;
    if ((size_t)word + 1 < lasso->pitch)
        above_right |= upk_region_word(lasso, y - 1, word + 1) << 31;
    return left & above & above_right;
}

static UPK_INLINE void collect_row_with(repeats_kernel *kernel, upk_result *result,
                                        const upk_patch *patch, const upk_region *region, int y)
{
    const upk_region area = *region; /* a copy, which collecting cannot change */
    upk_irect rect = area.rect;
    id_rows rows = {upk_plane_at(patch, &patch->ids, rect.x, y),
                    upk_plane_at(patch, &patch->ids, rect.x, UPK_MAX(y - 1, rect.y)),
                    patch->ids.stride, upk_id_size(patch->encoding), rect.width};
    for (int word = 0; 32 * word < rect.width; word++) {
        uint32_t fresh = upk_region_word(&area, y, word);
        if (fresh && y > rect.y)
            fresh &= ~(repeats_in_word(kernel, rows, word) &
                       (area.bits ? with_neighbours(&area, y, word) : ~0U));
        for (; fresh; fresh &= fresh - 1) {
            int x = rect.x + 32 * word + upk_lowest_bit(fresh);
            upk_collect(result, &(upk_candidate){.id = upk_plane_id(patch, x, y), .pixel = {x, y}});
        }
    }
}

#ifdef UPK_WASM
static void collect_row_wasm(upk_result *result, const upk_patch *patch, const upk_region *region,
                             int y)
{
    collect_row_with(repeats_wasm, result, patch, region, y);
}
#else
static void collect_row_portable(upk_result *result, const upk_patch *patch,
                                 const upk_region *region, int y)
{
    collect_row_with(repeats_portable, result, patch, region, y);
}
#endif

#ifdef UPK_AVX2
UPK_AVX2 static void collect_row_avx2(upk_result *result, const upk_patch *patch,
                                      const upk_region *region, int y)
{
    collect_row_with(repeats_avx2, result, patch, region, y);
}
#endif

void upk_collect_area(upk_result *result, const upk_patch *patch, const upk_region *region)
{
    for (int y = region->rect.y; y < region->rect.y + region->rect.height; y++)
        UPK_KERNEL_OR_WASM(collect_row)(result, patch, region, y);
}
