/* A ball swept along a ray.
 *
 * The ball cannot touch a convex thing before it reaches the plane that separates them. So it goes
 * that far, finds the nearest point again, and repeats: Newton's method, for every kind at once. */
#include "scene/nearest.h"

/* A triangle, line or point by its corners, or else a solid. Sets the contact's place. */
static void find_nearest(const upk_placed *placed, const upk_vec3 corners[3], upk_vec3 centre,
                         upk_contact *contact)
{
    if (placed->shape->corners) {
        contact->weights = upk_nearest_on_triangle(corners, centre);
        contact->point = upk_blend(corners, contact->weights);
    } else if (placed->shape->desc.type == UPK_GEOMETRY_PLANE) {
        upk_vec3 normal = upk_placed_normal(placed, (upk_vec3){0, 1, 0});
        contact->point = upk_step(centre, normal,
                                  -upk_dot(upk_sub(centre, placed->columns[3]), normal) /
                                      upk_dot(normal, normal));
    } else {
        contact->point = upk_nearest_on_solid(placed, centre);
    }
}

/* Whether it has area if it should, and shows its front if it must. */
static bool can_be_touched(const upk_placed *placed, uint32_t primitive, upk_vec3 along)
{
    const upk_geometry_desc *desc = &placed->shape->desc;
    upk_vec3 normal = upk_placed_normal(placed, (upk_vec3){0, 1, 0});
    if (desc->type != UPK_GEOMETRY_TRIANGLES && desc->type != UPK_GEOMETRY_PLANE)
        return true;
    if (desc->type == UPK_GEOMETRY_PLANE ? upk_length(normal) == 0
                                         : !upk_triangle_normal(placed, primitive, &normal))
        return false;
    return !desc->cull_back_faces ||
           upk_dot(normal, along) * (upk_placed_mirrors(placed) ? -1 : 1) <= 0;
}

bool upk_meet_ball(const upk_placed *placed, const upk_probe *probe, double radius,
                   uint32_t primitive, upk_contact *contact)
{
    if (placed->shape->desc.type == UPK_GEOMETRY_CUSTOM)
        return upk_meet_solid(placed, probe, radius, contact);
    if (!can_be_touched(placed, primitive, probe->line.along))
        return false;
    upk_vec3 corners[3] = {0};
    if (placed->shape->corners)
        upk_placed_corners(placed, primitive, corners);

    *contact = (upk_contact){probe->start, primitive};
    for (int step = 0; step < 100 && contact->t <= probe->end; step++) {
        upk_vec3 centre = upk_step(probe->line.from, probe->line.along, contact->t);
        find_nearest(placed, corners, centre, contact);
        contact->normal = upk_sub(centre, contact->point);
        double distance = upk_length(contact->normal), gap = distance - radius;
        if (gap <= 1e-9 * radius + 1e-14 * contact->t)
            return true;
        double closing = -upk_dot(contact->normal, probe->line.along) / distance;
        if (!(closing > 1e-15))
            return false;
        contact->t += gap / closing;
    }
    return false;
}

typedef struct beam_cast {
    const upk_scene *scene;
    const upk_probe *probe;
    double radius;
    upk_nearest nearest;
    upk_placed placed;
} beam_cast;

static bool sweep_primitives(void *context, const uint32_t *items, uint32_t count)
{
    beam_cast *cast = context;
    for (uint32_t i = 0; i < count && !cast->nearest.done; i++) {
        upk_probe probe = *cast->probe;
        upk_contact contact;
        probe.end = cast->nearest.best.depth;
        if (upk_meet_ball(&cast->placed, &probe, cast->radius, items[i], &contact))
            upk_nearest_offer(&cast->nearest, &cast->placed, items[i], contact.t);
    }
    return !cast->nearest.done;
}

/* Whether a box of the instance at hand begins before the ball has stopped. */
static bool box_is_in_reach(void *context, upk_vec3 low, upk_vec3 high)
{
    const beam_cast *cast = context;
    upk_row t = upk_placed_row(&cast->placed, cast->probe->t);
    upk_vec3 first = {t.n.x > 0 ? low.x : high.x, t.n.y > 0 ? low.y : high.y,
                      t.n.z > 0 ? low.z : high.z};
    return upk_row_at(t, first) <= cast->nearest.best.depth + cast->radius;
}

static bool sweep_instances(void *context, const uint32_t *slots, uint32_t count)
{
    beam_cast *cast = context;
    for (uint32_t i = 0; i < count && !cast->nearest.done; i++) {
        if (!upk_scene_admits(cast->scene, cast->nearest.result->query, slots[i]))
            continue;
        upk_place(&cast->placed, cast->scene, slots[i], cast->probe->base);
        upk_probe probe = *cast->probe;
        probe.end = UPK_MIN(cast->nearest.best.depth, 1e300);
        upk_tree_sweep sweep = {.forward = upk_placed_row(&cast->placed, probe.t).n,
                                box_is_in_reach,
                                sweep_primitives,
                                cast};
        upk_probe_planes(&probe, cast->radius, sweep.planes);
        for (int plane = 0; plane < 6; plane++)
            sweep.planes[plane] = upk_placed_row(&cast->placed, sweep.planes[plane]);
        if (cast->placed.shape->corners)
            upk_tree_walk(&cast->placed.shape->tree, &sweep);
        else
            sweep_primitives(cast, &(const uint32_t){0}, 1);
        upk_nearest_next(&cast->nearest);
    }
    return !cast->nearest.done;
}

void upk_cast_beam(const upk_scene *scene, const upk_probe *probe, upk_result *result)
{
    beam_cast cast = {
        scene, probe, result->query->radius, {result, {.depth = probe->end}, probe->end}};
    upk_tree_sweep sweep = {
        .forward = probe->line.along, .visit = sweep_instances, .context = &cast};
    upk_probe_planes(probe, cast.radius, sweep.planes);
    upk_scene_walk(scene, probe->base, &sweep, true, result);
    upk_collect(result, &cast.nearest.best);
}
