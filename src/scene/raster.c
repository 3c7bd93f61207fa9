#include "scene/raster.h"

#include "base/cpu.h"
#include "scene/nearest.h"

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

/* The pixels of `within` whose centres are in a closed rectangle. */
static inline upk_box centres_between(upk_box within, upk_vec2 least, upk_vec2 most)
{
    /* Counted from the far side, so that cutting off a fraction rounds each the way it should. */
    int right = within.x + within.width, bottom = within.y + within.height;
    int x = right - upk_clamp_to_int(right + 0.5 - least.x, 0, within.width);
    int y = bottom - upk_clamp_to_int(bottom + 0.5 - least.y, 0, within.height);
    return (upk_box){x, y,
                     within.x + upk_clamp_to_int(most.x + 0.5 - within.x, 0, within.width) - x,
                     within.y + upk_clamp_to_int(most.y + 0.5 - within.y, 0, within.height) - y};
}

/* All of `within` if a point is not in front of the eye. */
static UPK_INLINE upk_box centres_around(upk_box within, const upk_projected *points, int count,
                                         double margin)
{
    upk_vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    double least_w = INFINITY;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        double inverse = 1 / points[i].w, x = points[i].x * inverse, y = points[i].y * inverse;
        least = (upk_vec2){UPK_MIN(x, least.x), UPK_MIN(y, least.y)};
        most = (upk_vec2){UPK_MAX(x, most.x), UPK_MAX(y, most.y)};
        least_w = UPK_MIN(points[i].w, least_w);
    }
    margin += 1e-7;
    return least_w > 0 ? centres_between(within, (upk_vec2){least.x - margin, least.y - margin},
                                         (upk_vec2){most.x + margin, most.y + margin})
                       : within;
}

static inline upk_raster_pixel *pixel_at(const upk_raster *raster, int x, int y)
{
    return &raster->pixels[(y - raster->box.y) * raster->box.width + x - raster->box.x];
}

bool upk_raster_open_tile(upk_raster *raster, const upk_region *region, upk_box within, int x,
                          int y, bool held)
{
    upk_box box = raster->box =
        upk_box_overlap((upk_box){x, y, UPK_TILE_SIZE, UPK_TILE_SIZE}, within);
    bool any = false;
    for (int row = box.y; row < box.y + box.height; row++) {
        upk_raster_pixel *pixel = pixel_at(raster, box.x, row);
        for (int column = box.x; column < box.x + box.width; column++) {
            bool open = upk_region_holds(region, column, row) == held;
            *pixel++ = (upk_raster_pixel){open ? INFINITY : -INFINITY, UINT32_MAX};
            any |= open;
        }
    }
    return any;
}

void upk_raster_planes(const upk_raster *raster, double margin, upk_row planes[6])
{
    upk_box box = raster->box;
    upk_camera_planes(raster->camera, (upk_vec2){box.x - margin, box.y - margin},
                      (upk_vec2){box.x + box.width + margin, box.y + box.height + margin}, planes);
}

upk_box upk_raster_footprint(const upk_raster *raster, const upk_lens *lens, upk_vec3 low,
                             upk_vec3 high, double margin, double *nearest)
{
    upk_projected corners[8];
    *nearest = INFINITY;
    for (int i = 0; i < 8; i++) {
        corners[i] = upk_project(lens, (upk_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y,
                                                  i & 4 ? high.z : low.z});
        *nearest = UPK_MIN(corners[i].t, *nearest);
    }
    return centres_around(raster->box, corners, 8, margin);
}

bool upk_raster_shows(const upk_raster *raster, const upk_lens *lens, upk_vec3 low, upk_vec3 high,
                      double margin)
{
    double nearest;
    upk_box box = upk_raster_footprint(raster, lens, low, high, margin, &nearest);
    nearest -= 1e-12 * fabs(nearest);
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (pixel_at(raster, x, y)->t >= nearest)
                return true;
    return false;
}

static inline bool plot_pixel(upk_raster *raster, int x, int y, double t, uint32_t primitive)
{
    if (raster->plot)
        return raster->plot(raster, x, y, t, primitive);
    upk_raster_pixel *pixel = pixel_at(raster, x, y);
    if (t < pixel->t || raster->placed.id < raster->placed.scene->instances.at[pixel->slot].id)
        *pixel = (upk_raster_pixel){t, raster->placed.slot, primitive};
    return true;
}

/* Lines and points */

static upk_projected mix_projected(upk_projected a, upk_projected b, double weight)
{
    return (upk_projected){a.x + (b.x - a.x) * weight, a.y + (b.y - a.y) * weight,
                           a.z + (b.z - a.z) * weight, a.w + (b.w - a.w) * weight,
                           a.t + (b.t - a.t) * weight};
}

bool upk_stroke_init(upk_stroke *stroke, upk_projected a, upk_projected b)
{
    const double inside[2][2] = {{a.z, b.z}, {a.w - a.z, b.w - b.z}};
    double first = 0, last = 1;
    for (int plane = 0; plane < 2; plane++) {
        double at_a = inside[plane][0], at_b = inside[plane][1];
        if (at_a < 0 && at_b < 0)
            return false;
        if (at_a < 0)
            first = UPK_MAX(first, at_a / (at_a - at_b));
        if (at_b < 0)
            last = UPK_MIN(last, at_a / (at_a - at_b));
    }
    *stroke = (upk_stroke){{mix_projected(a, b, first), mix_projected(a, b, last)},
                           .weights = {first, last}};
    for (int i = 0; i < 2; i++)
        stroke->pixels[i] = (upk_vec3){stroke->ends[i].x / stroke->ends[i].w,
                                       stroke->ends[i].y / stroke->ends[i].w};
    return first <= last && stroke->ends[0].w > 0 && stroke->ends[1].w > 0;
}

double upk_stroke_weight(const upk_stroke *stroke, double share, double *t)
{
    const upk_projected *ends = stroke->ends;
    double weight = share * ends[0].w / (share * ends[0].w + (1 - share) * ends[1].w);
    *t = ends[0].t + (ends[1].t - ends[0].t) * weight;
    return stroke->weights[0] + (stroke->weights[1] - stroke->weights[0]) * weight;
}

/* Narrows the shares from `first` to `last` to where a + share * (b - a) is within `half` of c. */
static void cut_shares(double a, double b, double c, double half, double *first, double *last)
{
    double one = (c - half - a) / (b - a), other = (c + half - a) / (b - a);
    if (a == b) {
        *last = a > c - half && a <= c + half ? *last : -1;
    } else {
        *first = UPK_MAX(*first, UPK_MIN(one, other));
        *last = UPK_MIN(*last, UPK_MAX(one, other));
    }
}

/* Drags a square of side 2 * half between two corners of a primitive, as a pen. */
static bool draw_stroke(upk_raster *raster, uint32_t primitive, const upk_projected *corners,
                        int from, int to, double half)
{
    static const upk_vec3 corner_weights[3] = {{0, 0}, {1, 0}, {0, 1}};
    upk_stroke stroke;
    if (!upk_stroke_init(&stroke, corners[from], corners[to]))
        return true;
    upk_vec3 a = stroke.pixels[0], b = stroke.pixels[1];
    upk_box box = centres_around(raster->box, stroke.ends, 2, half);
    for (int y = box.y; y < box.y + box.height; y++) {
        double first = 0, last = 1;
        cut_shares(a.y, b.y, y + 0.5, half, &first, &last);
        double x0 = a.x + first * (b.x - a.x), x1 = a.x + last * (b.x - a.x);
        upk_box row = centres_between(box, (upk_vec2){UPK_MIN(x0, x1) - half, 0},
                                      (upk_vec2){UPK_MAX(x0, x1) + half - 1e-9, 0});
        for (int x = row.x; first <= last && x < row.x + row.width; x++) {
            double t, share = upk_nearest_on_segment(a, b, (upk_vec3){x + 0.5, y + 0.5});
            upk_vec3 at =
                upk_step(corner_weights[from], upk_sub(corner_weights[to], corner_weights[from]),
                         upk_stroke_weight(&stroke, share, &t));
            if (t <= pixel_at(raster, x, y)->t &&
                upk_surface_counts(&raster->placed, primitive, (upk_vec2){at.x, at.y}) &&
                !plot_pixel(raster, x, y, t, primitive))
                return false;
        }
    }
    return true;
}

static bool draw_strokes(void *context, const uint32_t *items, uint32_t count)
{
    upk_raster *raster = context;
    const upk_shape_data *mesh = raster->placed.shape;
    double half = raster->touching ? UPK_MAX(mesh->desc.width / 2.0, 0.5) : mesh->desc.width / 2.0;
    for (uint32_t i = 0; i < count; i++) {
        upk_projected ends[2];
        for (uint32_t end = 0; end < mesh->corners; end++)
            ends[end] = upk_project(&raster->lens, upk_corner(mesh, items[i], end));
        if (!draw_stroke(raster, items[i], ends, 0, (int)mesh->corners - 1, half))
            return false;
    }
    return true;
}

/* Triangles. This is ray.c's test with the pixel left as a variable, so it needs no clipping. */

/* Narrows a row to where each edge's function may not be negative. */
static void narrow_row(const upk_vec3 edges[3], double y, int *first, int *end)
{
    for (int i = 0; i < 3; i++) {
        double zero = -(edges[i].y * y + edges[i].z) / edges[i].x;
        if (edges[i].x > 0)
            *first = upk_clamp_to_int(zero - 1, *first, *end);
        else if (edges[i].x < 0)
            *end = upk_clamp_to_int(zero + 2, *first, *end);
    }
}

static bool fill_triangle(upk_raster *raster, uint32_t primitive, const upk_projected v[3],
                          const upk_vec3 edges[3], upk_box box)
{
    bool careful = upk_placed_has_holes(&raster->placed) || !upk_is_in_range(v[0]) ||
                   !upk_is_in_range(v[1]) || !upk_is_in_range(v[2]);
    for (int y = box.y; y < box.y + box.height; y++) {
        int x = box.x, end = box.x + box.width;
        if (box.width > 8)
            narrow_row(edges, y + 0.5, &x, &end);
        const double row[3] = {edges[0].y * (y + 0.5) + edges[0].z,
                               edges[1].y * (y + 0.5) + edges[1].z,
                               edges[2].y * (y + 0.5) + edges[2].z};
        for (; x < end; x++) {
            double a = edges[0].x * (x + 0.5) + row[0], b = edges[1].x * (x + 0.5) + row[1],
                   c = edges[2].x * (x + 0.5) + row[2];
            if (UPK_MIN(UPK_MIN(a, b), c) < 0)
                continue;
            double inverse = 1 / (a + b + c);
            upk_vec2 weights = {b * inverse, c * inverse};
            double t = v[0].t + (v[1].t - v[0].t) * weights.x + (v[2].t - v[0].t) * weights.y;
            if (!(t <= pixel_at(raster, x, y)->t))
                continue;
            if (careful &&
                !(upk_is_in_range((upk_projected){.z = a * v[0].z + b * v[1].z + c * v[2].z,
                                                  .w = a * v[0].w + b * v[1].w + c * v[2].w}) &&
                  upk_surface_counts(&raster->placed, primitive, weights)))
                continue;
            if (!plot_pixel(raster, x, y, t, primitive))
                return false;
        }
    }
    return true;
}

/* Whether triangles that show their front have a positive determinant in (x, y, w). */
static bool fronts_are_positive(const upk_raster *raster)
{
    const upk_camera *camera = raster->camera;
    upk_vec3 third = camera->perspective ? camera->w.n : camera->sight.along;
    return (upk_dot(upk_cross(camera->x.n, camera->y.n), third) < 0) !=
           upk_placed_mirrors(&raster->placed);
}

static bool draw_triangle(upk_raster *raster, uint32_t primitive, const float *const corners[3])
{
    const upk_shape_data *mesh = raster->placed.shape;
    upk_projected v[3];
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; i++)
        v[i] = upk_project(&raster->lens, upk_widen(corners[i]));
    upk_box box = centres_around(raster->box, v, 3, raster->touching ? 0.5 : 0);
    if (upk_box_is_empty(box))
        return true;

    upk_vec3 p[3] = {{v[0].x, v[0].y, v[0].w}, {v[1].x, v[1].y, v[1].w}, {v[2].x, v[2].y, v[2].w}};
    upk_vec3 edges[3] = {upk_cross(p[1], p[2]), upk_cross(p[2], p[0]), upk_cross(p[0], p[1])},
             normal;
    double determinant = upk_dot(p[0], upk_cross(upk_sub(p[1], p[0]), upk_sub(p[2], p[0])));
    if (mesh->desc.cull_back_faces && (determinant > 0) != fronts_are_positive(raster))
        return true;
    /* Only a triangle that is next to nothing on screen can have no area in the world. */
    if (fabs(determinant) <= 1e-6 * fabs(p[0].z * p[1].z * p[2].z) &&
        !upk_triangle_normal(&raster->placed, primitive, &normal))
        return true;

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        edges[i] = upk_scale(edges[i], copysign(1, determinant));
    if (determinant != 0 && !fill_triangle(raster, primitive, v, edges, box))
        return false;
    for (int i = 0; raster->touching && i < 3; i++)
        if (!draw_stroke(raster, primitive, v, i, (i + 1) % 3, 0.5))
            return false;
    return true;
}

static bool draw_triangles(void *context, const uint32_t *items, uint32_t count)
{
    upk_raster *raster = context;
    const float *corners[UPK_TREE_BATCH][3];
    upk_find_corners(raster->placed.shape, items, count, corners);
    for (uint32_t i = 0; i < count; i++)
        if (!draw_triangle(raster, items[i], corners[i]))
            return false;
    return true;
}

/* Instances */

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
    bool endless = raster->placed.shape->desc.kind == UPK_PLANE;
    upk_box box =
        endless ? raster->box : upk_raster_footprint(raster, &raster->lens, low, high, 0, &nearest);
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            double limit = pixel_at(raster, x, y)->t;
            upk_probe probe;
            upk_contact contact;
            if (limit > -INFINITY && limit >= nearest &&
                upk_probe_of_pixel(&probe, raster->camera, x, y) &&
                upk_meet_solid(&raster->placed, &probe, 0, &contact) && contact.t <= limit &&
                !plot_pixel(raster, x, y, contact.t, 0))
                return false;
        }
    }
    upk_projected centre = upk_project(&raster->lens, (upk_vec3){0});
    return !raster->touching || endless ||
           !upk_clip_leaves(&raster->placed, raster->placed.columns[3]) ||
           draw_stroke(raster, 0, &centre, 0, 0, 0.5);
}

bool upk_rasterise(upk_raster *raster, const upk_scene *scene, uint32_t slot)
{
    upk_place(&raster->placed, scene, slot, raster->camera->origin);
    raster->lens = upk_lens_of(raster->camera, &raster->placed);
    const upk_shape_data *shape = raster->placed.shape;
    const upk_bounds *bounds = &shape->tree.bounds;
    upk_vec3 low = {bounds->low[0], bounds->low[1], bounds->low[2]},
             high = {bounds->high[0], bounds->high[1], bounds->high[2]};
    if (!shape->corners)
        return draw_solid(raster, low, high);
    if (upk_bounds_are_empty(bounds) || !box_shows(raster, low, high))
        return true;

    upk_tree_sweep sweep = {.forward = raster->lens.t.n,
                            box_shows,
                            shape->corners == 3 ? draw_triangles : draw_strokes,
                            raster};
    upk_raster_planes(raster, pen_margin(raster), sweep.planes);
    for (int i = 0; i < 6; i++)
        sweep.planes[i] = upk_placed_row(&raster->placed, sweep.planes[i]);
    return upk_tree_walk(&shape->tree, &sweep);
}
