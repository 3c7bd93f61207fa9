/* Bounds a box or a sphere on screen. */
#include "raster/lens.h"

/* The most that a row with normal `n` can differ, within the bounds, from its value at their
 * centre. */
static inline double reach_of_row(upk_vec3 n, upk_vec3 half, double radius)
{
    double in_box = upk_dot(upk_abs(n), half);
    return radius < INFINITY ? UPK_MIN(in_box, upk_length(n) * radius) : in_box;
}

/* Bounds the eight projected corners. Returns all of `within` if one is not in front of the eye. */
static upk_irect rect_of_corners(const upk_lens *lens, upk_irect within, upk_vec3 centre,
                                 upk_vec3 half, double margin)
{
    upk_vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        upk_vec3 corner =
            upk_add(centre, (upk_vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                       i & 4 ? half.z : -half.z});
        double w = upk_row_at(lens->w, corner);
        if (!(w > 0))
            return within;
        double x = upk_row_at(lens->x, corner) / w, y = upk_row_at(lens->y, corner) / w;
        least = (upk_vec2){UPK_MIN(x, least.x), UPK_MIN(y, least.y)};
        most = (upk_vec2){UPK_MAX(x, most.x), UPK_MAX(y, most.y)};
    }
    return upk_centres_between(within, least, most, margin);
}

upk_footprint upk_footprint_of(const upk_lens *lens, upk_irect within, upk_vec3 centre,
                               upk_vec3 half, double radius, double margin)
{
    double t = upk_row_at(lens->t, centre), t_reach = reach_of_row(lens->t.n, half, radius);
    upk_footprint footprint = {.nearest = t - t_reach - 0x1p-40 * (fabs(t) + t_reach)};
    margin += UPK_PIXEL_MARGIN;

    double w = upk_row_at(lens->w, centre), w_reach = upk_dot(upk_abs(lens->w.n), half);
    if (!(4 * w_reach < w)) {
        footprint.rect = rect_of_corners(lens, within, centre, half, margin);
        return footprint;
    }
    /* A box that is small compared with its distance can be bounded without projecting its corners.
     * With x measured from the projected centre, x / w is at most the greatest x over the least
     * w. */
    double per_w = 1 / w, per_least_w = 1 / (w - w_reach);
    upk_vec2 at = {upk_row_at(lens->x, centre) * per_w, upk_row_at(lens->y, centre) * per_w};
    double x = reach_of_row(upk_step(lens->x.n, lens->w.n, -at.x), half, radius) * per_least_w;
    double y = reach_of_row(upk_step(lens->y.n, lens->w.n, -at.y), half, radius) * per_least_w;
    footprint.rect = upk_centres_between(within, (upk_vec2){at.x - x, at.y - y},
                                         (upk_vec2){at.x + x, at.y + y}, margin);
    return footprint;
}
