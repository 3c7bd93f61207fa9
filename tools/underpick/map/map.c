#include "map/map.h"

#include "map/layout.h"

#include <math.h>
#include <stdlib.h>

void map_clear(tool_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++)
        free(map->layers[i].name);
    for (size_t i = 0; i < map->image_count; i++)
        free(map->images[i].pixels);
    free(map->layers);
    free(map->draws);
    free(map->pictures);
    free(map->images);
    *map = (tool_map){0};
}

bool map_has_art(const tool_map *map, failure *why)
{
    return !map->art_problem.kind || FAIL(why, BAD_FILE, "%s", map->art_problem.text);
}

upk_id map_id(const tool_map *map, const map_draw *draw)
{
    const map_layer *layer = &map->layers[draw->layer];
    return 1 + (layer->kind == MAP_IMAGE ? layer->first : (size_t)(draw - map->draws));
}

const map_draw *map_draw_of(const tool_map *map, upk_id id)
{
    return &map->draws[id - 1];
}

float map_depth(upk_id id)
{
    return 0.75F - (float)id / (2 * MAP_MAX_DRAWS);
}

const map_draw *map_draw_at(const tool_map *map, const map_layer *layer, upk_ivec2 cell)
{
    int64_t wanted = layout_turn(&map->layout, cell);
    for (size_t low = layer->first, high = low + layer->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int64_t turn = layout_turn(&map->layout, map->draws[middle].cell);
        if (turn == wanted)
            return &map->draws[middle];
        if (turn < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void map_draw_bounds(const tool_map *map, const map_draw *draw, upk_vec2 *least, upk_vec2 *most)
{
    upk_irect frame = map->pictures[draw->picture].frame;
    const float *t = draw->transform;
    upk_vec2 across = {(double)t[0] * frame.width, (double)t[1] * frame.width};
    upk_vec2 down = {(double)t[2] * frame.height, (double)t[3] * frame.height};
    upk_vec2 centre = {t[4] + (across.x + down.x) / 2, t[5] + (across.y + down.y) / 2};
    upk_vec2 half = {(fabs(across.x) + fabs(down.x)) / 2, (fabs(across.y) + fabs(down.y)) / 2};
    *least = (upk_vec2){centre.x - half.x, centre.y - half.y};
    *most = (upk_vec2){centre.x + half.x, centre.y + half.y};
}

float map_draw_cutoff(const map_draw *draw, double cutoff)
{
    double last_clear = draw->opacity > 0 ? floor((cutoff + 1e-12) * 255 / draw->opacity) : 255;
    return ((float)fmin(last_clear, 255) + 0.5F) / 255;
}
