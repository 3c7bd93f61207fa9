/* Scans boxes for those near a query, and estimates their typical size. */
#include "sprites/scan.h"

#include "simd/simd.h"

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

/* A float's bits are nearly its logarithm, so their mean is nearly a geometric mean, which one huge
 * backdrop hardly moves. */
upk_vec2 upk_typical_size(const upk_box_group *groups, size_t count)
{
    enum {
        SAMPLES = 64
    };
    uint32_t width = 0, height = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        upk_extent box = upk_box_of_slot(groups, (size_t)((uint64_t)upk_hash(i) * count >> 32));
        /* Far from the origin, a small box may have rounded to no size at all. */
        width += bits_of_size(fmaxf(box.right - box.left, 0x1p-23F * fabsf(box.left))) / SAMPLES;
        height += bits_of_size(fmaxf(box.bottom - box.top, 0x1p-23F * fabsf(box.top))) / SAMPLES;
    }
    return (upk_vec2){size_of_bits(width), size_of_bits(height)};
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

#define UPK_KERNELS "sprites/scan_kernels.h"
#include "simd/each_width.h"

uint32_t upk_scan_group(const upk_box_group *group, const upk_extent *reach)
{
    return UPK_DISPATCH(scan_group)(group, reach);
}

uint64_t upk_scan_array(const upk_sprite_array *array, size_t first, size_t count,
                        const upk_extent *reach)
{
    if (count == UPK_SCAN_STEP)
        return UPK_DISPATCH(scan_array)(array, first, reach);
    uint64_t meeting = 0;
    for (size_t i = 0; i < count; i++)
        meeting |= (uint64_t)!rect_is_far(upk_array_rect(array, first + i), *reach) << i;
    return meeting;
}
