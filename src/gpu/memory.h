/* Chooses the sizes of targets and buffers. They grow with room to spare, so that dragging a
 * selection box seldom reallocates them. They are freed once no recent read has needed nearly as
 * much. */
#ifndef UPK_GPU_MEMORY_H
#define UPK_GPU_MEMORY_H

#include <underpick/backend.h>

/* The most that any read needed. */
typedef struct upk_gpu_peak {
    int width, height;
    uint64_t bytes; /* in one buffer */
} upk_gpu_peak;

/* What recent reads needed: the peaks of this span of frames and of the one before. */
typedef struct upk_gpu_demand {
    upk_gpu_peak current, previous;
    int frames;
    int slots; /* no read has used any slot beyond this many, so those hold no memory */
} upk_gpu_demand;

/* Call this each time that the back end runs, with or without reads, before freeing anything. */
void upk_gpu_count_frame(upk_gpu_demand *demand);

/* Records the size of target that a read needs, and of the buffer for a plane. */
void upk_gpu_note_read(upk_gpu_demand *demand, const upk_read *read);

/* Records a buffer whose size does not follow from the read's rectangle. */
void upk_gpu_note_buffer(upk_gpu_demand *demand, uint64_t bytes);

bool upk_gpu_is_target_oversized(const upk_gpu_demand *demand, int width, int height);
bool upk_gpu_is_buffer_oversized(const upk_gpu_demand *demand, uint64_t bytes);

/* The width or height for a new target that replaces one of size `held`. If `held` is 0 the target
 * fits exactly, so drivers can clear all of it, which is quicker than a scissored clear. */
int upk_gpu_target_side(int needed, int held, int most);

/* The size for a new buffer. */
uint64_t upk_gpu_buffer_size(uint64_t needed);

#endif
