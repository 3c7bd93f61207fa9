/* Finds every object within a radius or an area, hidden or not. That needs no depth buffer, and in
 * an area one pixel of each object is enough. */
#include "scene/regions.h"

typedef struct through_pick {
    upk_raster raster; /* first, so that a plot callback can cast it back to the pick */
    const upk_search *search;
    double searched;
    upk_candidate best; /* for the current instance; its offset is INFINITY until one is found */
} through_pick;

static bool plot_through(upk_raster *raster, const upk_sample *sample)
{
    through_pick *pick = (through_pick *)raster;
    upk_candidate it = {pick->best.id,   upk_region_offset(raster->region, sample->x, sample->y),
                        sample->t,       {sample->x, sample->y},
                        pick->best.item, sample->primitive};
    if (pick->best.offset == INFINITY || upk_collect_prefers(pick->search->query, &it, &pick->best))
        pick->best = it;
    return !raster->region->is_area;
}

static void plot_contact(through_pick *pick, upk_ivec2 pixel, const upk_contact *contact)
{
    plot_through(&pick->raster,
                 &(upk_sample){pixel.x, pixel.y, contact->t, .primitive = contact->primitive});
}

/* When an object only has to touch the area, it is enough that any one of its points is inside. */
static bool accept_by_point(through_pick *pick, const upk_placed *placed)
{
    const upk_camera *camera = pick->raster.camera;
    upk_contact contact;
    if (!placed->shape->kind->find_any_point(placed, camera, &contact))
        return false;
    upk_projected point = {
        upk_row_at(camera->x, contact.point), upk_row_at(camera->y, contact.point),
        upk_row_at(camera->z, contact.point), upk_row_at(camera->w, contact.point)};
    upk_ivec2 pixel;
    if (!(point.w > 0 && upk_is_in_range(point)) ||
        !upk_region_holds_place(pick->raster.region,
                                (upk_vec2){point.x / point.w, point.y / point.w}, &pixel))
        return false;
    contact.t = 0; /* areas are not ranked by depth */
    plot_contact(pick, pixel, &contact);
    return true;
}

/* Tries one ray at the centre of the instance's screen bounds, which most objects cover. */
static bool accept_by_ray(through_pick *pick, const upk_placed *placed, upk_irect footprint)
{
    upk_ivec2 pixel = {footprint.x + footprint.width / 2, footprint.y + footprint.height / 2};
    upk_probe probe;
    upk_contact contact;
    bool met =
        placed->shape->kind->cast && upk_region_holds(pick->raster.region, pixel.x, pixel.y) &&
        upk_probe_of_pixel(&probe, pick->raster.camera, pixel) &&
        placed->shape->kind->cast(placed, &probe, probe.end, true, &contact) && !contact.on_edge;
    if (met)
        plot_contact(pick, pixel, &contact);
    return met;
}

static void search_instance(through_pick *pick, const upk_placed *placed)
{
    upk_raster *raster = &pick->raster;
    if (raster->touching && accept_by_point(pick, placed))
        return;
    upk_lens lens = upk_placed_lens(placed, raster->camera);
    upk_irect whole = raster->rect;
    upk_footprint footprint = upk_placed_footprint(placed, &lens, raster, whole);
    if (!upk_raster_shows(raster, footprint) ||
        (raster->region->is_area && accept_by_ray(pick, placed, footprint.rect)))
        return;
    raster->rect = footprint.rect;
    placed->shape->kind->rasterise(placed, &lens, raster);
    raster->rect = whole;
}

static bool meet_through(void *context, uint32_t slot)
{
    through_pick *pick = context;
    if (upk_is_settled(pick->search, slot, pick->searched))
        return true;
    upk_placed placed;
    upk_place_in_view(&placed, pick->search, slot);
    pick->best = (upk_candidate){placed.id, INFINITY, .item = slot};
    search_instance(pick, &placed);
    if (pick->best.offset < INFINITY)
        upk_collect(pick->search->result, &pick->best);
    return true;
}

void upk_collect_through(const upk_search *search, const upk_region *region, uint32_t groups,
                         double searched)
{
    through_pick pick = {{search->camera, region->rect, .region = region, .held = true,
                          search->query->tiny, plot_through},
                         search,
                         searched};
    upk_search_screen(search, groups, &(upk_screen_sweep){&pick.raster, meet_through, NULL, &pick});
}
