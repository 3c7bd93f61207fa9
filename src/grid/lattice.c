/* Sets up the lattice for each tiling: orthogonal, isometric, staggered and hexagonal. */
#include "grid/lattice.h"

static const upk_node rectangle_corners[] = {{0, 0}, {2, 0}, {2, 1}, {0, 1}};
static const upk_node diamond_corners[] = {{1, 0}, {2, 1}, {1, 2}, {0, 1}};
static const upk_node pointed_hexagon_corners[] = {{1, 0}, {2, 1}, {2, 2}, {1, 3}, {0, 2}, {0, 1}};
static const upk_node flat_hexagon_corners[] = {{1, 0}, {2, 0}, {3, 1}, {2, 2}, {1, 2}, {0, 1}};

static upk_axis halved_axis(double size)
{
    return (upk_axis){.pitch = size, .inset = size / 2, .step = 2, .span = 2};
}

/* The axis along which hexagons interlock. */
static upk_axis hexagon_axis(double size, double side)
{
    return (upk_axis){.pitch = (size + side) / 2, .inset = (size - side) / 2, .step = 2, .span = 3};
}

static upk_status shape_cells(upk_lattice *lattice, const upk_grid_desc *desc)
{
    upk_vec2 size = desc->cell_size;
    lattice->x = halved_axis(size.x);
    lattice->y = halved_axis(size.y);
    lattice->corners = diamond_corners;
    lattice->corner_count = 4;

    upk_axis *stacked = desc->shift_columns ? &lattice->x : &lattice->y;
    double length = stacked->pitch;
    switch (desc->tiling) {
    case UPK_TILING_ORTHOGONAL:
        lattice->y = (upk_axis){.pitch = 2 * size.y, .inset = size.y, .step = 1, .span = 1};
        lattice->corners = rectangle_corners;
        return UPK_OK;
    case UPK_TILING_ISOMETRIC:
        return UPK_OK;
    case UPK_TILING_STAGGERED:
        stacked->step = 1;
        return UPK_OK;
    case UPK_TILING_HEXAGONAL:
        *stacked = hexagon_axis(length, desc->side);
        lattice->corners = desc->shift_columns ? flat_hexagon_corners : pointed_hexagon_corners;
        lattice->corner_count = 6;
        return desc->side >= 0 && desc->side <= length ? UPK_OK : UPK_BAD_HEXAGON;
    }
    return UPK_BAD_ENUM;
}

/* The last anchor, on a node's line or above, of a cell that reaches to the right of the node. */
static upk_node anchor_from_node(const upk_lattice *lattice, upk_node node)
{
    for (;; node.y--)
        for (int x = node.x; x > node.x - lattice->x.span; x--)
            if (upk_lattice_is_anchor(lattice, (upk_node){x, node.y}))
                return (upk_node){x, node.y};
}

static upk_slice_edge slice_edge_between(const upk_axis *y, upk_node left, upk_node right)
{
    double left_y = upk_axis_place(y, left.y);
    return (upk_slice_edge){{left.y, right.y}, left_y, upk_axis_place(y, right.y) - left_y};
}

/* Corners run clockwise, so an upper edge runs to the right and a lower one to the left. */
static upk_slice slice_at_node(const upk_lattice *lattice, upk_node node)
{
    upk_node anchor = anchor_from_node(lattice, node);
    upk_slice slice = {anchor, upk_lattice_place(lattice, anchor)};
    for (int i = 0; i < lattice->corner_count; i++) {
        upk_node a = upk_lattice_corner(lattice, anchor, i);
        upk_node b = upk_lattice_corner(lattice, anchor, (i + 1) % lattice->corner_count);
        if (a.x <= node.x && node.x < b.x)
            slice.upper = slice_edge_between(&lattice->y, a, b);
        if (b.x <= node.x && node.x < a.x)
            slice.lower = slice_edge_between(&lattice->y, b, a);
    }
    return slice;
}

static upk_gap gap_after_line(const upk_lattice *lattice, int line)
{
    int lines = lattice->tiling == UPK_TILING_ORTHOGONAL ? 2 : 1, first = line & -lines;
    double left = upk_axis_place(&lattice->x, first),
           width = upk_axis_place(&lattice->x, first + lines) - left;
    upk_gap gap = {{first, first + lines}, left, width > 0 ? 1 / width : 0};
    for (int y = 0; y < UPK_PERIOD; y++)
        gap.slices[y] = slice_at_node(lattice, (upk_node){line, y});
    return gap;
}

static bool cells_are_in_range(int first, int count)
{
    return count > 0 && first >= -UPK_MAX_CELL && first <= UPK_MAX_CELL &&
           count - 1 <= UPK_MAX_CELL - first;
}

static upk_status bound_cells(upk_lattice *lattice, upk_irect cells)
{
    if (upk_irect_equal(cells, (upk_irect){0}))
        cells = upk_irect_widen((upk_irect){0, 0, 1, 1}, UPK_MAX_CELL, UPK_MAX_CELL);
    if (!cells_are_in_range(cells.x, cells.width) || !cells_are_in_range(cells.y, cells.height))
        return UPK_BAD_CELLS;
    lattice->cells = cells;

    /* The outermost anchors are those of the corner cells, give or take a shift. */
    lattice->x.used = lattice->y.used = (upk_run){INT32_MAX, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        upk_ivec2 cell = {cells.x + i % 2 * (cells.width - 1),
                          cells.y + i / 2 * (cells.height - 1)};
        upk_node anchor = upk_lattice_anchor(lattice, cell);
        upk_run x = lattice->x.used, y = lattice->y.used;
        lattice->x.used = (upk_run){UPK_MIN(x.first, anchor.x - 1), UPK_MAX(x.last, anchor.x + 1)};
        lattice->y.used = (upk_run){UPK_MIN(y.first, anchor.y - 1), UPK_MAX(y.last, anchor.y + 1)};
    }
    return UPK_OK;
}

upk_status upk_lattice_init(upk_lattice *lattice, const upk_grid_desc *desc)
{
    if (!upk_is_sane2(desc->cell_size) || desc->cell_size.x < 1e-30 || desc->cell_size.y < 1e-30)
        return UPK_BAD_CELL_SIZE;
    bool shifts = desc->tiling == UPK_TILING_STAGGERED || desc->tiling == UPK_TILING_HEXAGONAL;
    *lattice = (upk_lattice){.tiling = desc->tiling,
                             .shift_rows = shifts && !desc->shift_columns,
                             .shift_columns = shifts && desc->shift_columns,
                             .shift_even = desc->shift_even};
    upk_status status = shape_cells(lattice, desc);
    if (status)
        return status;
    lattice->x.per_pitch = 1 / lattice->x.pitch;
    lattice->y.per_pitch = 1 / lattice->y.pitch;
    for (int x = 0; x < UPK_PERIOD; x++)
        lattice->gaps[x] = gap_after_line(lattice, x);
    return bound_cells(lattice, desc->cells);
}
