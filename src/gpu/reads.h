/* Reads that cannot be drawn, or were not. Each must end with a cause, and never as a miss. */
#ifndef UPK_GPU_READS_H
#define UPK_GPU_READS_H

#include <underpick/backend.h>

/* Otherwise it is a point, or a ray, which is a point of its own view. */
static inline bool upk_gpu_is_area(const upk_read *read)
{
    return read->query->shape != UPK_SHAPE_POINT && read->query->shape != UPK_SHAPE_RAY;
}

/* Makes a picker's queue. A capture draws nothing for a query, so it keeps none of the promises of
 * `filters`, `roles` and `rays`. */
upk_status upk_gpu_make_queue(const upk_queue_desc *desc, upk_backend backend, bool captures,
                              upk_queue **queue);

/* What is wrong with a view. The queue would tell only the tickets, and there may be none. */
upk_status upk_gpu_check_view(const upk_view *view);

/* UPK_NO_TARGET if the viewport is beyond the device's limit. Some APIs would shrink it in silence,
 * and so move every pixel. */
upk_status upk_gpu_check_viewport(const upk_read *read, uint32_t most_width, uint32_t most_height);

/* UPK_SOURCE_SIZE unless a source is of the view's size. Every read lies within the view, so this
 * also keeps every copy within the source. */
upk_status upk_gpu_check_source_size(const upk_view *view, uint32_t width, uint32_t height);

/* Loses every read that is waiting for this view. */
void upk_gpu_refuse_reads(upk_queue *queue, const upk_view *view, upk_status cause);

/* The stamp for the read after that of `last`; never 0, which a new buffer holds. The GPU writes it
 * after the pixels, so that a buffer's old ones cannot pass for those of work that never ran. */
static inline uint32_t upk_gpu_next_stamp(uint32_t last)
{
    return last % UINT32_MAX + 1;
}

#endif
