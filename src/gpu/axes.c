#include "gpu/axes.h"

upk_status upk_gpu_check_clip(const upk_view *view, upk_gpu_axes axes)
{
    bool differs = (view->clip == UPK_CLIP_GL) != (axes.clip == UPK_CLIP_GL);
    return view->projection && differs ? UPK_WRONG_CLIP : UPK_OK;
}

bool upk_gpu_is_bottom_up(const upk_view *view, upk_gpu_axes axes)
{
    upk_clip clip = view->projection ? view->clip : axes.clip;
    bool y_down = (clip == UPK_CLIP_VULKAN) != view->flipped_y;
    return y_down == axes.first_row_at_plus_y;
}

upk_irect upk_gpu_stored_rect(upk_irect rect, const upk_view *view, bool bottom_up)
{
    if (bottom_up)
        rect.y = view->height - rect.y - rect.height;
    return rect;
}

upk_irect upk_gpu_shift_viewport(const upk_read *read, const upk_view *view, bool bottom_up,
                                 upk_ivec2 offset)
{
    upk_irect viewport = upk_gpu_stored_rect(read->viewport, view, bottom_up);
    viewport.x -= offset.x;
    viewport.y -= offset.y;
    return viewport;
}
