/* Keeps a picker's memory in proportion to its recent reads. */
#include "gl/trim.h"

static void trim_gl_target(const upk_gl *gl, upk_gl_target *target)
{
    if (upk_gpu_is_target_oversized(&gl->demand, target->width, target->height))
        upk_gl_delete_target(&gl->api, target);
}

static void trim_gl_buffer(const upk_gl *gl, upk_gl_buffer *buffer)
{
    if (upk_gpu_is_buffer_oversized(&gl->demand, buffer->size))
        upk_gl_delete_buffer(&gl->api, buffer);
}

static void trim_gl_slot(const upk_gl *gl, upk_gl_slot *slot)
{
    trim_gl_target(gl, &slot->target);
    for (int i = 0; i < UPK_GPU_PLANES; i++)
        trim_gl_buffer(gl, &slot->planes[i]);
    trim_gl_buffer(gl, &slot->storage);
    if (upk_gpu_is_buffer_oversized(&gl->demand, slot->copy.capacity))
        UPK_FREE(&gl->allocator, slot->copy);
}

void upk_gl_trim(upk_gl *gl)
{
    upk_gpu_count_frame(&gl->demand);
    for (int i = 0; i < gl->demand.slots; i++)
        if (!gl->slots[i].in_flight)
            trim_gl_slot(gl, &gl->slots[i]);
    trim_gl_target(gl, &gl->copier.stage);
    trim_gl_target(gl, &gl->packer.target);
    if (upk_gpu_is_buffer_oversized(&gl->demand, gl->decoded.capacity * sizeof(upk_id)))
        UPK_FREE(&gl->allocator, gl->decoded);
}
