#include "pointer/pointer.h"

#include <math.h>

upk_status upk_pointer_create(const upk_pointer_desc *desc, upk_pointer **pointer)
{
    if (!pointer)
        return UPK_NULL_ARGUMENT;
    *pointer = NULL;
    upk_pointer_desc settings = desc ? *desc : (upk_pointer_desc){0};
    if (!(settings.slack >= 0 && settings.touch_slack >= 0 && settings.double_tap_slack >= 0 &&
          settings.forgive_time >= 0 && !isnan(settings.double_time)))
        return UPK_BAD_CLICK_LIMIT;
    if (settings.slack == 0)
        settings.slack = 4;
    if (settings.touch_slack == 0)
        settings.touch_slack = 3 * settings.slack;
    if (settings.double_tap_slack == 0)
        settings.double_tap_slack = 3 * settings.touch_slack;
    if (settings.double_time == 0)
        settings.double_time = 0.4;

    *pointer = upk_allocate(&settings.allocator, sizeof **pointer);
    if (!*pointer)
        return UPK_NO_MEMORY;
    (*pointer)->desc = settings;
    (*pointer)->line.tickets.item_size = sizeof(upk_open_ticket);
    return UPK_OK;
}

void upk_pointer_destroy(upk_pointer *pointer)
{
    if (!pointer)
        return;
    const upk_allocator *allocator = &pointer->desc.allocator;
    for (int i = 0; i < UPK_MAX_CURSORS; i++)
        UPK_FREE(allocator, pointer->tracks[i].lasso);
    UPK_FREE(allocator, pointer->line.steps);
    upk_table_free(allocator, &pointer->line.tickets);
    UPK_FREE(allocator, pointer->hits);
    UPK_FREE(allocator, pointer->events);
    UPK_FREE(allocator, pointer->ids);
    upk_release(allocator, pointer, sizeof *pointer);
}

const upk_cursor *upk_pointer_cursor(const upk_pointer *pointer, int cursor)
{
    static const upk_cursor absent;
    bool known = pointer && cursor >= 0 && cursor < UPK_MAX_CURSORS;
    return known ? &pointer->tracks[cursor].shown : &absent;
}
