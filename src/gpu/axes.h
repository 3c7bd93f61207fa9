/* Converts a read's rectangle to a graphics API's conventions: its row order, and the shifted
 * viewport that puts those pixels on a small target. A *read* is the rectangle of pixels that the
 * queue asks a back end for, to answer one query. */
#ifndef UPK_GPU_AXES_H
#define UPK_GPU_AXES_H

#include <underpick/backend.h>

/* The conventions of an API, or of a context where the application can choose them. */
typedef struct upk_gpu_axes {
    upk_clip clip;            /* its range of z, and which way y points in a 2D view */
    bool first_row_at_plus_y; /* row 0 is at clip-space y = +1, as in Direct3D, and not at y = -1 */
} upk_gpu_axes;

/* UPK_WRONG_CLIP if the view's projection was made for another range of z. */
upk_status upk_gpu_check_clip(const upk_view *view, upk_gpu_axes axes);

/* Whether row 0 of what is drawn with this view is the lowest on screen. */
bool upk_gpu_is_bottom_up(const upk_view *view, upk_gpu_axes axes);

/* Converts a rectangle of the framebuffer to the order in which rows are stored. */
upk_irect upk_gpu_stored_rect(upk_irect rect, const upk_view *view, bool bottom_up);

/* How a small pass's target maps to a part of the framebuffer, with rows as they are stored. */
typedef struct upk_gpu_placement {
    upk_irect pixels;   /* where the read's pixels are on the target */
    upk_ivec2 offset;   /* where the target's pixel (0, 0) is in the framebuffer */
    upk_irect viewport; /* the view's viewport, less `offset` */
} upk_gpu_placement;

/* Puts the read's first stored pixel at `corner` of a target. A small pass shifts the viewport,
 * because narrowing the projection would clip away wide points and lines whose centres are outside
 * the read. */
upk_gpu_placement upk_gpu_place_read(const upk_read *read, bool bottom_up, upk_ivec2 corner);

/* Where on its target a pass with a shifted viewport puts the read. That is (0, 0), unless the
 * viewport is very large and the rasteriser may be llvmpipe's. */
upk_ivec2 upk_gpu_pass_corner(const upk_read *read, bool llvmpipe);

/* Moves a scissor from the stored framebuffer to a target, and clips it to the read's pixels there.
 * It takes doubles because they hold any API's integers, even the huge ones that mean no
 * scissor. */
upk_irect upk_gpu_move_scissor(upk_vec2 corner, upk_vec2 size, upk_ivec2 offset, upk_irect pixels);

/* What a pass's depth is cleared to. */
static inline float upk_gpu_farthest_depth(const upk_view *view)
{
    return view->reversed_z ? 0 : 1;
}

#endif
