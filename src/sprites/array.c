/* Picks in the application's own array. */
#include "sprites/painter.h"
#include "sprites/scan.h"

static upk_status check_sprite_array(const upk_sprite_array *array)
{
    if (!array || (array->count && (!array->bounds || !array->get)))
        return UPK_NULL_ARGUMENT;
    if (array->stride && (array->stride < sizeof(upk_rect) || array->stride % sizeof(float)))
        return UPK_BAD_STRIDE;
    return array->count > UPK_MAX_SPRITES ? UPK_TOO_MANY_SPRITES : UPK_OK;
}

static upk_status fetch_from_array(const void *keeper, uint32_t slot, upk_sprite *sprite,
                                   uint32_t *index)
{
    const upk_sprite_array *array = keeper;
    upk_rect bounds = upk_array_rect(array, slot);
    *sprite = (upk_sprite){.rect = bounds};
    array->get(array->user, slot, sprite);
    upk_status status =
        upk_rect_is_sound(bounds) ? upk_sprite_check(sprite, array->masks) : UPK_BAD_SPRITE_RECT;
    if (!status)
        *index = slot;
    return status;
}

static upk_status offer_array(const upk_sprite_array *array, upk_painter *painter)
{
    for (size_t first = 0; first < array->count; first += UPK_SCAN_STEP) {
        size_t count = UPK_MIN(array->count - first, UPK_SCAN_STEP);
        for (uint64_t bits = upk_scan_array(array, first, count, &painter->reach); bits;
             bits &= bits - 1) {
            upk_sprite sprite;
            uint32_t slot = (uint32_t)first + (uint32_t)upk_lowest_bit(bits), index;
            upk_status status = fetch_from_array(array, slot, &sprite, &index);
            /* An unused entry of the array may hold anything. */
            if (status && sprite.id != UPK_NONE)
                return status;
            upk_painter_offer(painter, slot, sprite.id, sprite.layers, sprite.order);
        }
    }
    return UPK_OK;
}

upk_status upk_sprite_array_pick(const upk_sprite_array *array, const upk_view *view,
                                 const upk_query *query, upk_result *result)
{
    upk_painter painter;
    upk_status status = check_sprite_array(array);
    if (!status)
        status = upk_painter_begin(&painter, view, query, result);
    if (status)
        return upk_result_fail(result, status);

    upk_sprite_array whole = *array;
    if (!whole.stride)
        whole.stride = sizeof(upk_rect);
    if (!upk_irect_is_empty(painter.region.rect))
        status = offer_array(&whole, &painter);
    if (status)
        return upk_result_fail(result, status);
    return upk_painter_end(&painter, fetch_from_array, &whole, whole.masks);
}
