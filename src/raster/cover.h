/* Conservative occlusion culling: finds the cells of the screen that are wholly covered, with no
 * crack however thin, and the depth beyond which they hide everything.
 *
 * A depth buffer cannot tell that, since it samples only pixel centres. But take some triangles,
 * all given the same winding on screen. If their edges that touch a cell cancel in opposite pairs,
 * then every point of the cell is under as many triangles as its centre is. So a cell keeps a sum
 * of the hashes of directed edges, and is *closed* when that sum is 0 and its centre is covered. */
#ifndef UPK_RASTER_COVER_H
#define UPK_RASTER_COVER_H

#include "raster/lens.h"

typedef struct upk_cover_cell {
    double closed_at; /* everything deeper is hidden; INFINITY until the cell is closed */
    /* These sum up the triangles of one owner. They start afresh for the next owner, or one
     * silhouette through the cell would stop all later owners from closing it. */
    double deepest;
    uint64_t edges;
    uint32_t owner;
    bool centre_covered;
} upk_cover_cell;

typedef struct upk_cover {
    upk_irect rect; /* in pixels; a whole number of cells */
    int shift;      /* a cell is 1 << shift pixels */
    int columns, rows;
    upk_cover_cell *cells;
} upk_cover;

/* Lays a grid over a rectangle of pixels, and returns the number of cells. */
size_t upk_cover_plan(upk_cover *cover, upk_irect pixels);
void upk_cover_open(upk_cover *cover, upk_cover_cell *cells);

/* Adds an occluder. `slack` is the most that rounding may have moved it along a line of sight. */
void upk_cover_triangle(upk_cover *cover, const upk_projected *a, const upk_projected *b,
                        const upk_projected *c, double slack, uint32_t owner);

/* Rounds a rectangle of pixels outwards to whole cells. */
upk_irect upk_cover_round(const upk_cover *cover, upk_irect pixels);

/* Whether closed cells hide all of a footprint, which must be within the cover's rect. */
bool upk_cover_hides(const upk_cover *cover, upk_footprint footprint);

#endif
