/* A hash table of items whose first member is a 64-bit key.
 *
 * The items lie in a dense array, in order of insertion. They are found by linear probing in a
 * separate array of four-byte slots, so an empty slot costs little. A table of a few items has no
 * slots, and is searched linearly. */
#ifndef UPK_BASE_TABLE_H
#define UPK_BASE_TABLE_H

#include "base/checks.h"
#include "base/maths.h"
#include "base/memory.h"

/* The slots. Each holds an item's number + 1, or 0 if it is empty, and at least one is empty. Code
 * that stores its keys elsewhere uses the slots alone, without a upk_table. */

typedef bool upk_slot_matches(const void *sought, uint32_t number);

static inline size_t upk_home_slot(const upk_words *slots, uint64_t key)
{
    return (size_t)((uint64_t)upk_hash(key) * slots->count >> 32);
}

/* Returns the slot whose number matches, or the empty slot where that number would go. */
static inline uint32_t *upk_slots_probe(const upk_words *slots, uint64_t key,
                                        upk_slot_matches *matches, const void *sought)
{
    for (size_t i = upk_home_slot(slots, key);; i = i + 1 < slots->count ? i + 1 : 0) {
        UPK_COUNT(items, 1);
        if (!slots->at[i] || matches(sought, slots->at[i] - 1))
            return &slots->at[i];
    }
}

/* Leaves `count` empty slots. False, and nothing has changed, if memory ran out. */
bool upk_slots_reset(const upk_allocator *allocator, upk_words *slots, size_t count);

/* The table. An empty one is all zeros except for `item_size`. It can hold up to 2^28 items. */

typedef struct upk_table {
    size_t item_size;
    void *items;
    size_t count, capacity;
    upk_words slots; /* their count is a power of two, and at most half are in use */
} upk_table;

void upk_table_free(const upk_allocator *allocator, upk_table *table);

/* Makes room for `more` new items, which may move the existing ones. False if memory ran out. */
bool upk_table_reserve(const upk_allocator *allocator, upk_table *table, size_t more);

/* The item with a key, or NULL. */
void *upk_table_find(const upk_table *table, uint64_t key);

/* Returns the item with a key. If there is none, adds a zeroed one, for which there must be
 * room. */
void *upk_table_put(upk_table *table, uint64_t key);

/* Removes an item by moving the last item into its place. No memory is freed. */
void upk_table_remove(upk_table *table, void *item);

/* Takes constant time. The memory is kept, but room must be reserved again before the next
 * insertion. */
static inline void upk_table_clear(upk_table *table)
{
    table->count = table->slots.count = 0;
}

/* Clears the table and makes room for `count` items. False, with the items kept, if memory ran
 * out. */
bool upk_table_restart(const upk_allocator *allocator, upk_table *table, size_t count);

static inline void *upk_table_item(const upk_table *table, size_t index)
{
    return (uint8_t *)table->items + index * table->item_size;
}

#endif
