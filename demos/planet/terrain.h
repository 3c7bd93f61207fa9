/* The planet's surface: a cube of square cells, blown up to a sphere and raised by noise. */
#ifndef PLANET_TERRAIN_H
#define PLANET_TERRAIN_H

#include "mesh.h"

#define PLANET_RADIUS 100.0F /* at sea level */

enum {
    TILE_SIDE = 8,  /* cells */
    FACE_SIDE = 18, /* tiles */
    TILE_CELLS = TILE_SIDE * TILE_SIDE,
    TILE_COUNT = 6 * FACE_SIDE * FACE_SIDE,
    CELL_COUNT = TILE_COUNT * TILE_CELLS
};

typedef enum land_use {
    LAND_SEA,
    LAND_SHORE,
    LAND_WILD,
    LAND_FOREST,
    LAND_STREET,
    LAND_PLOT
} land_use;

typedef struct terrain_cell {
    vec3s corners[4];
    vec3s center; /* on the diagonal that its two triangles share */
    land_use use;
    float downtown; /* 0 at a town's edge, to about 1 at its heart */
    uint32_t color;
} terrain_cell;

/* Cells are numbered tile by tile. */
terrain_cell terrain_survey(int cell);
void terrain_add_cell(mesh_data *mesh, const terrain_cell *cell, uint64_t *seed);

/* The height of the land above the sea in some direction, which is negative for the sea bed. */
float terrain_height(vec3s direction);

#endif
