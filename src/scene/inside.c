/* An object is wholly inside an area if all its instances are. None may extend beyond the area's
 * bounding rectangle or the near and far planes, and none may cover a pixel of that rectangle which
 * is outside a lasso. */
#include "scene/regions.h"

static bool stop_at_once(upk_raster *raster, const upk_sample *sample)
{
    (void)raster, (void)sample;
    return false;
}

static bool avoids_gaps(const upk_placed *placed, const upk_camera *camera,
                        const upk_region *region)
{
    upk_raster gaps = {camera, region->rect, .region = region, .touching = true, stop_at_once};
    upk_lens lens = upk_placed_lens(placed, camera);
    upk_footprint footprint = upk_placed_footprint(placed, &lens, &gaps, region->rect);
    gaps.rect = footprint.rect;
    return !upk_raster_shows(&gaps, footprint) ||
           placed->shape->kind->rasterise(placed, &lens, &gaps);
}

static bool part_is_inside(const upk_search *search, const upk_region *region,
                           const upk_row planes[6], uint32_t slot)
{
    upk_placed placed;
    upk_place_in_view(&placed, search, slot);
    if (placed.shape->empty)
        return true;
    for (int i = 0; i < 6; i++)
        if (!placed.shape->kind->is_within(&placed, planes[i]))
            return false;
    return !region->bits || avoids_gaps(&placed, search->camera, region);
}

void upk_drop_partial(const upk_search *search, const upk_region *region)
{
    const upk_scene *scene = search->scene;
    upk_irect rect = region->rect;
    upk_row planes[6];
    upk_camera_planes(search->camera, (upk_vec2){rect.x, rect.y},
                      (upk_vec2){rect.x + rect.width, rect.y + rect.height}, planes);

    for (size_t i = 0; i < search->result->candidates.count; i++) {
        const upk_candidate *candidate = upk_table_item(&search->result->candidates, i);
        uint32_t slot = upk_first_part_of(scene, candidate->id);
        while (slot != UPK_NO_SLOT &&
               (!upk_search_wants(search, slot) || part_is_inside(search, region, planes, slot)))
            slot = upk_next_part(scene, slot);
        if (slot != UPK_NO_SLOT)
            upk_collect_drop(search->result, candidate->id);
    }
}
