/* Axis-aligned boxes, and the eight quantised child boxes in a node of either BVH. */
#ifndef UPK_TREE_BOXES_H
#define UPK_TREE_BOXES_H

#include "base/maths.h"

#include <string.h>

typedef struct upk_box {
    double low[3], high[3];
} upk_box;

#define UPK_NO_BOX ((upk_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline upk_box upk_box_around(upk_vec3 centre, upk_vec3 half)
{
    return (upk_box){{centre.x - half.x, centre.y - half.y, centre.z - half.z},
                     {centre.x + half.x, centre.y + half.y, centre.z + half.z}};
}

static inline upk_vec3 upk_box_centre(const upk_box *box)
{
    return (upk_vec3){(box->low[0] + box->high[0]) / 2, (box->low[1] + box->high[1]) / 2,
                      (box->low[2] + box->high[2]) / 2};
}

static inline upk_vec3 upk_box_half_size(const upk_box *box)
{
    return (upk_vec3){(box->high[0] - box->low[0]) / 2, (box->high[1] - box->low[1]) / 2,
                      (box->high[2] - box->low[2]) / 2};
}

/* Whether a linear function may be at most `end` somewhere in a box, allowing for rounding. */
static inline bool upk_box_begins_by(const upk_box *box, upk_row depth, double end)
{
    double least = upk_least_in_box(depth, upk_box_centre(box), upk_box_half_size(box));
    return least - 0x1p-40 * (fabs(least) + fabs(depth.d)) <= end;
}

static inline void upk_box_add(upk_box *restrict box, const upk_box *restrict other)
{
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = UPK_MIN(box->low[axis], other->low[axis]);
        box->high[axis] = UPK_MAX(box->high[axis], other->high[axis]);
    }
}

static inline bool upk_box_holds(const upk_box *box, const upk_box *other)
{
    bool holds = true;
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++)
        holds &= (box->low[axis] <= other->low[axis]) & (other->high[axis] <= box->high[axis]);
    return holds;
}

/* Half a box's surface area, which is proportional to the chance that a ray meets it (the SAH). A
 * little is added so that a box as thin as a line still costs more the longer it is. */
static inline double upk_box_area(const upk_box *box)
{
    double x = box->high[0] - box->low[0], y = box->high[1] - box->low[1],
           z = box->high[2] - box->low[2];
    return x * y + (x + y) * z + 0x1p-10 * (x + y + z) * (x + y + z);
}

enum {
    UPK_TREE_WIDTH = 8
};

/* A node's boxes are quantised to a byte a side, on a grid that starts at the node's own origin:
 * see Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide
 * BVHs" (2017). So precision follows the node's size, wherever it is and whatever else is in the
 * tree. */
typedef struct upk_child_boxes {
    uint8_t sides[2][3][UPK_TREE_WIDTH]; /* low and high, by axis, in grid steps from the origin */
    uint16_t step[3]; /* the grid's step on each axis, as the upper 16 bits of a float */
    uint8_t count;
    bool bottom; /* in a static tree: this node's children are leaves */
} upk_child_boxes;

/* Whether a box spans so few steps of the grid over `all` that its contents cannot be told apart on
 * that grid. The box then needs a node, and so a grid, of its own. */
static inline bool upk_is_lost_in(const upk_box *box, const upk_box *all)
{
    return 16 * upk_taxicab_length(upk_box_half_size(box)) <
           upk_taxicab_length(upk_box_half_size(all));
}

/* Each box is rounded outwards by at least this fraction of a grid step, which is far more than the
 * error of a traversal in floats. */
#define UPK_STEP_MARGIN 0x1p-6F

static inline float upk_step_size(const upk_child_boxes *boxes, int axis)
{
    uint32_t bits = (uint32_t)boxes->step[axis] << 16;
    float step;
    memcpy(&step, &bits, sizeof step);
    return step;
}

/* Chooses the step so that 253 steps cover `length`. The two that are left give room to round
 * up. */
static inline void upk_set_step_size(upk_child_boxes *boxes, int axis, float length)
{
    float step = length * (1.0F / 253);
    uint32_t bits;
    memcpy(&bits, &step, sizeof bits);
    boxes->step[axis] = (uint16_t)((bits >> 16) + 1);
}

static inline upk_box upk_child_box(const upk_child_boxes *boxes, upk_vec3 origin, int child)
{
    const double start[3] = {origin.x, origin.y, origin.z};
    upk_box box;
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        double step = upk_step_size(boxes, axis);
        box.low[axis] = start[axis] + step * boxes->sides[0][axis][child];
        box.high[axis] = start[axis] + step * boxes->sides[1][axis][child];
    }
    return box;
}

#endif
