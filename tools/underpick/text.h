/* Prints bytes from a file so that they stay text. What is not UTF-8 becomes U+FFFD, and what could
 * steer a terminal becomes \uXXXX. */
#ifndef TOOL_TEXT_H
#define TOOL_TEXT_H

#include <stdio.h>

void text_print(FILE *out, const char *text);

/* The same as a JSON string, with its quotes. */
void text_print_json(FILE *out, const char *text);

/* How many bytes of a UTF-8 byte-order mark the data starts with: 3 or 0. */
size_t text_bom_size(const void *data, size_t size);

#endif
