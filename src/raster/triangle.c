/* Rasterises triangles in homogeneous coordinates, which needs no clipping: see Olano and Greer,
 * "Triangle Scan Conversion using 2D Homogeneous Coordinates" (1997). It is the test of a ray in
 * shapes/triangles.c with the pixel left as a variable, and is as watertight. */
#include "base/checks.h"
#include "raster/raster.h"
#include "simd/simd.h"

typedef struct triangle_setup {
    /* Functions of (x, y, 1). Over their sum, they are the weights of the opposite corners. */
    upk_vec3 edges[3];
    double t, rises[2]; /* at the first corner, and from there to the others */
    double most_slack;

    bool complete;   /* these two are known: */
    double rounding; /* over that sum, it is a sample's slack */
    bool whole;      /* no part of it is clipped or cut out */
} triangle_setup;

static inline double edge_at(upk_vec3 edge, int x, int y)
{
    return edge.x * (x + 0.5) + (edge.y * (y + 0.5) + edge.z);
}

#define UPK_KERNELS "raster/triangle_kernels.h"
#include "simd/each_width.h"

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

/* The sample has its pixel. */
static inline bool shade_pixel(upk_raster *raster, const upk_primitive *triangle,
                               const triangle_setup *it, upk_sample *sample)
{
    UPK_COUNT(pixels, 1);
    int x = sample->x, y = sample->y;
    if (!raster->limits.at && !upk_raster_takes(raster, x, y, 0))
        return true;
    double a = edge_at(it->edges[0], x, y), b = edge_at(it->edges[1], x, y),
           c = edge_at(it->edges[2], x, y), per_sum = 1 / (a + b + c);
    if (!(per_sum < INFINITY))
        return true;
    if (!it->whole) {
        const upk_projected *v = triangle->corners;
        if (!upk_is_in_range((upk_projected){.z = a * v[0].z + b * v[1].z + c * v[2].z,
                                             .w = a * v[0].w + b * v[1].w + c * v[2].w}) ||
            (triangle->keeps && !triangle->keeps(triangle->user, sample->primitive,
                                                 (upk_vec2){b * per_sum, c * per_sum})))
            return true;
    }
    sample->t = it->t + (it->rises[0] * b + it->rises[1] * c) * per_sum;
    sample->slack = UPK_MIN(it->rounding * per_sum, it->most_slack);
    return raster->plot(raster, sample);
}

static bool complete_setup(const upk_camera *camera, upk_primitive *triangle, triangle_setup *it)
{
    if (!triangle->complete(triangle))
        return false;
    /* The edges add up to this times the dot product of the line of sight and a normal that is as
     * long as twice the triangle's area. */
    double sum_scale = fabs(upk_dot(camera->t.n, upk_cross(camera->x.n, camera->y.n)));
    const upk_projected *v = triangle->corners;
    it->complete = true;
    it->rounding = triangle->plane_rounding * sum_scale;
    it->whole =
        !triangle->keeps && upk_is_in_range(v[0]) && upk_is_in_range(v[1]) && upk_is_in_range(v[2]);
    return true;
}

/* `covered` is in rows of 1 << shift. */
static bool shade_block(upk_raster *raster, const upk_primitive *triangle, const triangle_setup *it,
                        upk_irect block, uint64_t covered, int shift)
{
    upk_sample sample = triangle->sample;
    for (; covered; covered &= covered - 1) {
        int bit = upk_lowest_bit(covered);
        sample.x = block.x + (bit & ((1 << shift) - 1));
        sample.y = block.y + (bit >> shift);
        if (!shade_pixel(raster, triangle, it, &sample))
            return false;
    }
    return true;
}

/* In blocks of 64 pixels, so that a small triangle is one block and takes few branches. */
static bool fill_triangle(upk_raster *raster, upk_primitive *triangle, triangle_setup *it,
                          upk_irect rect)
{
    int shift = rect.width <= 8 ? 3 : rect.width <= 16 ? 4 : 6, rows = 64 >> shift;
    for (int y = rect.y; y < rect.y + rect.height; y += rows) {
        int x = rect.x, end = rect.x + rect.width;
        if (rows == 1)
            narrow_row(it->edges, y + 0.5, &x, &end);
        for (; x < end; x += 64) {
            upk_irect block = {x, y, UPK_MIN(end - x, 64), UPK_MIN(rect.y + rect.height - y, rows)};
            uint64_t covered = UPK_DISPATCH(cover_block)(it, &raster->limits, block, shift);
            if (!covered)
                continue;
            if (!it->complete && !complete_setup(raster->camera, triangle, it))
                return true;
            if (!shade_block(raster, triangle, it, block, covered, shift))
                return false;
        }
    }
    return true;
}

bool upk_draw_triangle(upk_raster *raster, upk_primitive *triangle, upk_irect rect)
{
    const upk_projected *v = triangle->corners;
    upk_vec3 p[3] = {{v[0].x, v[0].y, v[0].w}, {v[1].x, v[1].y, v[1].w}, {v[2].x, v[2].y, v[2].w}};
    double determinant = upk_dot(p[0], upk_cross(upk_sub(p[1], p[0]), upk_sub(p[2], p[0])));
    triangle_setup it; /* not cleared, since the rest is set if it is needed */
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        it.edges[i] =
            upk_scale(upk_cross(p[(i + 1) % 3], p[(i + 2) % 3]), copysign(1, determinant));
    it.t = v[0].t;
    it.rises[0] = v[1].t - v[0].t;
    it.rises[1] = v[2].t - v[0].t;
    it.most_slack = triangle->sample.slack;
    it.complete = false;
    if (determinant != 0 && !fill_triangle(raster, triangle, &it, rect))
        return false;
    if (!raster->touching || !(it.complete || triangle->complete(triangle)))
        return true;

    /* A square pen of one pixel along its edges adds the pixels that it only touches. */
    for (int i = 0; i < 3; i++)
        if (!upk_draw_stroke(raster, triangle, i, (i + 1) % 3, UPK_PEN_SQUARE, 0.5))
            return false;
    return true;
}
