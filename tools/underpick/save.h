#ifndef TOOL_SAVE_H
#define TOOL_SAVE_H

#include "failure.h"

/* Writes all of a file or none of it: after a failure, what was at `path` is still there. */
bool save_file(const char *path, const void *data, size_t size, failure *why);

#endif
