/* Where Tiled puts things in each orientation, and in what order. Tiled halves sizes in whole
 * numbers, so where they are odd this follows its rounding rather than the ideal grid. */
#ifndef TOOL_MAP_LAYOUT_H
#define TOOL_MAP_LAYOUT_H

#include "map/map.h"
#include "map/tree.h"

map_layout layout_read(const tree_element *map);

/* The part of the plane that the image shows, before layers widen it. `filled` holds all the
 * cells, and matters only in an infinite map. */
void layout_extent(const map_layout *layout, upk_irect filled, upk_vec2 *corner, upk_vec2 *size);

/* The cells' outlines, before any shear. */
upk_grid_desc layout_grid(const map_layout *layout);

/* Cells are drawn by rising turn, and no two have the same. */
int64_t layout_turn(const map_layout *layout, upk_ivec2 cell);

/* Where Tiled starts to draw an isometric layer. It steps from there, so its rounding depends on
 * it. */
typedef struct layout_start {
    upk_ivec2 cell;
    upk_vec2 foot;
    int side; /* -1 or 1: where the next row starts */
} layout_start;

/* `reach` is how far beyond the left and the top of `filled` Tiled looks for tiles. */
layout_start layout_begin(const map_layout *layout, upk_irect filled, upk_vec2 reach);

/* Where the bottom left corner of a cell's tile goes. */
upk_vec2 layout_foot(const map_layout *layout, const layout_start *start, upk_ivec2 cell);

/* Of an oblique map: how far a point moves right for each pixel down, and down for each right. */
upk_vec2 layout_shear(const map_layout *layout);

/* Where an object with these coordinates goes. */
upk_vec2 layout_object(const map_layout *layout, upk_vec2 at);

#endif
