#include "map/objects.h"

#include "map/attributes.h"
#include "map/layout.h"
#include "map/place.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* In pixels. Anything thinner covers none. */
#define LEAST_SIZE 1e-3

/* What an object may take from a template. */
typedef struct object_look {
    gid_table *tiles; /* those that `gid` counts in */
    uint32_t gid;
    upk_vec2 size;
    double degrees, opacity;
    bool visible;
} object_look;

typedef struct object_template {
    struct object_template *next;
    gid_table tiles;
    object_look look;
} object_template;

typedef struct listed_object {
    const tree_element *element;
    int id;
    double rank; /* objects are drawn by this, and then in the file's order */
    size_t index;
} listed_object;

static object_look read_look(object_reader *reader, const tree_element *object, gid_table *tiles,
                             int depth);

static object_look read_template(object_reader *reader, const tree_element *user, int depth)
{
    if (depth > OBJECTS_MAX_TEMPLATES)
        tree_fail(user, "templates are nested more than %d deep", OBJECTS_MAX_TEMPLATES);
    const tree_element *root = tree_follow(user, "template", "template");
    const object_template *known = root ? *tree_memo(root) : NULL;
    if (known)
        return known->look;
    const tree_element *object = root ? tree_child(root, "object") : NULL;
    if (!object) {
        tree_fail(user, "the template has no object");
        return (object_look){0};
    }
    object_template *added = allocate(1, sizeof *added);
    added->tiles = gid_table_read(reader->tiles->store, root);
    added->look = read_look(reader, object, &added->tiles, depth);
    added->next = reader->templates;
    *tree_memo(root) = reader->templates = added;
    return added->look;
}

static object_look read_look(object_reader *reader, const tree_element *object, gid_table *tiles,
                             int depth)
{
    bool inherits = tree_text(object, "template");
    object_look look = inherits ? read_template(reader, object, depth + 1)
                                : (object_look){.opacity = 1, .visible = true};
    upk_vec2 size = {attribute_number(object, "width", 0), attribute_number(object, "height", 0)};
    if (!inherits || (size.x > 0 && size.y > 0))
        look.size = size;
    uint32_t gid = attribute_gid(object);
    if (gid) {
        look.gid = gid;
        look.tiles = tiles;
    }
    look.degrees = attribute_number(object, "rotation", look.degrees);
    look.opacity = attribute_opacity(object, look.opacity);
    look.visible = attribute_number(object, "visible", look.visible) != 0;
    return look;
}

/* Which point of its rectangle an object's coordinates give, from (0, 0) to (1, 1). */
static upk_vec2 pivot_of(const tileset *set, const map_layout *layout)
{
    if (!set->alignment)
        return (upk_vec2){layout->tiling == UPK_TILING_ISOMETRIC ? 0.5 : 0, 1};
    div_t place = div(set->alignment - 1, 3);
    return (upk_vec2){place.rem / 2.0, place.quot / 2.0};
}

static void place_object(object_reader *reader, const listed_object *object)
{
    tool_map *map = reader->tiles->store->art.map;
    const tree_element *element = object->element;
    object_look look = read_look(reader, element, reader->tiles, 0);
    placement where = {.gid = look.gid, .degrees = look.degrees};
    if (!look.visible || !(look.gid & GID_TILE) ||
        !gid_table_find(look.tiles, element, look.gid, &where.tile))
        return;
    where.size = (upk_vec2){look.size.x == 0 ? where.tile.size.x : look.size.x,
                            look.size.y == 0 ? where.tile.size.y : look.size.y};
    if (fabs(where.size.x) < LEAST_SIZE || fabs(where.size.y) < LEAST_SIZE)
        return;
    upk_vec2 at = {attribute_number(element, "x", 0), attribute_number(element, "y", 0)};
    upk_vec2 pivot = pivot_of(where.tile.set, &map->layout);
    where.anchor = layout_object(&map->layout, at);
    where.corner = (upk_vec2){-pivot.x * where.size.x, -pivot.y * where.size.y};
    map_draw *draw = place_tile(map, element, &where);
    if (draw) {
        draw->object = object->id;
        draw->opacity *= look.opacity;
    }
}

static int compare_objects(const void *a, const void *b)
{
    const listed_object *left = a, *right = b;
    if (left->rank != right->rank)
        return left->rank < right->rank ? -1 : 1;
    return (left->index > right->index) - (left->index < right->index);
}

void objects_place(object_reader *reader, const tree_element *layer, bool visible)
{
    bool by_y = !attribute_choice(layer, "draworder", (const char *[]){"topdown", "index", NULL});
    listed_object *objects = NULL;
    size_t count = 0;
    for (const tree_element *each = tree_child(layer, "object"); each; each = tree_next(each)) {
        int id = attribute_within(each, "id", 0, INT_MAX);
        if (!id && reader->next_id < INT_MAX)
            id = reader->next_id++;
        objects = grow(objects, count, sizeof *objects);
        objects[count] =
            (listed_object){each, id, by_y ? attribute_number(each, "y", 0) : 0, count};
        count++;
    }
    if (count)
        qsort(objects, count, sizeof *objects, compare_objects);
    for (size_t i = 0; visible && i < count && !tree_failed(layer); i++)
        place_object(reader, &objects[i]);
    free(objects);
}

void object_reader_clear(object_reader *reader)
{
    for (object_template *each; (each = reader->templates); free(each)) {
        reader->templates = each->next;
        free(each->tiles.ranges);
    }
}
