/* Copies pixels from a texture to the host. The library has only the application's word that a
 * frame has finished, so each read gets a stamp of its own after its pixels. SDL cannot fill a
 * buffer with a value, so the stamp is uploaded and downloaded again. */
#include "sdl3/picker.h"

#include <string.h>

/* Direct3D 12's alignment rules. If they are broken, SDL copies the pixels into place only some
 * time after the fence has signalled. */
enum {
    SDL3_ROW_ALIGNMENT = 256,
    SDL3_PLANE_ALIGNMENT = 512
};

static uint32_t sdl3_stamp_offset(const upk_read *read)
{
    return (uint32_t)read->slot * (uint32_t)sizeof(uint32_t);
}

upk_status upk_sdl3_make_stamps(upk_sdl3 *sdl)
{
    /* The size is rounded up because SDL allocates textures straight after this buffer, and Mesa
     * 22's lavapipe needs more alignment for them than it reports. */
    const uint32_t size =
        (uint32_t)upk_gpu_round_up(UPK_MAX_SLOTS * sizeof(uint32_t), SDL3_PLANE_ALIGNMENT);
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
    for (upk_sdl3_slot *slot = sdl->slots; slot < sdl->slots + sdl->demand.slots; slot++)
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
    /* The new buffer's memory may still hold another picker's stamp. */
    upk_status status = write_sdl3_word(sdl, slot->buffer, 0, 0);
    slot->size = status ? 0 : info.size;
    return status;
}

upk_status upk_sdl3_open_slot(upk_sdl3 *sdl, const upk_read *read, uint64_t frame,
                              const upk_gpu_format *format)
{
    upk_sdl3_slot *slot = &sdl->slots[read->slot];
    slot->layout = upk_gpu_lay_out(read, upk_sdl3_is_bottom_up(read->view), format,
                                   SDL3_ROW_ALIGNMENT, SDL3_PLANE_ALIGNMENT);
    uint64_t end = slot->layout.size;
    upk_gpu_note_read(&sdl->demand, read);
    upk_gpu_note_buffer(&sdl->demand, end);
    slot->frame = frame;
    slot->stamp = sdl->last_stamp = upk_gpu_next_stamp(sdl->last_stamp);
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
    const upk_gpu_layout *layout = &slot->layout;
    for (int i = 0; i < UPK_GPU_PLANES && layout->pitches[i]; i++) {
        SDL_GPUTextureTransferInfo to = {slot->buffer, (uint32_t)layout->offsets[i],
                                         layout->pitches[i] / layout->format.strides[i],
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
    *patch = upk_gpu_mapped_patch(&slot->layout, mapped);
    return UPK_OK;
}

void upk_sdl3_unmap(void *user, const upk_read *read)
{
    const upk_sdl3 *sdl = user;
    sdl->api.UnmapGPUTransferBuffer(sdl->device, sdl->slots[read->slot].buffer);
}
