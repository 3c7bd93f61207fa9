/* Every tiling as one lattice of lines across and down, whose crossings are the *nodes*. A cell's
 * corners are nodes, so neighbours share them to the last bit and no pixel falls between. A cell's
 * *anchor* is the node at the top left of its bounding rectangle. Places are relative to the grid's
 * origin. */
#ifndef UPK_GRID_LATTICE_H
#define UPK_GRID_LATTICE_H

#include <underpick/grid.h>

#include "base/maths.h"

typedef struct upk_node {
    int x, y;
} upk_node;

/* From `first` to `last`, both included. */
typedef struct upk_run {
    int first, last;
} upk_run;

typedef struct upk_axis {
    double pitch; /* from one even line to the next */
    double inset; /* from an even line to the odd one after it */
    int step;     /* lines from a cell's anchor to the next cell's */
    int span;     /* lines from a cell's anchor to its far side */
    upk_run used; /* holds the anchors of all cells that exist */
} upk_axis;

typedef struct upk_lattice {
    upk_tiling tiling;
    bool shift_rows, shift_columns, shift_even;
    upk_axis x, y;
    upk_irect cells;
    int corner_count;
    const upk_node *corners; /* from the anchor */
} upk_lattice;

upk_status upk_lattice_init(upk_lattice *lattice, const upk_grid_desc *desc);

/* The cell must exist. */
upk_node upk_lattice_anchor(const upk_lattice *lattice, upk_ivec2 cell);

/* False if the node is the anchor of no cell that exists. */
bool upk_lattice_cell(const upk_lattice *lattice, upk_node anchor, upk_ivec2 *cell);

/* The anchors of the cells that reach between two places. It errs towards more. */
upk_run upk_axis_anchors(const upk_axis *axis, double least, double most);

static inline upk_node upk_lattice_corner(const upk_lattice *lattice, upk_node anchor, int corner)
{
    return (upk_node){anchor.x + lattice->corners[corner].x, anchor.y + lattice->corners[corner].y};
}

static inline double upk_axis_place(const upk_axis *axis, int line)
{
    int odd = line & 1;
    return 0.5 * (line - odd) * axis->pitch + odd * axis->inset;
}

static inline upk_vec2 upk_lattice_place(const upk_lattice *lattice, upk_node node)
{
    return (upk_vec2){upk_axis_place(&lattice->x, node.x), upk_axis_place(&lattice->y, node.y)};
}

/* Whether an edge crosses the level y, and at which x. It has its upper end and not its lower, and
 * gives the same x from either direction, so the two cells that share it agree. */
static inline bool upk_edge_crosses(upk_vec2 a, upk_vec2 b, double y, double *x)
{
    if ((a.y <= y) == (b.y <= y))
        return false;
    upk_vec2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    *x = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
    return true;
}

/* Cells, nodes and groups of nodes as keys that are never 0 and rise in reading order. */
static inline uint64_t upk_pair_key(int x, int y)
{
    return upk_id_pair((uint32_t)y + 0x80000000U, (uint32_t)x + 0x80000000U);
}

#endif
