/* Draws four known rectangles and tells faults apart by which of them come back wrong. With y up:
 *
 *     +-------+-------+
 *     | plain | wide  |     plain: a small id          wide: an id with all its words in use
 *     +-------+-------+
 *     | empty | over, |     over: a small id, drawn over `under`
 *     |       | under |
 *     +-------+-------+
 */
#include "gpu/diagnosis.h"

#include <math.h>

enum {
    PLAIN,
    WIDE,
    UNDER,
    OVER
};

typedef struct diagnosis {
    const upk_gpu_trial *trial;
    upk_result *result;
    upk_view view;
    upk_gpu_probe probes[UPK_GPU_PROBES];
} diagnosis;

/* Picks at a place in clip space, into the test's result. */
static upk_status pick_probes(diagnosis *test, double x, double y, bool through)
{
    const upk_gpu_trial *trial = test->trial;
    upk_query query = {.through = through};
    upk_status status = upk_view_project(&test->view, (upk_vec3){x, y, 0}, &query.at);
    if (!status)
        status = upk_queue_request(trial->queue, &query, NULL);
    if (status)
        return status;
    do
        status = trial->run_frame(trial->user, &test->view, test->probes);
    while (!status && (status = upk_queue_wait(trial->queue, test->result)) == UPK_NOT_DRAWN);
    return status ? status : upk_result_ending(test->result)->cause;
}

/* The hit's id is UPK_NONE on a miss. */
static upk_status look_at(diagnosis *test, double x, double y, upk_hit *hit)
{
    upk_status status = pick_probes(test, x, y, false);
    const upk_hit *found = upk_result_hit(test->result, 0);
    found = found ? found : upk_result_blocker(test->result);
    *hit = found ? *found : (upk_hit){0};
    return status;
}

static upk_status diagnose_visible(diagnosis *test)
{
    const upk_gpu_probe *probes = test->probes;
    upk_hit middle, plain, empty, wide, over;
    upk_status status = look_at(test, 0, 0, &middle);
    if (status || middle.id)
        return status && status != UPK_UNKNOWN_COLOR ? status : UPK_WRONG_CLEAR;

    if ((status = look_at(test, -0.7, 0.7, &plain)) || (status = look_at(test, -0.7, -0.7, &empty)))
        return status;
    if (!plain.id)
        return empty.id ? UPK_FLIPPED_Y : UPK_NOTHING_DRAWN;
    if (plain.id != probes[PLAIN].id || empty.id)
        return UPK_WRONG_ID;

    if ((status = look_at(test, 0.7, 0.3, &wide)))
        return status;
    if (wide.id != probes[WIDE].id)
        return UPK_TOO_FEW_BITS;

    status = look_at(test, 0.5, -0.5, &over);
    if (status)
        return status == UPK_UNKNOWN_COLOR ? UPK_BLENDED : status;
    if (over.id != probes[OVER].id)
        return over.id == probes[UNDER].id ? UPK_WRONG_DEPTH : UPK_BLENDED;
    if (((over.exact | over.estimated) & UPK_FIELD_POSITION) &&
        fabs(over.position.z - probes[OVER].z) > 1e-3)
        return UPK_WRONG_DEPTH;

    bool known = test->trial->primitives && (plain.exact & UPK_FIELD_PRIMITIVE);
    return known && (plain.primitive != 1 || wide.primitive != 0) ? UPK_WRONG_PRIMITIVE : UPK_OK;
}

static upk_status diagnose_hidden(diagnosis *test)
{
    upk_status status = pick_probes(test, 0.5, -0.5, true);
    if (status)
        return status;
    const upk_hit *second = upk_result_hit(test->result, 1);
    if (!second)
        return UPK_NOTHING_DRAWN;
    return second->id == test->probes[UNDER].id ? UPK_OK : UPK_WRONG_ID;
}

upk_status upk_gpu_diagnose(const upk_gpu_trial *trial)
{
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    float z_near = trial->view.reversed_z ? 0.75F : 0.25F, z_far = 1 - z_near;
    upk_id wide = trial->one_word ? 0x81234567U : 0x89ABCDEF81234567U;
    diagnosis test = {trial, .view = trial->view,
                      .probes = {[PLAIN] = {5, -0.9F, 0.2F, -0.2F, 0.8F, z_near},
                                 [WIDE] = {wide, 0.2F, 0.2F, 0.8F, 0.9F, z_near},
                                 [UNDER] = {9, 0.2F, -0.9F, 0.9F, -0.2F, z_far},
                                 [OVER] = {6, 0.2F, -0.9F, 0.9F, -0.2F, z_near}}};
    test.view.projection = identity;

    upk_status status = upk_result_create(trial->allocator, &test.result);
    if (!status)
        status = diagnose_visible(&test);
    if (!status && trial->through)
        status = diagnose_hidden(&test);
    upk_result_destroy(test.result);
    return status;
}
