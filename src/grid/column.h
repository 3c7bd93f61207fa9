/* A *column* is the cells that one vertical line of a map passes through. Heights move corners only
 * vertically, so these are the same cells however the ground is lifted, and each shares its upper
 * edge with the next cell up. */
#ifndef UPK_GRID_COLUMN_H
#define UPK_GRID_COLUMN_H

#include "grid/heights.h"

typedef struct upk_column {
    const upk_lattice *lattice;
    const upk_heights *heights;
    int line;     /* the last lattice line at or before the column */
    double share; /* how far along each crossed edge it is, from 0 at the left end to 1 */
    double doubt; /* a generous bound on the rounding error of `share` */
} upk_column;

/* A cell of a column. `lifted` is the y at which the column crosses its upper and lower edges. */
typedef struct upk_column_cell {
    upk_node anchor;
    double lifted[2];
    bool certain; /* neither edge is close, so the cell surely contains the point */
} upk_column_cell;

/* Sets up the column at x. False if x is far beyond any map, or so near a lattice line that
 * rounding may matter. */
bool upk_column_at(upk_column *column, const upk_lattice *lattice, const upk_heights *heights,
                   double x);

/* Finds the frontmost cell of a column that may contain y, among those anchored on `lines`. The
 * cell may be one that the map does not have. */
bool upk_column_find(const upk_column *column, upk_run lines, double y, upk_column_cell *found);

/* Maps a y in a lifted cell to the flat ground, keeping its fraction of the way between the upper
 * and lower edges. */
double upk_column_flat_y(const upk_column *column, const upk_column_cell *cell, double y);

/* The same, for any point that is in a cell to within rounding. */
double upk_flat_y_in_cell(const upk_lattice *lattice, const upk_heights *heights, upk_node anchor,
                          upk_vec2 place);

#endif
