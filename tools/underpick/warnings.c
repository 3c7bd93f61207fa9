#include "warnings.h"

#include "text.h"

#include <stdarg.h>
#include <string.h>

void warning_add(warning_list *list, const char *format, ...)
{
    if (list->count == WARNINGS_MAX)
        return;
    char *line = list->lines[list->count];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): lost track of after the first file
    vsnprintf(line, sizeof *list->lines, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->lines[i], line))
            return;
    if (++list->count == WARNINGS_MAX)
        snprintf(line, sizeof *list->lines, "there is more to warn of than is listed here");
}

void warnings_print(const warning_list *list, const char *path)
{
    for (size_t i = 0; i < list->count; i++) {
        fputs("underpick: ", stderr);
        text_print(stderr, path);
        fputs(": warning: ", stderr);
        text_print(stderr, list->lines[i]);
        fputc('\n', stderr);
    }
}
