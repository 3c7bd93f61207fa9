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

/* The heights of one chunk. They are floats, which take half the memory and half the cache, until
 * one is set that only a double can hold. */
typedef struct upk_height_array {
    void *at;
    bool doubles;
} upk_height_array;

static inline double upk_height_in(upk_height_array array, int place)
{
    return array.doubles ? ((const double *)array.at)[place] : ((const float *)array.at)[place];
}

typedef struct upk_cached_chunk {
    upk_node first;
    upk_height_array heights; /* whose `at` is NULL if the entry is unused */
} upk_cached_chunk;

typedef struct upk_heights {
    upk_table chunks, bands;
    /* A direct-mapped cache of `chunks`, which spares a pick the hashing. It is a square of
     * entries, 1 << cache_shift on a side, that repeats across the map. Only setting a height
     * writes it. */
    UPK_ARRAY(upk_cached_chunk) cache;
    int cache_shift;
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

static inline upk_node upk_first_of_chunk(upk_node node)
{
    return (upk_node){node.x & -UPK_STRIP_WIDTH, node.y & -UPK_CHUNK_SIDE};
}

static inline upk_cached_chunk *upk_cache_entry(const upk_heights *heights, upk_node node)
{
    uint32_t mask = (1U << heights->cache_shift) - 1;
    uint32_t x = (uint32_t)node.x / UPK_STRIP_WIDTH & mask,
             y = (uint32_t)node.y / UPK_CHUNK_SIDE & mask;
    return heights->cache.at + (y << heights->cache_shift | x);
}

upk_height_array upk_find_uncached_chunk(const upk_heights *heights, upk_node node);

/* The heights of the chunk that contains a node. They are all 0 if that chunk is not stored. */
static inline upk_height_array upk_heights_chunk(const upk_heights *heights, upk_node node)
{
    upk_node first = upk_first_of_chunk(node);
    const upk_cached_chunk *cached = heights->cache.count ? upk_cache_entry(heights, node) : NULL;
    return cached && cached->first.x == first.x && cached->first.y == first.y && cached->heights.at
               ? cached->heights
               : upk_find_uncached_chunk(heights, node);
}

/* Reads the heights on one vertical line. It caches a chunk, since those that are read together
 * mostly lie in one. */
typedef struct upk_height_reader {
    const upk_heights *heights;
    upk_node top; /* the line's first node in that chunk */
    upk_height_array chunk;
} upk_height_reader;

static inline upk_height_reader upk_reader_at(const upk_heights *heights, upk_node node)
{
    node.y &= -UPK_CHUNK_SIDE;
    return (upk_height_reader){heights, node, upk_heights_chunk(heights, node)};
}

static inline void upk_prefetch_height(const upk_heights *heights, upk_node node)
{
    upk_height_array chunk = upk_heights_chunk(heights, node);
    UPK_PREFETCH((const float *)chunk.at + (upk_place_in_chunk(node) << chunk.doubles));
}

static inline double upk_read_height(upk_height_reader *reader, int y)
{
    if ((uint32_t)(y - reader->top.y) >= UPK_CHUNK_SIDE)
        *reader = upk_reader_at(reader->heights, (upk_node){reader->top.x, y});
    return upk_height_in(reader->chunk, upk_place_in_chunk((upk_node){reader->top.x, y}));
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
