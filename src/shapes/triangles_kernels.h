/* Kernels of triangles.c. Each lane is a triangle. */

/* Projects the triangles along the ray, and finishes the test for those that contain the origin. */
static double UPK_KERNEL(cast_triangles)(void *context, const uint32_t *items, uint64_t which)
{
    mesh_cast *cast = context;
    upk_triangle_batch batch;
    uint32_t count = upk_gather_triangles(cast->placed->shape, items, which, &batch);
    for (uint32_t first = 0; first < count; first += UPK_F64_LANES) {
        upk_f64 u[3], v[3], edges[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++) {
            upk_f64 point[3];
            upk_f64_load_points(batch.corners[i] + first, point);
            u[i] = UPK_KERNEL(row_at)(&cast->u, point);
            v[i] = UPK_KERNEL(row_at)(&cast->v, point);
        }
        UPK_UNROLL
        for (int i = 0; i < 3; i++)
            edges[i] = upk_f64_sub(upk_f64_mul(u[(i + 1) % 3], v[(i + 2) % 3]),
                                   upk_f64_mul(v[(i + 1) % 3], u[(i + 2) % 3]));
        upk_f64 zero = upk_f64_splat(0);
        upk_f64 least = UPK_KERNEL(least_of)(edges);
        upk_f64 most = UPK_KERNEL(greatest_of)(edges);
        uint32_t holding = upk_f64_bits(upk_f64_less_equal(zero, least)) |
                           upk_f64_bits(upk_f64_less_equal(most, zero));
        if (!holding)
            continue;

        /* For a triangle seen edge-on, the three edge functions are only rounding error, and their
         * signs may agree far from the triangle. So its bounds are tested too. */
        least = upk_f64_max(UPK_KERNEL(least_of)(u), UPK_KERNEL(least_of)(v));
        most = upk_f64_min(UPK_KERNEL(greatest_of)(u), UPK_KERNEL(greatest_of)(v));
        holding &= (uint32_t)(((uint64_t)1 << (count - first)) - 1) &
                   upk_f64_bits(upk_f64_less_equal(least, zero)) &
                   upk_f64_bits(upk_f64_less_equal(zero, most));
        double areas[3][UPK_F64_LANES];
        UPK_UNROLL
        for (int i = 0; i < 3; i++)
            upk_f64_store(areas[i], edges[i]);
        for (; holding; holding &= holding - 1) {
            int lane = upk_lowest_bit(holding);
            judge_in_batch(cast, &batch, first + (uint32_t)lane,
                           (upk_vec3){areas[0][lane], areas[1][lane], areas[2][lane]});
        }
    }
    return cast->any && cast->found ? -INFINITY : cast->local_end;
}

/* Stores a count of pixels, held between 0 and `most`. */
static UPK_INLINE upk_f64 UPK_KERNEL(store_count)(double *to, upk_f64 count, int most)
{
    count = upk_f64_min(upk_f64_max(count, upk_f64_splat(0)), upk_f64_splat(most));
    upk_f64_store(to, count);
    return count;
}

/* Returns those that may reach the raster's rect, a bit each. `front` has the sign of a front
 * face's area on screen. */
static uint64_t UPK_KERNEL(project_triangles)(const upk_triangle_batch *batch, uint32_t count,
                                              const upk_mesh_drawing *drawing, double front,
                                              projected_batch *out)
{
    const upk_lens *lens = drawing->lens;
    upk_irect rect = drawing->raster->rect;
    double reach = 0.5 + drawing->margin + UPK_PIXEL_MARGIN;
    uint64_t near = 0, behind_eye = 0, backs = 0;
    for (uint32_t first = 0; first < count; first += UPK_F64_LANES) {
        upk_f64 x[3], y[3], w[3], t[3], extents[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++) {
            upk_f64 point[3];
            upk_f64_load_points(batch->corners[i] + first, point);
            upk_f64_store(out->x[i] + first, x[i] = UPK_KERNEL(row_at)(&lens->x, point));
            upk_f64_store(out->y[i] + first, y[i] = UPK_KERNEL(row_at)(&lens->y, point));
            upk_f64_store(out->w[i] + first, w[i] = UPK_KERNEL(row_at)(&lens->w, point));
            upk_f64_store(out->t[i] + first, t[i] = UPK_KERNEL(row_at)(&lens->t, point));
            upk_f64 per_w = upk_f64_div(upk_f64_splat(1), w[i]);
            x[i] = upk_f64_mul(x[i], per_w);
            y[i] = upk_f64_mul(y[i], per_w);
            extents[i] = upk_f64_max(UPK_KERNEL(greatest_of)(point),
                                     upk_f64_sub(upk_f64_splat(0), UPK_KERNEL(least_of)(point)));
        }
        upk_f64_store(out->nearest + first, UPK_KERNEL(least_of)(t));
        upk_f64_store(out->extent + first, UPK_KERNEL(greatest_of)(extents));

        /* As in upk_centres_between. */
        upk_f64 right = UPK_KERNEL(store_count)(
            out->to_right + first,
            upk_f64_add(UPK_KERNEL(greatest_of)(x), upk_f64_splat(reach - rect.x)), rect.width);
        upk_f64 bottom = UPK_KERNEL(store_count)(
            out->to_bottom + first,
            upk_f64_add(UPK_KERNEL(greatest_of)(y), upk_f64_splat(reach - rect.y)), rect.height);
        upk_f64 left = UPK_KERNEL(store_count)(
            out->from_left + first,
            upk_f64_sub(upk_f64_splat(rect.x + rect.width + reach), UPK_KERNEL(least_of)(x)),
            rect.width);
        upk_f64 top = UPK_KERNEL(store_count)(
            out->from_top + first,
            upk_f64_sub(upk_f64_splat(rect.y + rect.height + reach), UPK_KERNEL(least_of)(y)),
            rect.height);
        upk_f64 fewest = upk_f64_min(upk_f64_min(left, right), upk_f64_min(top, bottom)),
                zero = upk_f64_splat(0);
        upk_f64 area = upk_f64_sub(upk_f64_mul(upk_f64_sub(x[1], x[0]), upk_f64_sub(y[2], y[0])),
                                   upk_f64_mul(upk_f64_sub(y[1], y[0]), upk_f64_sub(x[2], x[0])));
        near |= (uint64_t)upk_f64_bits(upk_f64_less_equal(upk_f64_splat(1), fewest)) << first;
        behind_eye |= (uint64_t)upk_f64_bits(upk_f64_less_equal(UPK_KERNEL(least_of)(w), zero))
                      << first;
        backs |= (uint64_t)upk_f64_bits(
                     upk_f64_less_equal(upk_f64_mul(area, upk_f64_splat(front)), zero))
                 << first;
    }
    out->behind_eye = behind_eye;
    out->backs = backs;
    return (near | behind_eye) & (((uint64_t)1 << count) - 1);
}
