/* The parts of a tile map: its lattice, its heights and its occupants. */
#ifndef UPK_GRID_GRID_H
#define UPK_GRID_GRID_H

#include "grid/heights.h"
#include "grid/occupants.h"

struct upk_grid {
    upk_allocator allocator;
    upk_vec2 origin, cell_size;
    upk_lattice lattice;
    upk_heights heights;
    upk_occupants occupants;
};

#endif
