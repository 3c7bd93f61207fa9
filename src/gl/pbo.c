/* The route through a pixel buffer. It holds one or two planes, one after the other: for ids the
 * two halves of each fragment, and for colours RGBA and depth. These are the formats that every
 * GLES driver must be able to read. */
#include "gl/pbo.h"

#include "gl/color.h"
#include "gpu/planes.h"

static size_t plane_size(const upk_gl *gl, const upk_gl_slot *slot)
{
    return upk_irect_area(slot->place) * (gl->method == UPK_GL_COLOR ? 4 : UPK_GPU_TEXEL_SIZE);
}

static bool has_second_plane(const upk_gl *gl, const upk_gl_slot *slot)
{
    return gl->method == UPK_GL_COLOR ? slot->has_depth : slot->has_slopes;
}

static bool can_buffer(const upk_gl_api *api)
{
    return api->has[UPK_HAS_PBO] && (api->has[UPK_HAS_MAP] || api->has[UPK_HAS_BUFFER_READ]);
}

static void set_plain_packing(upk_gl_state *state)
{
    static const struct {
        upk_gl_feature feature;
        GLenum name;
    } zeroed[] = {
        {UPK_HAS_PACK_ROWS, GL_PACK_ROW_LENGTH},
        {UPK_HAS_PACK_ROWS, GL_PACK_SKIP_ROWS},
        {UPK_HAS_PACK_ROWS, GL_PACK_SKIP_PIXELS},
        {UPK_HAS_PACK_BINDING, GL_PIXEL_PACK_BUFFER_BINDING},
        {UPK_HAS_DESKTOP, GL_PACK_SWAP_BYTES},
        {UPK_HAS_PACK_INVERT, GL_PACK_INVERT_MESA},
        {UPK_HAS_PACK_REVERSE, GL_PACK_REVERSE_ROW_ORDER_ANGLE},
    };
    upk_gl_set(state, GL_PACK_ALIGNMENT, 4);
    for (size_t i = 0; i < UPK_COUNT_OF(zeroed); i++)
        if (state->api->has[zeroed[i].feature])
            upk_gl_set(state, zeroed[i].name, 0);
}

upk_status upk_gl_read_pixels(upk_gl *gl, upk_gl_slot *slot)
{
    const upk_gl_api *api = &gl->api;
    upk_gl_state *state = &gl->state;
    bool two = has_second_plane(gl, slot);
    size_t size = plane_size(gl, slot), total = two ? 2 * size : size;
    set_plain_packing(state);
    upk_status status =
        can_buffer(api) ? upk_gl_bind_buffer(state, &slot->pixels, total, false) : UPK_OK;
    if (status)
        return status;
    if (!api->has[UPK_HAS_MAP] && !UPK_RESERVE(&gl->allocator, slot->copy, total))
        return UPK_NO_MEMORY;

    /* The application may have bound something else while it drew. */
    if (!api->has[UPK_HAS_FRAMEBUFFERS])
        upk_gl_set(state, GL_READ_BUFFER, upk_gl_integer(api, GL_DRAW_BUFFER));
    else
        upk_gl_set(state,
                   api->has[UPK_HAS_PBO] ? GL_READ_FRAMEBUFFER_BINDING
                                         : GL_DRAW_FRAMEBUFFER_BINDING,
                   slot->target.framebuffer);

    /* With a pack buffer bound, GL takes an offset in place of a pointer. */
    uint8_t *first = can_buffer(api) ? NULL : slot->copy.at;
    void *second = (void *)((uintptr_t)first + size); /* NOLINT(performance-no-int-to-ptr) */
    upk_irect at = slot->place;
    if (gl->method == UPK_GL_COLOR) {
        api->ReadPixels(at.x, at.y, at.width, at.height, GL_RGBA, GL_UNSIGNED_BYTE, first);
        if (two)
            api->ReadPixels(at.x, at.y, at.width, at.height, GL_DEPTH_COMPONENT, GL_FLOAT, second);
        return UPK_OK;
    }
    api->ReadPixels(0, 0, at.width, at.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, first);
    if (two) {
        upk_gl_set(state, GL_READ_BUFFER, GL_COLOR_ATTACHMENT0 + 1);
        api->ReadPixels(0, 0, at.width, at.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, second);
    }
    return UPK_OK;
}

static const uint8_t *get_pixels(upk_gl *gl, upk_gl_slot *slot, size_t size)
{
    if (gl->api.has[UPK_HAS_MAP])
        return upk_gl_map(&gl->state, &slot->pixels, size, GL_MAP_READ_BIT);
    if (can_buffer(&gl->api)) {
        upk_gl_set(&gl->state, GL_PIXEL_PACK_BUFFER_BINDING, slot->pixels.name);
        gl->api.GetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (ptrdiff_t)size, slot->copy.at);
        upk_gl_undo(&gl->state, gl->state.count - 1);
    }
    return slot->copy.at;
}

upk_status upk_gl_fetch_pixels(upk_gl *gl, upk_gl_slot *slot, upk_patch *patch)
{
    size_t size = plane_size(gl, slot);
    const uint8_t *first = get_pixels(gl, slot, has_second_plane(gl, slot) ? 2 * size : size);
    if (!first || !upk_gl_is_alive(&gl->api))
        return UPK_CONTEXT_LOST;
    const uint8_t *second = has_second_plane(gl, slot) ? first + size : NULL;

    if (gl->method == UPK_GL_COLOR) {
        patch->depths.data = second;
        return upk_gl_decode_colors(gl, slot, first, patch);
    }
    upk_gpu_set_planes(patch, first, second);
    if (!slot->has_depth)
        patch->depths.data = NULL;
    return UPK_OK;
}
