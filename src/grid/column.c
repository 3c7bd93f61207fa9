#include "grid/column.h"

typedef enum column_side {
    UPPER_EDGE,
    LOWER_EDGE
} column_side;

/* Its two ends, from the anchor, the left one first. */
static inline const upk_node *crossed_edge(const upk_column *column, upk_node anchor,
                                           column_side side)
{
    return column->lattice->edges[column->line - anchor.x][side];
}

/* A rectangle's edges run from one even line to the next. All others run between neighbours. */
static inline void set_share(upk_column *column, double x)
{
    const upk_axis *axis = &column->lattice->x;
    int lines = column->lattice->tiling == UPK_TILING_ORTHOGONAL ? 2 : 1,
        first = column->line & -lines;
    double left = upk_axis_place(axis, first), width = upk_axis_place(axis, first + lines) - left;
    double per_width = width > 0 ? 1 / width : 0;
    column->share = (x - left) * per_width;
    column->doubt = upk_axis_slack(axis) * per_width;
}

/* The first of its cells whose anchor is on a line or above it. */
static inline upk_node cell_from_line(const upk_column *column, int line)
{
    const upk_lattice *lattice = column->lattice;
    if (lattice->tiling == UPK_TILING_ORTHOGONAL)
        return (upk_node){column->line & -2, line};
    for (;; line--)
        for (int x = column->line; x > column->line - lattice->x.span; x--)
            if (upk_lattice_is_anchor(lattice, (upk_node){x, line}))
                return (upk_node){x, line};
}

bool upk_column_at(upk_column *column, const upk_lattice *lattice, const upk_heights *heights,
                   double x)
{
    const upk_axis *axis = &lattice->x;
    int line = upk_axis_line_before(axis, x);
    double slack = upk_axis_slack(axis);
    if (!(x - upk_axis_place(axis, line) > slack && upk_axis_place(axis, line + 1) - x > slack))
        return false;
    *column = (upk_column){lattice, heights, line};
    set_share(column, x);
    return true;
}

/* Also gives how far from it a y must be to be surely on one side. */
static UPK_INLINE double lifted_edge(const upk_column *column, upk_node anchor, column_side side,
                                     upk_height_reader *reader, double *room)
{
    const upk_node *ends = crossed_edge(column, anchor, side);
    double y[2];
    UPK_UNROLL
    for (int i = 0; i < 2; i++) {
        upk_node node = {anchor.x + ends[i].x, anchor.y + ends[i].y};
        y[i] = upk_axis_place(&column->lattice->y, node.y) - upk_read_height(reader, node);
    }
    *room = fabs(y[1] - y[0]) * column->doubt + upk_axis_slack(&column->lattice->y);
    return y[0] + (y[1] - y[0]) * column->share;
}

bool upk_column_find(const upk_column *column, upk_run lines, double y, upk_column_cell *found)
{
    upk_height_reader reader = {column->heights};
    upk_node anchor = cell_from_line(column, lines.last);
    double room, lower = lifted_edge(column, anchor, LOWER_EDGE, &reader, &room);
    bool near_lower = fabs(y - lower) <= room;
    while (anchor.y >= lines.first) {
        UPK_COUNT(items, 1);
        double upper = lifted_edge(column, anchor, UPPER_EDGE, &reader, &room);
        bool near_upper = fabs(y - upper) <= room;
        if (near_lower | near_upper | ((y < upper) != (y < lower))) {
            *found = (upk_column_cell){anchor, {upper, lower}, !near_lower && !near_upper};
            return true;
        }
        const upk_node *ends = crossed_edge(column, anchor, UPPER_EDGE);
        /* A cell is its own image under a half turn about its centre. */
        anchor.x += ends[0].x + ends[1].x - column->lattice->x.span;
        anchor.y += ends[0].y + ends[1].y - column->lattice->y.span;
        lower = upper;
    }
    return false;
}

double upk_column_flat_y(const upk_column *column, const upk_column_cell *cell, double y)
{
    const upk_axis *axis = &column->lattice->y;
    double flat[2], depth = cell->lifted[1] - cell->lifted[0];
    UPK_UNROLL
    for (int side = UPPER_EDGE; side <= LOWER_EDGE; side++) {
        const upk_node *ends = crossed_edge(column, cell->anchor, (column_side)side);
        double left = upk_axis_place(axis, cell->anchor.y + ends[0].y);
        flat[side] =
            left + column->share * (upk_axis_place(axis, cell->anchor.y + ends[1].y) - left);
    }
    return flat[0] + (depth == 0 ? 0 : (y - cell->lifted[0]) / depth * (flat[1] - flat[0]));
}

double upk_flat_y_in_cell(const upk_lattice *lattice, const upk_heights *heights, upk_node anchor,
                          upk_vec2 place)
{
    int line = upk_axis_line_before(&lattice->x, place.x), last = anchor.x + lattice->x.span - 1;
    upk_column column = {lattice, heights, UPK_MIN(UPK_MAX(line, anchor.x), last)};
    set_share(&column, place.x);
    upk_height_reader reader = {heights};
    double room;
    upk_column_cell cell = {anchor};
    for (int side = UPPER_EDGE; side <= LOWER_EDGE; side++)
        cell.lifted[side] = lifted_edge(&column, anchor, (column_side)side, &reader, &room);
    return upk_column_flat_y(&column, &cell, place.y);
}
