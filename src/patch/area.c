/* Finds the distinct ids in a large area, at close to the speed of reading it. A pixel *repeats* if
 * it has the same id as the pixel to its left, above it or above right. Those are skipped, so
 * little more than the top of each shape reaches the collector. */
#include "patch/area.h"

#include "simd/simd.h"

#define TEXEL_BYTES ((size_t)16)

static UPK_INLINE uint32_t even_bits_of(uint64_t bits)
{
    bits &= 0x5555555555555555U;
    bits = (bits | bits >> 1) & 0x3333333333333333U;
    bits = (bits | bits >> 2) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits >> 4) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits >> 8) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(bits | bits >> 16);
}

static UPK_INLINE bool same_id(const uint8_t *a, const uint8_t *b, size_t size)
{
    return size == 4 ? !memcmp(a, b, 4) : !memcmp(a, b, 8);
}

/* A bit mask of which of up to 32 pixels repeat. */
static uint32_t find_repeats(const uint8_t *ids, const uint8_t *above, size_t stride, size_t size,
                             int count)
{
    uint32_t repeats = 0;
    for (int i = 0; i < count; i++, ids += stride, above += stride)
        repeats |= (uint32_t)(same_id(ids, above, size) || same_id(ids, ids - stride, size) ||
                              same_id(ids, above + stride, size))
                   << i;
    return repeats;
}

/* A row of the region, and the one above it. */
typedef struct id_rows {
    const uint8_t *ids, *above;
    size_t stride, size;
    int width;
    size_t phase; /* its place in a band of four rows */
} id_rows;

/* Whether each id fills half of a 16-byte texel, as in a small pass. */
static UPK_INLINE bool is_of_texels(id_rows rows)
{
    return rows.stride == TEXEL_BYTES && rows.size == 8;
}

/* Each row prefetches a quarter of each row of the next band. One core reads several pages at once
 * faster than it reads them in turn. */
static UPK_INLINE void prefetch_texels(id_rows rows, int word)
{
    size_t pitch =
        (size_t)(rows.ids - rows.above); /* modulo the address space, for a bottom-up patch */
    size_t ahead = (4 - rows.phase) * pitch +
                   (rows.phase * (size_t)rows.width + 32 * (size_t)word) * (TEXEL_BYTES / 4);
    UPK_UNROLL
    for (size_t line = 0; line < 8; line++)
        UPK_PREFETCH_BEYOND(rows.ids, ahead + line / 2 * pitch + line % 2 * 64);
}

/* The last place at which 32 pixels and their neighbours can be loaded whole. What follows the id
 * of a row's last pixel may lie beyond the plane's memory. */
static UPK_INLINE int last_whole_run(id_rows rows)
{
    return rows.width - 33 - (rows.stride != rows.size);
}

/* A bit mask of the pixels, in one word of a lasso, whose left, upper and upper right neighbours
 * are in the lasso too. */
static UPK_INLINE uint32_t with_neighbours(const upk_region *lasso, int y, int word)
{
    uint32_t left = upk_region_word(lasso, y, word) << 1;
    uint32_t above = upk_region_word(lasso, y - 1, word), above_right = above >> 1;
    if (word > 0)
        left |= upk_region_word(lasso, y, word - 1) >> 31;
    if ((size_t)word + 1 < lasso->pitch)
        above_right |= upk_region_word(lasso, y - 1, word + 1) << 31;
    return left & above & above_right;
}

#define UPK_KERNELS "patch/area_kernels.h"
#include "simd/each_width.h"

void upk_collect_area(upk_result *result, const upk_patch *patch, const upk_region *region)
{
    for (int y = region->rect.y; y < region->rect.y + region->rect.height; y++)
        UPK_DISPATCH(collect_row)(result, patch, region, y);
}
