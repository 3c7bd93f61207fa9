/* Object layers, and the templates that their objects name. */
#ifndef TOOL_MAP_OBJECTS_H
#define TOOL_MAP_OBJECTS_H

#include "map/tilesets.h"

/* How many templates may stand behind one object, each naming the next. */
#define OBJECTS_MAX_TEMPLATES 16

typedef struct object_reader {
    gid_table *tiles; /* the map's */
    int next_id;      /* for objects that were saved without one */
    struct object_template *templates;
} object_reader;

/* Adds the layer's tile objects to the map's last layer. A hidden layer only uses up ids. */
void objects_place(object_reader *reader, const tree_element *layer, bool visible);

void object_reader_clear(object_reader *reader);

#endif
