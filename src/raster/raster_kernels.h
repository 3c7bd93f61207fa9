/* Kernels of raster.c. */

/* Whether any limit in some pixels is at least `t`. */
static bool UPK_KERNEL(any_limit_reaches)(const upk_depth_limits *limits, upk_irect rect, double t)
{
    const double *row = limits->at + upk_limit_index(limits, rect.x, rect.y);
    upk_f64 least = upk_f64_splat(t);
    for (int x = 0; x < rect.width; x += UPK_F64_LANES) {
        uint32_t reaching = 0;
        for (ptrdiff_t y = 0; y < rect.height; y++)
            reaching |= upk_f64_bits(
                upk_f64_less_equal(least, upk_f64_load(row + y * limits->rect.width + x)));
        if (reaching & upk_low_bits(rect.width - x))
            return true;
    }
    return false;
}

/* The greatest limit of a whole block. */
static double UPK_KERNEL(block_limit)(const upk_depth_limits *limits, int left, int top)
{
    const double *row = limits->at + upk_limit_index(limits, left, top);
    upk_f64 most = upk_f64_load(row);
    for (int y = 0; y < UPK_BLOCK_SIZE; y++, row += limits->rect.width) {
        UPK_UNROLL
        for (int x = 0; x < UPK_BLOCK_SIZE; x += UPK_F64_LANES)
            most = upk_f64_max(most, upk_f64_load(row + x));
    }
    double lanes[UPK_F64_LANES], greatest = -INFINITY;
    upk_f64_store(lanes, most);
    for (int i = 0; i < UPK_F64_LANES; i++)
        greatest = UPK_MAX(greatest, lanes[i]);
    return greatest;
}
