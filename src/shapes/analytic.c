#include "shapes/analytic.h"

#include "base/checks.h"
#include "raster/places.h"
#include "shapes/closest.h"

upk_status upk_analytic_init(upk_shape_data *shape, upk_vec3 half_size, double radius)
{
    upk_geometry_desc *desc = &shape->desc;
    upk_vec3 size = desc->half_size;
    if (!(size.x >= 0 && size.y >= 0 && size.z >= 0 && desc->radius >= 0 &&
          size.x + size.y + size.z + desc->radius <= UPK_MAX_COORDINATE))
        return UPK_BAD_SIZE;
    desc->half_size = half_size;
    desc->radius = radius;
    shape->half_size = upk_scale(upk_add(half_size, (upk_vec3){radius, radius, radius}), 1 + 1e-6);
    shape->radius = (upk_length(half_size) + radius) * (1 + 1e-6);
    return UPK_OK;
}

/* Its centre, which stands for it when it is too small to cover the centre of a pixel. */
bool upk_analytic_find_any_point(const upk_placed *placed, const upk_camera *camera,
                                 upk_contact *contact)
{
    (void)camera;
    *contact = (upk_contact){.point = placed->columns[3]};
    return !placed->shape->kind->endless && upk_clip_leaves(placed, contact->point);
}

static bool cast_through_pixel(const upk_placed *placed, upk_raster *raster, upk_ivec2 pixel)
{
    UPK_COUNT(pixels, 1);
    upk_probe probe;
    upk_contact contact;
    if (!upk_probe_of_pixel(&probe, raster->camera, pixel) ||
        !placed->shape->kind->cast(placed, &probe, probe.end, false, &contact) ||
        !upk_raster_takes(raster, pixel.x, pixel.y, contact.t - contact.slack))
        return true;
    upk_sample sample = {pixel.x, pixel.y, contact.t, contact.slack, contact.primitive};
    upk_narrow_normal(contact.normal, sample.normal);
    return raster->plot(raster, &sample);
}

static bool hides_place(const upk_placed *placed, const upk_raster *raster, uint32_t index)
{
    UPK_COUNT(pixels, 1);
    const upk_places *places = raster->places;
    upk_probe probe;
    upk_contact surface, place = {places->t[index] + places->slacks[index], places->slacks[index]};
    if (!upk_probe_of_sight(&probe, raster->camera, places->x[index], places->y[index]) ||
        !placed->shape->kind->cast(placed, &probe, UPK_MIN(probe.end, places->t[index]), false,
                                   &surface))
        return false;
    place.point = upk_probe_point(&probe, place.t);
    return upk_height_over_plane(&place, &surface, probe.line.along) < 0;
}

static bool hide_places(const upk_placed *placed, upk_raster *raster, upk_footprint footprint)
{
    upk_places *places = raster->places;
    for (int y = footprint.rect.y; y < footprint.rect.y + footprint.rect.height; y++) {
        uint32_t end, index = upk_places_in_row(raster, footprint.rect, y, &end);
        for (; index < end; index++)
            if (places->t[index] > footprint.nearest && hides_place(placed, raster, index))
                upk_hide_place(raster, index);
    }
    return places->open > 0;
}

bool upk_analytic_rasterise(const upk_placed *placed, const upk_lens *lens, upk_raster *raster)
{
    upk_footprint footprint = upk_placed_footprint(placed, lens, raster, raster->rect);
    if (raster->places)
        return hide_places(placed, raster, footprint);
    upk_irect rect = footprint.rect;
    /* Finite, so that closed pixels reject it. */
    double nearest = UPK_MAX(footprint.nearest, -1e300);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            if (upk_raster_takes(raster, x, y, nearest) &&
                !cast_through_pixel(placed, raster, (upk_ivec2){x, y}))
                return false;

    upk_contact centre;
    if (!raster->touching || !upk_analytic_find_any_point(placed, raster->camera, &centre))
        return true;
    upk_primitive point = {{upk_project(lens, (upk_vec3){0})}};
    return upk_draw_stroke(raster, &point, 0, 0, UPK_PEN_SQUARE, 0.5);
}

bool upk_analytic_is_within(const upk_placed *placed, upk_row plane)
{
    return !placed->shape->kind->endless &&
           upk_row_at(plane, upk_solid_support(placed, upk_scale(plane.n, -1))) >= 0;
}

void upk_analytic_locate(const upk_placed *placed, const upk_probe *probe, uint32_t primitive,
                         upk_contact *contact)
{
    (void)primitive;
    if (!placed->shape->kind->cast(placed, probe, probe->end, false, contact))
        *contact =
            (upk_contact){upk_row_at(probe->t, placed->columns[3]), .point = placed->columns[3]};
}
