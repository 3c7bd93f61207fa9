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

/* Corners run clockwise, so an upper edge runs to the right and a lower one to the left. */
static void list_edges(upk_lattice *lattice)
{
    for (int i = 0; i < lattice->corner_count; i++) {
        upk_node a = lattice->corners[i], b = lattice->corners[(i + 1) % lattice->corner_count];
        bool lower = b.x < a.x;
        for (int line = UPK_MIN(a.x, b.x); line < UPK_MAX(a.x, b.x); line++) {
            lattice->edges[line][lower][lower] = a;
            lattice->edges[line][lower][!lower] = b;
        }
    }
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
    list_edges(lattice);
    return status ? status : bound_cells(lattice, desc->cells);
}

upk_run upk_axis_anchors(const upk_axis *axis, double least, double most)
{
    int first = upk_axis_line_before(axis, least - upk_axis_slack(axis)) - axis->span + 1;
    int last = upk_axis_line_before(axis, most + upk_axis_slack(axis));
    return (upk_run){UPK_MIN(UPK_MAX(first, axis->used.first), axis->used.last + 1),
                     UPK_MAX(UPK_MIN(last, axis->used.last), axis->used.first - 1)};
}
