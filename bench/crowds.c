/* Many things that all change in every frame, and one ray. The peers are the loops over bounding
 * spheres that a game would write. The game's own animation is timed for neither side, and the two
 * take turns to go first. */
#include "bench/meshes.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 101,
    BONES = 40,
    MOST_MET = 4096
};

typedef struct entry {
    float distance;
    uint32_t index;
} entry;

typedef struct field {
    size_t count;
    vec3 *positions;
    float radius;
    mesh model;
    upk_scene *scene;
    upk_geometry geometry;
    upk_result *result;
    upk_view view;

    /* Each gives what is under a pixel, but for `animate`. */
    void (*animate)(struct field *it, int frame);
    upk_id (*ours)(struct field *it, upk_vec2 at);
    /* How far along the ray one thing is met, or infinity. The ray starts from its position. */
    float (*peer_test)(struct field *it, uint32_t index, struct RTCRayHit cast);
} field;

static void scatter(field *it, float spacing)
{
    float half = spacing * sqrtf((float)it->count) / 2;
    it->view = camera_view((upk_vec3){0, half / 2, half + 2}, 25);
    it->positions = must_allocate(it->count, sizeof(vec3));
    uint64_t seed = 1;
    for (size_t i = 0; i < it->count; i++)
        glm_vec3_copy(
            (vec3){random_between(&seed, -half, half), 0, random_between(&seed, -half, half)},
            it->positions[i]);
    require_ok(upk_result_create(NULL, &it->result));
    require_ok(upk_scene_create(NULL, &it->scene));
}

static int nearer_first(const void *a, const void *b)
{
    float first = ((const entry *)a)->distance, second = ((const entry *)b)->distance;
    return (first > second) - (first < second);
}

/* Tests the things whose spheres the ray meets, nearest first, until the rest are behind a hit. */
static upk_id pick_by_loop(field *it, upk_vec2 at)
{
    static entry met[MOST_MET];
    size_t count = 0;
    struct RTCRayHit cast = peer_ray(at);
    vec3 from = {cast.ray.org_x, cast.ray.org_y, cast.ray.org_z},
         along = {cast.ray.dir_x, cast.ray.dir_y, cast.ray.dir_z};
    glm_vec3_normalize(along);
    for (uint32_t i = 0; i < it->count; i++) {
        vec3 to, aside;
        glm_vec3_sub(it->positions[i], from, to);
        glm_vec3_cross(to, along, aside);
        if (glm_vec3_norm2(aside) <= it->radius * it->radius && count < MOST_MET)
            met[count++] = (entry){glm_vec3_dot(to, along) - it->radius, i};
    }
    qsort(met, count, sizeof *met, nearer_first);

    upk_id best = UPK_NONE;
    float nearest = INFINITY;
    for (size_t i = 0; i < count && met[i].distance < nearest; i++) {
        const float *position = it->positions[met[i].index];
        cast.ray = (struct RTCRay){from[0] - position[0],
                                   from[1] - position[1],
                                   from[2] - position[2],
                                   0,
                                   along[0],
                                   along[1],
                                   along[2],
                                   0,
                                   INFINITY,
                                   ~0U};
        float distance = it->peer_test(it, met[i].index, cast);
        if (distance < nearest) {
            nearest = distance;
            best = met[i].index + 1U;
        }
    }
    return best;
}

/* The pixel of some thing that is on screen, so that the ray has something to find. */
static upk_vec2 aim(const field *it, uint64_t *seed)
{
    for (;;) {
        vec4 eye, clip;
        mat4 to_eye, projection;
        memcpy(to_eye, it->view.view_matrix, sizeof to_eye);
        memcpy(projection, it->view.projection, sizeof projection);
        glm_vec4(it->positions[random_below(seed, (int)it->count)], 1, eye);
        glm_mat4_mulv(to_eye, eye, eye);
        glm_mat4_mulv(projection, eye, clip);
        if (fabsf(clip[0]) < 0.99F * clip[3] && fabsf(clip[1]) < 0.99F * clip[3])
            return (upk_vec2){floorf(960 + 960 * clip[0] / clip[3]) + 0.5,
                              floorf(540 - 540 * clip[1] / clip[3]) + 0.5};
    }
}

static figures compare_frames(field *it)
{
    double times[2][FRAMES];
    uint64_t seed = 2;
    int differing = 0, hits = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        it->animate(it, frame);
        upk_vec2 at = aim(it, &seed);
        upk_id found[2];
        for (int turn = 0; turn < 2; turn++) {
            int side = (frame + turn) % 2;
            double start = clock_seconds();
            found[side] = side ? pick_by_loop(it, at) : it->ours(it, at);
            times[side][frame] = clock_seconds() - start;
        }
        differing += found[0] != found[1];
        hits += found[0] != UPK_NONE;
    }
    require(differing <= 2 && hits > FRAMES / 2, "the hits differ from the loop's, or are few");
    return (figures){1e6 * percentile(times[0], FRAMES, 0.5),
                     1e6 * percentile(times[1], FRAMES, 0.5), "us"};
}

static upk_id best_id(const field *it)
{
    return upk_result_count(it->result) ? upk_result_hit(it->result, 0)->id : UPK_NONE;
}

/* Skinned characters */

static struct {
    uint8_t (*joints)[4];
    float (*weights)[4];
    mat4 (*bones)[BONES];
    vec3 *posed; /* the peer's */
} cast_of;

/* A body two units tall, with its bones one above another and four of them on each vertex. */
static void make_character(field *it)
{
    it->model = mesh_ball(5000);
    cast_of.joints = must_allocate(it->model.vertex_count, sizeof *cast_of.joints);
    cast_of.weights = must_allocate(it->model.vertex_count, sizeof *cast_of.weights);
    cast_of.posed = must_allocate(it->model.vertex_count, sizeof(vec3));
    for (uint32_t i = 0; i < it->model.vertex_count; i++) {
        float *at = it->model.positions[i], place = (at[1] + 1) / 2 * (BONES - 3);
        float share = place - floorf(place);
        at[0] *= 0.35F;
        at[2] *= 0.25F;
        for (int k = 0; k < 4; k++) {
            cast_of.joints[i][k] = (uint8_t)((int)place + k);
            cast_of.weights[i][k] = (2 - fabsf((float)k - 1 - share)) / 4;
        }
    }
}

static void sway(field *it, int frame)
{
    for (size_t i = 0; i < it->count; i++) {
        mat4 facing;
        glm_rotate_make(facing, (float)i, GLM_YUP);
        for (int bone = 0; bone < BONES; bone++)
            glm_rotate_z(facing, 0.5F * sinf(0.1F * (float)(bone + frame) + (float)i),
                         cast_of.bones[i][bone]);
    }
}

static upk_id pick_crowd(field *it, upk_vec2 at)
{
    require_ok(upk_scene_commit(it->scene));
    require_ok(upk_scene_pick(it->scene, &it->view, &(upk_query){.at = at}, it->result));
    return best_id(it);
}

static float skin_and_test(field *it, uint32_t index, struct RTCRayHit cast)
{
    for (uint32_t i = 0; i < it->model.vertex_count; i++) {
        vec4 rest, moved, sum = {0};
        glm_vec4(it->model.positions[i], 1, rest);
        for (int k = 0; k < 4; k++) {
            glm_mat4_mulv(cast_of.bones[index][cast_of.joints[i][k]], rest, moved);
            glm_vec4_muladds(moved, cast_of.weights[i][k], sum);
        }
        glm_vec3(sum, cast_of.posed[i]);
    }
    vec3 from = {cast.ray.org_x, cast.ray.org_y, cast.ray.org_z},
         along = {cast.ray.dir_x, cast.ray.dir_y, cast.ray.dir_z};
    float nearest = INFINITY, distance;
    for (uint32_t i = 0; i < it->model.triangle_count; i++) {
        const uint32_t *corners = it->model.triangles[i];
        if (glm_ray_triangle(from, along, cast_of.posed[corners[0]], cast_of.posed[corners[1]],
                             cast_of.posed[corners[2]], &distance))
            nearest = fminf(nearest, distance);
    }
    return nearest;
}

static figures compare_crowds(size_t count, bool promised)
{
    field it = {count, .radius = 1, .animate = sway, pick_crowd, skin_and_test};
    scatter(&it, 2);
    make_character(&it);
    cast_of.bones = aligned_alloc(sizeof(mat4), count * sizeof *cast_of.bones);
    require(cast_of.bones, "there is not enough memory");
    sway(&it, 0);
    upk_geometry_desc desc = mesh_desc(&it.model);
    desc.skin = &(upk_skin){BONES, .joints_8 = cast_of.joints[0], .weights = cast_of.weights[0]};
    require_ok(upk_scene_add_geometry(it.scene, &desc, &it.geometry));
    for (size_t i = 0; i < count; i++) {
        const float *at = it.positions[i];
        upk_instance_desc one = {it.geometry, i + 1, .position = {at[0], at[1], at[2]},
                                 .pose = {cast_of.bones[i][0][0], .radius = promised ? 1 : 0}};
        require_ok(upk_scene_add_instances(it.scene, &one, 1, NULL));
    }
    return compare_frames(&it);
}

figures bench_crowd(void)
{
    return compare_crowds(2000, true);
}

figures bench_crowd_10x(void)
{
    return compare_crowds(20000, true);
}

figures bench_crowd_unbounded(void)
{
    return compare_crowds(2000, false);
}

/* Instances in place */

static RTCScene peer_ball;

static void wander(field *it, int frame)
{
    uint64_t seed = (uint64_t)frame;
    for (size_t i = 0; i < it->count; i++) {
        it->positions[i][0] += random_between(&seed, -0.4F, 0.4F);
        it->positions[i][2] += random_between(&seed, -0.4F, 0.4F);
    }
}

static upk_id pick_array(field *it, upk_vec2 at)
{
    upk_instance_array array = {it->geometry, it->count, .positions = it->positions[0]};
    require_ok(
        upk_scene_pick_arrays(it->scene, &array, 1, &it->view, &(upk_query){.at = at}, it->result));
    return best_id(it);
}

static float test_ball(field *it, uint32_t index, struct RTCRayHit cast)
{
    (void)it, (void)index;
    peer_cast(peer_ball, &cast);
    return cast.ray.tfar;
}

static figures compare_in_place(size_t count)
{
    field it = {count, .radius = 1, .animate = wander, pick_array, test_ball};
    scatter(&it, 4);
    it.model = mesh_ball(500);
    it.geometry = mesh_add(it.scene, &it.model);
    require_ok(upk_scene_commit(it.scene));
    peer_ball = peer_mesh(peer_device(NULL), &it.model, RTC_BUILD_QUALITY_MEDIUM);
    return compare_frames(&it);
}

figures bench_instances_in_place(void)
{
    return compare_in_place(100000);
}

figures bench_instances_in_place_1m(void)
{
    return compare_in_place(1000000);
}
