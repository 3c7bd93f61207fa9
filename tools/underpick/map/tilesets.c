#include "map/tilesets.h"

#include "map/attributes.h"
#include "map/cells.h"

#include <stdlib.h>

typedef struct tile_slot {
    const tree_element *element; /* its <tile>, if it has one */
    uint32_t picture;
    bool cut;
    int first_frame; /* the tile that it shows, plus 1; 0 if it shows itself */
} tile_slot;

typedef struct gid_range {
    uint32_t first;
    const tree_element *element;
    tileset *set; /* once it is read */
} gid_range;

static tile_slot *slot_of(tileset_store *store, tileset *set, size_t id)
{
    if (id < set->slot_count)
        return &set->slots[id];
    store->slot_count += id + 1 - set->slot_count;
    if (store->slot_count > TILESETS_MAX_TILES) {
        tree_fail(set->element, "tile %zu is beyond the %d that a map's tilesets may have", id,
                  TILESETS_MAX_TILES);
        return NULL;
    }
    for (; set->slot_count <= id; set->slot_count++) {
        set->slots = grow(set->slots, set->slot_count, sizeof *set->slots);
        set->slots[set->slot_count] = (tile_slot){0};
    }
    return &set->slots[id];
}

static void read_tile(tileset_store *store, tileset *set, const tree_element *tile)
{
    tile_slot *slot = slot_of(store, set, (size_t)attribute_within(tile, "id", 0, ATTRIBUTE_MAX));
    const tree_element *animation = tree_child(tile, "animation");
    const tree_element *frame = animation ? tree_child(animation, "frame") : NULL;
    if (slot)
        *slot = (tile_slot){
            tile,
            .first_frame = frame ? 1 + attribute_within(frame, "tileid", 0, ATTRIBUTE_MAX) : 0};
}

static void read_tileset(tileset_store *store, tileset *set)
{
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    const tree_element *element = set->element, *offset = tree_child(element, "tileoffset");
    set->image = tree_child(element, "image");
    set->tile_width = attribute_within(element, "tilewidth", set->image != NULL, ATTRIBUTE_MAX);
    set->tile_height = attribute_within(element, "tileheight", set->image != NULL, ATTRIBUTE_MAX);
    set->margin = attribute_within(element, "margin", 0, ATTRIBUTE_MAX);
    set->spacing = attribute_within(element, "spacing", 0, ATTRIBUTE_MAX);
    set->alignment = attribute_choice(element, "objectalignment", alignments);
    set->grid_size = attribute_choice(element, "tilerendersize", sizes);
    set->keeps_aspect = attribute_choice(element, "fillmode", fills);
    if (offset)
        set->offset = (upk_vec2){attribute_integer(offset, "x"), attribute_integer(offset, "y")};
    for (const tree_element *tile = tree_child(element, "tile"); tile; tile = tree_next(tile))
        read_tile(store, set, tile);
    if (set->image)
        set->sheet = art_load(&store->art, set->image, true);
}

static tileset *open_tileset(tileset_store *store, const tree_element *element)
{
    bool external = tree_text(element, "source");
    if (external)
        element = tree_follow(element, "source", "tileset");
    if (!element)
        return NULL;
    if (external && *tree_memo(element))
        return *tree_memo(element);
    tileset *set = allocate(1, sizeof *set);
    *set = (tileset){store->first, element};
    store->first = set;
    if (external)
        *tree_memo(element) = set;
    read_tileset(store, set);
    return set;
}

/* Tiled goes by the image as it is, not by the counts that were saved. */
static map_picture cut_from_sheet(const tileset *set, int id)
{
    int step_x = set->tile_width + set->spacing, step_y = set->tile_height + set->spacing;
    int columns = (set->sheet.frame.width - set->margin + set->spacing) / step_x;
    int rows = (set->sheet.frame.height - set->margin + set->spacing) / step_y;
    if (columns < 1 || id / columns >= rows)
        return (map_picture){0};
    return (map_picture){set->sheet.image,
                         {set->margin + id % columns * step_x, set->margin + id / columns * step_y,
                          set->tile_width, set->tile_height}};
}

static map_picture cut_from_collection(art_store *art, const tree_element *tile)
{
    const tree_element *image = tile ? tree_child(tile, "image") : NULL;
    if (!image)
        return (map_picture){0};
    map_picture whole = art_load(art, image, false);
    upk_irect part = {attribute_within(tile, "x", 0, IMAGE_MAX_SIZE),
                      attribute_within(tile, "y", 0, IMAGE_MAX_SIZE),
                      attribute_within(tile, "width", 0, IMAGE_MAX_SIZE),
                      attribute_within(tile, "height", 0, IMAGE_MAX_SIZE)};
    if (!part.width || !part.height)
        return whole;
    bool fits =
        part.x + part.width <= whole.frame.width && part.y + part.height <= whole.frame.height;
    return fits ? (map_picture){whole.image, part} : (map_picture){0};
}

static const tile_slot *cut(tileset_store *store, tileset *set, int id)
{
    tile_slot *slot = slot_of(store, set, (size_t)id);
    if (!slot || slot->cut)
        return slot;
    map_picture picture =
        set->image ? cut_from_sheet(set, id) : cut_from_collection(&store->art, slot->element);
    if (!picture.frame.width) {
        failure why;
        failure_set(&why, BAD_FILE, "the map uses tile %d, but the tileset has no picture for it",
                    id);
        art_lack(&store->art, set->element, &why);
        picture.frame = (upk_irect){0, 0, 1, 1};
    }
    slot->picture = art_add(&store->art, picture);
    slot->cut = true;
    return slot;
}

static int compare_ranges(const void *a, const void *b)
{
    uint32_t left = ((const gid_range *)a)->first, right = ((const gid_range *)b)->first;
    return (left > right) - (left < right);
}

gid_table gid_table_read(tileset_store *store, const tree_element *root)
{
    gid_table table = {store};
    for (const tree_element *each = tree_child(root, "tileset"); each; each = tree_next(each)) {
        table.ranges = grow(table.ranges, table.count, sizeof *table.ranges);
        table.ranges[table.count++] =
            (gid_range){(uint32_t)attribute_within(each, "firstgid", 1, GID_TILE), each};
    }
    if (table.count)
        qsort(table.ranges, table.count, sizeof *table.ranges, compare_ranges);
    return table;
}

static gid_range *range_of(const gid_table *table, uint32_t gid)
{
    size_t low = 0;
    for (size_t high = table->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (table->ranges[middle].first <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &table->ranges[low - 1] : NULL;
}

bool gid_table_find(gid_table *table, const tree_element *user, uint32_t gid, map_tile *tile)
{
    gid &= GID_TILE;
    gid_range *range = range_of(table, gid);
    if (!range) {
        tree_fail(user, "tile %u is in no tileset", (unsigned)gid);
        return false;
    }
    if (!range->set)
        range->set = open_tileset(table->store, range->element);
    const tile_slot *slot =
        range->set ? cut(table->store, range->set, (int)(gid - range->first)) : NULL;
    if (!slot)
        return false;
    upk_irect frame = table->store->art.map->pictures[slot->picture].frame;
    if (slot->first_frame)
        slot = cut(table->store, range->set, slot->first_frame - 1);
    *tile = (map_tile){range->set, slot ? slot->picture : 0, {frame.width, frame.height}};
    return !tree_failed(user);
}

void tileset_store_clear(tileset_store *store)
{
    for (tileset *set; (set = store->first); free(set)) {
        store->first = set->next;
        free(set->slots);
    }
    art_clear(&store->art);
}
