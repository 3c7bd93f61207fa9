/* Finds the instances near a query: through a tree while few of them move, and by a vector scan of
 * their balls in a frame when many do, which is cheaper than keeping any tree true. */
#include <underpick/cull.h>

#include "scene/scene.h"

enum {
    MANY_MOVES = 8,   /* more than one in this many is many */
    SCANNED_ADDS = 32 /* a tree is not worth building for so few */
};

#define TREE_SLACK 0.25F

static upk_bounds bounds_of_ball(upk_ball ball)
{
    const float *c = ball.centre, r = ball.radius;
    return (upk_bounds){{c[0] - r, c[1] - r, c[2] - r}, {c[0] + r, c[1] + r, c[2] + r}};
}

static void bound_instances(const void *context, const uint32_t *items, uint32_t count,
                            upk_bounds *bounds)
{
    const upk_scene *scene = context;
    for (uint32_t i = 0; i < count; i++)
        bounds[i] = bounds_of_ball(scene->balls.at[items[i]]);
}

static bool moved_many(const upk_scene *scene, size_t count)
{
    return count > scene->tree.items.count / MANY_MOVES;
}

bool upk_scene_expect_moves(upk_scene *scene, size_t count)
{
    scene->stale |= moved_many(scene, scene->moves_since_commit + count);
    if (scene->stale)
        scene->moves_since_commit += count;
    return scene->stale;
}

void upk_scene_note_move(upk_scene *scene, uint32_t slot)
{
    size_t indexed = scene->tree.items.count;
    if (slot >= indexed || scene->balls.at[slot].radius < 0 || upk_scene_expect_moves(scene, 1))
        return;
    upk_tree_stretch(&scene->tree, scene->places.at + indexed, scene->places.at[slot],
                     bounds_of_ball(scene->balls.at[slot]), TREE_SLACK);
    scene->moves_since_commit++;
    scene->moves_since_fit++;
}

static void update_refitted(upk_scene *scene)
{
    for (uint32_t slot = 0; slot < scene->instances.count; slot++) {
        if (scene->generations.at[slot] % 2 &&
            scene->shapes.at[scene->instances.at[slot].geometry].refitted) {
            upk_scene_update_reach(scene, slot);
            upk_scene_note_move(scene, slot);
        }
    }
    for (size_t i = 0; i < scene->shapes.count; i++)
        scene->shapes.at[i].refitted = false;
    scene->refitted = false;
}

static upk_status build_index(upk_scene *scene, const upk_tree_source *source)
{
    uint32_t count = (uint32_t)scene->balls.count;
    upk_bounds around = UPK_NO_BOUNDS;
    for (uint32_t slot = 0; slot < count; slot++) {
        upk_bounds bounds = bounds_of_ball(scene->balls.at[slot]);
        upk_bounds_add(&around, &bounds);
    }
    upk_tree tree = {0};
    upk_status status = upk_tree_build(&tree, &scene->allocator, source, count, around);
    if (status || !UPK_RESERVE(&scene->allocator, scene->places, count + tree.nodes.count)) {
        upk_tree_free(&tree, &scene->allocator);
        return UPK_NO_MEMORY;
    }
    upk_tree_free(&scene->tree, &scene->allocator);
    scene->tree = tree;
    scene->places.count = count + tree.nodes.count;
    if (count)
        upk_tree_list_places(&tree, scene->places.at, scene->places.at + count);
    scene->adds_since_build = 0;
    return UPK_OK;
}

static upk_status commit_scene(upk_scene *scene, bool sort)
{
    if (scene->refitted)
        update_refitted(scene);
    upk_tree_source source = {bound_instances, scene, TREE_SLACK};
    size_t indexed = scene->tree.items.count;
    sort |= scene->adds_since_build > SCANNED_ADDS + indexed / 4;
    /* Stretching only ever loosens the boxes, so they are fitted again once all could have moved.
     */
    bool fit = (scene->stale || scene->moves_since_fit > 2 * indexed) &&
               !moved_many(scene, scene->moves_since_commit);

    if (sort && build_index(scene, &source))
        return UPK_NO_MEMORY;
    if (fit && !sort)
        upk_tree_refit(&scene->tree, &source);
    if (fit || sort) {
        scene->stale = false;
        scene->moves_since_fit = 0;
    }
    scene->moves_since_commit = 0;
    scene->committed = true;
    return UPK_OK;
}

upk_status upk_scene_commit(upk_scene *scene)
{
    return scene ? commit_scene(scene, false) : UPK_NULL_ARGUMENT;
}

upk_status upk_scene_index(upk_scene *scene)
{
    return scene ? commit_scene(scene, true) : UPK_NULL_ARGUMENT;
}

/* Widened by what rounding to floats may take. The balls are widened for the rest. */
static upk_frustum frustum_of_planes(const upk_row planes[6])
{
    upk_frustum frustum = {0};
    for (int i = 0; i < 6; i++) {
        double length = upk_length(planes[i].n);
        if (!(length > 1e-30 * fabs(planes[i].d)))
            continue;
        upk_row unit = upk_row_mix(planes[i], 1 / length, planes[i], 0);
        const double values[4] = {unit.n.x, unit.n.y, unit.n.z, unit.d + 0x1p-21 * fabs(unit.d)};
        for (int j = 0; j < 4; j++)
            frustum.planes[i][j] = (float)values[j];
    }
    return frustum;
}

static bool scan_instances(const upk_scene *scene, const upk_tree_sweep *sweep, upk_result *result)
{
    uint32_t first = upk_scene_indexed(scene), count = (uint32_t)scene->balls.count - first;
    uint32_t *kept =
        count ? upk_result_scratch(result, UPK_SCRATCH_NEARBY, count, sizeof *kept) : NULL;
    if (!kept)
        return true;
    upk_frustum frustum = frustum_of_planes(sweep->planes);
    count = (uint32_t)upk_cull_spheres(&frustum, scene->balls.at[first].centre, count, 0, kept);
    for (uint32_t i = 0; i < count; i++)
        kept[i] += first;
    return !count || sweep->visit(sweep->context, kept, count);
}

bool upk_scene_walk(const upk_scene *scene, upk_vec3 base, const upk_tree_sweep *sweep,
                    bool use_tree, upk_result *result)
{
    upk_tree_sweep world = *sweep;
    for (int i = 0; i < 6; i++)
        world.planes[i].d -= upk_dot(world.planes[i].n, base);
    return (!use_tree || scene->stale || upk_tree_walk(&scene->tree, &world)) &&
           scan_instances(scene, &world, result) &&
           (!scene->planes.count ||
            sweep->visit(sweep->context, scene->planes.at, (uint32_t)scene->planes.count));
}
