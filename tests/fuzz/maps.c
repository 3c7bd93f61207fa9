#include "maps.h"

#include "map/map.h"

#include <math.h>

static bool is_sound(const tool_map *map, const map_draw *draw)
{
    if (draw->layer >= map->layer_count || draw->picture >= map->picture_count ||
        map->pictures[draw->picture].image >= map->image_count)
        return false;
    for (int i = 0; i < 6; i++)
        if (!isfinite(draw->transform[i]))
            return false;
    const map_layer *layer = &map->layers[draw->layer];
    const rgba_image *image = &map->images[map->pictures[draw->picture].image];
    upk_irect frame = map->pictures[draw->picture].frame;
    return draw->opacity >= 0 && draw->opacity <= 1 && frame.x >= 0 && frame.y >= 0 &&
           frame.x + frame.width <= image->width && frame.y + frame.height <= image->height &&
           (layer->kind != MAP_TILES || map_draw_at(map, layer, draw->cell));
}

void check_map(const uint8_t *text, size_t size)
{
    tool_map map;
    failure why;
    if (map_parse(&map, FUZZ_FOLDER "/map", (bytes){(uint8_t *)text, size}, &why) &&
        map_has_art(&map, &why)) {
        if (map.width < 1 || map.height < 1)
            abort();
        for (size_t i = 0; i < map.draw_count; i++)
            if (!is_sound(&map, &map.draws[i]))
                abort();
    }
    map_clear(&map);
}
