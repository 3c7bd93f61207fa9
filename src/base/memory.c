/* Allocates aligned memory, and grows arrays. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64
};

static void *allocate_raw(const upk_allocator *allocator, size_t size)
{
    if (allocator && allocator->allocate)
        return allocator->allocate(allocator->user, size, CACHE_LINE);

    /* Windows has no aligned_alloc, so the block is aligned by hand. The byte before the block
     * holds its offset from what malloc returned. */
    uint8_t *start = size <= PTRDIFF_MAX - CACHE_LINE ? malloc(size + CACHE_LINE) : NULL;
    if (!start)
        return NULL;
    size_t shift = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    start[shift - 1] = (uint8_t)shift;
    return start + shift;
}

void *upk_allocate(const upk_allocator *allocator, size_t size)
{
    void *memory = allocate_raw(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void upk_release(const upk_allocator *allocator, void *memory, size_t size)
{
    if (!memory)
        return;
    if (!allocator || !allocator->allocate) {
        uint8_t *block = memory;
        free(block - block[-1]);
    } else if (allocator->release) {
        allocator->release(allocator->user, memory, size);
    }
}

bool upk_grow(const upk_allocator *allocator, void *pointer_to_items, size_t *capacity,
              size_t count, size_t wanted, size_t item_size)
{
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < wanted)
        grown = wanted;
    void *items =
        grown <= PTRDIFF_MAX / item_size ? allocate_raw(allocator, grown * item_size) : NULL;
    if (!items)
        return false;

    void *old;
    memcpy(&old, pointer_to_items, sizeof old);
    if (count)
        memcpy(items, old, count * item_size);
    upk_release(allocator, old, *capacity * item_size);
    memcpy(pointer_to_items, &items, sizeof items);
    *capacity = grown;
    return true;
}
