#include "map/vocabulary.h"

#include "names.h"

#include <string.h>

#define LAYERS "layer objectgroup imagelayer group "
#define LAYER_USED "name x y offsetx offsety opacity tintcolor visible "
/* Parallax is ignored by contract, and no blend mode changes which pixels a layer covers. */
#define LAYER_HARMLESS "id width height locked parallaxx parallaxy mode "
#define ALWAYS_HARMLESS "class type properties propertytypes"

/* For each element: the attributes and children that are used, and those that cannot change a pick.
 * Nothing within the latter is looked at. */
static const struct {
    const char *name, *used, *harmless;
} known[] = {
    {"object", "id gid template x y width height rotation opacity visible",
     "name ellipse capsule point polygon polyline text"},
    {"tile", "id gid x y width height image animation", "probability terrain objectgroup"},
    {"chunk", "x y width height tile", ""},
    {"frame", "tileid", "duration"},
    {"map",
     LAYERS "orientation renderorder width height tilewidth tileheight hexsidelength staggeraxis "
            "staggerindex skewx skewy infinite nextobjectid tileset",
     "version tiledversion compressionlevel parallaxoriginx parallaxoriginy backgroundcolor "
     "nextlayerid editorsettings xmlns xmlns:xsi xsi:schemaLocation xsi:noNamespaceSchemaLocation"},
    {"layer", LAYER_USED "data", LAYER_HARMLESS "draworder"},
    {"objectgroup", LAYER_USED "draworder object", LAYER_HARMLESS "color"},
    {"imagelayer", LAYER_USED "repeatx repeaty image", LAYER_HARMLESS},
    {"group", LAYER_USED LAYERS, LAYER_HARMLESS},
    {"data", "encoding compression startx starty chunk tile", ""},
    {"tileset",
     "firstgid source tilewidth tileheight spacing margin objectalignment tilerendersize fillmode "
     "image tileoffset tile",
     "name version tiledversion tilecount columns backgroundcolor grid transformations "
     "terraintypes "
     "terrains wangsets editorsettings tileproperties tilepropertytypes"},
    {"tileoffset", "x y", ""},
    {"image", "source trans width height data", "format id"},
    {"animation", "frame", ""},
    {"template", "tileset object", ""},
};

static void check_name(size_t kind, const char *name, warning_list *warnings)
{
    if (!names_include(known[kind].used, name) && !names_include(known[kind].harmless, name) &&
        !names_include(ALWAYS_HARMLESS, name))
        warning_add(warnings, "the %s's '%.60s' is not in Tiled 1.12, and is ignored",
                    known[kind].name, name);
}

void vocabulary_check(const tree_element *root, warning_list *warnings)
{
    for (size_t kind = 0; kind < sizeof known / sizeof *known; kind++) {
        if (strcmp(known[kind].name, root->name) != 0)
            continue;
        for (const char *name = NULL; (name = tree_attribute_after(root, name));)
            check_name(kind, name, warnings);
        for (const tree_element *child = root->children; child; child = child->next) {
            if (names_include(known[kind].used, child->name))
                vocabulary_check(child, warnings);
            else
                check_name(kind, child->name, warnings);
        }
        return;
    }
}
