/* Text from files: its encodings, and how to print it. */
#ifndef TOOL_TEXT_H
#define TOOL_TEXT_H

#include "paths.h"

/* What is not UTF-8 becomes U+FFFD, and what could steer a terminal becomes \uXXXX. */
void text_print(FILE *out, const char *text);

/* The same as a JSON string, with its quotes. */
void text_print_json(FILE *out, const char *text);

/* How many bytes of a UTF-8 byte-order mark the data starts with: 3 or 0. */
size_t text_bom_size(const void *data, size_t size);

/* If the text starts with UTF-16's byte-order mark and is sound, gives it as UTF-8 with a zero
 * after it, which the caller frees. */
bool text_from_utf16(bytes wide, bytes *narrow);

#endif
