/* What the files of the WebGPU back end share. */
#ifndef UPK_WEBGPU_PICKER_H
#define UPK_WEBGPU_PICKER_H

#include <underpick/webgpu.h>

#include "gpu/axes.h"
#include "gpu/layout.h"
#include "gpu/memory.h"
#include "webgpu/mailbox.h"

typedef struct upk_webgpu_api {
#define UPK_WEBGPU_MEMBER(name) WGPUProc##name name;
    UPK_WEBGPU_FUNCTIONS(UPK_WEBGPU_MEMBER)
#undef UPK_WEBGPU_MEMBER
} upk_webgpu_api;

enum {
    UPK_WEBGPU_DEPTH = UPK_GPU_PLANES,
    UPK_WEBGPU_ATTACHMENTS
};

/* A pass has all the attachments. A capture has the first, to draw depths to. */
typedef struct upk_webgpu_target {
    int width, height;
    WGPUTexture textures[UPK_WEBGPU_ATTACHMENTS];
    WGPUTextureView views[UPK_WEBGPU_ATTACHMENTS];
} upk_webgpu_target;

/* The buffer of one read: a stamp, and then the planes. */
typedef struct upk_webgpu_slot {
    WGPUBuffer buffer;
    uint64_t size;
    uint32_t stamp; /* that the buffer holds once the latest read has run */
    upk_gpu_layout layout;
} upk_webgpu_slot;

/* Objects are released and never destroyed, so that commands which hold them stay valid. */
struct upk_webgpu {
    upk_allocator allocator;
    upk_webgpu_api api;
    WGPUDevice device;
    WGPUQueue device_queue;
    WGPULimits limits;
    upk_webgpu_method method;
    WGPUTextureFormat depth_format;
    bool lost;

    upk_queue *queue;
    upk_webgpu_mailbox *mailbox;
    upk_gpu_demand demand;
    WGPUBuffer stamps;
    upk_webgpu_slot slots[UPK_MAX_SLOTS];
    upk_webgpu_target target;

    WGPURenderPipeline depth_pipeline; /* of a capture */
    WGPUBindGroupLayout depth_layout;

    upk_webgpu_pass pass;
    const upk_read *drawing; /* the read of the open pass, or NULL */
    WGPUCommandEncoder drawing_in;
};

static inline upk_gpu_axes upk_webgpu_axes(void)
{
    return (upk_gpu_axes){UPK_CLIP_D3D, .first_row_at_plus_y = true};
}

static inline bool upk_webgpu_has_stencil(WGPUTextureFormat format)
{
    return format == WGPUTextureFormat_Depth24PlusStencil8 ||
           format == WGPUTextureFormat_Depth32FloatStencil8;
}

static inline bool upk_webgpu_has_depth(WGPUTextureFormat format)
{
    return format == WGPUTextureFormat_Depth16Unorm || format == WGPUTextureFormat_Depth24Plus ||
           format == WGPUTextureFormat_Depth32Float || upk_webgpu_has_stencil(format);
}

/* picker.c */
upk_status upk_webgpu_check_frame(const upk_webgpu *webgpu, upk_webgpu_method method,
                                  WGPUCommandEncoder commands, const upk_view *view);

/* objects.c */
/* Notices a lost device, where error scopes are answered at once. */
bool upk_webgpu_is_alive(upk_webgpu *webgpu);
upk_status upk_webgpu_make_buffer(upk_webgpu *webgpu, WGPUBufferUsage usage, uint64_t size,
                                  WGPUBuffer *buffer);
upk_status upk_webgpu_make_depth_pipeline(upk_webgpu *webgpu);
/* Replaces a target that lacks any of these pixels. */
upk_status upk_webgpu_fit_target(upk_webgpu *webgpu, upk_irect pixels);
void upk_webgpu_drop_target(upk_webgpu *webgpu);
/* Begins a render pass that clears the target, with a scissor around those pixels. */
WGPURenderPassEncoder upk_webgpu_begin_target(const upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                              const upk_view *view, upk_irect pixels);

/* readback.c */
upk_status upk_webgpu_make_stamps(upk_webgpu *webgpu);
/* Gives the read's slot room for its planes. */
upk_status upk_webgpu_open_slot(upk_webgpu *webgpu, const upk_read *read,
                                const upk_gpu_format *format);
void upk_webgpu_copy(const upk_webgpu *webgpu, WGPUCommandEncoder commands, const upk_read *read,
                     int plane, WGPUTexture texture, upk_ivec2 corner);
/* Follows the read's copies. */
void upk_webgpu_close_slot(upk_webgpu *webgpu, WGPUCommandEncoder commands, const upk_read *read);
void upk_webgpu_drop_buffer(upk_webgpu *webgpu, int index);
/* Counts a frame, and gives back what has become too large. */
void upk_webgpu_trim(upk_webgpu *webgpu);
upk_status upk_webgpu_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch);
void upk_webgpu_unmap(void *user, const upk_read *read);

#endif
