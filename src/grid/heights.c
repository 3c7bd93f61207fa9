/* Sets heights, and keeps the min-max pyramid up to date. */
#include "grid/heights.h"

#include <string.h>

enum {
    CHUNK_PLACES = UPK_CHUNK_SIDE * UPK_CHUNK_SIDE,
    BANDS_IN_A_BAND = 16
};

typedef struct height_chunk {
    uint64_t key;
    upk_node first;
    upk_height_array heights;
    upk_relief relief;
} height_chunk;

typedef struct height_band {
    uint64_t key;
    upk_relief relief;
} height_band;

static int strip_start(int x)
{
    return x - (x & (UPK_STRIP_WIDTH - 1));
}

static uint64_t band_key(int level, upk_node node)
{
    return upk_pair_key(strip_start(node.x) + level, upk_band_start(level, node.y));
}

static const upk_relief no_relief = {INFINITY, -INFINITY};

static upk_relief join_reliefs(upk_relief a, upk_relief b)
{
    return (upk_relief){UPK_MIN(a.low, b.low), UPK_MAX(a.high, b.high)};
}

/* Whether the range `whole` may shrink when a part of it changes from `was` to `now`. It may if
 * that part was at one of its ends and has moved inwards. */
static bool may_narrow(upk_relief whole, upk_relief was, upk_relief now)
{
    return (was.low == whole.low && now.low > was.low) ||
           (was.high == whole.high && now.high < was.high);
}

void upk_heights_init(upk_heights *heights)
{
    *heights = (upk_heights){.chunks.item_size = sizeof(height_chunk),
                             .bands.item_size = sizeof(height_band)};
}

static size_t bytes_of_chunk(bool doubles)
{
    return CHUNK_PLACES * (doubles ? sizeof(double) : sizeof(float));
}

void upk_heights_free(const upk_allocator *allocator, upk_heights *heights)
{
    for (size_t i = 0; i < heights->chunks.count; i++) {
        const height_chunk *chunk = upk_table_item(&heights->chunks, i);
        upk_release(allocator, chunk->heights.at, bytes_of_chunk(chunk->heights.doubles));
    }
    upk_table_free(allocator, &heights->chunks);
    upk_table_free(allocator, &heights->bands);
    UPK_FREE(allocator, heights->cache);
}

static upk_relief relief_of_band(const upk_heights *heights, int level, upk_node anchor)
{
    const height_band *band = upk_table_find(&heights->bands, band_key(level, anchor));
    return band ? band->relief : (upk_relief){0};
}

/* The cells of a band at level 0 have their corners in its own chunk and in three beside it. */
static upk_relief relief_from_chunks(const upk_heights *heights, upk_node anchor)
{
    upk_relief relief = no_relief;
    for (int i = 0; i < 4; i++) {
        upk_node node = {anchor.x + i % 2 * UPK_STRIP_WIDTH, anchor.y + i / 2 * UPK_CHUNK_SIDE};
        const height_chunk *chunk = upk_table_find(&heights->chunks, band_key(0, node));
        relief = join_reliefs(relief, chunk ? chunk->relief : (upk_relief){0});
    }
    return relief;
}

static upk_relief relief_from_bands(const upk_heights *heights, int level, upk_node anchor)
{
    upk_relief relief = no_relief;
    int first = upk_band_start(level, anchor.y);
    for (int i = 0; i < BANDS_IN_A_BAND; i++) {
        upk_node node = {anchor.x, first + (i << 4 * level)};
        relief = join_reliefs(relief, relief_of_band(heights, level - 1, node));
    }
    return relief;
}

/* Refits the bands that contain an anchor, from level 0 upwards until one is unchanged. */
static void refit_bands(upk_heights *heights, upk_node anchor)
{
    upk_relief was = {0}, now = relief_from_chunks(heights, anchor);
    for (int level = 0; level < UPK_BAND_LEVELS; level++) {
        height_band *band = upk_table_put(&heights->bands, band_key(level, anchor));
        if (level > 0)
            now = may_narrow(band->relief, was, now) ? relief_from_bands(heights, level, anchor)
                                                     : join_reliefs(band->relief, now);
        was = band->relief;
        if (was.low == now.low && was.high == now.high)
            return;
        band->relief = now;
    }
}

static upk_relief relief_at(const height_chunk *chunk, int place)
{
    double height = upk_height_in(chunk->heights, place);
    return (upk_relief){height, height};
}

/* Returns whether the chunk's height range has changed. */
static bool set_in_chunk(height_chunk *chunk, int place, double height)
{
    upk_relief before = chunk->relief, now = {height, height};
    upk_relief was = relief_at(chunk, place);
    if (chunk->heights.doubles)
        ((double *)chunk->heights.at)[place] = height;
    else
        ((float *)chunk->heights.at)[place] = (float)height;
    chunk->relief = join_reliefs(before, now);
    if (may_narrow(before, was, now)) {
        /* Heights are mostly set in reading order, so the next one in that order often still has
         * the old extreme, which saves a scan of the chunk. */
        double next = upk_height_in(chunk->heights, (place + UPK_CHUNK_SIDE) % (CHUNK_PLACES - 1));
        if (next != was.low) {
            UPK_COUNT(items, CHUNK_PLACES);
            for (int i = 0; i < CHUNK_PLACES; i++)
                now = join_reliefs(now, relief_at(chunk, i));
            chunk->relief = now;
        }
    }
    return chunk->relief.low != before.low || chunk->relief.high != before.high;
}

static void cache_chunk(upk_heights *heights, const height_chunk *chunk)
{
    *upk_cache_entry(heights, chunk->first) = (upk_cached_chunk){chunk->first, chunk->heights};
}

/* Before a chunk is added, grows the cache so that it never has fewer entries than chunks. */
static bool reserve_cache(const upk_allocator *allocator, upk_heights *heights)
{
    if (heights->chunks.count < heights->cache.count)
        return true;
    int shift = heights->cache_shift + 1;
    size_t count = (size_t)1 << 2 * shift;
    if (!UPK_RESERVE(allocator, heights->cache, count))
        return false;
    memset(heights->cache.at, 0, count * sizeof *heights->cache.at);
    heights->cache.count = count;
    heights->cache_shift = shift;
    for (size_t i = 0; i < heights->chunks.count; i++)
        cache_chunk(heights, upk_table_item(&heights->chunks, i));
    return true;
}

static height_chunk *add_chunk(const upk_allocator *allocator, upk_heights *heights, upk_node node)
{
    if (!upk_table_reserve(allocator, &heights->chunks, 1) || !reserve_cache(allocator, heights))
        return NULL;
    void *zeros = upk_allocate(allocator, bytes_of_chunk(false));
    if (!zeros)
        return NULL;
    height_chunk *chunk = upk_table_put(&heights->chunks, band_key(0, node));
    chunk->first = upk_first_of_chunk(node);
    chunk->heights.at = zeros;
    cache_chunk(heights, chunk);
    return chunk;
}

/* Converts a chunk to doubles, if it needs them to hold this height. */
static bool widen_chunk_for(const upk_allocator *allocator, upk_heights *heights,
                            height_chunk *chunk, double height)
{
    if (chunk->heights.doubles || (float)height == height)
        return true;
    double *doubles = upk_allocate(allocator, bytes_of_chunk(true));
    if (!doubles)
        return false;
    for (int i = 0; i < CHUNK_PLACES; i++)
        doubles[i] = upk_height_in(chunk->heights, i);
    upk_release(allocator, chunk->heights.at, bytes_of_chunk(false));
    chunk->heights = (upk_height_array){doubles, true};
    cache_chunk(heights, chunk);
    return true;
}

bool upk_heights_set(const upk_allocator *allocator, upk_heights *heights, upk_node node,
                     double height)
{
    height_chunk *chunk = upk_table_find(&heights->chunks, band_key(0, node));
    if (!chunk && height == 0)
        return true;
    if (!chunk)
        chunk = add_chunk(allocator, heights, node);
    if (!chunk || !widen_chunk_for(allocator, heights, chunk, height) ||
        !upk_table_reserve(allocator, &heights->bands, (size_t)4 * UPK_BAND_LEVELS))
        return false;

    if (!set_in_chunk(chunk, upk_place_in_chunk(node), height))
        return true;
    heights->whole = join_reliefs(heights->whole, chunk->relief);
    for (int i = 0; i < 4; i++)
        refit_bands(heights,
                    (upk_node){node.x - i % 2 * UPK_STRIP_WIDTH, node.y - i / 2 * UPK_CHUNK_SIDE});
    return true;
}

upk_height_array upk_find_uncached_chunk(const upk_heights *heights, upk_node node)
{
    static const float flat[CHUNK_PLACES];
    const height_chunk *chunk = upk_table_find(&heights->chunks, band_key(0, node));
    return chunk ? chunk->heights : (upk_height_array){(void *)flat};
}

void upk_heights_outline(const upk_heights *heights, const upk_lattice *lattice, upk_node anchor,
                         upk_vec2 corners[UPK_MAX_CORNERS])
{
    upk_node cached = anchor;
    upk_height_array chunk = upk_heights_chunk(heights, cached);
    for (int i = 0; i < lattice->corner_count; i++) {
        upk_node node = upk_lattice_corner(lattice, anchor, i);
        if (band_key(0, node) != band_key(0, cached)) {
            cached = node;
            chunk = upk_heights_chunk(heights, node);
        }
        corners[i] = upk_lattice_place(lattice, node);
        corners[i].y -= upk_height_in(chunk, upk_place_in_chunk(node));
    }
}

upk_relief upk_heights_relief(const upk_heights *heights, int level, upk_run across, int line)
{
    UPK_ASSERT(across.first <= across.last);
    upk_relief relief = no_relief;
    for (int x = strip_start(across.first); x <= across.last; x += UPK_STRIP_WIDTH)
        relief = join_reliefs(relief, relief_of_band(heights, level, (upk_node){x, line}));
    return relief;
}
