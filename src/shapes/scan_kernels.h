/* Kernels of scan.c. Each lane is an entry. */

static UPK_INLINE upk_f32 UPK_KERNEL(sum_of_sizes)(const upk_f32 fields[4])
{
    upk_f32 zero = upk_f32_splat(0), sum = zero;
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++)
        sum = upk_f32_add(sum, upk_f32_max(upk_f32_sub(zero, fields[axis]), fields[axis]));
    return sum;
}

static UPK_INLINE upk_ints UPK_KERNEL(code_entries)(const scan_planes *planes, const char *entries,
                                                    size_t stride, bool transforms)
{
    /* A matrix stretches no vector by more than the sum of its entries' absolute values. */
    upk_f32 fields[4], stretch = upk_f32_splat(transforms ? 0 : 1);
    for (size_t column = 0; transforms && column < 3; column++) {
        upk_f32_load_fields(entries + 4 * column * sizeof(float), stride, fields);
        stretch = upk_f32_add(stretch, UPK_KERNEL(sum_of_sizes)(fields));
    }
    upk_f32_load_fields(entries + (transforms ? 12 * sizeof(float) : 0), stride, fields);
    upk_f32 least = upk_f32_mul_add(UPK_KERNEL(sum_of_sizes)(fields), upk_f32_splat(-0x1p-21F),
                                    upk_f32_mul(stretch, upk_f32_splat(-planes->radius)));
    upk_ints codes = upk_u32_splat(0);
    UPK_UNROLL
    for (int i = 0; i < UPK_SWEEP_PLANES; i++) {
        upk_f32 height = upk_f32_splat(planes->at[i][3]);
        UPK_UNROLL
        for (int axis = 0; axis < 3; axis++)
            height = upk_f32_mul_add(upk_f32_splat(planes->at[i][axis]), fields[axis], height);
        codes = upk_ints_or(codes, upk_ints_and(upk_u32_of_mask(upk_f32_less(height, least)),
                                                upk_u32_splat(1U << i)));
    }
    return codes;
}

static void UPK_KERNEL(code_blocks)(const scan_planes *planes, const char *entries, size_t stride,
                                    bool transforms, size_t blocks, uint8_t *restrict codes)
{
    const scan_planes own = *planes; /* a local copy, so that stores cannot alias it */
    for (; blocks--; codes += CODES_AT_ONCE) {
        uint32_t wide[CODES_AT_ONCE];
        for (size_t line = 0; stride <= 64 && line < stride; line++)
            UPK_PREFETCH_AHEAD(entries + 64 * line);
        for (int i = 0; i < CODES_AT_ONCE; i += UPK_F32_LANES, entries += UPK_F32_LANES * stride)
            upk_ints_store(wide + i, transforms
                                         ? UPK_KERNEL(code_entries)(&own, entries, stride, true)
                                         : UPK_KERNEL(code_entries)(&own, entries, stride, false));
        for (int i = 0; i < CODES_AT_ONCE; i++)
            codes[i] = (uint8_t)wide[i];
    }
}
