/* The part of a self-test that is the same for every API: what to draw, where to look, and which
 * fault a wrong answer shows. */
#ifndef UPK_GPU_DIAGNOSIS_H
#define UPK_GPU_DIAGNOSIS_H

#include <underpick/backend.h>

enum {
    UPK_GPU_PROBES = 4,
    UPK_GPU_PROBE_VIEW_SIZE = 64 /* used unless the application's own image sets the size */
};

/* A *probe* is a test rectangle in clip space, with w = 1. */
typedef struct upk_gpu_probe {
    upk_id id;
    float min_x, min_y, max_x, max_y, z;
} upk_gpu_probe;

typedef struct upk_gpu_trial {
    upk_queue *queue; /* of a picker that has no other tickets */
    const upk_allocator *allocator;
    /* Runs one frame of that picker, drawing the probes in order. upk_queue_wait must then be able
     * to finish the frame's read. */
    upk_status (*run_frame)(void *user, const upk_view *view,
                            const upk_gpu_probe probes[UPK_GPU_PROBES]);
    void *user;
    upk_view view;   /* the size and conventions, with no matrices */
    bool one_word;   /* ids have only 32 bits */
    bool primitives; /* check primitives: a probe is two triangles, the second at (min_x, max_y) */
    bool through;    /* check that a hidden probe is found */
} upk_gpu_trial;

/* Runs the self-test, and waits for the GPU. Returns UPK_OK, the status of the fault that it found,
 * or the cause of a lost ticket. */
upk_status upk_gpu_diagnose(const upk_gpu_trial *trial);

#endif
