/* A depth test at any places on screen, and not at pixels' centres: the irregular z-buffer of
 * Johnson, Lee, Burns and Mark (2005).
 *
 * The places are sorted into the cells of a grid, and a raster takes those cells as its pixels. Its
 * depth buffer holds the deepest place of each that is still open, so what culls hidden things for
 * a picture also culls those that can hide nothing. */
#ifndef UPK_RASTER_PLACES_H
#define UPK_RASTER_PLACES_H

#include "raster/raster.h"

/* Each array is in the order of the cells, and a vector may be loaded from its last entry. */
struct upk_places {
    const double *x, *y;
    double *t; /* less its slack; -INFINITY once it is hidden */
    const double *slacks;
    const uint32_t *starts; /* of each cell, and then the end of the last */
    uint32_t open;          /* how many are not hidden */
};

/* The first place in one row of a rect of cells, and the end of them. */
static inline uint32_t upk_places_in_row(const upk_raster *raster, upk_irect rect, int y,
                                         uint32_t *end)
{
    const uint32_t *starts = raster->places->starts + upk_limit_index(&raster->limits, rect.x, y);
    *end = starts[UPK_MAX(rect.width, 0)];
    return *starts;
}

void upk_hide_place(upk_raster *raster, uint32_t index);

/* Hides those in a rect of cells that are behind it by more than rounding. False once all are. */
bool upk_hide_behind_triangle(upk_raster *raster, upk_primitive *triangle, upk_irect rect);

#endif
