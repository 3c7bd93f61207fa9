/* Rounds a box outwards to a node's grid. */
#ifndef UPK_TREE_QUANTISE_H
#define UPK_TREE_QUANTISE_H

#include "simd/simd.h"
#include "tree/boxes.h"

/* `low` and `high` are in grid steps from the node's origin. False, and nothing has changed, if
 * they are beyond the grid. */
static inline bool upk_quantise(upk_child_boxes *boxes, int child, upk_xyz low, upk_xyz high)
{
    low = upk_xyz_sub(low, upk_xyz_splat(UPK_STEP_MARGIN));
    high = upk_xyz_add(high, upk_xyz_splat(1 + UPK_STEP_MARGIN));
    uint32_t beyond = upk_xyz_bits(upk_xyz_less(low, upk_xyz_splat(0))) |
                      upk_xyz_bits(upk_xyz_less(upk_xyz_splat(255.5F), high));
    if (beyond & 7)
        return false;
    float sides[2][4];
    upk_xyz_store_padded(sides[0], low);
    upk_xyz_store_padded(sides[1], high);
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        boxes->sides[0][axis][child] = (uint8_t)sides[0][axis];
        boxes->sides[1][axis][child] = (uint8_t)sides[1][axis];
    }
    return true;
}

#endif
