#include "gl/picker.h"

#include <time.h>

bool gl_picker_open(gl_picker *picker, const method_desc *desc, upk_gl_method method, gl_draw *draw,
                    failure *why)
{
    *picker = (gl_picker){.draw = draw};
    upk_gl_desc wanted = {desc->get_proc_address, method, .through = method == UPK_GL_PASS,
                          .queue.reach = METHOD_REACH};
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
static bool run_frames(void *state, const upk_view *view, upk_result *result, failure *why)
{
    gl_picker *picker = state;
    for (;;) {
        for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(picker->gl, view));)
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

bool gl_picker_scan(void *state, const upk_view *view, upk_result *scratch, upk_id *ids,
                    failure *why)
{
    gl_picker *picker = state;
    return method_scan_tiles(upk_gl_queue(picker->gl), run_frames, picker, view, scratch, ids, why);
}
