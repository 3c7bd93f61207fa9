/* The SIMD kernels of cull.c, which test bounds against the left and right planes. */

/* reach_inside, for a vector of bounds. `low` holds floats 0 to 3 of each bound, and for boxes
 * `high` holds floats 2 to 5. This version may fuse its multiply-adds, so the two can differ for a
 * bound that exactly touches the plane. */
static UPK_INLINE upk_f32 UPK_KERNEL(reach_inside)(const float plane[4], const upk_f32 *low,
                                                   const upk_f32 *high)
{
    upk_f32 reach = high ? upk_f32_splat(plane[3]) : upk_f32_add(upk_f32_splat(plane[3]), low[3]);
    upk_f32 x = high && plane[0] > 0 ? low[3] : low[0], y = high && plane[1] > 0 ? high[2] : low[1],
            z = high && plane[2] > 0 ? high[3] : low[2];
    reach = upk_f32_mul_add(upk_f32_splat(plane[0]), x, reach);
    reach = upk_f32_mul_add(upk_f32_splat(plane[1]), y, reach);
    return upk_f32_mul_add(upk_f32_splat(plane[2]), z, reach);
}

/* Which of 64 bounds are between the left and right planes, a bit each. */
static UPK_INLINE uint64_t UPK_KERNEL(between_sides)(const upk_frustum *sides, const char *group,
                                                     size_t stride, bool boxes)
{
    uint64_t outside = 0;
    UPK_UNROLL
    for (int i = 0; i < 64; i += UPK_F32_LANES, group += UPK_F32_LANES * stride) {
        upk_f32 low[4], high[4];
        upk_f32_load_fields(group, stride, low);
        if (boxes)
            upk_f32_load_fields(group + 2 * sizeof(float), stride, high);
        upk_f32 least =
            upk_f32_min(UPK_KERNEL(reach_inside)(sides->planes[0], low, boxes ? high : NULL),
                        UPK_KERNEL(reach_inside)(sides->planes[1], low, boxes ? high : NULL));
        outside |= (uint64_t)upk_f32_bits(upk_f32_less(least, upk_f32_splat(0))) << i;
    }
    return ~outside;
}

/* Lists the bounds that are between the left and right planes, and returns how many there are. The
 * caller handles those after the last whole group of 64. */
static size_t UPK_KERNEL(list_between_sides)(const upk_frustum *frustum, bound_list bounds,
                                             uint32_t *kept)
{
    const upk_frustum sides = *frustum; /* a copy, which stores to `kept` cannot alias */
    size_t listed = 0;
    for (uint32_t start = 0; bounds.count - start >= 64; start += 64) {
        const char *group = (const char *)bound_at(bounds, start);
        uint64_t left = bounds.boxes ? UPK_KERNEL(between_sides)(&sides, group, bounds.stride, true)
                        : bounds.stride == 16
                            ? UPK_KERNEL(between_sides)(&sides, group, 16, false)
                            : UPK_KERNEL(between_sides)(&sides, group, bounds.stride, false);
        /* The body runs once even if no bit is set, so that fewer branches are mispredicted. */
        do {
            kept[listed] = start + (uint32_t)upk_lowest_bit(left | (uint64_t)1 << 63);
            listed += left != 0;
            left &= left - 1;
        } while (left);
    }
    return listed;
}
