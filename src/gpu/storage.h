/* A storage buffer of fragments: the other side of upk_store in underpick.glsl. It holds a header,
 * the fragments, and for an area the table of ids seen and the lasso. */
#ifndef UPK_GPU_STORAGE_H
#define UPK_GPU_STORAGE_H

#include <underpick/backend.h>

/* As the shader declares it. All zero tells it to store nothing. */
typedef struct upk_gpu_storage_header {
    uint32_t mode, count, capacity, table, lasso, lasso_pitch;
    uint16_t left, top, width, height;
} upk_gpu_storage_header;
_Static_assert(sizeof(upk_gpu_storage_header) == 32,
               "programs have their own copies of the shader");

/* One more than can be fetched between a read's overflow and its next drawing. */
#define UPK_GPU_RECENT_READS (UPK_MAX_RING + 1)

/* How many fragments the latest reads needed room for, and over how many pixels. */
typedef struct upk_gpu_storage_history {
    struct {
        uint32_t fragments, pixels;
    } reads[2][UPK_GPU_RECENT_READS]; /* of points, then of areas */
    int next[2];
} upk_gpu_storage_history;

/* Lays out a buffer for a read that begins at `corner` of its target, with as much room as recent
 * reads suggest. */
upk_gpu_storage_header upk_gpu_plan_storage(const upk_gpu_storage_history *history,
                                            const upk_read *read, upk_ivec2 corner);

/* In bytes. */
size_t upk_gpu_storage_size(const upk_gpu_storage_header *plan);

/* Makes a mapped buffer of that size ready for the pass. */
void upk_gpu_fill_storage(void *mapped, const upk_gpu_storage_header *plan, const upk_read *read,
                          bool bottom_up);

/* Points the patch at the fragments of a buffer that has been drawn to. If they overflowed it says
 * UPK_DRAW_AGAIN, and the next plan has more room; or UPK_TOO_MANY_FRAGMENTS, if that would take
 * more than `most_bytes`. */
upk_status upk_gpu_read_storage(upk_gpu_storage_history *history, const void *mapped,
                                const upk_gpu_storage_header *plan, uint32_t most_bytes,
                                upk_patch *patch);

#endif
