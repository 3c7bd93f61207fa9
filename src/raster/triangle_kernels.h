/* The SIMD kernels of triangle.c, which evaluate edge functions over blocks of pixels. */

/* Sets all of `cover` except its shift. The edge functions round exactly as in edge_at. */
static UPK_INLINE void UPK_KERNEL(cover_block)(const triangle_setup *restrict it,
                                               const upk_depth_limits *limits, upk_irect block,
                                               block_cover *restrict cover)
{
    static const double centres[4] = {0.5, 1.5, 2.5, 3.5};
    static const double no_limits[64] = {0};
    const upk_vec3 *edges = it->edges;
    /* Without a depth buffer, every row reads limits of zero and the triangle counts as infinitely
     * near, so the depth test passes. */
    const double *row_limits =
        limits->at ? limits->at + upk_limit_index(limits, block.x, block.y) : no_limits;
    ptrdiff_t pitch = limits->at ? limits->rect.width : 0;
    upk_f64 nearest = upk_f64_splat(limits->at ? it->t - it->most_slack : -INFINITY);
    upk_f64 first_x = upk_f64_add(upk_f64_splat(block.x), upk_f64_load(centres));
    uint64_t covered = 0, within = ~(uint64_t)0 >> (64 - block.width);
    int row_size = 1 << cover->shift;

    for (int row = 0, start = 0; row < block.height;
         row++, start += row_size, row_limits += pitch) {
        upk_f64 x = first_x, y = upk_f64_splat(block.y + row + 0.5), at_row[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++)
            at_row[i] =
                upk_f64_add(upk_f64_mul(upk_f64_splat(edges[i].y), y), upk_f64_splat(edges[i].z));
        uint64_t inside = 0;
        for (int column = 0; column < block.width; column += UPK_F64_LANES) {
            upk_f64 weights[3];
            UPK_UNROLL
            for (int i = 0; i < 3; i++)
                weights[i] = upk_f64_add(upk_f64_mul(upk_f64_splat(edges[i].x), x), at_row[i]);
            upk_f64 sum = upk_f64_add(upk_f64_add(weights[0], weights[1]), weights[2]);
            upk_f64 rise = upk_f64_add(upk_f64_mul(weights[1], upk_f64_splat(it->rises[0])),
                                       upk_f64_mul(weights[2], upk_f64_splat(it->rises[1])));
            upk_f64_store(cover->sums + start + column, sum);
            upk_f64_store(cover->rises + start + column, rise);
            /* The depth test is multiplied through by `sum`, which saves a division. */
            upk_f64 room =
                upk_f64_mul(upk_f64_sub(upk_f64_load(row_limits + column), nearest), sum);
            upk_f64 least =
                upk_f64_min(upk_f64_min(upk_f64_min(weights[0], weights[1]), weights[2]),
                            upk_f64_sub(room, rise));
            inside |= (uint64_t)upk_f64_bits(upk_f64_less_equal(upk_f64_splat(0), least)) << column;
            x = upk_f64_add(x, upk_f64_splat(UPK_F64_LANES));
        }
        covered |= (inside & within) << start;
    }
    cover->pixels = covered;
}

/* Works in blocks of 64 pixels, so that a small triangle is one block and takes few branches. */
static bool UPK_KERNEL(fill_triangle)(upk_raster *raster, upk_primitive *triangle,
                                      triangle_setup *it, upk_irect rect)
{
    if (!start_setup(it, triangle) ||
        (rect.width * rect.height > 32 && misses_rect(it->edges, rect)))
        return true;
    block_cover cover;
    cover.shift = rect.width <= 8 ? 3 : rect.width <= 16 ? 4 : 6;
    int rows = 64 >> cover.shift;
    for (int y = rect.y; y < rect.y + rect.height; y += rows) {
        int x = rect.x, end = rect.x + rect.width;
        if (rows == 1)
            narrow_row(it->edges, y + 0.5, &x, &end);
        for (; x < end; x += 64) {
            upk_irect block = {x, y, UPK_MIN(end - x, 64), UPK_MIN(rect.y + rect.height - y, rows)};
            UPK_KERNEL(cover_block)(it, &raster->limits, block, &cover);
            if (!cover.pixels)
                continue;
            if (!it->complete && !complete_setup(raster->camera, triangle, it))
                return true;
            if (!shade_block(raster, triangle, it, block, &cover))
                return false;
        }
    }
    return true;
}
