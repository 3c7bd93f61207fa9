/* Rays in the world, held to a scene of the same quads. */
#include "tests/conformance/suite.h"

/* As EACH_WAY, for the ways that answer rays. */
#define EACH_RAY_WAY(...) EACH_WAY(.rays = true, __VA_ARGS__) if (rig.rays)

enum {
    MOST_QUADS = 40
};

/* The screen's quads in a scene, as the shaders leave them. */
typedef struct twin_scene {
    upk_scene *scene;
    upk_result *result;
    float corners[MOST_QUADS][4][3];
} twin_scene;

static void open_twin(twin_scene *twin, const rig_desc *desc)
{
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    assert_true(screen.count <= MOST_QUADS);
    assert_ok(upk_scene_create(NULL, &twin->scene));
    assert_ok(upk_result_create(NULL, &twin->result));
    for (size_t i = 0; i < screen.count; i++) {
        const quad *q = &screen.quads[i];
        for (int corner = 0; corner < 4; corner++) {
            float *at = twin->corners[i][corner];
            for (int axis = 0; axis < 3; axis++)
                at[axis] = q->corner[axis] + (corner % 3 ? q->across[axis] : 0) +
                           (corner > 1 ? q->up[axis] : 0);
            if (desc->effect == SKINNED)
                memcpy(at, (const float[]){-at[1], at[0] + 20}, 2 * sizeof *at);
        }
        upk_geometry_desc mesh = {.positions = twin->corners[i][0],
                                  .vertex_count = 4,
                                  .indices_16 = indices,
                                  .index_count = 6,
                                  .cull_back_faces = desc->cull};
        upk_instance_desc placed = {
            .id = q->id, .layers = q->layers, .position = screen.view.origin};
        assert_ok(upk_scene_add_geometry(twin->scene, &mesh, &placed.geometry));
        assert_ok(upk_scene_add_instances(twin->scene, &placed, 1, NULL));
    }
    assert_ok(upk_scene_commit(twin->scene));
}

/* What the scene's answer consists of, as one number. */
static uint64_t pick_in_twin(twin_scene *twin, const upk_query *query)
{
    assert_ok(upk_scene_pick(twin->scene, NULL, query, twin->result));
    const upk_hit *hit = upk_result_blocker(twin->result);
    uint64_t digest = hit ? 2 * hit->instance + hit->primitive : 0;
    for (size_t i = 0; (hit = upk_result_hit(twin->result, i)); i++)
        digest = digest * 1000003 + 2 * hit->instance + hit->primitive;
    return digest;
}

/* Whether the scene's answer, which it leaves in the twin, stands if the ray is nudged. */
static bool is_clear_cut(twin_scene *twin, const upk_query *query)
{
    uint64_t digests[7];
    for (int i = 6; i >= 0; i--) {
        upk_query nudged = *query;
        double *axes[] = {&nudged.ray.origin.x, &nudged.ray.origin.y, &nudged.ray.origin.z};
        *axes[i % 3] += i == 0 ? 0 : i % 2 ? 0.005 : -0.005;
        digests[i] = pick_in_twin(twin, &nudged);
    }
    return !memcmp(digests, digests + 1, 6 * sizeof *digests);
}

static void assert_same_hit(const upk_hit *got, const upk_hit *wanted, const upk_ray *ray)
{
    assert_int_equal(got != NULL, wanted != NULL);
    if (!got || !wanted)
        return;
    assert_true(got->id == wanted->id && got->priority == wanted->priority);
    assert_true(got->offset == 0 && got->pixel.x == 0 && got->pixel.y == 0);
    uint32_t place = UPK_FIELD_POSITION | UPK_FIELD_DISTANCE;
    assert_int_equal(got->exact & (place | UPK_FIELD_PIXEL), rig.positions ? place : 0);
    if (rig.primitives) {
        assert_int_equal(got->exact & (UPK_FIELD_PRIMITIVE | UPK_FIELD_NORMAL),
                         UPK_FIELD_PRIMITIVE | UPK_FIELD_NORMAL);
        assert_int_equal(got->primitive, wanted->primitive);
    }
    if (!rig.positions)
        return;
    /* A surface that is met at a slant turns an error across the ray into more along it. */
    upk_vec3 d = ray->direction, n = wanted->normal;
    double slant =
        sqrt(d.x * d.x + d.y * d.y + d.z * d.z) / fabs(d.x * n.x + d.y * n.y + d.z * n.z);
    assert_near(got->distance, wanted->distance, 1e-3 * slant);
    check_vec3(got->position, wanted->position, 1e-3 * slant, __FILE__, __LINE__);
    if ((got->exact | got->estimated) & UPK_FIELD_NORMAL)
        check_vec3(got->normal, n, 0.01, __FILE__, __LINE__);
}

static int priority_by_id(void *user, upk_id id)
{
    (void)user;
    return (int)(id % 3);
}

/* From anywhere among the quads, towards one or just past it. */
static upk_query random_ray(const twin_scene *twin, uint64_t *seed, int round)
{
    size_t target = (size_t)random_below(seed, (int)screen.count);
    double from[3], to[3], length = random_between(seed, 0.01F, 10);
    for (int axis = 0; axis < 3; axis++) {
        to[axis] = (twin->corners[target][0][axis] + twin->corners[target][2][axis]) / 2 +
                   random_between(seed, -1.5F, 1.5F);
        /* Some run along an axis, as straight up does. */
        bool moves = round % 7 >= 3 || round % 7 == axis;
        from[axis] = to[axis] + (moves ? random_between(seed, -12, 12) : 0);
    }
    upk_vec3 origin = screen.view.origin;
    upk_query query = {UPK_SHAPE_RAY,
                       .ray = {{origin.x + from[0], origin.y + from[1], origin.z + from[2]},
                               {(to[0] - from[0]) * length, (to[1] - from[1]) * length,
                                (to[2] - from[2]) * length},
                               round % 3 ? 0 : random_between(seed, 1, 20)},
                       .through = rig.through && round % 2,
                       .ignore = round % 5 ? UPK_NONE : screen.quads[target].id,
                       .priority = round % 4 == 1 ? priority_by_id : NULL};
    return query;
}

static void check_random_rays(const rig_desc *desc, uint64_t seed, int count)
{
    static twin_scene twin;
    open_twin(&twin, desc);
    int met = 0;
    for (int round = 0; round < count; round++) {
        upk_query query = random_ray(&twin, &seed, round);
        if (!is_clear_cut(&twin, &query))
            continue;
        assert_ok(upk_result_ending(ask(query))->cause);
        size_t found = upk_result_count(twin.result);
        for (size_t i = 0; i <= found; i++)
            assert_same_hit(upk_result_hit(answer, i), upk_result_hit(twin.result, i), &query.ray);
        assert_same_hit(upk_result_blocker(answer), upk_result_blocker(twin.result), &query.ray);
        met += found > 0;
    }
    assert_true(met >= count / 4);
    upk_result_destroy(twin.result);
    upk_scene_destroy(twin.scene);
}

TEST(rays_from_anywhere_hit_what_a_scene_of_the_same_quads_hits)
{
    EACH_RAY_WAY(.effect = NO_EFFECT)
    {
        drawing_scatter(&screen, 11);
        check_random_rays(&desc, 12, 60);
    }
}

TEST(rays_hit_quads_where_the_shader_has_skinned_them)
{
    EACH_RAY_WAY(.effect = SKINNED)
    {
        drawing_scatter(&screen, 13);
        check_random_rays(&desc, 14, 40);
    }
}

static void scale_row(matrix *it, int row, float factor)
{
    for (int column = 0; column < 4; column++)
        it->m[4 * column + row] *= factor;
}

/* Each bit of `kind` changes one convention, and none changes which faces are in front. */
static void change_conventions(int kind)
{
    screen.view.reversed_z = kind & 1;
    screen.projection = kind & 2 ? orthographic(30, 20, -10, 90, rig.clip, kind & 1)
                                 : perspective(60, 1.3, 0.1, INFINITY, rig.clip, kind & 1);
    if (kind & 4) { /* left-handed, and with eye units of its own */
        for (int axis = 0; axis < 3; axis++) {
            float factor = axis == 2 ? -4 : 4;
            scale_row(&screen.to_eye, axis, factor);
            for (int row = 0; row < 4; row++)
                screen.projection.m[4 * axis + row] /= factor;
        }
    }
    screen.view.viewport = kind % 3 ? (upk_irect){0} : (upk_irect){-7, 11, 40, 35};
    screen.view.window = kind % 3 == 1 ? (upk_vec2){30, 21} : (upk_vec2){0};
    screen.view.origin = kind % 3 == 2 ? (upk_vec3){3e9, -6e6, 1} : (upk_vec3){0};
}

TEST(rays_keep_the_depth_order_winding_and_origin_of_any_view)
{
    EACH_RAY_WAY(.cull = true)
    {
        for (int kind = 0; kind < 8; kind++) {
            drawing_scatter(&screen, 15);
            change_conventions(kind);
            check_random_rays(&desc, 16, 16);
        }
    }
}

/* From this z, away from the camera. */
static upk_query shot_from(double z, double range)
{
    return (upk_query){UPK_SHAPE_RAY, .ray = {{0.25, 0.5, z}, {0, 0, -1}, range}};
}

TEST(a_ray_runs_from_its_origin_to_its_range_whatever_the_planes_of_the_view)
{
    EACH_RAY_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(1, 9, -5), quad_facing(2, 9, -5.02F), quad_facing(3, 9, -900),
             quad_facing(4, 9, 50));
        assert_ids(ask(shot_from(-4.99, 0)), 1);
        assert_ids(ask(shot_from(-5.01, 0)), 2);
        assert_ids(ask(shot_from(-6, 0)), 3);
        assert_ids(ask(shot_from(-6, INFINITY)), 3);
        assert_z(-900, 0.01);
        assert_ids(ask(shot_from(60, 10.01)), 4);
        assert_miss(ask(shot_from(60, 9.99)));
        assert_miss(ask(shot_from(60, 1e-20)));
        assert_ok(upk_result_ending(answer)->cause);
    }
}

TEST(a_ray_tells_close_surfaces_apart_far_along_it_and_at_any_scale)
{
    EACH_RAY_WAY(.effect = NO_EFFECT)
    {
        for (int power = -6; power <= 6; power += 6) {
            float unit = powf(10, (float)power);
            screen.projection = perspective(60, 1, 0.1 * unit, 1e4 * unit, rig.clip, false);
            upk_query shot = {UPK_SHAPE_RAY, .ray.direction = {0, 0, -1}};
            /* The view's own depth has steps of 0.6 there. */
            SHOW(quad_facing(1, unit, -1000 * unit), quad_facing(2, unit, -1000.02F * unit));
            assert_ids(ask(shot), 1);
            assert_z(-1000 * unit, 0.01 * unit);

            shot.ray.origin.z = 1e5 * unit;
            SHOW(quad_facing(1, 9 * unit, -5 * unit), quad_facing(2, 9 * unit, -5.2F * unit));
            assert_ids(ask(shot), 1);
        }
    }
}

static double decode_logarithmic_depth(void *user, double depth)
{
    (void)user;
    return pow(1e6, depth);
}

TEST(a_ray_has_its_distance_and_range_under_logarithmic_depth)
{
    EACH_RAY_WAY(.effect = LOGARITHMIC)
    {
        if (!rig.writes_depth)
            continue;
        screen.projection = perspective(60, 1, 1, 1e6, rig.clip, false);
        screen.view.decode_depth = decode_logarithmic_depth;
        /* The shader takes its logarithm of the world's z, so the ray's eye must be on the view's.
         */
        SHOW(quad_facing(1, 500, -1000), quad_facing(2, 500, -1001), quad_facing(3, 9, -0.9F));
        assert_ids(ask(shot_from(-1, 0)), 1);
        assert_near(hit_at(answer, 0)->distance, 999, 0.1);
        assert_ids(ask(shot_from(-1, 999.5)), 1);
        assert_miss(ask(shot_from(-1, 998.5)));
    }
}

TEST(a_ray_obeys_layers_roles_and_any)
{
    EACH_RAY_WAY(.effect = NO_EFFECT)
    {
        quad glass = quad_facing(1, 9, -5);
        glass.layers = 2;
        SHOW(glass, quad_facing(2, 9, -7));
        upk_query shot = shot_from(-1, 0);
        shot.layers = 1;
        assert_ids(ask(shot), 2);
        shot.any = true;
        assert_ids(ask(shot), 2);
        shot.any = false;
        shot.blocker_layers = 2;
        assert_miss(ask(shot));
        assert_non_null(upk_result_blocker(answer));
    }
}

TEST(a_ray_and_a_click_in_one_frame_are_each_drawn_with_their_own_view)
{
    EACH_RAY_WAY(.effect = NO_EFFECT)
    {
        SHOW(quad_facing(1, 9, -5), quad_facing(2, 9, 5));
        upk_query shot = shot_from(9, 0);
        assert_ok(upk_queue_request(rig.queue, &shot, NULL));
        launch(middle);
        assert_ids(land(), 2);
        assert_ids(land(), 1);
    }
}

TEST(rays_are_refused_unless_the_drawing_promises_them_and_beams_always)
{
    upk_query shot = shot_from(0, 0), beam = shot;
    beam.radius = 0.5;
    for (int asked = 0; asked < 2; asked++) {
        EACH_WAY(.rays = asked)
        {
            upk_status wanted = rig.rays ? UPK_OK : UPK_UNSUPPORTED;
            assert_status(upk_queue_request(rig.queue, &shot, NULL), wanted);
            assert_status(upk_queue_hover(rig.queue, &shot, NULL), wanted);
            assert_status(upk_queue_request(rig.queue, &beam, NULL), UPK_UNSUPPORTED);
            upk_query piercing = shot;
            piercing.through = true;
            assert_status(upk_queue_request(rig.queue, &piercing, NULL),
                          rig.through ? wanted : UPK_UNSUPPORTED);
        }
    }
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

int run_ray_tests(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(rays_from_anywhere_hit_what_a_scene_of_the_same_quads_hits),
        RIG_TEST(rays_hit_quads_where_the_shader_has_skinned_them),
        RIG_TEST(rays_keep_the_depth_order_winding_and_origin_of_any_view),
        RIG_TEST(a_ray_runs_from_its_origin_to_its_range_whatever_the_planes_of_the_view),
        RIG_TEST(a_ray_tells_close_surfaces_apart_far_along_it_and_at_any_scale),
        RIG_TEST(a_ray_has_its_distance_and_range_under_logarithmic_depth),
        RIG_TEST(a_ray_obeys_layers_roles_and_any),
        RIG_TEST(a_ray_and_a_click_in_one_frame_are_each_drawn_with_their_own_view),
        RIG_TEST(rays_are_refused_unless_the_drawing_promises_them_and_beams_always),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
