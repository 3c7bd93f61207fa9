/* Opens and closes a small pass.
 *
 * SDL allows no viewport beyond its target, so a pass cannot just shift the frame's. It keeps the
 * part that is on the target, and the application's matrices are cropped to that. */
#include "sdl3/picker.h"

#include "base/maths.h"

enum {
    SDL3_MOST_SIDE = 16384, /* of SDL's textures; it cannot be asked for the device's own limit */
    /* Around the read's pixels. Clipping rounds the corners that it makes, which would tilt a
     * triangle that was cut down to a pixel or two. */
    SDL3_MARGIN = 32,
    SDL3_MOST_READ = SDL3_MOST_SIDE - 2 * SDL3_MARGIN
};

static const SDL_GPUColorTargetDescription sdl3_colors[UPK_GPU_PLANES] = {
    {SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT}, {SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT}};

static bool sdl3_draws_to(const upk_sdl3 *sdl, SDL_GPUTextureFormat format,
                          SDL_GPUTextureUsageFlags usage)
{
    return sdl->api.GPUTextureSupportsFormat(sdl->device, format, SDL_GPU_TEXTURETYPE_2D, usage);
}

upk_status upk_sdl3_choose_formats(upk_sdl3 *sdl, bool stencil)
{
    /* SDL promises one of each pair. */
    static const SDL_GPUTextureFormat depths[2][2] = {
        {SDL_GPU_TEXTUREFORMAT_D32_FLOAT, SDL_GPU_TEXTUREFORMAT_D24_UNORM},
        {SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT, SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT}};
    if (!sdl3_draws_to(sdl, sdl3_colors[0].format, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET))
        return UPK_NO_TARGET;
    for (int i = 0; i < 2; i++) {
        sdl->depth_format = depths[stencil][i];
        if (sdl3_draws_to(sdl, sdl->depth_format, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET))
            return UPK_OK;
    }
    return UPK_NO_TARGET;
}

SDL_GPUGraphicsPipelineTargetInfo upk_sdl3_target_info(const upk_sdl3 *sdl)
{
    if (!sdl || sdl->method != UPK_SDL3_PASS)
        return (SDL_GPUGraphicsPipelineTargetInfo){0};
    return (SDL_GPUGraphicsPipelineTargetInfo){sdl3_colors, UPK_GPU_PLANES, sdl->depth_format,
                                               .has_depth_stencil_target = true};
}

void upk_sdl3_release_target(upk_sdl3 *sdl)
{
    for (int i = 0; i <= UPK_GPU_PLANES; i++)
        if (sdl->target.textures[i])
            sdl->api.ReleaseGPUTexture(sdl->device, sdl->target.textures[i]);
    sdl->target = (upk_sdl3_target){0};
}

static upk_status fit_sdl3_target(upk_sdl3 *sdl, upk_irect needed)
{
    upk_sdl3_target *target = &sdl->target;
    if (needed.width <= target->width && needed.height <= target->height)
        return UPK_OK;
    int width = upk_gpu_target_side(needed.width, target->width, SDL3_MOST_READ);
    int height = upk_gpu_target_side(needed.height, target->height, SDL3_MOST_READ);
    upk_sdl3_release_target(sdl);
    for (int i = 0; i <= UPK_GPU_PLANES; i++) {
        bool color = i < UPK_GPU_PLANES;
        SDL_GPUTextureCreateInfo info = {.format =
                                             color ? sdl3_colors[i].format : sdl->depth_format,
                                         .usage = color ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET
                                                        : SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET,
                                         .width = (uint32_t)width + 2 * SDL3_MARGIN,
                                         .height = (uint32_t)height + 2 * SDL3_MARGIN,
                                         .layer_count_or_depth = 1,
                                         .num_levels = 1};
        target->textures[i] = sdl->api.CreateGPUTexture(sdl->device, &info);
        if (!target->textures[i]) {
            upk_sdl3_release_target(sdl);
            return UPK_NO_TARGET;
        }
    }
    target->width = width;
    target->height = height;
    return UPK_OK;
}

static SDL_GPURenderPass *clear_sdl3_target(const upk_sdl3 *sdl, SDL_GPUCommandBuffer *commands,
                                            const upk_view *view)
{
    SDL_GPUColorTargetInfo colors[UPK_GPU_PLANES];
    for (int i = 0; i < UPK_GPU_PLANES; i++)
        colors[i] =
            (SDL_GPUColorTargetInfo){sdl->target.textures[i], .load_op = SDL_GPU_LOADOP_CLEAR,
                                     .store_op = SDL_GPU_STOREOP_STORE};
    SDL_GPUDepthStencilTargetInfo depth = {
        sdl->target.textures[UPK_GPU_PLANES],    .clear_depth = upk_gpu_farthest_depth(view),
        .load_op = SDL_GPU_LOADOP_CLEAR,         .store_op = SDL_GPU_STOREOP_DONT_CARE,
        .stencil_load_op = SDL_GPU_LOADOP_CLEAR, .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE};
    return sdl->api.BeginGPURenderPass(commands, colors, UPK_GPU_PLANES, &depth);
}

static void place_sdl3_pass(upk_sdl3 *sdl, const upk_read *read, SDL_GPURenderPass *render_pass)
{
    upk_gpu_placement placement = upk_gpu_place_read(read, upk_sdl3_is_bottom_up(read->view),
                                                     (upk_ivec2){SDL3_MARGIN, SDL3_MARGIN});
    upk_irect pixels = placement.pixels, whole = placement.viewport;
    upk_irect part = upk_irect_overlap(whole, upk_irect_widen(pixels, SDL3_MARGIN, SDL3_MARGIN));
    /* From the part's centre to the whole's, in half pixels. */
    double right = 2 * (whole.x - part.x) + whole.width - part.width;
    double down = 2 * (whole.y - part.y) + whole.height - part.height;
    double up = read->view->flipped_y ? down : -down; /* as it is before the shader's flip */
    sdl->narrowing =
        (upk_sdl3_narrowing){{(double)whole.width / part.width, (double)whole.height / part.height},
                             {right / part.width, up / part.height}};
    sdl->cropped = false;
    sdl->pass = (upk_sdl3_pass){
        .render_pass = render_pass,
        .frustum = read->frustum,
        .query = read->query,
        .rect = read->rect,
        .viewport = {(float)part.x, (float)part.y, (float)part.width, (float)part.height, 0, 1},
        .scissor = {pixels.x, pixels.y, pixels.width, pixels.height},
        .offset = placement.offset,
        .view = read->view};
}

static upk_status begin_sdl3_pass(upk_sdl3 *sdl, const upk_read *read, const upk_sdl3_frame *frame,
                                  const upk_view *view)
{
    upk_gpu_format format = upk_gpu_pass_format(read);
    if (read->rect.width > SDL3_MOST_READ || read->rect.height > SDL3_MOST_READ)
        return UPK_NO_TARGET;
    upk_status status = upk_gpu_check_viewport(read, SDL3_MOST_SIDE, SDL3_MOST_SIDE);
    if (!status)
        status = upk_sdl3_open_slot(sdl, read, frame->number, &format);
    if (!status)
        status = fit_sdl3_target(sdl, read->rect);
    if (status)
        return status;
    SDL_GPURenderPass *render_pass = clear_sdl3_target(sdl, frame->commands, view);
    if (!render_pass)
        return UPK_NO_TARGET;

    place_sdl3_pass(sdl, read, render_pass);
    sdl->api.SetGPUViewport(render_pass, &sdl->pass.viewport);
    sdl->api.SetGPUScissor(render_pass, &sdl->pass.scissor);
    sdl->drawing = read;
    sdl->drawing_in = *frame;
    return UPK_OK;
}

static void end_sdl3_pass(upk_sdl3 *sdl)
{
    sdl->api.EndGPURenderPass(sdl->pass.render_pass);
    SDL_GPUTextureRegion regions[UPK_GPU_PLANES];
    for (int i = 0; i < UPK_GPU_PLANES; i++)
        regions[i] = (SDL_GPUTextureRegion){sdl->target.textures[i],
                                            .x = SDL3_MARGIN,
                                            .y = SDL3_MARGIN,
                                            .w = (uint32_t)sdl->pass.rect.width,
                                            .h = (uint32_t)sdl->pass.rect.height,
                                            .d = 1};
    upk_status status =
        sdl->cropped ? upk_sdl3_download(sdl, sdl->drawing_in.commands, sdl->drawing, regions)
                     : UPK_NOT_CROPPED;
    if (status)
        upk_sdl3_lose(sdl, sdl->drawing, status);
}

static void trim_sdl3_memory(upk_sdl3 *sdl)
{
    upk_sdl3_trim_buffers(sdl);
    if (upk_gpu_is_target_oversized(&sdl->demand, sdl->target.width, sdl->target.height))
        upk_sdl3_release_target(sdl);
}

const upk_sdl3_pass *upk_sdl3_next_pass(upk_sdl3 *sdl, const upk_sdl3_frame *frame,
                                        const upk_view *view)
{
    if (!sdl)
        return NULL;
    /* With no frame, an open pass is still ended. */
    upk_sdl3_frame in = frame ? *frame : (upk_sdl3_frame){.number = sdl->drawing_in.number};
    /* A pass that was left open in another frame went with its command buffer. It has no stamp, so
     * its ticket ends as UPK_NOT_RUN. */
    bool goes_on = sdl->drawing && sdl->drawing_in.number > sdl->finished &&
                   in.number == sdl->drawing_in.number;
    if (goes_on)
        end_sdl3_pass(sdl);
    else
        trim_sdl3_memory(sdl);
    sdl->drawing = NULL;

    for (const upk_read *read; (read = upk_queue_next_read(sdl->queue, view));) {
        upk_status status = upk_sdl3_check_frame(sdl, UPK_SDL3_PASS, &in, view);
        if (!status)
            status = begin_sdl3_pass(sdl, read, &in, view);
        if (!status)
            return &sdl->pass;
        upk_sdl3_lose(sdl, read, status);
    }
    return NULL;
}

upk_status upk_sdl3_crop(upk_sdl3 *sdl, const float matrix[16], float cropped[16])
{
    if (!sdl || !matrix || !cropped)
        return UPK_NULL_ARGUMENT;
    if (!sdl->drawing)
        return UPK_NO_PASS;
    upk_vec2 scale = sdl->narrowing.scale, shift = sdl->narrowing.shift;
    for (int i = 0; i < 16; i += 4) {
        float w = matrix[i + 3];
        cropped[i] = (float)(matrix[i] * scale.x + shift.x * w);
        cropped[i + 1] = (float)(matrix[i + 1] * scale.y + shift.y * w);
        cropped[i + 2] = matrix[i + 2];
        cropped[i + 3] = w;
    }
    sdl->cropped = true;
    return UPK_OK;
}

SDL_Rect upk_sdl3_move_scissor(const upk_sdl3_pass *pass, SDL_Rect scissor)
{
    if (!pass)
        return (SDL_Rect){0};
    SDL_Rect all = pass->scissor;
    upk_irect moved =
        upk_gpu_move_scissor((upk_vec2){scissor.x, scissor.y}, (upk_vec2){scissor.w, scissor.h},
                             pass->offset, (upk_irect){all.x, all.y, all.w, all.h});
    return (SDL_Rect){moved.x, moved.y, moved.width, moved.height};
}
