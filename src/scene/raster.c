#include "scene/plot.h"

upk_lens upk_lens_of(const upk_camera *camera, const upk_placed *placed)
{
    upk_row t = upk_row_mix(camera->w, camera->perspective ? 1 / camera->w_for_t : 0, camera->w, 0);
    if (!camera->perspective) {
        upk_vec3 across = upk_cross(camera->sight_dx.from, camera->sight_dy.from);
        t.n = upk_scale(across, 1 / upk_dot(across, camera->sight.along));
        t.d = -upk_dot(t.n, camera->sight.from);
    }
    if (!placed)
        return (upk_lens){camera->x, camera->y, camera->z, camera->w, t};
    return (upk_lens){upk_placed_row(placed, camera->x), upk_placed_row(placed, camera->y),
                      upk_placed_row(placed, camera->z), upk_placed_row(placed, camera->w),
                      upk_placed_row(placed, t)};
}

bool upk_raster_open_tile(upk_raster *raster, const upk_region *region, upk_irect within, int x,
                          int y, bool held)
{
    upk_irect rect = raster->rect =
        upk_irect_overlap((upk_irect){x, y, UPK_TILE_SIZE, UPK_TILE_SIZE}, within);
    bool any = false;
    for (int row = rect.y; row < rect.y + rect.height; row++) {
        upk_raster_pixel *pixel = upk_pixel_at(raster, rect.x, row);
        for (int column = rect.x; column < rect.x + rect.width; column++) {
            bool open = upk_region_holds(region, column, row) == held;
            *pixel++ = (upk_raster_pixel){open ? INFINITY : -INFINITY, UINT32_MAX};
            any |= open;
        }
    }
    return any;
}

void upk_raster_planes(const upk_raster *raster, double margin, upk_row planes[6])
{
    upk_irect rect = raster->rect;
    upk_camera_planes(raster->camera, (upk_vec2){rect.x - margin, rect.y - margin},
                      (upk_vec2){rect.x + rect.width + margin, rect.y + rect.height + margin},
                      planes);
}

upk_irect upk_raster_footprint(const upk_raster *raster, const upk_lens *lens, upk_vec3 low,
                               upk_vec3 high, double margin, double *nearest)
{
    upk_projected corners[8];
    *nearest = INFINITY;
    for (int i = 0; i < 8; i++) {
        corners[i] = upk_project(lens, (upk_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y,
                                                  i & 4 ? high.z : low.z});
        *nearest = UPK_MIN(corners[i].t, *nearest);
    }
    return upk_centres_around(raster->rect, corners, 8, margin);
}

bool upk_raster_shows(const upk_raster *raster, const upk_lens *lens, upk_vec3 low, upk_vec3 high,
                      double margin)
{
    double nearest;
    upk_irect rect = upk_raster_footprint(raster, lens, low, high, margin, &nearest);
    nearest -= 1e-12 * fabs(nearest);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const upk_raster_pixel *row = upk_pixel_at(raster, rect.x, y);
        bool open = false;
        for (int x = 0; x < rect.width; x++)
            open |= row[x].t >= nearest;
        if (open)
            return true;
    }
    return false;
}

/* How far beyond their corners the instance's primitives reach, in pixels. */
static double pen_margin(const upk_raster *raster)
{
    const upk_shape_data *shape = raster->placed.shape;
    return (shape->corners == 1 || shape->corners == 2 ? shape->desc.width / 2.0 : 0) +
           (raster->touching ? 0.5 : 0);
}

static bool box_shows(void *context, upk_vec3 low, upk_vec3 high)
{
    const upk_raster *raster = context;
    return upk_raster_shows(raster, &raster->lens, low, high, pen_margin(raster));
}

/* A solid has no corners to project, so each open pixel of its footprint gets a ray. */
static bool draw_solid(upk_raster *raster, upk_vec3 low, upk_vec3 high)
{
    double nearest = -INFINITY;
    bool endless = raster->placed.shape->desc.type == UPK_GEOMETRY_PLANE;
    upk_irect rect = endless ? raster->rect
                             : upk_raster_footprint(raster, &raster->lens, low, high, 0, &nearest);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            double limit = upk_pixel_at(raster, x, y)->t;
            upk_probe probe;
            upk_contact contact;
            if (limit > -INFINITY && limit >= nearest &&
                upk_probe_of_pixel(&probe, raster->camera, x, y) &&
                upk_meet_solid(&raster->placed, &probe, 0, &contact) && contact.t <= limit &&
                !upk_plot_pixel(raster, x, y, contact.t, 0))
                return false;
        }
    }
    upk_projected centre = upk_project(&raster->lens, (upk_vec3){0});
    return !raster->touching || endless ||
           !upk_clip_leaves(&raster->placed, raster->placed.columns[3]) ||
           upk_draw_stroke(raster, 0, &centre, 0, 0, 0.5);
}

bool upk_rasterise(upk_raster *raster, const upk_scene *scene, uint32_t slot)
{
    upk_place(&raster->placed, scene, slot, raster->camera->origin);
    raster->lens = upk_lens_of(raster->camera, &raster->placed);
    const upk_shape_data *shape = raster->placed.shape;
    const upk_bounds *bounds = &shape->tree.bounds;
    upk_vec3 low = upk_widen(bounds->low), high = upk_widen(bounds->high);
    if (!shape->corners)
        return draw_solid(raster, low, high);
    if (upk_bounds_are_empty(bounds) || !box_shows(raster, low, high))
        return true;

    upk_tree_sweep sweep = {.forward = raster->lens.t.n,
                            box_shows,
                            shape->corners == 3 ? upk_draw_triangles : upk_draw_strokes,
                            raster};
    upk_raster_planes(raster, pen_margin(raster), sweep.planes);
    for (int i = 0; i < 6; i++)
        sweep.planes[i] = upk_placed_row(&raster->placed, sweep.planes[i]);
    return upk_tree_walk(&shape->tree, &sweep);
}
