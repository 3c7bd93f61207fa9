/* The way of pixels from a texture to the host.
 *
 * That a frame has finished is only the application's word, so after its pixels each read gets a
 * stamp of its own. SDL cannot fill a buffer, so the stamp is uploaded and downloaded again. */
#include "sdl3/picker.h"

#include <string.h>

/* Direct3D 12's rules. Where they are broken, SDL copies the pixels into place only some time after
 * the fence has signalled. */
enum {
    SDL3_ROW_ALIGNMENT = 256,
    SDL3_PLANE_ALIGNMENT = 512
};

static uint64_t align_for_sdl3(uint64_t size, uint64_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static uint32_t sdl3_stamp_offset(const upk_read *read)
{
    return (uint32_t)read->slot * (uint32_t)sizeof(uint32_t);
}

upk_status upk_sdl3_make_stamps(upk_sdl3 *sdl)
{
    /* SDL puts textures straight after it, and Mesa 22's lavapipe needs them more aligned than it
     * says. */
    const uint32_t size =
        (uint32_t)align_for_sdl3(UPK_MAX_SLOTS * sizeof(uint32_t), SDL3_PLANE_ALIGNMENT);
    sdl->stamps_out = sdl->api.CreateGPUTransferBuffer(
        sdl->device, &(SDL_GPUTransferBufferCreateInfo){SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, size});
    /* A buffer must have some usage. */
    sdl->stamps = sdl->api.CreateGPUBuffer(
        sdl->device, &(SDL_GPUBufferCreateInfo){SDL_GPU_BUFFERUSAGE_VERTEX, size});
    return sdl->stamps_out && sdl->stamps ? UPK_OK : UPK_NO_TARGET;
}

static void release_sdl3_slot(const upk_sdl3 *sdl, upk_sdl3_slot *slot)
{
    if (slot->buffer)
        sdl->api.ReleaseGPUTransferBuffer(sdl->device, slot->buffer);
    slot->buffer = NULL;
    slot->size = 0;
}

void upk_sdl3_release_buffers(upk_sdl3 *sdl)
{
    for (int i = 0; i < UPK_MAX_SLOTS; i++)
        release_sdl3_slot(sdl, &sdl->slots[i]);
    if (sdl->stamps_out)
        sdl->api.ReleaseGPUTransferBuffer(sdl->device, sdl->stamps_out);
    if (sdl->stamps)
        sdl->api.ReleaseGPUBuffer(sdl->device, sdl->stamps);
}

void upk_sdl3_trim_buffers(upk_sdl3 *sdl)
{
    upk_gpu_count_frame(&sdl->demand);
    for (upk_sdl3_slot *slot = sdl->slots; slot < sdl->slots + UPK_MAX_SLOTS; slot++)
        if (!slot->in_flight && upk_gpu_is_buffer_oversized(&sdl->demand, slot->size))
            release_sdl3_slot(sdl, slot);
}

static upk_status write_sdl3_word(const upk_sdl3 *sdl, SDL_GPUTransferBuffer *buffer,
                                  uint32_t offset, uint32_t word)
{
    uint8_t *mapped = sdl->api.MapGPUTransferBuffer(sdl->device, buffer, false);
    if (!mapped)
        return UPK_MAP_FAILED;
    memcpy(mapped + offset, &word, sizeof word);
    sdl->api.UnmapGPUTransferBuffer(sdl->device, buffer);
    return UPK_OK;
}

static upk_status grow_sdl3_slot(const upk_sdl3 *sdl, upk_sdl3_slot *slot, uint64_t needed)
{
    uint64_t size = upk_gpu_buffer_size(needed);
    if (size > UINT32_MAX)
        return UPK_NO_TARGET;
    release_sdl3_slot(sdl, slot);
    SDL_GPUTransferBufferCreateInfo info = {SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, (uint32_t)size};
    slot->buffer = sdl->api.CreateGPUTransferBuffer(sdl->device, &info);
    if (!slot->buffer)
        return UPK_NO_TARGET;
    /* Its memory may hold another picker's stamp. */
    upk_status status = write_sdl3_word(sdl, slot->buffer, 0, 0);
    slot->size = status ? 0 : info.size;
    return status;
}

upk_status upk_sdl3_open_slot(upk_sdl3 *sdl, const upk_read *read, uint64_t frame,
                              const uint32_t strides[UPK_GPU_PLANES])
{
    upk_sdl3_slot *slot = &sdl->slots[read->slot];
    uint64_t end = SDL3_PLANE_ALIGNMENT;
    for (int i = 0; i < UPK_GPU_PLANES; i++) {
        uint64_t pitch =
            align_for_sdl3((uint64_t)read->rect.width * strides[i], SDL3_ROW_ALIGNMENT);
        slot->planes[i].offset = (uint32_t)end;
        slot->planes[i].stride = strides[i];
        slot->planes[i].pitch = (uint32_t)pitch;
        end += align_for_sdl3(pitch * (uint64_t)read->rect.height, SDL3_PLANE_ALIGNMENT);
    }
    upk_gpu_note_read(&sdl->demand, read);
    upk_gpu_note_buffer(&sdl->demand, end);
    slot->frame = frame;
    slot->stamp = sdl->last_stamp = upk_gpu_next_stamp(sdl->last_stamp);
    slot->patch = (upk_patch){.rect = read->rect, .bottom_up = upk_sdl3_is_bottom_up(read->view)};
    upk_status status = end <= slot->size ? UPK_OK : grow_sdl3_slot(sdl, slot, end);
    if (!status)
        status = write_sdl3_word(sdl, sdl->stamps_out, sdl3_stamp_offset(read), slot->stamp);
    slot->in_flight = !status;
    return status;
}

upk_status upk_sdl3_download(upk_sdl3 *sdl, SDL_GPUCommandBuffer *commands, const upk_read *read,
                             const SDL_GPUTextureRegion regions[UPK_GPU_PLANES])
{
    const upk_sdl3_functions *api = &sdl->api;
    const upk_sdl3_slot *slot = &sdl->slots[read->slot];
    SDL_GPUCopyPass *copy = api->BeginGPUCopyPass(commands);
    if (!copy)
        return UPK_NO_TARGET;
    for (int i = 0; i < UPK_GPU_PLANES && slot->planes[i].stride; i++) {
        SDL_GPUTextureTransferInfo to = {slot->buffer, slot->planes[i].offset,
                                         slot->planes[i].pitch / slot->planes[i].stride,
                                         regions[i].h};
        api->DownloadFromGPUTexture(copy, &regions[i], &to);
    }
    SDL_GPUBufferRegion stamp = {sdl->stamps, sdl3_stamp_offset(read), sizeof slot->stamp};
    api->UploadToGPUBuffer(copy, &(SDL_GPUTransferBufferLocation){sdl->stamps_out, stamp.offset},
                           &stamp, false);
    api->DownloadFromGPUBuffer(copy, &stamp, &(SDL_GPUTransferBufferLocation){slot->buffer});
    api->EndGPUCopyPass(copy);
    return UPK_OK;
}

void upk_sdl3_lose(upk_sdl3 *sdl, const upk_read *read, upk_status cause)
{
    sdl->slots[read->slot].in_flight = false;
    upk_queue_lose(sdl->queue, read, cause);
}

static upk_pixel_plane sdl3_plane(const upk_sdl3_slot *slot, const uint8_t *mapped, int plane,
                                  size_t offset)
{
    if (!slot->planes[plane].stride)
        return (upk_pixel_plane){0};
    return (upk_pixel_plane){mapped + slot->planes[plane].offset + offset,
                             slot->planes[plane].stride, slot->planes[plane].pitch};
}

upk_status upk_sdl3_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    (void)wait;
    upk_sdl3 *sdl = user;
    upk_sdl3_slot *slot = &sdl->slots[read->slot];
    if (slot->frame > sdl->finished)
        return UPK_NOT_YET;
    slot->in_flight = false;
    const uint8_t *mapped = sdl->api.MapGPUTransferBuffer(sdl->device, slot->buffer, false);
    if (!mapped)
        return UPK_MAP_FAILED;
    if (memcmp(mapped, &slot->stamp, sizeof slot->stamp) != 0) {
        upk_sdl3_unmap(sdl, read);
        return UPK_NOT_RUN;
    }

    *patch = slot->patch;
    patch->ids = sdl3_plane(slot, mapped, 0, 0);
    if (sdl->method == UPK_SDL3_PASS) {
        patch->depths = sdl3_plane(slot, mapped, 0, offsetof(upk_fragment, depth));
        patch->primitives = sdl3_plane(slot, mapped, 0, offsetof(upk_fragment, primitive));
        patch->slopes = sdl3_plane(slot, mapped, 1, 0);
    } else {
        patch->depths = sdl3_plane(slot, mapped, 1, 0);
        if (slot->primitive_offset)
            patch->primitives = sdl3_plane(slot, mapped, 0, slot->primitive_offset);
    }
    return UPK_OK;
}

void upk_sdl3_unmap(void *user, const upk_read *read)
{
    const upk_sdl3 *sdl = user;
    sdl->api.UnmapGPUTransferBuffer(sdl->device, sdl->slots[read->slot].buffer);
}
