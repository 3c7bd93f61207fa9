#include "failure.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void failure_set(failure *why, failure_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    why->kind = kind;
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): lost track of after the first file
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
}

void failure_locate(failure *why, const char *place)
{
    /* Of a long path the end says most, and the cause must still fit. */
    const size_t room = 300;
    size_t length = strlen(place), cut = length > room ? length - room : 0;
    failure cause = *why;
    failure_set(why, cause.kind, "%s%s: %s", cut ? "..." : "", place + cut, cause.text);
}

static void *or_exit(void *memory)
{
    if (memory)
        return memory;
    fputs("underpick: out of memory\n", stderr);
    _Exit(BAD_FILE);
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return or_exit(count <= SIZE_MAX / size ? realloc(memory, (count ? count : 1) * size) : NULL);
}

char *copy_text(const char *text)
{
    return or_exit(strdup(text));
}

void *grow(void *items, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full ? reallocate(items, 2 * count, size) : items;
}
