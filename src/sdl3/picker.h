/* What the files of the SDL3 back end share. SDL keeps a released texture or buffer for as long as
 * commands use it, so either may be released at any time. */
#ifndef UPK_SDL3_PICKER_H
#define UPK_SDL3_PICKER_H

#include <underpick/backend.h>
#include <underpick/sdl3.h>

#include "gpu/axes.h"
#include "gpu/layout.h"
#include "gpu/memory.h"
#include "gpu/reads.h"

/* The attachments of a pass: the two halves of a upk_fragment, then depth. */
typedef struct upk_sdl3_target {
    SDL_GPUTexture *textures[UPK_GPU_PLANES + 1];
    int width, height; /* of the largest read that it holds */
} upk_sdl3_target;

/* From the frame's clip space to a pass's: xy * scale + shift * w. */
typedef struct upk_sdl3_narrowing {
    upk_vec2 scale, shift;
} upk_sdl3_narrowing;

typedef struct upk_sdl3_slot {
    SDL_GPUTransferBuffer *buffer;
    uint32_t size;
    upk_gpu_layout layout;
    uint32_t stamp;
    uint64_t frame;
    bool in_flight; /* recorded, and not yet fetched */
} upk_sdl3_slot;

struct upk_sdl3 {
    upk_sdl3_functions api;
    SDL_GPUDevice *device;
    upk_allocator allocator;
    upk_sdl3_method method;
    bool lost;
    upk_queue *queue;
    uint64_t finished;
    upk_gpu_demand demand;

    /* A word for each slot, on its way from the host through the GPU and back. */
    SDL_GPUTransferBuffer *stamps_out;
    SDL_GPUBuffer *stamps;
    uint32_t last_stamp;

    SDL_GPUTextureFormat depth_format;
    upk_sdl3_target target; /* passes take turns at it */
    upk_sdl3_pass pass;
    const upk_read *drawing;
    upk_sdl3_frame drawing_in;
    upk_sdl3_narrowing narrowing;
    bool cropped; /* the application has asked for that in the open pass */

    upk_sdl3_slot slots[UPK_MAX_SLOTS];
};

/* picker.c */

bool upk_sdl3_is_bottom_up(const upk_view *view);

/* Whether the picker can record for this method, frame and view. */
upk_status upk_sdl3_check_frame(const upk_sdl3 *sdl, upk_sdl3_method method,
                                const upk_sdl3_frame *frame, const upk_view *view);

/* pass.c */

upk_status upk_sdl3_choose_formats(upk_sdl3 *sdl, bool stencil);
void upk_sdl3_release_target(upk_sdl3 *sdl);

/* readback.c */

upk_status upk_sdl3_make_stamps(upk_sdl3 *sdl);
void upk_sdl3_release_buffers(upk_sdl3 *sdl);

/* Counts a frame, and gives back the buffers that are too large for the recent reads. */
void upk_sdl3_trim_buffers(upk_sdl3 *sdl);

/* Makes room for the read's planes. */
upk_status upk_sdl3_open_slot(upk_sdl3 *sdl, const upk_read *read, uint64_t frame,
                              const upk_gpu_format *format);

/* Records a copy pass that fills the slot's planes from these regions, and then stamps it. */
upk_status upk_sdl3_download(upk_sdl3 *sdl, SDL_GPUCommandBuffer *commands, const upk_read *read,
                             const SDL_GPUTextureRegion regions[UPK_GPU_PLANES]);

/* Ends a read that will not be fetched. */
void upk_sdl3_lose(upk_sdl3 *sdl, const upk_read *read, upk_status cause);

upk_status upk_sdl3_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch);
void upk_sdl3_unmap(void *user, const upk_read *read);

#endif
