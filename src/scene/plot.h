/* What the files that draw into a raster share. */
#ifndef UPK_SCENE_PLOT_H
#define UPK_SCENE_PLOT_H

#include "base/cpu.h"
#include "scene/raster.h"

/* The pixels of `within` whose centres are in a closed rectangle. */
static inline upk_irect upk_centres_between(upk_irect within, upk_vec2 least, upk_vec2 most)
{
    /* Counted from the far side, so that cutting off a fraction rounds each the way it should. */
    int right = within.x + within.width, bottom = within.y + within.height;
    int x = right - upk_clamp_to_int(right + 0.5 - least.x, 0, within.width);
    int y = bottom - upk_clamp_to_int(bottom + 0.5 - least.y, 0, within.height);
    return (upk_irect){x, y,
                       within.x + upk_clamp_to_int(most.x + 0.5 - within.x, 0, within.width) - x,
                       within.y + upk_clamp_to_int(most.y + 0.5 - within.y, 0, within.height) - y};
}

/* All of `within` if a point is not in front of the eye. */
static UPK_INLINE upk_irect upk_centres_around(upk_irect within, const upk_projected *points,
                                               int count, double margin)
{
    upk_vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    double least_w = INFINITY;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        double inverse = 1 / points[i].w, x = points[i].x * inverse, y = points[i].y * inverse;
        least = (upk_vec2){UPK_MIN(x, least.x), UPK_MIN(y, least.y)};
        most = (upk_vec2){UPK_MAX(x, most.x), UPK_MAX(y, most.y)};
        least_w = UPK_MIN(points[i].w, least_w);
    }
    margin += 1e-7;
    return least_w > 0 ? upk_centres_between(within, (upk_vec2){least.x - margin, least.y - margin},
                                             (upk_vec2){most.x + margin, most.y + margin})
                       : within;
}

static inline upk_raster_pixel *upk_pixel_at(const upk_raster *raster, int x, int y)
{
    return &raster->pixels[(y - raster->rect.y) * raster->rect.width + x - raster->rect.x];
}

static inline bool upk_plot_pixel(upk_raster *raster, int x, int y, double t, uint32_t primitive)
{
    if (raster->plot)
        return raster->plot(raster, x, y, t, primitive);
    upk_raster_pixel *pixel = upk_pixel_at(raster, x, y);
    if (t < pixel->t || raster->placed.id < raster->placed.scene->instances.at[pixel->slot].id)
        *pixel = (upk_raster_pixel){t, raster->placed.slot, primitive};
    return true;
}

/* strokes.c: drags a square of side 2 * half between two corners of a primitive, as a pen. */
bool upk_draw_stroke(upk_raster *raster, uint32_t primitive, const upk_projected *corners, int from,
                     int to, double half);

/* Visits for a sweep of a mesh's tree, whose context is the raster. */
bool upk_draw_strokes(void *context, const uint32_t *items, uint32_t count);
bool upk_draw_triangles(void *context, const uint32_t *items, uint32_t count);

#endif
