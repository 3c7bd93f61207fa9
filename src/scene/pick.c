/* Sends each kind of query its way, and works what was found into hits. */
#include "scene/nearest.h"
#include "scene/raster.h"

typedef struct scene_pick {
    const upk_scene *scene;
    const upk_camera *camera; /* NULL for a ray in the world */
    upk_probe probe;
    bool one_line; /* every hit is on `probe` */
    double radius; /* of a beam */
    bool weighed;  /* the one hit, if it is on a triangle, is at `weights` */
    upk_vec2 weights;
} scene_pick;

/* The point of a line or a point primitive that appears nearest a pixel's centre. */
static upk_vec2 stroke_weights(const upk_placed *placed, const upk_camera *camera,
                               const upk_candidate *candidate)
{
    upk_lens lens = upk_lens_of(camera, placed);
    upk_stroke stroke;
    if (placed->shape->corners == 1 ||
        !upk_stroke_init(&stroke, upk_project(&lens, upk_corner(placed->shape, candidate->part, 0)),
                         upk_project(&lens, upk_corner(placed->shape, candidate->part, 1))))
        return (upk_vec2){0};
    upk_vec3 centre = {candidate->pixel.x + 0.5, candidate->pixel.y + 0.5};
    double t, share = upk_nearest_on_segment(stroke.pixels[0], stroke.pixels[1], centre);
    return (upk_vec2){upk_stroke_weight(&stroke, share, &t), 0};
}

static void describe_instance_hit(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const scene_pick *pick = method;
    upk_probe own;
    const upk_probe *probe = pick->one_line ? &pick->probe : &own;
    if (!pick->one_line)
        upk_probe_of_pixel(&own, pick->camera, candidate->pixel.x, candidate->pixel.y);
    if (pick->camera) {
        hit->pixel = candidate->pixel;
        hit->exact = UPK_FIELD_PIXEL;
    }
    upk_placed placed;
    upk_place(&placed, pick->scene, candidate->item, probe->base);
    upk_describe_instance(&placed, hit);
    hit->distance = candidate->depth * probe->length;

    /* A solid too small to cover the pixel's centre is not met again, and keeps its own centre. */
    upk_contact contact = {.point = placed.columns[3]};
    uint32_t corners = placed.shape->corners;
    if (pick->radius > 0)
        upk_meet_ball(&placed, probe, pick->radius, candidate->part, &contact);
    else if (corners == 3)
        contact.weights =
            pick->weighed ? pick->weights : upk_triangle_weights(&placed, probe, candidate->part);
    else if (corners)
        contact.weights = stroke_weights(&placed, pick->camera, candidate);
    else
        upk_meet_solid(&placed, probe, 0, &contact);

    if (corners) {
        upk_describe_surface(&placed, candidate->part, contact.weights, probe->line.along, hit);
        return;
    }
    hit->position = upk_add(probe->base, contact.point);
    if (upk_face(contact.normal, probe->line.along, &hit->normal))
        hit->exact |= UPK_FIELD_NORMAL;
}

static upk_status pick_in_world(const upk_scene *scene, const upk_query *query, upk_result *result)
{
    if (query->radius > 0 && scene->clip_plane_count)
        return upk_result_fail(result, UPK_UNSUPPORTED);
    scene_pick pick = {scene, .one_line = true, query->radius, !query->through};
    upk_ray ray = query->ray;
    upk_line line = {.along = upk_scale(ray.direction, 1 / upk_length(ray.direction))};
    upk_probe_init(&pick.probe, ray.origin, line, 0, ray.range > 0 ? ray.range : INFINITY);
    upk_collect_begin(result, query);
    if (query->radius > 0)
        upk_cast_beam(scene, &pick.probe, result);
    else
        pick.weights = upk_cast_ray(scene, &pick.probe, (upk_ivec2){0}, result);
    return upk_collect_end(result, describe_instance_hit, &pick);
}

static upk_status pick_on_screen(const upk_scene *scene, const upk_view *view,
                                 const upk_query *query, upk_result *result)
{
    const upk_camera *camera;
    upk_region region;
    upk_status status = upk_collect_begin_screen(result, view, query, &camera, &region);
    if (status || !camera->is_3d)
        return upk_result_fail(result, status ? status : UPK_NO_CAMERA);

    scene_pick pick;
    pick.scene = scene;
    pick.camera = camera;
    pick.radius = 0;
    /* Lines and points have a width only on screen, so a ray cannot find them. */
    pick.one_line = upk_irect_area(region.rect) == 1 && !region.is_area && scene->widest == 0;
    pick.weighed = pick.one_line && !query->through;
    if (!pick.one_line)
        upk_collect_region(scene, camera, &region, result);
    else if (upk_probe_of_pixel(&pick.probe, camera, region.rect.x, region.rect.y))
        pick.weights =
            upk_cast_ray(scene, &pick.probe, (upk_ivec2){region.rect.x, region.rect.y}, result);
    if (query->inside)
        upk_drop_partial(scene, camera, &region, result);
    return upk_collect_end(result, describe_instance_hit, &pick);
}

upk_status upk_scene_pick(const upk_scene *scene, const upk_view *view, const upk_query *query,
                          upk_result *result)
{
    upk_status status = scene && result ? upk_query_check(query) : UPK_NULL_ARGUMENT;
    if (status || !scene->committed)
        return upk_result_fail(result, status ? status : UPK_NOT_COMMITTED);
    return query->shape == UPK_SHAPE_RAY ? pick_in_world(scene, query, result)
                                         : pick_on_screen(scene, view, query, result);
}

upk_status upk_scene_cast(const upk_scene *scene, const upk_query *query, const upk_ray *rays,
                          size_t count, upk_hit *hits, upk_result *result)
{
    if (count && (!rays || !hits))
        return upk_result_fail(result, UPK_NULL_ARGUMENT);
    upk_query each = query ? *query : (upk_query){0};
    each.shape = UPK_SHAPE_RAY;
    each.max_hits = 1;
    upk_status status = UPK_OK;
    for (size_t i = 0; i < count; i++) {
        each.ray = rays[i];
        status = status ? status : upk_scene_pick(scene, NULL, &each, result);
        const upk_hit *hit =
            upk_result_count(result) ? upk_result_hit(result, 0) : upk_result_blocker(result);
        hits[i] = hit ? *hit : (upk_hit){0};
    }
    return status;
}
