/* Which cells of the screen are covered all over, with no crack however thin, and by how deep.
 *
 * A depth buffer cannot say that, since it knows only pixels' centres. But take some triangles,
 * each turned to run the same way on screen. If all their edges that touch a cell cancel in pairs,
 * then each place of the cell is under as many of them as its centre is. So a cell keeps a sum of
 * hashes of directed edges, and is *closed* when that is 0 and its centre is covered. */
#ifndef UPK_RASTER_COVER_H
#define UPK_RASTER_COVER_H

#include "raster/lens.h"

typedef struct upk_cover_cell {
    double closed_at; /* all that is deeper is hidden; INFINITY while it is open */
    /* Of the triangles of one owner. The next starts afresh, or one outline would spoil it for all.
     */
    double deepest;
    uint64_t edges;
    uint32_t owner;
    bool centre_covered;
} upk_cover_cell;

typedef struct upk_cover {
    upk_irect rect; /* in pixels, and of whole cells */
    int shift;      /* a cell is 1 << shift pixels */
    int columns, rows;
    upk_cover_cell *cells;
} upk_cover;

/* Lays cells over some pixels, and returns how many they are. */
size_t upk_cover_plan(upk_cover *cover, upk_irect pixels);
void upk_cover_open(upk_cover *cover, upk_cover_cell *cells);

/* `slack` is the most that rounding may have moved it along a line of sight. */
void upk_cover_triangle(upk_cover *cover, const upk_projected *a, const upk_projected *b,
                        const upk_projected *c, double slack, uint32_t owner);

/* The pixels of all the cells that some pixels touch. */
upk_irect upk_cover_round(const upk_cover *cover, upk_irect pixels);

/* Whether it hides all of a footprint that is within its rect. */
bool upk_cover_hides(const upk_cover *cover, upk_footprint footprint);

#endif
