/* The SIMD kernels of sieve.c, which fill a sieve, and test a box in each byte lane. */

/* As sieve_cell does. The far side may be NaN, and is then the farthest cell. */
static UPK_INLINE void UPK_KERNEL(fill_sieve_axis)(upk_sieve_axis *axis, size_t box, upk_f32 start,
                                                   upk_f32 size, upk_f32 scale)
{
    upk_f32 least = upk_f32_splat(-FARTHEST_CELL), most = upk_f32_splat(FARTHEST_CELL);
    upk_f32 first = upk_f32_max(upk_f32_min(upk_f32_mul(start, scale), most), least);
    upk_f32 last =
        upk_f32_max(upk_f32_min(upk_f32_mul(upk_f32_add(start, size), scale), most), least);
    upk_f32 more = upk_f32_add(upk_f32_sub(last, first), upk_f32_splat(1));
    upk_f32_store_bytes(axis->first + box, first);
    upk_f32_store_bytes(axis->more + box, upk_f32_min(more, upk_f32_splat(UINT8_MAX)));
}

static void UPK_KERNEL(fill_sieve)(upk_sieve *sieve, const char *boxes, size_t stride)
{
    upk_f32 x_scale = upk_f32_splat(sieve->x_scale), y_scale = upk_f32_splat(sieve->y_scale);
    for (size_t box = 0; box < UPK_SIEVE_BOXES; box += UPK_F32_LANES) {
        upk_f32 rect[4];
        upk_f32_load_fields(boxes + box * stride, stride, rect);
        UPK_KERNEL(fill_sieve_axis)(&sieve->x, box, rect[0], rect[2], x_scale);
        UPK_KERNEL(fill_sieve_axis)(&sieve->y, box, rect[1], rect[3], y_scale);
    }
}

/* By how many cells each box misses the query on one axis: 0 if they may overlap. */
static UPK_INLINE upk_ints UPK_KERNEL(sieve_gaps)(const upk_sieve_axis *axis, size_t box,
                                                  sieve_run run)
{
    upk_ints past = upk_u8_sub(upk_u8_splat(run.last), upk_ints_load(axis->first + box));
    return upk_u8_sub_saturated(upk_u8_sub_saturated(past, upk_u8_splat(run.more)),
                                upk_ints_load(axis->more + box));
}

static uint64_t UPK_KERNEL(sieve_pass)(const upk_sieve *sieve, sieve_run x, sieve_run y)
{
    uint64_t groups = 0;
    for (size_t box = 0; box < UPK_SIEVE_BOXES; box += sizeof(upk_ints)) {
        uint32_t passes = upk_u8_zero_bits(upk_ints_or(UPK_KERNEL(sieve_gaps)(&sieve->x, box, x),
                                                       UPK_KERNEL(sieve_gaps)(&sieve->y, box, y)));
        /* A vector covers one group of 16 boxes, or two. */
        if (passes)
            groups |= (uint64_t)(((passes & 0xFFFF) != 0) | (passes >> 16 != 0) << 1)
                      << box / UPK_GROUP_BOXES;
    }
    return groups;
}
