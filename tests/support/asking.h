/* How the tests' applications on Vulkan, WebGPU and SDL3 ask. Include it after declaring an `app`
 * with a `queue` and a `result`, app_frame and app_finish. */
#ifndef TESTS_SUPPORT_ASKING_H
#define TESTS_SUPPORT_ASKING_H

#include "tests/support/check.h"

static inline upk_query point(double x, double y)
{
    return (upk_query){.at = {x, y}};
}

static inline upk_ticket app_request(upk_query query)
{
    upk_ticket ticket;
    assert_ok(upk_queue_request(app.queue, &query, &ticket));
    return ticket;
}

/* The next ticket's ending, which must be there. */
static inline const upk_result *app_poll(void)
{
    assert_ok(upk_queue_poll(app.queue, app.result));
    return app.result;
}

/* The same, once the frames so far have finished. */
static inline const upk_result *app_land(void)
{
    app_finish();
    return app_poll();
}

static inline const upk_result *app_ask(upk_query query)
{
    app_request(query);
    app_frame();
    return app_land();
}

#define assert_lost(result, wanted)                                                                \
    do {                                                                                           \
        const upk_ending *lost = upk_result_ending(result);                                        \
        assert_status(lost->cause, wanted);                                                        \
        assert_int_equal(lost->outcome, UPK_OUTCOME_LOST);                                         \
    } while (0)

#endif
