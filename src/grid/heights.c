#include "grid/heights.h"

/* A chunk is as wide as a strip and as tall as a band of level 0. No tiling has corners on both of
 * a pair of nodes side by side, so a pair shares a place. */
enum {
    STRIP_WIDTH = 32,
    CHUNK_SIDE = 16,
    CHUNK_BYTES = sizeof(double[CHUNK_SIDE][CHUNK_SIDE])
};

typedef struct height_chunk {
    uint64_t key;
    double *heights;
} height_chunk;

typedef struct height_band {
    uint64_t key;
    upk_relief relief;
} height_band;

static int strip_start(int x)
{
    return x - (x & (STRIP_WIDTH - 1));
}

static uint64_t band_key(int level, upk_node node)
{
    return upk_pair_key(strip_start(node.x) + level, upk_band_start(level, node.y));
}

static int place_in_chunk(upk_node node)
{
    return (node.y & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (node.x & (STRIP_WIDTH - 1)) / 2;
}

static upk_relief relief_with(upk_relief relief, double height)
{
    return (upk_relief){UPK_MIN(relief.low, height), UPK_MAX(relief.high, height)};
}

void upk_heights_init(upk_heights *heights)
{
    *heights = (upk_heights){.chunks.item_size = sizeof(height_chunk),
                             .bands.item_size = sizeof(height_band)};
}

void upk_heights_free(const upk_allocator *allocator, upk_heights *heights)
{
    for (size_t i = 0; i < heights->chunks.count; i++) {
        const height_chunk *chunk = upk_table_item(&heights->chunks, i);
        upk_release(allocator, chunk->heights, CHUNK_BYTES);
    }
    upk_table_free(allocator, &heights->chunks);
    upk_table_free(allocator, &heights->bands);
}

static void widen_bands(upk_heights *heights, upk_node anchor, double height)
{
    for (int level = 0; level < UPK_BAND_LEVELS; level++) {
        height_band *band = upk_table_put(&heights->bands, band_key(level, anchor));
        if (height >= band->relief.low && height <= band->relief.high)
            return;
        band->relief = relief_with(band->relief, height);
    }
    heights->whole = relief_with(heights->whole, height);
}

static height_chunk *add_chunk(const upk_allocator *allocator, upk_table *chunks, uint64_t key)
{
    double *zeros =
        upk_table_reserve(allocator, chunks, 1) ? upk_allocate(allocator, CHUNK_BYTES) : NULL;
    if (!zeros)
        return NULL;
    height_chunk *chunk = upk_table_put(chunks, key);
    chunk->heights = zeros;
    return chunk;
}

bool upk_heights_set(const upk_allocator *allocator, upk_heights *heights, upk_node node,
                     double height)
{
    height_chunk *chunk = upk_table_find(&heights->chunks, band_key(0, node));
    if (!chunk && height == 0)
        return true;
    if (!chunk)
        chunk = add_chunk(allocator, &heights->chunks, band_key(0, node));
    if (!chunk || !upk_table_reserve(allocator, &heights->bands, (size_t)4 * UPK_BAND_LEVELS))
        return false;

    chunk->heights[place_in_chunk(node)] = height;
    /* The cells that share the node have their anchors in up to four bands. */
    for (int i = 0; i < 4; i++) {
        upk_node anchor = {node.x - i % 2 * UPK_CELL_SPAN, node.y - i / 2 * UPK_CELL_SPAN};
        widen_bands(heights, anchor, height);
    }
    return true;
}

void upk_heights_outline(const upk_heights *heights, const upk_lattice *lattice, upk_node anchor,
                         upk_vec2 corners[UPK_MAX_CORNERS])
{
    const height_chunk *chunk = NULL;
    for (int i = 0; i < lattice->corner_count; i++) {
        upk_node node = upk_lattice_corner(lattice, anchor, i);
        if (!chunk || chunk->key != band_key(0, node))
            chunk = upk_table_find(&heights->chunks, band_key(0, node));
        corners[i] = upk_lattice_place(lattice, node);
        if (chunk)
            corners[i].y -= chunk->heights[place_in_chunk(node)];
    }
}

upk_relief upk_heights_relief(const upk_heights *heights, int level, upk_run across, int line)
{
    upk_relief relief = {0};
    for (int x = strip_start(across.first); x <= across.last; x += STRIP_WIDTH) {
        uint64_t key = band_key(level, (upk_node){x, line});
        const height_band *band = upk_table_find(&heights->bands, key);
        if (band)
            relief = relief_with(relief_with(relief, band->relief.low), band->relief.high);
    }
    return relief;
}
