/* A depth buffer of up to a tile, which instances are drawn into: on each level the surfaces first,
 * and then the lines and points. */
#ifndef UPK_SCENE_TILE_H
#define UPK_SCENE_TILE_H

#include "scene/ray.h"

/* What is in front at a pixel. */
typedef struct upk_owner {
    double t;
    float slack, normal[3];
    uint32_t primitive;
    int rank;
} upk_owner;

typedef struct upk_tile {
    upk_raster raster; /* first, so that a plot can find the tile */
    const upk_search *search;

    /* For each pixel. An owner means nothing where the slot is UPK_NO_SLOT. */
    uint32_t *slots;
    upk_owner *owners;
    upk_owner *surfaces; /* while strokes are drawn, what they are drawn over */

    /* While strokes are drawn. */
    int level;
    double margin; /* the limits leave room for strokes that reach so many pixels, or it is -1 */

    /* The instance at hand. */
    uint32_t slot;
    int rank;
    upk_placed placed;
    upk_lens lens;
} upk_tile;

/* Steps to the next tile in which a region holds a pixel, from one that is all zeros. */
bool upk_next_tile(const upk_region *region, upk_irect *tile);

/* Room for the arrays of any tile of a region. NULL if memory ran out. */
void *upk_tile_memory(upk_result *result, const upk_region *region);

/* Gives the raster a depth buffer, in which the pixels that its region holds are open. */
void upk_tile_open(upk_tile *tile, void *memory);

/* Draws all of a level's surfaces. */
void upk_tile_draw_surfaces(upk_tile *tile, int level);

/* Makes an instance the one at hand. Returns whether it may show in the raster's rect. */
bool upk_tile_take(upk_tile *tile, uint32_t slot, upk_footprint *footprint);

/* Draws the instance at hand with the raster's own plot, in a part of its footprint. */
void upk_tile_draw(upk_tile *tile, upk_irect part);

/* Draws the surface at hand, within its footprint or a part of that. */
void upk_tile_draw_surface(upk_tile *tile, upk_footprint footprint);

/* Draws all of a level's lines and points, once its surfaces are drawn. */
void upk_tile_draw_strokes(upk_tile *tile, int level);

/* Clears the depths of the open pixels, and draws all that is on top. */
void upk_tile_draw_top(upk_tile *tile);

/* What shows at one pixel: a ray finds the surfaces, and strokes are drawn over them. The probe is
 * the pixel's. */
bool upk_find_at_pixel(const upk_search *search, const upk_probe *probe, upk_found *found);

#endif
