/* SIMD scans that find, among many boxes, those near a query. */
#ifndef UPK_SPRITES_SCAN_H
#define UPK_SPRITES_SCAN_H

#include "sprites/sprite.h"

enum {
    UPK_SCAN_STEP = 64 /* the most boxes that one call tests: one for each bit of its result */
};

/* The boxes of sprites, read in place from a list or from the application's array. Each is a
 * upk_rect, or four ints. */
typedef struct upk_rects {
    const char *at;
    size_t stride;
    bool integers;
} upk_rects;

static inline upk_rect upk_rect_at(const upk_rects *rects, size_t index)
{
    upk_rect rect;
    int whole[4];
    if (!rects->integers) {
        memcpy(&rect, rects->at + index * rects->stride, sizeof rect);
        return rect;
    }
    memcpy(whole, rects->at + index * rects->stride, sizeof whole);
    return (upk_rect){(float)whole[0], (float)whole[1], (float)whole[2], (float)whole[3]};
}

/* Estimates the typical size of `count` boxes, at least one, from a sample. Each side is from 1e-30
 * to 1e30. */
upk_vec2 upk_typical_size(const upk_rects *rects, size_t count);

/* A bit mask of the `count` boxes from `first` on, at least one, that overlap `reach` or are too
 * malformed to tell. */
uint64_t upk_scan_rects(const upk_rects *rects, size_t first, size_t count,
                        const upk_extent *reach);

#endif
