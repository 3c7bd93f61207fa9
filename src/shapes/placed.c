#include "shapes/placed.h"

upk_footprint upk_placed_footprint(const upk_placed *placed, const upk_lens *lens,
                                   const upk_raster *raster, upk_irect within)
{
    const upk_shape_data *shape = placed->shape;
    if (shape->kind->endless)
        return (upk_footprint){within, -INFINITY};
    return upk_footprint_of(lens, within, shape->centre, shape->half_size, shape->radius,
                            upk_placed_margin(placed, raster));
}

bool upk_clip_leaves(const upk_placed *placed, upk_vec3 point)
{
    for (size_t i = 0; i < placed->clip_plane_count; i++) {
        const upk_clip_plane *plane = &placed->clip_planes[i];
        if (upk_dot(plane->normal, upk_add(point, upk_sub(placed->base, plane->at))) < 0)
            return false;
    }
    return true;
}
