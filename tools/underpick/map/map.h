/* A Tiled map, flattened to the list of pictures that Tiled draws. Places are pixels of the image
 * that tmxrasterizer makes of it. */
#ifndef TOOL_MAP_H
#define TOOL_MAP_H

#include "image.h"
#include "warnings.h"

#include <underpick/grid.h>

#define MAP_MAX_SIZE (1 << 20) /* pixels each way */
#define MAP_MAX_DRAWS (1 << 22)
#define MAP_DEFAULT_CUTOFF 0.9

/* What one tile or image layer looks like. */
typedef struct map_picture {
    uint32_t image;
    upk_irect frame;
} map_picture;

typedef enum map_layer_kind {
    MAP_TILES,
    MAP_OBJECTS,
    MAP_IMAGE
} map_layer_kind;

/* A visible layer, with all that its groups pass down to it. */
typedef struct map_layer {
    char *name;
    map_layer_kind kind;
    float tint[3];
    double opacity;      /* times the tint's alpha */
    upk_vec2 origin;     /* where the grid's (0, 0) is drawn */
    size_t first, count; /* of the draws */
} map_layer;

typedef struct map_draw {
    /* Takes (x, y), in texels from the frame's top left, to (a x + c y + e, b x + d y + f). */
    float transform[6];
    double opacity; /* its layer's, times its own */
    uint32_t picture, layer;
    union {
        upk_ivec2 cell; /* MAP_TILES */
        int object;     /* MAP_OBJECTS: its id in the file */
    };
} map_draw;

/* How cells lie, in the file's own terms. */
typedef struct map_layout {
    upk_tiling tiling;
    int columns, rows;                   /* as declared; an infinite map goes beyond them */
    int tile_width, tile_height, side;   /* where lines shift, the first two as Tiled rounds them */
    int declared_width, declared_height; /* of a tile */
    upk_ivec2 skew; /* oblique: how far each row moves right, and each column down */
    bool infinite, shift_columns, shift_even;
    bool leftwards, upwards; /* the render order */
} map_layout;

typedef struct tool_map {
    int width, height;
    map_layout layout;
    map_layer *layers; /* from the bottom */
    map_draw *draws;   /* in the order in which they are drawn */
    map_picture *pictures;
    rgba_image *images; /* only those that are drawn; a colour key has become alpha 0 */
    size_t layer_count, draw_count, picture_count, image_count;
    failure art_problem; /* the first picture that could not be had; see map_has_art */
    warning_list warnings;
} tool_map;

/* Clear the map after a failure too. */
bool map_load(tool_map *map, const char *path, failure *why);

/* The same for a file that has been read. References start from `path`. */
bool map_parse(tool_map *map, const char *path, bytes text, failure *why);

void map_clear(tool_map *map);

/* A map loads without its images, because its cells can still be picked. Until this has been true,
 * a draw's `picture` and `transform` mean nothing. */
bool map_has_art(const tool_map *map, failure *why);

/* The id of a draw. The repeats of an image layer share one. */
upk_id map_id(const tool_map *map, const map_draw *draw);
const map_draw *map_draw_of(const tool_map *map, upk_id id);

/* A depth from 0 to 1 that is less for what is drawn later, and exact in 24 bits. */
float map_depth(upk_id id);

/* What a tile layer draws for a cell, or NULL. */
const map_draw *map_draw_at(const tool_map *map, const map_layer *layer, upk_ivec2 cell);

/* The least and the greatest corner of what a draw covers. */
void map_draw_bounds(const tool_map *map, const map_draw *draw, upk_vec2 *least, upk_vec2 *most);

/* A texel counts where its alpha times the draw's opacity is above `cutoff`. This gives the same
 * test for the alpha alone, halfway between two bytes, where no rounding can tip it. Above 1, no
 * texel counts. */
float map_draw_cutoff(const map_draw *draw, double cutoff);

#endif
