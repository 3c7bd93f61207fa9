/* Collects the visible faces from pixels, as pairs of a candidate and a primitive. */
#include "patch/faces.h"

#include "result/elements.h"

static uint32_t primitive_in_front(const upk_patch *patch, const upk_candidate *front)
{
    if (!patch->ids.data)
        return patch->fragments[front->item].primitive;
    uint32_t primitive;
    memcpy(&primitive, upk_plane_at(patch, &patch->primitives, front->pixel.x, front->pixel.y),
           sizeof primitive);
    return primitive;
}

/* Records a face as the index of its id's candidate and its primitive. False if the pixel has no
 * primitive. */
static bool pair_with_candidate(upk_result *result, upk_id id, uint32_t primitive)
{
    const upk_candidate *first = result->candidates.items, *held = upk_collect_find(result, id);
    if (!held || id == UPK_BLOCKER)
        return true;
    upk_collect_pair(result, upk_pair_of((uint32_t)(held - first), primitive));
    return primitive != UPK_NO_PRIMITIVE;
}

static bool pair_area(upk_result *result, const upk_pixels *pixels, const upk_region *region)
{
    upk_irect rect = region->rect;
    upk_id last_id = UPK_NONE;
    uint32_t last_primitive = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            upk_candidate front = upk_pixels_front(pixels, x, y);
            if (front.id == UPK_NONE || !upk_region_holds(region, x, y))
                continue;
            uint32_t primitive = primitive_in_front(&pixels->patch, &front);
            if ((front.id != last_id || primitive != last_primitive) &&
                !pair_with_candidate(result, front.id, primitive))
                return false;
            last_id = front.id;
            last_primitive = primitive;
        }
    }
    return true;
}

/* Records the face at each candidate's best pixel. The collector then keeps the face of the best
 * hit. */
static bool pair_point(upk_result *result, const upk_pixels *pixels)
{
    bool known = true;
    for (size_t i = 0; i < result->candidates.count; i++) {
        const upk_candidate *best = upk_table_item(&result->candidates, i);
        known &= pair_with_candidate(result, best->id, primitive_in_front(&pixels->patch, best));
    }
    return known;
}

upk_status upk_collect_faces(upk_result *result, const upk_pixels *pixels, const upk_region *region)
{
    upk_table_clear(&result->pairs);
    if (!(region->is_area ? pair_area(result, pixels, region) : pair_point(result, pixels)))
        return UPK_NO_PRIMITIVES;
    size_t count;
    const upk_sort_item *pairs = upk_sort_pairs(result, &count);
    for (size_t i = 0; i < count;) {
        const upk_candidate *owner = upk_table_item(&result->candidates, pairs[i].key >> 32);
        i += upk_collect_run_of_pairs(result, (upk_elements){owner->id}, pairs + i, count - i, 0);
    }
    return UPK_OK;
}
