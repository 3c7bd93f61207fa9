/* Two rings of slots, one for requests and one for hovers, each first in, first out.
 *
 * Requests have odd tickets and hovers even ones, each kind in sequence. So a superseded hover
 * needs no slot: it is a gap between the ticket that is next to end and the one in the oldest slot.
 */
#include <underpick/backend.h>

#include "patch/ray.h"
#include "patch/resolve.h"
#include "queue/copy.h"

/* Kept pixels are discarded once more ids than this have been forgotten, to bound the memory. */
enum {
    MAX_KEPT_FORGOTTEN = 4096
};

typedef enum slot_state {
    SLOT_WAITING,     /* to be drawn */
    SLOT_PASSED_OVER, /* outside every view so far; another may still draw it before the poll */
    SLOT_DRAWN,       /* to be fetched */
    SLOT_SETTLED      /* needs no pixels: it is off screen, cancelled or lost */
} slot_state;

typedef struct queue_slot {
    upk_read read;
    slot_state state;
    upk_outcome outcome; /* how it will end, if nothing else happens */
    upk_status cause;
    bool redrawn;
    uint32_t frame;
    upk_held_view drawn_with;
    upk_camera camera;
    upk_query_copy asked;
    upk_words region_bits;
    upk_ids forgotten;
} queue_slot;

typedef struct slot_ring {
    queue_slot *slots;
    int size, oldest, count;
    upk_ticket next_to_end, next_to_give;
} slot_ring;

/* The pixels of the latest hover that came back, for upk_queue_peek. */
typedef struct kept_pixels {
    bool valid;
    uint32_t frame;
    upk_patch patch;
    upk_bytes storage;
    upk_camera camera;
    upk_query_copy asked;
    upk_ids forgotten;
} kept_pixels;

struct upk_queue {
    upk_allocator allocator;
    upk_backend backend;
    int depth;
    double reach;
    uint32_t max_age;
    uint32_t frame;
    bool back_end_ran; /* since the last poll */
    slot_ring requests, hovers;
    kept_pixels kept;
    queue_slot slots[];
};

static int slot_count(int depth)
{
    return 2 * depth + 1; /* one hover more, to wait while the others are in flight */
}

static size_t queue_size(int depth)
{
    return sizeof(upk_queue) + (size_t)slot_count(depth) * sizeof(queue_slot);
}

static queue_slot *ring_slot(const slot_ring *ring, int rank)
{
    return &ring->slots[(ring->oldest + rank) % ring->size];
}

upk_status upk_queue_create(const upk_queue_desc *desc, const upk_backend *backend,
                            upk_queue **queue)
{
    if (!queue)
        return UPK_NULL_ARGUMENT;
    *queue = NULL;
    if (!backend || !backend->fetch)
        return UPK_NULL_ARGUMENT;
    upk_queue_desc settings = desc ? *desc : (upk_queue_desc){0};
    if (settings.ring < 0 || settings.ring > UPK_MAX_RING || !upk_is_sane(settings.reach))
        return UPK_BAD_RING;

    int depth = settings.ring ? settings.ring : 3;
    upk_queue *made = upk_allocate(&settings.allocator, queue_size(depth));
    if (!made)
        return UPK_NO_MEMORY;
    made->allocator = settings.allocator;
    made->backend = *backend;
    made->depth = depth;
    made->reach = settings.reach == 0 ? 24 : UPK_MAX(settings.reach, 0);
    made->max_age = settings.max_age ? settings.max_age : 2 * (uint32_t)depth + 2;
    made->requests = (slot_ring){made->slots, depth, .next_to_end = 1, .next_to_give = 1};
    made->hovers = (slot_ring){made->slots + depth, depth + 1, .next_to_end = 2, .next_to_give = 2};
    *queue = made;
    return UPK_OK;
}

void upk_queue_destroy(upk_queue *queue)
{
    if (!queue)
        return;
    const upk_allocator *allocator = &queue->allocator;
    for (int i = 0; i < slot_count(queue->depth); i++) {
        upk_query_copy_free(&queue->slots[i].asked, allocator);
        UPK_FREE(allocator, queue->slots[i].region_bits);
        UPK_FREE(allocator, queue->slots[i].forgotten);
    }
    upk_query_copy_free(&queue->kept.asked, allocator);
    UPK_FREE(allocator, queue->kept.storage);
    UPK_FREE(allocator, queue->kept.forgotten);
    upk_release(allocator, queue, queue_size(queue->depth));
}

/* Asking */

static upk_status check_request(const upk_queue *queue, const upk_query *query)
{
    if (!queue)
        return UPK_NULL_ARGUMENT;
    upk_status status =
        upk_query_check_pixels(query, UPK_KNOWS_FACES | (queue->backend.rays ? UPK_KNOWS_RAYS : 0));
    if (status)
        return status;
    if (query->through && !queue->backend.through)
        return UPK_UNSUPPORTED;
    if (queue->backend.roles)
        return UPK_OK;
    if (query->ignored || query->blocker_layers || query->only)
        return UPK_NO_ROLES;
    return (query->layers || query->ignore) && !queue->backend.filters ? UPK_NO_FILTERS : UPK_OK;
}

/* Stores the query at position `rank` of the ring, which is either just after the newest entry or
 * replaces it. */
static upk_status enqueue(upk_queue *queue, slot_ring *ring, int rank, const upk_query *query,
                          upk_ticket *ticket)
{
    queue_slot *slot = ring_slot(ring, rank);
    if (!upk_query_copy_set(&slot->asked, query, &queue->allocator))
        return UPK_NO_MEMORY;
    slot->read = (upk_read){.ticket = ring->next_to_give,
                            .slot = (int)(slot - queue->slots),
                            .query = &slot->asked.query};
    slot->state = SLOT_WAITING;
    slot->outcome = UPK_OUTCOME_ANSWERED;
    slot->cause = UPK_OK;
    slot->redrawn = false;
    slot->frame = queue->frame;
    ring->count = rank + 1;
    ring->next_to_give += 2;
    if (ticket)
        *ticket = slot->read.ticket;
    return UPK_OK;
}

upk_status upk_queue_request(upk_queue *queue, const upk_query *query, upk_ticket *ticket)
{
    if (ticket)
        *ticket = 0;
    upk_status status = check_request(queue, query);
    if (status)
        return status;
    slot_ring *ring = &queue->requests;
    return ring->count == ring->size ? UPK_BUSY : enqueue(queue, ring, ring->count, query, ticket);
}

upk_status upk_queue_hover(upk_queue *queue, const upk_query *query, upk_ticket *ticket)
{
    if (ticket)
        *ticket = 0;
    upk_status status = check_request(queue, query);
    if (status)
        return status;
    /* The last slot of a full ring is never drawn, so it can always be given up. */
    slot_ring *ring = &queue->hovers;
    bool replace = ring->count == ring->size ||
                   (ring->count && ring_slot(ring, ring->count - 1)->state == SLOT_WAITING);
    return enqueue(queue, ring, ring->count - replace, query, ticket);
}

/* Marks a slot to end without an answer. If it is already marked, the first reason is kept. */
static void doom(queue_slot *slot, upk_outcome outcome, upk_status cause)
{
    if (slot->outcome == UPK_OUTCOME_ANSWERED) {
        slot->outcome = outcome;
        slot->cause = cause;
    }
}

static void lose_slot(queue_slot *slot, upk_status cause)
{
    doom(slot, UPK_OUTCOME_LOST, cause);
    slot->state = SLOT_SETTLED;
}

upk_status upk_queue_cancel(upk_queue *queue, upk_ticket ticket)
{
    if (!queue)
        return UPK_NULL_ARGUMENT;
    slot_ring *ring = ticket % 2 ? &queue->requests : &queue->hovers;
    if (ticket < ring->next_to_end || ticket >= ring->next_to_give)
        return UPK_UNKNOWN_TICKET;
    for (int rank = 0; rank < ring->count; rank++) {
        queue_slot *slot = ring_slot(ring, rank);
        if (slot->read.ticket != ticket)
            continue;
        doom(slot, UPK_OUTCOME_CANCELLED, UPK_OK);
        /* One in flight keeps its slot until the GPU has finished writing to it. */
        if (slot->state != SLOT_DRAWN)
            slot->state = SLOT_SETTLED;
    }
    return UPK_OK;
}

void upk_queue_forget(upk_queue *queue, upk_id id)
{
    if (!queue || id == UPK_BLOCKER)
        return;
    for (int i = 0; i < slot_count(queue->depth); i++) {
        queue_slot *slot = &queue->slots[i];
        if (slot->state == SLOT_DRAWN && !UPK_PUSH(&queue->allocator, slot->forgotten, id))
            doom(slot, UPK_OUTCOME_LOST, UPK_NO_MEMORY);
    }
    kept_pixels *kept = &queue->kept;
    kept->valid = kept->valid && kept->forgotten.count < MAX_KEPT_FORGOTTEN &&
                  UPK_PUSH(&queue->allocator, kept->forgotten, id);
}

void upk_queue_lose(upk_queue *queue, const upk_read *read, upk_status cause)
{
    if (!queue)
        return;
    for (int i = 0; i < slot_count(queue->depth); i++)
        if (!read || read == &queue->slots[i].read)
            lose_slot(&queue->slots[i], cause);
    if (!read)
        queue->kept.valid = false;
}

/* Drawing */

static upk_irect rect_to_read(const upk_queue *queue, const queue_slot *slot, upk_irect asked,
                              bool hover)
{
    const upk_camera *camera = &slot->camera;
    if (hover && slot->asked.query.shape == UPK_SHAPE_POINT) {
        upk_vec2 reach = upk_camera_to_pixels(camera, (upk_vec2){queue->reach, queue->reach});
        asked = upk_irect_widen(asked, upk_clamp_to_int(ceil(reach.x), 0, camera->width),
                                upk_clamp_to_int(ceil(reach.y), 0, camera->height));
    }
    if (queue->backend.apron && !slot->asked.query.through)
        asked = upk_irect_widen(asked, UPK_APRON, UPK_APRON);
    return upk_irect_overlap(asked, camera->screen);
}

/* A ray is in no viewport, so any view with a camera will do, even to draw it again. */
static bool can_take(const queue_slot *slot, const upk_camera *camera)
{
    if (slot->asked.query.shape == UPK_SHAPE_RAY)
        return camera->is_3d;
    return !slot->redrawn || upk_camera_same_size(camera, &slot->camera);
}

static upk_status begin_read(upk_queue *queue, queue_slot *slot, const upk_view *view, bool hover)
{
    upk_camera camera;
    upk_status status = upk_camera_init(&camera, view);
    if (status)
        return status;
    slot->frame = queue->frame;
    slot->state = SLOT_PASSED_OVER;
    if (!can_take(slot, &camera))
        return UPK_OK;
    upk_hold_view(&slot->drawn_with, view);
    upk_query query = slot->asked.query;
    if (query.shape == UPK_SHAPE_RAY) {
        status = upk_look_along(&slot->drawn_with, &camera, &query.ray);
        if (status)
            return status;
        query = upk_point_of_ray(&query, &camera);
    }
    upk_region region;
    status = upk_region_init(&region, &camera, &query, &queue->allocator, &slot->region_bits);
    if (status || upk_irect_is_empty(region.rect))
        return status;

    slot->camera = camera;
    slot->forgotten.count = 0;
    slot->state = SLOT_DRAWN;
    slot->read.rect = rect_to_read(queue, slot, region.rect, hover);
    slot->read.viewport = camera.viewport;
    slot->read.frustum = upk_camera_frustum(&camera, slot->read.rect);
    slot->read.age = 0;
    slot->read.lasso = region.is_area && slot->asked.query.through ? region.bits : NULL;
    slot->read.view = &slot->drawn_with.view;
    return UPK_OK;
}

static const upk_read *next_read_of(upk_queue *queue, slot_ring *ring, const upk_view *view)
{
    for (int rank = 0; rank < UPK_MIN(ring->count, queue->depth); rank++) {
        queue_slot *slot = ring_slot(ring, rank);
        if (slot->state != SLOT_WAITING && slot->state != SLOT_PASSED_OVER)
            continue;
        upk_status status = begin_read(queue, slot, view, ring == &queue->hovers);
        if (status)
            lose_slot(slot, status);
        if (slot->state == SLOT_DRAWN)
            return &slot->read;
    }
    return NULL;
}

const upk_read *upk_queue_next_read(upk_queue *queue, const upk_view *view)
{
    if (!queue)
        return NULL;
    queue->back_end_ran = true;
    const upk_read *read = next_read_of(queue, &queue->requests, view);
    return read ? read : next_read_of(queue, &queue->hovers, view);
}

/* Answering */

/* A query that no viewport has drawn is a miss. But it is lost if it is a ray, or if it had to be
 * drawn again in a viewport that has gone. */
static void settle_passed_over(slot_ring *ring)
{
    for (int rank = 0; rank < ring->count; rank++) {
        queue_slot *slot = ring_slot(ring, rank);
        if (slot->state != SLOT_PASSED_OVER)
            continue;
        if (slot->asked.query.shape == UPK_SHAPE_RAY)
            doom(slot, UPK_OUTCOME_LOST, UPK_NO_CAMERA);
        else if (slot->redrawn)
            doom(slot, UPK_OUTCOME_LOST, UPK_RESIZED);
        slot->state = SLOT_SETTLED;
    }
}

static void keep_pixels(upk_queue *queue, queue_slot *slot, const upk_patch *patch)
{
    kept_pixels *kept = &queue->kept;
    kept->valid = slot->asked.query.shape == UPK_SHAPE_POINT &&
                  upk_query_copy_set(&kept->asked, &slot->asked.query, &queue->allocator) &&
                  !upk_patch_copy(patch, &queue->allocator, &kept->storage, &kept->patch);
    kept->frame = slot->frame;
    kept->camera = slot->camera;
    upk_ids spare = kept->forgotten;
    kept->forgotten = slot->forgotten;
    slot->forgotten = spare;
}

/* Fetches a drawn slot, and if that settles it as answered, leaves the hits in the result. */
static void fetch_slot(upk_queue *queue, queue_slot *slot, bool hover, bool wait,
                       upk_result *result)
{
    const upk_backend *backend = &queue->backend;
    upk_patch patch = {.rect = slot->read.rect};
    slot->read.age = queue->frame - slot->frame;
    upk_status status = backend->fetch(backend->user, &slot->read, wait, &patch);
    if (status == UPK_NOT_YET)
        return;
    if (status == UPK_DRAW_AGAIN && slot->outcome == UPK_OUTCOME_ANSWERED) {
        slot->state = SLOT_WAITING;
        slot->redrawn = true;
        return;
    }
    if (!status) {
        if (slot->outcome == UPK_OUTCOME_ANSWERED)
            status = upk_patch_resolve(&patch, &slot->camera, &slot->asked.query, &slot->forgotten,
                                       result);
        if (slot->outcome == UPK_OUTCOME_ANSWERED && !status && hover)
            keep_pixels(queue, slot, &patch);
        if (backend->release)
            backend->release(backend->user, &slot->read);
    }
    if (status)
        doom(slot, UPK_OUTCOME_LOST, status);
    slot->state = SLOT_SETTLED;
}

/* Ends the oldest ticket of a ring, if it can. */
static upk_status end_oldest(upk_queue *queue, slot_ring *ring, bool wait, upk_result *result)
{
    if (ring->next_to_end == ring->next_to_give)
        return UPK_IDLE;
    queue_slot *slot = ring_slot(ring, 0);
    upk_ending ending = {ring->next_to_end, UPK_OUTCOME_SUPERSEDED,
                         .hover = ring == &queue->hovers};
    bool has_hits = false;

    if (slot->read.ticket == ending.ticket) {
        bool fetched = slot->state == SLOT_DRAWN;
        if (fetched)
            fetch_slot(queue, slot, ending.hover, wait, result);
        if (slot->state != SLOT_SETTLED)
            return slot->state == SLOT_WAITING ? UPK_NOT_DRAWN : UPK_NOT_YET;
        has_hits = fetched && slot->outcome == UPK_OUTCOME_ANSWERED;
        /* Otherwise the kept pixels would go on answering peeks as if nothing were wrong. */
        if (ending.hover && slot->outcome == UPK_OUTCOME_LOST)
            queue->kept.valid = false;
        ending.outcome = slot->outcome;
        ending.cause = slot->cause;
        ending.age = queue->frame - slot->frame;
        ending.stale = has_hits && result->ending.stale;
        ring->oldest = (ring->oldest + 1) % ring->size;
        ring->count--;
    }
    if (!has_hits)
        upk_result_fail(result, ending.cause);
    result->ending = ending;
    ring->next_to_end += 2;
    return UPK_OK;
}

static upk_status end_any(upk_queue *queue, bool wait, upk_result *result)
{
    settle_passed_over(&queue->requests);
    settle_passed_over(&queue->hovers);
    upk_status requests = end_oldest(queue, &queue->requests, wait, result);
    if (requests == UPK_OK)
        return UPK_OK;
    upk_status hovers = end_oldest(queue, &queue->hovers, wait, result);
    return hovers == UPK_IDLE ? requests : hovers;
}

static void begin_frame(upk_queue *queue)
{
    queue->frame += queue->back_end_ran;
    queue->back_end_ran = false;
}

upk_status upk_queue_poll(upk_queue *queue, upk_result *result)
{
    if (!queue || !result)
        return UPK_NULL_ARGUMENT;
    begin_frame(queue);
    upk_status status = end_any(queue, false, result);
    return status == UPK_NOT_DRAWN ? UPK_NOT_YET : status;
}

upk_status upk_queue_wait(upk_queue *queue, upk_result *result)
{
    return queue && result ? end_any(queue, true, result) : UPK_NULL_ARGUMENT;
}

upk_status upk_queue_peek(const upk_queue *queue, const upk_view *view, const upk_query *query,
                          upk_result *result)
{
    upk_camera camera;
    upk_status status = result ? check_request(queue, query) : UPK_NULL_ARGUMENT;
    if (!status) /* no pixels are kept that could answer another ray */
        status = query->shape == UPK_SHAPE_RAY ? UPK_UNSUPPORTED : upk_camera_init(&camera, view);
    if (status)
        return upk_result_fail(result, status);

    const kept_pixels *kept = &queue->kept;
    if (!kept->valid || queue->frame - kept->frame > queue->max_age)
        return upk_result_fail(result, UPK_NOT_YET);
    if (!upk_camera_same_size(&camera, &kept->camera))
        return upk_result_fail(result, UPK_RESIZED);
    if (!upk_query_copy_serves(&kept->asked, query))
        return upk_result_fail(result, UPK_UNSUPPORTED);

    status = upk_patch_resolve(&kept->patch, &kept->camera, query, &kept->forgotten, result);
    result->ending.age = queue->frame - kept->frame;
    result->ending.hover = true;
    return status;
}

upk_status upk_queue_track(upk_queue *queue, const upk_view *view, const upk_query *query,
                           upk_result *result)
{
    upk_status status = result ? check_request(queue, query) : UPK_NULL_ARGUMENT;
    if (status || query->shape != UPK_SHAPE_POINT)
        return upk_result_fail(result, status ? status : UPK_UNSUPPORTED);

    begin_frame(queue);
    settle_passed_over(&queue->hovers);
    upk_status lost = UPK_OK;
    while (end_oldest(queue, &queue->hovers, false, result) == UPK_OK)
        if (result->ending.outcome != UPK_OUTCOME_SUPERSEDED)
            lost = result->ending.cause;
    status = upk_queue_hover(queue, query, NULL);
    if (status || lost)
        return upk_result_fail(result, status ? status : lost);

    status = upk_queue_peek(queue, view, query, result);
    if (status == UPK_OUTSIDE) {
        upk_query earlier = *query;
        earlier.at = queue->kept.asked.query.at;
        earlier.radius = queue->kept.asked.query.radius;
        status = upk_queue_peek(queue, view, &earlier, result);
    }
    /* Pixels of another size or filter will be replaced by those just asked for. */
    bool outdated = status == UPK_RESIZED || status == UPK_UNSUPPORTED;
    return outdated ? upk_result_fail(result, UPK_NOT_YET) : status;
}
