/* Draws four known rectangles and tells faults apart by which of them come back wrong.
 *
 *     +-------+-------+
 *     | plain | wide  |     plain: a small id          wide: an id with all its words in use
 *     +-------+-------+
 *     | empty | over, |     over: a small id, drawn over `under`
 *     |       | under |
 *     +-------+-------+
 */
#include "gl/probe.h"

enum {
    PLAIN,
    WIDE,
    UNDER,
    OVER,
    PROBE_COUNT
};

typedef struct self_test {
    upk_gl *gl;
    upk_result *result;
    upk_gl_test app;
    upk_view view;
    upk_gl_probe probes[PROBE_COUNT];
} self_test;

static void draw_once(self_test *test)
{
    if (test->gl->method == UPK_GL_CAPTURE) {
        test->app.draw(test->app.user, test->probes, PROBE_COUNT);
        upk_gl_capture(test->gl, &test->view, test->app.source);
        return;
    }
    while (upk_gl_next_pass(test->gl, &test->view)) {
        for (int i = 0; i < PROBE_COUNT && test->gl->method == UPK_GL_COLOR; i++)
            upk_gl_color(test->gl, test->probes[i].id, test->probes[i].color);
        test->app.draw(test->app.user, test->probes, PROBE_COUNT);
    }
}

/* Picks at a place in clip space. The hit's id is UPK_NONE on a miss. */
static upk_status look_at(self_test *test, double x, double y, upk_hit *hit)
{
    upk_query query = {0};
    upk_status status = upk_view_project(&test->view, (upk_vec3){x, y, 0}, &query.at);
    if (!status)
        status = upk_queue_request(test->gl->queue, &query, NULL);
    if (status)
        return status;
    do
        draw_once(test);
    while ((status = upk_queue_wait(test->gl->queue, test->result)) == UPK_NOT_DRAWN);

    const upk_hit *found = upk_result_hit(test->result, 0);
    found = found ? found : upk_result_blocker(test->result);
    *hit = found ? *found : (upk_hit){0};
    return status ? status : upk_result_ending(test->result)->cause;
}

static upk_status diagnose(self_test *test, bool own_drawing)
{
    const upk_gl_probe *probes = test->probes;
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

    bool known = own_drawing && (plain.exact & UPK_FIELD_PRIMITIVE);
    return known && (plain.primitive != 1 || wide.primitive != 0) ? UPK_WRONG_PRIMITIVE : UPK_OK;
}

static void lay_out_probes(self_test *test)
{
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const upk_gl_test *app = &test->app;
    bool capture = test->gl->method == UPK_GL_CAPTURE;
    test->view = (upk_view){.width = capture ? app->width : UPK_PROBE_VIEW_SIZE,
                            .height = capture ? app->height : UPK_PROBE_VIEW_SIZE,
                            .projection = identity,
                            .clip = upk_gl_axes(&test->gl->api).clip,
                            .reversed_z = app->reversed_z,
                            .flipped_y = app->flipped_y};

    bool one_word = capture && app->source->encoding == UPK_ENCODING_32;
    float z_near = app->reversed_z ? 0.75F : 0.25F, z_far = 1 - z_near;
    test->probes[PLAIN] = (upk_gl_probe){5, {0}, -0.9F, 0.2F, -0.2F, 0.8F, z_near};
    test->probes[WIDE] = (upk_gl_probe){
        one_word ? 0x81234567U : 0x89ABCDEF81234567U, {0}, 0.2F, 0.2F, 0.8F, 0.9F, z_near};
    test->probes[UNDER] = (upk_gl_probe){9, {0}, 0.2F, -0.9F, 0.9F, -0.2F, z_far};
    test->probes[OVER] = (upk_gl_probe){6, {0}, 0.2F, -0.9F, 0.9F, -0.2F, z_near};
}

upk_status upk_gl_self_test_wait(const upk_gl_desc *desc, const upk_gl_test *test)
{
    self_test run = {0};
    upk_gl_prober prober = {0};
    upk_status status = upk_gl_create(desc, &run.gl);
    if (!status)
        status = upk_result_create(&desc->queue.allocator, &run.result);
    if (!status && test && (!test->draw || (desc->method == UPK_GL_CAPTURE && !test->source)))
        status = UPK_NULL_ARGUMENT;
    if (!status && test)
        run.app = *test;
    else if (!status)
        status = upk_gl_open_prober(&prober, run.gl, &run.app);
    if (!status) {
        lay_out_probes(&run);
        status = diagnose(&run, !test);
    }
    upk_gl_close_prober(&prober);
    upk_result_destroy(run.result);
    upk_gl_destroy(run.gl);
    return status;
}
