/* Which occupants stand on which cells. Memory depends on the number of occupied cells, and not on
 * the map's size. */
#ifndef UPK_GRID_OCCUPANTS_H
#define UPK_GRID_OCCUPANTS_H

#include "base/table.h"
#include "grid/lattice.h"

/* A *stand* is one occupant on one cell. Links are indices + 1, and 0 ends a list. */
typedef struct upk_stand {
    upk_id id;
    uint32_t layers;
    uint32_t before, behind; /* its neighbours in its cell's list, from front to back */
    uint32_t sibling; /* the occupant's stand on the previous of its cells, in reading order */
} upk_stand;

typedef struct upk_occupants {
    upk_table by_id, by_cell;
    UPK_ARRAY(upk_stand) stands;
    uint32_t spare; /* the head of the free list */
    size_t in_use;
} upk_occupants;

void upk_occupants_init(upk_occupants *occupants);
void upk_occupants_free(const upk_allocator *allocator, upk_occupants *occupants);

/* False, and nothing has changed, if memory ran out. */
bool upk_occupants_place(const upk_allocator *allocator, upk_occupants *occupants, upk_id id,
                         upk_irect cells, uint32_t layers);

/* False if there is no such occupant. */
bool upk_occupants_remove(upk_occupants *occupants, upk_id id);

/* The link to the frontmost stand on a cell, or 0. */
uint32_t upk_occupants_front(const upk_occupants *occupants, upk_ivec2 cell);

#endif
