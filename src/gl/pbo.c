/* The route through pixel buffers. It reads one or two planes: for ids the two halves of each
 * fragment, and for colours RGBA and depth. */
#include "gl/pbo.h"

#include "gl/color.h"
#include "gl/depth.h"

static size_t plane_size(const upk_gl *gl, const upk_gl_slot *slot)
{
    return upk_irect_area(slot->place) * (gl->method == UPK_GL_COLOR ? 4 : UPK_GPU_TEXEL_SIZE);
}

static int plane_count(const upk_gl *gl, const upk_gl_slot *slot)
{
    return (gl->method == UPK_GL_COLOR ? slot->has_depth : slot->has_slopes) ? 2 : 1;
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

static upk_status read_plane(upk_gl *gl, upk_gl_slot *slot, int plane, GLenum format, GLenum type)
{
    size_t size = plane_size(gl, slot);
    uint8_t *to = NULL; /* with a pack buffer bound, GL takes this as an offset */
    upk_status status = UPK_OK;
    if (can_buffer(&gl->api))
        status = upk_gl_bind_buffer(&gl->state, &slot->planes[plane], size, false);
    else
        to = slot->copy.at + (size_t)plane * size;
    upk_irect at = slot->place;
    if (!status)
        gl->api.ReadPixels(at.x, at.y, at.width, at.height, format, type, to);
    return status;
}

static upk_status read_colors(upk_gl *gl, upk_gl_slot *slot)
{
    upk_status status = read_plane(gl, slot, 0, GL_RGBA, GL_UNSIGNED_BYTE);
    if (status || !slot->has_depth)
        return status;
    if (!gl->packs_depth)
        return read_plane(gl, slot, 1, GL_DEPTH_COMPONENT, GL_FLOAT);
    status = upk_gl_pack_depth(gl, slot);
    return status ? status : read_plane(gl, slot, 1, GL_RGBA, GL_UNSIGNED_BYTE);
}

/* In the one format for integers that every GLES driver must be able to read. */
static upk_status read_fragments(upk_gl *gl, upk_gl_slot *slot)
{
    upk_status status = read_plane(gl, slot, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT);
    if (status || !slot->has_slopes)
        return status;
    upk_gl_set(&gl->state, GL_READ_BUFFER, GL_COLOR_ATTACHMENT0 + 1);
    return read_plane(gl, slot, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT);
}

upk_status upk_gl_read_pixels(upk_gl *gl, upk_gl_slot *slot)
{
    const upk_gl_api *api = &gl->api;
    upk_gl_state *state = &gl->state;
    size_t total = (size_t)plane_count(gl, slot) * plane_size(gl, slot);
    if (!api->has[UPK_HAS_MAP] && !UPK_RESERVE(&gl->allocator, slot->copy, total))
        return UPK_NO_MEMORY;
    set_plain_packing(state);

    /* The application may have bound something else while it drew. */
    if (!api->has[UPK_HAS_FRAMEBUFFERS])
        upk_gl_set(state, GL_READ_BUFFER, upk_gl_integer(api, GL_DRAW_BUFFER));
    else
        upk_gl_set(state,
                   api->has[UPK_HAS_PBO] ? GL_READ_FRAMEBUFFER_BINDING
                                         : GL_DRAW_FRAMEBUFFER_BINDING,
                   slot->target.framebuffer);
    return gl->method == UPK_GL_COLOR ? read_colors(gl, slot) : read_fragments(gl, slot);
}

static const uint8_t *fetch_plane(upk_gl *gl, upk_gl_slot *slot, int plane)
{
    size_t size = plane_size(gl, slot);
    if (gl->api.has[UPK_HAS_MAP])
        return upk_gl_map(&gl->state, &slot->planes[plane], size, GL_MAP_READ_BIT);
    uint8_t *copy = slot->copy.at + (size_t)plane * size;
    if (can_buffer(&gl->api)) {
        upk_gl_set(&gl->state, GL_PIXEL_PACK_BUFFER_BINDING, slot->planes[plane].name);
        gl->api.GetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (ptrdiff_t)size, copy);
        upk_gl_undo(&gl->state, gl->state.count - 1);
    }
    return copy;
}

upk_status upk_gl_fetch_pixels(upk_gl *gl, upk_gl_slot *slot, upk_patch *patch)
{
    bool two = plane_count(gl, slot) == 2;
    const uint8_t *first = fetch_plane(gl, slot, 0),
                  *second = two ? fetch_plane(gl, slot, 1) : NULL;
    if (!first || (two && !second) || !upk_gl_slot_is_alive(gl, slot))
        return UPK_CONTEXT_LOST;

    if (gl->method == UPK_GL_COLOR) {
        patch->depths.data = second;
        patch->depth_format = gl->packs_depth ? UPK_DEPTH_24 : UPK_DEPTH_FLOAT;
        return upk_gl_decode_colors(gl, slot, first, patch);
    }
    upk_gpu_set_planes(patch, first, second, 0);
    if (!slot->has_depth)
        patch->depths.data = NULL;
    return UPK_OK;
}
