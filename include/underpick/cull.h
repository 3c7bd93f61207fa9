/* Frustum culling, to find the few objects that a GPU picking pass has to draw. */
#ifndef UPK_CULL_H
#define UPK_CULL_H

#include <underpick/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Both functions write the indices of the bounds that may touch the frustum to `kept`, in order,
 * and return how many there are. `kept` must have room for `count`. Bounds are relative to the
 * view's origin and lie `stride` bytes apart, where 0 means packed. A bound that is all NaN is
 * kept. */

/* Each sphere is four floats: the centre, then the radius. */
UPK_API size_t upk_cull_spheres(const upk_frustum *frustum, const float *spheres, uint32_t count,
                                size_t stride, uint32_t *kept);

/* Each box is six floats: the minimum corner, then the maximum. */
UPK_API size_t upk_cull_boxes(const upk_frustum *frustum, const float *boxes, uint32_t count,
                              size_t stride, uint32_t *kept);

#ifdef __cplusplus
}
#endif

#endif
