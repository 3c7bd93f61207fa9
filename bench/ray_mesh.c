/* One large mesh: its build, its memory, a ray and a lasso, all in one configuration of ours. */
#include "bench/meshes.h"

#include <math.h>

#define MODEL "/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"

enum {
    MILLION = 1000000,
    RAYS = 100000,
    RUNS = 7
};

static upk_view view;
static upk_result *result;

/* Near enough for the ball to fill the screen, so that nearly every ray has to find a triangle. */
static void set_up(void)
{
    view = camera_view((upk_vec3){0.7, 0.5, 1.2}, 45);
    require_ok(upk_result_create(NULL, &result));
}

static upk_scene *build_ours(const mesh *it, upk_allocator allocator)
{
    upk_scene *scene;
    require_ok(upk_scene_create(&(upk_scene_desc){.allocator = allocator}, &scene));
    require_ok(
        upk_scene_add_instances(scene, &(upk_instance_desc){mesh_add(scene, it), 1}, 1, NULL));
    require_ok(upk_scene_commit(scene));
    return scene;
}

static uint32_t pick_ours(const upk_scene *scene, upk_vec2 at)
{
    require_ok(upk_scene_pick(scene, &view, &(upk_query){.at = at}, result));
    const upk_hit *hit = upk_result_hit(result, 0);
    return hit ? hit->primitive : UPK_NO_PRIMITIVE;
}

static uint32_t pick_peer(RTCScene scene, upk_vec2 at)
{
    struct RTCRayHit cast = peer_pick(scene, at);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? UPK_NO_PRIMITIVE : cast.hit.primID;
}

static upk_vec2 random_pixel(uint64_t *seed)
{
    return (upk_vec2){random_below(seed, 1920) + 0.5, random_below(seed, 1080) + 0.5};
}

/* Embree works in floats, so a few rays at edges find the neighbouring triangle. */
static void require_agreement(const upk_scene *ours, RTCScene peer)
{
    uint64_t seed = 99;
    int differing = 0;
    for (int i = 0; i < 10000; i++) {
        upk_vec2 at = random_pixel(&seed);
        differing += pick_ours(ours, at) != pick_peer(peer, at);
    }
    require(differing < 20, "the hits differ from Embree's");
}

static figures compare_first_picks(mesh it, size_t runs)
{
    set_up();
    RTCDevice device = peer_device(NULL);
    double ours[RUNS], peer[RUNS];
    for (size_t run = 0; run < runs; run++) {
        double start = clock_seconds();
        upk_scene *scene = build_ours(&it, (upk_allocator){0});
        pick_ours(scene, (upk_vec2){960.5, 540.5});
        double middle = clock_seconds();
        RTCScene other = peer_mesh(device, &it, RTC_BUILD_QUALITY_LOW);
        pick_peer(other, (upk_vec2){960.5, 540.5});
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
        require_agreement(scene, other);
        upk_scene_destroy(scene);
        rtcReleaseScene(other);
    }
    return (figures){1e3 * percentile(ours, runs, 0.5), 1e3 * percentile(peer, runs, 0.5), "ms"};
}

static figures compare_bytes(mesh it, bool peak)
{
    set_up();
    meter ours = {0}, peer = {0};
    require_agreement(build_ours(&it, meter_allocator(&ours)),
                      peer_compact_mesh(peer_device(&peer), &it));
    return (figures){(double)(peak ? ours.peak : ours.bytes) / it.triangle_count,
                     (double)(peak ? peer.peak : peer.bytes) / it.triangle_count, "B/tri"};
}

static figures compare_rays(mesh it)
{
    set_up();
    upk_scene *scene = build_ours(&it, (upk_allocator){0});
    RTCScene other = peer_mesh(peer_device(NULL), &it, RTC_BUILD_QUALITY_MEDIUM);
    require_agreement(scene, other);
    double times[2][RUNS];
    for (int run = 0; run < 2 * RUNS; run++) {
        uint64_t seed = (uint64_t)run / 2;
        double start = clock_seconds();
        for (int i = 0; i < RAYS; i++)
            (void)(run % 2 ? pick_peer(other, random_pixel(&seed))
                           : pick_ours(scene, random_pixel(&seed)));
        times[run % 2][run / 2] = (clock_seconds() - start) / RAYS;
    }
    return (figures){1e9 * percentile(times[0], RUNS, 0.5), 1e9 * percentile(times[1], RUNS, 0.5),
                     "ns"};
}

figures bench_first_pick(void)
{
    return compare_first_picks(mesh_ball(MILLION), RUNS);
}

figures bench_first_pick_10m(void)
{
    return compare_first_picks(mesh_ball(10 * MILLION), 3);
}

figures bench_first_pick_shuffled(void)
{
    mesh it = mesh_ball(MILLION);
    mesh_shuffle(&it);
    return compare_first_picks(it, RUNS);
}

figures bench_first_pick_model(void)
{
    return compare_first_picks(mesh_load(MODEL), RUNS);
}

figures bench_mesh_bytes(void)
{
    return compare_bytes(mesh_ball(MILLION), false);
}

figures bench_mesh_bytes_model(void)
{
    return compare_bytes(mesh_load(MODEL), false);
}

figures bench_mesh_peak(void)
{
    return compare_bytes(mesh_ball(MILLION), true);
}

figures bench_mesh_peak_10m(void)
{
    return compare_bytes(mesh_ball(10 * MILLION), true);
}

figures bench_ray(void)
{
    return compare_rays(mesh_ball(MILLION));
}

/* Each side is given the same rays in its own form, and leaves a hit for each. */
static figures compare_many_rays(mesh it, struct RTCRayHit (*make_ray)(uint64_t *seed))
{
    set_up();
    upk_scene *scene = build_ours(&it, (upk_allocator){0});
    RTCScene other = peer_mesh(peer_device(NULL), &it, RTC_BUILD_QUALITY_MEDIUM);
    upk_ray *rays = must_allocate(RAYS, sizeof *rays);
    upk_hit *hits = must_allocate(RAYS, sizeof *hits);
    struct RTCRayHit *casts = must_allocate(RAYS, sizeof *casts);

    double ours[RUNS], peer[RUNS];
    uint64_t seed = 1;
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < RAYS; i++) {
            casts[i] = make_ray(&seed);
            struct RTCRay ray = casts[i].ray;
            rays[i] =
                (upk_ray){{ray.org_x, ray.org_y, ray.org_z}, {ray.dir_x, ray.dir_y, ray.dir_z}};
        }
        double start = clock_seconds();
        require_ok(upk_scene_cast(scene, NULL, rays, RAYS, hits, result));
        double middle = clock_seconds();
        for (int i = 0; i < RAYS; i++)
            peer_cast(other, &casts[i]);
        peer[run] = (clock_seconds() - middle) / RAYS;
        ours[run] = (middle - start) / RAYS;

        int differing = 0;
        for (int i = 0; i < RAYS; i++)
            differing += casts[i].hit.geomID == RTC_INVALID_GEOMETRY_ID
                             ? hits[i].id != UPK_NONE
                             : !hits[i].id || hits[i].primitive != casts[i].hit.primID;
        require(differing < RAYS / 500, "the hits differ from Embree's");
    }
    return (figures){1e9 * percentile(ours, RUNS, 0.5), 1e9 * percentile(peer, RUNS, 0.5), "ns"};
}

static struct RTCRayHit ray_from_eye(uint64_t *seed)
{
    return peer_ray(random_pixel(seed));
}

/* From anywhere within the ball, in any direction. */
static struct RTCRayHit scattered_ray(uint64_t *seed)
{
    struct RTCRayHit cast = ray_from_eye(seed);
    float *const numbers[] = {&cast.ray.org_x, &cast.ray.org_y, &cast.ray.org_z,
                              &cast.ray.dir_x, &cast.ray.dir_y, &cast.ray.dir_z};
    for (int i = 0; i < 6; i++)
        *numbers[i] = random_between(seed, -0.5F, 0.5F);
    return cast;
}

figures bench_ray_many(void)
{
    return compare_many_rays(mesh_ball(MILLION), ray_from_eye);
}

figures bench_ray_many_model(void)
{
    return compare_many_rays(mesh_load(MODEL), ray_from_eye);
}

figures bench_ray_many_scattered(void)
{
    return compare_many_rays(mesh_ball(MILLION), scattered_ray);
}

figures bench_ray_10m(void)
{
    return compare_rays(mesh_ball(10 * MILLION));
}

figures bench_ray_shuffled(void)
{
    mesh it = mesh_ball(MILLION);
    mesh_shuffle(&it);
    return compare_rays(it);
}

figures bench_ray_model(void)
{
    return compare_rays(mesh_load(MODEL));
}
