/* Conservative occlusion culling: finds the cells of the screen that are wholly covered, with no
 * crack however thin, and the depth beyond which they hide everything.
 *
 * A depth buffer cannot tell that, since it samples only pixel centres. But take some triangles,
 * all given the same winding on screen. If their edges that touch a cell cancel in opposite pairs,
 * then every point of the cell is under as many triangles as its centre is. So a cell keeps a sum
 * of the hashes of directed edges, and is *closed* when that sum is 0 and its centre is covered. */
#ifndef UPK_RASTER_COVER_H
#define UPK_RASTER_COVER_H

#include "base/sort.h"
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

/* A vertex of an occluder, which all of its triangles can share. */
typedef struct upk_cover_corner {
    upk_vec2 at; /* in cells; x is NaN if it is not between the near and far planes */
    double t, slack;
    uint64_t hash; /* of `at`, so that vertices which are only copies of each other agree */
} upk_cover_corner;

/* `slack` is the most that rounding may have moved the vertex along a line of sight. */
static inline upk_cover_corner upk_cover_corner_of(const upk_cover *cover, upk_projected point,
                                                   double slack)
{
    double per_w = 1 / point.w, scale = 1.0 / (1 << cover->shift);
    upk_vec2 at = {(point.x * per_w - cover->rect.x) * scale,
                   (point.y * per_w - cover->rect.y) * scale};
    return (upk_cover_corner){{point.w > 0 && upk_is_in_range(point) ? at.x : NAN, at.y},
                              point.t,
                              slack,
                              upk_mix_bits(upk_mix_bits(upk_sort_key(at.x)) + upk_sort_key(at.y))};
}

/* Adds an occluder. */
void upk_cover_triangle(upk_cover *cover, const upk_cover_corner *a, const upk_cover_corner *b,
                        const upk_cover_corner *c, uint32_t owner);

/* Rounds a rectangle of pixels outwards to whole cells. */
upk_irect upk_cover_round(const upk_cover *cover, upk_irect pixels);

/* Whether closed cells hide all of a footprint, which must be within the cover's rect. */
bool upk_cover_hides(const upk_cover *cover, upk_footprint footprint);

#endif
