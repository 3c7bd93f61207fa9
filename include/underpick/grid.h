/* Tile picking: which cell of a map is under a point, and what stands on it.
 *
 * A grid lies in the world's plane z = 0, with y downwards, and takes the same views as sprites. A
 * pixel belongs to the cell whose outline contains its centre; left and top edges count as inside.
 * A hit has a pixel, a position, a `cell`, and as `uv` the position within the cell's bounding
 * rectangle, before any heights are applied. */
#ifndef UPK_GRID_H
#define UPK_GRID_H

#include <underpick/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A cell's coordinates run from minus this to this. */
#define UPK_MAX_CELL (1 << 27)

/* The largest occupant, in cells each way. */
#define UPK_MAX_OCCUPANT_SIZE 1024

/* Cells are numbered as in Tiled. */
typedef enum upk_tiling {
    UPK_TILING_ORTHOGONAL = 0,
    UPK_TILING_ISOMETRIC, /* diamonds; x runs down to the right, and y down to the left */
    UPK_TILING_STAGGERED, /* diamonds in rows, with every other row shifted by half a cell */
    UPK_TILING_HEXAGONAL
} upk_tiling;

typedef struct upk_grid_desc {
    upk_tiling tiling;
    upk_vec2 cell_size; /* of a cell's bounding rectangle, in world units; required */
    upk_vec2 origin;    /* the top left of cell (0, 0)'s bounding rectangle, before any shift */
    bool shift_columns; /* staggered and hexagonal: columns shift down, instead of rows right */
    bool shift_even;    /* the even rows or columns shift, instead of the odd ones */
    double side;        /* hexagonal: the length of the two sides that lie along an axis */
    upk_irect cells;    /* the cells that exist, which may be negative; default: all */
    upk_allocator allocator;
} upk_grid_desc;

/* The most corners that a cell has. They are numbered clockwise from the top, or the top left. */
#define UPK_MAX_CORNERS 6

typedef struct upk_grid upk_grid;

/* Makes a flat, empty grid, which takes the same small memory however many cells it has. */
UPK_API upk_status upk_grid_create(const upk_grid_desc *desc, upk_grid **grid);
UPK_API void upk_grid_destroy(upk_grid *grid);

/* Raises a corner up the screen by `height` world units, for every cell that shares it. Where cells
 * then overlap, the one that was lower on screen before being raised is in front. */
UPK_API upk_status upk_grid_set_height(upk_grid *grid, upk_ivec2 cell, int corner, double height);

/* Writes a cell's corners in the world, with their heights, and returns how many it has: 0 if the
 * grid has no such cell. */
UPK_API int upk_grid_outline(const upk_grid *grid, upk_ivec2 cell,
                             upk_vec2 corners[UPK_MAX_CORNERS]);

/* The cell that contains a world position on the flat ground, ignoring heights, such as the
 * position of a walking unit's feet. UPK_OUTSIDE if there is none. */
UPK_API upk_status upk_grid_cell_at(const upk_grid *grid, upk_vec2 ground, upk_ivec2 *cell);

/* What stands on a block of cells, such as a unit on one or a house on several. */
typedef struct upk_occupant {
    upk_id id;
    upk_irect cells;
    uint32_t layers; /* a bit mask for queries to filter by; default: the first layer */
} upk_occupant;

/* Puts an occupant on its cells, or moves it there if its id is already on the grid. Of several on
 * one cell, the last placed is in front. A move that keeps the block's size allocates nothing. */
UPK_API upk_status upk_grid_place(upk_grid *grid, const upk_occupant *occupant);

/* Takes an occupant off the grid. */
UPK_API upk_status upk_grid_remove(upk_grid *grid, upk_id id);

/* Finds the occupants of the cells under a point or an area, with or without `through`. A cell
 * hides the cells behind it even if it is empty. */
UPK_API upk_status upk_grid_pick(const upk_grid *grid, const upk_view *view, const upk_query *query,
                                 upk_result *result);

/* Finds the cells themselves, and not their occupants. Each hit's id identifies its cell, and ids
 * increase in reading order: along each row, then row by row. */
UPK_API upk_status upk_grid_pick_cells(const upk_grid *grid, const upk_view *view,
                                       const upk_query *query, upk_result *result);

#ifdef __cplusplus
}
#endif

#endif
