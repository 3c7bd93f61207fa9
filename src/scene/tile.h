/* A software depth buffer for one tile of the screen. Instances are drawn into it one level at a
 * time: first the surfaces, and then the *strokes*, which are lines and points. */
#ifndef UPK_SCENE_TILE_H
#define UPK_SCENE_TILE_H

#include "scene/ray.h"

/* The frontmost primitive at a pixel. */
typedef struct upk_owner {
    double t;
    float slack, normal[3];
    uint32_t primitive;
    int rank;
} upk_owner;

typedef struct upk_tile {
    upk_raster raster; /* first, so that a plot callback can cast it back to the tile */
    const upk_search *search;

    /* One entry per pixel. An owner is undefined where the slot is UPK_NO_SLOT. */
    uint32_t *slots;
    upk_owner *owners;
    upk_owner *surfaces; /* while strokes are drawn: the surfaces beneath them */

    /* While strokes are drawn. */
    int level;
    double margin; /* the stroke half-width, in pixels, that the depth limits allow for, or -1 */

    /* The instance being drawn. */
    uint32_t slot;
    int rank;
    upk_placed placed;
    upk_lens lens;
} upk_tile;

/* Advances `tile` to the next one that contains a pixel of the region. Start with all zeros. */
bool upk_next_tile(const upk_region *region, upk_irect *tile);

/* Memory for the arrays of any one tile of a region. NULL if memory ran out. */
void *upk_tile_memory(upk_result *result, const upk_region *region);

/* Gives the raster a depth buffer. The region's pixels start *open*, at infinite depth. The others
 * are *closed*, at a depth of -INFINITY, so that nothing is drawn there. */
void upk_tile_open(upk_tile *tile, void *memory);

/* Draws all of a level's surfaces. */
void upk_tile_draw_surfaces(upk_tile *tile, int level);

/* Makes an instance the current one. Returns whether it may be visible in the raster's rect. */
bool upk_tile_take(upk_tile *tile, uint32_t slot, upk_footprint *footprint);

/* Draws the current instance within `part` of its footprint, with the raster's own plot
 * callback. */
void upk_tile_draw(upk_tile *tile, upk_irect part);

/* Draws the current instance, which is a surface, within all or part of its footprint. */
void upk_tile_draw_surface(upk_tile *tile, upk_footprint footprint);

/* Draws all of a level's lines and points, once its surfaces are drawn. */
void upk_tile_draw_strokes(upk_tile *tile, int level);

/* Clears the depths of the open pixels, and draws all that is on top. */
void upk_tile_draw_top(upk_tile *tile);

/* Finds what is visible at one pixel: a ray finds the surface, and strokes are then drawn over it.
 * `probe` is the ray through that pixel. */
bool upk_find_at_pixel(const upk_search *search, const upk_probe *probe, upk_found *found);

#endif
