/* Where a read's pixels lie in the terms of a graphics API: its order of rows, and the viewport
 * that puts them on a small target. */
#ifndef UPK_GPU_AXES_H
#define UPK_GPU_AXES_H

#include <underpick/backend.h>

/* The conventions of an API, or of a context where the application can choose them. */
typedef struct upk_gpu_axes {
    upk_clip clip;            /* its range of z, and which way y points in a 2D view */
    bool first_row_at_plus_y; /* of clip space, as in Direct3D; otherwise it is at y = -1 */
} upk_gpu_axes;

/* UPK_WRONG_CLIP if the view's projection was made for another range of z. */
upk_status upk_gpu_check_clip(const upk_view *view, upk_gpu_axes axes);

/* Whether row 0 of what is drawn with this view is the lowest on screen. */
bool upk_gpu_is_bottom_up(const upk_view *view, upk_gpu_axes axes);

/* A rectangle of the framebuffer, with its rows counted as they are stored. */
upk_irect upk_gpu_stored_rect(upk_irect rect, const upk_view *view, bool bottom_up);

/* How a small pass's target stands for a part of the stored framebuffer. */
typedef struct upk_gpu_placement {
    upk_irect pixels;   /* the read's, on the target */
    upk_ivec2 offset;   /* where the target's pixel (0, 0) is in the framebuffer */
    upk_irect viewport; /* the view's, shifted by that */
} upk_gpu_placement;

/* Puts the read's first stored pixel at `corner` of a target.
 *
 * A small pass shifts the viewport. Narrowing the projection instead would clip wide points and
 * lines whose centres are outside it. */
upk_gpu_placement upk_gpu_place_read(const upk_read *read, bool bottom_up, upk_ivec2 corner);

/* The corner for a pass with a shifted viewport: (0, 0), unless that viewport is very large and the
 * rasteriser may be llvmpipe's. */
upk_ivec2 upk_gpu_pass_corner(const upk_read *read, bool llvmpipe);

/* A scissor of the stored framebuffer, moved to a target and cut to the read's pixels there.
 * Doubles hold any API's integers, such as the largest, which stand for no scissor. */
upk_irect upk_gpu_move_scissor(upk_vec2 corner, upk_vec2 size, upk_ivec2 offset, upk_irect pixels);

/* What a pass's depth is cleared to. */
static inline float upk_gpu_farthest_depth(const upk_view *view)
{
    return view->reversed_z ? 0 : 1;
}

#endif
