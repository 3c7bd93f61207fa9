/* From global tile ids to pictures. A tileset or an image is read when a tile first needs it. */
#ifndef TOOL_MAP_TILESETS_H
#define TOOL_MAP_TILESETS_H

#include "map/art.h"

/* The sum, over a map's tilesets, of the highest tile id in each. */
#define TILESETS_MAX_TILES (1 << 22)

typedef struct tileset {
    struct tileset *next;
    const tree_element *element, *image; /* a collection has no image of its own */
    map_picture sheet;
    int tile_width, tile_height, margin, spacing;
    upk_vec2 offset;
    int alignment;  /* of objects: 0 if unspecified, else 1 to 9 in reading order */
    bool grid_size; /* tiles are drawn at the size of the map's cells */
    bool keeps_aspect;
    struct tile_slot *slots; /* by local id */
    size_t slot_count;
} tileset;

/* Set `art.map` and zero the rest. */
typedef struct tileset_store {
    art_store art;
    tileset *first;
    size_t slot_count;
} tileset_store;

/* The tilesets that one map or template numbers. The caller frees `ranges`. */
typedef struct gid_table {
    tileset_store *store;
    struct gid_range *ranges;
    size_t count;
} gid_table;

typedef struct map_tile {
    const tileset *set;
    uint32_t picture; /* of an animation, the first frame */
    upk_vec2 size;    /* of the tile itself, to which a frame is stretched */
} map_tile;

gid_table gid_table_read(tileset_store *store, const tree_element *root);

/* False if the reader has failed. `user` is the element that has the id. */
bool gid_table_find(gid_table *table, const tree_element *user, uint32_t gid, map_tile *tile);

void tileset_store_clear(tileset_store *store);

#endif
