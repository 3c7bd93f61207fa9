/* The two colour attachments of a small pass, which underpick.glsl fills with the two halves of a
 * upk_fragment. */
#ifndef UPK_GPU_PLANES_H
#define UPK_GPU_PLANES_H

#include "gpu/reads.h"

enum {
    UPK_GPU_PLANES = 2,
    UPK_GPU_TEXEL_SIZE = sizeof(upk_fragment) / UPK_GPU_PLANES
};

/* Whether the second plane is read back. It would double the cost of an area. */
static inline bool upk_gpu_reads_slopes(const upk_read *read)
{
    return !upk_gpu_is_area(read);
}

/* Points a patch at planes whose rows are `pitch` bytes apart, or packed if that is 0. `slopes` may
 * be NULL. */
static inline void upk_gpu_set_planes(upk_patch *patch, const uint8_t *ids, const uint8_t *slopes,
                                      size_t pitch)
{
    const size_t stride = UPK_GPU_TEXEL_SIZE;
    patch->ids = (upk_pixel_plane){ids, stride, pitch};
    patch->depths = (upk_pixel_plane){ids + offsetof(upk_fragment, depth), stride, pitch};
    patch->primitives = (upk_pixel_plane){ids + offsetof(upk_fragment, primitive), stride, pitch};
    patch->slopes = (upk_pixel_plane){slopes, stride, pitch};
}

#endif
