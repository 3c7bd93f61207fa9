/* Reads that cannot be drawn, or were not. Each must end with a cause, and never as a miss. */
#ifndef UPK_GPU_READS_H
#define UPK_GPU_READS_H

#include <underpick/backend.h>

/* Otherwise it is a point, or a ray, which is a point of its own view. */
static inline bool upk_gpu_is_area(const upk_read *read)
{
    return read->query->shape != UPK_SHAPE_POINT && read->query->shape != UPK_SHAPE_RAY;
}

/* What is wrong with a view. The queue would tell only the tickets, and there may be none. */
upk_status upk_gpu_check_view(const upk_view *view);

/* UPK_NO_TARGET if the viewport is beyond the device's limit. Some APIs would shrink it in silence,
 * and so move every pixel. */
upk_status upk_gpu_check_viewport(const upk_read *read, uint32_t most_width, uint32_t most_height);

/* Loses every read that is waiting for this view. */
void upk_gpu_refuse_reads(upk_queue *queue, const upk_view *view, upk_status cause);

/* The stamp for the read after that of `last`; never 0, which a new buffer holds. The GPU writes it
 * after the pixels, so that a buffer's old ones cannot pass for those of work that never ran. */
static inline uint32_t upk_gpu_next_stamp(uint32_t last)
{
    return last % UINT32_MAX + 1;
}

#endif
