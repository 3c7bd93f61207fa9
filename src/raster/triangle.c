/* Rasterises triangles in homogeneous coordinates, which needs no clipping: see Olano and Greer,
 * "Triangle Scan Conversion using 2D Homogeneous Coordinates" (1997). This is the ray test of
 * shapes/triangles.c with the pixel left as a variable, and is just as watertight. */
#include "base/checks.h"
#include "raster/places.h"
#include "simd/simd.h"

typedef struct triangle_setup {
    /* The edge functions, of (x, y, 1). Divided by their sum, each is the barycentric weight of the
     * opposite corner. */
    upk_vec3 edges[3];
    double t, rises[2]; /* t at the first corner, and its change to each of the others */
    double most_slack;

    bool complete;   /* whether the next two are set */
    double rounding; /* divided by the edge functions' sum, this is a sample's slack */
    bool whole;      /* no part of it is clipped or cut out */
} triangle_setup;

/* Up to 64 pixels, in rows of 1 << shift. */
typedef struct block_cover {
    int shift;
    uint64_t pixels; /* a bit for each that is covered and may pass the depth test */
    /* For each pixel: the sum of the edge functions, and that sum times the change in t from the
     * first corner. */
    double sums[64], rises[64];
} block_cover;

static inline double edge_at(upk_vec3 edge, int x, int y)
{
    return edge.x * (x + 0.5) + (edge.y * (y + 0.5) + edge.z);
}

/* Narrows a row, conservatively, to the span in which no edge function is negative. */
static UPK_INLINE void narrow_row(const upk_vec3 edges[3], double y, int *first, int *end)
{
    for (int i = 0; i < 3; i++) {
        double zero = -(edges[i].y * y + edges[i].z) / edges[i].x;
        if (edges[i].x > 0)
            *first = upk_clamp_to_int(zero - 1, *first, *end);
        else if (edges[i].x < 0)
            *end = upk_clamp_to_int(zero + 2, *first, *end);
    }
}

/* Whether a pixel is open, between the near and far planes, and not cut out. */
static bool pixel_counts(const upk_raster *raster, const upk_primitive *triangle, upk_ivec2 pixel,
                         upk_vec3 weights)
{
    const upk_projected *v = triangle->corners;
    upk_projected at = {.z = upk_dot(weights, (upk_vec3){v[0].z, v[1].z, v[2].z}),
                        .w = upk_dot(weights, (upk_vec3){v[0].w, v[1].w, v[2].w})};
    return (raster->limits.at || upk_raster_takes(raster, pixel.x, pixel.y, 0)) &&
           upk_is_in_range(at) &&
           (!triangle->keeps || triangle->keeps(triangle->user, triangle->sample.primitive,
                                                (upk_vec2){weights.y, weights.z}));
}

static bool complete_setup(const upk_camera *camera, upk_primitive *triangle, triangle_setup *it)
{
    if (!triangle->complete(triangle))
        return false;
    const upk_projected *v = triangle->corners;
    it->complete = true;
    it->rounding = triangle->plane_rounding * camera->area_scale;
    it->whole =
        !triangle->keeps && upk_is_in_range(v[0]) && upk_is_in_range(v[1]) && upk_is_in_range(v[2]);
    return true;
}

static UPK_INLINE bool shade_block(upk_raster *raster, const upk_primitive *triangle,
                                   const triangle_setup *it, upk_irect block,
                                   const block_cover *cover)
{
    upk_sample sample = triangle->sample;
    bool all_count = it->whole && raster->limits.at;
    for (uint64_t left = cover->pixels; left; left &= left - 1) {
        UPK_COUNT(pixels, 1);
        int bit = upk_lowest_bit(left);
        int x = sample.x = block.x + (bit & ((1 << cover->shift) - 1)),
            y = sample.y = block.y + (bit >> cover->shift);
        double per_sum = 1 / cover->sums[bit];
        if (!(per_sum < INFINITY) ||
            !(all_count || pixel_counts(raster, triangle, (upk_ivec2){x, y},
                                        upk_scale((upk_vec3){edge_at(it->edges[0], x, y),
                                                             edge_at(it->edges[1], x, y),
                                                             edge_at(it->edges[2], x, y)},
                                                  per_sum))))
            continue;
        sample.t = it->t + cover->rises[bit] * per_sum;
        sample.slack = UPK_MIN(it->rounding * per_sum, it->most_slack);
        if (!raster->plot(raster, &sample))
            return false;
    }
    return true;
}

/* Whether a rect is wholly outside one edge, which is common for a few pixels within a large
 * triangle's bounds. An edge function stays monotonic under rounding, so testing the rect's
 * innermost corner is enough. */
static UPK_INLINE bool misses_rect(const upk_vec3 edges[3], upk_irect rect)
{
    bool misses = false;
    for (int i = 0; i < 3; i++)
        misses |= edge_at(edges[i], rect.x + (edges[i].x > 0 ? rect.width - 1 : 0),
                          rect.y + (edges[i].y > 0 ? rect.height - 1 : 0)) < 0;
    return misses;
}

/* False if the triangle has no area on screen. complete_setup does the rest when it is needed. */
static UPK_INLINE bool start_setup(triangle_setup *it, const upk_primitive *triangle)
{
    /* The corners have just been stored one number at a time. A compiler would load several at
     * once, which must wait for those stores to finish. */
    const volatile upk_projected *v = triangle->corners;
    upk_vec3 p[3] = {{v[0].x, v[0].y, v[0].w}, {v[1].x, v[1].y, v[1].w}, {v[2].x, v[2].y, v[2].w}};
    double determinant = upk_dot(p[0], upk_cross(upk_sub(p[1], p[0]), upk_sub(p[2], p[0])));
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        it->edges[i] =
            upk_scale(upk_cross(p[(i + 1) % 3], p[(i + 2) % 3]), copysign(1, determinant));
    it->t = v[0].t;
    it->rises[0] = v[1].t - v[0].t;
    it->rises[1] = v[2].t - v[0].t;
    it->most_slack = triangle->sample.slack;
    it->complete = false;
    return determinant != 0;
}

#define UPK_KERNELS "raster/triangle_kernels.h"
#include "simd/each_width.h"

bool upk_draw_triangle(upk_raster *raster, upk_primitive *triangle, upk_irect rect)
{
    if (raster->places)
        return upk_hide_behind_triangle(raster, triangle, rect);
    triangle_setup it;
    if (!UPK_DISPATCH(fill_triangle)(raster, triangle, &it, rect))
        return false;
    if (!raster->touching || !(it.complete || triangle->complete(triangle)))
        return true;

    /* Stroking the edges with a square pen one pixel wide adds the pixels that the triangle only
     * touches. */
    for (int i = 0; i < 3; i++)
        if (!upk_draw_stroke(raster, triangle, i, (i + 1) % 3, UPK_PEN_SQUARE, 0.5))
            return false;
    return true;
}
