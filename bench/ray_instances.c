/* Many instances of a small mesh: moving them, and finding those that a lasso shows. */
#include "bench/meshes.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    FRAMES = 3,       /* of Embree's */
    OUR_FRAMES = 400, /* enough to take in the refits that few moves come to need */
    LASSO_RUNS = 5
};

typedef struct crowd {
    size_t count;
    upk_vec3 *positions;
    mat4 *turns;
    upk_instance *handles;
    RTCGeometry *peers;
    upk_scene *scene;
    RTCScene peer;
    upk_result *result;
    upk_view view;
} crowd;

static meter our_memory;

static void peer_transform(const crowd *it, size_t index, mat4 transform)
{
    upk_vec3 at = it->positions[index];
    glm_mat4_ucopy(it->turns[index], transform);
    glm_vec3_copy((vec3){(float)at.x, (float)at.y, (float)at.z}, transform[3]);
}

#if RTC_VERSION >= 40300
/* One array of instances, which is Embree's quickest way where it has them. */
static void add_peers(crowd *it, RTCDevice device, RTCScene model)
{
    it->peers[0] = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE_ARRAY);
    rtcSetGeometryInstancedScene(it->peers[0], model);
    rtcSetNewGeometryBuffer(it->peers[0], RTC_BUFFER_TYPE_TRANSFORM, 0,
                            RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, sizeof(mat4), it->count);
    rtcAttachGeometry(it->peer, it->peers[0]);
}

static void place_peers(const crowd *it, size_t first, size_t count)
{
    mat4 *transforms = rtcGetGeometryBufferData(it->peers[0], RTC_BUFFER_TYPE_TRANSFORM, 0);
    for (size_t i = first; i < first + count; i++)
        peer_transform(it, i, transforms[i]);
    rtcUpdateGeometryBuffer(it->peers[0], RTC_BUFFER_TYPE_TRANSFORM, 0);
    rtcCommitGeometry(it->peers[0]);
    rtcCommitScene(it->peer);
}

static upk_id pick_peer(const crowd *it, upk_vec2 at)
{
    struct RTCRayHit cast = peer_pick(it->peer, at);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? UPK_NONE : cast.hit.instPrimID[0] + 1U;
}
#else
static void add_peers(crowd *it, RTCDevice device, RTCScene model)
{
    for (size_t i = 0; i < it->count; i++) {
        it->peers[i] = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(it->peers[i], model);
        rtcAttachGeometry(it->peer, it->peers[i]);
    }
}

static void place_peers(const crowd *it, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++) {
        mat4 transform;
        peer_transform(it, i, transform);
        rtcSetGeometryTransform(it->peers[i], 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, transform);
        rtcCommitGeometry(it->peers[i]);
    }
    rtcCommitScene(it->peer);
}

static upk_id pick_peer(const crowd *it, upk_vec2 at)
{
    return peer_pick(it->peer, at).hit.instID[0] + 1U;
}
#endif

/* Balls of radius 1 on a square field, `spacing` apart on average. */
static crowd make_crowd(size_t count, uint32_t triangles, float spacing)
{
    static mesh ball;
    ball = mesh_ball(triangles);
    crowd it = {count, must_allocate(count, sizeof(upk_vec3)), must_allocate(count, sizeof(mat4)),
                must_allocate(count, sizeof(upk_instance)),
                must_allocate(count, sizeof(RTCGeometry))};
    float half = spacing * sqrtf((float)count) / 2;
    it.view = camera_view((upk_vec3){0, half + 2, half + 2}, 35);
    require_ok(upk_result_create(NULL, &it.result));
    upk_allocator allocator = meter_allocator(&our_memory);
    require_ok(upk_scene_create(&(upk_scene_desc){.allocator = allocator}, &it.scene));
    upk_geometry geometry = mesh_add(it.scene, &ball);
    RTCDevice device = peer_device(NULL);
    RTCScene model = peer_mesh(device, &ball, RTC_BUILD_QUALITY_MEDIUM);
    it.peer = rtcNewScene(device);

    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        mat4 turn;
        glm_rotate_make(turn, random_between(&seed, 0, 6), GLM_YUP);
        glm_mat4_ucopy(turn, it.turns[i]);
        it.positions[i] =
            (upk_vec3){random_between(&seed, -half, half), random_between(&seed, 0, 2),
                       random_between(&seed, -half, half)};
        require_ok(upk_scene_add_instances(
            it.scene, &(upk_instance_desc){geometry, i + 1, 0, turn[0], it.positions[i]}, 1,
            &it.handles[i]));
    }
    require_ok(upk_scene_commit(it.scene));
    add_peers(&it, device, model);
    place_peers(&it, 0, count);
    return it;
}

static upk_id pick_ours(const crowd *it, upk_vec2 at)
{
    require_ok(upk_scene_pick(it->scene, &it->view, &(upk_query){.at = at}, it->result));
    return upk_result_count(it->result) ? upk_result_hit(it->result, 0)->id : UPK_NONE;
}

static upk_vec2 pointer_at(int frame)
{
    return (upk_vec2){500.5 + frame * 37 % 900, 300.5 + frame * 53 % 500};
}

/* The game's own work, which neither side is timed for: each steps a fifth of its size. */
static size_t step_some(crowd *it, size_t moved, uint64_t *seed)
{
    size_t first = (size_t)random_below(seed, (int)(it->count / moved)) * moved;
    for (size_t i = first; i < first + moved; i++) {
        it->positions[i].x += random_between(seed, -0.4F, 0.4F);
        it->positions[i].z += random_between(seed, -0.4F, 0.4F);
    }
    return first;
}

/* The quickest of its four settings: static or dynamic, and low or medium quality. */
static double time_peer_moves(crowd *it, size_t moved, uint64_t *seed)
{
    double best = INFINITY, times[FRAMES];
    for (int setting = 0; setting < 4; setting++) {
        rtcSetSceneFlags(it->peer, setting & 1 ? RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_NONE);
        rtcSetSceneBuildQuality(it->peer,
                                setting & 2 ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM);
        for (int frame = 0; frame < FRAMES; frame++) {
            size_t first = step_some(it, moved, seed);
            double start = clock_seconds();
            place_peers(it, first, moved);
            pick_peer(it, pointer_at(frame));
            times[frame] = clock_seconds() - start;
        }
        best = fmin(best, percentile(times, FRAMES, 0.5));
    }
    return best;
}

/* Which move is by handle; where they stand is random. Ours is a mean, so that no refit hides. */
static figures compare_moves(size_t count, size_t moved, bool turning)
{
    crowd it = make_crowd(count, 200, 4);
    uint64_t seed = 2;
    double ours = 0;
    int frames = count > 100000 ? OUR_FRAMES / 10 : OUR_FRAMES;
    for (int frame = 0; frame < frames; frame++) {
        size_t first = step_some(&it, moved, &seed);
        double start = clock_seconds();
        require_ok(upk_scene_move_instances(
            it.scene, &(upk_move){it.handles + first, moved, it.positions + first,
                                  turning ? it.turns[first][0] : NULL}));
        require_ok(upk_scene_commit(it.scene));
        pick_ours(&it, pointer_at(frame));
        ours += (clock_seconds() - start) / frames;
    }

    place_peers(&it, 0, count);
    int differing = 0;
    for (int i = 0; i < 500; i++)
        differing += pick_ours(&it, pointer_at(i)) != pick_peer(&it, pointer_at(i));
    require(differing < 3, "the hits differ from Embree's");

    return (figures){1e6 * ours, 1e6 * time_peer_moves(&it, moved, &seed), "us"};
}

figures bench_instances_all_move(void)
{
    return compare_moves(100000, 100000, false);
}

figures bench_instances_all_turn(void)
{
    return compare_moves(100000, 100000, true);
}

figures bench_instances_few_move(void)
{
    return compare_moves(100000, 1000, false);
}

figures bench_instances_all_move_1m(void)
{
    return compare_moves(1000000, 1000000, false);
}

figures bench_instances_few_move_1m(void)
{
    return compare_moves(1000000, 10000, false);
}

/* Embree's own count leaves out its geometry objects, so its side is what else the process holds.
 */
figures bench_instances_peak_1m(void)
{
    const size_t count = 1000000;
    crowd it = make_crowd(count, 200, 4);
    require(pick_ours(&it, pointer_at(0)) == pick_peer(&it, pointer_at(0)),
            "the hits differ from Embree's");
    size_t own =
        count * (sizeof(upk_vec3) + sizeof(mat4) + sizeof(upk_instance) + sizeof(RTCGeometry));
    return (figures){(double)our_memory.peak / (double)count,
                     (double)(peak_resident_bytes() - own - our_memory.bytes) / (double)count,
                     "B/inst"};
}

figures bench_ray_overlapping(void)
{
    crowd it = make_crowd(100000, 200, 0.5F);
    static upk_id found[2][20000];
    double times[2];
    for (int side = 0; side < 2; side++) {
        double start = clock_seconds();
        for (int i = 0; i < 20000; i++)
            found[side][i] = (side ? pick_peer : pick_ours)(&it, pointer_at(i));
        times[side] = (clock_seconds() - start) / 20000;
    }
    int differing = 0;
    for (int i = 0; i < 20000; i++)
        differing += found[0][i] != found[1][i];
    require(differing < 40, "the hits differ from Embree's");
    return (figures){1e9 * times[0], 1e9 * times[1], "ns"};
}

/* The diamond that joins the middles of the screen's sides, which is half of it. */
static figures compare_lassos(size_t count, uint32_t triangles, float spacing)
{
    static const upk_vec2 diamond[] = {{960, 0}, {1920, 540}, {960, 1080}, {0, 540}};
    crowd it = make_crowd(count, triangles, spacing);
    bool *seen = must_allocate(count + 1, sizeof *seen);
    double ours[LASSO_RUNS], peer[LASSO_RUNS];
    for (int run = 0; run < LASSO_RUNS; run++) {
        double start = clock_seconds();
        require_ok(upk_scene_pick(
            it.scene, &it.view, &(upk_query){UPK_SHAPE_LASSO, .points = diamond, .point_count = 4},
            it.result));
        double middle = clock_seconds();
        for (int y = 0; y < 1080; y++) {
            int half = (int)lround(960 * (1 - fabs(y + 0.5 - 540) / 540));
            for (int x = 960 - half; x < 960 + half; x++)
                seen[pick_peer(&it, (upk_vec2){x + 0.5, y + 0.5})] = true;
        }
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
    }
    size_t differing = 0;
    for (size_t i = 0; i < upk_result_count(it.result); i++)
        seen[upk_result_hit(it.result, i)->id] ^= true;
    for (size_t id = 1; id <= count; id++)
        differing += seen[id];
    require(upk_result_count(it.result) && differing <= count / 2000,
            "the things seen differ from Embree's");
    return (figures){1e3 * percentile(ours, LASSO_RUNS, 0.5),
                     1e3 * percentile(peer, LASSO_RUNS, 0.5), "ms"};
}

figures bench_lasso_visible(void)
{
    return compare_lassos(100, 10000, 1.5F);
}

figures bench_lasso_visible_10m(void)
{
    return compare_lassos(1000, 10000, 1.5F);
}

figures bench_lasso_overlapping(void)
{
    return compare_lassos(100000, 200, 0.5F);
}
