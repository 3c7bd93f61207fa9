/* Allocation through the application's allocator, and growing arrays on top of it. */
#ifndef UPK_BASE_MEMORY_H
#define UPK_BASE_MEMORY_H

#include <underpick/base.h>

/* Returns zeroed memory, aligned to a cache line. `allocator` may be NULL. */
void *upk_allocate(const upk_allocator *allocator, size_t size);

/* `allocator` may lie inside `memory`. */
void upk_release(const upk_allocator *allocator, void *memory, size_t size);

#define UPK_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `wanted` items and keeps the first `count`. False if memory ran out. */
#define UPK_RESERVE(allocator, array, wanted)                                                      \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     upk_grow(allocator, &(array).at, &(array).capacity, (array).count, (size_t)(wanted),          \
              sizeof *(array).at))

/* Appends one item. False if memory ran out. */
#define UPK_PUSH(allocator, array, item)                                                           \
    (UPK_RESERVE(allocator, array, (array).count + 1) &&                                           \
     ((array).at[(array).count++] = (item), true))

#define UPK_FREE(allocator, array)                                                                 \
    (upk_release(allocator, (array).at, (array).capacity * sizeof *(array).at), (array).at = NULL, \
     (array).count = (array).capacity = 0)

#define UPK_COUNT_OF(array) (sizeof(array) / sizeof *(array))

bool upk_grow(const upk_allocator *allocator, void *pointer_to_items, size_t *capacity,
              size_t count, size_t wanted, size_t item_size);

typedef UPK_ARRAY(uint8_t) upk_bytes;
typedef UPK_ARRAY(uint32_t) upk_words;
typedef UPK_ARRAY(upk_id) upk_ids;

#endif
