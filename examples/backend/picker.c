#include "picker.h"

static void empty(picker *self, readback *slot)
{
    device_free_buffer(self->gpu, slot->pixels, slot->rect);
    slot->pixels = NULL;
}

static upk_status fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    picker *self = (picker *)user;
    const readback *slot = &self->slots[read->slot];
    if (wait)
        device_wait(self->gpu);
    if (self->gpu->finished < slot->frame)
        return wait ? UPK_NOT_DRAWN : UPK_NOT_YET;
    if (slot->pixels->stamp != read->ticket)
        return UPK_CONTEXT_LOST;
    const texel *first = slot->pixels->texels;
    upk_patch planes = {.rect = read->rect,
                        .ids = {.data = &first->id, .stride = sizeof *first},
                        .depths = {.data = &first->depth, .stride = sizeof *first}};
    *patch = planes;
    return UPK_OK;
}

/* Where buffers are slow to make, keep the small ones for the slot's next read. */
static void release(void *user, const upk_read *read)
{
    picker *self = (picker *)user;
    empty(self, &self->slots[read->slot]);
}

upk_status picker_open(picker *self, device *gpu, const upk_queue_desc *desc)
{
    *self = (picker){.gpu = gpu};
    upk_backend backend = {.fetch = fetch, .release = release, .user = self, .apron = true};
    return upk_queue_create(desc, &backend, &self->queue);
}

void picker_close(picker *self)
{
    upk_queue_destroy(self->queue);
    device_wait(self->gpu);
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        empty(self, &self->slots[i]);
}

static upk_status start_copy(picker *self, const upk_read *read)
{
    readback *slot = &self->slots[read->slot];
    empty(self, slot);
    slot->pixels = device_make_buffer(self->gpu, read->rect);
    if (!slot->pixels)
        return UPK_NO_MEMORY;
    slot->rect = read->rect;
    slot->frame = self->gpu->submitted + 1;
    device_copy(self->gpu, read->rect, slot->pixels, read->ticket);
    return UPK_OK;
}

void picker_capture(picker *self, const upk_view *view)
{
    bool fits = view->width == self->gpu->width && view->height == self->gpu->height;
    for (const upk_read *read; (read = upk_queue_next_read(self->queue, view));) {
        upk_status status = fits ? start_copy(self, read) : UPK_SOURCE_SIZE;
        if (status)
            upk_queue_lose(self->queue, read, status);
    }
}
