/* Rasterises triangles. This is ray_triangles.c's test with the pixel left as a variable, so it
 * needs no clipping. */
#include "scene/plot.h"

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

static inline double edge_at(upk_vec3 edge, int x, int y)
{
    return edge.x * (x + 0.5) + (edge.y * (y + 0.5) + edge.z);
}

/* Which pixels of a block no edge's function is negative at: a bit each, in rows of 1 << shift. */
static UPK_INLINE uint64_t cover_block_portable(const upk_vec3 edges[3], upk_irect block, int shift)
{
    uint64_t covered = 0;
    for (int row = 0; row < block.height; row++) {
        for (int column = 0; column < block.width; column++) {
            int x = block.x + column, y = block.y + row;
            double a = edge_at(edges[0], x, y), b = edge_at(edges[1], x, y),
                   c = edge_at(edges[2], x, y);
            covered |= (uint64_t)(UPK_MIN(UPK_MIN(a, b), c) >= 0) << ((row << shift) + column);
        }
    }
    return covered;
}

#ifdef UPK_AVX2
UPK_AVX2 static UPK_INLINE __m256d edge_at_4(upk_vec3 edge, __m256d x, __m256d y)
{
    return _mm256_add_pd(
        _mm256_mul_pd(_mm256_set1_pd(edge.x), x),
        _mm256_add_pd(_mm256_mul_pd(_mm256_set1_pd(edge.y), y), _mm256_set1_pd(edge.z)));
}

UPK_AVX2 static UPK_INLINE uint64_t cover_block_avx2(const upk_vec3 edges[3], upk_irect block,
                                                     int shift)
{
    uint64_t covered = 0;
    for (int column = 0; column < block.width; column += 4) {
        __m256d x =
            _mm256_add_pd(_mm256_set1_pd(block.x + column), _mm256_setr_pd(0.5, 1.5, 2.5, 3.5));
        __m256d y = _mm256_set1_pd(block.y + 0.5);
        int within = (1 << UPK_MIN(block.width - column, 4)) - 1;
        for (int row = 0; row < block.height; row++, y = _mm256_add_pd(y, _mm256_set1_pd(1))) {
            __m256d least =
                _mm256_min_pd(_mm256_min_pd(edge_at_4(edges[0], x, y), edge_at_4(edges[1], x, y)),
                              edge_at_4(edges[2], x, y));
            int inside = _mm256_movemask_pd(_mm256_cmp_pd(least, _mm256_setzero_pd(), _CMP_GE_OQ));
            covered |= (uint64_t)(inside & within) << ((row << shift) + column);
        }
    }
    return covered;
}
#endif

typedef uint64_t cover_kernel(const upk_vec3 *, upk_irect, int);

typedef struct screen_triangle {
    uint32_t primitive;
    upk_projected corners[3];
    upk_vec3 edges[3];
    bool whole; /* no part of it is clipped or cut out */
} screen_triangle;

static UPK_INLINE bool shade_pixel(upk_raster *raster, const screen_triangle *it, int x, int y)
{
    const upk_projected *v = it->corners;
    double a = edge_at(it->edges[0], x, y), b = edge_at(it->edges[1], x, y),
           c = edge_at(it->edges[2], x, y);
    double t = v[0].t + ((v[1].t - v[0].t) * b + (v[2].t - v[0].t) * c) / (a + b + c);
    if (!(t <= upk_pixel_at(raster, x, y)->t))
        return true;
    if (!it->whole &&
        !(upk_is_in_range((upk_projected){.z = a * v[0].z + b * v[1].z + c * v[2].z,
                                          .w = a * v[0].w + b * v[1].w + c * v[2].w}) &&
          upk_surface_counts(&raster->placed, it->primitive,
                             (upk_vec2){b / (a + b + c), c / (a + b + c)})))
        return true;
    return upk_plot_pixel(raster, x, y, t, it->primitive);
}

/* In blocks of 64 pixels, so that a small triangle is one block and takes few branches. */
static UPK_INLINE bool fill_triangle(cover_kernel *cover, upk_raster *raster,
                                     const screen_triangle *it, upk_irect rect)
{
    int shift = rect.width <= 8 ? 3 : rect.width <= 16 ? 4 : 6, rows = 64 >> shift;
    for (int y = rect.y; y < rect.y + rect.height; y += rows) {
        int x = rect.x, end = rect.x + rect.width;
        if (rows == 1)
            narrow_row(it->edges, y + 0.5, &x, &end);
        for (; x < end; x += 64) {
            upk_irect block = {x, y, UPK_MIN(end - x, 64), UPK_MIN(rect.y + rect.height - y, rows)};
            for (uint64_t left = cover(it->edges, block, shift); left; left &= left - 1) {
                int bit = upk_lowest_bit(left);
                if (!shade_pixel(raster, it, x + (bit & ((1 << shift) - 1)), y + (bit >> shift)))
                    return false;
            }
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

static UPK_INLINE bool draw_triangle(cover_kernel *cover, upk_raster *raster, uint32_t primitive,
                                     const float *const corners[3])
{
    const upk_shape_data *mesh = raster->placed.shape;
    screen_triangle it;
    upk_projected *v = it.corners;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; i++)
        v[i] = upk_project(&raster->lens, upk_widen(corners[i]));
    upk_irect rect = upk_centres_around(raster->rect, v, 3, raster->touching ? 0.5 : 0);
    if (upk_irect_is_empty(rect))
        return true;

    upk_vec3 p[3] = {{v[0].x, v[0].y, v[0].w}, {v[1].x, v[1].y, v[1].w}, {v[2].x, v[2].y, v[2].w}};
    upk_vec3 normal;
    double determinant = upk_dot(p[0], upk_cross(upk_sub(p[1], p[0]), upk_sub(p[2], p[0])));
    if (mesh->desc.cull_back_faces && (determinant > 0) != fronts_are_positive(raster))
        return true;
    /* Only a triangle that is next to nothing on screen can have no area in the world. */
    if (fabs(determinant) <= 1e-6 * fabs(p[0].z * p[1].z * p[2].z) &&
        !upk_triangle_normal(&raster->placed, primitive, &normal))
        return true;

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        it.edges[i] =
            upk_scale(upk_cross(p[(i + 1) % 3], p[(i + 2) % 3]), copysign(1, determinant));
    it.primitive = primitive;
    it.whole = !upk_placed_has_holes(&raster->placed) && upk_is_in_range(v[0]) &&
               upk_is_in_range(v[1]) && upk_is_in_range(v[2]);
    if (determinant != 0 && !fill_triangle(cover, raster, &it, rect))
        return false;
    for (int i = 0; raster->touching && i < 3; i++)
        if (!upk_draw_stroke(raster, primitive, v, i, (i + 1) % 3, 0.5))
            return false;
    return true;
}

static UPK_INLINE bool draw_triangles_with(cover_kernel *cover, upk_raster *raster,
                                           const uint32_t *items, uint32_t count)
{
    const float *corners[UPK_TREE_BATCH][3];
    for (uint32_t i = 0; i < count; i++) {
        upk_find_corners(raster->placed.shape, items[i], corners[i]);
        /* Each triangle is two cache misses, one after the other. Let theirs overlap. */
        for (int corner = 0; corner < 3; corner++)
            UPK_PREFETCH(corners[i][corner]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!draw_triangle(cover, raster, items[i], corners[i]))
            return false;
    return true;
}

static bool draw_triangles_portable(void *context, const uint32_t *items, uint32_t count)
{
    return draw_triangles_with(cover_block_portable, context, items, count);
}

#ifdef UPK_AVX2
UPK_AVX2 static bool draw_triangles_avx2(void *context, const uint32_t *items, uint32_t count)
{
    return draw_triangles_with(cover_block_avx2, context, items, count);
}
#endif

bool upk_draw_triangles(void *context, const uint32_t *items, uint32_t count)
{
    return UPK_KERNEL(draw_triangles)(context, items, count);
}
