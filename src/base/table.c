/* Grows a hash table, and finds, adds and removes its items. */
#include "base/table.h"

#include <string.h>

enum {
    SMALL_TABLE_ITEMS = 8,
    MOST_TABLE_ITEMS = 1 << 28
};

bool upk_slots_reset(const upk_allocator *allocator, upk_words *slots, size_t count)
{
    if (!UPK_RESERVE(allocator, *slots, count))
        return false;
    UPK_COUNT(items, count);
    memset(slots->at, 0, count * sizeof *slots->at);
    slots->count = count;
    return true;
}

static uint64_t key_of_item(const upk_table *table, size_t index)
{
    return *(const uint64_t *)upk_table_item(table, index);
}

typedef struct sought_key {
    const upk_table *table;
    uint64_t key;
} sought_key;

static inline bool item_has_key(const void *sought, uint32_t index)
{
    const sought_key *it = sought;
    return key_of_item(it->table, index) == it->key;
}

static inline uint32_t *slot_of_key(const upk_table *table, uint64_t key)
{
    return upk_slots_probe(&table->slots, key, item_has_key, &(sought_key){table, key});
}

void upk_table_free(const upk_allocator *allocator, upk_table *table)
{
    upk_release(allocator, table->items, table->capacity * table->item_size);
    UPK_FREE(allocator, table->slots);
}

/* Rebuilds the slots for the first `kept` items, with room for `wanted` items. */
static bool rehash_table(const upk_allocator *allocator, upk_table *table, size_t kept,
                         size_t wanted)
{
    size_t size = (size_t)4 << upk_highest_bit(wanted - 1);
    /* A table that is being refilled already has its memory, so it can grow in larger steps and
     * rehash less often. */
    if (kept && 4 * size <= table->slots.capacity)
        size *= 4;
    if (!upk_slots_reset(allocator, &table->slots, size))
        return false;
    for (uint32_t i = 0; i < kept; i++)
        *slot_of_key(table, key_of_item(table, i)) = i + 1;
    return true;
}

static bool reserve_items(const upk_allocator *allocator, upk_table *table, size_t kept,
                          size_t more)
{
    return more <= MOST_TABLE_ITEMS - kept &&
           (kept + more <= table->capacity ||
            upk_grow(allocator, &table->items, &table->capacity, table->count, kept + more,
                     table->item_size));
}

bool upk_table_reserve(const upk_allocator *allocator, upk_table *table, size_t more)
{
    size_t wanted = table->count + more;
    return reserve_items(allocator, table, table->count, more) &&
           (wanted <= UPK_MAX(SMALL_TABLE_ITEMS, table->slots.count / 2) ||
            rehash_table(allocator, table, table->count, wanted));
}

bool upk_table_restart(const upk_allocator *allocator, upk_table *table, size_t count)
{
    if (!reserve_items(allocator, table, 0, count))
        return false;
    if (count <= SMALL_TABLE_ITEMS)
        table->slots.count = 0;
    else if (!rehash_table(allocator, table, 0, count))
        return false;
    table->count = 0;
    return true;
}

void *upk_table_find(const upk_table *table, uint64_t key)
{
    if (table->slots.count) {
        uint32_t slot = *slot_of_key(table, key);
        return slot ? upk_table_item(table, slot - 1) : NULL;
    }
    for (size_t i = 0; i < table->count; i++)
        if (key_of_item(table, i) == key)
            return upk_table_item(table, i);
    return NULL;
}

static void *append_item(upk_table *table, uint64_t key)
{
    UPK_ASSERT(table->count < table->capacity);
    UPK_ASSERT(table->count < UPK_MAX(SMALL_TABLE_ITEMS, table->slots.count / 2));
    uint64_t *item = upk_table_item(table, table->count++);
    if (table->item_size > sizeof key)
        memset(item, 0, table->item_size);
    *item = key;
    return item;
}

void *upk_table_put(upk_table *table, uint64_t key)
{
    if (!table->slots.count) {
        void *item = upk_table_find(table, key);
        return item ? item : append_item(table, key);
    }
    uint32_t *slot = slot_of_key(table, key);
    if (*slot)
        return upk_table_item(table, *slot - 1);
    *slot = (uint32_t)table->count + 1;
    return append_item(table, key);
}

/* Backward-shift deletion: entries that probed past the hole move back into it, so there are no
 * tombstones. */
static void vacate_slot(upk_table *table, size_t hole)
{
    uint32_t *slots = table->slots.at;
    size_t mask = table->slots.count - 1;
    UPK_ASSERT(!(table->slots.count & mask));
    for (size_t i = (hole + 1) & mask; slots[i]; i = (i + 1) & mask) {
        UPK_COUNT(items, 1);
        size_t home = upk_home_slot(&table->slots, key_of_item(table, slots[i] - 1));
        if (((i - home) & mask) >= ((i - hole) & mask)) {
            slots[hole] = slots[i];
            hole = i;
        }
    }
    slots[hole] = 0;
}

void upk_table_remove(upk_table *table, void *item)
{
    UPK_ASSERT(table->count > 0);
    size_t last = --table->count;
    uint32_t *slot = table->slots.count ? slot_of_key(table, *(const uint64_t *)item) : NULL;
    if (slot) {
        UPK_ASSERT(*slot && upk_table_item(table, *slot - 1) == item);
        *slot_of_key(table, key_of_item(table, last)) = *slot;
    }
    memmove(item, upk_table_item(table, last), table->item_size);
    if (slot)
        vacate_slot(table, (size_t)(slot - table->slots.at));
}
