/* How a read's pixels lie in their buffer: a stamp, then one or two planes. */
#ifndef UPK_GPU_LAYOUT_H
#define UPK_GPU_LAYOUT_H

#include "gpu/planes.h"

/* What the planes hold: the two halves of a upk_fragment, or a capture's ids and depths. */
typedef struct upk_gpu_format {
    uint32_t strides[UPK_GPU_PLANES]; /* in bytes; 0 if there is no such plane */
    bool captured;                    /* the rest is for that */
    upk_encoding encoding;
    uint32_t background[2];
    bool primitives, multisampled;
    upk_depth_format depth_format;
} upk_gpu_format;

typedef struct upk_gpu_layout {
    upk_gpu_format format;
    upk_irect rect;
    bool bottom_up;
    uint64_t offsets[UPK_GPU_PLANES], size;
    uint32_t pitches[UPK_GPU_PLANES];
} upk_gpu_layout;

static inline uint64_t upk_gpu_round_up(uint64_t size, uint64_t unit)
{
    return (size + unit - 1) / unit * unit;
}

upk_gpu_format upk_gpu_pass_format(const upk_read *read);

/* What is wrong with a capture's ids. A format that cannot hold any has a stride of 0. */
upk_status upk_gpu_check_format(const upk_gpu_format *format);

/* Rows and planes begin at multiples of these units. The stamp has a plane's unit to itself. */
upk_gpu_layout upk_gpu_lay_out(const upk_read *read, bool bottom_up, const upk_gpu_format *format,
                               uint32_t row_unit, uint32_t plane_unit);

upk_patch upk_gpu_mapped_patch(const upk_gpu_layout *layout, const uint8_t *mapped);

#endif
