/* The queue: asks a GPU back end, and hands over the answers without waiting for them.
 *
 * Each frame: poll until there is nothing more, make requests, then let the back end draw or copy.
 * Every ticket ends exactly once: in a poll or a wait, or a hover in upk_queue_track. Requests end
 * in the order in which they were made, and so do hovers. Those three need the back end's context
 * to be current; the other calls do not touch the GPU.
 *
 * Several viewports may share a queue: let the back end run with the view of each, from front to
 * back, with no poll or wait in between. A query goes to the first that holds any of its pixels,
 * and is a miss if none does. A ray goes to the first that is 3D, and is lost as UPK_NO_CAMERA if
 * none is. */
#ifndef UPK_QUEUE_H
#define UPK_QUEUE_H

#include <underpick/result.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_MAX_RING 16

/* The settings that every back end's descriptor holds. */
typedef struct upk_queue_desc {
    /* How many requests may be open at once, 1 to UPK_MAX_RING; default 3. Hovers have a ring of
     * the same depth to themselves, so they never crowd out a click. */
    int ring;
    /* How far around a hover the pixels are kept for upk_queue_peek, in window units; default 24.
     * Negative keeps none beyond the hover's own. */
    double reach;
    /* For how many frames after they were drawn those pixels answer; default 2 * `ring` + 2. */
    uint32_t max_age;
    upk_allocator allocator;
} upk_queue_desc;

/* Made and owned by a back end. */
typedef struct upk_queue upk_queue;

/* Asks a question that must be answered, such as a click. It is copied, with its lasso and its
 * `ignored`, and is drawn with the back end's next view that holds it. UPK_BUSY if the ring is
 * full: nothing was queued, so ask again after a poll. `ticket` may be NULL, and is set to 0 on
 * failure. */
UPK_API upk_status upk_queue_request(upk_queue *queue, const upk_query *query, upk_ticket *ticket);

/* The same for a question of which only the latest matters. It is never refused as busy: it
 * supersedes any hover that is not yet drawn. A point's pixels are kept for upk_queue_peek. */
UPK_API upk_status upk_queue_hover(upk_queue *queue, const upk_query *query, upk_ticket *ticket);

/* UPK_OK if a ticket has ended: upk_result_ending says which, and how. Otherwise the result is
 * untouched, and the status is UPK_NOT_YET, or UPK_IDLE if no ticket is open. Best called at the
 * start of a frame. Ages count the frames in which the back end ran and a poll followed. */
UPK_API upk_status upk_queue_poll(upk_queue *queue, upk_result *result);

/* Like upk_queue_poll, but blocks until the GPU has finished: for tools and tests. UPK_NOT_DRAWN if
 * the next ticket first needs the back end to run, or to run again. */
UPK_API upk_status upk_queue_wait(upk_queue *queue, upk_result *result);

/* Answers at once from the pixels of the latest hover that has landed, so that a highlight follows
 * the pointer with no lag. The ending's `age` says how old they are, and hits come from the camera
 * that drew them; `view` is today's, and only its sizes count.
 * - UPK_NOT_YET: none has landed, which takes a poll; or it is too old; or a later one was lost.
 * - UPK_OUTSIDE: the query leaves the pixels.
 * - UPK_RESIZED: they are of another size of view.
 * - UPK_UNSUPPORTED: they were drawn for other `layers`, roles or `through`; or it is a ray. */
UPK_API upk_status upk_queue_peek(const upk_queue *queue, const upk_view *view,
                                  const upk_query *query, upk_result *result);

/* All that a highlight needs, once a frame before the back end runs: it ends the hovers that have
 * landed, hovers at this point, and peeks. If the pointer has outrun the pixels, the answer is for
 * the place of the latest hover that landed. UPK_NOT_YET until one has, as again after a resize,
 * and the cause if it was lost. Requests are left for upk_queue_poll. */
UPK_API upk_status upk_queue_track(upk_queue *queue, const upk_view *view, const upk_query *query,
                                   upk_result *result);

/* Makes an open ticket end as UPK_OUTCOME_CANCELLED, in its turn. */
UPK_API upk_status upk_queue_cancel(upk_queue *queue, upk_ticket ticket);

/* Says that a thing is gone, so that its id may be reused at once. Pixels drawn before this call
 * will not yield the id: their answers are marked stale instead. */
UPK_API void upk_queue_forget(upk_queue *queue, upk_id id);

#ifdef __cplusplus
}
#endif

#endif
