/* The other side of a queue: all that a back end for a graphics API needs. */
#ifndef UPK_BACKEND_H
#define UPK_BACKEND_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Above every read's `slot`. */
#define UPK_MAX_SLOTS (2 * UPK_MAX_RING + 1)

/* Pixels that a ticket needs. The queue owns it, and it lasts until the ticket ends. */
typedef struct upk_read {
    upk_ticket ticket;
    int slot; /* which of the back end's buffers to use; no two open reads share one */
    const upk_query *query;
    upk_irect rect;      /* never empty, and within the viewport and the framebuffer */
    upk_irect viewport;  /* the view's, with its default filled in */
    upk_frustum frustum; /* of `rect` */
    uint32_t age;        /* frames since it was drawn */
    /* For a see-through lasso or brush, the pixels of `rect` that it holds: a bit each, lowest
     * first, in rows of (width + 31) / 32 words from the top. Otherwise NULL. */
    const uint32_t *lasso;
    /* What to draw with: a copy of the view that took the read. For a ray its camera looks along
     * the ray instead, and the read is like a point's. */
    const upk_view *view;
} upk_read;

typedef struct upk_backend {
    /* Sets `patch` to the read's pixels and returns UPK_OK, or says UPK_NOT_YET. It may block only
     * if `wait` is set. UPK_DRAW_AGAIN hands the read out once more, and any other status loses the
     * ticket; after either, the GPU must be done with the slot. */
    upk_status (*fetch)(void *user, const upk_read *read, bool wait, upk_patch *patch);
    /* Follows each fetch that returned UPK_OK, when the patch is no longer needed. May be NULL. */
    void (*release)(void *user, const upk_read *read);
    void *user;

    bool through; /* it can list hidden fragments */
    bool filters; /* it draws for each read, so `layers` and `ignore` can take effect */
    bool apron;   /* add two pixels around each box, so that normals can come from depth */
    bool roles;   /* that drawing applies all of upk_query_role, and not only those two */
    bool rays;    /* that drawing uses the matrices of the read's `view`, so it can answer rays */
} upk_backend;

UPK_API upk_status upk_queue_create(const upk_queue_desc *desc, const upk_backend *backend,
                                    upk_queue **queue);

/* Open tickets go with it, unreported. */
UPK_API void upk_queue_destroy(upk_queue *queue);

/* The next read to draw or copy, or NULL when there is no more for this frame. Call it until then
 * once a frame for each viewport: a query outside this one is left for the next, until a poll. The
 * queue keeps a copy of the camera. A bad view loses the waiting tickets, with its status as their
 * cause. */
UPK_API const upk_read *upk_queue_next_read(upk_queue *queue, const upk_view *view);

/* Ends a read as UPK_OUTCOME_LOST without fetching it. With NULL, ends every open ticket that way
 * and drops the kept pixels, as when the device is lost. */
UPK_API void upk_queue_lose(upk_queue *queue, const upk_read *read, upk_status cause);

#ifdef __cplusplus
}
#endif

#endif
