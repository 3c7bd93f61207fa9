/* The Vulkan examples' start and end. With --validate they run under the validation layers. */
#ifndef EXAMPLES_VULKAN_MAIN_H
#define EXAMPLES_VULKAN_MAIN_H

#include "common/vulkan/gpu.h"

#include <stdio.h>
#include <string.h>

/* Runs an example on a device with these options, and returns the exit status. */
static inline int vulkan_main(int argc, char **argv, unsigned options, bool (*run)(gpu_device *gpu))
{
    gpu_device gpu;
    bool validate = argc > 1 && !strcmp(argv[1], "--validate");
    const char *problem = gpu_open(&gpu, options | (validate ? GPU_VALIDATE : 0));
    if (problem)
        fprintf(stderr, "%s\n", problem);
    bool right = !problem && run(&gpu);
    gpu_close(&gpu);
    return !right || gpu.complaints;
}

#endif
