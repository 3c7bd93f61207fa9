/* The SIMD kernels of raster.c, which search the depth buffer. */

/* Whether any limit in some pixels is at least `t`. */
static bool UPK_KERNEL(any_limit_reaches)(const upk_depth_limits *limits, upk_irect rect, double t)
{
    const double *row = limits->at + upk_limit_index(limits, rect.x, rect.y);
    ptrdiff_t pitch = limits->rect.width, last = (rect.height - 1) * pitch;
    upk_f64 least = upk_f64_splat(t);
    for (int x = 0; x < rect.width; x += UPK_F64_LANES) {
        /* Four rows at a time, repeating the last, so that a small triangle takes one turn. */
        upk_f64 most = upk_f64_splat(-INFINITY);
        for (ptrdiff_t y = 0; y <= last; y += 4 * pitch) {
            UPK_UNROLL
            for (ptrdiff_t i = 0; i < 4; i++)
                most = upk_f64_max(most, upk_f64_load(row + x + UPK_MIN(y + i * pitch, last)));
        }
        if (upk_f64_bits(upk_f64_less_equal(least, most)) & upk_low_bits(rect.width - x))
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

static UPK_INLINE upk_f64 UPK_KERNEL(quadratic_at)(const quadratic *it, upk_f64 x, double y)
{
    upk_f64 slope =
        upk_f64_add(upk_f64_mul(upk_f64_splat(it->xx), x), upk_f64_splat(it->x + it->xy * y));
    return upk_f64_add(upk_f64_mul(slope, x), upk_f64_splat(it->one + (it->y + it->yy * y) * y));
}

/* Whether the line of sight of any pixel, in one vector's worth of a row, enters the sphere before
 * that pixel's limit. */
static UPK_INLINE bool UPK_KERNEL(enters_sphere)(const sphere_view *sphere, int column, int y)
{
    static const double lanes[4] = {0, 1, 2, 3};
    upk_f64 limit = upk_f64_load(sphere->limits + (ptrdiff_t)y * sphere->pitch + column);
    if (!upk_f64_bits(upk_f64_less_equal(upk_f64_splat(sphere->nearest), limit)))
        return false;
    upk_f64 x = upk_f64_add(upk_f64_splat(column), upk_f64_load(lanes));
    upk_f64 a = UPK_KERNEL(quadratic_at)(&sphere->a, x, y),
            b = UPK_KERNEL(quadratic_at)(&sphere->b, x, y);
    upk_f64 t = upk_f64_min(limit, upk_f64_div(b, a));
    upk_f64 outside = upk_f64_add(upk_f64_mul(upk_f64_sub(upk_f64_mul(a, t), upk_f64_add(b, b)), t),
                                  UPK_KERNEL(quadratic_at)(&sphere->c, x, y));
    return upk_f64_bits(upk_f64_less_equal(outside, upk_f64_splat(0))) &
           upk_low_bits(sphere->width - column);
}

/* Bounds all such pixels, relative to the first pixel tested. Each row is searched from both ends,
 * and only outside the columns that are already within the bounds. */
static upk_irect UPK_KERNEL(enter_sphere)(const sphere_view *sphere, int height)
{
    int width = sphere->width, last = (width - 1) / UPK_F64_LANES * UPK_F64_LANES;
    int left = width, right = 0, top = 0, bottom = height;
    for (; top < bottom && left == width; top += left == width)
        for (left = 0; left < width && !UPK_KERNEL(enters_sphere)(sphere, left, top);)
            left = UPK_MIN(left + UPK_F64_LANES, width);
    for (right = left; top < bottom; bottom--) {
        int column = last;
        while (column >= 0 && !UPK_KERNEL(enters_sphere)(sphere, column, bottom - 1))
            column -= UPK_F64_LANES;
        if (column >= 0)
            break;
    }
    for (int y = top; y < bottom; y++) {
        for (int column = 0; column < left; column += UPK_F64_LANES)
            left = UPK_KERNEL(enters_sphere)(sphere, column, y) ? column : left;
        for (int column = last; column > right; column -= UPK_F64_LANES)
            right = UPK_KERNEL(enters_sphere)(sphere, column, y) ? column : right;
    }
    return (upk_irect){left, top, UPK_MIN(right + UPK_F64_LANES, width) - left, bottom - top};
}
