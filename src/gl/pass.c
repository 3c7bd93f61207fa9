/* Opens and closes a small pass. */
#include "gl/pass.h"

#include "gl/color.h"
#include "gl/pbo.h"
#include "gl/storage.h"
#include "gl/trim.h"
#include "gpu/axes.h"
#include "gpu/reads.h"

#include <string.h>

static upk_gl_route route_of_read(const upk_gl *gl, const upk_read *read)
{
    if (read->query->through)
        return UPK_GL_ROUTE_STORAGE;
    return upk_gpu_is_area(read) ? UPK_GL_ROUTE_PBO : gl->info.route;
}

static upk_status bind_id_target(upk_gl *gl, upk_gl_slot *slot, const upk_read *read)
{
    bool drawn = gl->method == UPK_GL_PASS;
    slot->has_depth = true;
    slot->has_slopes = drawn && upk_gpu_reads_slopes(read);
    upk_gl_formats formats = {{GL_RGBA32UI, slot->has_slopes ? GL_RGBA32UI : 0},
                              drawn ? GL_DEPTH32F_STENCIL8 : 0};
    if (slot->route == UPK_GL_ROUTE_STORAGE)
        formats = (upk_gl_formats){{GL_R8UI}}; /* only so that there are pixels to shade */

    upk_status status = gl->binding >= 0 ? upk_gl_bind_storage(gl, slot, read) : UPK_OK;
    return status ? status
                  : upk_gl_bind_target(&gl->state, &slot->target, formats, false, slot->place);
}

static void clear_target(upk_gl *gl, const upk_gl_slot *slot, const upk_view *view)
{
    const upk_gl_api *api = &gl->api;
    upk_gl_state *state = &gl->state;
    float farthest = upk_gpu_farthest_depth(view);
    bool colors = gl->method == UPK_GL_COLOR;
    if (colors) {
        upk_gl_set_4(state, GL_COLOR_CLEAR_VALUE, 0, 0, 0, 0, 0);
        upk_gl_set(state, GL_DEPTH_CLEAR_VALUE, farthest);
    } else if (slot->route == UPK_GL_ROUTE_PBO) {
        api->ClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    }
    if (!colors && !slot->target.formats.depth)
        return;

    /* The stencil's settings are put back at once, for the drawing to find as in the frame. */
    int before = state->count;
    if (state->blind || (upk_gl_integer(api, GL_STENCIL_WRITEMASK) & 0xFF) != 0xFF)
        upk_gl_set(state, GL_STENCIL_WRITEMASK, 0xFF);
    if (colors) {
        upk_gl_set(state, GL_STENCIL_CLEAR_VALUE, 0);
        api->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    } else {
        api->ClearBufferfi(GL_DEPTH_STENCIL, 0, farthest, 0);
    }
    upk_gl_undo(state, before);
}

static upk_ivec2 corner_of_read(const upk_gl *gl, const upk_read *read, bool bottom_up)
{
    /* A capture draws under a viewport of its own. */
    if (gl->method == UPK_GL_CAPTURE)
        return (upk_ivec2){0};
    if (gl->api.has[UPK_HAS_FRAMEBUFFERS])
        return upk_gpu_pass_corner(read, gl->api.llvmpipe);
    upk_irect in_window = upk_gpu_stored_rect(read->rect, read->view, bottom_up);
    return (upk_ivec2){in_window.x, in_window.y};
}

static upk_status open_pass(upk_gl *gl, const upk_read *read, const upk_view *view)
{
    upk_gl_slot *slot = &gl->slots[read->slot];
    if (!gl->state.blind && !upk_gl_is_alive(&gl->api))
        return UPK_CONTEXT_LOST;
    upk_gpu_axes axes = gl->state.blind ? gl->axes : upk_gl_axes(&gl->api);
    const GLint *most = gl->api.largest_viewport;
    upk_status status = upk_gpu_check_clip(view, axes);
    if (!status)
        status = upk_gpu_check_viewport(read, (uint32_t)most[0], (uint32_t)most[1]);
    if (status)
        return status;

    upk_gpu_note_read(&gl->demand, read);
    slot->failure = UPK_OK;
    slot->route = route_of_read(gl, read);
    slot->bottom_up = upk_gpu_is_bottom_up(view, axes);
    upk_gpu_placement placement =
        upk_gpu_place_read(read, slot->bottom_up, corner_of_read(gl, read, slot->bottom_up));
    slot->place = placement.pixels;
    slot->offset = placement.offset;
    status = gl->method == UPK_GL_COLOR ? upk_gl_bind_color_target(gl, slot, view)
                                        : bind_id_target(gl, slot, read);
    if (status)
        return status;

    upk_gl_set_id_drawing(&gl->state, placement.viewport, slot->place, view->reversed_z);
    /* Only the near and far planes end a ray. */
    if (read->query->shape == UPK_SHAPE_RAY && gl->api.has[UPK_HAS_DEPTH_CLAMP])
        upk_gl_switch(&gl->state, GL_DEPTH_CLAMP, false);
    if (gl->method == UPK_GL_COLOR)
        upk_gl_begin_colors(gl, slot);
    clear_target(gl, slot, view);
    slot->in_flight = true;
    gl->drawing = slot;
    return UPK_OK;
}

const upk_read *upk_gl_begin_pass(upk_gl *gl, const upk_view *view, upk_status *failure)
{
    gl->log_before_pass = gl->state.count;
    for (const upk_read *read; (read = upk_queue_next_read(gl->queue, view));) {
        upk_status status = open_pass(gl, read, view);
        if (!status)
            return read;
        upk_gl_undo(&gl->state, gl->log_before_pass);
        if (!upk_gl_is_alive(&gl->api))
            status = UPK_CONTEXT_LOST;
        upk_queue_lose(gl->queue, read, status);
        *failure = status;
    }
    return NULL;
}

void upk_gl_end_pass(upk_gl *gl)
{
    const upk_gl_api *api = &gl->api;
    upk_gl_slot *slot = gl->drawing;
    if (!slot)
        return;
    gl->drawing = NULL;
    int before_read = gl->state.count;
    if (slot->route == UPK_GL_ROUTE_PBO && !slot->failure)
        slot->failure = upk_gl_read_pixels(gl, slot);
    upk_gl_undo(&gl->state, before_read); /* glPopAttrib sets the read buffer of what is bound */

    if (slot->route == UPK_GL_ROUTE_STORAGE && !slot->storage.persistent)
        api->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    if (gl->method == UPK_GL_COLOR)
        upk_gl_end_colors(gl);
    upk_gl_undo(&gl->state, gl->log_before_pass);

    if (slot->fence)
        api->DeleteSync(slot->fence);
    if (api->has[UPK_HAS_FENCES])
        slot->fence = api->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

static upk_gl_destination read_destination(const upk_gl *gl)
{
    const upk_gl_api *api = &gl->api;
    upk_gl_destination now = {0};
    api->GetIntegerv(GL_VIEWPORT, now.viewport);
    if (api->has[UPK_HAS_FRAMEBUFFERS])
        now.framebuffer = upk_gl_integer(api, GL_DRAW_FRAMEBUFFER_BINDING);
    if (gl->drawing->route == UPK_GL_ROUTE_STORAGE) {
        int64_t buffer = 0;
        api->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_BINDING, (GLuint)gl->binding, &buffer);
        now.storage = (GLint)buffer;
    }
    return now;
}

/* What was drawn elsewhere would otherwise look like a miss, or show the wrong pixels. */
static void check_destination(upk_gl *gl)
{
    if (gl->trusts_drawing)
        return;
    upk_gl_destination now = read_destination(gl);
    if (memcmp(&now, &gl->destination, sizeof now) != 0)
        gl->drawing->failure = UPK_PASS_DISTURBED;
    else
        gl->trusts_drawing = gl->state.blind;
}

const upk_gl_pass *upk_gl_next_pass(upk_gl *gl, const upk_view *view)
{
    if (!gl)
        return NULL;
    if (gl->method == UPK_GL_CAPTURE) {
        upk_gpu_refuse_reads(gl->queue, view, UPK_WRONG_METHOD);
        return NULL;
    }
    if (gl->drawing)
        check_destination(gl);
    else
        upk_gl_trim(gl);
    upk_gl_end_pass(gl);
    upk_status failure;
    const upk_read *read = upk_gl_begin_pass(gl, view, &failure);
    if (!read)
        return NULL;
    if (!gl->trusts_drawing)
        gl->destination = read_destination(gl);
    gl->pass =
        (upk_gl_pass){read->frustum, read->query, read->rect, gl->drawing->offset, read->view};
    return &gl->pass;
}
