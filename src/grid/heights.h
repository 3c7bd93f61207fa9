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

/* A chunk is as wide as a strip and as tall as a band of level 0. No tiling has corners on both of
 * a pair of nodes side by side, so a pair shares a place. */
enum {
    UPK_STRIP_WIDTH = 32,
    UPK_CHUNK_SIDE = 16
};

static inline int upk_place_in_chunk(upk_node node)
{
    return (node.y & (UPK_CHUNK_SIDE - 1)) * UPK_CHUNK_SIDE + (node.x & (UPK_STRIP_WIDTH - 1)) / 2;
}

/* Reads nodes that lie near one another, and so mostly in one chunk. */
typedef struct upk_height_reader {
    const upk_heights *heights;
    upk_node last;
    const double *chunk; /* that holds `last`; NULL before the first */
} upk_height_reader;

/* The heights of the chunk that holds a node, which are all 0 if it has none. */
const double *upk_heights_chunk(const upk_heights *heights, upk_node node);

static inline double upk_read_height(upk_height_reader *reader, upk_node node)
{
    if (!reader->chunk || ((node.x ^ reader->last.x) & -UPK_STRIP_WIDTH) |
                              ((node.y ^ reader->last.y) & -UPK_CHUNK_SIDE)) {
        reader->chunk = upk_heights_chunk(reader->heights, node);
        reader->last = node;
    }
    return reader->chunk[upk_place_in_chunk(node)];
}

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
