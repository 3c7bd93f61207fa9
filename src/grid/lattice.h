/* Describes every tiling as one *lattice* of vertical and horizontal lines, which cross at *nodes*.
 *
 * A cell's corners are nodes, so neighbours share them to the last bit and no pixel falls between
 * cells. A cell's *anchor* is the node at the top left of its bounding rectangle. Positions are
 * relative to the grid's origin. */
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
    double per_pitch;
    double inset; /* from an even line to the odd one after it */
    int step;     /* lines from a cell's anchor to the next cell's */
    int span;     /* lines from a cell's anchor to its far side */
    upk_run used; /* a range that includes the anchors of all cells that exist */
} upk_axis;

/* Every tiling repeats after this many lines, on both axes. */
#define UPK_PERIOD 4

/* A cell's upper or lower edge, relative to the first horizontal line of a period. */
typedef struct upk_slice_edge {
    int lines[2]; /* of its left and right ends */
    double left_y, fall;
} upk_slice_edge;

/* The part of a cell in one gap. */
typedef struct upk_slice {
    upk_node anchor; /* relative to the period's first node */
    upk_vec2 corner; /* the position of that */
    upk_slice_edge upper, lower;
} upk_slice;

/* The gap between a vertical line and the next. */
typedef struct upk_gap {
    /* Where its edges end, as lines and from a period's start. A rectangle's edges cross two gaps.
     */
    int lines[2];
    double left_x, per_width;
    /* For each horizontal line of a period: the last cell that is anchored on it or above. */
    upk_slice slices[UPK_PERIOD];
} upk_gap;

typedef struct upk_lattice {
    upk_tiling tiling;
    bool shift_rows, shift_columns, shift_even;
    upk_axis x, y;
    upk_irect cells;
    int corner_count;
    const upk_node *corners; /* relative to the anchor */
    upk_gap gaps[UPK_PERIOD];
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

/* The cell that is anchored at a node. The result has no meaning if the node is not an anchor. */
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

/* Gives the cell that is anchored at a node. False if the map has no such cell. */
static inline bool upk_lattice_cell(const upk_lattice *lattice, upk_node anchor, upk_ivec2 *cell)
{
    *cell = upk_lattice_cell_of(lattice, anchor);
    return upk_lattice_is_anchor(lattice, anchor) &&
           upk_irect_holds(lattice->cells, cell->x, cell->y);
}

/* A generous bound on the rounding error of a position. */
static inline double upk_axis_slack(const upk_axis *axis)
{
    return axis->pitch * 0x1p-10;
}

/* The last line at or before a position, to well within the slack. A position that is far beyond
 * any map is clamped to a line that is too. */
static inline int upk_axis_line_before(const upk_axis *axis, double place)
{
    const int most = 2 * UPK_MAX_CELL;
    int whole = (int)UPK_MIN(UPK_MAX(place * axis->per_pitch + most, 0), 2 * most) - most;
    return 2 * whole + (place - whole * axis->pitch >= axis->inset);
}

/* A conservative range of the anchors of the cells that overlap [least, most]. */
static inline upk_run upk_axis_anchors(const upk_axis *axis, double least, double most)
{
    int first = upk_axis_line_before(axis, least - upk_axis_slack(axis)) - axis->span + 1;
    int last = upk_axis_line_before(axis, most + upk_axis_slack(axis));
    return (upk_run){UPK_MIN(UPK_MAX(first, axis->used.first), axis->used.last + 1),
                     UPK_MAX(UPK_MIN(last, axis->used.last), axis->used.first - 1)};
}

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

/* Whether an edge crosses the horizontal line at y, and at which x. The edge includes its upper end
 * and not its lower, and gives the same x in either direction, so the two cells that share it
 * agree. */
static inline bool upk_edge_crosses(upk_vec2 a, upk_vec2 b, double y, double *x)
{
    if ((a.y <= y) == (b.y <= y))
        return false;
    upk_vec2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    *x = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
    return true;
}

/* Packs the coordinates of a cell, a node or a group of nodes into a key. Keys are never 0, and
 * rise in reading order. */
static inline uint64_t upk_pair_key(int x, int y)
{
    return upk_id_pair((uint32_t)y + 0x80000000U, (uint32_t)x + 0x80000000U);
}

#endif
