/* Draws triangles into the irregular z-buffer of places.h. */
#include "raster/places.h"

#include "base/checks.h"
#include "simd/simd.h"

/* A triangle also hides places that are outside it by up to this barycentric weight. In a plan or
 * an elevation view many vertices are exactly behind others, and rounding must not decide whether
 * those are hidden. */
#define GRAZING_WEIGHT 0x1p-16

void upk_hide_place(upk_raster *raster, uint32_t index)
{
    upk_places *places = raster->places;
    size_t cell = upk_limit_index(&raster->limits, (int)places->x[index], (int)places->y[index]);
    double deepest = places->t[index] = -INFINITY;
    for (uint32_t i = places->starts[cell]; i < places->starts[cell + 1]; i++)
        deepest = UPK_MAX(places->t[i], deepest);
    raster->limits.at[cell] = deepest;
    places->open--;
}

typedef struct hiding_triangle {
    upk_raster *raster;
    upk_primitive *triangle;
    double sign; /* of its area on screen */
    double nearest;
    bool complete, drawn; /* whether the triangle's `complete` was called, and what it returned */
} hiding_triangle;

/* Finishes the test of a place whose line of sight passes through the triangle before reaching it.
 * `areas` are the unnormalised barycentric weights of that crossing. */
static UPK_INLINE void judge_place(hiding_triangle *it, uint32_t index, upk_vec3 areas)
{
    upk_primitive *triangle = it->triangle;
    if (!it->complete)
        it->drawn = triangle->complete(triangle);
    it->complete = true;
    const upk_places *places = it->raster->places;
    const upk_projected *v = triangle->corners;
    double sum = areas.x + areas.y + areas.z, slack = places->slacks[index];

    /* Both sides of the comparison below are heights above the triangle's plane, times its area and
     * the camera's `area_scale`. */
    double depth = (places->t[index] + slack - v[0].t) * sum - areas.y * (v[1].t - v[0].t) -
                   areas.z * (v[2].t - v[0].t);
    if (!it->drawn || !(depth > (triangle->plane_rounding + slack * triangle->area) *
                                    it->raster->camera->area_scale))
        return;
    upk_projected at = {.z = upk_dot(areas, (upk_vec3){v[0].z, v[1].z, v[2].z}),
                        .w = upk_dot(areas, (upk_vec3){v[0].w, v[1].w, v[2].w})};
    if (upk_is_in_range(at) &&
        (!triangle->keeps || triangle->keeps(triangle->user, triangle->sample.primitive,
                                             (upk_vec2){areas.y / sum, areas.z / sum})))
        upk_hide_place(it->raster, index);
}

#define UPK_KERNELS "raster/places_kernels.h"
#include "simd/each_width.h"

bool upk_hide_behind_triangle(upk_raster *raster, upk_primitive *triangle, upk_irect rect)
{
    const upk_projected *v = triangle->corners;
    upk_vec3 p[3] = {{v[0].x, v[0].y, v[0].w}, {v[1].x, v[1].y, v[1].w}, {v[2].x, v[2].y, v[2].w}};
    double determinant = upk_dot(p[0], upk_cross(upk_sub(p[1], p[0]), upk_sub(p[2], p[0])));
    hiding_triangle it = {raster, triangle, copysign(1, determinant),
                          UPK_MIN(UPK_MIN(v[0].t, v[1].t), v[2].t)};
    if (determinant != 0)
        UPK_DISPATCH(hide_places)(&it, rect);
    return raster->places->open > 0;
}
