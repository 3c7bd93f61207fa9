/* How large targets and buffers are. They grow with room to spare, so that a dragged box makes few,
 * and are given back once no recent read has needed nearly as much. */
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
} upk_gpu_demand;

/* Call it each time that the back end runs, with or without reads, before giving anything back. */
void upk_gpu_count_frame(upk_gpu_demand *demand);

/* Notes a read's target, and a buffer for its planes. */
void upk_gpu_note_read(upk_gpu_demand *demand, const upk_read *read);

/* Notes a buffer whose size does not follow from the read's. */
void upk_gpu_note_buffer(upk_gpu_demand *demand, uint64_t bytes);

bool upk_gpu_is_target_oversized(const upk_gpu_demand *demand, int width, int height);
bool upk_gpu_is_buffer_oversized(const upk_gpu_demand *demand, uint64_t bytes);

/* The width or height for a new target, in place of one that has `held`. With 0 it fits exactly,
 * which lets drivers clear it whole, and that is quicker than under a scissor. */
int upk_gpu_target_side(int needed, int held, int most);

/* The size for a new buffer. */
uint64_t upk_gpu_buffer_size(uint64_t needed);

#endif
