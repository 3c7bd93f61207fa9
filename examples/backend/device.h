/* Stands in for a graphics API. It draws on the CPU, and a copy arrives when its frame is finished.
 */
#ifndef DEVICE_H
#define DEVICE_H

#include "tests/conformance/drawing.h"

typedef struct texel {
    upk_id id;
    float depth;
    uint16_t stencil;
} texel;

typedef struct buffer {
    upk_ticket stamp; /* the device writes it after the texels */
    texel texels[];
} buffer;

typedef struct device {
    texel *image; /* by rows from the top */
    int width, height;
    uint64_t submitted, finished; /* frames, as a timeline fence counts them */
    bool drops_work;
    size_t memory; /* of its buffers */
} device;

/* Draws a frame's ids and depths into the image. */
void device_draw(device *gpu, const drawing *it, shader_effect effect, bool cull);

/* NULL if there is no memory. */
buffer *device_make_buffer(device *gpu, upk_irect rect);
void device_free_buffer(device *gpu, buffer *it, upk_irect rect);

/* Copies some of the image, and then writes the stamp. */
void device_copy(const device *gpu, upk_irect rect, buffer *to, upk_ticket stamp);

void device_wait(device *gpu);

#endif
