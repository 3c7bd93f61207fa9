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
    return status ? status : bound_cells(lattice, desc->cells);
}

upk_node upk_lattice_anchor(const upk_lattice *lattice, upk_ivec2 cell)
{
    if (lattice->tiling == UPK_TILING_ISOMETRIC)
        return (upk_node){cell.x - cell.y, cell.x + cell.y};
    int right = lattice->shift_rows && (cell.y & 1) != lattice->shift_even;
    int down = lattice->shift_columns && (cell.x & 1) != lattice->shift_even;
    return (upk_node){cell.x * lattice->x.step + right, cell.y * lattice->y.step + down};
}

static int whole_steps(const upk_axis *axis, int line)
{
    return axis->step == 1 ? line : (line - (line & 1)) / 2;
}

bool upk_lattice_cell(const upk_lattice *lattice, upk_node anchor, upk_ivec2 *cell)
{
    if (lattice->tiling == UPK_TILING_ISOMETRIC)
        *cell = (upk_ivec2){(anchor.y + anchor.x) / 2, (anchor.y - anchor.x) / 2};
    else
        *cell = (upk_ivec2){whole_steps(&lattice->x, anchor.x), whole_steps(&lattice->y, anchor.y)};
    upk_node true_anchor = upk_lattice_anchor(lattice, *cell);
    return true_anchor.x == anchor.x && true_anchor.y == anchor.y &&
           upk_irect_holds(lattice->cells, cell->x, cell->y);
}

/* The last line at or before a place. */
static double line_before(const upk_axis *axis, double place)
{
    double pairs = floor(place / axis->pitch);
    return 2 * pairs + (place - pairs * axis->pitch >= axis->inset);
}

upk_run upk_axis_anchors(const upk_axis *axis, double least, double most)
{
    double slack = axis->pitch / 1024; /* far more than rounding can move a place */
    double first = line_before(axis, least - slack) - axis->span + 1;
    double last = line_before(axis, most + slack);
    return (upk_run){upk_clamp_to_int(first, axis->used.first, axis->used.last + 1),
                     upk_clamp_to_int(last, axis->used.first - 1, axis->used.last)};
}
