#include "gl/picker.h"

#include <time.h>

/* How far around a hover the pixels are kept. */
#define REACH 256

bool gl_picker_open(gl_picker *picker, const method_desc *desc, upk_gl_method method, gl_draw *draw,
                    failure *why)
{
    *picker = (gl_picker){.draw = draw};
    upk_gl_desc wanted = {desc->get_proc_address, method, .through = method == UPK_GL_PASS,
                          .queue.reach = REACH};
    if (!wanted.get_proc_address) {
        const char *problem = headless_open(&picker->context, HEADLESS_GL_CORE);
        if (problem)
            return FAIL(why, BAD_FILE, "this method needs OpenGL 3.3, but %s", problem);
        wanted.get_proc_address = headless_get_proc_address;
    }
    upk_status status = upk_gl_create(&wanted, &picker->gl);
    if (status == UPK_NO_STORAGE) {
        wanted.through = false;
        status = upk_gl_create(&wanted, &picker->gl);
    }
    if (!method_succeeded(status, why))
        return false;
    /* A driver that draws ids wrongly would otherwise give misses, in silence. */
    status = upk_gl_self_test_wait(&wanted, NULL);
    return !status ||
           FAIL(why, BAD_FILE, "this method fails on this driver (see underpick doctor): %s",
                upk_status_text(status));
}

void gl_picker_close(gl_picker *picker)
{
    upk_gl_destroy(picker->gl);
    headless_close(&picker->context);
}

/* Runs frames as a game would until the one open ticket ends. Most draw nothing, but a ticket whose
 * fragments did not fit is drawn again. */
static bool run_frames(gl_picker *picker, const upk_view *view, upk_result *result, failure *why)
{
    for (;;) {
        for (const upk_pass *pass; (pass = upk_gl_next_pass(picker->gl, view));)
            picker->draw(picker, view, pass);
        upk_status status = upk_queue_poll(upk_gl_queue(picker->gl), result);
        if (status != UPK_NOT_YET)
            return method_succeeded(status ? status : upk_result_ending(result)->cause, why);
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
    }
}

bool gl_picker_answer(void *state, const upk_view *view, const upk_query *query, upk_result *result,
                      failure *why)
{
    gl_picker *picker = state;
    upk_status status = upk_queue_request(upk_gl_queue(picker->gl), query, NULL);
    if (query->through && status == UPK_UNSUPPORTED)
        status = UPK_NO_STORAGE;
    return method_succeeded(status, why) && run_frames(picker, view, result, why);
}

static bool peek(void *queue, const upk_view *view, const upk_query *query, upk_result *result,
                 failure *why)
{
    return method_succeeded(upk_queue_peek(queue, view, query, result), why);
}

/* The pixels around a hover are kept, so one pass answers for a whole tile. */
bool gl_picker_scan(void *state, const upk_view *view, upk_result *scratch, upk_id *ids,
                    failure *why)
{
    gl_picker *picker = state;
    upk_queue *queue = upk_gl_queue(picker->gl);
    for (int y = 0; y < view->height; y += 2 * REACH) {
        for (int x = 0; x < view->width; x += 2 * REACH) {
            upk_query centre = {
                .at = {fmin(x + REACH, view->width - 1), fmin(y + REACH, view->height - 1)}};
            upk_box tile = {x, y, 2 * REACH, 2 * REACH};
            if (!method_succeeded(upk_queue_hover(queue, &centre, NULL), why) ||
                !run_frames(picker, view, scratch, why) ||
                !method_scan_pixels(peek, queue, view, tile, scratch, ids, why))
                return false;
        }
    }
    return true;
}
