/* The SIMD kernels of scan.c, which test boxes for overlap. */

static UPK_INLINE upk_f32 UPK_KERNEL(sides_meet)(const float *starts, const float *ends, float low,
                                                 float high)
{
    return upk_f32_and(upk_f32_less_equal(upk_f32_load(starts), upk_f32_splat(high)),
                       upk_f32_less_equal(upk_f32_splat(low), upk_f32_load(ends)));
}

static uint32_t UPK_KERNEL(scan_group)(const upk_box_group *group, const upk_extent *reach)
{
    uint32_t meeting = 0;
    UPK_UNROLL
    for (int i = 0; i < UPK_LANES; i += UPK_F32_LANES) {
        upk_f32 across =
            UPK_KERNEL(sides_meet)(group->left + i, group->right + i, reach->left, reach->right);
        upk_f32 down =
            UPK_KERNEL(sides_meet)(group->top + i, group->bottom + i, reach->top, reach->bottom);
        meeting |= upk_f32_bits(upk_f32_and(across, down)) << i;
    }
    return meeting;
}

static UPK_INLINE upk_f32 UPK_KERNEL(sides_are_far)(upk_f32 start, upk_f32 size, float low,
                                                    float high)
{
    return upk_f32_or(upk_f32_less(upk_f32_splat(high), start),
                      upk_f32_less(upk_f32_add(start, size), upk_f32_splat(low)));
}

/* The negation of rect_is_far, as a bit mask for UPK_SCAN_STEP entries. */
static uint64_t UPK_KERNEL(scan_array)(const upk_sprite_array *array, size_t first,
                                       const upk_extent *reach)
{
    const char *bounds = (const char *)array->bounds + first * array->stride;
    uint64_t distant = 0;
    for (int i = 0; i < UPK_SCAN_STEP;
         i += UPK_F32_LANES, bounds += UPK_F32_LANES * array->stride) {
        upk_f32 rect[4], zero = upk_f32_splat(0);
        upk_f32_load_fields(bounds, array->stride, rect);
        if (array->integers) {
            UPK_UNROLL
            for (int field = 0; field < 4; field++)
                rect[field] = upk_f32_from_integers(rect[field]);
        }
        upk_f32 sized = upk_f32_and(upk_f32_less(zero, rect[2]), upk_f32_less(zero, rect[3]));
        upk_f32 apart =
            upk_f32_or(UPK_KERNEL(sides_are_far)(rect[0], rect[2], reach->left, reach->right),
                       UPK_KERNEL(sides_are_far)(rect[1], rect[3], reach->top, reach->bottom));
        distant |= (uint64_t)upk_f32_bits(upk_f32_and(sized, apart)) << i;
    }
    return ~distant;
}
