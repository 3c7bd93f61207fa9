/* Kernels of triangle.c. */

/* edge_at, with the same rounding. `across` is the edge's x times the pixels' own. */
static UPK_INLINE upk_f64 UPK_KERNEL(edge_at)(const upk_vec3 *edge, upk_f64 across, upk_f64 y)
{
    return upk_f64_add(across,
                       upk_f64_add(upk_f64_mul(upk_f64_splat(edge->y), y), upk_f64_splat(edge->z)));
}

/* Which pixels of a block the triangle covers, and may be near enough at: a bit each, in rows of
 * 1 << shift. */
static uint64_t UPK_KERNEL(cover_block)(const triangle_setup *it, const upk_depth_limits *limits,
                                        upk_irect block, int shift)
{
    static const double centres[4] = {0.5, 1.5, 2.5, 3.5};
    const upk_vec3 *edges = it->edges;
    const double *first =
        limits->at ? limits->at + upk_limit_index(limits, block.x, block.y) : NULL;
    uint64_t covered = 0;
    for (int column = 0; column < block.width; column += UPK_F64_LANES) {
        upk_f64 x = upk_f64_add(upk_f64_splat(block.x + column), upk_f64_load(centres));
        upk_f64 y = upk_f64_splat(block.y + 0.5), across[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++)
            across[i] = upk_f64_mul(upk_f64_splat(edges[i].x), x);
        uint32_t within = upk_low_bits(block.width - column);
        for (int row = 0; row < block.height; row++, y = upk_f64_add(y, upk_f64_splat(1))) {
            upk_f64 a = UPK_KERNEL(edge_at)(&edges[0], across[0], y),
                    b = UPK_KERNEL(edge_at)(&edges[1], across[1], y),
                    c = UPK_KERNEL(edge_at)(&edges[2], across[2], y);
            uint32_t inside = within & upk_f64_bits(upk_f64_less_equal(
                                           upk_f64_splat(0), upk_f64_min(upk_f64_min(a, b), c)));
            if (first) {
                /* The depth test, multiplied through by the sum of the weights. */
                upk_f64 limit = upk_f64_load(first + (ptrdiff_t)row * limits->rect.width + column);
                upk_f64 rise = upk_f64_add(upk_f64_mul(b, upk_f64_splat(it->rises[0])),
                                           upk_f64_mul(c, upk_f64_splat(it->rises[1])));
                upk_f64 room =
                    upk_f64_mul(upk_f64_sub(limit, upk_f64_splat(it->t - it->most_slack)),
                                upk_f64_add(upk_f64_add(a, b), c));
                inside &= upk_f64_bits(upk_f64_less_equal(rise, room));
            }
            covered |= (uint64_t)inside << ((row << shift) + column);
        }
    }
    return covered;
}
