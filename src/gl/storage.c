/* The route through a shader storage buffer. */
#include "gl/storage.h"

upk_status upk_gl_bind_storage(upk_gl *gl, upk_gl_slot *slot, const upk_read *read)
{
    upk_gl_state *state = &gl->state;
    upk_ivec2 corner = {slot->place.x, slot->place.y};
    slot->plan = slot->route == UPK_GL_ROUTE_STORAGE
                     ? upk_gpu_plan_storage(&gl->history, read, corner)
                     : (upk_gpu_storage_header){0};
    size_t size = upk_gpu_storage_size(&slot->plan);
    upk_gpu_note_buffer(&gl->demand, size);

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
    void *mapped = upk_gl_map(state, &slot->storage, size, GL_MAP_WRITE_BIT);
    if (!mapped)
        return UPK_NO_TARGET;
    upk_gpu_fill_storage(mapped, &slot->plan, read, slot->bottom_up);
    upk_gl_unmap(state, &slot->storage);

    /* Binding to a point binds to the general target as well, so that is logged first. */
    upk_gl_set(state, GL_SHADER_STORAGE_BUFFER_BINDING, 0);
    upk_gl_set_4(state, GL_SHADER_STORAGE_BUFFER_START, gl->binding, slot->storage.name, 0,
                 (double)size, 0);
    return UPK_OK;
}

upk_status upk_gl_fetch_storage(upk_gl *gl, upk_gl_slot *slot, upk_patch *patch)
{
    size_t size = sizeof slot->plan + slot->plan.capacity * sizeof(upk_fragment);
    const void *mapped = upk_gl_map(&gl->state, &slot->storage, size, GL_MAP_READ_BIT);
    if (!mapped)
        return UPK_CONTEXT_LOST;
    return upk_gpu_read_storage(&gl->history, mapped, &slot->plan, gl->api.largest_storage, patch);
}
