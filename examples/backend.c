/* A back end for another graphics API. The "API" here is an image in memory whose copies arrive two
 * frames late; put your own copy and fence in their place. */
#include <underpick/backend.h>

#include <stdio.h>

enum {
    WIDTH = 64,
    HEIGHT = 48,
    LATENCY = 2
};

typedef struct readback {
    uint32_t pixels[WIDTH * HEIGHT]; /* a real API has a buffer, grown to fit the box */
    int arrives;                     /* the frame; a real API has a fence */
} readback;

typedef struct picker {
    upk_queue *queue;
    readback slots[UPK_MAX_SLOTS];
    int frame;
} picker;

static upk_status fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    const picker *self = user;
    const readback *slot = &self->slots[read->slot];
    if (self->frame < slot->arrives && !wait)
        return UPK_NOT_YET;
    *patch = (upk_patch){.rect = read->rect, .ids = {slot->pixels}, .encoding = UPK_ENCODING_32};
    return UPK_OK;
}

static upk_status open_picker(picker *self)
{
    upk_backend backend = {.fetch = fetch, .user = self};
    return upk_queue_create(NULL, &backend, &self->queue);
}

static void start_copy(readback *slot, const uint32_t *image, upk_irect rect, int frame)
{
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            slot->pixels[y * rect.width + x] = image[(rect.y + y) * WIDTH + rect.x + x];
    slot->arrives = frame + LATENCY;
}

static void capture(picker *self, const upk_view *view, const uint32_t *image)
{
    bool fits = view->width == WIDTH && view->height == HEIGHT;
    for (const upk_read *read; (read = upk_queue_next_read(self->queue, view));) {
        if (fits)
            start_copy(&self->slots[read->slot], image, read->rect, self->frame);
        else
            upk_queue_lose(self->queue, read, UPK_SOURCE_SIZE);
    }
}

/* A bar with the id 7, which moves 10 pixels to the right in each frame. */
static void draw(uint32_t *image, int frame)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        image[i] = i % WIDTH / 10 == frame && i / WIDTH < 20 ? 7 : 0;
}

/* Runs frames until the query is answered, and returns what it hit. */
static upk_id ask(picker *self, upk_view view, upk_query query, upk_result *result)
{
    static uint32_t image[WIDTH * HEIGHT];
    upk_queue_request(self->queue, &query, NULL);
    for (self->frame = 0; upk_queue_poll(self->queue, result) == UPK_NOT_YET; self->frame++) {
        draw(image, self->frame);
        capture(self, &view, image);
    }
    const upk_ending *ending = upk_result_ending(result);
    upk_id id = upk_result_count(result) ? upk_result_hit(result, 0)->id : UPK_NONE;
    printf("id %u, age %u: %s\n", (unsigned)id, ending->age, upk_status_text(ending->cause));
    return id;
}

int main(void)
{
    static picker self;
    upk_result *result = NULL;
    upk_view view = {WIDTH, HEIGHT}, resized = {2 * WIDTH, HEIGHT};
    bool right = !open_picker(&self) && !upk_result_create(NULL, &result);

    /* The answer is that of the frame that was clicked, though the bar has moved on since. */
    right = right && ask(&self, view, (upk_query){.at = {5, 5}}, result) == 7 &&
            upk_result_ending(result)->age == LATENCY;
    right = right && ask(&self, view, (upk_query){.at = {5, 22}}, result) == UPK_NONE;
    right = right && ask(&self, view, (upk_query){.at = {5, 22}, .radius = 4}, result) == 7;
    right = right && ask(&self, resized, (upk_query){.at = {5, 5}}, result) == UPK_NONE &&
            upk_result_ending(result)->cause == UPK_SOURCE_SIZE;

    upk_result_destroy(result);
    upk_queue_destroy(self.queue);
    return !right;
}
