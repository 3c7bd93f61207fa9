/* A hash table of structs whose first member is a 64-bit key. No key is 0. */
#ifndef UPK_GRID_TABLE_H
#define UPK_GRID_TABLE_H

#include "base/memory.h"

typedef struct upk_table {
    size_t item_size;
    uint8_t *items;
    size_t count, slots;
} upk_table;

void upk_table_free(const upk_allocator *allocator, upk_table *table);

/* Makes room for `more` new items, and may move the others. False if memory ran out. */
bool upk_table_reserve(const upk_allocator *allocator, upk_table *table, size_t more);

/* The item with a key, or NULL. */
void *upk_table_find(const upk_table *table, uint64_t key);

/* The item with a key, which is added as zeros if it is new. There must be room. */
void *upk_table_put(upk_table *table, uint64_t key);

/* May move the other items. */
void upk_table_remove(upk_table *table, void *item);

/* What is in a slot: an item, or zeros. */
static inline void *upk_table_slot(const upk_table *table, size_t slot)
{
    return table->items + slot * table->item_size;
}

#endif
