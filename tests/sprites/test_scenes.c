/* Whole scenes: every way of submitting against the painter, scarce memory, and threads. */
#include "tests/sprites/scene.h"

#include <pthread.h>

static upk_query any_query(const scene *s, uint64_t *seed, int kind, upk_vec2 points[8])
{
    upk_query query = random_query(seed, kind, SCENE_WIDTH, SCENE_HEIGHT, points);
    query.through = kind / 4 % 2;
    if (kind % 3 == 0)
        query.layers = (uint32_t)random_below(seed, 8);
    if (kind % 5 == 0)
        query.ignore = s->things[random_below(seed, s->count)].sprite.id;
    return query;
}

static void check_every_way(scene_desc desc)
{
    enum {
        PLAIN,
        INDEXED,
        PARTLY_INDEXED,
        WATCHED,
        LISTS,
        QUERIES = 48
    };
    scene *s = scene_create(desc);
    upk_sprite_array array = scene_array(s);
    upk_result *result;
    upk_sprites *lists[LISTS];
    assert_ok(upk_result_create(NULL, &result));
    for (int way = 0; way < LISTS; way++) {
        int indexed = way == INDEXED ? s->count : way == PARTLY_INDEXED ? s->count / 2 : 0;
        assert_ok(upk_sprites_create(&(upk_sprites_desc){s->masks}, &lists[way]));
        assert_ok(scene_submit(s, lists[way], 0, indexed));
        assert_ok(upk_sprites_index(lists[way]));
        assert_ok(scene_submit(s, lists[way], indexed, s->count));
    }

    size_t hits = 0;
    for (int i = 0; i < QUERIES; i++) {
        upk_vec2 points[8];
        upk_query query = any_query(s, &desc.seed, i, points);
        assert_ok(upk_sprites_watch(lists[WATCHED], &s->view, &query));
        assert_ok(scene_submit(s, lists[WATCHED], 0, s->count));
        for (int way = 0; way < LISTS; way++) {
            assert_ok(upk_sprites_pick(lists[way], &s->view, &query, result));
            scene_check(s, &query, result, true);
        }
        assert_ok(upk_sprite_array_pick(&array, &s->view, &query, result));
        hits += scene_check(s, &query, result, true);
    }
    assert_true(hits > QUERIES / 4);

    for (int way = 0; way < LISTS; way++)
        upk_sprites_destroy(lists[way]);
    upk_result_destroy(result);
    scene_destroy(s);
}

TEST(every_way_of_submitting_agrees_with_the_painter)
{
    static const int counts[] = {15, 16, 17, 40, 64, 65, 130, 256, 257, SCENE_MOST};
    for (uint64_t i = 0; i < COUNT_OF(counts); i++)
        check_every_way((scene_desc){i, counts[i], {-30.3, 12.7}, 0.9 + 0.07 * (double)i});
}

TEST(sprites_are_exact_at_any_zoom)
{
    static const double zooms[] = {1e-12, 0.013, 0.31, 7.7, 3000, 1e12};
    for (uint64_t i = 0; i < COUNT_OF(zooms); i++)
        check_every_way((scene_desc){20 + i, 70, {0.3 / zooms[i], 0.1 / zooms[i]}, zooms[i]});
}

TEST(sprites_are_exact_far_from_the_origin)
{
    check_every_way((scene_desc){30, 70, {300000.1, -300000.2}, 2.3});
    check_every_way((scene_desc){31, 70, {-1e8 + 0.3, 3e7 + 0.1}, 1.1});
}

/* Makes what it lacks, and goes on from where it failed. */
typedef struct attempt {
    upk_allocator allocator;
    upk_sprites *sprites, *watcher;
    upk_result *result;
    int added;
} attempt;

static upk_status try_everything(attempt *a, scene *s, const upk_query *query)
{
    upk_status status = a->result ? UPK_OK : upk_result_create(&a->allocator, &a->result);
    if (!status && !a->sprites)
        status = upk_sprites_create(&(upk_sprites_desc){s->masks, a->allocator}, &a->sprites);
    if (!status && !a->watcher)
        status = upk_sprites_create(&(upk_sprites_desc){s->masks, a->allocator}, &a->watcher);
    if (!status)
        status = upk_sprites_watch(a->watcher, &s->view, query);
    while (!status && a->added < s->count) {
        status = scene_submit(s, a->sprites, a->added, a->added + 1);
        a->added += !status;
        if (!status && a->added % 30 == 0)
            status = upk_sprites_index(a->sprites);
    }
    return status ? status : upk_sprites_pick(a->sprites, &s->view, query, a->result);
}

static void give_up(attempt *a)
{
    upk_sprites_destroy(a->sprites);
    upk_sprites_destroy(a->watcher);
    upk_result_destroy(a->result);
}

static const upk_query wide = {.at = {40.3, 30.6}, .radius = 35};

TEST(each_allocation_may_fail_and_the_list_goes_on_working)
{
    scene *s = scene_create((scene_desc){41, 100, .zoom = 1.3});
    ledger books = {0};
    upk_status status;
    do {
        books = (ledger){.fail_at = books.fail_at + 1};
        attempt a = {ledger_allocator(&books)};
        status = try_everything(&a, s, &wide);
        assert_status(status, books.allocations < books.fail_at ? UPK_OK : UPK_NO_MEMORY);
        assert_ok(try_everything(&a, s, &wide));
        scene_check(s, &wide, a.result, true);
        give_up(&a);
        assert_int_equal(books.bytes, 0);
    } while (status);
    assert_true(books.fail_at > 20);
    scene_destroy(s);
}

TEST(a_steady_frame_allocates_nothing)
{
    scene *s = scene_create((scene_desc){43, 100, .zoom = 1.3});
    upk_sprite_array array = scene_array(s);
    ledger books = {0};
    attempt a = {ledger_allocator(&books)};
    assert_ok(try_everything(&a, s, &wide));
    for (int frame = 0; frame < 2; frame++) {
        books.allocations = 0;
        upk_sprites_clear(a.sprites);
        assert_ok(scene_submit(s, a.sprites, 0, s->count));
        assert_ok(upk_sprites_pick(a.sprites, &s->view, &wide, a.result));
        assert_ok(upk_sprite_array_pick(&array, &s->view, &wide, a.result));
    }
    assert_int_equal(books.allocations, 0);
    give_up(&a);
    scene_destroy(s);
}

typedef struct reader {
    const upk_sprites *sprites;
    const upk_view *view;
    upk_result *result;
    size_t hits;
} reader;

static void *pick_often(void *user)
{
    reader *r = user;
    for (int i = 0; i < 100; i++)
        if (!upk_sprites_pick(r->sprites, r->view, &wide, r->result))
            r->hits += upk_result_count(r->result);
    return NULL;
}

TEST(many_threads_pick_in_one_list)
{
    scene *s = scene_create((scene_desc){45, 100, .zoom = 1.3});
    attempt a = {0};
    assert_ok(try_everything(&a, s, &wide));
    reader readers[4];
    pthread_t threads[COUNT_OF(readers)];
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        readers[i] = (reader){a.sprites, &s->view};
        assert_ok(upk_result_create(NULL, &readers[i].result));
        assert_int_equal(pthread_create(&threads[i], NULL, pick_often, &readers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(readers[i].hits, 100 * scene_check(s, &wide, readers[i].result, true));
        upk_result_destroy(readers[i].result);
    }
    give_up(&a);
    scene_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_submitting_agrees_with_the_painter),
        cmocka_unit_test(sprites_are_exact_at_any_zoom),
        cmocka_unit_test(sprites_are_exact_far_from_the_origin),
        cmocka_unit_test(each_allocation_may_fail_and_the_list_goes_on_working),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(many_threads_pick_in_one_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
