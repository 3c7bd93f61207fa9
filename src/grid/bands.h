/* Finds the lines of anchors whose cells may be lifted into a range of y. */
#ifndef UPK_GRID_BANDS_H
#define UPK_GRID_BANDS_H

#include "grid/grid.h"

typedef struct upk_band_search {
    const upk_grid *grid;
    upk_run across;     /* the x range of the anchors */
    double top, bottom; /* from the grid's origin */
    int few_lines;      /* visiting fewer lines than this is quicker than looking up their bands */
    bool (*visit)(void *context, upk_run lines); /* false stops */
    void *context;
} upk_band_search;

/* Visits runs of lines from front to back, which is from the last line to the first. */
void upk_search_bands(const upk_band_search *search);

#endif
