/* The exact shape of a query on screen, for what is judged at its own place and not by pixels. It
 * is cut to the viewport, and all its coordinates are in pixels. */
#ifndef UPK_REGION_OUTLINE_H
#define UPK_REGION_OUTLINE_H

#include "region/region.h"

typedef enum upk_overlap {
    UPK_APART,
    UPK_PARTLY_IN,
    UPK_WHOLLY_IN
} upk_overlap;

/* A lasso, over a grid of square cells. Only a place in a cell that its line passes through needs a
 * test against its edges, and only against those in that row. */
typedef struct upk_lasso {
    const upk_vec2 *points; /* with the first again at the end */
    int shift;              /* a cell is 1 << shift pixels */
    int columns, rows;
    const uint32_t *row_starts, *row_edges;
    const uint8_t *cells; /* a upk_overlap each */
    /* A summed-area table: the cells that are wholly in, and in the upper half those apart. */
    const uint32_t *sums;
} upk_lasso;

typedef struct upk_outline {
    upk_shape shape;      /* a rectangle, a lasso or a brush */
    upk_vec2 least, most; /* it holds the first, and not the second */
    upk_irect rect;       /* the pixels that it touches; all zero if there are none */

    upk_vec2 centre, unit; /* of a brush; the second is window units in a pixel */
    double radius;
    upk_lasso lasso;
} upk_outline;

/* The query must be a checked area. The outline points into `storage`. */
upk_status upk_outline_init(upk_outline *outline, const upk_camera *camera, const upk_query *query,
                            const upk_allocator *allocator, upk_bytes *storage);

/* In window units. */
void upk_outline_of_disc(upk_outline *outline, const upk_camera *camera, upk_vec2 at,
                         double radius);

/* From a brush's centre, in window units. */
static inline double upk_outline_squared_offset(const upk_outline *outline, upk_vec2 at)
{
    double x = (at.x - outline->centre.x) * outline->unit.x,
           y = (at.y - outline->centre.y) * outline->unit.y;
    return x * x + y * y;
}

/* Even-odd, for a place within the outline's rect. */
bool upk_lasso_encloses(const upk_outline *outline, upk_vec2 at);

static inline bool upk_outline_holds(const upk_outline *outline, upk_vec2 at)
{
    if (!(at.x >= outline->least.x && at.y >= outline->least.y && at.x < outline->most.x &&
          at.y < outline->most.y))
        return false;
    if (outline->shape == UPK_SHAPE_BRUSH)
        return upk_outline_squared_offset(outline, at) <= outline->radius * outline->radius;
    if (outline->shape == UPK_SHAPE_RECT)
        return true;
    const upk_lasso *lasso = &outline->lasso;
    uint8_t cell = lasso->cells[(((int)at.y - outline->rect.y) >> lasso->shift) * lasso->columns +
                                (((int)at.x - outline->rect.x) >> lasso->shift)];
    return cell == UPK_PARTLY_IN ? upk_lasso_encloses(outline, at) : cell == UPK_WHOLLY_IN;
}

/* Of whole pixels. In doubt it is UPK_PARTLY_IN. */
upk_overlap upk_outline_overlap(const upk_outline *outline, upk_irect pixels);

/* The next part of a segment that it holds, as shares of the way from a to b. Start with `last` at
 * 0. False when there is no more. */
bool upk_outline_next_part(const upk_outline *outline, upk_vec2 a, upk_vec2 b, double *first,
                           double *last);

#endif
