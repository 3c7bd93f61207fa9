/* Tile picking on a hilly isometric map. */
#include <underpick/underpick.h>

#include "expect.h"

int main(void)
{
    const upk_id house = 7;
    const upk_vec2 mouse = {400, 360};
    upk_result *result;
    check(upk_result_create(NULL, &result));

    upk_grid *grid;
    upk_grid_desc desc = {.tiling = UPK_TILING_ISOMETRIC, .cell_size = {64, 32}};
    check(upk_grid_create(&desc, &grid));
    check(upk_grid_set_height(grid, (upk_ivec2){4, 7}, 0, 24)); /* a cell's top corner */
    upk_occupant building = {.id = house, .cells = {2, 3, 3, 2}};
    check(upk_grid_place(grid, &building)); /* on six cells */

    upk_view view = {.width = 1280, .height = 720, .origin = {-168, -68}, .zoom = 2};
    upk_query click = {.at = mouse};
    check(upk_grid_pick(grid, &view, &click, result)); /* the occupant */
    expect("occupant", result, house);

    check(upk_grid_pick_cells(grid, &view, &click, result)); /* or the cell */
    const upk_hit *hit = upk_result_hit(result, 0);
    bool right = hit && hit->cell.x == 3 && hit->cell.y == 3;

    upk_grid_destroy(grid);
    upk_result_destroy(result);
    return !right;
}
