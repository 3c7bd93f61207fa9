/* XML files as trees. The first failure among a map's files is kept, with its file and line, and
 * every call still returns something harmless, so that a reader need only stop its loops. */
#ifndef TOOL_MAP_XML_H
#define TOOL_MAP_XML_H

#include "paths.h"

#define XML_MAX_BYTES (1 << 28) /* this and the next: of all files together */
#define XML_MAX_ELEMENTS (1 << 22)
#define XML_MAX_FILES 16384
#define XML_MAX_DEPTH 256

typedef struct xml_file xml_file;

typedef struct xml_element {
    xml_file *file;
    struct xml_element *parent, *children, *next;
    bytes text; /* with a zero after it; NULL if there is only white space */
    unsigned line;
    char name[]; /* then each attribute's name and value, each with its zero, then an empty name */
} xml_element;

/* Owns the trees. Set `why` and zero the rest. */
typedef struct xml_reader {
    failure *why;
    bool failed;
    xml_file *files;
    size_t file_count, byte_count, element_count;
} xml_reader;

/* The root, which must be called `root`, or NULL. */
const xml_element *xml_parse(xml_reader *reader, const char *path, bytes text, const char *root);

/* The same for the file that an attribute names. A file is read only once. */
const xml_element *xml_follow(const xml_element *element, const char *attribute, const char *root);

void xml_reader_clear(xml_reader *reader);

/* Reads and closes a file that was just opened with `&read->size`, unless it is over the limit. */
bool xml_read_file(FILE *file, bytes *read, failure *why);

/* Where a reference in this element points. The caller frees it. */
char *xml_path(const xml_element *element, const char *reference);

/* Puts the element's file and line before the text. */
void xml_locate(const xml_element *element, failure *why);

void xml_fail(const xml_element *element, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool xml_failed(const xml_element *element);

/* The first child of that name, and the next sibling of an element's own name; or NULL. */
const xml_element *xml_child(const xml_element *element, const char *name);
const xml_element *xml_next(const xml_element *element);

/* An attribute, or NULL where it is absent or empty. */
const char *xml_text(const xml_element *element, const char *attribute);

#endif
