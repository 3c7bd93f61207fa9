#include "sprites/scan.h"

#include "base/cpu.h"

#include <string.h>

static uint32_t bits_of_size(float size)
{
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    return bits & INT32_MAX;
}

static double size_of_bits(uint32_t bits)
{
    float size;
    memcpy(&size, &bits, sizeof size);
    return UPK_MAX(1e-30, UPK_MIN(size, 1e30));
}

/* A float's bits are nearly its logarithm, so their mean is one that a backdrop hardly moves. */
upk_vec2 upk_typical_size(const upk_box_group *groups, size_t count)
{
    enum {
        SAMPLES = 64
    };
    uint32_t width = 0, height = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        upk_extent box = upk_box_of_slot(groups, (size_t)((uint64_t)upk_hash(i) * count >> 32));
        width += bits_of_size(box.right - box.left) / SAMPLES;
        height += bits_of_size(box.bottom - box.top) / SAMPLES;
    }
    return (upk_vec2){size_of_bits(width), size_of_bits(height)};
}

/* The portable kernels have no branches and fixed counts, so that compilers vectorise them. */

/* A table, as few vector units can shift each lane by another count. */
static const uint32_t bit_of_lane[UPK_LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

static uint32_t scan_group_portable(const upk_box_group *group, const upk_extent *reach)
{
    uint32_t meeting = 0;
    for (size_t lane = 0; lane < UPK_LANES; lane++)
        meeting |= bit_of_lane[lane] &
                   (0 - (uint32_t)upk_extent_meet(upk_box_group_get(group, lane), *reach));
    return meeting;
}

upk_rect upk_array_rect(const upk_sprite_array *array, size_t index)
{
    const char *bounds = (const char *)array->bounds + index * array->stride;
    upk_rect rect;
    int whole[4];
    if (!array->integers) {
        memcpy(&rect, bounds, sizeof rect);
        return rect;
    }
    memcpy(whole, bounds, sizeof whole);
    return (upk_rect){(float)whole[0], (float)whole[1], (float)whole[2], (float)whole[3]};
}

static inline bool rect_is_far(upk_rect rect, upk_extent reach)
{
    return (rect.width > 0) & (rect.height > 0) &
           ((rect.x > reach.right) | (rect.y > reach.bottom) | (rect.x + rect.width < reach.left) |
            (rect.y + rect.height < reach.top));
}

static uint64_t scan_array_portable(const upk_sprite_array *array, size_t first, size_t count,
                                    const upk_extent *reach)
{
    uint64_t meeting = 0;
    size_t done = 0;
    for (; done + UPK_LANES <= count; done += UPK_LANES) {
        upk_rect rects[UPK_LANES];
        for (size_t lane = 0; lane < UPK_LANES; lane++)
            rects[lane] = upk_array_rect(array, first + done + lane);
        uint32_t lanes = 0;
        for (size_t lane = 0; lane < UPK_LANES; lane++)
            lanes |= bit_of_lane[lane] & ((uint32_t)rect_is_far(rects[lane], *reach) - 1);
        meeting |= (uint64_t)lanes << done;
    }
    for (; done < count; done++)
        meeting |= (uint64_t)!rect_is_far(upk_array_rect(array, first + done), *reach) << done;
    return meeting;
}

#ifdef UPK_AVX2
UPK_AVX2 static inline __m256 sides_meet_8(const float *starts, const float *ends, float low,
                                           float high)
{
    return _mm256_and_ps(_mm256_cmp_ps(_mm256_set1_ps(high), _mm256_loadu_ps(starts), _CMP_GE_OQ),
                         _mm256_cmp_ps(_mm256_set1_ps(low), _mm256_loadu_ps(ends), _CMP_LE_OQ));
}

UPK_AVX2 static inline uint32_t boxes_meet_8(const upk_box_group *group, int lane,
                                             const upk_extent *reach)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_and_ps(
        sides_meet_8(group->left + lane, group->right + lane, reach->left, reach->right),
        sides_meet_8(group->top + lane, group->bottom + lane, reach->top, reach->bottom)));
}

UPK_AVX2 static uint32_t scan_group_avx2(const upk_box_group *group, const upk_extent *reach)
{
    return boxes_meet_8(group, 0, reach) | boxes_meet_8(group, 8, reach) << 8;
}

UPK_AVX2 static inline __m256 sides_are_far_8(__m256 start, __m256 size, float low, float high)
{
    return _mm256_or_ps(_mm256_cmp_ps(start, _mm256_set1_ps(high), _CMP_GT_OQ),
                        _mm256_cmp_ps(_mm256_add_ps(start, size), _mm256_set1_ps(low), _CMP_LT_OQ));
}

UPK_AVX2 static uint64_t scan_array_avx2(const upk_sprite_array *array, size_t first, size_t count,
                                         const upk_extent *reach)
{
    if (count < UPK_SCAN_STEP)
        return scan_array_portable(array, first, count, reach);
    uint64_t distant = 0;
    for (size_t i = 0; i < UPK_SCAN_STEP; i += 8) {
        __m256 rect[4];
        upk_load_fields((const char *)array->bounds + (first + i) * array->stride, array->stride,
                        rect);
        for (int field = 0; array->integers && field < 4; field++)
            rect[field] = _mm256_cvtepi32_ps(_mm256_castps_si256(rect[field]));
        __m256 sized = _mm256_and_ps(_mm256_cmp_ps(rect[2], _mm256_setzero_ps(), _CMP_GT_OQ),
                                     _mm256_cmp_ps(rect[3], _mm256_setzero_ps(), _CMP_GT_OQ));
        __m256 apart = _mm256_or_ps(sides_are_far_8(rect[0], rect[2], reach->left, reach->right),
                                    sides_are_far_8(rect[1], rect[3], reach->top, reach->bottom));
        distant |= (uint64_t)_mm256_movemask_ps(_mm256_and_ps(sized, apart)) << i;
    }
    return ~distant;
}
#endif

#ifdef UPK_WASM
static inline v128_t sides_are_far_4(v128_t start, v128_t size, float low, float high)
{
    return wasm_v128_or(wasm_f32x4_gt(start, wasm_f32x4_splat(high)),
                        wasm_f32x4_lt(wasm_f32x4_add(start, size), wasm_f32x4_splat(low)));
}

static uint64_t scan_array_wasm(const upk_sprite_array *array, size_t first, size_t count,
                                const upk_extent *reach)
{
    if (count < UPK_SCAN_STEP)
        return scan_array_portable(array, first, count, reach);
    uint64_t distant = 0;
    for (size_t i = 0; i < UPK_SCAN_STEP; i += 4) {
        v128_t rect[4], zero = wasm_f32x4_splat(0);
        upk_load_fields((const char *)array->bounds + (first + i) * array->stride, array->stride,
                        rect);
        for (int field = 0; array->integers && field < 4; field++)
            rect[field] = wasm_f32x4_convert_i32x4(rect[field]);
        v128_t sized = wasm_v128_and(wasm_f32x4_gt(rect[2], zero), wasm_f32x4_gt(rect[3], zero));
        v128_t apart = wasm_v128_or(sides_are_far_4(rect[0], rect[2], reach->left, reach->right),
                                    sides_are_far_4(rect[1], rect[3], reach->top, reach->bottom));
        distant |= (uint64_t)wasm_i32x4_bitmask(wasm_v128_and(sized, apart)) << i;
    }
    return ~distant;
}
#endif

uint32_t upk_scan_group(const upk_box_group *group, const upk_extent *reach)
{
    return UPK_KERNEL(scan_group)(group, reach);
}

uint64_t upk_scan_array(const upk_sprite_array *array, size_t first, size_t count,
                        const upk_extent *reach)
{
    return UPK_KERNEL_OR_WASM(scan_array)(array, first, count, reach);
}
