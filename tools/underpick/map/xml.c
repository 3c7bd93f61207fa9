#include "map/xml.h"

#include <expat.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct xml_file {
    xml_reader *reader;
    xml_file *next;
    char *path;
    xml_element *root;
};

typedef struct tree_builder {
    XML_Parser parser;
    xml_file *file;
    xml_element *open, **tail;
    int depth;
} tree_builder;

static void locate(const xml_file *file, unsigned line, failure *why)
{
    char place[32];
    snprintf(place, sizeof place, "line %u", line);
    failure_locate(why, place);
    failure_locate(why, file->path);
}

static void fail_at(const xml_file *file, unsigned line, const char *cause)
{
    xml_reader *reader = file->reader;
    if (reader->failed)
        return;
    reader->failed = true;
    failure_set(reader->why, BAD_FILE, "%s", cause);
    locate(file, line, reader->why);
}

void xml_locate(const xml_element *element, failure *why)
{
    locate(element->file, element->line, why);
}

void xml_fail(const xml_element *element, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): lost track of after the first file
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail_at(element->file, element->line, cause);
}

bool xml_failed(const xml_element *element)
{
    return element->file->reader->failed;
}

static void stop(tree_builder *builder, const char *cause)
{
    fail_at(builder->file, (unsigned)XML_GetCurrentLineNumber(builder->parser), cause);
    XML_StopParser(builder->parser, XML_FALSE);
}

static void start_element(void *user, const char *name, const char **attributes)
{
    tree_builder *builder = user;
    size_t size = sizeof(xml_element) + strlen(name) + 2;
    for (const char **each = attributes; *each; each++)
        size += strlen(*each) + 1;
    xml_element *element = allocate(size, 1);
    element->file = builder->file;
    element->parent = builder->open;
    element->line = (unsigned)XML_GetCurrentLineNumber(builder->parser);
    for (char *end = stpcpy(element->name, name); *attributes;)
        end = stpcpy(end + 1, *attributes++);

    *builder->tail = builder->open = element;
    builder->tail = &element->children;
    if (++builder->depth > XML_MAX_DEPTH)
        xml_fail(element, "groups or other elements are nested more than %d deep", XML_MAX_DEPTH);
    if (++builder->file->reader->element_count > XML_MAX_ELEMENTS)
        xml_fail(element, "there are more than %d XML elements", XML_MAX_ELEMENTS);
    if (xml_failed(element))
        XML_StopParser(builder->parser, XML_FALSE);
}

static void end_element(void *user, const char *name)
{
    (void)name;
    tree_builder *builder = user;
    builder->tail = &builder->open->next;
    builder->open = builder->open->parent;
    builder->depth--;
}

static size_t room_for(size_t size)
{
    size_t room = 16;
    while (room <= size)
        room *= 2;
    return room;
}

static void add_text(void *user, const char *piece, int length)
{
    bytes *text = &((tree_builder *)user)->open->text;
    for (; !text->size && length && strchr(" \t\r\n", *piece); length--)
        piece++;
    if (!length)
        return;
    size_t size = text->size + (size_t)length;
    if (!text->size || room_for(size) > room_for(text->size))
        text->data = reallocate(text->data, room_for(size), 1);
    memcpy(text->data + text->size, piece, (size_t)length);
    text->data[text->size = size] = '\0';
}

/* Tiled writes none, and entities or default attributes there can swell a small file. */
static void start_doctype(void *user, const char *name, const char *system, const char *public,
                          int has_declarations)
{
    (void)name, (void)system, (void)public;
    if (has_declarations)
        stop(user, "declarations within a DOCTYPE are not supported");
}

static void build_tree(xml_file *file, bytes text)
{
    tree_builder builder = {XML_ParserCreate(NULL), file, .tail = &file->root};
    if (!builder.parser) {
        fail_at(file, 1, "out of memory");
        return;
    }
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    if (!XML_Parse(builder.parser, (const char *)text.data, (int)text.size, XML_TRUE)) {
        failure cause;
        failure_set(&cause, BAD_FILE, "it is %s (%s)",
                    builder.open ? "cut off or damaged" : "not a Tiled file in XML",
                    XML_ErrorString(XML_GetErrorCode(builder.parser)));
        stop(&builder, cause.text);
    }
    XML_ParserFree(builder.parser);
}

static const xml_element *root_of(const xml_file *file, const char *name)
{
    if (!file->reader->failed && strcmp(file->root->name, name) != 0)
        xml_fail(file->root, "it starts with <%.80s>, not <%s>", file->root->name, name);
    return file->reader->failed ? NULL : file->root;
}

const xml_element *xml_parse(xml_reader *reader, const char *path, bytes text, const char *root)
{
    xml_file *file = allocate(1, sizeof *file);
    *file = (xml_file){reader, reader->files, copy_text(path)};
    reader->files = file;
    reader->byte_count += text.size;
    if (++reader->file_count > XML_MAX_FILES || reader->byte_count > XML_MAX_BYTES)
        fail_at(file, 1, "the map has too many files, or too much XML in them");
    else
        build_tree(file, text);
    return root_of(file, root);
}

bool xml_read_file(FILE *file, bytes *read, failure *why)
{
    if (!file || read->size <= XML_MAX_BYTES)
        return read_whole(file, read, why);
    fclose(file);
    return FAIL(why, BAD_FILE, "it is larger than %d MB", XML_MAX_BYTES >> 20);
}

char *xml_path(const xml_element *element, const char *reference)
{
    /* A file that was itself named with backslashes still has a folder. */
    char *path = path_beside(element->file->path, reference);
    for (char *at = path + strlen(path) - strlen(reference); (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

const xml_element *xml_follow(const xml_element *element, const char *attribute, const char *root)
{
    xml_reader *reader = element->file->reader;
    const char *reference = xml_text(element, attribute);
    char *path = xml_path(element, reference);
    const xml_file *file = reader->files;
    while (file && strcmp(file->path, path) != 0)
        file = file->next;

    const xml_element *found = NULL;
    bytes text = {0};
    failure why;
    if (file)
        found = root_of(file, root);
    else if (xml_read_file(path_open_reference(path, &text.size, &why), &text, &why))
        found = xml_parse(reader, path, text, root);
    else
        xml_fail(element, "the %s %.300s: %.100s", root, reference, why.text);
    free(text.data);
    free(path);
    return found;
}

static void free_elements(xml_element *element)
{
    for (xml_element *next; element; element = next) {
        next = element->next;
        free_elements(element->children);
        free(element->text.data);
        free(element);
    }
}

void xml_reader_clear(xml_reader *reader)
{
    for (xml_file *file; (file = reader->files); free(file)) {
        reader->files = file->next;
        free_elements(file->root);
        free(file->path);
    }
}

static const xml_element *first_named(const xml_element *element, const char *name)
{
    while (element && strcmp(element->name, name) != 0)
        element = element->next;
    return element;
}

const xml_element *xml_child(const xml_element *element, const char *name)
{
    return first_named(element->children, name);
}

const xml_element *xml_next(const xml_element *element)
{
    return first_named(element->next, element->name);
}

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

const char *xml_text(const xml_element *element, const char *attribute)
{
    for (const char *name = after(element->name); *name; name = after(after(name)))
        if (!strcmp(name, attribute))
            return *after(name) ? after(name) : NULL;
    return NULL;
}
