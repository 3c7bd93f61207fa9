#include "gpu/axes.h"

#include "base/maths.h"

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

upk_gpu_placement upk_gpu_place_read(const upk_read *read, bool bottom_up, upk_ivec2 corner)
{
    upk_irect rect = upk_gpu_stored_rect(read->rect, read->view, bottom_up);
    upk_irect viewport = upk_gpu_stored_rect(read->viewport, read->view, bottom_up);
    upk_ivec2 offset = {rect.x - corner.x, rect.y - corner.y};
    viewport.x -= offset.x;
    viewport.y -= offset.y;
    return (upk_gpu_placement){{corner.x, corner.y, rect.width, rect.height}, offset, viewport};
}

/* llvmpipe, and so lavapipe, takes a triangle for a small one if all of its bounding box that is on
 * the target lies in one tile, and tests its edges in 32 bits. These overflow for one that reaches
 * far into negative coordinates, and it then covers the wrong pixels. Below the first row of tiles,
 * any such triangle that touches the read spans two. */
upk_ivec2 upk_gpu_pass_corner(const upk_read *read, bool llvmpipe)
{
    const int tile = 64;
    /* The most that an edge function reaches, since it is also taken at the corners of blocks of 16
     * pixels that overhang the viewport. It has 8 bits of fraction. */
    double width = read->viewport.width, height = read->viewport.height;
    double most = width * height + 15.5 * (width + height);
    return (upk_ivec2){0, llvmpipe && most * 256 > INT32_MAX ? tile : 0};
}

upk_irect upk_gpu_move_scissor(upk_vec2 corner, upk_vec2 size, upk_ivec2 offset, upk_irect pixels)
{
    double x = corner.x - offset.x, y = corner.y - offset.y;
    int right = pixels.x + pixels.width, bottom = pixels.y + pixels.height;
    int left = upk_clamp_to_int(x, pixels.x, right), top = upk_clamp_to_int(y, pixels.y, bottom);
    return (upk_irect){left, top, upk_clamp_to_int(x + size.x, left, right) - left,
                       upk_clamp_to_int(y + size.y, top, bottom) - top};
}
