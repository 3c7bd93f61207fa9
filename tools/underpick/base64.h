#ifndef TOOL_BASE64_H
#define TOOL_BASE64_H

#include "paths.h"

/* Skips white space, and is false for any other stray character. The caller frees the data either
 * way. */
bool base64_decode(const char *text, bytes *decoded);

#endif
