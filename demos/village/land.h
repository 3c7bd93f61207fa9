/* The ground: its hills, and its picture. Places are on the flat ground, before it is lifted. */
#ifndef VILLAGE_LAND_H
#define VILLAGE_LAND_H

#include <underpick/result.h>

enum {
    TILE = 40, /* world units */
    LAND_COLUMNS = 40,
    LAND_ROWS = 24,
    LAND_WIDTH = LAND_COLUMNS * TILE,
    LAND_HEIGHT = LAND_ROWS * TILE
};

double land_height(upk_vec2 at);

/* Where a place is drawn, in the world. */
upk_vec2 land_lift(upk_vec2 at);

static inline upk_ivec2 land_tile_at(upk_vec2 at)
{
    return (upk_ivec2){(int)(at.x / TILE), (int)(at.y / TILE)};
}

static inline upk_vec2 land_tile_middle(upk_ivec2 tile)
{
    return (upk_vec2){(tile.x + 0.5) * TILE, (tile.y + 0.5) * TILE};
}

/* Negative in it. The painted shore wanders by up to 14 units. */
double land_distance_to_pond(upk_vec2 at);

/* How far a place is from the nearest road, field or water; negative on one. */
double land_clearance(upk_vec2 at);

/* RGBA, a texel for each world unit, for the caller to free. NULL if memory ran out. */
uint8_t *land_paint(void);

#endif
