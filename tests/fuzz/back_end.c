#include "back_end.h"

enum {
    MOST_PIXELS = 64 * 64
};

static struct {
    bool in_use[UPK_MAX_SLOTS], forgotten[UPK_MAX_SLOTS];
    upk_id ids[UPK_MAX_SLOTS], fetched;
    bool rays;
} gpu;

static upk_status fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    static upk_id pixels[MOST_PIXELS];
    static upk_fragment fragment;
    (void)user;
    REQUIRE(gpu.in_use[read->slot]);
    int luck = fuzz_below(16);
    if (luck > 11 && !wait)
        return UPK_NOT_YET;
    gpu.in_use[read->slot] = false;
    if (luck == 10 || luck == 11)
        return luck == 10 ? UPK_DRAW_AGAIN : UPK_CONTEXT_LOST;

    upk_id id = gpu.ids[read->slot];
    gpu.fetched = gpu.forgotten[read->slot] ? UPK_NONE : id;
    if (read->query->through) {
        fragment = (upk_fragment){{(uint32_t)id, (uint32_t)(id >> 32)}, 0.5F};
        patch->fragments = &fragment;
        patch->fragment_count = 1;
        return UPK_OK;
    }
    for (int i = 0; i < read->rect.width * read->rect.height; i++)
        pixels[i] = id;
    patch->ids.data = pixels;
    if (read->query->shape == UPK_SHAPE_RAY && fuzz_flag()) {
        static float depths[MOST_PIXELS];
        for (int i = 0; i < read->rect.width * read->rect.height; i++)
            depths[i] = fuzz_rarely() ? fuzz_float() : (float)fuzz_below(256) / 255;
        patch->depths.data = depths;
    }
    return UPK_OK;
}

upk_queue *back_end_open(void)
{
    memset(&gpu, 0, sizeof gpu);
    upk_queue_desc desc = {fuzz_enum(UPK_MAX_RING + 1), fuzz_number(), .allocator = fuzz_allocator};
    upk_backend backend = {fetch, .through = !fuzz_rarely(), !fuzz_rarely(), fuzz_flag()};
    gpu.rays = backend.rays = !fuzz_rarely();
    upk_queue *queue;
    upk_queue_create(&desc, &backend, &queue);
    return queue;
}

/* Whatever the query, the application's state and model matrices must suit the view. */
static void check_view(const upk_read *read, const upk_view *given)
{
    const upk_view *view = read->view;
    upk_frustum frustum;
    REQUIRE(upk_view_frustum(view, read->rect, &frustum) == UPK_OK);
    REQUIRE(view->width == given->width && view->height == given->height);
    REQUIRE(view->clip == given->clip && view->reversed_z == given->reversed_z);
    REQUIRE(view->origin.x == given->origin.x && view->origin.y == given->origin.y &&
            view->origin.z == given->origin.z);
    if (read->query->shape == UPK_SHAPE_RAY)
        REQUIRE(gpu.rays && given->projection && read->query->radius == 0);
}

void back_end_draw(upk_queue *queue, const upk_view *view)
{
    for (const upk_read *read; (read = upk_queue_next_read(queue, view));) {
        upk_irect rect = read->rect;
        REQUIRE(read->slot >= 0 && read->slot < UPK_MAX_SLOTS && !gpu.in_use[read->slot]);
        REQUIRE(rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0);
        REQUIRE(rect.x + rect.width <= view->width && rect.y + rect.height <= view->height);
        check_view(read, view);
        gpu.ids[read->slot] = fuzz_id();
        gpu.forgotten[read->slot] = false;
        gpu.in_use[read->slot] = rect.width * rect.height <= MOST_PIXELS && !fuzz_rarely();
        if (!gpu.in_use[read->slot])
            upk_queue_lose(queue, read, UPK_NO_TARGET);
    }
}

void back_end_lose_all(upk_queue *queue)
{
    memset(gpu.in_use, 0, sizeof gpu.in_use);
    upk_queue_lose(queue, NULL, UPK_CONTEXT_LOST);
}

void back_end_forget(upk_queue *queue, upk_id id)
{
    upk_queue_forget(queue, id);
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        gpu.forgotten[i] |= gpu.ids[i] == id;
}

bool back_end_fetched(upk_id id)
{
    return id == gpu.fetched;
}
