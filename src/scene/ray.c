/* Thin rays against triangles.
 *
 * Corners are projected along the ray, and the triangle is hit if it then holds the origin. A
 * corner projects the same in each triangle that has it, and an edge's function only changes sign
 * between its two triangles, so no ray slips between them. No tolerance is involved, so this holds
 * at any scale. */
#include "scene/ray.h"

#include "scene/wide.h"

void upk_probe_init(upk_probe *probe, upk_vec3 base, upk_line line, double start, double end)
{
    /* Two unit vectors across the line, with u x v along it. */
    double inverse_length = 1 / upk_length(line.along);
    upk_vec3 unit = upk_scale(line.along, inverse_length);
    double sign = copysign(1, unit.z), a = -1 / (sign + unit.z), b = unit.x * unit.y * a;
    upk_vec3 u = {1 + sign * unit.x * unit.x * a, sign * b, -sign * unit.x};
    upk_vec3 v = {b, sign + unit.y * unit.y * a, -unit.y};
    upk_vec3 t = upk_scale(unit, inverse_length);
    *probe = (upk_probe){base,
                         line,
                         start,
                         end,
                         {u, -upk_dot(u, line.from)},
                         {v, -upk_dot(v, line.from)},
                         {t, -upk_dot(t, line.from)}};
}

bool upk_probe_of_pixel(upk_probe *probe, const upk_camera *camera, int x, int y)
{
    upk_line sight = upk_camera_sight(camera, x + 0.5, y + 0.5);
    double start, end;
    bool sees = upk_camera_range(camera, sight, &start, &end);
    upk_probe_init(probe, camera->origin, sight, start, end);
    return sees;
}

void upk_probe_planes(const upk_probe *probe, double radius, upk_row planes[6])
{
    upk_row one = {{0, 0, 0}, 1};
    planes[0] = upk_row_mix(probe->u, 1, one, radius);
    planes[1] = upk_row_mix(probe->u, -1, one, radius);
    planes[2] = upk_row_mix(probe->v, 1, one, radius);
    planes[3] = upk_row_mix(probe->v, -1, one, radius);
    planes[4] = (upk_row){probe->t.n, probe->t.d - probe->start + radius};
    planes[5] = (upk_row){upk_scale(probe->t.n, -1), probe->end + radius - probe->t.d};
}

bool upk_local_line_init(upk_local_line *local, const upk_placed *placed, const upk_probe *probe)
{
    upk_row u = local->u = upk_placed_row(placed, probe->u),
            v = local->v = upk_placed_row(placed, probe->v);
    local->t = upk_placed_row(placed, probe->t);
    upk_vec3 along = upk_cross(u.n, v.n);
    double square = upk_dot(along, along);
    if (!(square > 1e-30 * upk_dot(u.n, u.n) * upk_dot(v.n, v.n)))
        return false;

    /* The point where the two planes meet that is nearest the geometry's origin. */
    double inverse_length = 1 / sqrt(square);
    along = upk_scale(along, inverse_length);
    local->from =
        upk_scale(upk_cross(upk_step(upk_scale(u.n, v.d), v.n, -u.d), along), inverse_length);
    double rate = upk_dot(local->t.n, along);
    local->along = upk_scale(along, rate < 0 ? -1 : 1);
    local->t_rate = fabs(rate);
    local->t_from = upk_row_at(local->t, local->from);
    return true;
}

typedef struct projected_triangle {
    upk_vec3 corners[3];
    double u[3], v[3];
    double edges[3]; /* twice the area across from each corner */
} projected_triangle;

static UPK_INLINE void project_triangle(projected_triangle *it, const float *const corners[3],
                                        const upk_row *u, const upk_row *v)
{
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; i++) {
        it->corners[i] = upk_widen(corners[i]);
        it->u[i] = upk_row_at(*u, it->corners[i]);
        it->v[i] = upk_row_at(*v, it->corners[i]);
    }
    it->edges[0] = it->u[1] * it->v[2] - it->v[1] * it->u[2];
    it->edges[1] = it->u[2] * it->v[0] - it->v[2] * it->u[0];
    it->edges[2] = it->u[0] * it->v[1] - it->v[0] * it->u[1];
}

/* Which of the triangles hold the origin once they are projected, a bit each. */
static uint64_t hold_origin_portable(const float *corners[][3], uint32_t count, const upk_row *u,
                                     const upk_row *v)
{
    uint64_t holding = 0;
    for (uint32_t i = 0; i < count; i++) {
        projected_triangle it;
        project_triangle(&it, corners[i], u, v);
        double least = UPK_MIN(UPK_MIN(it.edges[0], it.edges[1]), it.edges[2]);
        double most = UPK_MAX(UPK_MAX(it.edges[0], it.edges[1]), it.edges[2]);
        holding |= (uint64_t)(UPK_MAX(least, -most) >= 0) << i;
    }
    return holding;
}

#ifdef UPK_AVX2
UPK_AVX2 static UPK_INLINE __m256d edge_4(__m256d ua, __m256d va, __m256d ub, __m256d vb)
{
    return _mm256_sub_pd(_mm256_mul_pd(ua, vb), _mm256_mul_pd(va, ub));
}

UPK_AVX2 static uint64_t hold_origin_avx2(const float *corners[][3], uint32_t count,
                                          const upk_row *u, const upk_row *v)
{
    uint64_t holding = 0;
    for (uint32_t first = 0; first < count; first += 4) {
        __m256d us[3], vs[3];
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++) {
            __m256d xyz[3];
            upk_load_corners_4(corners, first, count, corner, xyz);
            us[corner] = upk_row_at_4(u, xyz);
            vs[corner] = upk_row_at_4(v, xyz);
        }
        __m256d a = edge_4(us[1], vs[1], us[2], vs[2]), b = edge_4(us[2], vs[2], us[0], vs[0]),
                c = edge_4(us[0], vs[0], us[1], vs[1]);
        __m256d least = _mm256_min_pd(_mm256_min_pd(a, b), c),
                most = _mm256_max_pd(_mm256_max_pd(a, b), c);
        __m256d agree = _mm256_or_pd(_mm256_cmp_pd(least, _mm256_setzero_pd(), _CMP_GE_OQ),
                                     _mm256_cmp_pd(most, _mm256_setzero_pd(), _CMP_LE_OQ));
        holding |= (uint64_t)_mm256_movemask_pd(agree) << first;
    }
    return holding & (((uint64_t)1 << count) - 1);
}
#endif

static inline bool straddles_zero(const double values[3])
{
    return UPK_MIN(UPK_MIN(values[0], values[1]), values[2]) <= 0 &&
           UPK_MAX(UPK_MAX(values[0], values[1]), values[2]) >= 0;
}

upk_vec2 upk_triangle_weights(const upk_placed *placed, const upk_probe *probe, uint32_t primitive)
{
    upk_row u = upk_placed_row(placed, probe->u), v = upk_placed_row(placed, probe->v);
    projected_triangle it;
    const float *corners[1][3];
    upk_find_corners(placed->shape, &primitive, 1, corners);
    project_triangle(&it, corners[0], &u, &v);
    double sign = it.edges[0] + it.edges[1] + it.edges[2] < 0 ? -1 : 1, sum = 0;
    for (int i = 0; i < 3; i++)
        sum += it.edges[i] = UPK_MAX(sign * it.edges[i], 0.0);
    return sum > 0 ? (upk_vec2){it.edges[1] / sum, it.edges[2] / sum} : (upk_vec2){0};
}

/* So few instances are tried in turn, which is quicker than setting up a scan. */
enum {
    FEW_SLOTS = 8
};

typedef struct ray_cast {
    const upk_scene *scene;
    const upk_probe *probe;
    upk_nearest nearest;
    upk_vec2 weights;
    double length; /* of the probe's `along` */
    upk_placed placed;
    upk_local_line local;
} ray_cast;

/* The s at which the local line has a t, pushed `outwards` by more than the rounding in it. */
static double local_parameter(const upk_local_line *local, double t, double outwards)
{
    if (!(local->t_rate > 0 && fabs(t) < INFINITY))
        return outwards * INFINITY;
    return (t - local->t_from + outwards * 1e-14 * (fabs(t) + fabs(local->t_from))) / local->t_rate;
}

static void judge_triangle(ray_cast *cast, uint32_t primitive, const projected_triangle *it)
{
    const upk_placed *placed = &cast->placed;
    double sum = it->edges[0] + it->edges[1] + it->edges[2];
    /* Seen edge on, all three functions are rounding error, and may agree far from the triangle. */
    if (sum == 0 || !straddles_zero(it->u) || !straddles_zero(it->v))
        return;
    if (placed->shape->desc.cull_back_faces && (sum > 0) != upk_placed_mirrors(placed))
        return;
    upk_vec2 weights = {it->edges[1] / sum, it->edges[2] / sum};
    double t = upk_row_at(cast->local.t, upk_blend(it->corners, weights));
    /* Only a triangle that is seen as a sliver can have no area in the world. */
    double spread = fabs(it->u[1] - it->u[0]) + fabs(it->u[2] - it->u[0]) +
                    fabs(it->v[1] - it->v[0]) + fabs(it->v[2] - it->v[0]);
    upk_vec3 normal;
    if (t >= cast->probe->start && t <= cast->nearest.best.depth &&
        (fabs(sum) > 1e-3 * spread * spread || upk_triangle_normal(placed, primitive, &normal)) &&
        (!upk_placed_has_holes(placed) || upk_surface_counts(placed, primitive, weights)) &&
        upk_nearest_offer(&cast->nearest, placed, primitive, t))
        cast->weights = weights;
}

static double visit_triangles(void *context, const uint32_t *items, uint32_t count)
{
    ray_cast *cast = context;
    const float *corners[UPK_TREE_BATCH][3];
    upk_find_corners(cast->placed.shape, items, count, corners);
    uint64_t holding = UPK_KERNEL(hold_origin)(corners, count, &cast->local.u, &cast->local.v);

    for (; holding && !cast->nearest.done; holding &= holding - 1) {
        int i = upk_lowest_bit(holding);
        projected_triangle it;
        project_triangle(&it, corners[i], &cast->local.u, &cast->local.v);
        judge_triangle(cast, items[i], &it);
    }
    return cast->nearest.done ? -INFINITY
                              : local_parameter(&cast->local, cast->nearest.best.depth, 1);
}

static bool misses_ball(const ray_cast *cast, upk_ball ball)
{
    upk_vec3 centre = upk_sub(upk_widen(ball.centre), cast->probe->base);
    double u = upk_row_at(cast->probe->u, centre), v = upk_row_at(cast->probe->v, centre);
    return ball.radius >= 0 && u * u + v * v > (double)ball.radius * ball.radius;
}

static bool visit_instances(void *context, const uint32_t *slots, uint32_t count)
{
    ray_cast *cast = context;
    upk_placed *placed = &cast->placed;
    const upk_local_line *local = &cast->local;
    for (uint32_t i = 0; i < count && !cast->nearest.done; i++) {
        if (misses_ball(cast, cast->scene->balls.at[slots[i]]) ||
            !upk_scene_admits(cast->scene, cast->nearest.result->query, slots[i]))
            continue;
        upk_place(placed, cast->scene, slots[i], cast->probe->base);
        upk_contact contact;
        if (placed->shape->corners == 3 && upk_local_line_init(&cast->local, placed, cast->probe))
            upk_tree_cast(&placed->shape->tree, local->from, local->along,
                          local_parameter(local, cast->probe->start, -1),
                          local_parameter(local, cast->nearest.best.depth, 1), visit_triangles,
                          cast);
        else if (!placed->shape->corners && upk_meet_solid(placed, cast->probe, 0, &contact))
            upk_nearest_offer(&cast->nearest, placed, 0, contact.t);
        upk_nearest_next(&cast->nearest);
    }
    return !cast->nearest.done;
}

static double visit_indexed(void *context, const uint32_t *slots, uint32_t count)
{
    ray_cast *cast = context;
    return visit_instances(cast, slots, count) ? cast->nearest.best.depth * cast->length
                                               : -INFINITY;
}

upk_vec2 upk_cast_ray(const upk_scene *scene, const upk_probe *probe, upk_cell pixel,
                      upk_result *result)
{
    ray_cast cast; /* not cleared: most of it is set for each instance */
    cast.scene = scene;
    cast.probe = probe;
    cast.weights = (upk_vec2){0};
    cast.nearest = (upk_nearest){result, {.depth = probe->end, .pixel = pixel}, probe->end};
    if (upk_scene_indexed(scene)) {
        cast.length = upk_length(probe->line.along);
        upk_tree_cast(&scene->tree, upk_add(probe->base, probe->line.from),
                      upk_scale(probe->line.along, 1 / cast.length), probe->start * cast.length,
                      probe->end * cast.length, visit_indexed, &cast);
    }
    uint32_t first = upk_scene_indexed(scene);
    if (scene->balls.count - first > FEW_SLOTS || scene->planes.count) {
        upk_tree_sweep sweep = {.visit = visit_instances, .context = &cast};
        upk_probe_planes(probe, 0, sweep.planes);
        upk_scene_walk(scene, probe->base, &sweep, false, result);
    } else {
        for (uint32_t slot = first; slot < scene->balls.count; slot++)
            visit_instances(&cast, &slot, 1);
    }
    upk_collect(result, &cast.nearest.best);
    return cast.weights;
}
