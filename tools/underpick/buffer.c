#include "buffer.h"

#include <string.h>

void *buffer_extend(bytes *buffer, size_t size)
{
    size_t start = buffer->size, end = start + size;
    /* The room is the next power of two, so it runs out when the size gains a bit. */
    if (!buffer->data || (start ^ end) > start) {
        size_t room = 16;
        while (room <= end)
            room *= 2;
        buffer->data = reallocate(buffer->data, room, 1);
    }
    buffer->data[buffer->size = end] = '\0';
    return buffer->data + start;
}

void buffer_append(bytes *buffer, const void *data, size_t size)
{
    void *end = buffer_extend(buffer, size);
    if (size)
        memcpy(end, data, size);
}
