/* Runs the frames of a self-test, with the application's drawing or the library's. */
#include "gl/probe.h"

typedef struct gl_self_test {
    upk_gl *gl;
    upk_gl_test app;
} gl_self_test;

/* A failure here is reported through the ticket, so it is not returned. */
static upk_status run_gl_frame(void *user, const upk_view *view,
                               const upk_gpu_probe shared[UPK_GPU_PROBES])
{
    const gl_self_test *test = user;
    upk_gl_probe probes[UPK_GPU_PROBES];
    for (int i = 0; i < UPK_GPU_PROBES; i++) {
        upk_gpu_probe it = shared[i];
        probes[i] = (upk_gl_probe){it.id, {0}, it.min_x, it.min_y, it.max_x, it.max_y, it.z};
    }
    if (test->gl->method == UPK_GL_CAPTURE) {
        test->app.draw(test->app.user, probes, UPK_GPU_PROBES);
        upk_gl_capture(test->gl, view, test->app.source);
        return UPK_OK;
    }
    while (upk_gl_next_pass(test->gl, view)) {
        for (int i = 0; i < UPK_GPU_PROBES && test->gl->method == UPK_GL_COLOR; i++)
            upk_gl_color(test->gl, probes[i].id, probes[i].color);
        test->app.draw(test->app.user, probes, UPK_GPU_PROBES);
    }
    return UPK_OK;
}

static upk_status diagnose_gl(gl_self_test *test, bool own_drawing)
{
    const upk_gl_test *app = &test->app;
    bool capture = test->gl->method == UPK_GL_CAPTURE;
    upk_view view = {.width = capture ? app->width : UPK_GPU_PROBE_VIEW_SIZE,
                     .height = capture ? app->height : UPK_GPU_PROBE_VIEW_SIZE,
                     .clip = upk_gl_axes(&test->gl->api).clip,
                     .reversed_z = app->reversed_z,
                     .flipped_y = app->flipped_y};
    upk_gpu_trial trial = {.queue = test->gl->queue,
                           .allocator = &test->gl->allocator,
                           .run_frame = run_gl_frame,
                           .user = test,
                           .view = view,
                           .one_word = capture && app->source->encoding == UPK_ENCODING_32,
                           .primitives = own_drawing};
    return upk_gpu_diagnose(&trial);
}

upk_status upk_gl_self_test_wait(const upk_gl_desc *desc, const upk_gl_test *test)
{
    gl_self_test run = {0};
    upk_gl_prober prober = {0};
    upk_status status = upk_gl_create(desc, &run.gl);
    if (!status && test && (!test->draw || (desc->method == UPK_GL_CAPTURE && !test->source)))
        status = UPK_NULL_ARGUMENT;
    if (!status && test)
        run.app = *test;
    else if (!status)
        status = upk_gl_open_prober(&prober, run.gl, &run.app);
    if (!status)
        status = diagnose_gl(&run, !test);
    upk_gl_close_prober(&prober);
    upk_gl_destroy(run.gl);
    return status;
}
