#include "gpu/layout.h"

static uint32_t encoded_id_size(upk_encoding encoding)
{
    return encoding == UPK_ENCODING_32 ? 4 : 8;
}

upk_gpu_format upk_gpu_pass_format(const upk_read *read)
{
    bool slopes = upk_gpu_reads_slopes(read) && !read->query->through;
    return (upk_gpu_format){.strides = {UPK_GPU_TEXEL_SIZE, slopes ? UPK_GPU_TEXEL_SIZE : 0}};
}

upk_status upk_gpu_check_format(const upk_gpu_format *format)
{
    if ((unsigned)format->encoding > UPK_ENCODING_PAIR)
        return UPK_BAD_ENUM;
    size_t needed = encoded_id_size(format->encoding) + format->primitives * sizeof(uint32_t);
    return format->strides[0] < needed ? UPK_SOURCE_FORMAT : UPK_OK;
}

upk_gpu_layout upk_gpu_lay_out(const upk_read *read, bool bottom_up, const upk_gpu_format *format,
                               uint32_t row_unit, uint32_t plane_unit)
{
    upk_gpu_layout layout = {
        .format = *format, .rect = read->rect, .bottom_up = bottom_up, .size = plane_unit};
    for (int i = 0; i < UPK_GPU_PLANES; i++) {
        uint64_t pitch =
            upk_gpu_round_up((uint64_t)read->rect.width * format->strides[i], row_unit);
        layout.offsets[i] = layout.size;
        layout.pitches[i] = (uint32_t)pitch;
        layout.size += upk_gpu_round_up(pitch * (uint64_t)read->rect.height, plane_unit);
    }
    return layout;
}

upk_patch upk_gpu_mapped_patch(const upk_gpu_layout *layout, const uint8_t *mapped)
{
    const upk_gpu_format *format = &layout->format;
    const uint8_t *first = mapped + layout->offsets[0];
    const uint8_t *second = format->strides[1] ? mapped + layout->offsets[1] : NULL;
    upk_patch patch = {.rect = layout->rect,
                       .bottom_up = layout->bottom_up,
                       .multisampled = format->multisampled,
                       .encoding = format->encoding,
                       .background = {format->background[0], format->background[1]},
                       .depth_format = format->depth_format};
    if (!format->captured) {
        upk_gpu_set_planes(&patch, first, second, layout->pitches[0]);
        return patch;
    }
    patch.ids = (upk_pixel_plane){first, format->strides[0], layout->pitches[0]};
    patch.depths = (upk_pixel_plane){second, format->strides[1], layout->pitches[1]};
    if (format->primitives)
        patch.primitives = (upk_pixel_plane){first + encoded_id_size(format->encoding),
                                             format->strides[0], layout->pitches[0]};
    return patch;
}
