/* Tracks what recent reads needed, to decide when a target or a buffer is too large. */
#include "gpu/memory.h"

#include "base/maths.h"
#include "gpu/axes.h"
#include "gpu/planes.h"

enum {
    FRAMES_IN_SPAN = 8,
    /* The factor at which a size counts as too large; growth leaves far less spare room, so nothing
     * new is oversized. */
    SLACK = 4,
    PAGE_BYTES = 4096,
    /* Nothing up to these sizes is freed, so a click after a pause creates no GPU object. */
    KEPT_PIXELS = 256 * 256,
    KEPT_BYTES = 1 << 20
};

void upk_gpu_count_frame(upk_gpu_demand *demand)
{
    if (++demand->frames == FRAMES_IN_SPAN)
        *demand = (upk_gpu_demand){.previous = demand->current, .slots = demand->slots};
}

void upk_gpu_note_read(upk_gpu_demand *demand, const upk_read *read)
{
    upk_ivec2 corner = upk_gpu_pass_corner(read, true); /* the most that any driver needs */
    demand->current.width = UPK_MAX(demand->current.width, corner.x + read->rect.width);
    demand->current.height = UPK_MAX(demand->current.height, corner.y + read->rect.height);
    demand->slots = UPK_MAX(demand->slots, read->slot + 1);
    upk_gpu_note_buffer(demand, (uint64_t)upk_irect_area(read->rect) * UPK_GPU_TEXEL_SIZE);
}

void upk_gpu_note_buffer(upk_gpu_demand *demand, uint64_t bytes)
{
    demand->current.bytes = UPK_MAX(demand->current.bytes, bytes);
}

bool upk_gpu_is_target_oversized(const upk_gpu_demand *demand, int width, int height)
{
    int needed_width = UPK_MAX(demand->current.width, demand->previous.width);
    int needed_height = UPK_MAX(demand->current.height, demand->previous.height);
    size_t needed = (size_t)needed_width * (size_t)needed_height;
    size_t pixels = (size_t)width * (size_t)height;
    return pixels > KEPT_PIXELS && pixels / SLACK > needed;
}

bool upk_gpu_is_buffer_oversized(const upk_gpu_demand *demand, uint64_t bytes)
{
    return bytes > KEPT_BYTES &&
           bytes / SLACK > UPK_MAX(demand->current.bytes, demand->previous.bytes);
}

int upk_gpu_target_side(int needed, int held, int most)
{
    return needed <= held ? held : UPK_MAX(needed, UPK_MIN(held + held / 2, most));
}

uint64_t upk_gpu_buffer_size(uint64_t needed)
{
    return (needed + needed / 4 + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}
