/* Reads a map in two passes, because the image's corner depends on every layer. */
#include "map/attributes.h"
#include "map/layout.h"
#include "map/objects.h"
#include "map/place.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct listed_layer {
    const tree_element *element;
    map_layer layer; /* with its offset as the origin */
    bool visible;
    cell_list cells;
} listed_layer;

typedef struct map_reader {
    tool_map *map;
    listed_layer *layers;
    size_t layer_count;
    cell_totals totals;
    tileset_store store;
} map_reader;

static listed_layer inherit(const listed_layer *group, const tree_element *element)
{
    listed_layer own = *group;
    own.element = element;
    own.visible &= attribute_number(element, "visible", 1) != 0;
    uint8_t tint[4] = {255, 255, 255, 255};
    attribute_color(element, "tintcolor", tint);
    for (int i = 0; i < 3; i++)
        own.layer.tint[i] *= (float)tint[i] / 255;
    own.layer.opacity *= attribute_opacity(element, 1) * tint[3] / 255;

    /* Image layers had a position before all layers had offsets. */
    bool old = !strcmp(element->name, "imagelayer") && !tree_text(element, "offsetx");
    own.layer.origin.x += attribute_number(element, old ? "x" : "offsetx", 0);
    own.layer.origin.y += attribute_number(element, old ? "y" : "offsety", 0);
    return own;
}

static void list_layer(map_reader *reader, listed_layer listed, map_layer_kind kind)
{
    listed.layer.kind = kind;
    if (kind == MAP_TILES)
        listed.cells = cells_read(listed.element, &reader->map->layout, &reader->totals);
    reader->layers = grow(reader->layers, reader->layer_count, sizeof listed);
    reader->layers[reader->layer_count++] = listed;
}

static void list_group(map_reader *reader, listed_layer group)
{
    static const char *const kinds[] = {
        [MAP_TILES] = "layer", [MAP_OBJECTS] = "objectgroup", [MAP_IMAGE] = "imagelayer"};
    for (const tree_element *each = group.element->children; each && !tree_failed(each);
         each = each->next) {
        if (!strcmp(each->name, "group"))
            list_group(reader, inherit(&group, each));
        for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
            if (!strcmp(each->name, kinds[kind]))
                list_layer(reader, inherit(&group, each), (map_layer_kind)kind);
    }
}

/* A stretch of one axis of the image. */
typedef struct span {
    double from, to;
} span;

/* An image that repeats along the axis has no ends there. */
static void hold_image(span *held, bool repeats, double offset, double size)
{
    if (!repeats)
        *held = (span){fmin(held->from, floor(offset)), fmax(held->to, ceil(offset + size))};
}

static void hold_offset(span *margins, double offset)
{
    *margins = (span){fmin(margins->from, floor(offset)), fmax(margins->to, ceil(offset))};
}

/* Sizes the image, which holds all image layers and then grows by the offsets of all tile layers,
 * even hidden ones. Returns where the grid's (0, 0) is in it. */
static upk_vec2 frame_image(map_reader *reader, const tree_element *root)
{
    upk_irect filled = {0};
    for (size_t i = 0; i < reader->layer_count; i++)
        filled = cells_unite(filled, reader->layers[i].cells.bounds);
    upk_vec2 corner, size;
    layout_extent(&reader->map->layout, filled, &corner, &size);

    span x = {corner.x, corner.x + size.x}, y = {corner.y, corner.y + size.y};
    span margins_x = {0}, margins_y = {0};
    for (size_t i = 0; i < reader->layer_count; i++) {
        const tree_element *element = reader->layers[i].element;
        const map_layer *layer = &reader->layers[i].layer;
        if (layer->kind == MAP_TILES) {
            hold_offset(&margins_x, layer->origin.x);
            hold_offset(&margins_y, layer->origin.y);
        } else if (layer->kind == MAP_IMAGE) {
            const tree_element *image = art_of_layer(element);
            upk_vec2 own = image ? art_measure(&reader->store.art, image) : (upk_vec2){0};
            hold_image(&x, attribute_integer(element, "repeatx"), layer->origin.x, own.x);
            hold_image(&y, attribute_integer(element, "repeaty"), layer->origin.y, own.y);
        }
    }
    corner = (upk_vec2){x.from + margins_x.from, y.from + margins_y.from};
    size = (upk_vec2){x.to + margins_x.to - corner.x, y.to + margins_y.to - corner.y};
    if (fmax(size.x, size.y) > MAP_MAX_SIZE || fmax(fabs(corner.x), fabs(corner.y)) > 1e9) {
        tree_fail(root,
                  "the map is %.0fx%.0f pixels from (%.0f, %.0f), but the limit is %d each way, "
                  "within 10^9 of the origin",
                  size.x, size.y, corner.x, corner.y, MAP_MAX_SIZE);
        return corner;
    }
    reader->map->width = (int)size.x;
    reader->map->height = (int)size.y;
    return (upk_vec2){-corner.x, -corner.y};
}

static void add_layer(tool_map *map, const listed_layer *listed, upk_vec2 origin)
{
    const char *name = tree_text(listed->element, "name");
    map_layer layer = listed->layer;
    layer.name = copy_text(name ? name : "");
    layer.origin = (upk_vec2){origin.x + layer.origin.x, origin.y + layer.origin.y};
    layer.first = map->draw_count;
    map->layers = grow(map->layers, map->layer_count, sizeof layer);
    map->layers[map->layer_count++] = layer;
}

static void place_layers(map_reader *reader, const tree_element *root, upk_vec2 origin)
{
    gid_table tiles = gid_table_read(&reader->store, root);
    int next_id = attribute_within(root, "nextobjectid", 0, INT_MAX);
    object_reader objects = {&tiles, next_id ? next_id : 1};
    for (size_t i = 0; i < reader->layer_count && !tree_failed(root); i++) {
        const listed_layer *each = &reader->layers[i];
        if (each->visible)
            add_layer(reader->map, each, origin);
        if (each->layer.kind == MAP_OBJECTS)
            objects_place(&objects, each->element, each->visible);
        else if (each->visible && each->layer.kind == MAP_TILES)
            place_cells(reader->map, each->element, &tiles, &each->cells);
        else if (each->visible)
            place_image(&reader->store.art, each->element);
    }
    object_reader_clear(&objects);
    free(tiles.ranges);
}

static void read_map(tool_map *map, const tree_element *root)
{
    map->layout = layout_read(root);
    map_reader reader = {map, .store.art.map = map};
    list_group(&reader, (listed_layer){root, {.tint = {1, 1, 1}, .opacity = 1}, .visible = true});
    place_layers(&reader, root, frame_image(&reader, root));
    for (size_t i = 0; i < reader.layer_count; i++)
        free(reader.layers[i].cells.items);
    free(reader.layers);
    tileset_store_clear(&reader.store);
}

bool map_parse(tool_map *map, const char *path, bytes text, failure *why)
{
    *map = (tool_map){0};
    tree_reader files = {why, &map->warnings};
    const tree_element *root = tree_parse(&files, path, text, "map");
    if (root && !tree_text(root, "tilewidth") && !tree_text(root, "orientation") &&
        !tree_text(root, "width"))
        tree_fail(root, "it is not a Tiled map: it has no size and no orientation");
    else if (root)
        read_map(map, root);
    tree_reader_clear(&files);
    return !files.failed;
}

bool map_load(tool_map *map, const char *path, failure *why)
{
    *map = (tool_map){0};
    bytes text = {0};
    bool read = tree_read_file(path_open(path, &text.size, why), &text, why);
    if (!read)
        failure_locate(why, path);
    read = read && map_parse(map, path, text, why);
    free(text.data);
    return read;
}
