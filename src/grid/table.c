#include "grid/table.h"

#include "base/maths.h"

#include <string.h>

static uint64_t table_key(const upk_table *table, size_t slot)
{
    return *(const uint64_t *)upk_table_slot(table, slot);
}

static size_t table_home(const upk_table *table, uint64_t key)
{
    /* Keys are pairs of coordinates, whose halves upk_hash alone would fold onto each other. */
    return (size_t)((uint64_t)upk_hash(key * 0xBF58476D1CE4E5B9U) * table->slots >> 32);
}

/* The slot that holds the key, or the empty one where it would go. */
static size_t table_probe(const upk_table *table, uint64_t key)
{
    size_t slot = table_home(table, key);
    while (table_key(table, slot) && table_key(table, slot) != key)
        slot = (slot + 1) & (table->slots - 1);
    return slot;
}

void upk_table_free(const upk_allocator *allocator, upk_table *table)
{
    upk_release(allocator, table->items, table->slots * table->item_size);
}

bool upk_table_reserve(const upk_allocator *allocator, upk_table *table, size_t more)
{
    size_t wanted = 2 * (table->count + more);
    if (wanted <= table->slots)
        return true;
    if (wanted > UINT32_MAX / 2 / table->item_size)
        return false;
    upk_table grown = {.item_size = table->item_size, .count = table->count, .slots = 16};
    while (grown.slots < wanted)
        grown.slots *= 2;
    grown.items = upk_allocate(allocator, grown.slots * grown.item_size);
    if (!grown.items)
        return false;
    for (size_t i = 0; i < table->slots; i++)
        if (table_key(table, i))
            memcpy(upk_table_slot(&grown, table_probe(&grown, table_key(table, i))),
                   upk_table_slot(table, i), table->item_size);
    upk_table_free(allocator, table);
    *table = grown;
    return true;
}

void *upk_table_find(const upk_table *table, uint64_t key)
{
    if (!table->count)
        return NULL;
    size_t slot = table_probe(table, key);
    return table_key(table, slot) ? upk_table_slot(table, slot) : NULL;
}

void *upk_table_put(upk_table *table, uint64_t key)
{
    uint64_t *item = upk_table_slot(table, table_probe(table, key));
    table->count += !*item;
    *item = key;
    return item;
}

void upk_table_remove(upk_table *table, void *item)
{
    /* Later items move up into the hole, so that no search ends at it too soon. */
    size_t mask = table->slots - 1;
    size_t hole = (size_t)((uint8_t *)item - table->items) / table->item_size;
    for (size_t slot = (hole + 1) & mask; table_key(table, slot); slot = (slot + 1) & mask) {
        size_t strayed = (slot - table_home(table, table_key(table, slot))) & mask;
        if (strayed >= ((slot - hole) & mask)) {
            memcpy(upk_table_slot(table, hole), upk_table_slot(table, slot), table->item_size);
            hole = slot;
        }
    }
    memset(upk_table_slot(table, hole), 0, table->item_size);
    table->count--;
}
