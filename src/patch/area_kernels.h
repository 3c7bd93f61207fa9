/* Kernels of area.c. */

static UPK_INLINE upk_ints UPK_KERNEL(same_ids)(const uint8_t *a, const uint8_t *b, size_t size)
{
    return size == 4 ? upk_u32_equal(upk_ints_load(a), upk_ints_load(b))
                     : upk_u64_equal(upk_ints_load(a), upk_ints_load(b));
}

/* find_repeats, for 32 ids that are packed. */
static UPK_INLINE uint32_t UPK_KERNEL(find_repeats)(const uint8_t *ids, const uint8_t *above,
                                                    size_t size)
{
    uint32_t repeats = 0;
    UPK_UNROLL
    for (size_t at = 0; at < 32 * size; at += sizeof(upk_ints)) {
        upk_ints same = upk_ints_or(UPK_KERNEL(same_ids)(ids + at, above + at, size),
                                    UPK_KERNEL(same_ids)(ids + at, ids + at - size, size));
        same = upk_ints_or(same, UPK_KERNEL(same_ids)(ids + at, above + at + size, size));
        repeats |= (size == 4 ? upk_u32_bits(same) : upk_u64_bits(same)) << at / size;
    }
    return repeats;
}

/* The same for ids that each take half of their texel, as those of a small pass do. */
static UPK_INLINE uint32_t UPK_KERNEL(find_repeats_in_texels)(const uint8_t *ids,
                                                              const uint8_t *above)
{
    uint64_t halves = 0;
    UPK_UNROLL
    for (size_t line = 0; line < 32 * TEXEL_BYTES; line += 64) {
        UPK_PREFETCH_AHEAD(ids + line);
        UPK_UNROLL
        for (size_t at = line; at < line + 64; at += sizeof(upk_ints)) {
            upk_ints same = upk_ints_or(UPK_KERNEL(same_ids)(ids + at, above + at, 8),
                                        UPK_KERNEL(same_ids)(ids + at, ids + at - TEXEL_BYTES, 8));
            same = upk_ints_or(same, UPK_KERNEL(same_ids)(ids + at, above + at + TEXEL_BYTES, 8));
            halves |= (uint64_t)upk_u64_bits(same) << at / 8;
        }
    }
    return even_bits_of(halves);
}

/* A row's first and last pixels each lack a neighbour, and never repeat. */
static UPK_INLINE uint32_t UPK_KERNEL(repeats_in_word)(id_rows rows, int word)
{
    int first = word == 0, count = UPK_MIN(32, rows.width - 1 - 32 * word) - first;
    size_t start = (size_t)(32 * word + first) * rows.stride;
    const uint8_t *ids = rows.ids + start, *above = rows.above + start;
    /* Not as far as the row's last texel, whose other half may be beyond the plane. */
    if (rows.stride == TEXEL_BYTES && rows.size == 8 && !first && 32 * word + 33 < rows.width)
        return UPK_KERNEL(find_repeats_in_texels)(ids, above);
    if (count < 32 || rows.stride != rows.size)
        return find_repeats(ids, above, rows.stride, rows.size, count) << first;
    return rows.size == 4 ? UPK_KERNEL(find_repeats)(ids, above, 4)
                          : UPK_KERNEL(find_repeats)(ids, above, 8);
}

static void UPK_KERNEL(collect_row)(upk_result *result, const upk_patch *patch,
                                    const upk_region *region, int y)
{
    const upk_region area = *region; /* a copy, which collecting cannot change */
    upk_irect rect = area.rect;
    id_rows rows = {upk_plane_at(patch, &patch->ids, rect.x, y),
                    upk_plane_at(patch, &patch->ids, rect.x, UPK_MAX(y - 1, rect.y)),
                    patch->ids.stride, upk_id_size(patch->encoding), rect.width};
    for (int word = 0; 32 * word < rect.width; word++) {
        uint32_t fresh = upk_region_word(&area, y, word);
        if (fresh && y > rect.y)
            fresh &= ~(UPK_KERNEL(repeats_in_word)(rows, word) &
                       (area.bits ? with_neighbours(&area, y, word) : ~0U));
        for (; fresh; fresh &= fresh - 1) {
            int x = rect.x + 32 * word + upk_lowest_bit(fresh);
            upk_collect(result, &(upk_candidate){.id = upk_plane_id(patch, x, y), .pixel = {x, y}});
        }
    }
}
