/* The SIMD kernels of scan.c, which test boxes for overlap. */

static UPK_INLINE upk_f32 UPK_KERNEL(sides_are_far)(upk_f32 start, upk_f32 size, float low,
                                                    float high)
{
    return upk_f32_or(upk_f32_less(upk_f32_splat(high), start),
                      upk_f32_less(upk_f32_add(start, size), upk_f32_splat(low)));
}

/* rect_is_far, as a bit mask for one box in each lane. */
static UPK_INLINE uint32_t UPK_KERNEL(rects_are_far)(upk_rects rects, size_t first,
                                                     upk_extent reach)
{
    upk_f32 rect[4], zero = upk_f32_splat(0);
    upk_f32_load_fields(rects.at + first * rects.stride, rects.stride, rect);
    if (rects.integers) {
        UPK_UNROLL
        for (int field = 0; field < 4; field++)
            rect[field] = upk_f32_from_integers(rect[field]);
    }
    upk_f32 sized = upk_f32_and(upk_f32_less(zero, rect[2]), upk_f32_less(zero, rect[3]));
    upk_f32 apart =
        upk_f32_or(UPK_KERNEL(sides_are_far)(rect[0], rect[2], reach.left, reach.right),
                   UPK_KERNEL(sides_are_far)(rect[1], rect[3], reach.top, reach.bottom));
    return upk_f32_bits(upk_f32_and(sized, apart));
}

static uint64_t UPK_KERNEL(scan_rects)(const upk_rects *rects, size_t first, size_t count,
                                       const upk_extent *reach)
{
    uint64_t distant = 0;
    size_t i = 0;
    for (; i + UPK_F32_LANES <= count; i += UPK_F32_LANES)
        distant |= (uint64_t)UPK_KERNEL(rects_are_far)(*rects, first + i, *reach) << i;
    for (; i < count; i++)
        distant |= (uint64_t)rect_is_far(upk_rect_at(rects, first + i), *reach) << i;
    return count < UPK_SCAN_STEP ? ~distant & (((uint64_t)1 << count) - 1) : ~distant;
}
