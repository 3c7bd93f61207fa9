/* Finds the cell at a point by walking up its *column*: the cells that one vertical line of a map
 * passes through. Heights move corners only vertically, so these are the same cells however the
 * ground is lifted, and each shares its upper edge with the next cell up. */
#ifndef UPK_GRID_COLUMN_H
#define UPK_GRID_COLUMN_H

#include "grid/grid.h"

typedef enum upk_column_outcome {
    UPK_COLUMN_MISS,
    UPK_COLUMN_HIT,
    UPK_COLUMN_UNSURE /* the point is so near an edge that rounding may matter, or far beyond any
                         map */
} upk_column_outcome;

typedef struct upk_column_cell {
    upk_ivec2 cell;
    upk_vec2 flat; /* where the point would be on flat ground, from the cell's anchor */
} upk_column_cell;

/* Finds the frontmost cell that contains a point. */
upk_column_outcome upk_column_find(const upk_grid *grid, upk_vec2 place, upk_column_cell *found);

/* The `flat` of a point that is in a cell to within rounding. It keeps the point's fraction of the
 * way between the cell's upper and lower edges. */
upk_vec2 upk_flat_place_in_cell(const upk_grid *grid, upk_node anchor, upk_vec2 place);

#endif
