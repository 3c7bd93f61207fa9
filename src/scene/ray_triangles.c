/* Thin rays against triangles.
 *
 * Corners are projected along the ray, and the triangle is hit if it then holds the origin. A
 * corner projects the same in each triangle that has it, and an edge's function only changes sign
 * between its two triangles, so no ray slips between them. No tolerance is involved, so this holds
 * at any scale. */
#include "scene/ray.h"

typedef struct projected_triangle {
    upk_vec3 corners[3];
    double u[3], v[3];
    double edges[3]; /* twice the area across from each corner */
} projected_triangle;

static UPK_INLINE void project_triangle(projected_triangle *it, const upk_shape_data *mesh,
                                        uint32_t primitive, const upk_row *u, const upk_row *v)
{
    const float *corners[3];
    upk_find_corners(mesh, primitive, corners);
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
static uint64_t hold_origin_portable(const upk_shape_data *mesh, const uint32_t *items,
                                     uint64_t which, const upk_local_line *line)
{
    uint64_t holding = 0;
    for (; which; which &= which - 1) {
        int i = upk_lowest_bit(which);
        projected_triangle it;
        project_triangle(&it, mesh, items[i], &line->u, &line->v);
        double least = UPK_MIN(UPK_MIN(it.edges[0], it.edges[1]), it.edges[2]);
        double most = UPK_MAX(UPK_MAX(it.edges[0], it.edges[1]), it.edges[2]);
        holding |= (uint64_t)(UPK_MAX(least, -most) >= 0) << i;
    }
    return holding;
}

#ifdef UPK_AVX2
/* upk_row_at, with the same rounding. */
UPK_AVX2 static UPK_INLINE __m256d row_at_4(const upk_row *row, __m256d x, __m256d y, __m256d z)
{
    __m256d sum = _mm256_add_pd(_mm256_mul_pd(_mm256_set1_pd(row->n.x), x),
                                _mm256_mul_pd(_mm256_set1_pd(row->n.y), y));
    sum = _mm256_add_pd(sum, _mm256_mul_pd(_mm256_set1_pd(row->n.z), z));
    return _mm256_add_pd(sum, _mm256_set1_pd(row->d));
}

/* The lanes are one triangle's corners, the last twice. */
UPK_AVX2 static uint64_t hold_origin_avx2(const upk_shape_data *mesh, const uint32_t *items,
                                          uint64_t which, const upk_local_line *line)
{
    uint64_t holding = 0;
    for (; which; which &= which - 1) {
        const float *corners[3];
        upk_find_corners(mesh, items[upk_lowest_bit(which)], corners);
        __m128 a = upk_load_corner(corners[0]), b = upk_load_corner(corners[1]),
               c = upk_load_corner(corners[2]);
        __m128 low = _mm_unpacklo_ps(a, b), high = _mm_unpackhi_ps(a, b);
        __m256d x = _mm256_cvtps_pd(_mm_shuffle_ps(low, c, _MM_SHUFFLE(0, 0, 1, 0)));
        __m256d y = _mm256_cvtps_pd(_mm_shuffle_ps(low, c, _MM_SHUFFLE(1, 1, 3, 2)));
        __m256d z = _mm256_cvtps_pd(_mm_shuffle_ps(high, c, _MM_SHUFFLE(2, 2, 1, 0)));
        __m256d u = row_at_4(&line->u, x, y, z), v = row_at_4(&line->v, x, y, z);
        __m256d edges =
            _mm256_sub_pd(_mm256_mul_pd(u, _mm256_permute4x64_pd(v, _MM_SHUFFLE(0, 0, 2, 1))),
                          _mm256_mul_pd(v, _mm256_permute4x64_pd(u, _MM_SHUFFLE(0, 0, 2, 1))));
        bool below = _mm256_movemask_pd(_mm256_cmp_pd(edges, _mm256_setzero_pd(), _CMP_LT_OQ));
        bool above = _mm256_movemask_pd(_mm256_cmp_pd(edges, _mm256_setzero_pd(), _CMP_GT_OQ));
        holding |= which & -which & ((uint64_t)(below & above) - 1);
    }
    return holding;
}
#endif

static inline bool straddles_zero(const double values[3])
{
    int above = (values[0] > 0) + (values[1] > 0) + (values[2] > 0);
    int below = (values[0] < 0) + (values[1] < 0) + (values[2] < 0);
    return above < 3 && below < 3;
}

upk_vec2 upk_triangle_weights(const upk_placed *placed, const upk_probe *probe, uint32_t primitive)
{
    upk_row u = upk_placed_row(placed, probe->u), v = upk_placed_row(placed, probe->v);
    projected_triangle it;
    project_triangle(&it, placed->shape, primitive, &u, &v);
    double sign = it.edges[0] + it.edges[1] + it.edges[2] < 0 ? -1 : 1, sum = 0;
    for (int i = 0; i < 3; i++)
        sum += it.edges[i] = UPK_MAX(sign * it.edges[i], 0.0);
    return sum > 0 ? (upk_vec2){it.edges[1] / sum, it.edges[2] / sum} : (upk_vec2){0};
}

typedef struct mesh_cast {
    const upk_placed *placed;
    const upk_probe *probe;
    upk_nearest *nearest;
    upk_local_line local;
} mesh_cast;

/* The s at which the local line has a t, pushed `outwards` by more than the rounding in it. */
static double local_parameter(const upk_local_line *local, double t, double outwards)
{
    if (!(local->t_rate > 0 && fabs(t) < INFINITY))
        return outwards * INFINITY;
    return (t - local->t_from + outwards * 1e-14 * (fabs(t) + fabs(local->t_from))) / local->t_rate;
}

static void judge_triangle(mesh_cast *cast, uint32_t primitive, const projected_triangle *it)
{
    const upk_placed *placed = cast->placed;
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
    if (t >= cast->probe->start && t <= cast->nearest->best.depth &&
        (fabs(sum) > 1e-3 * spread * spread || upk_triangle_normal(placed, primitive, &normal)) &&
        (!upk_placed_has_holes(placed) || upk_surface_counts(placed, primitive, weights)) &&
        upk_nearest_offer(cast->nearest, placed, primitive, t))
        cast->nearest->weights = weights;
}

static double visit_triangles(void *context, const uint32_t *items, uint64_t which)
{
    mesh_cast *cast = context;
    const upk_shape_data *mesh = cast->placed->shape;
    uint64_t holding = UPK_KERNEL(hold_origin)(mesh, items, which, &cast->local);
    for (; holding && !cast->nearest->done; holding &= holding - 1) {
        uint32_t primitive = items[upk_lowest_bit(holding)];
        projected_triangle it;
        project_triangle(&it, mesh, primitive, &cast->local.u, &cast->local.v);
        judge_triangle(cast, primitive, &it);
    }
    return cast->nearest->done ? -INFINITY
                               : local_parameter(&cast->local, cast->nearest->best.depth, 1);
}

void upk_meet_triangles(const upk_placed *placed, const upk_probe *probe, upk_nearest *nearest)
{
    mesh_cast cast; /* not cleared, since all of it is set */
    cast.placed = placed;
    cast.probe = probe;
    cast.nearest = nearest;
    const upk_local_line *local = &cast.local;
    if (upk_local_line_init(&cast.local, placed, probe))
        upk_tree_cast(&placed->shape->tree,
                      &(upk_tree_ray){
                          local->from, local->along, local_parameter(local, probe->start, -1),
                          local_parameter(local, nearest->best.depth, 1), visit_triangles, &cast});
}
