/* Builds from Tiled's JSON the tree that the same file would have in XML. The parser streams, so a
 * layer's cells take no more memory than they do as CSV. Keys come in any order, so an element is
 * made only when its object ends. */
#include "buffer.h"
#include "map/parsers.h"
#include "names.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

/* A group takes an object and an array, where XML has one element. */
#define MAX_LEVELS (2 * TREE_MAX_DEPTH + 2)

/* What goes into an element. */
typedef struct draft {
    bytes attributes, text;
    tree_element *children, *last;
} draft;

/* An object or an array that has not ended yet. */
typedef struct level {
    bool is_array;
    unsigned line;
    char key[64]; /* of the value that is being read; an array has the one that it is under */
    char type[16];
    draft own;
    draft image, data, animation; /* XML has a child for each of these */
} level;

typedef struct json_builder {
    yajl_handle parser;
    tree_file *file;
    const char *root;
    bytes text;
    size_t counted; /* how far lines have been */
    unsigned line;
    int count, depth; /* of levels, and of the objects among them */
    level *levels;
} json_builder;

static unsigned line_of(json_builder *self)
{
    for (size_t end = yajl_get_bytes_consumed(self->parser); self->counted < end; self->counted++)
        self->line += self->text.data[self->counted] == '\n';
    return self->line;
}

static void set_attribute(draft *to, const char *name, const char *value, size_t length)
{
    buffer_append(&to->attributes, name, strlen(name) + 1);
    buffer_append(&to->attributes, value, strnlen(value, length));
    buffer_append(&to->attributes, "", 1);
}

static void adopt(draft *parent, tree_element *child)
{
    *(parent->last ? &parent->last->next : &parent->children) = child;
    parent->last = child;
}

/* Leaves the draft empty. */
static tree_element *finish(json_builder *self, unsigned line, const char *name, draft *from)
{
    tree_element *element = tree_create(self->file, line, name, from->attributes);
    element->text = from->text;
    element->children = from->children;
    free(from->attributes.data);
    *from = (draft){0};
    return element;
}

static void discard(level *dropped)
{
    draft *drafts[] = {&dropped->own, &dropped->image, &dropped->data, &dropped->animation};
    for (size_t i = 0; i < sizeof drafts / sizeof *drafts; i++) {
        free(drafts[i]->attributes.data);
        free(drafts[i]->text.data);
        tree_free(drafts[i]->children);
    }
}

static void take_member(level *object, const char *value, size_t length)
{
    const char *key = object->key;
    if (!strcmp(key, "type"))
        snprintf(object->type, sizeof object->type, "%.*s", (int)length, value);
    else if (!strcmp(key, "image"))
        set_attribute(&object->image, "source", value, length);
    else if (!strcmp(key, "transparentcolor"))
        set_attribute(&object->image, "trans", value, length);
    else if (!strcmp(key, "imagewidth") || !strcmp(key, "imageheight"))
        set_attribute(&object->image, key + strlen("image"), value, length);
    else if (names_include("encoding compression startx starty", key))
        set_attribute(&object->data, key, value, length);
    else if (!strcmp(key, "data"))
        buffer_append(&object->data.text, value, length);
    else if (*key)
        set_attribute(&object->own, key, value, length);
}

static int take_value(void *user, const char *value, size_t length)
{
    json_builder *self = user;
    level *top = &self->levels[self->count - 1];
    if (!top->is_array) {
        take_member(top, value, length);
    } else if (!strcmp(top->key, "data")) {
        buffer_append(&top[-1].data.text, value, length);
        buffer_append(&top[-1].data.text, ",", 1);
    }
    return true;
}

static int take_string(void *user, const unsigned char *value, size_t length)
{
    return take_value(user, (const char *)value, length);
}

static int take_boolean(void *user, int value)
{
    return take_value(user, value ? "1" : "0", 1);
}

static int take_key(void *user, const unsigned char *key, size_t length)
{
    json_builder *self = user;
    level *top = &self->levels[self->count - 1];
    snprintf(top->key, sizeof top->key, "%.*s", (int)length, (const char *)key);
    return true;
}

static int start_object(void *user)
{
    json_builder *self = user;
    if (!tree_allows_depth(self->file, line_of(self), ++self->depth) ||
        !tree_allows_depth(self->file, self->line, (self->count + 1) / 2))
        return false;
    self->levels[self->count++] = (level){.line = self->line};
    return true;
}

static int start_array(void *user)
{
    json_builder *self = user;
    if (!tree_allows_depth(self->file, line_of(self), (self->count + 1) / 2))
        return false;
    level *added = &self->levels[self->count++];
    *added = (level){.is_array = true};
    /* An array within an array has no key, so that nothing in it is taken for the outer one's. */
    if (!added[-1].is_array)
        memcpy(added->key, added[-1].key, sizeof added->key);
    return true;
}

static int end_array(void *user)
{
    ((json_builder *)user)->count--;
    return true;
}

static const char *name_of(const json_builder *self, const level *object)
{
    static const char *const singulars[][2] = {{"tilesets", "tileset"},
                                               {"objects", "object"},
                                               {"chunks", "chunk"},
                                               {"tiles", "tile"},
                                               {"animation", "frame"}};
    if (object == self->levels)
        return *object->type ? object->type : self->root;
    const char *key = object[-1].key;
    if (!strcmp(key, "layers") && *object->type)
        return !strcmp(object->type, "tilelayer") ? "layer" : object->type;
    for (size_t i = 0; object[-1].is_array && i < sizeof singulars / sizeof *singulars; i++)
        if (!strcmp(key, singulars[i][0]))
            return singulars[i][1];
    return key;
}

static tree_element *finish_object(json_builder *self, level *object)
{
    const char *name = name_of(self, object);
    if (!strcmp(name, "layer") && (object->data.text.size || object->data.children)) {
        /* Of two attributes with one name, the first counts. */
        set_attribute(&object->data, "encoding", "csv", SIZE_MAX);
        adopt(&object->own, finish(self, object->line, "data", &object->data));
    }
    if (!strcmp(name, "chunk")) {
        object->own.text = object->data.text;
        object->data.text = (bytes){0};
    }
    if (object->animation.children)
        adopt(&object->own, finish(self, object->line, "animation", &object->animation));
    tree_element *image =
        object->image.attributes.size ? finish(self, object->line, "image", &object->image) : NULL;
    if (image && tree_text(image, "source"))
        adopt(&object->own, image);
    else
        tree_free(image);
    return finish(self, object->line, name, &object->own);
}

/* Before Tiled 1.2, a tileset's tiles were the members of an object, with their ids as keys. */
static bool is_tile_table(const json_builder *self, const level *object)
{
    return object > self->levels && !object->is_array && !object[-1].is_array &&
           !strcmp(object[-1].key, "tiles");
}

/* XML has all the points of a shape in one attribute, so they must not count as elements. */
static bool is_point(const level *owner)
{
    return names_include("polygon polyline", owner->key);
}

/* Gives an object that has ended to the nearest one around it. */
static void hand_up(json_builder *self, level *object)
{
    level *owner = object - 1;
    if (is_tile_table(self, owner)) {
        set_attribute(&object->own, "id", owner->key, SIZE_MAX);
        snprintf(owner->key, sizeof owner->key, "tile");
        adopt(&owner[-1].own, finish_object(self, object));
    } else if (!is_tile_table(self, object) && !is_point(owner)) {
        tree_element *element = finish_object(self, object);
        while (owner->is_array)
            owner--;
        adopt(!strcmp(element->name, "chunk")   ? &owner->data
              : !strcmp(element->name, "frame") ? &owner->animation
                                                : &owner->own,
              element);
    }
}

static int end_object(void *user)
{
    json_builder *self = user;
    level *object = &self->levels[--self->count];
    self->depth--;
    if (self->count)
        hand_up(self, object);
    else
        self->file->root = finish_object(self, object);
    discard(object);
    return !self->file->reader->failed;
}

static void explain(json_builder *self)
{
    unsigned char *error = yajl_get_error(self->parser, false, NULL, 0);
    const char *detail = error ? strchr((const char *)error, ':') : NULL;
    detail = detail ? detail + 2 : "";
    failure cause;
    failure_set(&cause, BAD_FILE, "it is cut off or damaged (%.*s)", (int)strcspn(detail, ".\n"),
                detail);
    yajl_free_error(self->parser, error);
    tree_fail_at(self->file, self->line, cause.text);
}

void json_build(tree_file *file, bytes text, const char *root)
{
    static const yajl_callbacks callbacks = {.yajl_boolean = take_boolean,
                                             .yajl_number = take_value,
                                             .yajl_string = take_string,
                                             .yajl_start_map = start_object,
                                             .yajl_map_key = take_key,
                                             .yajl_end_map = end_object,
                                             .yajl_start_array = start_array,
                                             .yajl_end_array = end_array};
    json_builder self = {.file = file, .root = root, .text = text, .line = 1};
    self.levels = reallocate(NULL, MAX_LEVELS, sizeof *self.levels);
    self.parser = yajl_alloc(&callbacks, NULL, &self);
    yajl_config(self.parser, yajl_dont_validate_strings, 1);
    bool parsed = yajl_parse(self.parser, text.data, text.size) == yajl_status_ok;
    line_of(&self);
    if (!parsed || yajl_complete_parse(self.parser) != yajl_status_ok)
        explain(&self);
    while (self.count)
        discard(&self.levels[--self.count]);
    yajl_free(self.parser);
    free(self.levels);
}
