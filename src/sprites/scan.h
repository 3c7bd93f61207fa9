/* SIMD scans that find, among many boxes, those near a query. */
#ifndef UPK_SPRITES_SCAN_H
#define UPK_SPRITES_SCAN_H

#include "sprites/sprite.h"

enum {
    UPK_LANES = 16,
    UPK_SCAN_STEP = 64 /* the most boxes that one call tests: one for each bit of its result */
};

/* Sixteen boxes, as a structure of arrays. Unused lanes hold NaN. */
typedef struct upk_box_group {
    float left[UPK_LANES], top[UPK_LANES], right[UPK_LANES], bottom[UPK_LANES];
} upk_box_group;

/* Lanes must be filled in order, since writing lane 0 clears the others. */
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

/* Estimates the typical size of `count` boxes, at least one, from a sample. Each side is from 1e-30
 * to 1e30. */
upk_vec2 upk_typical_size(const upk_box_group *groups, size_t count);

/* A bit mask of the group's boxes that overlap `reach`. */
uint32_t upk_scan_group(const upk_box_group *group, const upk_extent *reach);

/* The bounds of one entry of the application's array. */
upk_rect upk_array_rect(const upk_sprite_array *array, size_t index);

/* A bit mask of the entries from `first` on whose bounds overlap `reach`, or are too malformed to
 * tell. The array's stride must be filled in. */
uint64_t upk_scan_array(const upk_sprite_array *array, size_t first, size_t count,
                        const upk_extent *reach);

#endif
