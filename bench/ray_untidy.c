/* Untidy worlds: uneven sizes, thin things, far things, and a long run of changes. */
#include "bench/meshes.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    RAYS = 50000,
    DISCS = 2000,
    RUNS = 7,
    BUILDING_BOXES = 80000,
    CHURN_INSTANCES = 500000,
    CHURN_FRAMES = 100000
};

/* The same world for both sides. Ids are from 1, and Embree's instances from 0. */
typedef struct world {
    upk_scene *scene;
    upk_result *result;
    upk_view view;
    RTCDevice device;
    RTCScene peer;

    upk_vec3 origin; /* Embree has only floats, so it is given the world about this point */
    upk_geometry cube;
    RTCScene peer_cube;
} world;

typedef struct block {
    vec3 size, at;
} block;

static void append_block(mesh *it, block box)
{
    static const uint32_t faces[12][3] = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6},
                                          {0, 1, 4}, {1, 5, 4}, {2, 6, 3}, {3, 6, 7},
                                          {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
    for (int face = 0; face < 12; face++, it->triangle_count++) {
        for (int corner = 0; corner < 3; corner++, it->vertex_count++) {
            it->triangles[it->triangle_count][corner] = it->vertex_count;
            for (int axis = 0; axis < 3; axis++)
                it->positions[it->vertex_count][axis] =
                    box.at[axis] +
                    box.size[axis] * (faces[face][corner] >> axis & 1 ? 0.5F : -0.5F);
        }
    }
}

static world start_world(upk_vec3 origin)
{
    world it = {.device = peer_device(NULL), .origin = origin};
    require_ok(upk_scene_create(NULL, &it.scene));
    require_ok(upk_result_create(NULL, &it.result));
    return it;
}

static world world_of_mesh(mesh model)
{
    world it = start_world((upk_vec3){0});
    require_ok(upk_scene_add_instances(
        it.scene, &(upk_instance_desc){mesh_add(it.scene, &model), 1}, 1, NULL));
    require_ok(upk_scene_commit(it.scene));
    it.peer = peer_mesh(it.device, &model, RTC_BUILD_QUALITY_MEDIUM);
    return it;
}

static world world_of_cubes(upk_vec3 origin)
{
    world it = start_world(origin);
    mesh cube = mesh_allocate(36, 12);
    append_block(&cube, (block){{1, 1, 1}});
    it.cube = mesh_add(it.scene, &cube);
    it.peer_cube = peer_mesh(it.device, &cube, RTC_BUILD_QUALITY_MEDIUM);
    it.peer = rtcNewScene(it.device);
    return it;
}

static upk_instance add_our_cube(const world *it, uint32_t number, block box)
{
    const float transform[16] = {
        [0] = box.size[0], [5] = box.size[1], [10] = box.size[2], [15] = 1};
    upk_vec3 at = {it->origin.x + box.at[0], it->origin.y + box.at[1], it->origin.z + box.at[2]};
    upk_instance instance;
    require_ok(upk_scene_add_instances(
        it->scene, &(upk_instance_desc){it->cube, number + 1, 0, transform, at}, 1, &instance));
    return instance;
}

static void add_peer_cube(const world *it, uint32_t number, block box)
{
    const float transform[16] = {[0] = box.size[0],
                                 [5] = box.size[1],
                                 [10] = box.size[2],
                                 [12] = box.at[0],
                                 box.at[1],
                                 box.at[2],
                                 1};
    RTCGeometry geometry = rtcNewGeometry(it->device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, it->peer_cube);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, transform);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(it->peer, geometry, number);
}

static void add_cube(const world *it, uint32_t number, block box)
{
    add_our_cube(it, number, box);
    add_peer_cube(it, number, box);
}

static void finish_cubes(world *it, upk_vec3 eye, upk_vec3 target)
{
    require_ok(upk_scene_commit(it->scene));
    rtcCommitScene(it->peer);
    it->view = camera_view_at(it->origin, eye, target, 60, 0.1F, 1e4F);
}

/* Picks */

static upk_id pick_peer(const world *it, upk_vec2 at)
{
    struct RTCRayHit cast = peer_pick(it->peer, at);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? UPK_NONE
           : it->cube                                 ? cast.hit.instID[0] + 1U
                                                      : 1;
}

/* Each side gives a sum of the ids that it finds. */
static uint64_t ask_ours(const world *it, upk_vec2 at, int radius)
{
    require_ok(
        upk_scene_pick(it->scene, &it->view, &(upk_query){.at = at, .radius = radius}, it->result));
    uint64_t sum = 0;
    for (size_t i = 0; i < upk_result_count(it->result); i++)
        sum += upk_result_hit(it->result, i)->id;
    return sum;
}

static uint64_t ask_peer(const world *it, upk_vec2 at, int radius)
{
    upk_id seen[128];
    uint64_t sum = 0;
    size_t count = 0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            if (x * x + y * y > radius * radius)
                continue;
            size_t i = 0;
            for (seen[count] = pick_peer(it, (upk_vec2){at.x + x, at.y + y});
                 seen[i] != seen[count];)
                i++;
            if (i == count)
                sum += seen[count++];
        }
    }
    return sum;
}

static figures compare_picks(world it, int radius)
{
    static uint64_t sums[2][RAYS];
    int count = radius ? DISCS : RAYS, differing = 0, hits = 0;
    double times[2][RUNS];
    for (int run = 0; run < 2 * RUNS; run++) {
        uint64_t seed = (uint64_t)run / 2;
        double start = clock_seconds();
        for (int i = 0; i < count; i++) {
            upk_vec2 at = {radius + random_below(&seed, 1920 - 2 * radius) + 0.5,
                           radius + random_below(&seed, 1080 - 2 * radius) + 0.5};
            sums[run % 2][i] = (run % 2 ? ask_peer : ask_ours)(&it, at, radius);
        }
        times[run % 2][run / 2] = (clock_seconds() - start) / count;
    }
    for (int i = 0; i < count; i++) {
        differing += sums[0][i] != sums[1][i];
        hits += sums[0][i] != 0;
    }
    require(hits > count / 20 && differing < count / 100, "the hits differ from Embree's");
    upk_scene_destroy(it.scene);
    rtcReleaseScene(it.peer);
    return (figures){1e9 * percentile(times[0], RUNS, 0.5), 1e9 * percentile(times[1], RUNS, 0.5),
                     "ns"};
}

/* Worlds */

/* 100 by 60 by 100 metres. The first 600 are slabs, beams, and walls that run its whole length, and
 * the rest are small fittings. */
static block building_block(int number, uint64_t *seed)
{
    static const vec3 whole = {100, 60, 100};
    block box;
    for (int axis = 0; axis < 3; axis++) {
        box.size[axis] = random_between(seed, 0.2F, 1.2F);
        box.at[axis] = random_between(seed, 0, whole[axis]);
    }
    int across = number % 3;
    for (int axis = 0; number < 600 && axis < 3; axis++) {
        bool spans = axis != across && (number < 20 || axis != 1);
        box.size[axis] = spans ? whole[axis] : axis == across ? 0.2F : 3;
        box.at[axis] = spans ? whole[axis] / 2 : box.at[axis];
    }
    if (across == 1 && number >= 60 && number < 600) {
        box.size[2] = 0.3F;
        box.at[2] = random_between(seed, 0, whole[2]);
    }
    return box;
}

static const upk_vec3 building_eye = {110, 50, 120}, building_middle = {50, 30, 50};

static world building_as_one_mesh(void)
{
    mesh model = mesh_allocate((size_t)36 * BUILDING_BOXES, (size_t)12 * BUILDING_BOXES);
    uint64_t seed = 1;
    for (int i = 0; i < BUILDING_BOXES; i++)
        append_block(&model, building_block(i, &seed));
    world it = world_of_mesh(model);
    it.view = camera_view_at(it.origin, building_eye, building_middle, 60, 0.1F, 1e3F);
    return it;
}

figures bench_ray_building(void)
{
    return compare_picks(building_as_one_mesh(), 0);
}

figures bench_radius(void)
{
    return compare_picks(building_as_one_mesh(), 5);
}

figures bench_radius_parts(void)
{
    world it = world_of_cubes((upk_vec3){0});
    uint64_t seed = 1;
    for (int i = 0; i < BUILDING_BOXES; i++)
        add_cube(&it, (uint32_t)i, building_block(i, &seed));
    finish_cubes(&it, building_eye, building_middle);
    return compare_picks(it, 5);
}

static block random_block(uint64_t *seed, float size, float span, float height)
{
    block box = {{size, size, size}};
    for (int axis = 0; axis < 3; axis++)
        box.at[axis] = random_between(seed, 0, axis == 1 ? height : span);
    return box;
}

figures bench_ray_pipes(void)
{
    world it = world_of_cubes((upk_vec3){0});
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 100000; i++) {
        block box = random_block(&seed, 0.1F, 300, 60);
        box.size[i % 3] = 40;
        add_cube(&it, i, box);
    }
    finish_cubes(&it, (upk_vec3){150, 120, 330}, (upk_vec3){150, 30, 150});
    return compare_picks(it, 0);
}

static figures compare_towns(upk_vec3 origin, float size, float span, bool one_far)
{
    world it = world_of_cubes(origin);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 100000; i++)
        add_cube(&it, i, random_block(&seed, size, span, 10));
    if (one_far)
        add_cube(&it, 100000, (block){{1, 1, 1}, {0, 1e8F, 0}});
    finish_cubes(&it, (upk_vec3){span / 2, 15 + span / 10, span * 0.8},
                 (upk_vec3){span / 2, 5, span / 2});
    return compare_picks(it, 0);
}

figures bench_ray_map(void)
{
    return compare_towns((upk_vec3){5e5, 0, 5.4e6}, 0.05F, 30, false);
}

figures bench_ray_far_instance(void)
{
    return compare_towns((upk_vec3){0}, 1, 600, true);
}

/* A ball of 200,000 triangles, and one more in the same mesh. */
static figures compare_ball_with(const float corners[3][3])
{
    mesh ball = mesh_ball(200000),
         model = mesh_allocate(ball.vertex_count + 3, ball.triangle_count + 1);
    memcpy(model.positions, ball.positions, ball.vertex_count * sizeof *ball.positions);
    memcpy(model.triangles, ball.triangles, ball.triangle_count * sizeof *ball.triangles);
    memcpy(model.positions + ball.vertex_count, corners, 3 * sizeof *corners);
    for (uint32_t i = 0; i < 3; i++)
        model.triangles[ball.triangle_count][i] = ball.vertex_count + i;
    model.vertex_count = ball.vertex_count + 3;
    model.triangle_count = ball.triangle_count + 1;
    world it = world_of_mesh(model);
    it.view = camera_view_at(it.origin, (upk_vec3){0, 0.5, 2}, (upk_vec3){0}, 60, 0.01F, 1e6F);
    return compare_picks(it, 0);
}

figures bench_ray_huge_ground(void)
{
    return compare_ball_with(
        (const float[3][3]){{-1e5F, -1, -1e5F}, {1e5F, -1, -1e5F}, {0, -1, 1e5F}});
}

figures bench_ray_stray_vertex(void)
{
    return compare_ball_with(
        (const float[3][3]){{0, 0, -0.9F}, {0.01F, 0, -0.9F}, {1e8F, 3e7F, -1e8F}});
}

/* One instance goes and one comes in each frame. Embree is built afresh over those that are left.
 */
static world churned_world(double *longest_commit)
{
    static upk_instance handles[CHURN_INSTANCES];
    static block boxes[CHURN_INSTANCES];
    world it = world_of_cubes((upk_vec3){0});
    uint64_t seed = 1;
    for (uint32_t i = 0; i < CHURN_INSTANCES; i++)
        handles[i] = add_our_cube(&it, i, boxes[i] = random_block(&seed, 1, 1340, 3));
    require_ok(upk_scene_commit(it.scene));

    /* For the longest commit, all move once, so that the index is also built again. */
    static upk_vec3 positions[CHURN_INSTANCES];
    for (uint32_t i = 0; longest_commit && i < CHURN_INSTANCES; i++)
        positions[i] = (upk_vec3){boxes[i].at[0], boxes[i].at[1], boxes[i].at[2]};
    if (longest_commit)
        require_ok(
            upk_scene_move_instances(it.scene, &(upk_move){handles, CHURN_INSTANCES, positions}));

    for (int frame = 0; frame < CHURN_FRAMES; frame++) {
        uint32_t i = (uint32_t)random_below(&seed, CHURN_INSTANCES);
        require_ok(upk_scene_remove_instances(it.scene, &handles[i], 1));
        handles[i] = add_our_cube(&it, i, boxes[i] = random_block(&seed, 1, 1340, 3));
        double start = clock_seconds();
        require_ok(upk_scene_commit(it.scene));
        if (longest_commit)
            *longest_commit = fmax(*longest_commit, clock_seconds() - start);
    }
    for (uint32_t i = 0; i < CHURN_INSTANCES; i++)
        add_peer_cube(&it, i, boxes[i]);
    return it;
}

static const upk_vec3 churn_eye = {670, 60, 750}, churn_middle = {670, 0, 670};

figures bench_ray_churn(void)
{
    world it = churned_world(NULL);
    finish_cubes(&it, churn_eye, churn_middle);
    return compare_picks(it, 0);
}

figures bench_commit_longest(void)
{
    double longest = 0;
    world it = churned_world(&longest);
    double start = clock_seconds();
    finish_cubes(&it, churn_eye, churn_middle);
    double peer = clock_seconds() - start;
    compare_picks(it, 0);
    return (figures){1e3 * longest, 1e3 * peer, "ms"};
}

figures bench_ray_worst(void)
{
    figures (*const rows[])(void) = {
        bench_ray_model,        bench_ray_building,    bench_ray_pipes,        bench_ray_map,
        bench_ray_far_instance, bench_ray_huge_ground, bench_ray_stray_vertex, bench_ray_churn};
    figures worst = rows[0]();
    for (size_t i = 1; i < sizeof rows / sizeof *rows; i++) {
        figures got = rows[i]();
        worst = got.peer / got.ours < worst.peer / worst.ours ? got : worst;
    }
    return worst;
}
