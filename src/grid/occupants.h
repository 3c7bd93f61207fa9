/* Who stands on which cells. Memory goes by the cells that are stood on, not by the map's size. */
#ifndef UPK_GRID_OCCUPANTS_H
#define UPK_GRID_OCCUPANTS_H

#include "base/table.h"
#include "grid/lattice.h"

/* One occupant on one cell. Links are indices + 1, and 0 ends a list. */
typedef struct upk_stand {
    upk_id id;
    uint32_t layers;
    uint32_t before, behind; /* on its cell */
    uint32_t sibling; /* the occupant's stand on the previous of its cells, in reading order */
} upk_stand;

typedef struct upk_occupants {
    upk_table by_id, by_cell;
    UPK_ARRAY(upk_stand) stands;
    uint32_t spare; /* a list of the stands that are not in use */
    size_t in_use;
} upk_occupants;

void upk_occupants_init(upk_occupants *occupants);
void upk_occupants_free(const upk_allocator *allocator, upk_occupants *occupants);

/* False, and nothing has changed, if memory ran out. */
bool upk_occupants_place(const upk_allocator *allocator, upk_occupants *occupants, upk_id id,
                         upk_irect cells, uint32_t layers);

/* False if there is no such occupant. */
bool upk_occupants_remove(upk_occupants *occupants, upk_id id);

/* The link to the foremost stand on a cell. */
uint32_t upk_occupants_front(const upk_occupants *occupants, upk_ivec2 cell);

#endif
