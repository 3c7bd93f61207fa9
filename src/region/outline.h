/* The exact shape of a query on screen, for testing points and segments at their own positions and
 * not at pixel centres. The shape is clipped to the viewport, and all its coordinates are in
 * pixels. */
#ifndef UPK_REGION_OUTLINE_H
#define UPK_REGION_OUTLINE_H

#include "region/region.h"

typedef enum upk_overlap {
    UPK_APART,
    UPK_PARTLY_IN,
    UPK_WHOLLY_IN
} upk_overlap;

/* A lasso's polygon, with a grid of square cells to speed up tests. Only a point in a cell that the
 * boundary passes through is tested against edges, and only against the edges in that row of
 * cells. */
typedef struct upk_lasso {
    const upk_vec2 *points; /* its vertices, with the first again at the end */
    int shift;              /* a cell is 1 << shift pixels */
    int columns, rows;
    const uint32_t *row_starts, *row_edges;
    const uint8_t *cells; /* a upk_overlap each */
    /* A summed-area table. The low 16 bits count the cells that are wholly inside, and the high 16
     * bits those that are wholly outside. */
    const uint32_t *sums;
} upk_lasso;

typedef struct upk_outline {
    upk_shape shape;      /* a rectangle, a lasso or a brush */
    upk_vec2 least, most; /* its bounds, which include `least` and exclude `most` */
    upk_irect rect;       /* the pixels that it touches; all zero if there are none */

    upk_vec2 centre, unit; /* for a brush; `unit` is a pixel's size in window units */
    double radius;
    upk_lasso lasso;
} upk_outline;

/* The query must be an area that has passed upk_query_check. The outline points into `storage`. */
upk_status upk_outline_init(upk_outline *outline, const upk_camera *camera, const upk_query *query,
                            const upk_allocator *allocator, upk_bytes *storage);

/* `at` and `radius` are in window units. */
void upk_outline_of_disc(upk_outline *outline, const upk_camera *camera, upk_vec2 at,
                         double radius);

/* The squared distance of a point from a brush's centre, in window units. */
static inline double upk_outline_squared_offset(const upk_outline *outline, upk_vec2 at)
{
    double x = (at.x - outline->centre.x) * outline->unit.x,
           y = (at.y - outline->centre.y) * outline->unit.y;
    return x * x + y * y;
}

/* The even-odd test, for a point within the outline's rect. */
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

/* Classifies a rectangle of whole pixels. When in doubt it returns UPK_PARTLY_IN. */
upk_overlap upk_outline_overlap(const upk_outline *outline, upk_irect pixels);

/* Finds the next part of the segment from a to b that is inside the outline, as parameters from 0
 * to 1. Start with `last` at 0. False when there are no more. */
bool upk_outline_next_part(const upk_outline *outline, upk_vec2 a, upk_vec2 b, double *first,
                           double *last);

#endif
