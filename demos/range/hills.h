/* The hills behind the robots: a grid of heights, in which shots dig craters. */
#ifndef RANGE_HILLS_H
#define RANGE_HILLS_H

#include "shapes.h"

#include <underpick/base.h>

/* Their vertices are a heightfield's: number row * HILL_COLUMNS + column is at (column, its height,
 * row). So the array that is drawn is the one that rays are cast at. */
enum {
    HILL_COLUMNS = 129,
    HILL_ROWS = 65
};

void hills_build(shape_set *shapes);

/* From the grid to the world. */
mat4s hills_transform(void);

/* The point of the ground, hilly or flat, that has this x and z. */
vec3s hills_ground(const shape_set *shapes, float x, float z);

/* Both return the columns and rows of the vertices that they may have moved. */
upk_irect hills_dig(shape_set *shapes, upk_vec3 at);
upk_irect hills_restore(shape_set *shapes);

#endif
