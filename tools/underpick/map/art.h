/* Decodes a map's images, each once, and cuts pictures from them. What cannot be had becomes the
 * map's `art_problem`, and from then on nothing more is decoded. */
#ifndef TOOL_MAP_ART_H
#define TOOL_MAP_ART_H

#include "map/map.h"
#include "map/tree.h"

#define ART_MAX_PIXELS (1 << 27) /* of all images together */

/* Set `map` and zero the rest. */
typedef struct art_store {
    tool_map *map;
    name_table decoded;  /* from a colour key and a path to an index among the map's images */
    name_table measured; /* from a path to a size */
    size_t pixel_count;
} art_store;

/* All of an <image>. `keyed` says whether its colour key applies. After a problem, the frame is
 * empty. */
map_picture art_load(art_store *art, const tree_element *image, bool keyed);

/* The <image> of an image layer, or NULL if it shows none. */
const tree_element *art_of_layer(const tree_element *layer);

/* The size of an <image>, which is not decoded. If it cannot be had, the size that was saved. */
upk_vec2 art_measure(art_store *art, const tree_element *image);

/* Returns its index among the map's pictures. */
uint32_t art_add(art_store *art, map_picture picture);

void art_lack(art_store *art, const tree_element *element, const failure *why);
void art_clear(art_store *art);

#endif
