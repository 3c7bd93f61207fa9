/* Many threads pick in the same objects at once. ThreadSanitizer is the real judge of this one. */
#include "tests/methods/sample.h"

#include <pthread.h>

enum {
    THREADS = 4,
    QUERIES = 64
};

typedef struct reader {
    const sample *things;
    const upk_scene *living;
    upk_instance_array swarm;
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

/* Side by side along x: a skinned triangle, one with no tree, a heightfield, and the swarm. */
static upk_scene *create_living_scene(upk_instance_array *swarm)
{
    static const float corners[] = {0, 0, 0, 0, 0, 2, 2, 0, 0}, ones[] = {1, 1, 1, 1};
    static const float raised[16] = {[0] = 1, [5] = 1, [10] = 1, [13] = 1, [15] = 1},
                       place[] = {9, 0, 0};
    static const uint8_t joints[3];
    const upk_geometry_desc descs[] = {
        {.positions = corners, 0, 3, .skin = &(upk_skin){1, 1, joints, .weights = ones}},
        {.positions = corners, 0, 3, .no_tree = true},
        {UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &(upk_heightfield){ones, NULL, 2, 2}}};
    upk_scene *living;
    assert_ok(upk_scene_create(NULL, &living));
    for (int i = 0; i < 3; i++) {
        upk_instance_desc desc = {.id = (upk_id)i + 1, .position.x = 3 * i, .pose = {raised}};
        assert_ok(upk_scene_add_geometry(living, &descs[i], &desc.geometry));
        assert_ok(upk_scene_add_instances(living, &desc, 1, NULL));
        *swarm = (upk_instance_array){desc.geometry, 1, place, .first_id = 4};
    }
    assert_ok(upk_scene_commit(living));
    return living;
}

static upk_status pick_in_living_scene(reader *self, int turn)
{
    upk_query drop = {UPK_SHAPE_RAY, .ray = {{3 * (turn % 4) + 0.3, 9, 0.3}, {0, -1, 0}}};
    upk_status status = turn % 8 < 3 ? upk_scene_pick(self->living, NULL, &drop, self->result)
                                     : upk_scene_pick_arrays(self->living, &self->swarm, 1, NULL,
                                                             &drop, self->result);
    self->failures += upk_result_id(self->result) != (upk_id)(turn % 4) + 1;
    return status;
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
        note(self, pick_in_living_scene(self, i));
        self->digest += upk_masks_test(sample_masks(self->things), 1, i % 16, i / 4);
    }
    return NULL;
}

TEST(threads_that_pick_at_once_get_the_answers_of_one_alone)
{
    /* The threads go first, so that anything made on first use would be made in a race. */
    sample *things = sample_create(3, (upk_vec2){0});
    reader readers[THREADS + 1], *alone = &readers[THREADS];
    upk_instance_array swarm;
    upk_scene *living = create_living_scene(&swarm);
    pthread_t threads[THREADS];
    for (int i = 0; i <= THREADS; i++) {
        readers[i] = (reader){things, living, swarm};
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
    upk_scene_destroy(living);
    sample_destroy(things);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_pick_at_once_get_the_answers_of_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
