/* A hash table of items whose first member is a 64-bit key.
 *
 * The items lie in a dense array, in the order in which they came. They are found through an array
 * of four-byte slots, by linear probing, so a slot that stays empty costs little. A table of a few
 * items has no slots, and is searched in turn. */
#ifndef UPK_BASE_TABLE_H
#define UPK_BASE_TABLE_H

#include "base/checks.h"
#include "base/maths.h"
#include "base/memory.h"

/* Slots: each holds a number + 1, or 0, and one at least is empty. What needs no array of items, as
 * it has its keys at hand, uses them alone. */

typedef bool upk_slot_matches(const void *sought, uint32_t number);

static inline size_t upk_home_slot(const upk_words *slots, uint64_t key)
{
    return (size_t)((uint64_t)upk_hash(key) * slots->count >> 32);
}

/* The slot whose number matches, or the empty one where it would go. */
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

/* Tables. An empty one is all zeros but for `item_size`. It has room for up to 2^28 items. */

typedef struct upk_table {
    size_t item_size;
    void *items;
    size_t count, capacity;
    upk_words slots; /* a power of two, and at most half full */
} upk_table;

void upk_table_free(const upk_allocator *allocator, upk_table *table);

/* Makes room for `more` new items, and may move the others. False if memory ran out. */
bool upk_table_reserve(const upk_allocator *allocator, upk_table *table, size_t more);

/* The item with a key, or NULL. */
void *upk_table_find(const upk_table *table, uint64_t key);

/* The item with a key, which is added as zeros if it is new. There must be room. */
void *upk_table_put(upk_table *table, uint64_t key);

/* The last item takes its place. The room stays. */
void upk_table_remove(upk_table *table, void *item);

/* Takes no time, however large the table was. Its memory is kept, but room must be made anew. */
static inline void upk_table_clear(upk_table *table)
{
    table->count = table->slots.count = 0;
}

/* Clears it and makes room for `count` items. False, with the items kept, if memory ran out. */
bool upk_table_restart(const upk_allocator *allocator, upk_table *table, size_t count);

static inline void *upk_table_item(const upk_table *table, size_t index)
{
    return (uint8_t *)table->items + index * table->item_size;
}

#endif
