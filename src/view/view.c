/* The public functions of a view: rays, projection, the size of a window unit, and frustums. */
#include "view/camera.h"

upk_status upk_view_ray(const upk_view *view, upk_vec2 at, upk_ray *ray)
{
    upk_camera camera;
    upk_status status = ray ? upk_camera_init(&camera, view) : UPK_NULL_ARGUMENT;
    if (status)
        return status;
    if (!camera.is_3d)
        return UPK_NO_CAMERA;
    if (!upk_is_sane2(at))
        return UPK_BAD_COORDINATE;

    upk_vec2 pixel = upk_camera_to_pixels(&camera, at);
    upk_line sight = upk_camera_sight(&camera, pixel.x, pixel.y);
    double t_near, t_far;
    if (!upk_camera_range(&camera, sight, &t_near, &t_far))
        return UPK_OUTSIDE;
    double length = upk_length(sight.along);
    *ray = (upk_ray){.origin = upk_add(camera.origin, upk_step(sight.from, sight.along, t_near)),
                     .direction = upk_scale(sight.along, 1 / length),
                     .range = (t_far - t_near) * length};
    return UPK_OK;
}

static upk_vec3 place_on_screen(const upk_camera *camera, upk_vec3 position)
{
    upk_vec3 point = upk_sub(position, camera->origin);
    double w = upk_row_at(camera->w, point);
    w = w > 0 ? w : NAN;
    return (upk_vec3){upk_row_at(camera->x, point) / w * camera->window.x / camera->width,
                      upk_row_at(camera->y, point) / w * camera->window.y / camera->height,
                      upk_row_at(camera->t, point)};
}

upk_status upk_view_project(const upk_view *view, upk_vec3 position, upk_vec2 *at)
{
    upk_vec3 place;
    upk_status status =
        at ? upk_view_project_many(view, &position, 1, 0, &place) : UPK_NULL_ARGUMENT;
    if (status || isnan(place.x))
        return status ? status : UPK_OUTSIDE;
    *at = (upk_vec2){place.x, place.y};
    return UPK_OK;
}

upk_status upk_view_project_many(const upk_view *view, const upk_vec3 *positions, size_t count,
                                 size_t stride, upk_vec3 *places)
{
    upk_camera camera;
    upk_status status =
        !count || (positions && places) ? upk_camera_init(&camera, view) : UPK_NULL_ARGUMENT;
    if (status)
        return status;
    stride = stride ? stride : sizeof *positions;
    if (stride < sizeof *positions || stride % _Alignof(upk_vec3))
        return UPK_BAD_STRIDE;
    const char *bytes = (const char *)positions;
    for (size_t i = 0; i < count; i++)
        if (!upk_is_sane3(*(const upk_vec3 *)(bytes + i * stride)))
            return UPK_BAD_COORDINATE;
    for (size_t i = 0; i < count; i++)
        places[i] = place_on_screen(&camera, *(const upk_vec3 *)(bytes + i * stride));
    return UPK_OK;
}

upk_status upk_view_unit_size(const upk_view *view, upk_vec3 position, double *size)
{
    upk_camera camera;
    upk_status status = size ? upk_camera_init(&camera, view) : UPK_NULL_ARGUMENT;
    if (status || !upk_is_sane3(position))
        return status ? status : UPK_BAD_COORDINATE;
    double length = upk_camera_unit_size(&camera, place_on_screen(&camera, position).z);
    if (!(length > 0))
        return UPK_OUTSIDE;
    *size = length;
    return UPK_OK;
}

upk_status upk_view_frustum(const upk_view *view, upk_irect pixels, upk_frustum *frustum)
{
    upk_camera camera;
    upk_status status = frustum ? upk_camera_init(&camera, view) : UPK_NULL_ARGUMENT;
    if (!status)
        *frustum = upk_camera_frustum(&camera, pixels);
    return status;
}
