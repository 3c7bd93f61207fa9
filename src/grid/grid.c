/* The public functions that create, edit and measure a grid. Picking is in pick.c. */
#include "grid/grid.h"

upk_status upk_grid_create(const upk_grid_desc *desc, upk_grid **grid)
{
    if (grid)
        *grid = NULL;
    if (!desc || !grid)
        return UPK_NULL_ARGUMENT;
    upk_grid made = {
        .allocator = desc->allocator, .origin = desc->origin, .cell_size = desc->cell_size};
    upk_status status =
        upk_is_sane2(desc->origin) ? upk_lattice_init(&made.lattice, desc) : UPK_BAD_COORDINATE;
    if (status)
        return status;
    upk_heights_init(&made.heights);
    upk_occupants_init(&made.occupants);

    *grid = upk_allocate(&desc->allocator, sizeof made);
    if (!*grid)
        return UPK_NO_MEMORY;
    **grid = made;
    return UPK_OK;
}

void upk_grid_destroy(upk_grid *grid)
{
    if (!grid)
        return;
    upk_heights_free(&grid->allocator, &grid->heights);
    upk_occupants_free(&grid->allocator, &grid->occupants);
    upk_release(&grid->allocator, grid, sizeof *grid);
}

static bool grid_has(const upk_grid *grid, upk_ivec2 cell)
{
    return upk_irect_holds(grid->lattice.cells, cell.x, cell.y);
}

upk_status upk_grid_set_height(upk_grid *grid, upk_ivec2 cell, int corner, double height)
{
    if (!grid)
        return UPK_NULL_ARGUMENT;
    if (!grid_has(grid, cell))
        return UPK_UNKNOWN_CELL;
    const upk_lattice *lattice = &grid->lattice;
    if (corner < 0 || corner >= lattice->corner_count)
        return UPK_UNKNOWN_CORNER;
    if (!upk_is_sane(height))
        return UPK_BAD_COORDINATE;
    upk_node node = upk_lattice_corner(lattice, upk_lattice_anchor(lattice, cell), corner);
    return upk_heights_set(&grid->allocator, &grid->heights, node, height) ? UPK_OK : UPK_NO_MEMORY;
}

int upk_grid_outline(const upk_grid *grid, upk_ivec2 cell, upk_vec2 corners[UPK_MAX_CORNERS])
{
    if (!grid || !corners || !grid_has(grid, cell))
        return 0;
    const upk_lattice *lattice = &grid->lattice;
    upk_heights_outline(&grid->heights, lattice, upk_lattice_anchor(lattice, cell), corners);
    for (int i = 0; i < lattice->corner_count; i++)
        corners[i] = (upk_vec2){corners[i].x + grid->origin.x, corners[i].y + grid->origin.y};
    return lattice->corner_count;
}

static bool flat_cell_holds(const upk_lattice *lattice, upk_node anchor, upk_vec2 at)
{
    bool holds = false;
    upk_vec2 last =
        upk_lattice_place(lattice, upk_lattice_corner(lattice, anchor, lattice->corner_count - 1));
    for (int i = 0; i < lattice->corner_count; i++) {
        upk_vec2 next = upk_lattice_place(lattice, upk_lattice_corner(lattice, anchor, i));
        double x;
        holds ^= upk_edge_crosses(last, next, at.y, &x) && x <= at.x;
        last = next;
    }
    return holds;
}

upk_status upk_grid_cell_at(const upk_grid *grid, upk_vec2 ground, upk_ivec2 *cell)
{
    if (!grid || !cell)
        return UPK_NULL_ARGUMENT;
    if (!upk_is_sane2(ground))
        return UPK_BAD_COORDINATE;
    const upk_lattice *lattice = &grid->lattice;
    upk_vec2 at = {ground.x - grid->origin.x, ground.y - grid->origin.y};
    upk_run across = upk_axis_anchors(&lattice->x, at.x, at.x);
    upk_run down = upk_axis_anchors(&lattice->y, at.y, at.y);
    for (upk_node anchor = {0, down.first}; anchor.y <= down.last; anchor.y++) {
        for (anchor.x = across.first; anchor.x <= across.last; anchor.x++) {
            upk_ivec2 found;
            if (upk_lattice_cell(lattice, anchor, &found) && flat_cell_holds(lattice, anchor, at)) {
                *cell = found;
                return UPK_OK;
            }
        }
    }
    return UPK_OUTSIDE;
}

upk_status upk_grid_place(upk_grid *grid, const upk_occupant *occupant)
{
    if (!grid || !occupant)
        return UPK_NULL_ARGUMENT;
    upk_id id = occupant->id;
    upk_irect cells = occupant->cells;
    if (id == UPK_NONE || id == UPK_BLOCKER)
        return UPK_BAD_OCCUPANT;
    if (upk_irect_is_empty(cells) || cells.width > UPK_MAX_OCCUPANT_SIZE ||
        cells.height > UPK_MAX_OCCUPANT_SIZE)
        return UPK_BAD_OCCUPANT_SIZE;
    if (!grid_has(grid, (upk_ivec2){cells.x, cells.y}) ||
        !grid_has(grid, (upk_ivec2){cells.x + cells.width - 1, cells.y + cells.height - 1}))
        return UPK_UNKNOWN_CELL;
    bool placed =
        upk_occupants_place(&grid->allocator, &grid->occupants, id, cells, occupant->layers);
    return placed ? UPK_OK : UPK_NO_MEMORY;
}

upk_status upk_grid_remove(upk_grid *grid, upk_id id)
{
    if (!grid)
        return UPK_NULL_ARGUMENT;
    return upk_occupants_remove(&grid->occupants, id) ? UPK_OK : UPK_UNKNOWN_OCCUPANT;
}
