/* Opens and closes a small pass. */
#include "webgpu/picker.h"

/* A viewport must lie within twice the largest texture's size of the origin. */
static bool is_viewport_in_range(upk_irect viewport, uint32_t most)
{
    int64_t range = 2 * (int64_t)most;
    return viewport.x >= -range && viewport.y >= -range &&
           (int64_t)viewport.x + viewport.width < range &&
           (int64_t)viewport.y + viewport.height < range;
}

static upk_status begin_webgpu_pass(upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                    const upk_read *read)
{
    bool bottom_up = upk_gpu_is_bottom_up(read->view, upk_webgpu_axes());
    upk_ivec2 corner = upk_gpu_pass_corner(read, true); /* a device does not name its driver */
    upk_gpu_placement placement = upk_gpu_place_read(read, bottom_up, corner);
    upk_irect viewport = placement.viewport;
    upk_gpu_format format = upk_gpu_pass_format(read);
    uint32_t most = webgpu->limits.maxTextureDimension2D;
    upk_status status = is_viewport_in_range(viewport, most)
                            ? upk_gpu_check_viewport(read, most, most)
                            : UPK_NO_TARGET;
    if (!status)
        status = upk_webgpu_open_slot(webgpu, read, &format);
    if (!status)
        status = upk_webgpu_fit_target(webgpu, placement.pixels);
    if (status)
        return status;

    webgpu->pass = (upk_webgpu_pass){
        .encoder = upk_webgpu_begin_target(webgpu, commands, read->view, placement.pixels),
        .frustum = read->frustum,
        .query = read->query,
        .rect = read->rect,
        .viewport = viewport,
        .scissor = placement.pixels,
        .offset = placement.offset,
        .view = read->view};
    webgpu->api.RenderPassEncoderSetViewport(webgpu->pass.encoder, (float)viewport.x,
                                             (float)viewport.y, (float)viewport.width,
                                             (float)viewport.height, 0, 1);
    webgpu->drawing = read;
    webgpu->drawing_in = commands;
    return UPK_OK;
}

static void end_webgpu_pass(upk_webgpu *webgpu)
{
    const upk_read *read = webgpu->drawing;
    webgpu->drawing = NULL;
    webgpu->api.RenderPassEncoderEnd(webgpu->pass.encoder);
    webgpu->api.RenderPassEncoderRelease(webgpu->pass.encoder);
    if (webgpu->lost) /* the ticket may have ended, and taken the read with it */
        return;
    for (int plane = 0; plane < (upk_gpu_reads_slopes(read) ? 2 : 1); plane++)
        upk_webgpu_copy(webgpu, webgpu->drawing_in, read, plane, webgpu->target.textures[plane],
                        (upk_ivec2){webgpu->pass.scissor.x, webgpu->pass.scissor.y});
    upk_webgpu_close_slot(webgpu, webgpu->drawing_in, read);
}

const upk_webgpu_pass *upk_webgpu_next_pass(upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                            const upk_view *view)
{
    if (!webgpu)
        return NULL;
    if (webgpu->drawing)
        end_webgpu_pass(webgpu);
    else
        upk_webgpu_trim(webgpu);

    for (const upk_read *read; (read = upk_queue_next_read(webgpu->queue, view));) {
        upk_status status = upk_webgpu_check_frame(webgpu, UPK_WEBGPU_PASS, commands, view);
        if (!status)
            status = begin_webgpu_pass(webgpu, commands, read);
        if (!status)
            return &webgpu->pass;
        upk_queue_lose(webgpu->queue, read, status);
    }
    return NULL;
}

upk_irect upk_webgpu_move_scissor(const upk_webgpu_pass *pass, upk_irect scissor)
{
    if (!pass)
        return (upk_irect){0};
    return upk_gpu_move_scissor((upk_vec2){scissor.x, scissor.y},
                                (upk_vec2){scissor.width, scissor.height}, pass->offset,
                                pass->scissor);
}
