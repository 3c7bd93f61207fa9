/* The route through a shader storage buffer: the other side of upk_store in underpick.glsl.
 *
 * The buffer holds a header, the fragments, then for an area the table of ids seen and the lasso.
 */
#include "gl/storage.h"

#include <string.h>

typedef enum storage_mode {
    STORE_NOTHING,
    STORE_EVERY_FRAGMENT,
    STORE_EACH_ID_ONCE
} storage_mode;

typedef struct storage_header {
    uint32_t mode, count, capacity, table, lasso, lasso_pitch, width, height;
} storage_header;

enum {
    FRAGMENT_WORDS = sizeof(upk_fragment) / 4,
    TABLE_WORDS = 2 * 3,            /* for each id: it is kept half empty */
    FIRST_FRAGMENTS_A_PIXEL = 8,    /* guesses, which overflows correct */
    MOST_FIRST_FRAGMENTS = 1 << 18, /* GL 4.3 promises blocks of only 16 MB */
    FIRST_IDS = 1 << 12,            /* a power of two */
    MOST_FRAGMENTS = 1 << 24
};
_Static_assert(sizeof(upk_fragment) == 32, "underpick.glsl writes eight words");

static storage_header plan_storage(const upk_gl *gl, const upk_gl_slot *slot, const upk_read *read)
{
    if (slot->route != UPK_GL_ROUTE_STORAGE)
        return (storage_header){STORE_NOTHING};
    if (read->query->shape == UPK_SHAPE_POINT) {
        size_t guess =
            UPK_MIN(upk_irect_area(read->rect), MOST_FIRST_FRAGMENTS / FIRST_FRAGMENTS_A_PIXEL) *
                FIRST_FRAGMENTS_A_PIXEL +
            1024;
        return (storage_header){STORE_EVERY_FRAGMENT,
                                .capacity = UPK_MAX((uint32_t)guess, gl->fragments_needed)};
    }
    uint32_t capacity = UPK_MAX((uint32_t)FIRST_IDS, gl->ids_needed);
    return (storage_header){
        STORE_EACH_ID_ONCE, .capacity = capacity, .table = capacity * FRAGMENT_WORDS,
        .lasso = capacity * (FRAGMENT_WORDS + TABLE_WORDS),
        .lasso_pitch = read->lasso ? ((uint32_t)read->rect.width + 31) / 32 : 0};
}

static void fill_storage(storage_header *mapped, storage_header header, const upk_gl_slot *slot,
                         const upk_read *read)
{
    header.width = (uint32_t)read->rect.width;
    header.height = (uint32_t)read->rect.height;
    *mapped = header;
    if (header.mode != STORE_EACH_ID_ONCE)
        return;
    uint32_t *words = (uint32_t *)(mapped + 1);
    memset(words + header.table, 0, (header.lasso - header.table) * sizeof *words);
    size_t pitch = header.lasso_pitch, height = (size_t)read->rect.height;
    for (size_t row = 0; pitch && row < height; row++)
        memcpy(words + header.lasso + row * pitch,
               read->lasso + (slot->bottom_up ? height - 1 - row : row) * pitch,
               pitch * sizeof *words);
}

upk_status upk_gl_bind_storage(upk_gl *gl, upk_gl_slot *slot, const upk_read *read)
{
    upk_gl_state *state = &gl->state;
    storage_header header = plan_storage(gl, slot, read);
    size_t words = UPK_MAX(header.lasso + (size_t)header.lasso_pitch * (size_t)read->rect.height,
                           (size_t)header.capacity * FRAGMENT_WORDS);
    size_t size = sizeof header + 4 * (words + 1);

    /* llvmpipe finishes all its work before it binds a buffer that any frame it still remembers has
     * written to, even a finished one. A new buffer is only a block of memory there. */
    if (gl->api.reads_wait)
        upk_gl_delete_buffer(&gl->api, &slot->storage);
    int before = state->count;
    upk_status status =
        upk_gl_bind_buffer(state, &slot->storage, size, gl->api.has[UPK_HAS_PERSISTENT]);
    upk_gl_undo(state, before);
    if (status)
        return status;
    storage_header *mapped = upk_gl_map(state, &slot->storage, size, GL_MAP_WRITE_BIT);
    if (!mapped)
        return UPK_NO_TARGET;
    fill_storage(mapped, header, slot, read);
    upk_gl_unmap(state, &slot->storage);

    /* Binding to a point binds to the general target as well, so that is logged first. */
    slot->capacity = header.capacity;
    upk_gl_set(state, GL_SHADER_STORAGE_BUFFER_BINDING, 0);
    upk_gl_set_4(state, GL_SHADER_STORAGE_BUFFER_START, gl->binding, slot->storage.name, 0,
                 (double)size, 0);
    return UPK_OK;
}

/* Makes room for the next try. */
static upk_status learn_from_overflow(upk_gl *gl, const upk_gl_slot *slot, const upk_read *read,
                                      uint32_t count)
{
    /* The limit may be beyond a GLint, and then reads as the largest or as negative. */
    uint32_t most_bytes = (uint32_t)upk_gl_integer(&gl->api, GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    uint32_t most = UPK_MIN(most_bytes / (4 * FRAGMENT_WORDS) - 2, (uint32_t)MOST_FRAGMENTS);
    if (read->query->shape == UPK_SHAPE_POINT) {
        if (count > most)
            return UPK_TOO_MANY_FRAGMENTS;
        gl->fragments_needed = UPK_MAX(gl->fragments_needed, UPK_MIN(count + count / 2, most));
        return UPK_DRAW_AGAIN;
    }
    /* A full table stops counting, so the count is no guide. The table and a lasso need as much
     * room again as the fragments. */
    uint32_t capacity = slot->capacity * 8;
    while (capacity > most / 2)
        capacity /= 2;
    if (capacity <= slot->capacity)
        return UPK_TOO_MANY_FRAGMENTS;
    gl->ids_needed = UPK_MAX(gl->ids_needed, capacity);
    return UPK_DRAW_AGAIN;
}

upk_status upk_gl_fetch_storage(upk_gl *gl, upk_gl_slot *slot, const upk_read *read,
                                upk_patch *patch)
{
    size_t size = sizeof(storage_header) + slot->capacity * sizeof(upk_fragment);
    const storage_header *header = upk_gl_map(&gl->state, &slot->storage, size, GL_MAP_READ_BIT);
    if (!header)
        return UPK_CONTEXT_LOST;
    if (header->count > slot->capacity)
        return learn_from_overflow(gl, slot, read, header->count);
    patch->fragments = (const upk_fragment *)(header + 1);
    patch->fragment_count = header->count;
    return UPK_OK;
}
