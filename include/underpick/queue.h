/* A queue passes queries to a GPU back end, and returns their answers later, without waiting for
 * the GPU.
 *
 * In each frame: poll until there is nothing more, queue new queries, and then *run* the back end,
 * which means calling its pass loop or its capture function.
 *
 * Every ticket ends exactly once: in upk_queue_poll or upk_queue_wait, or for a hover also in
 * upk_queue_track. Those three need the back end's context to be current, and the other calls do
 * not touch the GPU. Requests end in the order in which they were made, and so do hovers.
 *
 * Several viewports may share a queue: run the back end once with each view, from front to back,
 * with no poll or wait in between. A query goes to the first view that contains any of its pixels,
 * and is a miss if none does. A ray goes to the first 3D view, and is lost with UPK_NO_CAMERA if
 * there is none. */
#ifndef UPK_QUEUE_H
#define UPK_QUEUE_H

#include <underpick/result.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_MAX_RING 16

/* The settings that every back end's descriptor holds. */
typedef struct upk_queue_desc {
    /* The size of the ring buffer of requests, and so how many may be open at once: 1 to
     * UPK_MAX_RING; default 3. Hovers have a separate ring of the same size, so they never crowd
     * out a click. */
    int ring;
    /* The margin of extra pixels that is read around a hover and kept for upk_queue_peek, in window
     * units; default 24. A negative value means no margin. */
    double reach;
    /* For how many frames after they were drawn those pixels may be used; default 2 * `ring` +
     * 2. */
    uint32_t max_age;
    upk_allocator allocator;
} upk_queue_desc;

/* Made and owned by a back end. */
typedef struct upk_queue upk_queue;

/* Queues a *request*: a query that must be answered, such as a click. The query is copied,
 * including its lasso and its `ignored` set, and is drawn when the back end next runs with a view
 * that contains it. UPK_BUSY means that the ring is full and nothing was queued, so ask again after
 * a poll. `ticket` may be NULL, and is set to 0 on failure. */
UPK_API upk_status upk_queue_request(upk_queue *queue, const upk_query *query, upk_ticket *ticket);

/* Queues a *hover*: like a request, but only the latest one matters. It never returns UPK_BUSY,
 * because it replaces any hover that has not been drawn yet. The pixels around a point query are
 * kept for upk_queue_peek. */
UPK_API upk_status upk_queue_hover(upk_queue *queue, const upk_query *query, upk_ticket *ticket);

/* Returns UPK_OK and fills in `result` if a ticket has ended; upk_result_ending says which, and
 * how. Otherwise `result` is untouched, and the status is UPK_NOT_YET, or UPK_IDLE if no ticket is
 * open. It does not wait, and is best called at the start of a frame.
 *
 * For an answer's `age`, a frame is counted each time that the back end runs and a poll follows. */
UPK_API upk_status upk_queue_poll(upk_queue *queue, upk_result *result);

/* Like upk_queue_poll, but blocks until the GPU has finished. It is meant for tools and tests.
 * UPK_NOT_DRAWN means that the back end must run, perhaps for a second time, before the next ticket
 * can end. */
UPK_API upk_status upk_queue_wait(upk_queue *queue, upk_result *result);

/* Answers a query immediately from the pixels of the latest hover that has come back from the GPU,
 * so that a highlight follows the pointer with no lag. The ending's `age` says how old the pixels
 * are. Hits are computed with the camera that drew them: `view` is the current view, and only its
 * sizes are used.
 * - UPK_NOT_YET: no poll has received a hover yet, its pixels are too old, or a later one was lost.
 * - UPK_OUTSIDE: the query extends beyond those pixels.
 * - UPK_RESIZED: they were drawn at another view size.
 * - UPK_UNSUPPORTED: they were drawn with different `layers`, roles or `through`, or the query is a
 *   ray. */
UPK_API upk_status upk_queue_peek(const upk_queue *queue, const upk_view *view,
                                  const upk_query *query, upk_result *result);

/* Everything that a hover highlight needs, for a point query. Call it once a frame, before the back
 * end runs. It ends the hovers that have come back, queues `query` as a new hover, and then calls
 * upk_queue_peek. If the pointer has moved beyond the kept pixels, the answer is for the position
 * of the latest hover that came back. It does not wait.
 *
 * Returns UPK_NOT_YET until the first hover comes back, and again after a resize. If the hover was
 * lost, returns the cause. Requests are left for upk_queue_poll. */
UPK_API upk_status upk_queue_track(upk_queue *queue, const upk_view *view, const upk_query *query,
                                   upk_result *result);

/* Makes an open ticket end as UPK_OUTCOME_CANCELLED. It still ends in its usual order. */
UPK_API upk_status upk_queue_cancel(upk_queue *queue, upk_ticket ticket);

/* Call this when an object is deleted, so that its id can be reused at once. Answers from pixels
 * drawn before this call leave the id out, and are marked `stale` if they would have had it. */
UPK_API void upk_queue_forget(upk_queue *queue, upk_id id);

#ifdef __cplusplus
}
#endif

#endif
