#include "map/place.h"

#include "map/attributes.h"
#include "map/layout.h"

#include <math.h>

/* In pixels: more than floats lose, and too little to see. */
#define NUDGE (1.0 / 256)
/* For a picture that goes to the nearest whole pixel, which is found in double. */
#define FINE_NUDGE 1e-7

static upk_vec2 turned(upk_vec2 v, double degrees)
{
    if (degrees == 0)
        return v;
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    if (fmod(degrees, 90) == 0) {
        c = round(c);
        s = round(s);
    }
    return (upk_vec2){c * v.x - s * v.y, s * v.x + c * v.y};
}

static upk_vec2 stepped(upk_vec2 from, upk_vec2 along, double t)
{
    return (upk_vec2){from.x + along.x * t, from.y + along.y * t};
}

static bool is_one_pixel(upk_vec2 step)
{
    return step.x * step.y == 0 && fabs(step.x + step.y) == 1;
}

/* Where a pixel's centre lies between two texels, Tiled shows the earlier. Moving the picture off
 * such ties makes every method choose as it does. */
static upk_vec2 break_ties(upk_vec2 corner, upk_vec2 across, upk_vec2 down)
{
    bool unscaled = is_one_pixel(across) && is_one_pixel(down);
    double nudge = unscaled ? FINE_NUDGE : NUDGE;
    corner = stepped(corner, across, nudge / hypot(across.x, across.y));
    corner = stepped(corner, down, nudge / hypot(down.x, down.y));
    return unscaled ? (upk_vec2){round(corner.x), round(corner.y)} : corner;
}

static map_draw *add_draw(tool_map *map, const tree_element *element, uint32_t picture,
                          upk_vec2 corner, upk_vec2 across, upk_vec2 down)
{
    if (map->draw_count == MAP_MAX_DRAWS) {
        tree_fail(element, "the map draws more than %d tiles, objects and images", MAP_MAX_DRAWS);
        return NULL;
    }
    map_layer *layer = &map->layers[map->layer_count - 1];
    corner = break_ties(stepped(corner, layer->origin, 1), across, down);
    layer->count++;
    map->draws = grow(map->draws, map->draw_count, sizeof *map->draws);
    map->draws[map->draw_count] = (map_draw){{(float)across.x, (float)across.y, (float)down.x,
                                              (float)down.y, (float)corner.x, (float)corner.y},
                                             layer->opacity,
                                             picture,
                                             (uint32_t)map->layer_count - 1};
    return &map->draws[map->draw_count++];
}

map_draw *place_tile(tool_map *map, const tree_element *element, const placement *where)
{
    const tileset *set = where->tile.set;
    upk_irect frame = map->pictures[where->tile.picture].frame;
    upk_vec2 size = where->size, scale = {size.x / frame.width, size.y / frame.height};
    if (set->keeps_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    upk_vec2 centre = {where->corner.x + size.x / 2 + set->offset.x * scale.x,
                       where->corner.y + size.y / 2 + set->offset.y * scale.y};

    double flip_x = where->gid & GID_FLIP_X ? -1 : 1, flip_y = where->gid & GID_FLIP_Y ? -1 : 1;
    upk_vec2 across = {flip_x * scale.x, 0}, down = {0, flip_y * scale.y};
    double degrees = where->degrees;
    if (map->layout.tiling == UPK_TILING_HEXAGONAL) {
        degrees += (where->gid & GID_DIAGONAL ? 60 : 0) + (where->gid & GID_TURN_120 ? 120 : 0);
    } else if (where->gid & GID_DIAGONAL) {
        /* Width and height change places, and the bottom left corner stays. */
        across = (upk_vec2){0, flip_y * scale.x};
        down = (upk_vec2){flip_x * scale.y, 0};
        centre = stepped(centre, (upk_vec2){1, 1}, (size.y - size.x) / 2);
    }
    across = turned(across, degrees);
    down = turned(down, degrees);
    centre = stepped(where->anchor, turned(centre, where->degrees), 1);
    upk_vec2 corner =
        stepped(stepped(centre, across, -0.5 * frame.width), down, -0.5 * frame.height);
    return add_draw(map, element, where->tile.picture, corner, across, down);
}

/* Tiled allows for a layer's widest tile, turned any way, and for its tiles' offsets. */
static upk_vec2 reach_of(const tool_map *map, const tree_element *layer, gid_table *tiles,
                         const cell_list *cells)
{
    double widest = 0;
    upk_vec2 offset = {0};
    map_tile tile;
    for (size_t i = 0; i < cells->count && gid_table_find(tiles, layer, cells->items[i].gid, &tile);
         i++) {
        if (!tile.set->grid_size)
            widest = fmax(widest, fmax(tile.set->tile_width, tile.set->tile_height));
        offset = (upk_vec2){fmax(offset.x, tile.set->offset.x), fmax(offset.y, tile.set->offset.y)};
    }
    return (upk_vec2){fmax(offset.x + widest - map->layout.tile_width, 0), offset.y};
}

void place_cells(tool_map *map, const tree_element *layer, gid_table *tiles, const cell_list *cells)
{
    const map_layout *layout = &map->layout;
    layout_start start = {0};
    if (layout->tiling == UPK_TILING_ISOMETRIC)
        start = layout_begin(layout, cells->bounds, reach_of(map, layer, tiles, cells));
    for (size_t i = 0; i < cells->count; i++) {
        const filled_cell *cell = &cells->items[i];
        placement where = {.gid = cell->gid, .anchor = layout_foot(layout, &start, cell->at)};
        if (!gid_table_find(tiles, layer, cell->gid, &where.tile))
            return;
        where.size = where.tile.set->grid_size
                         ? (upk_vec2){layout->declared_width, layout->declared_height}
                         : where.tile.size;
        where.corner.y = -where.size.y;
        map_draw *draw = place_tile(map, layer, &where);
        if (!draw)
            return;
        draw->cell = cell->at;
    }
}

/* Along one axis: the first copy that shows, and the one after the last. */
static void find_copies(bool repeats, double origin, int step, int size, int range[2])
{
    range[0] = repeats ? (int)floor(-origin / step) : 0;
    range[1] = repeats ? (int)ceil((size - origin) / step) : 1;
}

void place_image(art_store *art, const tree_element *layer)
{
    const tree_element *image = art_of_layer(layer);
    if (!image)
        return;
    map_picture whole = art_load(art, image, true);
    upk_irect frame = whole.frame;
    if (!frame.width)
        return;

    tool_map *map = art->map;
    uint32_t picture = art_add(art, whole);
    upk_vec2 origin = map->layers[map->layer_count - 1].origin;
    int columns[2], rows[2];
    find_copies(attribute_integer(layer, "repeatx"), origin.x, frame.width, map->width, columns);
    find_copies(attribute_integer(layer, "repeaty"), origin.y, frame.height, map->height, rows);
    for (int y = rows[0]; y < rows[1]; y++)
        for (int x = columns[0]; x < columns[1]; x++)
            if (!add_draw(map, layer, picture,
                          (upk_vec2){(double)x * frame.width, (double)y * frame.height},
                          (upk_vec2){1, 0}, (upk_vec2){0, 1}))
                return;
}
