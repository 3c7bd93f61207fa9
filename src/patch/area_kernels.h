/* The SIMD kernels of area.c, which compare ids with their neighbours. */

static UPK_INLINE upk_ints UPK_KERNEL(same_ids)(const uint8_t *a, const uint8_t *b, size_t size)
{
    return size == 4 ? upk_u32_equal(upk_ints_load(a), upk_ints_load(b))
                     : upk_u64_equal(upk_ints_load(a), upk_ints_load(b));
}

/* A mask of the ids in one vector that repeat. Lanes between ids have no meaning. */
static UPK_INLINE upk_ints UPK_KERNEL(repeating_ids)(const uint8_t *ids, const uint8_t *above,
                                                     size_t stride, size_t size)
{
    return upk_ints_or(upk_ints_or(UPK_KERNEL(same_ids)(ids, above, size),
                                   UPK_KERNEL(same_ids)(ids, ids - stride, size)),
                       UPK_KERNEL(same_ids)(ids, above + stride, size));
}

/* find_repeats for 32 pixels, with a bit for each `size` bytes of them. */
static UPK_INLINE uint64_t UPK_KERNEL(find_repeats)(const uint8_t *ids, const uint8_t *above,
                                                    size_t stride, size_t size)
{
    uint64_t repeats = 0;
    UPK_UNROLL
    for (size_t at = 0; at < 32 * stride; at += sizeof(upk_ints)) {
        upk_ints same = UPK_KERNEL(repeating_ids)(ids + at, above + at, stride, size);
        repeats |= (uint64_t)(size == 4 ? upk_u32_bits(same) : upk_u64_bits(same)) << at / size;
    }
    return repeats;
}

/* The first word from `word` on that may have a pixel that does not repeat, in a row of texels. */
static UPK_INLINE int UPK_KERNEL(skip_repeating_texels)(id_rows rows, int word)
{
    const uint32_t id_lanes = 5 & upk_low_bits(sizeof(upk_ints) / 8);
    for (; 32 * word <= last_whole_run(rows); word++) {
        size_t start = (size_t)word * 32 * TEXEL_BYTES;
        const uint8_t *ids = rows.ids + start, *above = rows.above + start;
        upk_ints all = upk_u32_splat(UINT32_MAX);
        prefetch_texels(rows, word);
        UPK_UNROLL
        for (size_t line = 0; line < 32 * TEXEL_BYTES; line += 64) {
            UPK_UNROLL
            for (size_t at = line; at < line + 64; at += sizeof(upk_ints))
                all = upk_ints_and(all,
                                   UPK_KERNEL(repeating_ids)(ids + at, above + at, TEXEL_BYTES, 8));
        }
        if (~upk_u64_bits(all) & id_lanes)
            break;
    }
    return word;
}

/* The 32 pixels that are compared move inwards at a row's ends. Those left out count as new. */
static UPK_INLINE uint32_t UPK_KERNEL(repeats_in_word)(id_rows rows, int word)
{
    int first = UPK_MAX(UPK_MIN(32 * word, last_whole_run(rows)), 1);
    const uint8_t *ids = rows.ids + (size_t)first * rows.stride,
                  *above = rows.above + (size_t)first * rows.stride;
    uint64_t repeats;
    if (last_whole_run(rows) < 1 || (rows.stride != rows.size && !is_of_texels(rows))) {
        repeats =
            find_repeats(ids, above, rows.stride, rows.size, UPK_MIN(32, rows.width - 1 - first));
    } else if (is_of_texels(rows)) {
        prefetch_texels(rows, word);
        repeats = even_bits_of(UPK_KERNEL(find_repeats)(ids, above, TEXEL_BYTES, 8));
    } else {
        repeats = rows.size == 4 ? UPK_KERNEL(find_repeats)(ids, above, 4, 4)
                                 : UPK_KERNEL(find_repeats)(ids, above, 8, 8);
    }
    return (uint32_t)(repeats << 1 >> (32 * word + 1 - first));
}

static void UPK_KERNEL(collect_row)(upk_result *result, const upk_patch *patch,
                                    const upk_region *region, int y)
{
    const upk_region area = *region; /* a copy, which the collector's stores cannot alias */
    upk_irect rect = area.rect;
    id_rows rows = {upk_plane_at(patch, &patch->ids, rect.x, y),
                    upk_plane_at(patch, &patch->ids, rect.x, UPK_MAX(y - 1, rect.y)),
                    patch->ids.stride,
                    upk_id_size(patch->encoding),
                    rect.width,
                    (size_t)(y - rect.y) % 4};
    for (int word = 0; 32 * word < rect.width; word++) {
        if (!area.bits && y > rect.y && word > 0 && is_of_texels(rows))
            word = UPK_KERNEL(skip_repeating_texels)(rows, word);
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
