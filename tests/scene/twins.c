#include "tests/scene/twins.h"

matrix random_transform(uint64_t *seed, float size)
{
    matrix it = {{[15] = 1}};
    for (int i = 0; i < 15; i++)
        it.m[i] = i % 4 == 3 ? 0 : random_between(seed, -size, size);
    return it;
}

upk_vec3 random_place(uint64_t *seed, upk_vec3 origin)
{
    origin.x += random_between(seed, -9, 9);
    origin.y += random_between(seed, -5, 5);
    origin.z += random_between(seed, -6, 6);
    return origin;
}

upk_geometry_desc tube_desc(float positions[TUBE_VERTICES][3])
{
    static uint32_t indices[TUBE_INDICES];
    for (uint32_t i = 0; i < TUBE_VERTICES; i++) {
        uint32_t ring = i / 12, next = 12 * ring + (i + 1) % 12;
        float angle = 0.5235988F * (float)(i % 12);
        memcpy(positions[i],
               (float[]){0.8F * cosf(angle), 4 * (float)ring / (TUBE_RINGS - 1) - 2,
                         0.8F * sinf(angle)},
               sizeof *positions);
        if (ring < TUBE_RINGS - 1)
            memcpy(indices + (size_t)6 * i, (uint32_t[]){i, i + 12, next, next, i + 12, next + 12},
                   6 * sizeof *indices);
    }
    return (upk_geometry_desc){.positions = positions[0],
                               .vertex_count = TUBE_VERTICES,
                               .indices = indices,
                               .index_count = TUBE_INDICES};
}

static upk_query any_query(const twins *it, uint64_t *seed, int number, upk_vec2 points[8])
{
    upk_query query = random_query(seed, number, 200, 120, points);
    bool area = query.shape != UPK_SHAPE_POINT;
    query.through = random_below(seed, 3) == 0;
    int choice = random_below(seed, 8);
    if (choice < 3) {
        query.find = (upk_find)(UPK_FIND_VERTICES + choice);
    } else if (area) {
        query.inside = choice == 3;
        query.tiny = choice == 4 && query.through;
        query.centres = choice == 5 && it->same_bounds;
    } else if (choice == 3) {
        query.find = query.radius > 0 ? UPK_FIND_SNAP : UPK_FIND_CROSSINGS;
        query.snaps = query.radius > 0 ? 1 + (uint32_t)random_below(seed, 31) : 0;
    } else if (choice < 6) {
        upk_vec3 from = random_place(seed, it->origin), to = random_place(seed, it->origin);
        upk_vec3 along = {to.x - from.x, to.y - from.y, to.z - from.z};
        if (number % 3 == 0) /* straight down, or level */
            along = number % 2 ? (upk_vec3){0, -1, 0} : (upk_vec3){1, 0, 0};
        query = (upk_query){UPK_SHAPE_RAY, .radius = query.radius / 20, .ray = {from, along},
                            query.through};
    }
    return query;
}

static void compare_hits(const upk_query *query, const upk_hit *hit, const upk_hit *wanted)
{
    assert_int_equal(!hit, !wanted);
    if (!hit || !wanted)
        return;
    assert_int_equal(hit->id, wanted->id);
    if (query->shape != UPK_SHAPE_POINT && query->shape != UPK_SHAPE_RAY)
        return;
    assert_int_equal(hit->primitive, wanted->primitive);
    assert_true(hit->snap == wanted->snap && hit->exit == wanted->exit);
    assert_near(hit->offset, wanted->offset, 1e-9);
    check_vec3(hit->position, wanted->position, 1e-7, __FILE__, __LINE__);
    check_vec3(hit->normal, wanted->normal, 1e-7, __FILE__, __LINE__);
}

/* An id's runs follow its instances' slots, which twins need not share. */
static uint64_t digest_elements(const upk_result *from, size_t width)
{
    uint64_t sum = 0;
    for (size_t i = 0; upk_result_elements(from, i); i++) {
        const upk_elements *run = upk_result_elements(from, i);
        uint64_t digest = run->id;
        for (size_t j = 0; j < width * run->count; j++)
            digest = digest * 1000003 + run->numbers[j] + 1;
        sum += digest;
    }
    return sum;
}

void compare_twins(const twins *it, uint64_t seed, int count)
{
    matrix to_eye = look_at((upk_vec3){2, 7, 12}, (upk_vec3){0});
    matrix projection = seed % 2 ? perspective(50, 5 / 3.0, 6, 30, UPK_CLIP_GL, false)
                                 : orthographic(20, 12, 7, 30, UPK_CLIP_GL, false);
    upk_view view = {200,          120,         .view_matrix = to_eye.m,
                     projection.m, UPK_CLIP_GL, .origin = it->origin};
    upk_result *wanted;
    assert_ok(upk_result_create(NULL, &wanted));
    int answered = 0;
    for (int i = 0; i < count; i++) {
        upk_vec2 points[8];
        upk_query query = any_query(it, &seed, i % 8 < 6 ? i % 2 : i, points);
        assert_ok(upk_scene_pick(it->plain, &view, &query, wanted));
        assert_ok(it->arrays ? upk_scene_pick_arrays(scene, it->arrays, it->array_count, &view,
                                                     &query, result)
                             : upk_scene_pick(scene, &view, &query, result));
        for (size_t rank = 0; rank <= upk_result_count(wanted); rank++)
            compare_hits(&query, upk_result_hit(result, rank), upk_result_hit(wanted, rank));
        compare_hits(&query, upk_result_blocker(result), upk_result_blocker(wanted));
        for (size_t j = 0; !j || upk_result_crossing(wanted, j - 1); j++)
            compare_hits(&query, upk_result_crossing(result, j), upk_result_crossing(wanted, j));
        size_t width = query.find == UPK_FIND_EDGES ? 2 : 1;
        assert_int_equal(digest_elements(result, width), digest_elements(wanted, width));
        answered += upk_result_count(result) > 0;
    }
    assert_true(answered > count / 4);
    upk_result_destroy(wanted);
}
