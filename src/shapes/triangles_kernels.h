/* Kernels of triangles.c. Each lane is a triangle. */

/* upk_row_at, with the same rounding. */
static UPK_INLINE upk_f64 UPK_KERNEL(row_at)(const upk_row *row, const upk_f64 point[3])
{
    upk_f64 sum = upk_f64_add(upk_f64_mul(upk_f64_splat(row->n.x), point[0]),
                              upk_f64_mul(upk_f64_splat(row->n.y), point[1]));
    sum = upk_f64_add(sum, upk_f64_mul(upk_f64_splat(row->n.z), point[2]));
    return upk_f64_add(sum, upk_f64_splat(row->d));
}

/* Judges those of the triangles that hold the origin once they are projected along the ray. */
static double UPK_KERNEL(cast_triangles)(void *context, const uint32_t *items, uint64_t which)
{
    mesh_cast *cast = context;
    const upk_shape_data *mesh = cast->placed->shape;
    while (which) {
        /* Spare lanes repeat the last. */
        uint32_t primitives[UPK_F64_LANES], used = 0;
        const float *corners[3][UPK_F64_LANES];
        uint64_t last = which;
        UPK_UNROLL
        for (int lane = 0; lane < UPK_F64_LANES; lane++) {
            UPK_COUNT(primitives, which != 0);
            used |= (uint32_t)(which != 0) << lane;
            last = which ? which : last;
            which &= which - 1;
            primitives[lane] = items[upk_lowest_bit(last)];
            upk_find_corners(mesh, 3, primitives[lane], &corners[0][lane], &corners[1][lane],
                             &corners[2][lane]);
        }

        upk_f64 u[3], v[3], edges[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++) {
            upk_f64 point[3];
            upk_f64_load_points(corners[i], point);
            u[i] = UPK_KERNEL(row_at)(&cast->local.u, point);
            v[i] = UPK_KERNEL(row_at)(&cast->local.v, point);
        }
        UPK_UNROLL
        for (int i = 0; i < 3; i++)
            edges[i] = upk_f64_sub(upk_f64_mul(u[(i + 1) % 3], v[(i + 2) % 3]),
                                   upk_f64_mul(v[(i + 1) % 3], u[(i + 2) % 3]));
        upk_f64 zero = upk_f64_splat(0);
        upk_f64 least = upk_f64_min(upk_f64_min(edges[0], edges[1]), edges[2]);
        upk_f64 most = upk_f64_max(upk_f64_max(edges[0], edges[1]), edges[2]);
        uint32_t holding = used & (upk_f64_bits(upk_f64_less_equal(zero, least)) |
                                   upk_f64_bits(upk_f64_less_equal(most, zero)));
        if (!holding)
            continue;

        /* Seen edge on, all three edges are rounding error, and may agree far from the triangle. */
        least = upk_f64_max(upk_f64_min(upk_f64_min(u[0], u[1]), u[2]),
                            upk_f64_min(upk_f64_min(v[0], v[1]), v[2]));
        most = upk_f64_min(upk_f64_max(upk_f64_max(u[0], u[1]), u[2]),
                           upk_f64_max(upk_f64_max(v[0], v[1]), v[2]));
        holding &= upk_f64_bits(upk_f64_less_equal(least, zero)) &
                   upk_f64_bits(upk_f64_less_equal(zero, most));
        double areas[3][UPK_F64_LANES];
        UPK_UNROLL
        for (int i = 0; i < 3; i++)
            upk_f64_store(areas[i], edges[i]);
        for (; holding; holding &= holding - 1) {
            int lane = upk_lowest_bit(holding);
            const upk_vec3 own[3] = {upk_widen(corners[0][lane]), upk_widen(corners[1][lane]),
                                     upk_widen(corners[2][lane])};
            judge_triangle(cast, primitives[lane], own,
                           (upk_vec3){areas[0][lane], areas[1][lane], areas[2][lane]});
        }
    }
    return cast->any && cast->found ? -INFINITY : cast->local_end;
}

/* Finds where on screen each of some triangles lies. */
static void UPK_KERNEL(bound_on_screen)(const upk_shape_data *mesh, const upk_lens *lens,
                                        const uint32_t *items, uint32_t count,
                                        screen_bounds *bounds)
{
    for (uint32_t first = 0; first < count; first += UPK_F64_LANES) {
        const float *corners[3][UPK_F64_LANES];
        UPK_UNROLL
        for (uint32_t lane = 0; lane < UPK_F64_LANES; lane++)
            upk_find_corners(mesh, 3, items[UPK_MIN(first + lane, count - 1)], &corners[0][lane],
                             &corners[1][lane], &corners[2][lane]);
        upk_f64 x[3], y[3], w[3], t[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++) {
            upk_f64 point[3];
            upk_f64_load_points(corners[i], point);
            w[i] = UPK_KERNEL(row_at)(&lens->w, point);
            t[i] = UPK_KERNEL(row_at)(&lens->t, point);
            upk_f64 per_w = upk_f64_div(upk_f64_splat(1), w[i]);
            x[i] = upk_f64_mul(UPK_KERNEL(row_at)(&lens->x, point), per_w);
            y[i] = upk_f64_mul(UPK_KERNEL(row_at)(&lens->y, point), per_w);
        }
        upk_f64_store(bounds->left + first, upk_f64_min(upk_f64_min(x[0], x[1]), x[2]));
        upk_f64_store(bounds->right + first, upk_f64_max(upk_f64_max(x[0], x[1]), x[2]));
        upk_f64_store(bounds->top + first, upk_f64_min(upk_f64_min(y[0], y[1]), y[2]));
        upk_f64_store(bounds->bottom + first, upk_f64_max(upk_f64_max(y[0], y[1]), y[2]));
        upk_f64_store(bounds->least_w + first, upk_f64_min(upk_f64_min(w[0], w[1]), w[2]));
        upk_f64_store(bounds->nearest + first, upk_f64_min(upk_f64_min(t[0], t[1]), t[2]));
    }
}
