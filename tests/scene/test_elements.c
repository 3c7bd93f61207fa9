/* Vertices, edges, faces and snaps in seeded scenes, against brute force. */
#include "tests/scene/studio.h"

enum {
    SEEDS = 4
};

static const studio *world;

static bool run_has(const piece *it, uint32_t first, uint32_t second, bool pairs)
{
    for (size_t i = 0; upk_result_elements(result, i); i++) {
        const upk_elements *run = upk_result_elements(result, i);
        for (size_t j = 0; run->instance == it->handle && j < run->count; j++)
            if (pairs ? run->numbers[2 * j] == first && run->numbers[2 * j + 1] == second
                      : run->numbers[j] == first)
                return true;
    }
    return false;
}

/* Runs rise, follow the hits, and leave no hit without one. Returns how many elements they hold. */
static size_t check_runs(size_t width)
{
    size_t total = 0, rank = 0, index = 0;
    for (const upk_elements *run; (run = upk_result_elements(result, index)); index++) {
        rank += run->id != hit_at(result, rank)->id;
        assert_int_equal(run->id, hit_at(result, rank)->id);
        for (const uint32_t *at = run->numbers + width; at < run->numbers + width * run->count;
             at += width)
            assert_true(at[0] > at[-(int)width] ||
                        (width == 2 && at[0] == at[-2] && at[1] > at[-1]));
        total += run->count;
    }
    assert_int_equal(upk_result_count(result), index ? rank + 1 : 0);
    return total;
}

static void for_each_area(upk_find find, int count, void (*check)(const upk_query *, const piece *))
{
    size_t found[2] = {0};
    for (uint64_t first = 0; first < SEEDS; first++) {
        world = studio_make(first, first < 2 ? (upk_vec3){0} : (upk_vec3){4e6, -3e5, 6e6});
        uint64_t seed = first;
        for (int i = 0; i < count; i++) {
            upk_vec2 points[8];
            upk_query query = random_query(&seed, 1 + i % 3, STUDIO_WIDTH, STUDIO_HEIGHT, points);
            if (query.shape == UPK_SHAPE_POINT)
                query = (upk_query){UPK_SHAPE_BRUSH, query.at, .radius = 10 + 3 * query.radius};
            query.find = find;
            query.through = i % 2;
            query.inside = i % 5 == 3;
            query.centres = i % 5 == 4;
            assert_ok(upk_scene_pick(scene, &world->view, &query, result));
            found[i % 2] += check_runs(find == UPK_FIND_EDGES ? 2 : 1);
            for (const piece *it = world->pieces; it < world->pieces + STUDIO_PIECES; it++)
                if (it->id != UPK_BLOCKER && it->corners > (int)find - UPK_FIND_VERTICES)
                    check(&query, it);
                else
                    assert_false(run_has(it, 0, 0, false));
        }
    }
    assert_true(found[0] > 200 && found[1] > 200);
}

static void check_vertices(const upk_query *query, const piece *it)
{
    for (int i = 0; i < it->vertex_count; i++)
        assert_int_equal(run_has(it, (uint32_t)i, 0, false),
                         place_counts(query, it, it->vertices[i]));
}

TEST(an_area_has_the_vertices_that_brute_force_finds)
{
    for_each_area(UPK_FIND_VERTICES, 30, check_vertices);
}

/* 2 if a part of it more than a pixel long counts, 1 if any place does, and else 0. */
static int sample_edge(const upk_query *query, const piece *it, upk_vec3 a, upk_vec3 b, int a_pixel)
{
    upk_vec2 from = on_screen(a), to = on_screen(b);
    int count = a_pixel * (1 + (int)hypot(to.x - from.x, to.y - from.y)), run = 0, best = 0;
    for (int i = 0; i < count && (a_pixel > 1 ? !best : best < 2); i++) {
        run = place_counts(query, it, between(a, b, (i + 0.5) / count)) ? run + 1 : 0;
        best = run > 3 ? 2 : run ? 1 : best;
    }
    return best;
}

static bool edge_is_inside(const upk_query *query, upk_vec3 a, upk_vec3 b, int samples)
{
    upk_query shape = *query;
    shape.through = true;
    for (int i = 0; i <= samples; i++)
        if (!place_counts(&shape, &(const piece){0}, between(a, b, (double)i / samples)))
            return false;
    return true;
}

static void check_edge(const upk_query *query, const piece *it, uint32_t first, uint32_t second)
{
    upk_vec3 a = it->vertices[first], b = it->vertices[second];
    bool found = run_has(it, first, second, true);
    if (query->centres)
        assert_int_equal(found, place_counts(query, it, between(a, b, 0.5)));
    else if (query->inside && !edge_is_inside(query, a, b, found ? 20 : 2000))
        assert_false(found);
    else if (found)
        assert_true(sample_edge(query, it, a, b, 2) || sample_edge(query, it, a, b, 500));
    else
        assert_true(sample_edge(query, it, a, b, 1) < (query->through ? 1 : 2));
}

static void check_edges(const upk_query *query, const piece *it)
{
    for (int i = 0; i < it->corners * it->primitive_count; i++) {
        uint32_t a = it->indices[i], b = it->indices[i - i % it->corners + (i + 1) % it->corners];
        check_edge(query, it, a < b ? a : b, a < b ? b : a);
    }
}

TEST(an_area_has_the_edges_that_brute_force_finds)
{
    for_each_area(UPK_FIND_EDGES, 10, check_edges);
}

static bool face_has_a_pixel(const upk_query *query, const piece *it, int face)
{
    upk_vec2 least = {STUDIO_WIDTH, STUDIO_HEIGHT}, most = {0};
    for (int i = 0; i < it->corners; i++) {
        upk_vec2 at = on_screen(corner_of(it, face, i));
        least = (upk_vec2){fmin(least.x, at.x), fmin(least.y, at.y)};
        most = (upk_vec2){fmax(most.x, at.x), fmax(most.y, at.y)};
    }
    upk_vec3 point;
    for (int y = (int)fmax(least.y, 0); y < fmin(most.y, STUDIO_HEIGHT); y++)
        for (int x = (int)fmax(least.x, 0); x < fmin(most.x, STUDIO_WIDTH); x++)
            if (face_covers(it, face, x, y, &point) && place_counts(query, it, point))
                return true;
    return false;
}

static void check_faces(const upk_query *query, const piece *it)
{
    for (int face = 0; face < it->primitive_count; face++) {
        bool counts = place_counts(query, it, centre_of(it, face)) ||
                      (!query->centres && face_has_a_pixel(query, it, face));
        for (int i = 0; counts && query->inside && i < it->corners; i++)
            counts = edge_is_inside(query, corner_of(it, face, i), corner_of(it, face, i + 1), 300);
        assert_int_equal(run_has(it, (uint32_t)face, 0, false), counts);
    }
}

TEST(an_area_has_the_faces_that_brute_force_finds)
{
    for_each_area(UPK_FIND_FACES, 10, check_faces);
}

/* Snapping */

static void try_place(const upk_query *query, const piece *it, upk_vec3 point, double *least)
{
    upk_vec2 at = on_screen(point);
    double offset = hypot(at.x - query->at.x, at.y - query->at.y);
    if (offset < *least && place_counts(query, it, point))
        *least = offset;
}

static void try_edge(const upk_query *query, const piece *it, upk_vec3 a, upk_vec3 b,
                     upk_snap_kind kind, double *least)
{
    upk_vec2 from = on_screen(a), to = on_screen(b);
    double length = hypot(to.x - from.x, to.y - from.y);
    if (hypot(from.x - query->at.x, from.y - query->at.y) > length + query->radius ||
        (query->crease >= 0 && !is_crease(it, a, b, query->crease > 0 ? query->crease : 1)))
        return;
    int count = kind == UPK_SNAP_EDGE ? 8 * (int)(1 + length) : 1;
    for (int i = 0; i < count; i++)
        try_place(query, it, between(a, b, (i + 0.5) / count), least);
}

/* The offset of the nearest place of a kind, or INFINITY. */
static double nearest_place(const upk_query *query, upk_snap_kind kind)
{
    double least = INFINITY;
    for (const piece *it = world->pieces; it < world->pieces + STUDIO_PIECES; it++) {
        for (int i = 0; it->id != UPK_BLOCKER && i < it->corners * it->primitive_count; i++) {
            int face = i / it->corners;
            if (kind == UPK_SNAP_VERTEX)
                try_place(query, it, corner_of(it, face, i), &least);
            else if (kind == UPK_SNAP_CENTRE && it->corners > 2)
                try_place(query, it, centre_of(it, face), &least);
            else if (kind != UPK_SNAP_CENTRE && it->corners > 1)
                try_edge(query, it, corner_of(it, face, i), corner_of(it, face, i + 1), kind,
                         &least);
        }
    }
    return least;
}

static const piece *piece_of(const upk_hit *hit)
{
    const piece *it = world->pieces;
    while (it->handle != hit->instance)
        it++;
    return it;
}

/* The hit is on the element that it names, where it says, and that place counts. */
static void check_place_of_hit(const upk_query *query, const upk_hit *hit, upk_snap_kind kind)
{
    const piece *it = piece_of(hit);
    upk_vec3 origin = world->view.origin, a = it->vertices[hit->vertices[0]],
             b = it->vertices[hit->vertices[1]];
    upk_vec3 point = {hit->position.x - origin.x, hit->position.y - origin.y,
                      hit->position.z - origin.z};
    upk_vec3 wanted = kind == UPK_SNAP_CENTRE ? centre_of(it, (int)hit->primitive)
                      : kind == UPK_SNAP_EDGE ? between(a, b, (point.x - a.x) / (b.x - a.x))
                                              : between(a, b, 0.5);
    assert_vec3(point, wanted.x, wanted.y, wanted.z, 1e-5);
    upk_vec2 at = on_screen(point);
    assert_near(hit->offset, hypot(at.x - query->at.x, at.y - query->at.y), 1e-6);
    assert_true(hit->offset <= query->radius + 1e-9 && (query->through || is_in_view(point)));
    if (kind == UPK_SNAP_MIDPOINT || kind == UPK_SNAP_EDGE)
        assert_true(query->crease < 0 ||
                    is_crease(it, a, b, query->crease > 0 ? query->crease : 1));
}

/* Where an edge goes behind something, its nearest visible place is known only to a pixel. Returns
 * whether it had to be found so. */
static bool check_snap(const upk_query *query, upk_snap_kind kind, size_t *hits)
{
    assert_ok(upk_scene_pick(scene, &world->view, query, result));
    const upk_hit *hit = upk_result_hit(result, 0);
    double least = nearest_place(query, kind);
    *hits += hit != NULL;
    if (hit)
        check_place_of_hit(query, hit, kind);
    assert_true(!hit || hit->offset < least + 1.5);
    if (kind == UPK_SNAP_EDGE)
        return (hit ? hit->offset : INFINITY) > least + (query->find == UPK_FIND_SNAP ? 1e-6 : 0.4);
    assert_int_equal(hit != NULL, least < INFINITY);
    if (hit)
        assert_near(hit->offset, least, 1e-6);
    return false;
}

static void for_each_point(upk_query query, upk_snap_kind kind)
{
    size_t hits = 0, rough = 0;
    for (uint64_t first = 0; first < SEEDS; first++) {
        world = studio_make(10 + first, first < 2 ? (upk_vec3){0} : (upk_vec3){4e6, -3e5, 6e6});
        uint64_t seed = first;
        for (int i = 0; i < 60; i++) {
            query.at = (upk_vec2){random_between(&seed, 30, 170), random_between(&seed, 10, 110)};
            query.radius = i % 4 ? 7 : 25;
            query.through = i % 5 == 0;
            query.max_hits = (size_t)i % 2;
            if (query.find == UPK_FIND_SNAP)
                query.crease = (const double[]){0, 40, -1}[i % 3];
            rough += check_snap(&query, kind, &hits);
            assert_true(!upk_result_count(result) || hit_at(result, 0)->snap == query.snaps);
            if (query.find != UPK_FIND_SNAP)
                assert_int_equal(!upk_result_elements(result, 0), !upk_result_count(result));
            assert_null(upk_result_elements(result, 1));
        }
    }
    assert_true(hits > 100 && rough < hits / 10);
}

TEST(each_kind_of_snap_goes_to_the_place_that_brute_force_finds)
{
    for (uint32_t kind = UPK_SNAP_VERTEX; kind < UPK_SNAP_SURFACE; kind *= 2)
        for_each_point((upk_query){.find = UPK_FIND_SNAP, .snaps = kind}, (upk_snap_kind)kind);
}

TEST(a_point_has_the_vertex_or_the_edge_that_brute_force_finds)
{
    for_each_point((upk_query){.find = UPK_FIND_VERTICES}, UPK_SNAP_VERTEX);
    for_each_point((upk_query){.find = UPK_FIND_EDGES, .crease = -1}, UPK_SNAP_EDGE);
}

TEST(the_earliest_kind_of_snap_that_has_a_place_wins_and_the_surface_comes_last)
{
    uint32_t seen = 0;
    uint64_t seed = 1;
    world = studio_make(21, (upk_vec3){0});
    for (int i = 0; i < 400; i++) {
        upk_query query = {.at = {random_between(&seed, 30, 170), random_between(&seed, 10, 110)},
                           .radius = 2,
                           .find = UPK_FIND_SNAP};
        uint32_t kinds = 1 + (uint32_t)random_below(&seed, 31), wanted = 0;
        upk_hit alone = {0};
        for (query.snaps = UPK_SNAP_SURFACE; query.snaps; query.snaps /= 2) {
            assert_ok(upk_scene_pick(scene, &world->view, &query, result));
            if (kinds & query.snaps && upk_result_count(result)) {
                wanted = query.snaps;
                alone = *hit_at(result, 0);
            }
        }
        query.snaps = kinds;
        assert_ok(upk_scene_pick(scene, &world->view, &query, result));
        assert_int_equal(upk_result_id(result), alone.id);
        if (alone.id) {
            assert_int_equal(hit_at(result, 0)->snap, wanted);
            check_vec3(hit_at(result, 0)->position, alone.position, 0, __FILE__, __LINE__);
        }
        if (wanted == UPK_SNAP_SURFACE) {
            assert_ok(upk_scene_pick(scene, &world->view, &(upk_query){.at = query.at, .radius = 2},
                                     result));
            check_vec3(hit_at(result, 0)->position, alone.position, 0, __FILE__, __LINE__);
        }
        seen |= wanted;
    }
    assert_int_equal(seen, 2 * UPK_SNAP_SURFACE - 1);
}

TEST(a_pick_of_elements_that_runs_out_of_memory_says_so_and_the_next_is_right)
{
    static const upk_vec2 lasso[] = {{10, 10}, {190, 20}, {150, 110}, {20, 100}};
    world = studio_make(1, (upk_vec3){0});
    for (int i = 0; i < 11; i++) {
        upk_query query = {UPK_SHAPE_LASSO, .points = lasso, 4, .through = i % 2,
                           .find = (upk_find)(UPK_FIND_VERTICES + i / 2 % 3)};
        if (i >= 6)
            query = (upk_query){.at = {100, 60},
                                .radius = i < 10 ? 40 : 0,
                                .through = true,
                                .find = (upk_find)(UPK_FIND_VERTICES + i - 6),
                                .snaps = i == 9 ? UPK_SNAP_EDGE : 0};
        assert_ok(upk_scene_pick(scene, &world->view, &query, result));
        size_t wanted = upk_result_count(result), total = i < 6 ? check_runs(1 + (i / 2 == 1)) : 0;
        assert_true(wanted);
        upk_status status = UPK_NO_MEMORY;
        for (size_t fail_at = 1; status; fail_at++) {
            upk_allocator allocator = ledger_allocator(&books);
            upk_result_destroy(result);
            assert_ok(upk_result_create(&allocator, &result));
            books.fail_at = books.allocations + fail_at;
            status = upk_scene_pick(scene, &world->view, &query, result);
            assert_int_equal(status, books.allocations >= books.fail_at ? UPK_NO_MEMORY : UPK_OK);
            assert_true(!status || !upk_result_elements(result, 0));
            books.fail_at = 0;
            assert_ok(upk_scene_pick(scene, &world->view, &query, result));
            assert_int_equal(upk_result_count(result), wanted);
            assert_int_equal(i < 6 ? check_runs(1 + (i / 2 == 1)) : 0, total);
        }
        size_t before = books.allocations;
        assert_ok(upk_scene_pick(scene, &world->view, &query, result));
        assert_int_equal(books.allocations, before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(an_area_has_the_vertices_that_brute_force_finds),
        SCENE_TEST(an_area_has_the_edges_that_brute_force_finds),
        SCENE_TEST(an_area_has_the_faces_that_brute_force_finds),
        SCENE_TEST(each_kind_of_snap_goes_to_the_place_that_brute_force_finds),
        SCENE_TEST(a_point_has_the_vertex_or_the_edge_that_brute_force_finds),
        SCENE_TEST(the_earliest_kind_of_snap_that_has_a_place_wins_and_the_surface_comes_last),
        SCENE_TEST(a_pick_of_elements_that_runs_out_of_memory_says_so_and_the_next_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
