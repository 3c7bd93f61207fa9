/* Large meshes that are new or changing, and terrain. */
#include "bench/meshes.h"

#include <math.h>

enum {
    MILLION = 1000000,
    RUNS = 9,
    RAYS = 100000,
    MOST_SLICES = 20000
};

static upk_view view;
static upk_result *result;

static upk_scene *scene_of(const upk_geometry_desc *desc, upk_allocator allocator,
                           upk_geometry *geometry)
{
    upk_scene *scene;
    require_ok(upk_scene_create(&(upk_scene_desc){.allocator = allocator}, &scene));
    require_ok(upk_scene_add_geometry(scene, desc, geometry));
    require_ok(upk_scene_add_instances(scene, &(upk_instance_desc){*geometry, 1}, 1, NULL));
    require_ok(upk_scene_commit(scene));
    return scene;
}

static upk_scene *scene_with_no_tree(const mesh *it, upk_geometry *geometry)
{
    upk_geometry_desc desc = mesh_desc(it);
    desc.no_tree = true;
    return scene_of(&desc, (upk_allocator){0}, geometry);
}

/* Distances are compared, since a ray at an edge may find either triangle. 0 is a miss. */
static double pick_ours(const upk_scene *scene, upk_vec2 at)
{
    require_ok(upk_scene_pick(scene, &view, &(upk_query){.at = at}, result));
    const upk_hit *hit = upk_result_hit(result, 0);
    return hit ? hit->distance : 0;
}

static double pick_peer(RTCScene scene, upk_vec2 at)
{
    struct RTCRayHit cast = peer_pick(scene, at);
    struct RTCRay ray = cast.ray;
    float length = sqrtf(ray.dir_x * ray.dir_x + ray.dir_y * ray.dir_y + ray.dir_z * ray.dir_z);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : ray.tfar * length;
}

static bool agree(double ours, double peer)
{
    return fabs(ours - peer) <= 1e-3 * peer;
}

static upk_vec2 random_pixel(uint64_t *seed)
{
    return (upk_vec2){random_below(seed, 1920) + 0.5, random_below(seed, 1080) + 0.5};
}

static mesh set_up_ball(uint32_t triangles)
{
    view = camera_view((upk_vec3){0.7, 0.5, 1.2}, 45);
    require_ok(upk_result_create(NULL, &result));
    return mesh_ball(triangles);
}

static figures medians(double *ours, double *peer, size_t runs, double scale, const char *unit)
{
    return (figures){scale * percentile(ours, runs, 0.5), scale * percentile(peer, runs, 0.5),
                     unit};
}

/* A mesh with no tree */

static figures compare_at_once(uint32_t triangles, size_t runs)
{
    mesh it = set_up_ball(triangles);
    RTCDevice device = peer_device(NULL);
    double ours[RUNS], peer[RUNS];
    uint64_t seed = 1;
    for (size_t run = 0; run < runs; run++) {
        upk_vec2 at = random_pixel(&seed);
        upk_geometry geometry;
        double start = clock_seconds();
        upk_scene *scene = scene_with_no_tree(&it, &geometry);
        double found = pick_ours(scene, at), middle = clock_seconds();
        RTCScene other = peer_mesh(device, &it, RTC_BUILD_QUALITY_LOW);
        require(agree(found, pick_peer(other, at)), "the hit differs from Embree's");
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
        upk_scene_destroy(scene);
        rtcReleaseScene(other);
    }
    return medians(ours, peer, runs, 1e3, "ms");
}

/* The application's own work, which neither side is timed for. */
static void ripple(mesh *it, size_t frame)
{
    for (uint32_t i = 0; i < it->vertex_count; i++) {
        float *at = it->positions[i], swell = 1 + 0.003F * sinf(9 * at[1] + (float)frame);
        for (int axis = 0; axis < 3; axis++)
            at[axis] *= swell;
    }
}

static figures compare_deforming(uint32_t triangles, size_t runs)
{
    mesh it = set_up_ball(triangles);
    upk_geometry geometry;
    upk_scene *scene = scene_with_no_tree(&it, &geometry);
    RTCScene other = peer_deforming_mesh(peer_device(NULL), &it);
    double ours[RUNS], peer[RUNS];
    uint64_t seed = 1;
    for (size_t run = 0; run < runs; run++) {
        upk_vec2 at = random_pixel(&seed);
        ripple(&it, run);
        double start = clock_seconds();
        require_ok(upk_scene_refit(scene, geometry, NULL));
        require_ok(upk_scene_commit(scene));
        double found = pick_ours(scene, at), middle = clock_seconds();
        peer_refit(other);
        require(agree(found, pick_peer(other, at)), "the hit differs from Embree's");
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
    }
    return medians(ours, peer, runs, 1e3, "ms");
}

/* The longest slice, beside the same tree built in one call. Of the builds, the median is taken. */
static figures compare_slices(uint32_t triangles, size_t runs)
{
    mesh it = set_up_ball(triangles);
    double longest[RUNS] = {0}, whole[RUNS];
    for (size_t run = 0; run < runs; run++) {
        upk_geometry geometry;
        upk_scene *scene = scene_with_no_tree(&it, &geometry);
        upk_status status = UPK_NOT_YET;
        for (int slice = 0; slice < MOST_SLICES && status == UPK_NOT_YET; slice++) {
            double start = clock_seconds();
            status = upk_scene_build(scene, geometry);
            longest[run] = fmax(longest[run], clock_seconds() - start);
        }
        require_ok(status);
        double start = clock_seconds();
        mesh_add(scene, &it);
        whole[run] = clock_seconds() - start;
        upk_scene_destroy(scene);
    }
    return medians(longest, whole, runs, 1e3, "ms");
}

figures bench_first_pick_at_once(void)
{
    return compare_at_once(MILLION, RUNS);
}

figures bench_first_pick_at_once_10m(void)
{
    return compare_at_once(10 * MILLION, 3);
}

figures bench_deform(void)
{
    return compare_deforming(MILLION, RUNS);
}

figures bench_deform_10m(void)
{
    return compare_deforming(10 * MILLION, 3);
}

figures bench_slice_longest(void)
{
    return compare_slices(MILLION, 5);
}

figures bench_slice_longest_10m(void)
{
    return compare_slices(10 * MILLION, 1);
}

/* Terrain */

typedef struct terrain {
    float *heights;
    mesh triangles; /* the same land, for Embree */
    upk_scene *scene;
    upk_geometry geometry;
    meter memory;
} terrain;

/* Hills, in six octaves. */
static float height_at(float x, float z)
{
    float height = 0;
    for (int octave = 0; octave < 6; octave++) {
        float pace = 0.006F * powf(2.3F, (float)octave), turn = 1.1F * (float)octave;
        float u = x * cosf(turn) + z * sinf(turn), v = z * cosf(turn) - x * sinf(turn);
        height += 0.35F / pace * sinf(pace * u + turn) * sinf(pace * v);
    }
    return height;
}

/* Seen from above one corner, so that the land fills the screen and the far rays graze it. */
static void make_terrain(terrain *it, uint32_t side)
{
    it->heights = must_allocate((size_t)side * side, sizeof(float));
    it->triangles = mesh_allocate((size_t)side * side, (size_t)2 * (side - 1) * (side - 1));
    mesh *land = &it->triangles;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            uint32_t here = land->vertex_count++;
            land->positions[here][0] = (float)column;
            land->positions[here][1] = it->heights[here] = height_at((float)column, (float)row);
            land->positions[here][2] = (float)row;
            if (row + 1 == side || column + 1 == side)
                continue;
            const uint32_t cell[2][3] = {{here, here + side, here + 1},
                                         {here + 1, here + side, here + side + 1}};
            for (int i = 0; i < 6; i++)
                land->triangles[land->triangle_count + (uint32_t)i / 3][i % 3] = cell[i / 3][i % 3];
            land->triangle_count += 2;
        }
    }
    upk_heightfield field = {it->heights, .columns = (int)side, .rows = (int)side};
    it->scene = scene_of(&(upk_geometry_desc){UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field},
                         meter_allocator(&it->memory), &it->geometry);
    double size = side;
    view = camera_view_at((upk_vec3){0}, (upk_vec3){0.15 * size, 0.2 * size, 0.15 * size},
                          (upk_vec3){0.4 * size, 0, 0.4 * size}, 35, 1, 2 * (float)side);
    require_ok(upk_result_create(NULL, &result));
}

static figures compare_terrain(uint32_t side)
{
    static terrain it;
    make_terrain(&it, side);
    require(it.memory.bytes < (size_t)side * side, "it takes a byte a cell or more");
    RTCScene other = peer_mesh(peer_device(NULL), &it.triangles, RTC_BUILD_QUALITY_MEDIUM);
    uint64_t seed = 99;
    int differing = 0, hits = 0;
    for (int i = 0; i < 10000; i++) {
        upk_vec2 at = random_pixel(&seed);
        double found = pick_ours(it.scene, at);
        differing += !agree(found, pick_peer(other, at));
        hits += found > 0;
    }
    require(differing < 20 && hits > 9000, "the hits differ from Embree's, or are few");

    double times[2][RUNS];
    for (int run = 0; run < 2 * RUNS; run++) {
        seed = (uint64_t)run / 2;
        double start = clock_seconds();
        for (int i = 0; i < RAYS; i++)
            (void)(run % 2 ? pick_peer(other, random_pixel(&seed))
                           : pick_ours(it.scene, random_pixel(&seed)));
        times[run % 2][run / 2] = (clock_seconds() - start) / RAYS;
    }
    return medians(times[0], times[1], RUNS, 1e9, "ns");
}

figures bench_terrain(void)
{
    return compare_terrain(2049);
}

figures bench_terrain_10x(void)
{
    return compare_terrain(6481);
}

/* A patch of 32 by 32 is raised and then picked, beside Embree's refit of all the land. */
figures bench_terrain_edit(void)
{
    enum {
        SIDE = 2049,
        PATCH = 32
    };
    static terrain it;
    make_terrain(&it, SIDE);
    RTCScene other = peer_deforming_mesh(peer_device(NULL), &it.triangles);
    double ours[RUNS], peer[RUNS];
    uint64_t seed = 1;
    for (int run = 0; run < RUNS; run++) {
        upk_vec2 at = random_pixel(&seed);
        require(pick_ours(it.scene, at) > 0, "the pointer is not on the land");
        upk_vec3 under = upk_result_hit(result, 0)->position;
        upk_irect patch = {(int)fmin(fmax(under.x - PATCH / 2.0, 0), SIDE - PATCH),
                           (int)fmin(fmax(under.z - PATCH / 2.0, 0), SIDE - PATCH), PATCH, PATCH};
        for (int i = 0; i < PATCH * PATCH; i++) {
            int vertex = (patch.y + i / PATCH) * SIDE + patch.x + i % PATCH;
            it.triangles.positions[vertex][1] = it.heights[vertex] += 10;
        }
        double start = clock_seconds();
        require_ok(upk_scene_refit_region(it.scene, it.geometry, patch));
        require_ok(upk_scene_commit(it.scene));
        double found = pick_ours(it.scene, at), middle = clock_seconds();
        peer_refit(other);
        require(agree(found, pick_peer(other, at)), "the hit differs from Embree's");
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
    }
    return medians(ours, peer, RUNS, 1e6, "us");
}
