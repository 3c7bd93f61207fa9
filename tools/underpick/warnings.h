/* What a file has that could change a pick, and that the tool passed over. */
#ifndef TOOL_WARNINGS_H
#define TOOL_WARNINGS_H

#include <stddef.h>

#define WARNINGS_MAX 16

/* Start it at zero. It holds no pointers, so it can go through a pipe as it is. */
typedef struct warning_list {
    char lines[WARNINGS_MAX][256];
    size_t count;
} warning_list;

/* A line that the list has already is not added again. The last line of a full list says that there
 * were more. */
void warning_add(warning_list *list, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* On standard error, each after the name of the file. */
void warnings_print(const warning_list *list, const char *path);

#endif
