/* The cells on one upright line of a map. Heights move nothing sideways, so these are the same
 * cells however the ground is lifted, and each shares its upper edge with the next one up. */
#ifndef UPK_GRID_COLUMN_H
#define UPK_GRID_COLUMN_H

#include "grid/heights.h"

typedef struct upk_column {
    const upk_lattice *lattice;
    const upk_heights *heights;
    int line;     /* of the lattice: the last at or before it */
    double share; /* of the way along each edge that it crosses, from the left */
    double doubt; /* far more than rounding can have moved that */
} upk_column;

/* Where a column crosses a cell's upper edge and its lower one. */
typedef struct upk_column_cell {
    upk_node anchor;
    double lifted[2];
    bool certain; /* that it holds the place that was asked about, since neither edge is close */
} upk_column_cell;

/* False if it is far beyond any map, or so near a line of the lattice that rounding may matter. */
bool upk_column_at(upk_column *column, const upk_lattice *lattice, const upk_heights *heights,
                   double x);

/* Finds the foremost cell that may hold a y, among some lines of anchors. It may be one that the
 * map does not have. */
bool upk_column_find(const upk_column *column, upk_run lines, double y, upk_column_cell *found);

/* The y on the flat ground of a y in the lifted cell. It keeps its share of the way between the
 * two edges. */
double upk_column_flat_y(const upk_column *column, const upk_column_cell *cell, double y);

/* The same for any place that a cell holds, give or take rounding. */
double upk_flat_y_in_cell(const upk_lattice *lattice, const upk_heights *heights, upk_node anchor,
                          upk_vec2 place);

#endif
