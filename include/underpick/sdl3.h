/* The back end for SDL3's GPU API. It does not link to SDL.
 *
 * A upk_sdl3, or *picker*, records into the application's command buffers, and never submits or
 * waits. Instead the application numbers its frames and reports which have finished, so
 * upk_queue_wait only polls here. Submit a picker's frames in order. */
#ifndef UPK_SDL3_H
#define UPK_SDL3_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#include <SDL3/SDL_gpu.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The SDL functions that a picker calls. Fill it in with UPK_SDL3_FUNCTIONS, since later versions
 * may add more. */
typedef struct upk_sdl3_functions {
    const char *(SDLCALL *GetGPUDeviceDriver)(SDL_GPUDevice *);
    bool(SDLCALL *GPUTextureSupportsFormat)(SDL_GPUDevice *, SDL_GPUTextureFormat,
                                            SDL_GPUTextureType, SDL_GPUTextureUsageFlags);
    SDL_GPUTexture *(SDLCALL *CreateGPUTexture)(SDL_GPUDevice *, const SDL_GPUTextureCreateInfo *);
    void(SDLCALL *ReleaseGPUTexture)(SDL_GPUDevice *, SDL_GPUTexture *);
    SDL_GPUBuffer *(SDLCALL *CreateGPUBuffer)(SDL_GPUDevice *, const SDL_GPUBufferCreateInfo *);
    void(SDLCALL *ReleaseGPUBuffer)(SDL_GPUDevice *, SDL_GPUBuffer *);
    SDL_GPUTransferBuffer *(SDLCALL *CreateGPUTransferBuffer)(
        SDL_GPUDevice *, const SDL_GPUTransferBufferCreateInfo *);
    void(SDLCALL *ReleaseGPUTransferBuffer)(SDL_GPUDevice *, SDL_GPUTransferBuffer *);
    void *(SDLCALL *MapGPUTransferBuffer)(SDL_GPUDevice *, SDL_GPUTransferBuffer *, bool);
    void(SDLCALL *UnmapGPUTransferBuffer)(SDL_GPUDevice *, SDL_GPUTransferBuffer *);
    SDL_GPURenderPass *(SDLCALL *BeginGPURenderPass)(SDL_GPUCommandBuffer *,
                                                     const SDL_GPUColorTargetInfo *, Uint32,
                                                     const SDL_GPUDepthStencilTargetInfo *);
    void(SDLCALL *SetGPUViewport)(SDL_GPURenderPass *, const SDL_GPUViewport *);
    void(SDLCALL *SetGPUScissor)(SDL_GPURenderPass *, const SDL_Rect *);
    void(SDLCALL *EndGPURenderPass)(SDL_GPURenderPass *);
    SDL_GPUCopyPass *(SDLCALL *BeginGPUCopyPass)(SDL_GPUCommandBuffer *);
    void(SDLCALL *UploadToGPUBuffer)(SDL_GPUCopyPass *, const SDL_GPUTransferBufferLocation *,
                                     const SDL_GPUBufferRegion *, bool);
    void(SDLCALL *DownloadFromGPUBuffer)(SDL_GPUCopyPass *, const SDL_GPUBufferRegion *,
                                         const SDL_GPUTransferBufferLocation *);
    void(SDLCALL *DownloadFromGPUTexture)(SDL_GPUCopyPass *, const SDL_GPUTextureRegion *,
                                          const SDL_GPUTextureTransferInfo *);
    void(SDLCALL *EndGPUCopyPass)(SDL_GPUCopyPass *);
} upk_sdl3_functions;

/* An initialiser for upk_sdl3_functions, from the SDL that the program is linked to. */
#define UPK_SDL3_FUNCTIONS                                                                         \
    {                                                                                              \
        SDL_GetGPUDeviceDriver, SDL_GPUTextureSupportsFormat, SDL_CreateGPUTexture,                \
            SDL_ReleaseGPUTexture, SDL_CreateGPUBuffer, SDL_ReleaseGPUBuffer,                      \
            SDL_CreateGPUTransferBuffer, SDL_ReleaseGPUTransferBuffer, SDL_MapGPUTransferBuffer,   \
            SDL_UnmapGPUTransferBuffer, SDL_BeginGPURenderPass, SDL_SetGPUViewport,                \
            SDL_SetGPUScissor, SDL_EndGPURenderPass, SDL_BeginGPUCopyPass, SDL_UploadToGPUBuffer,  \
            SDL_DownloadFromGPUBuffer, SDL_DownloadFromGPUTexture, SDL_EndGPUCopyPass              \
    }

/* Where the ids come from. A program that wants both makes two pickers. Neither supports
 * `through`. */
typedef enum upk_sdl3_method {
    /* A *small pass*: the application draws the objects near the query again, into a target of the
     * query's size, with underpick.hlsl or underpick.glsl in its fragment shader. */
    UPK_SDL3_PASS = 0,
    /* The application already writes ids to an integer texture, and the picker downloads just the
     * pixels that a query needs. No layers or roles. */
    UPK_SDL3_CAPTURE
} upk_sdl3_method;

typedef struct upk_sdl3_desc {
    upk_sdl3_functions functions; /* required: UPK_SDL3_FUNCTIONS */
    SDL_GPUDevice *device;        /* required; it must outlive the picker */
    upk_sdl3_method method;
    upk_queue_desc queue;
    bool stencil; /* passes have eight bits of stencil, cleared to 0 */
    /* Set this if the drawing in each pass gives every object the id that upk_query_role returns,
     * and skips it if that is UPK_NONE. Otherwise queries that use `layers` or `ignore` are refused
     * with UPK_NO_FILTERS, and those with `ignored`, `blocker_layers` or `only` with UPK_NO_ROLES.
     */
    bool roles;
    /* Set this if the drawing in each pass uses the matrices of the pass's `view`. Otherwise, and
     * always for a capture, UPK_SHAPE_RAY is refused with UPK_UNSUPPORTED. Rays with a radius are
     * always refused. */
    bool rays;
} upk_sdl3_desc;

/* The frame that is being recorded. */
typedef struct upk_sdl3_frame {
    SDL_GPUCommandBuffer *commands; /* outside any pass */
    uint64_t number;                /* from 1, and increasing */
} upk_sdl3_frame;

/* One small pass, for the application to draw into. Its viewport and scissor are set. Bind a
 * pipeline, and draw with the matrices of `view`, after passing them through upk_sdl3_crop. */
typedef struct upk_sdl3_pass {
    SDL_GPURenderPass *render_pass; /* the picker ends it */
    upk_frustum frustum;            /* cull with it; for wide lines and points, widen `rect` */
    const upk_query *query;         /* for the drawing to apply, with `roles` */
    upk_irect rect;                 /* the pixels of the framebuffer that are read */
    SDL_GPUViewport viewport;       /* these two are for renderers that set them for each draw */
    SDL_Rect scissor;
    /* Where the target's pixel (0, 0) is in the application's textures. Add it to SV_Position.xy.
     */
    upk_ivec2 offset;
    /* The view to draw with, which is a copy of the frame's. For a ray query its camera looks along
     * the ray instead, with the same conventions and `origin`. Then leave out anything that is tied
     * to the screen, such as scissors. */
    const upk_view *view;
} upk_sdl3_pass;

/* One of the application's textures. SDL has no way to query a texture's properties, so also give
 * the struct that it was created from. */
typedef struct upk_sdl3_texture {
    SDL_GPUTexture *texture;
    SDL_GPUTextureCreateInfo info; /* not 3D, and with one sample */
    uint32_t level, layer;         /* the level must be of the view's size */
} upk_sdl3_texture;

typedef struct upk_sdl3_source {
    upk_sdl3_texture ids; /* R32_UINT, R32G32_UINT or R32G32B32A32_UINT */
    /* Optional, for positions and normals: R32_FLOAT that holds SV_Position.z; or, under SDL's
     * Vulkan driver, D16_UNORM, D24_UNORM or D32_FLOAT. */
    upk_sdl3_texture depths;
    upk_encoding encoding;
    uint32_t background[2]; /* what `ids` is cleared to */
    bool primitives;        /* the channel after the id holds SV_PrimitiveID */
    bool multisampled;      /* they hold one sample of an MSAA frame, so positions are estimates */
} upk_sdl3_source;

typedef struct upk_sdl3 upk_sdl3;

UPK_API upk_status upk_sdl3_create(const upk_sdl3_desc *desc, upk_sdl3 **sdl);

/* It is safe to call while the picker's frames are in flight or not yet submitted: SDL keeps their
 * resources alive. */
UPK_API void upk_sdl3_destroy(upk_sdl3 *sdl);

/* The queue for this picker's queries and answers. The picker owns it. */
UPK_API upk_queue *upk_sdl3_queue(upk_sdl3 *sdl);

/* For UPK_SDL3_PASS, the `target_info` to create pipelines with; for a capture, all zeros. The
 * picker owns the array that it points to. A pipeline needs one sample, and the same depth and
 * stencil state as in the frame. Depth is cleared to 1, or to 0 with `reversed_z`. */
UPK_API SDL_GPUGraphicsPipelineTargetInfo upk_sdl3_target_info(const upk_sdl3 *sdl);

/* Ends the previous pass, if any, and begins the next. Returns NULL when there are no more in this
 * frame. The picker owns the struct. Run this loop once a frame for each viewport:
 *
 *     for (const upk_sdl3_pass *pass; (pass = upk_sdl3_next_pass(sdl, &frame, &view));)
 *         draw_ids(pass);
 *
 * An error here ends the query's ticket, with the error as its cause. */
UPK_API const upk_sdl3_pass *upk_sdl3_next_pass(upk_sdl3 *sdl, const upk_sdl3_frame *frame,
                                                const upk_view *view);

/* Adjusts a column-major matrix that outputs clip space, such as a view-projection, so that the
 * current pass's pixels fill its target. This is needed because SDL allows no viewport larger than
 * its target. Give the frame's matrix, without any flip that `flipped_y` describes. `cropped` may
 * be the same array as `matrix`. UPK_NO_PASS outside a pass.
 *
 * Call it in every pass, even one that draws nothing, or the ticket is lost with
 * UPK_NOT_CROPPED. */
UPK_API upk_status upk_sdl3_crop(upk_sdl3 *sdl, const float matrix[16], float cropped[16]);

/* Converts a scissor in the pixels of the application's textures to one for the pass, by shifting
 * it by the pass's offset and clipping it to the pass. The result may be empty, and always is if
 * `pass` is NULL. */
UPK_API SDL_Rect upk_sdl3_move_scissor(const upk_sdl3_pass *pass, SDL_Rect scissor);

/* UPK_SDL3_CAPTURE: records downloads of the pixels of all waiting queries, or nothing if none is
 * waiting. Call it once a frame for each viewport, after the ids are drawn. A failure also ends
 * those tickets, with the same cause. */
UPK_API upk_status upk_sdl3_capture(upk_sdl3 *sdl, const upk_sdl3_frame *frame,
                                    const upk_view *view, const upk_sdl3_source *source);

/* Call this when SDL_QueryGPUFence shows that all frames up to `number` have finished, so that a
 * poll can read their answers. If one of them was cancelled, its tickets end with UPK_NOT_RUN. */
UPK_API void upk_sdl3_finished(upk_sdl3 *sdl, uint64_t number);

/* Call this when the device is lost, as when a submission fails. Open tickets end as
 * UPK_OUTCOME_LOST, and so do all later ones. A new device needs a new picker. */
UPK_API void upk_sdl3_device_lost(upk_sdl3 *sdl);

#ifdef __cplusplus
}
#endif

#endif
