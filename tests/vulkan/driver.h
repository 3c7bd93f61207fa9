/* A loader that makes the driver look like less forgiving ones, to the picker alone. */
#ifndef TESTS_VULKAN_DRIVER_H
#define TESTS_VULKAN_DRIVER_H

#include <underpick/vulkan.h>

typedef struct driver_state {
    /* The host sees the GPU's writes only where it invalidates, and the reverse. */
    bool non_coherent;
    bool no_float_depth, no_stores, version_1_0;
    const char *hidden; /* a function that it lacks */
    int fail_at;        /* which of the calls that can fail does, from 1 */
    VkResult error;

    int fallible_calls, invalidations;
    size_t memory;       /* allocated, and not yet freed */
    bool asked_to_block; /* for a function that submits or waits */
    bool unpublished;    /* a buffer has been written to since the last barrier to the host */
    bool stored;         /* the same by a fragment shader; the application sets it */
    VkFormat depth_format;
} driver_state;

extern driver_state driver;

PFN_vkVoidFunction driver_get_proc_address(VkInstance instance, const char *name);

#endif
