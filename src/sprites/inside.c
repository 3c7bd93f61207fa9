/* Applies a query's `inside` flag to sprites. An id is wholly inside an area if none of its sprites
 * covers a pixel outside it. Those sprites may lie anywhere, so every sprite's id is looked at. */
#include "sprites/painter.h"

/* A bit mask of which of the 32 pixels from (x, y) on are in the region. x must be a multiple of 32
 * from the region's left side. */
static uint32_t word_of_region(const upk_region *region, int x, int y)
{
    return upk_irect_holds(region->rect, x, y)
               ? upk_region_word(region, y, (x - region->rect.x) / 32)
               : 0;
}

static bool sprite_is_inside(const upk_placement *placement, const upk_region *region)
{
    /* A sprite that is inside can overhang the area only by its empty corners, so one that reaches
     * much further is rejected without a search. */
    upk_irect area = region->rect;
    int room = (2 * UPK_MAX(area.width, area.height) / 32 + 8) * 32;
    upk_irect near = upk_irect_widen(area, room, room);
    upk_irect rect = upk_placement_rect(placement, upk_irect_widen(near, 1, 1));
    if (upk_irect_is_empty(rect) || !upk_irect_equal(upk_irect_overlap(rect, near), rect))
        return upk_irect_is_empty(rect) && placement->least.x == placement->most.x;
    /* This allows for upk_placement_rect, which truncates towards 0. */
    rect = upk_irect_widen(rect, rect.x <= 0, rect.y <= 0);
    if (upk_irect_equal(upk_irect_overlap(rect, area), rect) &&
        !upk_region_has_any(region, rect, false))
        return true;

    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x - (rect.x - near.x + 32) % 32; x < rect.x + rect.width; x += 32) {
            uint32_t outside = upk_low_bits(rect.x + rect.width - x) & ~upk_low_bits(rect.x - x) &
                               ~word_of_region(region, x, y);
            if (outside && upk_placement_covers(placement, x, y, outside))
                return false;
        }
    }
    return true;
}

upk_status upk_drop_partial_sprites(const upk_painter *painter)
{
    const upk_keeper *keeper = &painter->keeper;
    upk_result *result = painter->result;
    for (uint32_t slot = 0; result->candidates.count && slot < keeper->count; slot++) {
        UPK_COUNT(items, 1);
        upk_sprite sprite;
        uint32_t index;
        upk_status status = keeper->fetch(keeper->context, slot, &sprite, &index);
        upk_id id = upk_role_in(result->query, sprite.id, sprite.layers);
        if (id == UPK_NONE || !upk_collect_find(result, id))
            continue;
        if (status)
            return status;
        upk_placement placement;
        upk_placement_init(&placement, &sprite, keeper->masks, &painter->ground);
        if (!sprite_is_inside(&placement, &painter->region))
            upk_collect_drop(result, id);
    }
    return UPK_OK;
}
