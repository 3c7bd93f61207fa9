/* A depth test at arbitrary points on screen (*places*), and not at pixel centres: the irregular
 * z-buffer of Johnson, Lee, Burns and Mark (2005).
 *
 * The places are sorted into the cells of a grid, and a upk_raster treats those cells as its
 * pixels. Its depth buffer holds, for each cell, the deepest place that is not yet hidden. So
 * ordinary occlusion culling also skips the occluders that are behind every place. */
#ifndef UPK_RASTER_PLACES_H
#define UPK_RASTER_PLACES_H

#include "raster/raster.h"

/* The places are stored cell by cell. Each array is padded, so that a vector may be loaded at its
 * last entry. */
struct upk_places {
    const double *x, *y;
    double *t; /* depth minus slack; -INFINITY once the place is hidden */
    const double *slacks;
    const uint32_t *starts; /* the index of each cell's first place, and then the total */
    uint32_t open;          /* how many are not hidden */
};

/* Returns the index of the first place in row y of a rect of cells, and gives the end of that row's
 * places. */
static inline uint32_t upk_places_in_row(const upk_raster *raster, upk_irect rect, int y,
                                         uint32_t *end)
{
    const uint32_t *starts = raster->places->starts + upk_limit_index(&raster->limits, rect.x, y);
    *end = starts[UPK_MAX(rect.width, 0)];
    return *starts;
}

void upk_hide_place(upk_raster *raster, uint32_t index);

/* Hides the places in a rect of cells that are behind the triangle by more than the rounding error.
 * False once every place is hidden. */
bool upk_hide_behind_triangle(upk_raster *raster, upk_primitive *triangle, upk_irect rect);

#endif
