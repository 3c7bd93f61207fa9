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
    /* Between each of a cell's lines and the next: its upper edge and its lower, from the left. */
    upk_node edges[3][2][2];
} upk_lattice;

upk_status upk_lattice_init(upk_lattice *lattice, const upk_grid_desc *desc);

/* The cell must be within range. */
static inline upk_node upk_lattice_anchor(const upk_lattice *lattice, upk_ivec2 cell)
{
    if (lattice->tiling == UPK_TILING_ISOMETRIC)
        return (upk_node){cell.x - cell.y, cell.x + cell.y};
    int right = lattice->shift_rows && (cell.y & 1) != lattice->shift_even;
    int down = lattice->shift_columns && (cell.x & 1) != lattice->shift_even;
    return (upk_node){cell.x * lattice->x.step + right, cell.y * lattice->y.step + down};
}

static inline int upk_whole_steps(const upk_axis *axis, int line)
{
    return axis->step == 1 ? line : (line - (line & 1)) / 2;
}

/* The cell whose anchor a node is, if it is one. */
static inline upk_ivec2 upk_lattice_cell_of(const upk_lattice *lattice, upk_node anchor)
{
    if (lattice->tiling == UPK_TILING_ISOMETRIC)
        return (upk_ivec2){(anchor.y + anchor.x) / 2, (anchor.y - anchor.x) / 2};
    return (upk_ivec2){upk_whole_steps(&lattice->x, anchor.x),
                       upk_whole_steps(&lattice->y, anchor.y)};
}

static inline bool upk_lattice_is_anchor(const upk_lattice *lattice, upk_node node)
{
    upk_node anchor = upk_lattice_anchor(lattice, upk_lattice_cell_of(lattice, node));
    return anchor.x == node.x && anchor.y == node.y;
}

/* False if the node is the anchor of no cell that exists. */
static inline bool upk_lattice_cell(const upk_lattice *lattice, upk_node anchor, upk_ivec2 *cell)
{
    *cell = upk_lattice_cell_of(lattice, anchor);
    return upk_lattice_is_anchor(lattice, anchor) &&
           upk_irect_holds(lattice->cells, cell->x, cell->y);
}

/* Far more than rounding can move a place. */
static inline double upk_axis_slack(const upk_axis *axis)
{
    return axis->pitch * 0x1p-10;
}

/* The last line at or before a place, or one that like it is far beyond any map. */
static inline int upk_axis_line_before(const upk_axis *axis, double place)
{
    const int most = 2 * UPK_MAX_CELL;
    double pairs = UPK_MIN(UPK_MAX(place / axis->pitch, -most), most);
    int whole = (int)pairs - ((int)pairs > pairs);
    return 2 * whole + (place - whole * axis->pitch >= axis->inset);
}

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
