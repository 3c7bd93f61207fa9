#include "tests/scene/jumble.h"

upk_scene *scene;
upk_result *result;
ledger books;

int scene_set_up(void **state)
{
    (void)state;
    books = (ledger){0};
    upk_allocator allocator = ledger_allocator(&books);
    return upk_scene_create(&(upk_scene_desc){.allocator = allocator}, &scene) ||
           upk_result_create(&allocator, &result);
}

int scene_tear_down(void **state)
{
    (void)state;
    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return books.bytes != 0;
}

void jumble_shake(jumble *it, int instance, uint64_t *seed)
{
    float *transform = it->instances[instance].transform;
    for (int i = 0; i < 16; i++)
        transform[i] = i % 4 == 3 ? (float)(i == 15) : random_between(seed, -1.2F, 1.2F);
    if (instance % 11 == 5)
        transform[4] = transform[5] = transform[6] = 0;
    upk_vec3 *position = &it->instances[instance].desc.position;
    *position = it->view.origin;
    position->x += random_between(seed, -20, 20);
    position->y += random_between(seed, -8, 8);
    position->z += random_between(seed, -12, 12);
}

static void make_soup(jumble *it, int mesh, uint64_t *seed)
{
    static uint16_t short_indices[3 * JUMBLE_TRIANGLES];
    static uint32_t indices[3 * JUMBLE_TRIANGLES];
    float(*positions)[3] = it->positions[mesh];
    for (int i = 0; i < 3 * JUMBLE_TRIANGLES; i++) {
        indices[i] = short_indices[i] = (uint16_t)i;
        float size = i < 9 ? 2 : 0.5F;
        for (int axis = 0; axis < 3; axis++)
            positions[i][axis] =
                i % 3 ? positions[i - i % 3][axis] + random_between(seed, -size, size)
                      : random_between(seed, -1.5F, 2.5F);
    }
    it->meshes[mesh] =
        add_geometry((upk_geometry_desc){.positions = positions[0],
                                         .vertex_count = (size_t)3 * JUMBLE_TRIANGLES,
                                         .indices = mesh == 1 ? indices : NULL,
                                         .indices_16 = mesh == 2 ? short_indices : NULL,
                                         .index_count = COUNT_OF(indices)});
}

void jumble_make(jumble *it, uint64_t seed, upk_vec3 origin)
{
    upk_allocator allocator = ledger_allocator(&books);
    upk_scene_destroy(scene);
    assert_ok(upk_scene_create(&(upk_scene_desc){.allocator = allocator}, &scene));
    /* The eye is among the instances, so that the near plane cuts some. */
    it->to_eye = look_at((upk_vec3){2, 3, 11}, (upk_vec3){0});
    it->projection = seed % 2 ? perspective(50, 2.5, 0.5, 22, UPK_CLIP_GL, false)
                              : orthographic(40, 16, 1, 20, UPK_CLIP_GL, false);
    it->view = (upk_view){JUMBLE_WIDTH,     JUMBLE_HEIGHT, .view_matrix = it->to_eye.m,
                          it->projection.m, UPK_CLIP_GL,   .origin = origin};
    for (int mesh = 0; mesh < JUMBLE_MESHES; mesh++)
        make_soup(it, mesh, &seed);
    for (int i = 0; i < JUMBLE_INSTANCES; i++) {
        upk_id id = i % 13 == 3 ? UPK_BLOCKER : i % 17 == 4 ? UPK_NONE : (upk_id)(i % 60) + 1;
        it->instances[i].mesh = i % JUMBLE_MESHES;
        it->instances[i].desc = (upk_instance_desc){it->meshes[i % JUMBLE_MESHES], id,
                                                    i % 5 ? 0 : 6, it->instances[i].transform};
        jumble_shake(it, i, &seed);
        assert_ok(
            upk_scene_add_instances(scene, &it->instances[i].desc, 1, &it->instances[i].handle));
    }
    assert_ok(upk_scene_commit(scene));
}

static upk_vec3 minus(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double volume(upk_vec3 a, upk_vec3 b, upk_vec3 c)
{
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

upk_vec3 jumble_corner(const jumble *it, int instance, int corner)
{
    const float *m = it->instances[instance].transform,
                *p = it->positions[it->instances[instance].mesh][corner];
    upk_vec3 at = minus(it->instances[instance].desc.position, it->view.origin);
    double x = p[0], y = p[1], z = p[2];
    return (upk_vec3){at.x + m[0] * x + m[4] * y + m[8] * z + m[12],
                      at.y + m[1] * x + m[5] * y + m[9] * z + m[13],
                      at.z + m[2] * x + m[6] * y + m[10] * z + m[14]};
}

/* By Cramer's rule, in the world. */
static double meet_instance(const jumble *it, int instance, upk_ray ray)
{
    upk_vec3 origin = minus(ray.origin, it->view.origin);
    upk_vec3 aside = minus(it->instances[instance].desc.position, ray.origin), d = ray.direction;
    double along = aside.x * d.x + aside.y * d.y + aside.z * d.z, nearest = INFINITY;
    bool far_off =
        aside.x * aside.x + aside.y * aside.y + aside.z * aside.z - along * along > 20 * 20;
    for (int i = 0; i < 3 * JUMBLE_TRIANGLES && !far_off; i += 3) {
        upk_vec3 a = jumble_corner(it, instance, i), from = minus(origin, a);
        upk_vec3 b = minus(jumble_corner(it, instance, i + 1), a),
                 c = minus(jumble_corner(it, instance, i + 2), a);
        double whole = volume(b, c, d), u = volume(from, c, d) / whole;
        if (!(u >= 0 && u <= 1))
            continue;
        double v = volume(b, from, d) / whole, t = -volume(b, c, from) / whole;
        if (v >= 0 && u + v <= 1 && t >= 0 && t <= ray.range)
            nearest = fmin(nearest, t);
    }
    return nearest;
}

int jumble_cast(const jumble *it, const upk_query *query, upk_ray ray,
                double distances[JUMBLE_INSTANCES])
{
    int nearest = -1;
    for (int i = 0; i < JUMBLE_INSTANCES; i++) {
        const upk_instance_desc *desc = &it->instances[i].desc;
        bool on_layer = !query->layers || query->layers & (desc->layers ? desc->layers : 1);
        bool admitted =
            it->instances[i].handle && desc->id && desc->id != query->ignore && on_layer;
        distances[i] = admitted ? meet_instance(it, i, ray) : INFINITY;
        if (distances[i] < (nearest < 0 ? INFINITY : distances[nearest]))
            nearest = i;
    }
    return nearest;
}

upk_ray jumble_random_ray(const jumble *it, uint64_t *seed)
{
    double v[6];
    for (int i = 0; i < 6; i++)
        v[i] = random_between(seed, -8, 8);
    if (random_below(seed, 4) == 0)
        v[4] = v[5] = 0;
    double length = sqrt(v[3] * v[3] + v[4] * v[4] + v[5] * v[5]);
    upk_vec3 origin = it->view.origin;
    return (upk_ray){{origin.x + v[0], origin.y + v[1], origin.z + v[2]},
                     {v[3] / length, v[4] / length, v[5] / length},
                     random_below(seed, 3) ? INFINITY : 9};
}

static void check_all_hits(const jumble *it, double distances[JUMBLE_INSTANCES])
{
    for (size_t rank = 0;; rank++) {
        int nearest = -1;
        for (int i = 0; i < JUMBLE_INSTANCES; i++)
            if (it->instances[i].desc.id != UPK_BLOCKER &&
                distances[i] < (nearest < 0 ? INFINITY : distances[nearest]))
                nearest = i;
        if (nearest < 0) {
            assert_int_equal(upk_result_count(result), rank);
            return;
        }
        assert_int_equal(hit_at(result, rank)->instance, it->instances[nearest].handle);
        for (int i = 0; i < JUMBLE_INSTANCES; i++)
            distances[i] = it->instances[i].desc.id == it->instances[nearest].desc.id
                               ? INFINITY
                               : distances[i];
    }
}

void jumble_check_rays(const jumble *it, uint64_t seed, int count)
{
    for (int i = 0; i < count; i++) {
        upk_ray ray = jumble_random_ray(it, &seed);
        upk_query query = {UPK_SHAPE_RAY, .ray = ray, .layers = i % 7 ? 0 : 1 + (uint32_t)i % 2,
                           .ignore = (upk_id)i % 40};
        double distances[JUMBLE_INSTANCES];
        int nearest = jumble_cast(it, &query, ray, distances);
        upk_hit first;
        assert_ok(upk_scene_cast(scene, &query, &ray, 1, &first, result));
        assert_int_equal(first.instance, nearest < 0 ? 0 : it->instances[nearest].handle);
        if (nearest >= 0) {
            double t = distances[nearest];
            assert_int_equal(first.id, it->instances[nearest].desc.id);
            assert_near(first.distance, t, 1e-7);
            assert_vec3(first.position, ray.origin.x + t * ray.direction.x,
                        ray.origin.y + t * ray.direction.y, ray.origin.z + t * ray.direction.z,
                        1e-7);
        }
        query.any = true;
        assert_ok(upk_scene_pick(scene, NULL, &query, result));
        assert_int_equal(upk_result_count(result) + !!upk_result_blocker(result), nearest >= 0);
        query.any = false;
        query.through = true;
        assert_ok(upk_scene_pick(scene, NULL, &query, result));
        check_all_hits(it, distances);
    }
}

upk_geometry add_geometry(upk_geometry_desc desc)
{
    upk_geometry geometry;
    assert_ok(upk_scene_add_geometry(scene, &desc, &geometry));
    return geometry;
}

upk_instance add_instance(upk_instance_desc desc)
{
    upk_instance instance;
    assert_ok(upk_scene_add_instances(scene, &desc, 1, &instance));
    assert_ok(upk_scene_commit(scene));
    return instance;
}

upk_geometry_desc square_desc(void)
{
    static const float vertices[4][5] = {
        {-1, -1, 0, 0, 1}, {1, -1, 0, 1, 1}, {1, 1, 0, 1, 0}, {-1, 1, 0, 0, 0}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    return (upk_geometry_desc){
        UPK_GEOMETRY_TRIANGLES, vertices[0],     sizeof *vertices, 4, NULL, indices, 6,
        &vertices[0][3],        sizeof *vertices};
}

const upk_hit *cast_ray(upk_vec3 origin, upk_vec3 direction)
{
    assert_ok(upk_scene_pick(scene, NULL, &(upk_query){UPK_SHAPE_RAY, .ray = {origin, direction}},
                             result));
    return upk_result_hit(result, 0);
}

matrix scaling(float x, float y, float z)
{
    return (matrix){{[0] = x, [5] = y, [10] = z, [15] = 1}};
}

upk_view flat_view(void)
{
    static matrix projection;
    projection = orthographic(10, 10, -100, 100, UPK_CLIP_GL, false);
    return (upk_view){100, 100, .projection = projection.m, .clip = UPK_CLIP_GL};
}
