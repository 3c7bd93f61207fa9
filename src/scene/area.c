/* Queries of more than one pixel, a tile at a time, so that memory does not grow with the area. */
#include "scene/raster.h"

typedef struct region_pick {
    const upk_scene *scene;
    const upk_region *region;
    upk_result *result;
    upk_raster raster;
    upk_lens world; /* of points in the world, as the scene's tree holds them */
} region_pick;

static void offer_pixel(const region_pick *pick, int x, int y, upk_raster_pixel found)
{
    upk_collect(pick->result, &(upk_candidate){pick->scene->instances.at[found.slot].id,
                                               upk_region_offset(pick->region, x, y),
                                               found.t,
                                               {x, y},
                                               found.slot,
                                               found.primitive});
}

/* One pixel is enough for an area, but a radius wants the best. */
static bool plot_through(upk_raster *raster, int x, int y, double t, uint32_t primitive)
{
    const region_pick *pick = raster->user;
    offer_pixel(pick, x, y, (upk_raster_pixel){t, raster->placed.slot, primitive});
    return !pick->region->is_area;
}

static bool draw_instances(void *context, const uint32_t *slots, uint32_t count)
{
    region_pick *pick = context;
    const upk_query *query = pick->result->query;
    for (uint32_t i = 0; i < count; i++) {
        bool known = query->through && pick->region->is_area &&
                     upk_collect_find(pick->result, pick->scene->instances.at[slots[i]].id);
        if (!known && upk_scene_admits(pick->scene, query, slots[i]))
            upk_rasterise(&pick->raster, pick->scene, slots[i]);
    }
    return true;
}

static double widest_margin(const region_pick *pick)
{
    return pick->scene->widest / 2.0 + (pick->raster.touching ? 0.5 : 0);
}

static bool instances_show(void *context, upk_vec3 low, upk_vec3 high)
{
    const region_pick *pick = context;
    return upk_raster_shows(&pick->raster, &pick->world, low, high, widest_margin(pick));
}

static void offer_visible(const region_pick *pick)
{
    upk_irect rect = pick->raster.rect;
    const upk_raster_pixel *pixel = pick->raster.pixels;
    uint32_t last = UINT32_MAX;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++, pixel++) {
            if (pixel->slot != UINT32_MAX && !(pick->region->is_area && pixel->slot == last)) {
                offer_pixel(pick, x, y, *pixel);
                last = pixel->slot;
            }
        }
    }
}

void upk_collect_region(const upk_scene *scene, const upk_camera *camera, const upk_region *region,
                        upk_result *result)
{
    const upk_query *query = result->query;
    upk_irect rect = region->rect;
    size_t tile_pixels = upk_irect_area(
        upk_irect_overlap(rect, (upk_irect){rect.x, rect.y, UPK_TILE_SIZE, UPK_TILE_SIZE}));
    region_pick pick = {scene,
                        region,
                        result,
                        {camera, .plot = query->through ? plot_through : NULL, &pick, query->tiny}};
    pick.raster.pixels =
        upk_result_scratch(result, UPK_SCRATCH_PIXELS, tile_pixels, sizeof(upk_raster_pixel));
    pick.world = upk_lens_of(
        camera,
        &(upk_placed){.columns = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, upk_scale(camera->origin, -1)}});

    upk_tree_sweep sweep = {.forward = pick.world.t.n, instances_show, draw_instances, &pick};
    for (int y = rect.y; pick.raster.pixels && y < rect.y + rect.height; y += UPK_TILE_SIZE) {
        for (int x = rect.x; x < rect.x + rect.width; x += UPK_TILE_SIZE) {
            if (!upk_raster_open_tile(&pick.raster, region, rect, x, y, true))
                continue;
            upk_raster_planes(&pick.raster, widest_margin(&pick), sweep.planes);
            upk_scene_walk(scene, camera->origin, &sweep, true, result);
            if (!query->through)
                offer_visible(&pick);
        }
    }
}
