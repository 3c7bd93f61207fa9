#include "grid/column.h"

#include "grid/bands.h"

enum {
    FEW_LINES = 12 /* walking fewer lines than this is quicker than looking up bands */
};

typedef struct grid_column {
    const upk_grid *grid;
    const upk_gap *gap;
    int start;      /* the first vertical line of its period */
    upk_vec2 place; /* with x from that line */
    double share;   /* how far along each crossed edge it is, from 0 at the left end to 1 */
    double doubt;   /* a generous bound on the rounding error of `share` */
    upk_column_cell *found;
    upk_column_outcome outcome;
} grid_column;

/* Where the column crosses a lifted edge. */
typedef struct edge_crossing {
    double y;
    double room; /* how far from that a y must be, to be surely on one side */
} edge_crossing;

/* `line` is the last at or before the place. */
static UPK_INLINE grid_column column_at(const upk_grid *grid, upk_vec2 place, int line)
{
    const upk_axis *axis = &grid->lattice.x;
    int start = line & -UPK_PERIOD;
    const upk_gap *gap = &grid->lattice.gaps[line - start];
    place.x -= 0.5 * start * axis->pitch;
    return (grid_column){grid,
                         gap,
                         start,
                         place,
                         (place.x - gap->left_x) * gap->per_width,
                         upk_axis_slack(axis) * gap->per_width,
                         NULL,
                         UPK_COLUMN_MISS};
}

static UPK_INLINE void start_reading(upk_height_reader ends[2], const grid_column *column, int y)
{
    UPK_UNROLL
    for (int i = 0; i < 2; i++)
        ends[i] = upk_reader_at(&column->grid->heights,
                                (upk_node){column->start + column->gap->lines[i], y});
}

static UPK_INLINE double flat_y_of_edge(const grid_column *column, const upk_slice_edge *edge)
{
    return edge->left_y + edge->fall * column->share;
}

/* `start` is the first line of the period that the edge is given in. */
static UPK_INLINE edge_crossing cross_edge(const grid_column *column, int start,
                                           const upk_slice_edge *edge, upk_height_reader ends[2])
{
    const upk_axis *axis = &column->grid->lattice.y;
    double left = upk_read_height(&ends[0], start + edge->lines[0]);
    double fall = edge->fall + left - upk_read_height(&ends[1], start + edge->lines[1]);
    return (edge_crossing){0.5 * start * axis->pitch + edge->left_y - left + fall * column->share,
                           fabs(fall) * column->doubt + upk_axis_slack(axis)};
}

static UPK_INLINE upk_vec2 flatten_place(const grid_column *column, const upk_slice *slice,
                                         double upper, double lower)
{
    double top = flat_y_of_edge(column, &slice->upper),
           depth = flat_y_of_edge(column, &slice->lower) - top;
    double down = lower == upper ? 0 : (column->place.y - upper) / (lower - upper);
    return (upk_vec2){column->place.x - slice->corner.x, top - slice->corner.y + down * depth};
}

/* Walks up the cells that are anchored on `lines`. False once the outcome is known. */
static UPK_INLINE bool walk_lines(grid_column *column, upk_run lines)
{
    const upk_lattice *lattice = &column->grid->lattice;
    const upk_slice *slices = column->gap->slices;
    int start = lines.last & -UPK_PERIOD;
    const upk_slice *slice = &slices[lines.last - start];
    upk_height_reader ends[2];
    start_reading(ends, column, start + slice->lower.lines[0]);
    /* The walk may soon leave this cache line of heights, so the next is fetched along with it. */
    UPK_UNROLL
    for (int i = 0; i < 2; i++)
        upk_prefetch_height(&column->grid->heights,
                            (upk_node){ends[i].top.x, UPK_MAX(lines.first, lines.last - 6)});

    double y = column->place.y;
    edge_crossing lower = cross_edge(column, start, &slice->lower, ends);
    bool sure = fabs(y - lower.y) > lower.room;
    while (sure && start + slice->anchor.y >= lines.first) {
        UPK_COUNT(items, 1);
        upk_node anchor = {column->start + slice->anchor.x, start + slice->anchor.y};
        edge_crossing upper = cross_edge(column, start, &slice->upper, ends);
        sure = fabs(y - upper.y) > upper.room;
        if (sure && (y < upper.y) != (y < lower.y)) {
            upk_ivec2 cell = upk_lattice_cell_of(lattice, anchor);
            if (upk_irect_holds(lattice->cells, cell.x, cell.y)) {
                *column->found =
                    (upk_column_cell){cell, flatten_place(column, slice, upper.y, lower.y)};
                column->outcome = UPK_COLUMN_HIT;
                return false;
            }
        }
        lower = upper;
        start = (anchor.y - 1) & -UPK_PERIOD;
        slice = &slices[anchor.y - 1 - start];
    }
    column->outcome = sure ? UPK_COLUMN_MISS : UPK_COLUMN_UNSURE;
    return sure;
}

static bool walk_band(void *context, upk_run lines)
{
    return lines.first > lines.last || walk_lines(context, lines);
}

static UPK_OUT_OF_LINE upk_column_outcome walk_bands(grid_column column)
{
    int line = column.start + column.gap->lines[0];
    upk_run across = {line - column.grid->lattice.x.span + 1, line};
    upk_search_bands(&(upk_band_search){column.grid, across, column.place.y, column.place.y,
                                        FEW_LINES, walk_band, &column});
    return column.outcome;
}

upk_column_outcome upk_column_find(const upk_grid *grid, upk_vec2 place, upk_column_cell *found)
{
    grid_column column = column_at(grid, place, upk_axis_line_before(&grid->lattice.x, place.x));
    if (!(column.share > column.doubt && column.share < 1 - column.doubt))
        return UPK_COLUMN_UNSURE;
    column.found = found;
    upk_relief relief = grid->heights.whole;
    upk_run lines = upk_axis_anchors(&grid->lattice.y, place.y + relief.low, place.y + relief.high);
    if (lines.last - lines.first >= FEW_LINES)
        return walk_bands(column);
    walk_lines(&column, lines);
    return column.outcome;
}

upk_vec2 upk_flat_place_in_cell(const upk_grid *grid, upk_node anchor, upk_vec2 place)
{
    const upk_lattice *lattice = &grid->lattice;
    int line = upk_axis_line_before(&lattice->x, place.x), last = anchor.x + lattice->x.span - 1;
    grid_column column = column_at(grid, place, UPK_MIN(UPK_MAX(line, anchor.x), last));
    int start = anchor.y & -UPK_PERIOD;
    const upk_slice *slice = &column.gap->slices[anchor.y - start];
    upk_height_reader ends[2];
    start_reading(ends, &column, anchor.y);
    double upper = cross_edge(&column, start, &slice->upper, ends).y;
    return flatten_place(&column, slice, upper, cross_edge(&column, start, &slice->lower, ends).y);
}
