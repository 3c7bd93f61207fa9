/* What went wrong: one line for the user, and the exit status that goes with it. */
#ifndef TOOL_FAILURE_H
#define TOOL_FAILURE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum failure_kind {
    BAD_FILE = 1, /* also whatever else is no fault of the command line, such as the driver */
    BAD_CALL = 2
} failure_kind;

typedef struct failure {
    failure_kind kind;
    char text[1024];
} failure;

void failure_set(failure *why, failure_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets the failure and is false: `return FAIL(why, BAD_FILE, "...")`. */
#define FAIL(...) (failure_set(__VA_ARGS__), false)

/* Puts "PLACE: " before the text. */
void failure_locate(failure *why, const char *place);

/* These never return NULL: without memory the process says so and exits with BAD_FILE. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *copy_text(const char *text) __attribute__((returns_nonnull));

/* Makes room for one more item in an array of `count` that has only ever grown by this call. */
void *grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

#endif
