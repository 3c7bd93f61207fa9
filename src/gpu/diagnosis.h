/* The part of a self-test that is the same for every API: what to draw, where to look, and which
 * fault a wrong answer shows. */
#ifndef UPK_GPU_DIAGNOSIS_H
#define UPK_GPU_DIAGNOSIS_H

#include <underpick/backend.h>

enum {
    UPK_GPU_PROBES = 4,
    UPK_GPU_PROBE_VIEW_SIZE = 64 /* where no image of the application's decides it */
};

/* A rectangle in clip space, with w = 1. */
typedef struct upk_gpu_probe {
    upk_id id;
    float min_x, min_y, max_x, max_y, z;
} upk_gpu_probe;

typedef struct upk_gpu_trial {
    upk_queue *queue; /* of a picker that has no other tickets */
    const upk_allocator *allocator;
    /* Runs a frame of that picker with the probes drawn in order, after which upk_queue_wait must
     * be able to end its read. */
    upk_status (*run_frame)(void *user, const upk_view *view,
                            const upk_gpu_probe probes[UPK_GPU_PROBES]);
    void *user;
    upk_view view;   /* its size and conventions, with no matrices */
    bool one_word;   /* ids have only 32 bits */
    bool primitives; /* check them: each probe is two triangles, the second at (min_x, max_y) */
    bool through;    /* check that a hidden probe is found */
} upk_gpu_trial;

/* UPK_OK, one of the statuses that a self-test finds, or the cause of a lost ticket. It waits. */
upk_status upk_gpu_diagnose(const upk_gpu_trial *trial);

#endif
