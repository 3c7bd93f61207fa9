/* Decodes a map's images, each once, and cuts pictures from them. What cannot be had becomes the
 * map's `art_problem`, and from then on nothing more is decoded. */
#ifndef TOOL_MAP_ART_H
#define TOOL_MAP_ART_H

#include "map/map.h"
#include "map/xml.h"

#define ART_MAX_SIZE 16384
#define ART_MAX_PIXELS (1 << 27) /* of all images together */

/* Set `map` and zero the rest. */
typedef struct art_store {
    tool_map *map;
    struct image_source *sources; /* one for each of the map's images */
    size_t pixel_count;
} art_store;

/* All of an <image>. `keyed` says whether its colour key applies. After a problem, the frame is
 * empty. */
map_picture art_load(art_store *art, const xml_element *image, bool keyed);

/* Returns its index among the map's pictures. */
uint32_t art_add(art_store *art, map_picture picture);

void art_lack(art_store *art, const xml_element *element, const failure *why);
void art_clear(art_store *art);

#endif
