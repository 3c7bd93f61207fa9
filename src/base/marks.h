/* A set of numbers, a bit each, that gives them back in rising order.
 *
 * A byte for each cache line of bits says whether that is in use. So emptying a set takes time for
 * what is in it, and hardly any for how large its numbers may be. */
#ifndef UPK_BASE_MARKS_H
#define UPK_BASE_MARKS_H

#include "base/memory.h"

/* All zeros is an empty set. */
typedef struct upk_marks {
    UPK_ARRAY(uint64_t) words; /* the bits, and then the bytes */
    uint8_t *lines;
    size_t line_count; /* that may be in use; a multiple of 8 */
} upk_marks;

void upk_marks_free(const upk_allocator *allocator, upk_marks *marks);

/* Lets an empty set take the numbers below `limit`. False if memory ran out. */
bool upk_marks_reserve(const upk_allocator *allocator, upk_marks *marks, size_t limit);

/* Adds some numbers. Those that are new are also written to `fresh`, which may be the same array or
 * NULL. Returns how many they are. */
size_t upk_marks_add(upk_marks *marks, const uint32_t *numbers, size_t count, uint32_t *fresh);

/* Empties it. Unless `numbers` is NULL, writes each there first, with `offset` added. */
void upk_marks_drain(upk_marks *marks, uint32_t *numbers, uint32_t offset);

#endif
