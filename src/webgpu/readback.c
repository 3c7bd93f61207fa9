/* Copies pixels from a texture to the host.
 *
 * A map succeeds even if the commands before it were dropped as invalid, so the GPU writes a stamp
 * after a read's copies. WebGPU has no command that writes a given value, so the stamp is copied
 * from a buffer that holds 1 and 2, and a slot alternates between them. A slot that has failed gets
 * a new, zeroed buffer. */
#include "webgpu/picker.h"

#include "base/maths.h"

enum {
    ROW_ALIGNMENT = 256
};

upk_status upk_webgpu_make_stamps(upk_webgpu *webgpu)
{
    static const uint32_t stamps[] = {1, 2};
    upk_status status = upk_webgpu_make_buffer(
        webgpu, WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, sizeof stamps, &webgpu->stamps);
    if (status)
        return status;
    webgpu->device_queue = webgpu->api.DeviceGetQueue(webgpu->device);
    webgpu->api.QueueWriteBuffer(webgpu->device_queue, webgpu->stamps, 0, stamps, sizeof stamps);
    return UPK_OK;
}

void upk_webgpu_drop_buffer(upk_webgpu *webgpu, int index)
{
    upk_webgpu_slot *slot = &webgpu->slots[index];
    if (slot->buffer)
        webgpu->api.BufferRelease(slot->buffer);
    slot->buffer = NULL;
    slot->size = 0;
}

upk_status upk_webgpu_open_slot(upk_webgpu *webgpu, const upk_read *read,
                                const upk_gpu_format *format)
{
    upk_webgpu_slot *slot = &webgpu->slots[read->slot];
    bool bottom_up = upk_gpu_is_bottom_up(read->view, upk_webgpu_axes());
    slot->layout = upk_gpu_lay_out(read, bottom_up, format, ROW_ALIGNMENT, ROW_ALIGNMENT);
    uint64_t most = UPK_MIN(webgpu->limits.maxBufferSize, (uint64_t)SIZE_MAX) / 4 * 4;
    if (slot->layout.size > most)
        return UPK_NO_TARGET;
    upk_gpu_note_read(&webgpu->demand, read);
    upk_gpu_note_buffer(&webgpu->demand, slot->layout.size);
    if (slot->layout.size <= slot->size)
        return UPK_OK;

    upk_webgpu_drop_buffer(webgpu, read->slot);
    uint64_t size = UPK_MIN(upk_gpu_buffer_size(slot->layout.size), most);
    upk_status status = upk_webgpu_make_buffer(
        webgpu, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, size, &slot->buffer);
    slot->size = status ? 0 : size;
    return status;
}

void upk_webgpu_copy(const upk_webgpu *webgpu, WGPUCommandEncoder commands, const upk_read *read,
                     int plane, WGPUTexture texture, upk_ivec2 corner)
{
    const upk_webgpu_slot *slot = &webgpu->slots[read->slot];
    WGPUTexelCopyTextureInfo from = {.texture = texture,
                                     .origin = {(uint32_t)corner.x, (uint32_t)corner.y},
                                     .aspect = WGPUTextureAspect_All};
    WGPUExtent3D size = {(uint32_t)read->rect.width, (uint32_t)read->rect.height, 1};
    WGPUTexelCopyBufferInfo to = {.layout = {.offset = slot->layout.offsets[plane],
                                             .bytesPerRow = slot->layout.pitches[plane],
                                             .rowsPerImage = size.height},
                                  .buffer = slot->buffer};
    webgpu->api.CommandEncoderCopyTextureToBuffer(commands, &from, &to, &size);
}

void upk_webgpu_close_slot(upk_webgpu *webgpu, WGPUCommandEncoder commands, const upk_read *read)
{
    upk_webgpu_slot *slot = &webgpu->slots[read->slot];
    slot->stamp = slot->stamp % 2 + 1;
    webgpu->api.CommandEncoderCopyBufferToBuffer(commands, webgpu->stamps,
                                                 (slot->stamp - 1) * sizeof slot->stamp,
                                                 slot->buffer, 0, sizeof slot->stamp);
    webgpu->mailbox->stages[read->slot] = UPK_WEBGPU_RECORDED;
}

void upk_webgpu_submitted(upk_webgpu *webgpu)
{
    for (int i = 0; webgpu && !webgpu->lost && i < UPK_MAX_SLOTS; i++)
        if (webgpu->mailbox->stages[i] == UPK_WEBGPU_RECORDED)
            webgpu->api.BufferMapAsync(webgpu->slots[i].buffer, WGPUMapMode_Read, 0,
                                       (size_t)webgpu->slots[i].layout.size,
                                       upk_webgpu_expect_map(webgpu->mailbox, i));
}

void upk_webgpu_trim(upk_webgpu *webgpu)
{
    upk_gpu_count_frame(&webgpu->demand);
    for (int i = 0; i < webgpu->demand.slots; i++)
        if (webgpu->mailbox->stages[i] == UPK_WEBGPU_FREE &&
            upk_gpu_is_buffer_oversized(&webgpu->demand, webgpu->slots[i].size))
            upk_webgpu_drop_buffer(webgpu, i);
    if (upk_gpu_is_target_oversized(&webgpu->demand, webgpu->target.width, webgpu->target.height))
        upk_webgpu_drop_target(webgpu);
}

upk_status upk_webgpu_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    (void)wait;
    upk_webgpu *webgpu = user;
    const upk_webgpu_slot *slot = &webgpu->slots[read->slot];
    upk_webgpu_stage stage = webgpu->mailbox->stages[read->slot];
    if (webgpu->lost)
        return UPK_CONTEXT_LOST;
    /* A slot's stage is still FREE while its pass is open. */
    if (stage == UPK_WEBGPU_FREE || stage == UPK_WEBGPU_MAPPING ||
        (stage == UPK_WEBGPU_RECORDED && read->age < UPK_MAX_RING))
        return UPK_NOT_YET;
    /* wgpu-native maps the buffer of a destroyed device, and then aborts if it is read. */
    if (!upk_webgpu_is_alive(webgpu))
        return UPK_CONTEXT_LOST;

    const uint8_t *mapped = NULL;
    if (stage == UPK_WEBGPU_MAPPED)
        mapped = webgpu->api.BufferGetConstMappedRange(slot->buffer, 0, (size_t)slot->layout.size);
    if (mapped && !memcmp(mapped, &slot->stamp, sizeof slot->stamp)) {
        *patch = upk_gpu_mapped_patch(&slot->layout, mapped);
        return UPK_OK;
    }

    /* The buffer or the target may be an invalid object, so both are made again. */
    upk_webgpu_drop_buffer(webgpu, read->slot);
    if (!webgpu->drawing)
        upk_webgpu_drop_target(webgpu);
    webgpu->mailbox->stages[read->slot] = UPK_WEBGPU_FREE;
    return mapped || stage == UPK_WEBGPU_RECORDED ? UPK_NOT_RUN : UPK_MAP_FAILED;
}

void upk_webgpu_unmap(void *user, const upk_read *read)
{
    upk_webgpu *webgpu = user;
    webgpu->api.BufferUnmap(webgpu->slots[read->slot].buffer);
    webgpu->mailbox->stages[read->slot] = UPK_WEBGPU_FREE;
}
