/* What the kinds without vertices share. Each is drawn by casting a ray through each pixel. */
#ifndef UPK_SHAPES_ANALYTIC_H
#define UPK_SHAPES_ANALYTIC_H

#include "shapes/placed.h"

/* Checks the descriptor's sizes, and bounds the shape as a box that is expanded by `radius`. That
 * box and radius replace the descriptor's. */
upk_status upk_analytic_init(upk_shape_data *shape, upk_vec3 half_size, double radius);

/* Entries for a kind's table. */
bool upk_analytic_rasterise(const upk_placed *placed, const upk_lens *lens, upk_raster *raster);
bool upk_analytic_find_any_point(const upk_placed *placed, const upk_camera *camera,
                                 upk_contact *contact);
bool upk_analytic_is_within(const upk_placed *placed, upk_row plane);
void upk_analytic_locate(const upk_placed *placed, const upk_probe *probe, uint32_t primitive,
                         upk_contact *contact);

#endif
