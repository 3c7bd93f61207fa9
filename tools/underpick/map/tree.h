/* Tiled's files as trees, in the shape of its XML even if they are JSON. The first failure among a
 * map's files is kept, with its file and line, and every call still returns something harmless, so
 * that a reader need only stop its loops. */
#ifndef TOOL_MAP_TREE_H
#define TOOL_MAP_TREE_H

#include "names.h"
#include "paths.h"
#include "warnings.h"

#define TREE_MAX_BYTES (1 << 28) /* this and the next: of all files together */
#define TREE_MAX_ELEMENTS (1 << 22)
#define TREE_MAX_FILES 16384
#define TREE_MAX_DEPTH 256

typedef struct tree_file tree_file;

typedef struct tree_element {
    tree_file *file;
    struct tree_element *children, *next;
    bytes text; /* with a zero after it; NULL if there is only white space */
    unsigned line;
    char name[]; /* then each attribute's name and value, each with its zero, then an empty name */
} tree_element;

/* Owns the trees. Set `why` and `warnings`, and zero the rest. */
typedef struct tree_reader {
    failure *why;
    warning_list *warnings;
    bool failed;
    tree_file **files;
    name_table paths; /* to indices among the files */
    size_t file_count, byte_count, element_count;
} tree_reader;

/* The root, which must be called `root`, or NULL. */
const tree_element *tree_parse(tree_reader *reader, const char *path, bytes text, const char *root);

/* The same for the file that an attribute names. A file is read only once. */
const tree_element *tree_follow(const tree_element *element, const char *attribute,
                                const char *root);

/* A pointer that goes with the element's file, for what is made of it. It starts as NULL. */
void **tree_memo(const tree_element *element);

void tree_reader_clear(tree_reader *reader);

/* Reads and closes a file that was just opened with `&read->size`, unless it is over the limit. */
bool tree_read_file(FILE *file, bytes *read, failure *why);

/* Where a reference in this element points. The caller frees it. */
char *tree_path(const tree_element *element, const char *reference);

/* Puts the element's file and line before the text. */
void tree_locate(const tree_element *element, failure *why);

void tree_fail(const tree_element *element, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool tree_failed(const tree_element *element);

/* The first child of that name, and the next sibling of an element's own name; or NULL. */
const tree_element *tree_child(const tree_element *element, const char *name);
const tree_element *tree_next(const tree_element *element);

/* An attribute, or NULL where it is absent or empty. */
const char *tree_text(const tree_element *element, const char *attribute);

/* The name of the attribute after one that this has returned, or of the first after NULL. */
const char *tree_attribute_after(const tree_element *element, const char *name);

#endif
