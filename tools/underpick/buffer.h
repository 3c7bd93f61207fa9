/* Bytes that grow at their end, in time that is in step with their number. */
#ifndef TOOL_BUFFER_H
#define TOOL_BUFFER_H

#include "paths.h"

/* Lengthens a buffer that started empty and has only ever grown by these calls. Returns the new
 * bytes to be filled, after which there is a zero. */
void *buffer_extend(bytes *buffer, size_t size);

void buffer_append(bytes *buffer, const void *data, size_t size);

#endif
