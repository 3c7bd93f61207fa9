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

upk_status upk_view_project(const upk_view *view, upk_vec3 position, upk_vec2 *at)
{
    upk_camera camera;
    upk_status status = at ? upk_camera_init(&camera, view) : UPK_NULL_ARGUMENT;
    if (status)
        return status;
    if (!upk_is_sane3(position))
        return UPK_BAD_COORDINATE;

    upk_vec3 point = upk_sub(position, camera.origin);
    double w = upk_row_at(camera.w, point);
    if (!(w > 0))
        return UPK_OUTSIDE;
    *at = (upk_vec2){upk_row_at(camera.x, point) / w * camera.window.x / camera.width,
                     upk_row_at(camera.y, point) / w * camera.window.y / camera.height};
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
