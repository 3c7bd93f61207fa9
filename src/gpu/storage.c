#include "gpu/storage.h"

#include "base/maths.h"
#include "gpu/reads.h"

#include <string.h>

typedef enum storage_mode {
    STORE_NOTHING,
    STORE_EVERY_FRAGMENT,
    STORE_EACH_ID_ONCE
} storage_mode;

enum {
    FRAGMENT_WORDS = sizeof(upk_fragment) / 4,
    TABLE_WORDS = 2 * 3,            /* for each id: it is kept half empty */
    FIRST_FRAGMENTS_A_PIXEL = 8,    /* guesses, which overflows correct */
    MOST_FIRST_FRAGMENTS = 1 << 18, /* GL 4.3 promises blocks of only 16 MB */
    FIRST_IDS = 1 << 12,            /* a power of two */
    MOST_FRAGMENTS = 1 << 24
};
_Static_assert(sizeof(upk_fragment) == 32, "underpick.glsl writes eight words");

/* A smaller read is taken to need its share of a larger one's, so that it does not pay for that. */
static uint32_t recent_need(const upk_gpu_storage_history *history, bool area, uint32_t pixels)
{
    uint64_t most = 0;
    for (int i = 0; i < UPK_GPU_RECENT_READS; i++) {
        uint64_t fragments = history->reads[area][i].fragments,
                 over = history->reads[area][i].pixels;
        most = UPK_MAX(most, pixels < over ? fragments * pixels / over : fragments);
    }
    return (uint32_t)most;
}

static void remember_need(upk_gpu_storage_history *history, const upk_gpu_storage_header *plan,
                          uint32_t fragments)
{
    bool area = plan->mode == STORE_EACH_ID_ONCE;
    int next = history->next[area];
    history->reads[area][next].fragments = fragments;
    history->reads[area][next].pixels = (uint32_t)plan->width * plan->height;
    history->next[area] = (next + 1) % UPK_GPU_RECENT_READS;
}

upk_gpu_storage_header upk_gpu_plan_storage(const upk_gpu_storage_history *history,
                                            const upk_read *read, upk_ivec2 corner)
{
    upk_gpu_storage_header plan = {.left = (uint16_t)corner.x,
                                   .top = (uint16_t)corner.y,
                                   .width = (uint16_t)read->rect.width,
                                   .height = (uint16_t)read->rect.height};
    bool area = upk_gpu_is_area(read);
    uint32_t pixels = (uint32_t)plan.width * plan.height,
             needed = recent_need(history, area, pixels);
    if (!area) {
        uint32_t guess = UPK_MIN(pixels, (uint32_t)MOST_FIRST_FRAGMENTS / FIRST_FRAGMENTS_A_PIXEL) *
                             FIRST_FRAGMENTS_A_PIXEL +
                         1024;
        plan.mode = STORE_EVERY_FRAGMENT;
        plan.capacity = UPK_MAX(guess, needed);
        return plan;
    }
    plan.mode = STORE_EACH_ID_ONCE;
    plan.capacity = FIRST_IDS;
    while (plan.capacity < needed)
        plan.capacity *= 2;
    plan.table = plan.capacity * FRAGMENT_WORDS;
    plan.lasso = plan.capacity * (FRAGMENT_WORDS + TABLE_WORDS);
    plan.lasso_pitch = read->lasso ? (plan.width + 31U) / 32 : 0;
    return plan;
}

size_t upk_gpu_storage_size(const upk_gpu_storage_header *plan)
{
    size_t words = UPK_MAX(plan->lasso + (size_t)plan->lasso_pitch * plan->height,
                           (size_t)plan->capacity * FRAGMENT_WORDS);
    return sizeof *plan + (words + 1) * sizeof(uint32_t); /* the shader's array may not be empty */
}

void upk_gpu_fill_storage(void *mapped, const upk_gpu_storage_header *plan, const upk_read *read,
                          bool bottom_up)
{
    upk_gpu_storage_header *header = mapped;
    *header = *plan;
    uint32_t *words = (uint32_t *)(header + 1);
    memset(words + plan->table, 0, (plan->lasso - plan->table) * sizeof *words);
    size_t pitch = plan->lasso_pitch, height = plan->height;
    for (size_t row = 0; pitch && row < height; row++)
        memcpy(words + plan->lasso + row * pitch,
               read->lasso + (bottom_up ? height - 1 - row : row) * pitch, pitch * sizeof *words);
}

/* The room for the next try, or 0 if there cannot be enough. */
static uint32_t room_after_overflow(const upk_gpu_storage_header *plan, uint32_t count,
                                    uint32_t most_bytes)
{
    uint32_t most = UPK_MIN(most_bytes / (4 * FRAGMENT_WORDS) - 2, (uint32_t)MOST_FRAGMENTS);
    if (plan->mode == STORE_EVERY_FRAGMENT)
        return count > most ? 0 : UPK_MIN(count + count / 2, most);

    /* A full table stops counting, so the count is no guide. The table and a lasso need as much
     * room again as the fragments. */
    uint32_t capacity = plan->capacity * 8;
    while (capacity > most / 2)
        capacity /= 2;
    return capacity > plan->capacity ? capacity : 0;
}

upk_status upk_gpu_read_storage(upk_gpu_storage_history *history, const void *mapped,
                                const upk_gpu_storage_header *plan, uint32_t most_bytes,
                                upk_patch *patch)
{
    const upk_gpu_storage_header *header = mapped;
    uint32_t count = header->count;
    if (count > plan->capacity) {
        uint32_t room = room_after_overflow(plan, count, most_bytes);
        remember_need(history, plan, room);
        return room ? UPK_DRAW_AGAIN : UPK_TOO_MANY_FRAGMENTS;
    }
    remember_need(history, plan, UPK_MIN(count + count / 2, plan->capacity));
    patch->fragments = (const upk_fragment *)(header + 1);
    patch->fragment_count = count;
    return UPK_OK;
}
