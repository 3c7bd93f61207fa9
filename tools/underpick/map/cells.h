/* Decodes the data of tile layers. */
#ifndef TOOL_MAP_CELLS_H
#define TOOL_MAP_CELLS_H

#include "map/map.h"
#include "map/tree.h"

/* Empty ones too, and 4 bytes each once decompressed. */
#define CELLS_MAX_IN_BLOCK (1 << 26)
#define CELLS_MAX_IN_MAP (1 << 28)

/* The top bits of a global tile id. */
#define GID_FLIP_X 0x80000000U
#define GID_FLIP_Y 0x40000000U
#define GID_DIAGONAL 0x20000000U /* in a hexagonal map, a turn of 60 degrees */
#define GID_TURN_120 0x10000000U
#define GID_TILE 0x0FFFFFFFU

typedef struct filled_cell {
    int64_t turn; /* see layout_turn */
    upk_ivec2 at;
    uint32_t gid;
} filled_cell;

typedef struct cell_list {
    filled_cell *items; /* in the order in which they are drawn; the caller frees them */
    size_t count;
    upk_irect bounds; /* of the 16 x 16 chunks in which Tiled would keep them */
} cell_list;

/* What a map's layers have come to so far. */
typedef struct cell_totals {
    size_t decoded, filled;
} cell_totals;

cell_list cells_read(const tree_element *layer, const map_layout *layout, cell_totals *totals);

/* The least box that holds both. One without width holds nothing. */
upk_irect cells_unite(upk_irect a, upk_irect b);

#endif
