/* Places and removes occupants, in a linked list for each occupied cell. */
#include "grid/occupants.h"

typedef struct occupant_entry {
    upk_id id;
    upk_irect cells;
    uint32_t last_stand;
} occupant_entry;

typedef struct cell_entry {
    uint64_t key;
    uint32_t front;
} cell_entry;

void upk_occupants_init(upk_occupants *occupants)
{
    *occupants = (upk_occupants){.by_id.item_size = sizeof(occupant_entry),
                                 .by_cell.item_size = sizeof(cell_entry)};
}

void upk_occupants_free(const upk_allocator *allocator, upk_occupants *occupants)
{
    upk_table_free(allocator, &occupants->by_id);
    upk_table_free(allocator, &occupants->by_cell);
    UPK_FREE(allocator, occupants->stands);
}

static upk_stand *stand_of_link(const upk_occupants *occupants, uint32_t link)
{
    UPK_ASSERT(link > 0 && link <= occupants->stands.count);
    UPK_COUNT(items, 1);
    return &occupants->stands.at[link - 1];
}

static void enter_cell(upk_occupants *occupants, uint64_t key, occupant_entry *occupant,
                       uint32_t layers)
{
    uint32_t link = occupants->spare;
    if (link)
        occupants->spare = stand_of_link(occupants, link)->behind;
    else
        link = (uint32_t)++occupants->stands.count;
    cell_entry *cell = upk_table_put(&occupants->by_cell, key);
    *stand_of_link(occupants, link) =
        (upk_stand){occupant->id, layers, .behind = cell->front, .sibling = occupant->last_stand};
    if (cell->front)
        stand_of_link(occupants, cell->front)->before = link;
    cell->front = occupant->last_stand = link;
    occupants->in_use++;
}

/* Removes the occupant's last stand, so `key` must be the last cell that it still has. */
static void leave_cell(upk_occupants *occupants, uint64_t key, occupant_entry *occupant)
{
    uint32_t link = occupant->last_stand;
    upk_stand *stand = stand_of_link(occupants, link);
    UPK_ASSERT(stand->id == occupant->id);
    if (stand->behind)
        stand_of_link(occupants, stand->behind)->before = stand->before;
    if (stand->before) {
        stand_of_link(occupants, stand->before)->behind = stand->behind;
    } else {
        cell_entry *cell = upk_table_find(&occupants->by_cell, key);
        UPK_ASSERT(cell->front == link);
        cell->front = stand->behind;
        if (!cell->front)
            upk_table_remove(&occupants->by_cell, cell);
    }
    occupant->last_stand = stand->sibling;
    stand->behind = occupants->spare;
    occupants->spare = link;
    occupants->in_use--;
}

static void leave_cells(upk_occupants *occupants, occupant_entry *occupant)
{
    upk_irect cells = occupant->cells;
    for (int y = cells.y + cells.height - 1; y >= cells.y; y--)
        for (int x = cells.x + cells.width - 1; x >= cells.x; x--)
            leave_cell(occupants, upk_pair_key(x, y), occupant);
    UPK_ASSERT(!occupant->last_stand);
}

bool upk_occupants_remove(upk_occupants *occupants, upk_id id)
{
    occupant_entry *occupant = upk_table_find(&occupants->by_id, id);
    if (!occupant)
        return false;
    leave_cells(occupants, occupant);
    upk_table_remove(&occupants->by_id, occupant);
    return true;
}

bool upk_occupants_place(const upk_allocator *allocator, upk_occupants *occupants, upk_id id,
                         upk_irect cells, uint32_t layers)
{
    const occupant_entry *old = upk_table_find(&occupants->by_id, id);
    size_t stands =
        occupants->in_use + upk_irect_area(cells) - (old ? upk_irect_area(old->cells) : 0);
    /* There is room for each stand to have a cell of its own, so that a move never allocates. */
    size_t more_cells = stands - UPK_MIN(stands, occupants->by_cell.count);
    if (!upk_table_reserve(allocator, &occupants->by_id, !old) ||
        !upk_table_reserve(allocator, &occupants->by_cell, more_cells) ||
        !UPK_RESERVE(allocator, occupants->stands, stands))
        return false;

    occupant_entry *occupant = upk_table_put(&occupants->by_id, id);
    leave_cells(occupants, occupant);
    occupant->cells = cells;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            enter_cell(occupants, upk_pair_key(x, y), occupant, layers);
    return true;
}

uint32_t upk_occupants_front(const upk_occupants *occupants, upk_ivec2 cell)
{
    const cell_entry *entry = upk_table_find(&occupants->by_cell, upk_pair_key(cell.x, cell.y));
    return entry ? entry->front : 0;
}
