/* Picks sprites straight from the application's own array. */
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

typedef struct array_keeper {
    const upk_sprite_array *array;
    upk_rects bounds;
    float *transform; /* of the sprite last fetched, if it is rotated */
} array_keeper;

/* Whether a sprite is within the bounds that the array gives for it, allowing for the application's
 * rounding. Any part outside them would never be found. */
static bool stays_within(const upk_sprite *sprite, upk_rect bounds)
{
    upk_extent it = upk_sprite_bounds(sprite);
    float slack =
        1e-3F * (bounds.width + bounds.height) + 1e-6F * (fabsf(bounds.x) + fabsf(bounds.y));
    return it.left >= bounds.x - slack && it.right <= bounds.x + bounds.width + slack &&
           it.top >= bounds.y - slack && it.bottom <= bounds.y + bounds.height + slack;
}

static upk_status fetch_from_array(const void *context, uint32_t slot, upk_sprite *sprite,
                                   uint32_t *index)
{
    const array_keeper *keeper = context;
    const upk_sprite_array *array = keeper->array;
    upk_rect bounds = upk_rect_at(&keeper->bounds, slot);
    *sprite = (upk_sprite){.rect = bounds};
    array->get(array->user, slot, sprite);
    if (sprite->degrees != 0)
        upk_sprite_fold_turn(sprite, keeper->transform);
    upk_status status =
        upk_rect_is_sound(bounds) ? upk_sprite_check(sprite, array->masks) : UPK_BAD_SPRITE_RECT;
    if (!status && sprite->transform && !stays_within(sprite, bounds))
        status = UPK_BOUNDS_TOO_SMALL;
    if (!status)
        *index = slot;
    return status;
}

static upk_status offer_array(const array_keeper *keeper, upk_painter *painter)
{
    const upk_sprite_array *array = keeper->array;
    for (size_t first = 0; first < array->count; first += UPK_SCAN_STEP) {
        size_t count = UPK_MIN(array->count - first, UPK_SCAN_STEP);
        for (uint64_t bits = upk_scan_rects(&keeper->bounds, first, count, &painter->reach); bits;
             bits &= bits - 1) {
            upk_sprite sprite;
            uint32_t slot = (uint32_t)first + (uint32_t)upk_lowest_bit(bits), index;
            upk_status status = fetch_from_array(keeper, slot, &sprite, &index);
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
    upk_status status = check_sprite_array(array);
    if (status)
        return upk_result_fail(result, status);
    upk_rects bounds = {array->bounds, array->stride ? array->stride : sizeof(upk_rect),
                        array->integers};
    array_keeper keeper = {array, bounds, (float[6]){0}};

    upk_painter painter;
    status = upk_painter_begin(&painter,
                               (upk_keeper){fetch_from_array, &keeper, array->masks, array->count},
                               view, query, result);
    if (!status && !upk_irect_is_empty(painter.region.rect))
        status = offer_array(&keeper, &painter);
    if (status)
        return upk_result_fail(result, status);
    return upk_painter_end(&painter);
}
