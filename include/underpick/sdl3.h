/* The back end for SDL3's GPU API. It does not link to SDL.
 *
 * A picker records into the application's command buffers, and never submits or waits: the
 * application numbers its frames and says which have finished. So upk_queue_wait is no more than a
 * poll here. Submit a picker's frames in their order. */
#ifndef UPK_SDL3_H
#define UPK_SDL3_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#include <SDL3/SDL_gpu.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a picker calls, by SDL's names. Start from UPK_SDL3_FUNCTIONS, since this may grow. */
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

/* An initialiser for those, from the SDL that the program is linked to. */
#define UPK_SDL3_FUNCTIONS                                                                         \
    {                                                                                              \
        SDL_GetGPUDeviceDriver, SDL_GPUTextureSupportsFormat, SDL_CreateGPUTexture,                \
            SDL_ReleaseGPUTexture, SDL_CreateGPUBuffer, SDL_ReleaseGPUBuffer,                      \
            SDL_CreateGPUTransferBuffer, SDL_ReleaseGPUTransferBuffer, SDL_MapGPUTransferBuffer,   \
            SDL_UnmapGPUTransferBuffer, SDL_BeginGPURenderPass, SDL_SetGPUViewport,                \
            SDL_SetGPUScissor, SDL_EndGPURenderPass, SDL_BeginGPUCopyPass, SDL_UploadToGPUBuffer,  \
            SDL_DownloadFromGPUBuffer, SDL_DownloadFromGPUTexture, SDL_EndGPUCopyPass              \
    }

/* Where the ids come from. A program that wants both makes two pickers. Neither can see through. */
typedef enum upk_sdl3_method {
    /* The application draws again, only what is near the query, into a target of the query's size,
     * with underpick.hlsl or underpick.glsl in its fragment shader. */
    UPK_SDL3_PASS = 0,
    /* The application already writes ids to an integer texture, and the picker downloads just the
     * pixels asked for. It cannot filter. */
    UPK_SDL3_CAPTURE
} upk_sdl3_method;

typedef struct upk_sdl3_desc {
    upk_sdl3_functions functions; /* required: UPK_SDL3_FUNCTIONS */
    SDL_GPUDevice *device;        /* required; it must outlive the picker */
    upk_sdl3_method method;
    upk_queue_desc queue;
    bool stencil; /* passes have eight bits of stencil, cleared to 0 */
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
} upk_sdl3_desc;

/* The frame that is being recorded. */
typedef struct upk_sdl3_frame {
    SDL_GPUCommandBuffer *commands; /* outside any pass */
    uint64_t number;                /* from 1, and rising */
} upk_sdl3_frame;

/* One small pass. Its viewport and scissor are set: bind a pipeline, and draw with the matrices of
 * `view`, put through upk_sdl3_crop. */
typedef struct upk_sdl3_pass {
    SDL_GPURenderPass *render_pass; /* the picker ends it */
    upk_frustum frustum;      /* skip what is outside it; widen `rect` for wide lines and points */
    const upk_query *query;   /* to apply, as `filters` or `roles` has promised */
    upk_irect rect;           /* the pixels of the framebuffer that are read */
    SDL_GPUViewport viewport; /* these two are for a renderer that sets them at each draw */
    SDL_Rect scissor;
    /* Where the target's pixel (0, 0) is in the application's textures. Add it to SV_Position.xy.
     */
    upk_ivec2 offset;
    /* What to draw with: a copy of the frame's view. For a ray its camera looks along the ray
     * instead, with the same conventions and `origin`; leave out what belongs to the screen, such
     * as scissors. */
    const upk_view *view;
} upk_sdl3_pass;

/* A texture of the application's. SDL cannot be asked about one, so pass what it was made from. */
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
    bool multisampled;      /* they hold one sample of several, so positions are estimates */
} upk_sdl3_source;

typedef struct upk_sdl3 upk_sdl3;

UPK_API upk_status upk_sdl3_create(const upk_sdl3_desc *desc, upk_sdl3 **sdl);

/* Its frames may still be in flight, or not yet submitted: SDL keeps what they use. */
UPK_API void upk_sdl3_destroy(upk_sdl3 *sdl);

/* Where queries go in and answers come out. The picker owns it. */
UPK_API upk_queue *upk_sdl3_queue(upk_sdl3 *sdl);

/* UPK_SDL3_PASS: the `target_info` of a pipeline for passes; otherwise all zero. The picker owns
 * its array. The pipeline needs one sample, and the depth and stencil state that it has in the
 * frame. Depth starts at 1, or at 0 for `reversed_z`. */
UPK_API SDL_GPUGraphicsPipelineTargetInfo upk_sdl3_target_info(const upk_sdl3 *sdl);

/* Ends the pass before, if any, and begins the next; NULL when there is no more this frame. Call it
 * until then once a frame, for each viewport:
 *
 *     for (const upk_sdl3_pass *pass; (pass = upk_sdl3_next_pass(sdl, &frame, &view));)
 *         draw_ids(pass);
 *
 * What goes wrong here ends the ticket, with the cause. */
UPK_API const upk_sdl3_pass *upk_sdl3_next_pass(upk_sdl3 *sdl, const upk_sdl3_frame *frame,
                                                const upk_view *view);

/* Crops a column-major matrix that gives clip space, such as a view-projection, to the open pass;
 * SDL allows no viewport beyond its target. Give the matrix as the frame has it, before any flip
 * that `flipped_y` tells of. `cropped` may be `matrix`. UPK_NO_PASS if none is open.
 *
 * Call it in every pass, even one that draws nothing, or its ticket is lost as UPK_NOT_CROPPED. */
UPK_API upk_status upk_sdl3_crop(upk_sdl3 *sdl, const float matrix[16], float cropped[16]);

/* A scissor of the application's textures, as the pass needs it: moved by its offset, and cut to
 * it. It may be empty, as it is if `pass` is NULL. */
UPK_API SDL_Rect upk_sdl3_move_scissor(const upk_sdl3_pass *pass, SDL_Rect scissor);

/* UPK_SDL3_CAPTURE: records downloads of the pixels of all waiting queries, or nothing if none is
 * waiting. Call it once a frame for each viewport, after the ids are drawn. A failure also ends
 * those tickets, with the same cause. */
UPK_API upk_status upk_sdl3_capture(upk_sdl3 *sdl, const upk_sdl3_frame *frame,
                                    const upk_view *view, const upk_sdl3_source *source);

/* Says that the frames up to this number have finished, as SDL_QueryGPUFence has shown, so that a
 * poll may answer from them. One that was cancelled ends its tickets as UPK_NOT_RUN. */
UPK_API void upk_sdl3_finished(upk_sdl3 *sdl, uint64_t number);

/* Says that the device is lost, as when a submission fails: open tickets end as UPK_OUTCOME_LOST,
 * and so do all later ones. A new device needs a new picker. */
UPK_API void upk_sdl3_device_lost(upk_sdl3 *sdl);

#ifdef __cplusplus
}
#endif

#endif
