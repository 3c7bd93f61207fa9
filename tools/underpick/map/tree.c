#include "map/parsers.h"
#include "map/vocabulary.h"
#include "text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void locate(const tree_file *file, unsigned line, failure *why)
{
    char place[32];
    snprintf(place, sizeof place, "line %u", line);
    failure_locate(why, place);
    failure_locate(why, file->path);
}

void tree_fail_at(const tree_file *file, unsigned line, const char *cause)
{
    tree_reader *reader = file->reader;
    if (reader->failed)
        return;
    reader->failed = true;
    failure_set(reader->why, BAD_FILE, "%s", cause);
    locate(file, line, reader->why);
}

void tree_locate(const tree_element *element, failure *why)
{
    locate(element->file, element->line, why);
}

void tree_fail(const tree_element *element, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): lost track of after the first file
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    tree_fail_at(element->file, element->line, cause);
}

bool tree_failed(const tree_element *element)
{
    return element->file->reader->failed;
}

bool tree_allows_depth(const tree_file *file, unsigned line, int depth)
{
    if (depth <= TREE_MAX_DEPTH)
        return true;
    char cause[80];
    snprintf(cause, sizeof cause, "groups or other elements are nested more than %d deep",
             TREE_MAX_DEPTH);
    tree_fail_at(file, line, cause);
    return false;
}

tree_element *tree_create(tree_file *file, unsigned line, const char *name, bytes attributes)
{
    tree_element *element = allocate(sizeof *element + strlen(name) + attributes.size + 2, 1);
    element->file = file;
    element->line = line;
    char *end = stpcpy(element->name, name);
    if (attributes.size)
        memcpy(end + 1, attributes.data, attributes.size);
    if (++file->reader->element_count > TREE_MAX_ELEMENTS)
        tree_fail(element, "there are more than %d elements", TREE_MAX_ELEMENTS);
    return element;
}

/* Tiled too goes by the content, so a map may name files of either kind. */
static void build(tree_file *file, bytes text, const char *root)
{
    bytes narrowed = {0};
    bytes rest = text_from_utf16(text, &narrowed) ? narrowed : text;
    size_t start = text_bom_size(rest.data, rest.size), first = start;
    while (first < rest.size && rest.data[first] && strchr(" \t\r\n", rest.data[first]))
        first++;
    if (first < rest.size && rest.data[first] == '{')
        json_build(file, (bytes){rest.data + start, rest.size - start}, root);
    else
        xml_build(file, text);
    free(narrowed.data);
}

static const tree_element *root_of(const tree_file *file, const char *name)
{
    if (!file->reader->failed && strcmp(file->root->name, name) != 0)
        tree_fail(file->root, "it is a '%.80s', not a Tiled %s", file->root->name, name);
    return file->reader->failed ? NULL : file->root;
}

const tree_element *tree_parse(tree_reader *reader, const char *path, bytes text, const char *root)
{
    tree_file *file = allocate(1, sizeof *file);
    *file = (tree_file){reader, copy_text(path)};
    names_add(&reader->paths, path, reader->file_count);
    reader->files = grow(reader->files, reader->file_count, sizeof *reader->files);
    reader->files[reader->file_count++] = file;
    reader->byte_count += text.size;
    if (reader->file_count > TREE_MAX_FILES || reader->byte_count > TREE_MAX_BYTES)
        tree_fail_at(file, 1, "the map has too many files, or too much text in them");
    else
        build(file, text, root);
    if (!reader->failed)
        vocabulary_check(file->root, reader->warnings);
    return root_of(file, root);
}

void **tree_memo(const tree_element *element)
{
    return &element->file->memo;
}

bool tree_read_file(FILE *file, bytes *read, failure *why)
{
    if (!file || read->size <= TREE_MAX_BYTES)
        return read_whole(file, read, why);
    fclose(file);
    return FAIL(why, BAD_FILE, "it is larger than %d MB", TREE_MAX_BYTES >> 20);
}

char *tree_path(const tree_element *element, const char *reference)
{
    /* A file that was itself named with backslashes still has a folder. */
    char *path = path_beside(element->file->path, reference);
    for (char *at = path + strlen(path) - strlen(reference); (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

const tree_element *tree_follow(const tree_element *element, const char *attribute,
                                const char *root)
{
    tree_reader *reader = element->file->reader;
    const char *reference = tree_text(element, attribute);
    char *path = tree_path(element, reference);
    size_t known;
    const tree_element *found = NULL;
    bytes text = {0};
    failure why;
    if (names_find(&reader->paths, path, &known))
        found = root_of(reader->files[known], root);
    else if (tree_read_file(path_open_reference(path, &text.size, &why), &text, &why))
        found = tree_parse(reader, path, text, root);
    else
        tree_fail(element, "the %s %.300s: %.100s", root, reference, why.text);
    free(text.data);
    free(path);
    return found;
}

void tree_free(tree_element *element)
{
    for (tree_element *next; element; element = next) {
        next = element->next;
        tree_free(element->children);
        free(element->text.data);
        free(element);
    }
}

void tree_reader_clear(tree_reader *reader)
{
    for (size_t i = 0; i < reader->file_count; i++) {
        tree_free(reader->files[i]->root);
        free(reader->files[i]->path);
        free(reader->files[i]);
    }
    free(reader->files);
    names_clear(&reader->paths);
}

static const tree_element *first_named(const tree_element *element, const char *name)
{
    while (element && strcmp(element->name, name) != 0)
        element = element->next;
    return element;
}

const tree_element *tree_child(const tree_element *element, const char *name)
{
    return first_named(element->children, name);
}

const tree_element *tree_next(const tree_element *element)
{
    return first_named(element->next, element->name);
}

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

const char *tree_text(const tree_element *element, const char *attribute)
{
    for (const char *name = after(element->name); *name; name = after(after(name)))
        if (!strcmp(name, attribute))
            return *after(name) ? after(name) : NULL;
    return NULL;
}

const char *tree_attribute_after(const tree_element *element, const char *name)
{
    name = name ? after(after(name)) : after(element->name);
    return *name ? name : NULL;
}
