/* The WebGPU back end, on the standard webgpu.h. It links to no WebGPU library.
 *
 * A picker records into the application's command encoders, and never submits, waits or processes
 * events. So upk_queue_wait is no more than a poll here. Answers arrive through callbacks in
 * wgpuInstanceProcessEvents, and with wgpu-native also in wgpuQueueSubmit: no other thread may be
 * in those while a picker is in use. */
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

/* Where the ids come from. A program that wants both makes two pickers. Neither can see through. */
typedef enum upk_webgpu_method {
    /* The application draws again, only what is near the query, into a target of the query's size,
     * with underpick.wgsl in its fragment shader. */
    UPK_WEBGPU_PASS = 0,
    /* The application already writes ids to an integer texture, and the picker copies just the
     * pixels asked for. It cannot filter. */
    UPK_WEBGPU_CAPTURE
} upk_webgpu_method;

typedef struct upk_webgpu_desc {
    /* Finds a function by a name such as "wgpuBufferUnmap". Required; upk_webgpu_linked will do. */
    WGPUProc (*get_proc_address)(const char *name);
    WGPUDevice device; /* required; it must outlive the picker */
    upk_webgpu_method method;
    /* Of a pass's depth attachment; default Depth32Float. Any stencil in it is cleared to 0. */
    WGPUTextureFormat depth_format;
    /* The drawing in each pass leaves out what its query's `layers` and `ignore` exclude. Without
     * this promise, such a query is refused as UPK_NO_FILTERS. */
    bool filters;
    /* The drawing in each pass gives every thing the id that upk_query_role returns, and skips it
     * if that is UPK_NONE. This implies `filters`. Without it, a query with `ignored`,
     * `blocker_layers` or `only` is refused as UPK_NO_ROLES. */
    bool roles;
    /* The drawing in each pass uses the matrices of its `view`. Without this promise, and always by
     * a capture, UPK_SHAPE_RAY is refused as UPK_UNSUPPORTED. Beams are refused either way. */
    bool rays;
    upk_queue_desc queue;
} upk_webgpu_desc;

/* One small pass. Its viewport and scissor are set: set a pipeline and draw with the matrices of
 * `view`. */
typedef struct upk_webgpu_pass {
    WGPURenderPassEncoder encoder; /* the picker ends and releases it */
    upk_frustum frustum;           /* skip what is outside it */
    const upk_query *query;        /* to apply, as `filters` or `roles` has promised */
    upk_irect rect;                /* the pixels of the framebuffer that are read */
    upk_irect viewport, scissor;   /* for a renderer that sets them at each draw */
    /* Where the target's pixel (0, 0) is in the application's textures. Add it to position.xy. */
    upk_ivec2 offset;
    /* What to draw with: a copy of the frame's view. For a ray its camera looks along the ray
     * instead, with the same conventions and `origin`; leave out what belongs to the screen, such
     * as scissors. */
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

/* At any time, even with work recorded, in flight or being mapped. Open tickets go with it. */
UPK_API void upk_webgpu_destroy(upk_webgpu *webgpu);

/* Where queries go in and answers come out. The picker owns it. */
UPK_API upk_queue *upk_webgpu_queue(upk_webgpu *webgpu);

/* The text of underpick.wgsl, in static storage, to put before a pass's shader. */
UPK_API const char *upk_webgpu_wgsl(void);

/* A pass's pipeline has this many colour targets, of RGBA32Uint; one sample; `depth_format`; and
 * the depth and stencil state that it has in the frame. Depth starts at 1, or at 0 for
 * `reversed_z`. */
#define UPK_WEBGPU_COLOR_TARGETS 2

/* UPK_WEBGPU_PASS: ends the pass before, if any, and begins the next; NULL when there is no more
 * this frame. Call it until then once a frame, for each viewport, with no pass of your own open:
 *
 *     for (const upk_webgpu_pass *pass; (pass = upk_webgpu_next_pass(webgpu, commands, &view));)
 *         draw_ids(pass);
 *
 * What goes wrong here ends the ticket, with the cause. */
UPK_API const upk_webgpu_pass *upk_webgpu_next_pass(upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                                    const upk_view *view);

/* A scissor of the application's textures, as the pass needs it: moved by its offset, and cut to
 * it, since WebGPU allows none outside. It may be empty, as it is if `pass` is NULL. */
UPK_API upk_irect upk_webgpu_move_scissor(const upk_webgpu_pass *pass, upk_irect scissor);

/* UPK_WEBGPU_CAPTURE: records copies of the pixels of all waiting queries, or nothing if none is
 * waiting. Call it once a frame for each viewport, after the pass that draws the ids has ended. A
 * failure also ends those tickets, with the same cause. */
UPK_API upk_status upk_webgpu_capture(upk_webgpu *webgpu, WGPUCommandEncoder commands,
                                      const upk_view *view, const upk_webgpu_source *source);

/* Says that every encoder that the picker has recorded into was submitted, or never will be, and
 * starts to map their buffers. Work that did not run ends its tickets as UPK_NOT_RUN, and so does
 * work that waits UPK_MAX_RING frames for this call. */
UPK_API void upk_webgpu_submitted(upk_webgpu *webgpu);

/* For the device's lost callback: open tickets end as UPK_OUTCOME_LOST, and so do all later ones. A
 * new device needs a new picker. */
UPK_API void upk_webgpu_device_lost(upk_webgpu *webgpu);

/* clang-format off */
/* What a picker calls. The list is no part of the API, and may grow. */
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
