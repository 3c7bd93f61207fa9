/* The plain test of each kind of bound decides. The vector kernels only skip, several at a time,
 * what is outside the left or right plane, which for a pick's frustum is nearly everything. */
#include <underpick/cull.h>

#include "base/cpu.h"
#include "base/maths.h"

typedef struct bound_list {
    const char *first;
    size_t stride;
    uint32_t count;
    bool boxes;
} bound_list;

/* How far the bound reaches to the inner side of the plane. */
static inline float reach_inside(const float plane[4], const float *bound, bool box)
{
    if (!box)
        return plane[0] * bound[0] + plane[1] * bound[1] + plane[2] * bound[2] + plane[3] +
               bound[3];
    return plane[0] * bound[plane[0] > 0 ? 3 : 0] + plane[1] * bound[plane[1] > 0 ? 4 : 1] +
           plane[2] * bound[plane[2] > 0 ? 5 : 2] + plane[3];
}

static inline const float *bound_at(bound_list bounds, size_t index)
{
    return (const float *)(bounds.first + index * bounds.stride);
}

static UPK_INLINE bool bound_touches(const upk_frustum *frustum, bound_list bounds, size_t index)
{
    bool outside = false;

#pragma GCC unroll 6
    for (int i = 0; i < 6; i++)
        outside |= reach_inside(frustum->planes[i], bound_at(bounds, index), bounds.boxes) < 0;
    return !outside;
}

static size_t cull_portable(const upk_frustum *frustum, bound_list bounds, uint32_t start,
                            uint32_t *kept)
{
    const upk_frustum sides = *frustum; /* a copy, which stores to `kept` cannot change */
    size_t count = 0;
    for (uint32_t i = start; i < bounds.count; i++) {
        bool left = reach_inside(sides.planes[0], bound_at(bounds, i), bounds.boxes) < 0;
        bool right = reach_inside(sides.planes[1], bound_at(bounds, i), bounds.boxes) < 0;
        if (left + right == 0 && bound_touches(frustum, bounds, i))
            kept[count++] = i;
    }
    return count;
}

#ifdef UPK_AVX2
/* `low` holds floats 0 to 3 of each bound, and for boxes `high` holds floats 2 to 5. It rounds less
 * often than reach_inside, so the two may differ on a bound that exactly touches the plane. */
UPK_AVX2 static UPK_INLINE __m256 reach_inside_8(const float plane[4], const __m256 *low,
                                                 const __m256 *high)
{
    __m256 reach =
        high ? _mm256_set1_ps(plane[3]) : _mm256_add_ps(_mm256_set1_ps(plane[3]), low[3]);
    reach =
        _mm256_fmadd_ps(_mm256_set1_ps(plane[0]), high && plane[0] > 0 ? low[3] : low[0], reach);
    reach =
        _mm256_fmadd_ps(_mm256_set1_ps(plane[1]), high && plane[1] > 0 ? high[2] : low[1], reach);
    return _mm256_fmadd_ps(_mm256_set1_ps(plane[2]), high && plane[2] > 0 ? high[3] : low[2],
                           reach);
}

/* Which of 64 bounds are between the left and right planes, a bit each. */
UPK_AVX2 static UPK_INLINE uint64_t between_sides(const upk_frustum *sides, const char *group,
                                                  size_t stride, bool boxes)
{
    bool packed = !boxes && stride == 16;
    uint64_t outside = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++, group += 8 * stride) {
        __m256 low[4], high[4];
        const float *floats = (const float *)group;
        if (packed)
            upk_split_fields(_mm256_loadu_ps(floats), _mm256_loadu_ps(floats + 8),
                             _mm256_loadu_ps(floats + 16), _mm256_loadu_ps(floats + 24), low);
        else
            upk_load_fields(group, stride, low);
        if (boxes)
            upk_load_fields(group + 2 * sizeof(float), stride, high);
        __m256 least = _mm256_min_ps(reach_inside_8(sides->planes[0], low, boxes ? high : NULL),
                                     reach_inside_8(sides->planes[1], low, boxes ? high : NULL));
        __m256 either = _mm256_cmp_ps(least, _mm256_setzero_ps(), _CMP_LT_OQ);
        outside |= (uint64_t)_mm256_movemask_ps(either) << 8 * i;
    }
    if (packed) {
        /* Whole vectors load quicker, but leave each byte with the even spheres first. */
        uint64_t swapped = (outside ^ outside >> 2) & 0x0C0C0C0C0C0C0C0C;
        outside ^= swapped | swapped << 2;
        swapped = (outside ^ outside >> 1) & 0x2222222222222222;
        outside ^= swapped | swapped << 1;
    }
    return ~outside;
}

/* Survivors are listed first and tested after, so that the scan has few branches to guess wrong. */
UPK_AVX2 static size_t cull_avx2(const upk_frustum *frustum, bound_list bounds, uint32_t start,
                                 uint32_t *kept)
{
    const upk_frustum sides = *frustum;
    size_t listed = 0, count = 0;
    for (; bounds.count - start >= 64; start += 64) {
        const char *group = (const char *)bound_at(bounds, start);
        uint64_t left = bounds.boxes          ? between_sides(&sides, group, bounds.stride, true)
                        : bounds.stride == 16 ? between_sides(&sides, group, 16, false)
                                              : between_sides(&sides, group, bounds.stride, false);
        do {
            kept[listed] = start + (uint32_t)upk_lowest_bit(left | (uint64_t)1 << 63);
            listed += left != 0;
            left &= left - 1;
        } while (left);
    }
    for (size_t i = 0; i < listed; i++) {
        kept[count] = kept[i];
        count += bound_touches(frustum, bounds, kept[i]);
    }
    return count + cull_portable(frustum, bounds, start, kept + count);
}
#endif

#ifdef UPK_WASM
static inline v128_t plane_at_4(const float plane[4], v128_t x, v128_t y, v128_t z)
{
    v128_t sum = wasm_f32x4_add(wasm_f32x4_mul(wasm_f32x4_splat(plane[0]), x),
                                wasm_f32x4_mul(wasm_f32x4_splat(plane[1]), y));
    sum = wasm_f32x4_add(sum, wasm_f32x4_mul(wasm_f32x4_splat(plane[2]), z));
    return wasm_f32x4_add(sum, wasm_f32x4_splat(plane[3]));
}

static inline v128_t outside_4(const float plane[4], const v128_t *low, const v128_t *high)
{
    v128_t reach =
        high ? plane_at_4(plane, plane[0] > 0 ? low[3] : low[0], plane[1] > 0 ? high[2] : low[1],
                          plane[2] > 0 ? high[3] : low[2])
             : wasm_f32x4_add(plane_at_4(plane, low[0], low[1], low[2]), low[3]);
    return wasm_f32x4_lt(reach, wasm_f32x4_splat(0));
}

static UPK_INLINE size_t cull_wasm(const upk_frustum *frustum, bound_list bounds, uint32_t start,
                                   uint32_t *kept)
{
    const upk_frustum sides = *frustum;
    size_t count = 0;
    for (; bounds.count - start >= 4; start += 4) {
        v128_t low[4], high[4];
        upk_load_fields((const char *)bound_at(bounds, start), bounds.stride, low);
        if (bounds.boxes)
            upk_load_fields((const char *)(bound_at(bounds, start) + 2), bounds.stride, high);
        v128_t either = wasm_v128_or(outside_4(sides.planes[0], low, bounds.boxes ? high : NULL),
                                     outside_4(sides.planes[1], low, bounds.boxes ? high : NULL));
        for (uint32_t left = wasm_i32x4_bitmask(either) ^ 15; left; left &= left - 1) {
            kept[count] = start + (uint32_t)upk_lowest_bit(left);
            count += bound_touches(frustum, bounds, kept[count]);
        }
    }
    return count + cull_portable(frustum, bounds, start, kept + count);
}
#endif

size_t upk_cull_spheres(const upk_frustum *frustum, const float *spheres, uint32_t count,
                        size_t stride, uint32_t *kept)
{
    bound_list bounds = {(const char *)spheres, stride ? stride : 4 * sizeof(float), count, false};
    return count ? UPK_KERNEL_OR_WASM(cull)(frustum, bounds, 0, kept) : 0;
}

size_t upk_cull_boxes(const upk_frustum *frustum, const float *boxes, uint32_t count, size_t stride,
                      uint32_t *kept)
{
    bound_list bounds = {(const char *)boxes, stride ? stride : 6 * sizeof(float), count, true};
    return count ? UPK_KERNEL_OR_WASM(cull)(frustum, bounds, 0, kept) : 0;
}
