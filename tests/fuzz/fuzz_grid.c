/* Any calls on a grid. Only what stands on it is found. */
#include "fuzz.h"

static upk_grid *grid;
static upk_view view;
static upk_selection *standing;

static bool stands(upk_id id)
{
    return upk_selection_has(standing, id);
}

static bool names_a_cell(upk_id id)
{
    return id != UPK_NONE && id != UPK_BLOCKER;
}

static upk_status pick_occupants(const upk_query *query)
{
    return upk_grid_pick(grid, &view, query, fuzz_result);
}

static upk_status pick_cells(const upk_query *query)
{
    upk_status status = upk_grid_pick_cells(grid, &view, query, fuzz_result);
    const upk_hit *hit = upk_result_hit(fuzz_result, 0);
    upk_vec2 corners[UPK_MAX_CORNERS];
    REQUIRE(!hit || upk_grid_outline(grid, hit->cell, corners));
    return status;
}

static void place(upk_id id)
{
    upk_irect cells = fuzz_box();
    if (!upk_grid_place(grid, &(upk_occupant){id, cells, (uint32_t)fuzz_below(4)}))
        upk_selection_apply(standing, UPK_SELECT_ADD, &id, 1);
}

static void take_off(upk_id id)
{
    upk_status status = upk_grid_remove(grid, id);
    REQUIRE(id == UPK_BLOCKER || !status == stands(id));
    upk_selection_apply(standing, UPK_SELECT_SUBTRACT, &id, 1);
}

static void call(void)
{
    upk_ivec2 cell = {fuzz_int(), fuzz_int()};
    upk_vec2 corners[UPK_MAX_CORNERS];
    switch (fuzz_below(8)) {
    case 0:
        upk_grid_set_height(grid, cell, fuzz_enum(UPK_MAX_CORNERS), fuzz_number());
        break;
    case 1:
        take_off(fuzz_id());
        break;
    case 2:
        view = fuzz_view(false);
        break;
    case 3:
        REQUIRE(upk_grid_cell_at(grid, fuzz_vec2(), &cell) ||
                upk_grid_outline(grid, cell, corners));
        break;
    case 4:
        fuzz_pick(pick_cells, fuzz_query(), names_a_cell);
        break;
    case 5:
        fuzz_pick(pick_occupants, fuzz_query(), stands);
        break;
    default:
        place(fuzz_id());
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_begin(data, size);
    upk_grid_desc desc = {
        (upk_tiling)fuzz_enum(4),   fuzz_vec2(), fuzz_vec2(), fuzz_flag(), fuzz_flag(),
        .allocator = fuzz_allocator};
    if (desc.tiling == UPK_TILING_HEXAGONAL)
        desc.side = fuzz_number() / 4;
    if (fuzz_flag())
        desc.cells = fuzz_box();
    view = fuzz_view(false);
    REQUIRE(!upk_selection_create(NULL, &standing));
    if (!upk_grid_create(&desc, &grid))
        while (fuzz_more())
            call();
    upk_grid_destroy(grid);
    upk_selection_destroy(standing);
    fuzz_end();
    return 0;
}
