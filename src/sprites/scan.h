/* The kernels that find, among many boxes, those near a query. */
#ifndef UPK_SPRITES_SCAN_H
#define UPK_SPRITES_SCAN_H

#include "sprites/sprite.h"

enum {
    UPK_LANES = 16,
    UPK_SCAN_STEP = 64 /* the most that one call looks at, a bit each */
};

/* One axis of sixteen boxes. Unused lanes hold NaN. */
typedef struct upk_spans {
    float low[UPK_LANES], high[UPK_LANES];
} upk_spans;

/* Puts a box in a lane. Lanes are filled in turn, and the first clears the others. */
static inline void upk_spans_put(upk_spans *x, upk_spans *y, size_t lane, upk_bounds bounds)
{
    for (int i = 0; lane == 0 && i < UPK_LANES; i++)
        x->low[i] = x->high[i] = y->low[i] = y->high[i] = NAN;
    x->low[lane] = bounds.left;
    x->high[lane] = bounds.right;
    y->low[lane] = bounds.top;
    y->high[lane] = bounds.bottom;
}

static inline upk_bounds upk_spans_get(const upk_spans *x, const upk_spans *y, size_t lane)
{
    return (upk_bounds){x->low[lane], y->low[lane], x->high[lane], y->high[lane]};
}

/* Which of some groups of spans have one that meets [low, high]. */
uint64_t upk_scan_groups(const upk_spans *groups, size_t count, float low, float high);

/* Which of sixteen boxes meet `reach`. */
uint32_t upk_scan_lanes(const upk_spans *x, const upk_spans *y, const upk_bounds *reach);

/* A thing's bounds in the application's array. */
upk_rect upk_array_rect(const upk_sprite_array *array, size_t index);

/* Which of the things from `first` on have bounds that meet `reach`, or that are too broken to
 * tell. The array's stride must be filled in. */
uint64_t upk_scan_array(const upk_sprite_array *array, size_t first, size_t count,
                        const upk_bounds *reach);

#endif
