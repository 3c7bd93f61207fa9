/* A picker's life, and its side of the queue. */
#include "gl/picker.h"

#include "gl/capture.h"
#include "gl/depth.h"
#include "gl/glsl.h"
#include "gl/pass.h"
#include "gl/pbo.h"
#include "gl/storage.h"

/* A small pass is often done in less time than a sleeping thread takes to wake. */
enum {
    TRIES_BEFORE_SLEEP = 2000
};

/* Not by glClientWaitSync: emscripten's loader gives it with its timeout split into two parameters,
 * and WebAssembly traps on a call of the wrong type. */
static upk_status poll_web_fence(const upk_gl_api *api, void *fence)
{
    GLint state = 0;
    api->GetSynciv(fence, GL_SYNC_STATUS, 1, NULL, &state);
    if (state == GL_SIGNALED)
        return UPK_OK;
    api->Flush();
    return UPK_NOT_YET;
}

static upk_status await_fence(upk_gl *gl, upk_gl_slot *slot, const upk_read *read, bool wait)
{
    /* With no fence to ask, the best guess is that a ring's worth of frames is enough. */
    if (!gl->api.has[UPK_HAS_FENCES])
        return wait || !slot->planes[0].name || (int)read->age + 1 >= gl->ring ? UPK_OK
                                                                               : UPK_NOT_YET;
    if (!slot->fence)
        return UPK_CONTEXT_LOST;
    /* In WebGL a fence never signals while we hold the thread, but the read itself blocks. */
    if (gl->api.web)
        return wait ? UPK_OK : poll_web_fence(&gl->api, slot->fence);

    /* An unflushed fence may never signal. Flushing here, and not after the pass, costs nothing
     * where the application has swapped since, and does not split the frame of a tiled GPU. */
    const uint64_t second = 1000000000;
    GLenum state = GL_TIMEOUT_EXPIRED;
    for (int i = 0; i < (wait ? TRIES_BEFORE_SLEEP : 1) && state == GL_TIMEOUT_EXPIRED; i++)
        state = gl->api.ClientWaitSync(slot->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
    while (wait && state == GL_TIMEOUT_EXPIRED && upk_gl_is_alive(&gl->api))
        state = gl->api.ClientWaitSync(slot->fence, GL_SYNC_FLUSH_COMMANDS_BIT, second);
    if (state == GL_ALREADY_SIGNALED || state == GL_CONDITION_SATISFIED)
        return UPK_OK;
    return state == GL_TIMEOUT_EXPIRED ? UPK_NOT_YET : UPK_CONTEXT_LOST;
}

static void release_pixels(void *user, const upk_read *read)
{
    upk_gl *gl = user;
    for (int i = 0; i < UPK_GPU_PLANES; i++)
        upk_gl_unmap(&gl->state, &gl->slots[read->slot].planes[i]);
    upk_gl_unmap(&gl->state, &gl->slots[read->slot].storage);
}

static upk_status fetch_pixels(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    upk_gl *gl = user;
    upk_gl_slot *slot = &gl->slots[read->slot];
    if (slot == gl->drawing)
        return UPK_NOT_YET;
    upk_status status = await_fence(gl, slot, read, wait);
    if (!upk_gl_slot_is_alive(gl, slot))
        status = UPK_CONTEXT_LOST;
    slot->in_flight = status == UPK_NOT_YET;
    if (status || slot->failure)
        return status ? status : slot->failure;

    *patch = (upk_patch){
        .rect = read->rect, .bottom_up = slot->bottom_up, .multisampled = slot->multisampled};
    status = slot->route == UPK_GL_ROUTE_STORAGE ? upk_gl_fetch_storage(gl, slot, patch)
                                                 : upk_gl_fetch_pixels(gl, slot, patch);
    if (!status && gl->method == UPK_GL_CAPTURE)
        status = upk_gl_check_captured(patch);
    if (status)
        release_pixels(gl, read);
    return status;
}

static upk_status check_features(const upk_gl_api *api, const upk_gl_desc *desc)
{
    bool colors = desc->method == UPK_GL_COLOR, storage = desc->route == UPK_GL_ROUTE_STORAGE;
    if (!colors && !api->has[UPK_HAS_IDS])
        return UPK_OLD_DRIVER;
    if (!storage && !desc->through)
        return desc->binding < 0 ? UPK_BAD_BINDING : UPK_OK;
    if (!api->has[UPK_HAS_STORAGE] || colors || (desc->through && desc->method != UPK_GL_PASS))
        return UPK_NO_STORAGE;
    GLint bindings = upk_gl_integer(api, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS);
    return desc->binding < 0 || desc->binding >= bindings ? UPK_BAD_BINDING : UPK_OK;
}

/* Never the storage route unasked: it knows nothing of the application's depth and stencil. */
static void choose_route(upk_gl *gl, const upk_gl_desc *desc)
{
    const upk_gl_api *api = &gl->api;
    const bool *has = api->has;
    bool colors = desc->method == UPK_GL_COLOR, storage = desc->route == UPK_GL_ROUTE_STORAGE;
    gl->binding = storage || desc->through ? desc->binding : -1;

    /* Where every read waits anyway, it is quicker to read depth as it is. */
    gl->packs_depth = colors && has[UPK_HAS_FRAMEBUFFERS] && has[UPK_HAS_PBO] &&
                      !(api->reads_wait && has[UPK_HAS_DESKTOP]);
    bool reads_depth = colors && has[UPK_HAS_DESKTOP] && !gl->packs_depth;
    bool reads_wait = api->reads_wait || reads_depth || !has[UPK_HAS_FENCES] ||
                      !(has[UPK_HAS_MAP] || has[UPK_HAS_BUFFER_READ]);
    /* Where a read waits, so does a barrier, and only a persistent map helps. So does drawing from
     * a texture, and nothing helps a capture. */
    bool storage_helps = desc->method == UPK_GL_PASS && has[UPK_HAS_PERSISTENT] && !api->softpipe;
    gl->info = (upk_gl_info){
        .route = storage ? UPK_GL_ROUTE_STORAGE : UPK_GL_ROUTE_PBO,
        .points_wait = reads_wait && !(storage && storage_helps),
        .areas_wait = reads_wait,
        .primitives = !colors && !api->softpipe && (has[UPK_HAS_DESKTOP] || api->version >= 32),
        .positions = !colors || gl->packs_depth || reads_depth,
    };
}

static upk_status init_picker(upk_gl *gl, const upk_gl_desc *desc)
{
    gl->allocator = desc->queue.allocator;
    gl->state.api = &gl->api;
    gl->method = desc->method;
    gl->ring = desc->queue.ring ? desc->queue.ring : 3;
    upk_status status = upk_gl_load(&gl->api, desc->get_proc_address);
    if (!status)
        status = check_features(&gl->api, desc);
    if (status)
        return status;
    gl->state.blind = desc->resets_state && gl->api.has[UPK_HAS_IDS] && gl->api.has[UPK_HAS_FENCES];
    gl->axes = upk_gl_axes(&gl->api);
    choose_route(gl, desc);
    status = upk_gl_write_glsl(gl);
    if (status)
        return status;
    upk_backend backend = {.fetch = fetch_pixels,
                           .release = release_pixels,
                           .user = gl,
                           .through = desc->through,
                           .filters = desc->filters,
                           .apron = desc->method != UPK_GL_PASS && gl->info.positions,
                           .roles = desc->roles,
                           .rays = desc->rays};
    return upk_gpu_make_queue(&desc->queue, backend, desc->method == UPK_GL_CAPTURE, &gl->queue);
}

upk_status upk_gl_create(const upk_gl_desc *desc, upk_gl **gl)
{
    if (!gl)
        return UPK_NULL_ARGUMENT;
    *gl = NULL;
    if (!desc || !desc->get_proc_address)
        return UPK_NULL_ARGUMENT;
    if ((unsigned)desc->method > UPK_GL_COLOR || (unsigned)desc->route > UPK_GL_ROUTE_STORAGE)
        return UPK_BAD_ENUM;

    upk_gl *made = upk_allocate(&desc->queue.allocator, sizeof *made);
    upk_status status = made ? init_picker(made, desc) : UPK_NO_MEMORY;
    if (status)
        upk_gl_destroy(made);
    else
        *gl = made;
    return status;
}

void upk_gl_destroy(upk_gl *gl)
{
    if (!gl)
        return;
    upk_gl_end_pass(gl);
    upk_gl_delete_mesh(&gl->api, &gl->cover);
    upk_gl_delete_copier(gl);
    upk_gl_delete_depth_packer(gl);
    for (int i = 0; i < UPK_MAX_SLOTS; i++) {
        upk_gl_slot *slot = &gl->slots[i];
        upk_gl_delete_target(&gl->api, &slot->target);
        for (int plane = 0; plane < UPK_GPU_PLANES; plane++)
            upk_gl_delete_buffer(&gl->api, &slot->planes[plane]);
        upk_gl_delete_buffer(&gl->api, &slot->storage);
        if (slot->fence)
            gl->api.DeleteSync(slot->fence);
        UPK_FREE(&gl->allocator, slot->copy);
        UPK_FREE(&gl->allocator, slot->palette.ids);
    }
    upk_queue_destroy(gl->queue);
    UPK_FREE(&gl->allocator, gl->glsl);
    UPK_FREE(&gl->allocator, gl->shader);
    UPK_FREE(&gl->allocator, gl->decoded);
    upk_release(&gl->allocator, gl, sizeof *gl);
}

void upk_gl_context_lost(upk_gl *gl)
{
    if (!gl)
        return;
    upk_queue_lose(gl->queue, NULL, UPK_CONTEXT_LOST);
    gl->drawing = NULL;
    gl->state.count = 0;
    gl->cover = (upk_gl_mesh){0};
    gl->copier = (upk_gl_copier){0};
    gl->packer = (upk_gl_depth_packer){0};
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        gl->slots[i] = (upk_gl_slot){.copy = gl->slots[i].copy, .palette = gl->slots[i].palette};
}

upk_queue *upk_gl_queue(upk_gl *gl)
{
    return gl ? gl->queue : NULL;
}

const upk_gl_info *upk_gl_get_info(const upk_gl *gl)
{
    return gl ? &gl->info : NULL;
}
