/* The elements and attributes of Tiled 1.12 and earlier. A later Tiled may add one that changes
 * what is drawn, so any other gets a warning. */
#ifndef TOOL_MAP_VOCABULARY_H
#define TOOL_MAP_VOCABULARY_H

#include "map/tree.h"
#include "warnings.h"

void vocabulary_check(const tree_element *root, warning_list *warnings);

#endif
