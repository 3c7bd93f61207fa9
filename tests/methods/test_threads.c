/* Many threads pick in the same objects at once. ThreadSanitizer is the real judge of this one. */
#include "tests/methods/sample.h"

#include <pthread.h>

enum {
    THREADS = 4,
    QUERIES = 64
};

typedef struct reader {
    const sample *things;
    upk_result *result;
    size_t failures, hits;
    uint64_t digest;
} reader;

static void note(reader *self, upk_status status)
{
    self->failures += status != UPK_OK;
    self->hits += upk_result_count(self->result);
    for (size_t i = 0; i < upk_result_count(self->result); i++)
        self->digest = 31 * self->digest + upk_result_hit(self->result, i)->id;
}

/* cmocka's assertions are for the main thread alone. */
static void *pick_everything(void *user)
{
    reader *self = user;
    uint64_t seed = 1;
    for (int i = 0; i < QUERIES; i++) {
        upk_vec2 points[8];
        upk_query query = random_query(&seed, i, SAMPLE_WIDTH, SAMPLE_HEIGHT, points);
        query.through = i / 4 % 2;
        for (method by = 0; by < METHOD_COUNT; by++)
            note(self, sample_pick(self->things, by, &query, self->result));

        upk_query beam = {UPK_SHAPE_RAY, .radius = i % 2,
                          .ray = {{0, 0, 9}, {i % 8 - 4, i % 7 - 3, -9}}};
        note(self, sample_pick(self->things, BY_SCENE, &beam, self->result));
        self->digest += upk_masks_test(sample_masks(self->things), 1, i % 16, i / 4);
    }
    return NULL;
}

TEST(threads_that_pick_at_once_get_the_answers_of_one_alone)
{
    /* The threads go first, so that anything made on first use would be made in a race. */
    sample *things = sample_create(3, (upk_vec2){0});
    reader readers[THREADS + 1], *alone = &readers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i <= THREADS; i++) {
        readers[i] = (reader){things};
        assert_ok(upk_result_create(NULL, &readers[i].result));
    }
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, pick_everything, &readers[i]), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    pick_everything(alone);

    assert_true(alone->hits > (size_t)QUERIES * METHOD_COUNT);
    for (int i = 0; i <= THREADS; i++) {
        assert_int_equal(readers[i].failures, 0);
        assert_int_equal(readers[i].digest, alone->digest);
        upk_result_destroy(readers[i].result);
    }
    sample_destroy(things);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_pick_at_once_get_the_answers_of_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
