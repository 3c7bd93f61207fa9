/* Frustum culling of arrays of spheres and boxes.
 *
 * The scalar test makes the final decision. The SIMD kernels are only a first pass, which rejects
 * what is outside the left or right plane. For a pick's narrow frustum that is nearly
 * everything. */
#include <underpick/cull.h>

#include "simd/simd.h"

typedef struct bound_list {
    const char *first;
    size_t stride;
    uint32_t count;
    bool boxes;
} bound_list;

/* How far a bound reaches into the inner side of a plane. It is negative if the bound is wholly
 * outside. */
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
    UPK_UNROLL
    for (int i = 0; i < 6; i++)
        outside |= reach_inside(frustum->planes[i], bound_at(bounds, index), bounds.boxes) < 0;
    return !outside;
}

#define UPK_KERNELS "view/cull_kernels.h"
#include "simd/each_width.h"

static UPK_INLINE size_t cull_bounds(const upk_frustum *frustum, bound_list bounds, uint32_t *kept)
{
    size_t listed = UPK_DISPATCH(list_between_sides)(frustum, bounds, kept), count = 0;
    for (uint32_t i = bounds.count - bounds.count % 64; i < bounds.count; i++)
        kept[listed++] = i;
    for (size_t i = 0; i < listed; i++) {
        kept[count] = kept[i];
        count += bound_touches(frustum, bounds, kept[i]);
    }
    return count;
}

size_t upk_cull_spheres(const upk_frustum *frustum, const float *spheres, uint32_t count,
                        size_t stride, uint32_t *kept)
{
    bound_list bounds = {(const char *)spheres, stride ? stride : 4 * sizeof(float), count, false};
    return cull_bounds(frustum, bounds, kept);
}

size_t upk_cull_boxes(const upk_frustum *frustum, const float *boxes, uint32_t count, size_t stride,
                      uint32_t *kept)
{
    bound_list bounds = {(const char *)boxes, stride ? stride : 6 * sizeof(float), count, true};
    return cull_bounds(frustum, bounds, kept);
}
