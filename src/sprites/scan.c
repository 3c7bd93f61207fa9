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
upk_vec2 upk_typical_size(const upk_rects *rects, size_t count)
{
    enum {
        SAMPLES = 64
    };
    uint32_t width = 0, height = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        upk_rect box = upk_rect_at(rects, (size_t)((uint64_t)upk_hash(i) * count >> 32));
        /* Far from the origin, a box is as large as the gaps between floats. */
        width += bits_of_size(UPK_MAX(box.width, 0x1p-23F * fabsf(box.x))) / SAMPLES;
        height += bits_of_size(UPK_MAX(box.height, 0x1p-23F * fabsf(box.y))) / SAMPLES;
    }
    return (upk_vec2){size_of_bits(width), size_of_bits(height)};
}

static inline bool rect_is_far(upk_rect rect, upk_extent reach)
{
    return (rect.width > 0) & (rect.height > 0) &
           ((rect.x > reach.right) | (rect.y > reach.bottom) | (rect.x + rect.width < reach.left) |
            (rect.y + rect.height < reach.top));
}

#define UPK_KERNELS "sprites/scan_kernels.h"
#include "simd/each_width.h"

uint64_t upk_scan_rects(const upk_rects *rects, size_t first, size_t count, const upk_extent *reach)
{
    return UPK_DISPATCH(scan_rects)(rects, first, count, reach);
}
