/* What the parsers of XML and JSON share with the trees that they build. */
#ifndef TOOL_MAP_PARSERS_H
#define TOOL_MAP_PARSERS_H

#include "map/tree.h"

struct tree_file {
    tree_reader *reader;
    char *path;
    tree_element *root;
    void *memo;
};

/* Each sets the file's root, or fails its reader. `root` names a root that has no type. */
void xml_build(tree_file *file, bytes text);
void json_build(tree_file *file, bytes text, const char *root);

/* An element that is linked to no other. `attributes` is each name and each value with its zero. It
 * is made even if it fails the reader by being one too many. */
tree_element *tree_create(tree_file *file, unsigned line, const char *name, bytes attributes);

/* Frees an element, its children and its later siblings. */
void tree_free(tree_element *element);

/* Fails the reader, and is false, beyond the limit. */
bool tree_allows_depth(const tree_file *file, unsigned line, int depth);

void tree_fail_at(const tree_file *file, unsigned line, const char *cause);

#endif
