/* A stable sort that runs in linear time and allocates nothing. qsort promises none of that. */
#ifndef UPK_BASE_SORT_H
#define UPK_BASE_SORT_H

#include <underpick/base.h>

#include <string.h>

typedef struct upk_sort_item {
    uint64_t key;
    uint32_t index;
} upk_sort_item;

/* Sorts by rising key. `items` has room for twice `count`. */
void upk_sort(upk_sort_item *items, size_t count);

/* Maps a double to an integer key with the same order. */
static inline uint64_t upk_sort_key(double value)
{
    uint64_t bits;
    value += 0.0; /* makes -0 into 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

#endif
