#include "gpu/reads.h"

upk_status upk_gpu_make_queue(const upk_queue_desc *desc, upk_backend backend, bool captures,
                              upk_queue **queue)
{
    if (captures)
        backend.filters = backend.roles = backend.rays = false;
    return upk_queue_create(desc, &backend, queue);
}

upk_status upk_gpu_check_view(const upk_view *view)
{
    upk_frustum unused;
    return upk_view_frustum(view, (upk_irect){0}, &unused);
}

upk_status upk_gpu_check_viewport(const upk_read *read, uint32_t most_width, uint32_t most_height)
{
    bool fits = (uint32_t)read->viewport.width <= most_width &&
                (uint32_t)read->viewport.height <= most_height;
    return fits ? UPK_OK : UPK_NO_TARGET;
}

upk_status upk_gpu_check_source_size(const upk_view *view, uint32_t width, uint32_t height)
{
    bool fits = width == (uint32_t)view->width && height == (uint32_t)view->height;
    return fits ? UPK_OK : UPK_SOURCE_SIZE;
}

void upk_gpu_refuse_reads(upk_queue *queue, const upk_view *view, upk_status cause)
{
    for (const upk_read *read; (read = upk_queue_next_read(queue, view));)
        upk_queue_lose(queue, read, cause);
}
