/* For writing a back end for another graphics API. The queue says which pixels to read, and the
 * back end fetches them. */
#ifndef UPK_BACKEND_H
#define UPK_BACKEND_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every read's `slot` is less than this. */
#define UPK_MAX_SLOTS (2 * UPK_MAX_RING + 1)

/* A *read* is the rectangle of pixels that one ticket needs. The queue owns it, and it is valid
 * until the ticket ends. */
typedef struct upk_read {
    upk_ticket ticket;
    int slot; /* which of the back end's buffers to use; no two open reads share one */
    const upk_query *query;
    upk_irect rect;      /* never empty, and within the viewport and the framebuffer */
    upk_irect viewport;  /* the view's, with its default filled in */
    upk_frustum frustum; /* of `rect` */
    uint32_t age;        /* frames since it was drawn */
    /* For a lasso or a brush with `through`, a bitmap of the pixels of `rect` that it contains.
     * Rows run from the top and have (width + 31) / 32 words each, lowest bit first. Otherwise
     * NULL. */
    const uint32_t *lasso;
    /* The view to draw with, which is a copy of the one passed to upk_queue_next_read. For a ray
     * query its camera looks along the ray instead, and the read is like that of a point. */
    const upk_view *view;
} upk_read;

typedef struct upk_backend {
    /* Sets `patch` to the read's pixels and returns UPK_OK, or returns UPK_NOT_YET. It may block
     * only if `wait` is set. UPK_DRAW_AGAIN makes upk_queue_next_read return the read once more,
     * and any other status loses the ticket. In both of those cases the GPU must have finished with
     * the slot. */
    upk_status (*fetch)(void *user, const upk_read *read, bool wait, upk_patch *patch);
    /* Called after each fetch that returned UPK_OK, once the patch is no longer needed. May be
     * NULL. */
    void (*release)(void *user, const upk_read *read);
    void *user;

    bool through; /* the back end can list hidden fragments */
    bool filters; /* it draws for each read, and applies `layers` and `ignore` */
    bool apron;   /* pad each `rect` by two pixels, so that normals can be computed from depth */
    bool roles;   /* its drawing applies all of upk_query_role, which implies `filters` */
    bool rays;    /* its drawing uses the matrices of the read's `view`, so it can answer rays */
} upk_backend;

/* `desc` may be NULL. `backend` is copied, and needs a `fetch`. */
UPK_API upk_status upk_queue_create(const upk_queue_desc *desc, const upk_backend *backend,
                                    upk_queue **queue);

/* Open tickets are discarded without being reported. */
UPK_API void upk_queue_destroy(upk_queue *queue);

/* The next read to draw or copy, or NULL when there are no more in this frame. Call it until NULL
 * once a frame for each viewport. A query outside this viewport is left for the next one, until the
 * next poll. The queue copies the view. An invalid view loses all waiting tickets, with the view's
 * error as their cause. */
UPK_API const upk_read *upk_queue_next_read(upk_queue *queue, const upk_view *view);

/* Ends a read as UPK_OUTCOME_LOST without fetching it. With NULL, ends every open ticket that way
 * and drops the kept pixels, as when the device is lost. */
UPK_API void upk_queue_lose(upk_queue *queue, const upk_read *read, upk_status cause);

#ifdef __cplusplus
}
#endif

#endif
