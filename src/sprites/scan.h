/* The kernels that find, among many boxes, those near a query. */
#ifndef UPK_SPRITES_SCAN_H
#define UPK_SPRITES_SCAN_H

#include "sprites/sprite.h"

enum {
    UPK_LANES = 16,
    UPK_SCAN_STEP = 64 /* the most that one call looks at, a bit each */
};

/* Sixteen boxes. Unused lanes hold NaN. */
typedef struct upk_box_group {
    float left[UPK_LANES], top[UPK_LANES], right[UPK_LANES], bottom[UPK_LANES];
} upk_box_group;

/* Lanes are filled in turn, and the first clears the others. */
static inline void upk_box_group_put(upk_box_group *group, size_t lane, upk_extent bounds)
{
    if (lane == 0)
        for (size_t i = 0; i < UPK_LANES; i++)
            group->left[i] = group->top[i] = group->right[i] = group->bottom[i] = NAN;
    group->left[lane] = bounds.left;
    group->top[lane] = bounds.top;
    group->right[lane] = bounds.right;
    group->bottom[lane] = bounds.bottom;
}

static inline upk_extent upk_box_group_get(const upk_box_group *group, size_t lane)
{
    return (upk_extent){group->left[lane], group->top[lane], group->right[lane],
                        group->bottom[lane]};
}

static inline upk_extent upk_box_of_slot(const upk_box_group *groups, size_t slot)
{
    return upk_box_group_get(&groups[slot / UPK_LANES], slot % UPK_LANES);
}

/* Of a sample of `count` boxes, at least one. It is from 1e-30 to 1e30 each way. */
upk_vec2 upk_typical_size(const upk_box_group *groups, size_t count);

/* Which of the boxes meet `reach`, a bit each. */
uint32_t upk_scan_group(const upk_box_group *group, const upk_extent *reach);

/* A thing's bounds in the application's array. */
upk_rect upk_array_rect(const upk_sprite_array *array, size_t index);

/* Which of the things from `first` on have bounds that meet `reach`, or that are too broken to
 * tell. The array's stride must be filled in. */
uint64_t upk_scan_array(const upk_sprite_array *array, size_t first, size_t count,
                        const upk_extent *reach);

#endif
