/* The WebGPU back end, on the standard webgpu.h. It links to no WebGPU library.
 *
 * A upk_webgpu, or *picker*, records into the application's command encoders, and never submits,
 * waits or processes events, so upk_queue_wait only polls here. Answers arrive through callbacks
 * that run in wgpuInstanceProcessEvents, and with wgpu-native also in wgpuQueueSubmit. No other
 * thread may be in those functions while a picker is in use. */
#ifndef UPK_WEBGPU_H
#define UPK_WEBGPU_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#include <string.h>

#if defined(__has_include)
#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif
#else
#include <webgpu/webgpu.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Where the ids come from. A program that wants both makes two pickers. Neither supports
 * `through`. */
typedef enum upk_webgpu_method {
    /* A *small pass*: the application draws the objects near the query again, into a target of the
     * query's size, with underpick.wgsl in its fragment shader. */
    UPK_WEBGPU_PASS = 0,
    /* The application already writes ids to an integer texture, and the picker copies just the
     * pixels that a query needs. No layers or roles. */
    UPK_WEBGPU_CAPTURE
} upk_webgpu_method;

typedef struct upk_webgpu_desc {
    /* Finds a function by a name such as "wgpuBufferUnmap". Required; upk_webgpu_linked will do. */
    WGPUProc (*get_proc_address)(const char *name);
    WGPUDevice device; /* required; it must outlive the picker */
    upk_webgpu_method method;
    /* The format of a pass's depth attachment; default Depth32Float. If it has a stencil, that is
     * cleared to 0. */
    WGPUTextureFormat depth_format;
    /* Set this if the drawing in each pass gives every object the id that upk_query_role returns,
     * and skips it if that is UPK_NONE. Otherwise queries that use `layers` or `ignore` are refused
     * with UPK_NO_FILTERS, and those with `ignored`, `blocker_layers` or `only` with UPK_NO_ROLES.
     */
    bool roles;
    /* Set this if the drawing in each pass uses the matrices of the pass's `view`. Otherwise, and
     * always for a capture, UPK_SHAPE_RAY is refused with UPK_UNSUPPORTED. Rays with a radius are
     * always refused. */
    bool rays;
    upk_queue_desc queue;
} upk_webgpu_desc;

/* One small pass, for the application to draw into. Its viewport and scissor are set. Set a
 * pipeline, and draw with the matrices of `view`. */
typedef struct upk_webgpu_pass {
    WGPURenderPassEncoder encoder; /* the picker ends and releases it */
    upk_frustum frustum;           /* cull with it */
    const upk_query *query;        /* for the drawing to apply, with `roles` */
    upk_irect rect;                /* the pixels of the framebuffer that are read */
    upk_irect viewport, scissor;   /* for a renderer that sets them at each draw */
    /* Where the target's pixel (0, 0) is in the application's textures. Add it to position.xy. */
    upk_ivec2 offset;
    /* The view to draw with, which is a copy of the frame's. For a ray query its camera looks along
     * the ray instead, with the same conventions and `origin`. Then leave out anything that is tied
     * to the screen, such as scissors. */
    const upk_view *view;
} upk_webgpu_pass;

/* Two 2D textures of the view's size, with one sample. Their first level and layer are read. */
typedef struct upk_webgpu_source {
    WGPUTexture ids;    /* R32Uint, RG32Uint or RGBA32Uint, with WGPUTextureUsage_CopySrc */
    WGPUTexture depths; /* optional, for positions and normals; with _TextureBinding */
    upk_encoding encoding;
    uint32_t background[2]; /* what `ids` is cleared to */
    bool primitives;        /* the channel after the id holds the primitive's number */
} upk_webgpu_source;

typedef struct upk_webgpu upk_webgpu;

/* UPK_BAD_ENUM if `depth_format` has no depth, and UPK_UNSUPPORTED if the device lacks it. */
UPK_API upk_status upk_webgpu_create(const upk_webgpu_desc *desc, upk_webgpu **webgpu);

/* It is safe to call at any time, even with work recorded, in flight or being mapped. Open tickets
 * are discarded. */
UPK_API void upk_webgpu_destroy(upk_webgpu *webgpu);

/* The queue for this picker's queries and answers. The picker owns it. */
UPK_API upk_queue *upk_webgpu_queue(upk_webgpu *webgpu);

/* The text of underpick.wgsl, in static storage, to put before a pass's shader. */
UPK_API const char *upk_webgpu_wgsl(void);

/* A pipeline for passes needs this many RGBA32Uint colour targets, one sample, the descriptor's
 * `depth_format`, and the same depth and stencil state as in the frame. Depth is cleared to 1, or
 * to 0 with `reversed_z`. */
#define UPK_WEBGPU_COLOR_TARGETS 2

/* For UPK_WEBGPU_PASS: ends the previous pass, if any, and begins the next. Returns NULL when there
 * are no more in this frame. The picker owns the struct. Run this loop once a frame for each
 * viewport, with no pass of your own open:
 *
 *     for (const upk_webgpu_pass *pass; (pass = upk_webgpu_next_pass(webgpu, commands, &view));)
 *         draw_ids(pass);
 *
 * An error here ends the query's ticket, with the error as its cause. */
UPK_API const upk_webgpu_pass *upk_webgpu_next_pass(upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                                    const upk_view *view);

/* Converts a scissor in the pixels of the application's textures to one for the pass. It is shifted
 * by the pass's offset and clipped to the pass, since WebGPU allows no scissor outside. The result
 * may be empty, and always is if `pass` is NULL. */
UPK_API upk_irect upk_webgpu_move_scissor(const upk_webgpu_pass *pass, upk_irect scissor);

/* UPK_WEBGPU_CAPTURE: records copies of the pixels of all waiting queries, or nothing if none is
 * waiting. Call it once a frame for each viewport, after the pass that draws the ids has ended. A
 * failure also ends those tickets, with the same cause. */
UPK_API upk_status upk_webgpu_capture(upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                      const upk_view *view, const upk_webgpu_source *source);

/* Call this once every encoder that the picker has recorded into has been submitted or discarded.
 * It starts to map their readback buffers. Tickets whose work did not run end with UPK_NOT_RUN, and
 * so do those that wait UPK_MAX_RING frames for this call. */
UPK_API void upk_webgpu_submitted(upk_webgpu *webgpu);

/* For the device's lost callback: open tickets end as UPK_OUTCOME_LOST, and so do all later ones. A
 * new device needs a new picker. */
UPK_API void upk_webgpu_device_lost(upk_webgpu *webgpu);

/* clang-format off */
/* The WebGPU functions that a picker calls. The list is not part of the API, and may grow. */
#define UPK_WEBGPU_FUNCTIONS(F) \
    F(BindGroupLayoutRelease) F(BindGroupRelease) F(BufferGetConstMappedRange) F(BufferMapAsync) \
    F(BufferRelease) F(BufferUnmap) F(CommandEncoderBeginRenderPass) \
    F(CommandEncoderCopyBufferToBuffer) F(CommandEncoderCopyTextureToBuffer) \
    F(DeviceCreateBindGroup) F(DeviceCreateBuffer) F(DeviceCreateRenderPipeline) \
    F(DeviceCreateShaderModule) F(DeviceCreateTexture) F(DeviceGetLimits) F(DeviceGetQueue) \
    F(DeviceHasFeature) F(DevicePopErrorScope) F(DevicePushErrorScope) F(QueueRelease) \
    F(QueueWriteBuffer) F(RenderPassEncoderDraw) F(RenderPassEncoderEnd) \
    F(RenderPassEncoderRelease) F(RenderPassEncoderSetBindGroup) F(RenderPassEncoderSetPipeline) \
    F(RenderPassEncoderSetScissorRect) F(RenderPassEncoderSetViewport) \
    F(RenderPipelineGetBindGroupLayout) F(RenderPipelineRelease) F(ShaderModuleRelease) \
    F(TextureCreateView) F(TextureGetDimension) F(TextureGetFormat) F(TextureGetHeight) \
    F(TextureGetSampleCount) F(TextureGetUsage) F(TextureGetWidth) F(TextureRelease) \
    F(TextureViewRelease)
/* clang-format on */

#ifndef WGPU_SKIP_DECLARATIONS
/* A `get_proc_address` for a program that links to its WebGPU library, since not all of them
 * implement wgpuGetProcAddress. */
static inline WGPUProc upk_webgpu_linked(const char *name)
{
#define UPK_WEBGPU_ENTRY(function) {"wgpu" #function, (WGPUProc)wgpu##function},
    const struct {
        const char *name;
        WGPUProc function;
    } entries[] = {UPK_WEBGPU_FUNCTIONS(UPK_WEBGPU_ENTRY)};
#undef UPK_WEBGPU_ENTRY
    for (size_t i = 0; name && i < sizeof entries / sizeof *entries; i++)
        if (!strcmp(name, entries[i].name))
            return entries[i].function;
    return NULL;
}
#endif

#ifdef __cplusplus
}
#endif

#endif
