/* The heights of nodes, stored only where some were set, and bounds on them that let a pick skip
 * the ground between itself and a far hill.
 *
 * Anchors are grouped in upright strips, and each strip in *bands* of 16 lines at level 0, 256 at
 * level 1, and so on. A band bounds the heights of its cells' corners. The bounds follow the
 * ground both ways, as in a min-max pyramid. */
#ifndef UPK_GRID_HEIGHTS_H
#define UPK_GRID_HEIGHTS_H

#include "base/table.h"
#include "grid/lattice.h"

#define UPK_BAND_LEVELS 7

/* The least and the greatest height of some ground. What was never set has the height 0. */
typedef struct upk_relief {
    double low, high;
} upk_relief;

typedef struct upk_heights {
    upk_table chunks, bands;
    upk_relief whole; /* never narrows: it only saves a pick its first few look-ups */
} upk_heights;

void upk_heights_init(upk_heights *heights);
void upk_heights_free(const upk_allocator *allocator, upk_heights *heights);

/* False if memory ran out. */
bool upk_heights_set(const upk_allocator *allocator, upk_heights *heights, upk_node node,
                     double height);

/* The corners of the cell at an anchor, lifted. */
void upk_heights_outline(const upk_heights *heights, const upk_lattice *lattice, upk_node anchor,
                         upk_vec2 corners[UPK_MAX_CORNERS]);

/* Of the bands at a level that hold the anchors `across` on a line. */
upk_relief upk_heights_relief(const upk_heights *heights, int level, upk_run across, int line);

/* The first line of the band at a level that holds a line. */
static inline int upk_band_start(int level, int line)
{
    return line - (int)((uint32_t)line & upk_low_bits(4 * level + 4));
}

#endif
