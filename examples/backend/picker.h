/* A whole back end, which captures ids and depths. Put your own API in the place of device.h. */
#ifndef PICKER_H
#define PICKER_H

#include <underpick/backend.h>

#include "device.h"

typedef struct readback {
    buffer *pixels;
    upk_irect rect;
    uint64_t frame; /* whose fence says that the pixels have arrived */
} readback;

typedef struct picker {
    device *gpu;
    upk_queue *queue;
    readback slots[UPK_MAX_SLOTS];
} picker;

/* `self` must not move until it is closed. */
upk_status picker_open(picker *self, device *gpu, const upk_queue_desc *desc);
void picker_close(picker *self);

/* Once a frame, after the ids are drawn and before the frame is submitted. */
void picker_capture(picker *self, const upk_view *view);

#endif
