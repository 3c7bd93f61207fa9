/* Turns what a layer holds into draws, at the end of the map's list and in its last layer. */
#ifndef TOOL_MAP_PLACE_H
#define TOOL_MAP_PLACE_H

#include "map/cells.h"
#include "map/tilesets.h"

/* A tile, stretched over a rectangle that is then turned about `anchor`. */
typedef struct placement {
    map_tile tile;
    uint32_t gid;    /* for its flags */
    upk_vec2 anchor; /* from the layer's origin */
    upk_vec2 corner; /* the rectangle's top left, from the anchor */
    upk_vec2 size;
    double degrees; /* clockwise */
} placement;

/* The new draw, which lacks its cell or object; or NULL if the reader has failed. */
map_draw *place_tile(tool_map *map, const tree_element *element, const placement *where);

void place_cells(tool_map *map, const tree_element *layer, gid_table *tiles,
                 const cell_list *cells);
void place_image(art_store *art, const tree_element *layer);

#endif
