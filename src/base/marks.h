/* A bit set that lists its members in ascending order.
 *
 * Each cache line of bits has a byte that says whether the line is in use. So the time to empty a
 * set depends on how many members it has, and hardly at all on how large they may be. */
#ifndef UPK_BASE_MARKS_H
#define UPK_BASE_MARKS_H

#include "base/memory.h"

/* All zeros is an empty set. */
typedef struct upk_marks {
    UPK_ARRAY(uint64_t) words; /* the bits, followed by the bytes of `lines` */
    uint8_t *lines;
    size_t line_count; /* lines that may be in use; a multiple of 8 */
} upk_marks;

void upk_marks_free(const upk_allocator *allocator, upk_marks *marks);

/* Makes room in an empty set for the numbers below `limit`. False if memory ran out. */
bool upk_marks_reserve(const upk_allocator *allocator, upk_marks *marks, size_t limit);

/* Adds some numbers, and returns how many were new. The new ones are also written to `fresh`, which
 * may be `numbers` itself or NULL. */
size_t upk_marks_add(upk_marks *marks, const uint32_t *numbers, size_t count, uint32_t *fresh);

/* Empties the set. Unless `numbers` is NULL, first writes each member there, plus `offset`. */
void upk_marks_drain(upk_marks *marks, uint32_t *numbers, uint32_t offset);

#endif
