/* The ids lie in a dense array, and a table with linear probing finds each among them. */
#include <underpick/selection.h>

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum {
    MAX_SELECTED = 1 << 28,
    SMALLEST_TABLE = 16
};

struct upk_selection {
    upk_allocator allocator;
    upk_ids ids;
    upk_words table; /* an id's index + 1, or 0; a power of two long, and at most half full */
};

upk_status upk_selection_create(const upk_allocator *allocator, upk_selection **selection)
{
    if (!selection)
        return UPK_NULL_ARGUMENT;
    *selection = upk_allocate(allocator, sizeof **selection);
    if (*selection && allocator)
        (*selection)->allocator = *allocator;
    return *selection ? UPK_OK : UPK_NO_MEMORY;
}

void upk_selection_destroy(upk_selection *selection)
{
    if (!selection)
        return;
    UPK_FREE(&selection->allocator, selection->ids);
    UPK_FREE(&selection->allocator, selection->table);
    upk_release(&selection->allocator, selection, sizeof *selection);
}

static size_t home_slot(const upk_selection *selection, upk_id id)
{
    return (size_t)((uint64_t)upk_hash(id) * selection->table.count >> 32);
}

/* The slot that holds the id, or the empty one where it would go. */
static size_t selection_slot(const upk_selection *selection, upk_id id)
{
    const uint32_t *table = selection->table.at;
    size_t slot = home_slot(selection, id);
    while (table[slot] && selection->ids.at[table[slot] - 1] != id)
        slot = (slot + 1) & (selection->table.count - 1);
    return slot;
}

/* Moves back whatever had to probe past the slot, so that no tombstones pile up. */
static void vacate_slot(upk_selection *selection, size_t hole)
{
    uint32_t *table = selection->table.at;
    size_t mask = selection->table.count - 1;
    for (size_t slot = (hole + 1) & mask; table[slot]; slot = (slot + 1) & mask) {
        size_t home = home_slot(selection, selection->ids.at[table[slot] - 1]);
        if (((slot - home) & mask) >= ((slot - hole) & mask)) {
            table[hole] = table[slot];
            hole = slot;
        }
    }
    table[hole] = 0;
}

static void deselect(upk_selection *selection, size_t slot)
{
    uint32_t entry = selection->table.at[slot];
    upk_id last = selection->ids.at[selection->ids.count - 1];
    selection->table.at[selection_slot(selection, last)] = entry;
    selection->ids.at[entry - 1] = last;
    selection->ids.count--;
    vacate_slot(selection, slot);
}

/* Keeps the first `kept` ids, all or none, and makes room for `more`. A table that starts afresh is
 * cut to size, so a click after a huge selection does not pay for clearing it. */
static bool make_room_to_select(upk_selection *selection, size_t kept, size_t more)
{
    if (more > MAX_SELECTED - kept ||
        !UPK_RESERVE(&selection->allocator, selection->ids, kept + more))
        return false;
    if (kept && 2 * (kept + more) <= selection->table.count)
        return true;
    size_t size = SMALLEST_TABLE;
    while (size < 2 * (kept + more))
        size *= 2;
    if (!UPK_RESERVE(&selection->allocator, selection->table, size))
        return false;

    memset(selection->table.at, 0, size * sizeof *selection->table.at);
    selection->table.count = size;
    selection->ids.count = kept;
    for (uint32_t i = 0; i < kept; i++)
        selection->table.at[selection_slot(selection, selection->ids.at[i])] = i + 1;
    return true;
}

static void apply_to_one(upk_selection *selection, upk_select how, upk_id id)
{
    size_t slot = selection_slot(selection, id);
    if (selection->table.at[slot]) {
        if (how == UPK_SELECT_TOGGLE || how == UPK_SELECT_SUBTRACT)
            deselect(selection, slot);
    } else if (how != UPK_SELECT_SUBTRACT && id != UPK_NONE && id != UPK_BLOCKER) {
        selection->ids.at[selection->ids.count++] = id;
        selection->table.at[slot] = (uint32_t)selection->ids.count;
    }
}

upk_status upk_selection_apply(upk_selection *selection, upk_select how, const upk_id *ids,
                               size_t count)
{
    if (!selection || (count && !ids))
        return UPK_NULL_ARGUMENT;
    if ((unsigned)how > UPK_SELECT_SUBTRACT)
        return UPK_BAD_ENUM;

    bool own = (uintptr_t)ids - (uintptr_t)selection->ids.at < selection->ids.count * sizeof *ids;
    if (own && how == UPK_SELECT_ADD)
        return UPK_OK;
    if (how == UPK_SELECT_SUBTRACT || (own && how == UPK_SELECT_TOGGLE)) {
        /* Backwards, because a removal disturbs only the selection's own ids that come after it. */
        while (count && selection->ids.count)
            apply_to_one(selection, UPK_SELECT_SUBTRACT, ids[--count]);
        return UPK_OK;
    }
    if (!make_room_to_select(selection, how == UPK_SELECT_REPLACE ? 0 : selection->ids.count,
                             count))
        return UPK_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        apply_to_one(selection, how, ids[i]);
    return UPK_OK;
}

bool upk_selection_has(const upk_selection *selection, upk_id id)
{
    return upk_selection_count(selection) && selection->table.at[selection_slot(selection, id)];
}

size_t upk_selection_count(const upk_selection *selection)
{
    return selection ? selection->ids.count : 0;
}

const upk_id *upk_selection_ids(const upk_selection *selection)
{
    return selection ? selection->ids.at : NULL;
}
