/* Stands between a picker and WebGPU, to weigh its objects and to make calls fail. */
#ifndef TESTS_WEBGPU_DRIVER_H
#define TESTS_WEBGPU_DRIVER_H

#include <underpick/webgpu.h>

typedef enum map_fault {
    MAP_WORKS,
    MAP_ABORTED, /* the buffer is unmapped while its map is pending */
    MAP_HELD     /* the callback is left in `held` */
} map_fault;

typedef struct driver_state {
    size_t memory;       /* in the picker's buffers and textures */
    const char *missing; /* a function that cannot be found */
    int fail_in;         /* counts objects down; the one that reaches 0 is invalid */
    upk_webgpu *losing;  /* is told that the device is lost when it next makes an object */
    uint64_t most_bytes; /* replaces maxBufferSize, unless it is 0 */
    map_fault map;
    WGPUBufferMapCallbackInfo held;
} driver_state;

extern driver_state driver;

WGPUProc driver_get_proc_address(const char *name);

#endif
