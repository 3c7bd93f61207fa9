/* A thing is wholly inside an area if all its parts are: none reaches beyond the area's box or the
 * near and far planes, and none touches a pixel of that box which a lasso leaves out. */
#include "scene/raster.h"

/* The corner of a solid's bounds, or its own farthest point, against a plane. */
static bool solid_is_within(const upk_placed *placed, upk_row plane)
{
    return placed->shape->desc.type != UPK_GEOMETRY_PLANE &&
           upk_row_at(plane, upk_solid_support(placed, upk_scale(plane.n, -1))) >= 0;
}

typedef struct plane_check {
    const upk_shape_data *mesh;
    upk_row plane;
} plane_check;

static bool corners_are_within(void *context, const uint32_t *items, uint32_t count)
{
    const plane_check *check = context;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t corner = 0; corner < check->mesh->corners; corner++)
            if (upk_row_at(check->plane, upk_corner(check->mesh, items[i], corner)) < 0)
                return false;
    return true;
}

/* Only what the tree finds near the far side of the plane needs a look. */
static bool mesh_is_within(const upk_placed *placed, upk_row plane)
{
    plane_check check = {placed->shape, upk_placed_row(placed, plane)};
    upk_tree_sweep beyond = {{upk_row_mix(check.plane, -1, check.plane, 0)},
                             check.plane.n,
                             NULL,
                             corners_are_within,
                             &check};
    return upk_tree_walk(&placed->shape->tree, &beyond);
}

static bool stop_at_once(upk_raster *raster, int x, int y, double t, uint32_t primitive)
{
    (void)raster, (void)x, (void)y, (void)t, (void)primitive;
    return false;
}

static bool avoids_gaps(upk_raster *raster, const upk_placed *placed, const upk_region *region)
{
    const upk_bounds *bounds = &placed->shape->tree.bounds;
    if (upk_bounds_are_empty(bounds))
        return true;
    upk_lens lens = upk_lens_of(raster->camera, placed);
    double nearest;
    raster->rect = region->rect;
    upk_irect rect =
        upk_raster_footprint(raster, &lens, upk_widen(bounds->low), upk_widen(bounds->high),
                             0.5 + placed->scene->widest / 2.0, &nearest);
    for (int y = rect.y; y < rect.y + rect.height; y += UPK_TILE_SIZE)
        for (int x = rect.x; x < rect.x + rect.width; x += UPK_TILE_SIZE)
            if (upk_raster_open_tile(raster, region, rect, x, y, false) &&
                !upk_rasterise(raster, placed->scene, placed->slot))
                return false;
    return true;
}

void upk_drop_partial(const upk_scene *scene, const upk_camera *camera, const upk_region *region,
                      upk_result *result)
{
    upk_raster raster = {camera, region->rect, .plot = stop_at_once, .touching = true};
    upk_row planes[6];
    upk_raster_planes(&raster, 0, planes);
    raster.pixels = upk_result_scratch(
        result, UPK_SCRATCH_PIXELS, (size_t)UPK_TILE_SIZE * UPK_TILE_SIZE, sizeof *raster.pixels);

    /* Every instance, since a part that is far from the area rules its owner out. */
    for (uint32_t slot = 0; raster.pixels && slot < scene->instances.count; slot++) {
        if (!upk_scene_admits(scene, result->query, slot) ||
            !upk_collect_find(result, scene->instances.at[slot].id))
            continue;
        upk_placed placed;
        upk_place(&placed, scene, slot, camera->origin);
        bool inside = true;
        for (int i = 0; i < 6 && inside; i++)
            inside = (placed.shape->corners ? mesh_is_within : solid_is_within)(&placed, planes[i]);
        if (!inside || (region->bits && !avoids_gaps(&raster, &placed, region)))
            upk_collect_drop(result, placed.id);
    }
}
