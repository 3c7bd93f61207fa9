/* Sets of names: hash tables for those of a file, and plain lists for those that the tool knows. */
#ifndef TOOL_NAMES_H
#define TOOL_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* From names, which it copies, to numbers. Start it at zero. */
typedef struct name_table {
    struct name_entry *entries;
} name_table;

/* Leaves `number` as it is if the name is absent. */
bool names_find(name_table *table, const char *name, size_t *number);
void names_add(name_table *table, const char *name, size_t number);
void names_clear(name_table *table);

/* Whether `list`, in which spaces part the names, has this one. */
bool names_include(const char *list, const char *name);

#endif
