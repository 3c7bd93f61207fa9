/* Attributes as values. A bad one fails the reader, and gives what an absent one would. */
#ifndef TOOL_MAP_ATTRIBUTES_H
#define TOOL_MAP_ATTRIBUTES_H

#include "map/tree.h"

#include <stdint.h>

/* How far from 0 a number may be, unless it is an id. */
#define ATTRIBUTE_MAX (1 << 24)

double attribute_number(const tree_element *element, const char *name, double absent);

/* From 0 to 1. */
double attribute_opacity(const tree_element *element, double absent);

/* A whole number from `least` to `most`. If 0 is not among them it is required, and `least` stands
 * in for it. */
int attribute_within(const tree_element *element, const char *name, int least, int most);

int attribute_integer(const tree_element *element, const char *name);

/* A tile's global id, with its flags; 0 for none. */
uint32_t attribute_gid(const tree_element *element);

/* Its index among `words`, which end with NULL; 0 if it is absent. */
int attribute_choice(const tree_element *element, const char *name, const char *const *words);

/* RRGGBB or AARRGGBB, with or without a #. False if it is absent. */
bool attribute_color(const tree_element *element, const char *name, uint8_t rgba[4]);

#endif
