/* The SIMD kernel of morton.c, which computes keys. */

/* Both arrays have room for a whole number of vectors. */
static void UPK_KERNEL(make_keys)(const morton_curve *curve, const upk_bounds *boxes,
                                  uint32_t count, uint32_t *keys)
{
    /* Spreads ten bits apart in four steps, until there are two zeros between each bit and the
     * next. */
    static const uint32_t spread_masks[4] = {0x030000FF, 0x0300F00F, 0x030C30C3, 0x09249249};

    for (uint32_t i = 0; i < count; i += UPK_F32_LANES) {
        upk_f32 low[4], high[4], sizes[3], longest = upk_f32_splat(curve->long_size);
        upk_f32_load_fields((const char *)boxes[i].low, sizeof *boxes, low);
        upk_f32_load_fields((const char *)boxes[i].high, sizeof *boxes, high);
        UPK_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            sizes[axis] = upk_f32_sub(high[axis], low[axis]);
            longest = upk_f32_max(sizes[axis], longest);
        }

        upk_ints key = upk_u32_splat(0);
        UPK_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            upk_f32 origin = upk_f32_splat(curve->origin[axis]);
            upk_f32 place = upk_f32_mul(
                upk_f32_add(upk_f32_sub(low[axis], origin), upk_f32_sub(high[axis], origin)),
                upk_f32_splat(curve->scale));
            upk_ints bits = upk_u32_truncate(
                upk_f32_min(upk_f32_max(place, upk_f32_splat(0)), upk_f32_splat(1023)));
            UPK_UNROLL
            for (int step = 0; step < 4; step++)
                bits = upk_ints_and(upk_ints_or(bits, upk_u32_shift_left(bits, 16 >> step)),
                                    upk_u32_splat(spread_masks[step]));
            upk_ints is_long = upk_u32_of_mask(upk_f32_less_equal(longest, sizes[axis]));
            key = upk_ints_or(key, upk_u32_shift_left(bits, axis));
            key = upk_ints_or(key, upk_ints_and(is_long, upk_u32_splat((uint32_t)(axis + 1) *
                                                                       UPK_FIRST_LONG_KEY)));
        }
        upk_ints_store(keys + i, upk_ints_and(key, upk_u32_splat(curve->mask)));
    }
}
