/* The heights of lattice nodes, stored sparsely, with a min-max pyramid that lets a pick skip the
 * ground between itself and a far hill.
 *
 * Anchors are grouped in vertical *strips*, and each strip in *bands* of 16 lines at level 0, 256
 * at level 1, and so on. A band bounds the heights of its cells' corners. The bounds shrink as well
 * as grow when heights change. */
#ifndef UPK_GRID_HEIGHTS_H
#define UPK_GRID_HEIGHTS_H

#include "base/table.h"
#include "grid/lattice.h"

#define UPK_BAND_LEVELS 7

/* The least and the greatest height of an area. A node that was never set has the height 0. */
typedef struct upk_relief {
    double low, high;
} upk_relief;

typedef struct upk_heights {
    upk_table chunks, bands;
    /* Bounds all heights, and never narrows: it only saves a pick its first few look-ups. */
    upk_relief whole;
} upk_heights;

void upk_heights_init(upk_heights *heights);
void upk_heights_free(const upk_allocator *allocator, upk_heights *heights);

/* False if memory ran out. */
bool upk_heights_set(const upk_allocator *allocator, upk_heights *heights, upk_node node,
                     double height);

/* Heights are stored in *chunks*, each as wide as a strip and as tall as a band of level 0. No
 * tiling has corners on both of a pair of nodes side by side, so each pair shares one entry.
 * Entries run down each column in turn, since a pick reads along a column. */
enum {
    UPK_STRIP_WIDTH = 32,
    UPK_CHUNK_SIDE = 16
};

static inline int upk_place_in_chunk(upk_node node)
{
    return (node.x & (UPK_STRIP_WIDTH - 1)) / 2 * UPK_CHUNK_SIDE + (node.y & (UPK_CHUNK_SIDE - 1));
}

/* The heights of the chunk that contains a node. They are all 0 if that chunk is not stored. */
const double *upk_heights_chunk(const upk_heights *heights, upk_node node);

/* Reads the heights on one vertical line. It caches a chunk, since those that are read together
 * mostly lie in one. */
typedef struct upk_height_reader {
    const upk_heights *heights;
    upk_node top;     /* the line's first node in that chunk */
    const double *at; /* the height of `top` */
} upk_height_reader;

static inline upk_height_reader upk_reader_at(const upk_heights *heights, upk_node node)
{
    node.y &= -UPK_CHUNK_SIDE;
    return (upk_height_reader){heights, node,
                               upk_heights_chunk(heights, node) + upk_place_in_chunk(node)};
}

/* Starts readers of two lines, at about `y`. They mostly share a chunk. */
static inline void upk_start_readers(upk_height_reader readers[2], const upk_heights *heights,
                                     int left, int right, int y)
{
    readers[0] = readers[1] = upk_reader_at(heights, (upk_node){left, y});
    readers[1].top.x = right;
    if ((left ^ right) & -UPK_STRIP_WIDTH)
        readers[1] = upk_reader_at(heights, (upk_node){right, y});
    else
        readers[1].at += upk_place_in_chunk(readers[1].top) - upk_place_in_chunk(readers[0].top);
    UPK_UNROLL
    for (int i = 0; i < 6; i++)
        UPK_PREFETCH(readers[i / 3].at + i % 3 * (UPK_CHUNK_SIDE - 1) / 2);
}

static inline double upk_read_height(upk_height_reader *reader, int y)
{
    if ((uint32_t)(y - reader->top.y) >= UPK_CHUNK_SIDE)
        *reader = upk_reader_at(reader->heights, (upk_node){reader->top.x, y});
    return reader->at[y - reader->top.y];
}

/* The corners of the cell at an anchor, lifted by their heights. */
void upk_heights_outline(const upk_heights *heights, const upk_lattice *lattice, upk_node anchor,
                         upk_vec2 corners[UPK_MAX_CORNERS]);

/* The height range of the bands at `level` that contain the anchors `across` on `line`. */
upk_relief upk_heights_relief(const upk_heights *heights, int level, upk_run across, int line);

/* The first line of the band at `level` that contains `line`. */
static inline int upk_band_start(int level, int line)
{
    return line - (int)((uint32_t)line & upk_low_bits(4 * level + 4));
}

#endif
