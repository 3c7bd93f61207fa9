/* Finds and reads the files that a user or another file names. */
#ifndef TOOL_PATHS_H
#define TOOL_PATHS_H

#include "failure.h"

#include <stdio.h>

typedef struct bytes {
    unsigned char *data;
    size_t size;
} bytes;

/* `extension` has its dot. Case does not count. */
bool path_has_extension(const char *path, const char *extension);

/* Where `reference` points from the file at `owner`. The caller frees it. */
char *path_beside(const char *owner, const char *reference);

/* Opens a regular file, and so never blocks as a pipe or a device could. */
FILE *path_open(const char *path, size_t *size, failure *why);

/* The same for a path from inside a file, which may have backslashes or %20, or be in the wrong
 * case. */
FILE *path_open_reference(const char *path, size_t *size, failure *why);

/* Reads and closes a file that was just opened with `&read->size`, or fails if it is NULL. The
 * caller frees the data, which has a zero after its end. */
bool read_whole(FILE *file, bytes *read, failure *why);

#endif
