/* Checks that a read can be drawn, and that it was. A read that fails must end with a status that
 * names the cause, and never as a miss. */
#ifndef UPK_GPU_READS_H
#define UPK_GPU_READS_H

#include <underpick/backend.h>

/* A read that is not an area is a point, or a ray, which is drawn as a point of its own view. */
static inline bool upk_gpu_is_area(const upk_read *read)
{
    return read->query->shape != UPK_SHAPE_POINT && read->query->shape != UPK_SHAPE_RAY;
}

/* Creates a picker's queue. A capture does not draw for each query, so it cannot honour `filters`,
 * `roles` or `rays`, and they are turned off. */
upk_status upk_gpu_make_queue(const upk_queue_desc *desc, upk_backend backend, bool captures,
                              upk_queue **queue);

/* Validates a view. The queue would report a bad view only through tickets, and there may be
 * none. */
upk_status upk_gpu_check_view(const upk_view *view);

/* UPK_NO_TARGET if the viewport exceeds the device's limit. Some APIs would silently clamp it,
 * which would move every pixel. */
upk_status upk_gpu_check_viewport(const upk_read *read, uint32_t most_width, uint32_t most_height);

/* UPK_SOURCE_SIZE unless a source is of the view's size. Every read lies within the view, so this
 * also keeps every copy within the source. */
upk_status upk_gpu_check_source_size(const upk_view *view, uint32_t width, uint32_t height);

/* Fails every read that is waiting for this view, with `cause`. */
void upk_gpu_refuse_reads(upk_queue *queue, const upk_view *view, upk_status cause);

/* Returns the stamp that follows `last`. A *stamp* is a number that the GPU writes to a buffer
 * after a read's pixels, so that if the work never ran, the buffer's old pixels cannot pass for new
 * ones. It is never 0, which a new buffer holds. */
static inline uint32_t upk_gpu_next_stamp(uint32_t last)
{
    return last % UINT32_MAX + 1;
}

#endif
