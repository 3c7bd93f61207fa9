/* What a ray, a packet of rays and the rasteriser share when they meet triangles. */
#ifndef UPK_SHAPES_TRIANGLES_H
#define UPK_SHAPES_TRIANGLES_H

#include "base/checks.h"
#include "shapes/mesh.h"
#include "simd/simd.h"

/* A batch holds triangles from one bottom node of the BVH. The last is repeated to fill a whole
 * SIMD vector. */
enum {
    UPK_SPARE_LANES = 3
};

typedef struct upk_triangle_batch {
    const float *corners[3][UPK_TREE_BATCH + UPK_SPARE_LANES];
    uint32_t primitives[UPK_TREE_BATCH];
    float computed[3 * UPK_TREE_BATCH][3]; /* where `corners` point, if there is no array */
} upk_triangle_batch;

/* upk_gather_triangles, for a mesh whose vertices are `computed`. */
uint32_t upk_compute_triangles(const upk_shape_data *mesh, const uint32_t *items, uint64_t which,
                               upk_triangle_batch *batch);

/* Gathers the items that have a bit in `which`, of which there must be at least one, and returns
 * how many. Each costs two dependent cache misses, for its indices and then its vertices, and a
 * loop that does nothing else lets the misses of different items overlap. */
static UPK_INLINE uint32_t upk_gather_triangles(const upk_shape_data *restrict mesh,
                                                const uint32_t *restrict items, uint64_t which,
                                                upk_triangle_batch *restrict batch)
{
    if (mesh->computed)
        return upk_compute_triangles(mesh, items, which, batch);
    uint32_t count = 0;
    const float *a, *b, *c;
    do {
        uint32_t primitive = batch->primitives[count] = items[upk_lowest_bit(which)];
        upk_find_corners(mesh, 3, primitive, &a, &b, &c);
        UPK_PREFETCH(a);
        UPK_PREFETCH(c);
        batch->corners[0][count] = a;
        batch->corners[1][count] = b;
        batch->corners[2][count++] = c;
    } while ((which &= which - 1));
    UPK_UNROLL
    for (uint32_t i = 0; i < UPK_SPARE_LANES; i++) {
        batch->corners[0][count + i] = a;
        batch->corners[1][count + i] = b;
        batch->corners[2][count + i] = c;
    }
    UPK_COUNT(primitives, count);
    return count;
}

_Static_assert(UPK_TREE_BATCH % 4 == 0, "a batch is a whole number of vectors of doubles");

#define UPK_KERNELS "shapes/corners_kernels.h"
#include "simd/each_width.h"

/* What is the same for every probe that meets a triangle. */
typedef struct upk_triangle {
    upk_vec3 corners[3];
    upk_vec3 normal, extent; /* as upk_triangle_normal and upk_placed_rounding have them */
    uint32_t primitive;
} upk_triangle;

/* False if it has no area. */
static UPK_INLINE bool upk_read_from_batch(const upk_placed *placed,
                                           const upk_triangle_batch *batch, uint32_t place,
                                           upk_triangle *triangle)
{
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        triangle->corners[i] = upk_widen(batch->corners[i][place]);
    triangle->extent = upk_corners_extent(triangle->corners);
    triangle->primitive = batch->primitives[place];
    return upk_triangle_normal(placed, triangle->corners, &triangle->normal);
}

/* Finishes the test of a triangle whose projection along the probe contains the origin. `areas` are
 * twice the areas opposite each corner in that projection. The contact replaces `best` if it is not
 * culled, cut out or clipped, and is no farther than `end`. `rival` means that `best` already holds
 * a contact at `end`. `t_row` is the probe's distance plane, in the geometry's space. */
static UPK_INLINE bool upk_judge_triangle(const upk_placed *placed, const upk_probe *probe,
                                          const upk_row *t_row, const upk_triangle *it,
                                          upk_vec3 areas, double end, bool rival, upk_contact *best)
{
    upk_vec3 along = probe->line.along;
    double sum = areas.x + areas.y + areas.z;
    if (sum == 0)
        return false;
    upk_vec2 weights = {areas.y / sum, areas.z / sum};
    upk_vec3 own = upk_blend(it->corners, weights);
    double t = upk_row_at(*t_row, own);
    if (!(t >= probe->start && t <= end) ||
        (rival && t == end && it->primitive > best->primitive) ||
        upk_placed_culls(placed, it->normal, along) ||
        (upk_mesh_has_holes(placed) && !upk_mesh_keeps(placed, it->primitive, weights)))
        return false;
    *best =
        (upk_contact){t,
                      upk_slack_along(upk_placed_rounding(placed, it->extent), it->normal, along),
                      it->primitive,
                      weights,
                      upk_placed_point(placed, own),
                      it->normal,
                      (weights.x < 1e-6) | (weights.y < 1e-6) | (weights.x + weights.y > 1 - 1e-6)};
    return true;
}

#endif
