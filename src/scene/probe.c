/* Makes probes, and carries them into a geometry's own space. */
#include "scene/ray.h"

void upk_probe_init(upk_probe *probe, upk_vec3 base, upk_line line, double start, double end)
{
    /* Two unit vectors across the line, with u x v along it. */
    upk_vec3 a = line.along;
    double square = upk_dot(a, a), length = sqrt(square), sign = copysign(1, a.z);
    double rise = length + fabs(a.z), scale = 1 / (length * rise);
    upk_vec3 u = {1 - a.x * a.x * scale, -a.x * a.y * scale, -sign * a.x * rise * scale};
    upk_vec3 v = {-sign * a.x * a.y * scale, sign - sign * a.y * a.y * scale, -a.y * rise * scale};
    upk_vec3 t = upk_scale(a, 1 / square);
    *probe = (upk_probe){base,
                         line,
                         start,
                         end,
                         length,
                         {u, -upk_dot(u, line.from)},
                         {v, -upk_dot(v, line.from)},
                         {t, -upk_dot(t, line.from)}};
}

bool upk_probe_of_pixel(upk_probe *probe, const upk_camera *camera, int x, int y)
{
    upk_line sight = upk_camera_sight(camera, x + 0.5, y + 0.5);
    double start, end;
    bool sees = upk_camera_range(camera, sight, &start, &end);
    upk_probe_init(probe, camera->origin, sight, start, end);
    return sees;
}

void upk_probe_planes(const upk_probe *probe, double radius, upk_row planes[6])
{
    upk_row one = {{0, 0, 0}, 1};
    planes[0] = upk_row_mix(probe->u, 1, one, radius);
    planes[1] = upk_row_mix(probe->u, -1, one, radius);
    planes[2] = upk_row_mix(probe->v, 1, one, radius);
    planes[3] = upk_row_mix(probe->v, -1, one, radius);
    planes[4] = (upk_row){probe->t.n, probe->t.d - probe->start + radius};
    planes[5] = (upk_row){upk_scale(probe->t.n, -1), probe->end + radius - probe->t.d};
}

bool upk_local_line_init(upk_local_line *local, const upk_placed *placed, const upk_probe *probe)
{
    upk_row u = local->u = upk_placed_row(placed, probe->u),
            v = local->v = upk_placed_row(placed, probe->v);
    local->t = upk_placed_row(placed, probe->t);
    upk_vec3 along = upk_cross(u.n, v.n);
    double square = upk_dot(along, along);
    if (!(square > 1e-30 * upk_dot(u.n, u.n) * upk_dot(v.n, v.n)))
        return false;

    /* The point where the two planes meet that is nearest the geometry's origin. */
    double inverse_length = 1 / sqrt(square);
    along = upk_scale(along, inverse_length);
    local->from =
        upk_scale(upk_cross(upk_step(upk_scale(u.n, v.d), v.n, -u.d), along), inverse_length);
    double rate = upk_dot(local->t.n, along);
    local->along = upk_scale(along, rate < 0 ? -1 : 1);
    local->t_rate = fabs(rate);
    local->t_from = upk_row_at(local->t, local->from);
    return true;
}
