#include "shapes/placed.h"

upk_footprint upk_placed_footprint(const upk_placed *placed, const upk_lens *lens,
                                   const upk_raster *raster, upk_irect within)
{
    const upk_shape_data *shape = placed->shape;
    if (shape->kind->endless)
        return (upk_footprint){within, -INFINITY};
    double nearest =
        shape->desc.width_in_world ? upk_least_in_box(lens->t, shape->centre, shape->half_size) : 0;
    return upk_footprint_of(lens, within, shape->centre, shape->half_size, shape->radius,
                            upk_placed_margin(placed, raster, nearest));
}

/* The signed distance from a clip plane, biased by the rounding error so that a face lying in the
 * plane is kept in full. */
static inline double height_over_clip_plane(const upk_placed *placed, const upk_clip_plane *plane,
                                            upk_vec3 point)
{
    upk_vec3 shift = upk_sub(placed->base, plane->at);
    double room = 0x1p-42 * (upk_taxicab_length(point) + upk_taxicab_length(shift) +
                             upk_taxicab_length(placed->columns[3]));
    return upk_dot(plane->normal, upk_add(point, shift)) + room * upk_taxicab_length(plane->normal);
}

bool upk_clip_leaves(const upk_placed *placed, upk_vec3 point)
{
    for (uint32_t set = 0; set < placed->clip_set_count; set++)
        for (size_t i = 0; i < placed->clip_sets[set]->count; i++)
            if (height_over_clip_plane(placed, &placed->clip_sets[set]->planes[i], point) < 0)
                return false;
    return true;
}

bool upk_clip_segment(const upk_placed *placed, upk_vec3 a, upk_vec3 b, double *first, double *last)
{
    *first = 0;
    *last = 1;
    for (uint32_t set = 0; set < placed->clip_set_count; set++) {
        for (size_t i = 0; i < placed->clip_sets[set]->count; i++) {
            const upk_clip_plane *plane = &placed->clip_sets[set]->planes[i];
            upk_keep_not_negative(height_over_clip_plane(placed, plane, a),
                                  height_over_clip_plane(placed, plane, b), first, last);
        }
    }
    return *first <= *last;
}
