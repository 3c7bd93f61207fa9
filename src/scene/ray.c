/* Leads a thin ray to the instances that it may meet. */
#include "scene/ray.h"

/* So few instances are tried in turn, which is quicker than setting up a scan. */
enum {
    FEW_SLOTS = 8
};

typedef struct ray_cast {
    const upk_scene *scene;
    const upk_probe *probe;
    upk_nearest nearest;
} ray_cast;

/* No t of the probe within the instance's ball is less. INFINITY if the probe passes the ball. */
static inline double ball_entry(const ray_cast *cast, uint32_t slot)
{
    const upk_probe *probe = cast->probe;
    upk_ball ball = cast->scene->balls.at[slot];
    upk_vec3 centre = upk_sub(upk_widen(ball.centre), probe->base);
    double u = upk_row_at(probe->u, centre), v = upk_row_at(probe->v, centre);
    if (ball.radius < 0) /* a plane, or nothing */
        return -INFINITY;
    if (u * u + v * v > (double)ball.radius * ball.radius)
        return INFINITY;
    double middle = upk_row_at(probe->t, centre);
    return middle - 1e-12 * fabs(middle) - ball.radius / probe->length;
}

static inline bool is_in_reach(const ray_cast *cast, double entry)
{
    return entry < INFINITY && entry <= cast->nearest.best.depth && !cast->nearest.done;
}

static void meet_instance(ray_cast *cast, uint32_t slot)
{
    if (!upk_scene_admits(cast->scene, cast->nearest.result->query, slot))
        return;
    upk_placed placed;
    upk_place(&placed, cast->scene, slot, cast->probe->base);
    upk_contact contact;
    if (placed.shape->corners == 3)
        upk_meet_triangles(&placed, cast->probe, &cast->nearest);
    else if (!placed.shape->corners && upk_meet_solid(&placed, cast->probe, 0, &contact))
        upk_nearest_offer(&cast->nearest, &placed, 0, contact.t);
    upk_nearest_next(&cast->nearest);
}

static bool visit_scanned(void *context, const uint32_t *slots, uint32_t count)
{
    ray_cast *cast = context;
    for (uint32_t i = 0; i < count; i++)
        if (is_in_reach(cast, ball_entry(cast, slots[i])))
            meet_instance(cast, slots[i]);
    return !cast->nearest.done;
}

/* The nearest ball first, since a hit in it may put the others out of reach. */
static double visit_indexed(void *context, const uint32_t *slots, uint64_t which)
{
    ray_cast *cast = context;
    struct {
        double entry;
        uint32_t slot;
    } met[UPK_TREE_BATCH];
    int count = 0;
    for (; which; which &= which - 1) {
        uint32_t slot = slots[upk_lowest_bit(which)];
        double entry = ball_entry(cast, slot);
        if (!is_in_reach(cast, entry))
            continue;
        UPK_PREFETCH(&cast->scene->instances.at[slot]);
        UPK_PREFETCH(&cast->scene->positions.at[slot]);
        int place = count++;
        for (; place && met[place - 1].entry > entry; place--)
            met[place] = met[place - 1];
        met[place].entry = entry;
        met[place].slot = slot;
    }
    for (int i = 0; i < count && is_in_reach(cast, met[i].entry); i++)
        meet_instance(cast, met[i].slot);
    return cast->nearest.done ? -INFINITY : cast->nearest.best.depth * cast->probe->length;
}

upk_vec2 upk_cast_ray(const upk_scene *scene, const upk_probe *probe, upk_ivec2 pixel,
                      upk_result *result)
{
    ray_cast cast = {scene, probe, {result, {.depth = probe->end, .pixel = pixel}, probe->end}};
    uint32_t first = upk_scene_indexed(scene);
    if (first)
        upk_tree_cast(&scene->tree,
                      &(upk_tree_ray){upk_add(probe->base, probe->line.from),
                                      upk_scale(probe->line.along, 1 / probe->length),
                                      probe->start * probe->length, probe->end * probe->length,
                                      visit_indexed, &cast});
    if (scene->balls.count - first > FEW_SLOTS || scene->planes.count) {
        upk_tree_sweep sweep = {.visit = visit_scanned, .context = &cast};
        upk_probe_planes(probe, 0, sweep.planes);
        upk_scene_walk(scene, probe->base, &sweep, false, result);
    } else {
        for (uint32_t slot = first; slot < scene->balls.count; slot++)
            visit_scanned(&cast, &slot, 1);
    }
    upk_collect(result, &cast.nearest.best);
    return cast.nearest.weights;
}
