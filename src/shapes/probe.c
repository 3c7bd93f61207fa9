#include "shapes/probe.h"

void upk_probe_of_ray(upk_probe *probe, const upk_ray *ray, double radius)
{
    /* Duff and others, "Building an Orthonormal Basis, Revisited" (2017). */
    upk_vec3 a = upk_scale(ray->direction, 1 / upk_length(ray->direction));
    double sign = copysign(1, a.z), scale = -1 / (sign + a.z), mixed = a.x * a.y * scale;
    /* Field by field, since compilers clear so large a struct slowly. */
    probe->base = ray->origin;
    probe->line = (upk_line){.along = a};
    probe->start = 0;
    probe->end = ray->range > 0 ? ray->range : INFINITY;
    probe->u = (upk_row){{1 + sign * a.x * a.x * scale, sign * mixed, -sign * a.x}};
    probe->v = (upk_row){{mixed, sign + a.y * a.y * scale, -a.y}};
    probe->t = (upk_row){a};
    probe->radius = radius;
    probe->camera = NULL;
    probe->at = (upk_vec2){0};
}

bool upk_probe_of_sight(upk_probe *probe, const upk_camera *camera, double x, double y)
{
    probe->base = camera->origin;
    probe->line = upk_camera_sight(camera, x, y);
    probe->u = upk_row_mix(camera->x, 1, camera->w, -x);
    probe->v = upk_row_mix(camera->y, 1, camera->w, -y);
    probe->t = camera->t;
    probe->radius = 0;
    probe->camera = camera;
    probe->at = (upk_vec2){x, y};
    return upk_camera_range(camera, probe->line, &probe->start, &probe->end);
}

void upk_probe_planes(const upk_probe *probe, double end, upk_row planes[6])
{
    upk_row one = {{0, 0, 0}, 1};
    double radius = probe->radius;
    planes[0] = upk_row_mix(probe->u, 1, one, radius);
    planes[1] = upk_row_mix(probe->u, -1, one, radius);
    planes[2] = upk_row_mix(probe->v, 1, one, radius);
    planes[3] = upk_row_mix(probe->v, -1, one, radius);
    planes[4] = (upk_row){probe->t.n, probe->t.d - probe->start + radius};
    planes[5] = (upk_row){upk_scale(probe->t.n, -1), end + radius - probe->t.d};
}
