/* A selection is a table of bare ids, whose dense array is what the application reads. */
#include <underpick/selection.h>

#include "base/table.h"

struct upk_selection {
    upk_allocator allocator;
    upk_table ids;
};

upk_status upk_selection_create(const upk_allocator *allocator, upk_selection **selection)
{
    if (!selection)
        return UPK_NULL_ARGUMENT;
    *selection = upk_allocate(allocator, sizeof **selection);
    if (!*selection)
        return UPK_NO_MEMORY;
    if (allocator)
        (*selection)->allocator = *allocator;
    (*selection)->ids.item_size = sizeof(upk_id);
    return UPK_OK;
}

void upk_selection_destroy(upk_selection *selection)
{
    if (!selection)
        return;
    upk_table_free(&selection->allocator, &selection->ids);
    upk_release(&selection->allocator, selection, sizeof *selection);
}

/* False if it was not selected. */
static bool deselect(upk_table *selected, upk_id id)
{
    upk_id *held = upk_table_find(selected, id);
    if (held)
        upk_table_remove(selected, held);
    return held != NULL;
}

upk_status upk_selection_apply(upk_selection *selection, upk_select how, const upk_id *ids,
                               size_t count)
{
    if (!selection || (count && !ids))
        return UPK_NULL_ARGUMENT;
    if ((unsigned)how > UPK_SELECT_SUBTRACT)
        return UPK_BAD_ENUM;

    upk_table *selected = &selection->ids;
    bool own = (uintptr_t)ids - (uintptr_t)selected->items < selected->count * sizeof *ids;
    if (own && how == UPK_SELECT_ADD)
        return UPK_OK;
    if (how == UPK_SELECT_SUBTRACT || (own && how == UPK_SELECT_TOGGLE)) {
        /* `ids` may be the selection's own array. Going backwards is safe, because a removal only
         * moves entries that come after it. */
        while (count && selected->count)
            deselect(selected, ids[--count]);
        return UPK_OK;
    }
    if (!(how == UPK_SELECT_REPLACE ? upk_table_restart(&selection->allocator, selected, count)
                                    : upk_table_reserve(&selection->allocator, selected, count)))
        return UPK_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        bool toggled_off = how == UPK_SELECT_TOGGLE && deselect(selected, ids[i]);
        if (!toggled_off && ids[i] != UPK_NONE && ids[i] != UPK_BLOCKER)
            upk_table_put(selected, ids[i]);
    }
    return UPK_OK;
}

bool upk_selection_has(const upk_selection *selection, upk_id id)
{
    return selection && upk_table_find(&selection->ids, id);
}

size_t upk_selection_count(const upk_selection *selection)
{
    return selection ? selection->ids.count : 0;
}

const upk_id *upk_selection_ids(const upk_selection *selection)
{
    return selection ? selection->ids.items : NULL;
}
